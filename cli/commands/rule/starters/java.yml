id: collection-is-empty
language: java
message: Ask a collection whether it is empty, rather than for its size.
safety: safe
rule:
  pattern: $ITEMS.size() == 0
# What syntax cannot tell, the resolver does. Where it cannot either, the site is a leftover.
where:
  ITEMS: { type: java.util.Collection }
fix: $ITEMS.isEmpty()
examples:
  - before: |
      class A { boolean f(java.util.List<String> names) { return names.size() == 0; } }
    after: |
      class A { boolean f(java.util.List<String> names) { return names.isEmpty(); } }
  - unchanged: |
      class A { boolean f(java.util.BitSet bits) { return bits.size() == 0; } }
