id: pydantic-optional
language: python
message: Pydantic 2 requires a field that may be None, unless it has a default.
corner: Pydantic 2 also converts less. A number is no longer taken for a `str` field.
when: { upgrades-to: pydantic >=2 }
rule:
  pattern: "$NAME: $TYPE"
  not: { has: { field: right, regex: . } }
  inside: { kind: expression_statement, inside: { kind: block, inside: { kind: class_definition } } }
constraints:
  NAME: { regex: '^[^_]' }
  TYPE: { regex: '^["'']?((\w+\.)?(Optional\[|Any["'']?$|Union\[.*\bNone\]["'']?$)|None *\||.*\| *None["'']?$)' }
where: { match: { inherits: pydantic.BaseModel } }
fix: "$NAME: $TYPE = None"
examples:
  - files: { requirements.txt: pydantic==2.0.0 }
    before: |
      from pydantic import BaseModel
      class Bill(BaseModel):
          note: Optional[str]
          total: int
          paid: bool | None = True
          tags: list[str | None]
      class Plain:
          note: Optional[str]
    after: |
      from pydantic import BaseModel
      class Bill(BaseModel):
          note: Optional[str] = None
          total: int
          paid: bool | None = True
          tags: list[str | None]
      class Plain:
          note: Optional[str]
---
id: pydantic-optional-field
language: python
message: Pydantic 2 requires a field that may be None, unless it has a default.
corner: Pydantic 2 also converts less. A number is no longer taken for a `str` field.
when: { upgrades-to: pydantic >=2 }
rule:
  pattern: $FIELD($$$KEYWORDS)
  regex: '^[\w.]+\(\s*(\w+\s*=|\))'
  not: { regex: '\bdefault(_factory)?\s*=|\*\*' }
  inside:
    kind: assignment
    has: { field: type, regex: '^["'']?((\w+\.)?(Optional\[|Any["'']?$|Union\[.*\bNone\]["'']?$)|None *\||.*\| *None["'']?$)' }
constraints: { FIELD: { regex: '\bField$' } }
where: { FIELD: { resolves: pydantic.Field } }
fix: $FIELD(default=None, $$$KEYWORDS)
examples:
  - files: { requirements.txt: pydantic==2.0.0 }
    before: |
      from pydantic import BaseModel, Field
      class Bill(BaseModel):
          note: str | None = Field(alias="n")
          name: str | None = Field(..., alias="m")
          total: int = Field(alias="t")
    after: |
      from pydantic import BaseModel, Field
      class Bill(BaseModel):
          note: str | None = Field(default=None, alias="n")
          name: str | None = Field(..., alias="m")
          total: int = Field(alias="t")
---
id: pydantic-settings-keys
language: python
message: Pydantic 2 has another name for this setting, and passes over the old one.
safety: safe
when: { upgrades-to: pydantic >=2 }
rule:
  kind: identifier
  pattern: $KEY
  regex: '^(orm_mode|allow_population_by_field_name|anystr_(lower|upper|strip_whitespace)|m(in|ax)_anystr_length|schema_extra|validate_all|keep_untouched)$'
  inside:
    kind: assignment
    field: left
    inside: { inside: { kind: block, inside: { kind: class_definition, has: { field: name, regex: ^Config$ } } } }
transform:
  A: { replace: { source: $KEY, replace: ^orm_mode$, by: from_attributes } }
  B: { replace: { source: $A, replace: ^allow_population.*, by: populate_by_name } }
  C: { replace: { source: $B, replace: '^anystr_(lower|upper)$', by: 'str_to_$1' } }
  D: { replace: { source: $C, replace: '^(m..)_anystr', by: 'str_$1' } }
  E: { replace: { source: $D, replace: ^anystr, by: str } }
  F: { replace: { source: $E, replace: ^schema, by: json_schema } }
  G: { replace: { source: $F, replace: ^validate_all$, by: validate_default } }
  NEW: { replace: { source: $G, replace: ^keep_untouched$, by: ignored_types } }
fix: $NEW
examples:
  - files: { requirements.txt: pydantic==2.0.0 }
    before: |
      class Config:
          orm_mode = True
          max_anystr_length = 9
          anystr_lower = True
    after: |
      class Config:
          from_attributes = True
          str_max_length = 9
          str_to_lower = True
---
id: pydantic-root-validator
language: python
message: Pydantic 2 runs a model's validator only if its fields are valid, and must be told so.
corner: It no longer runs beside a field that failed.
when: { upgrades-to: pydantic >=2 }
rule: { kind: decorator, regex: '^@root_validator(\((pre=False)?\))?\s*$' }
fix: "@root_validator(skip_on_failure=True)"
examples:
  - files: { requirements.txt: pydantic==2.0.0 }
    before: |
      @root_validator
      def check(cls, values): pass
    after: |
      @root_validator(skip_on_failure=True)
      def check(cls, values): pass
---
id: pydantic-names
language: python
message: Pydantic 2 has another way to say this.
corner: Patterns are now matched by Rust's engine, anywhere in the text, and cannot look ahead or behind.
when: { upgrades-to: pydantic >=2 }
operations:
  - rename-keyword: { of: pydantic.Field regex, to: pattern }
  - rename-keyword: { of: pydantic.constr regex, to: pattern }
  - rename-keyword: { of: pydantic.conlist min_items, to: min_length }
  - rename-keyword: { of: pydantic.conlist max_items, to: max_length }
  - removed:
      pydantic.BaseSettings: It is now in the package pydantic-settings, which reads a field's `env` from `validation_alias`.
examples:
  - files: { requirements.txt: pydantic==2.0.0 }
    before: |
      from pydantic import Field
      name = Field(regex="^a")
    after: |
      from pydantic import Field
      name = Field(pattern="^a")
