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
