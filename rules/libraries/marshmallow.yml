id: marshmallow-results
language: python
message: marshmallow 3 gives the data itself, and not a pair of data and errors.
corner: Bad input now always raises ValidationError, and so do a key that the schema does not know and a null in a field without `allow_none`.
when: { upgrades-to: marshmallow >=3 }
rule: { pattern: $SCHEMA.$METHOD($$$ARGUMENTS).data }
constraints:
  METHOD: { regex: '^(dump|load)s?$' }
  # Modules such as pickle and torch have a `load` too.
  SCHEMA: { regex: '(?i)schema|serializer|^self$' }
fix: $SCHEMA.$METHOD($$$ARGUMENTS)
examples:
  - files: { requirements.txt: marshmallow==3.0.0 }
    before: body, other = BillSchema().dump(bill).data, pickle.load(file).data
    after: body, other = BillSchema().dump(bill), pickle.load(file).data
---
id: marshmallow-kept-results
language: python
message: marshmallow 3 gives the data itself, and not a pair of data and errors.
corner: Bad input now always raises ValidationError, and so do a key that the schema does not know and a null in a field without `allow_none`.
when: { upgrades-to: marshmallow >=3 }
rule:
  pattern: $RESULT.data
  inside:
    stopBy: end
    follows: { stopBy: end, kind: expression_statement, has: { pattern: $RESULT = $SCHEMA.$METHOD($$$) } }
constraints: { METHOD: { regex: '^(dump|load)s?$' }, SCHEMA: { regex: '(?i)schema|serializer' } }
fix: $RESULT
examples:
  - files: { requirements.txt: marshmallow==3.0.0 }
    before: |
      result = schema.dump(bill)
      print(result.data, request.data)
    after: |
      result = schema.dump(bill)
      print(result, request.data)
---
id: marshmallow-pairs
language: python
message: marshmallow 3 gives only the data, and raises ValidationError with the errors.
when: { upgrades-to: marshmallow >=3 }
rule: { pattern: "$DATA, $ERRORS = $SCHEMA.$METHOD($$$)" }
constraints: { METHOD: { regex: '^(dump|load)s?$' }, SCHEMA: { regex: '(?i)schema|serializer|^self$' } }
examples:
  - { files: { requirements.txt: marshmallow==3.0.0 }, leftover: "bill, errors = schema.load(body)" }
---
id: marshmallow-strict
language: python
message: A schema of marshmallow 3 is always strict.
safety: safe
when: { upgrades-to: marshmallow >=3 }
rule:
  any: [pattern: "$SCHEMA(strict=True)", pattern: "$SCHEMA($$$A, strict=True)", pattern: "$SCHEMA(strict=True, $$$A)"]
constraints: { SCHEMA: { regex: 'Schema$' } }
fix: $SCHEMA($$$A)
examples:
  - files: { requirements.txt: marshmallow==3.0.0 }
    before: schema = BillSchema(many=True, strict=True)
    after: schema = BillSchema(many=True)
---
id: marshmallow-hooks
language: python
message: marshmallow passes more keywords to a schema's hooks, such as `many` from 3 on and `data_key` from 4 on.
safety: safe
when: { any: [upgrades-to: marshmallow >=3, upgrades-to: marshmallow >=4] }
rule:
  pattern: { context: "def f($$$PARAMETERS): pass", selector: parameters }
  not: { regex: '\*\*|,\s*\)$' }
  inside:
    kind: function_definition
    follows:
      stopBy: end
      kind: decorator
      regex: '^@(\w+\.)?((pre|post)_(load|dump)|validates(_schema)?)\b'
      inside: { stopBy: end, kind: class_definition, has: { field: superclasses, regex: Schema } }
fix: ($$$PARAMETERS, **kwargs)
examples:
  - files: { requirements.txt: marshmallow==3.0.0 }
    before: |
      class BillSchema(Schema):
          @post_load
          def make(self, data):
              return Bill(**data)
    after: |
      class BillSchema(Schema):
          @post_load
          def make(self, data, **kwargs):
              return Bill(**data)
---
id: marshmallow-version
language: python
message: marshmallow 4 no longer states its own version.
safety: safe
when: { upgrades-to: marshmallow >=4 }
operations:
  - replace:
      "{{marshmallow.__version__}}": '{{importlib.metadata.version}}("marshmallow")'
      "{{marshmallow.__version_info__}}": 'tuple(map(int, {{importlib.metadata.version}}("marshmallow").split(".")[:2]))'
examples:
  - files: { requirements.txt: marshmallow==4.0.0 }
    before: |
      import importlib.metadata
      import marshmallow as ma
      print(ma.__version__, ma.Schema)
    after: |
      import importlib.metadata
      import marshmallow as ma
      print(importlib.metadata.version("marshmallow"), ma.Schema)
---
id: marshmallow-metadata
language: python
message: A field of marshmallow 4 takes what only describes it as `metadata`.
safety: safe
when: { upgrades-to: marshmallow >=4 }
rule:
  kind: keyword_argument
  pattern: { context: "f($KEY=$VALUE)", selector: keyword_argument }
  regex: '^(description|example|title|doc|label|help)\s*='
  # Two would each make a `metadata`.
  not: { any: [follows: &other { stopBy: end, regex: '^(description|example|title|doc|label|help|metadata)\s*=' }, precedes: *other] }
  inside: { kind: argument_list, inside: { kind: call, has: { field: function, pattern: $FIELD } } }
where: { FIELD: { resolves: marshmallow.fields.* } }
fix: 'metadata={"$KEY": $VALUE}'
examples:
  - files: { requirements.txt: marshmallow==4.0.0 }
    before: |
      from marshmallow import fields
      name = fields.Str(required=True, description="Of the shop")
    after: |
      from marshmallow import fields
      name = fields.Str(required=True, metadata={"description": "Of the shop"})
