id: logging-warning
language: python
message: logging.warn is a deprecated name for logging.warning.
safety: safe
rule:
  pattern: $MODULE.warn($$$ARGUMENTS)
# What syntax cannot tell, the resolver does. Where it cannot either, the site is a leftover.
where:
  MODULE: { resolves: logging }
fix: $MODULE.warning($$$ARGUMENTS)
examples:
  - before: |
      import logging as log
      log.warn("low on %s", fuel)
    after: |
      import logging as log
      log.warning("low on %s", fuel)
  - unchanged: |
      import warnings
      warnings.warn("low on fuel")
