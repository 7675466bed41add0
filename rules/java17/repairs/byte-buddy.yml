id: repair-byte-buddy-class-path
language: java
message: Call `ofClassPath` by the name that Byte Buddy 1.9 gave it.
safety: safe
on: { code: compile-error, symbol: ofClassPath }
rule: { pattern: $OWNER.ofClassPath() }
constraints:
  OWNER: { regex: '\b(Default|ForClassLoader|ClassLoading|WithLazyResolution)$' }
fix: $OWNER.ofSystemLoader()
examples:
  - before: 'class Example { Object pool = TypePool.Default.ofClassPath(); }'
    after: 'class Example { Object pool = TypePool.Default.ofSystemLoader(); }'
    diagnostics: [{ code: compile-error, details: { symbol: ofClassPath } }]
