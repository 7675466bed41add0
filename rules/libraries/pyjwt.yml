id: pyjwt-text
language: python
message: PyJWT 2 gives a token as text.
safety: safe
when: { upgrades-to: pyjwt >=2 }
operations:
  - replace:
      "{{jwt.encode}}($$$A).decode($$$B)": "{{jwt.encode}}($$$A)"
      "{{jwt.decode}}($$$A, verify=False, $$$B)": '{{jwt.decode}}($$$A, options={"verify_signature": False}, $$$B)'
examples:
  - files: { requirements.txt: PyJWT==2.0.0 }
    before: |
      import jwt
      token = jwt.encode(claims, key).decode("utf-8")
    after: |
      import jwt
      token = jwt.encode(claims, key)
---
id: pyjwt-kept-text
language: python
message: PyJWT 2 gives a token as text.
safety: safe
when: { upgrades-to: pyjwt >=2 }
rule:
  pattern: $TOKEN.decode($$$)
  any:
    - inside: { stopBy: end, follows: { kind: expression_statement, has: { pattern: $TOKEN = jwt.encode($$$) } } }
    - all:
        - has: { field: function, has: { field: object, pattern: $MAKE($$$) } }
        - inside:
            stopBy: end
            kind: module
            has:
              kind: function_definition
              all:
                - has: { field: name, pattern: $MAKE }
                - has: { field: body, has: { pattern: return jwt.encode($$$) } }
                - not: { regex: '(?s)\breturn\b.*\breturn\b' }
fix: $TOKEN
examples:
  - files: { requirements.txt: PyJWT==2.0.0 }
    before: |
      import jwt
      def sign(claims):
          return jwt.encode(claims, key)
      def show(raw):
          token = jwt.encode({}, key)
          return token.decode(), sign({}).decode("utf-8"), raw.decode(), read().decode()
    after: |
      import jwt
      def sign(claims):
          return jwt.encode(claims, key)
      def show(raw):
          token = jwt.encode({}, key)
          return token, sign({}), raw.decode(), read().decode()
---
id: pyjwt-algorithms
language: python
message: PyJWT 2 must be told which `algorithms` a token may be signed with. Only you know which are meant.
when: { upgrades-to: pyjwt >=2 }
rule:
  pattern: $DECODE($$$)
  not: { regex: 'algorithms|verify_signature|\*\*' }
constraints: { DECODE: { regex: '\bdecode$' } }
where: { DECODE: { resolves: jwt.decode } }
examples:
  - files: { requirements.txt: PyJWT==2.0.0 }
    leftover: |
      import jwt
      claims = jwt.decode(token, key)
