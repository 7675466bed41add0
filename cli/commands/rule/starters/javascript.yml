id: exponent-operator
language: javascript
message: Write a power with the operator.
safety: review
corner: Math.pow throws on a BigInt, and the operator does not.
rule:
  pattern: Math.pow($BASE, $EXPONENT)
# The fixer adds the parentheses that are needed.
fix: $BASE ** $EXPONENT
examples:
  - before: |
      const area = Math.pow(side + margin, 2);
    after: |
      const area = (side + margin) ** 2;
  - unchanged: |
      const area = Decimal.pow(side, 2);
