id: sqlalchemy-2
language: python
message: SQLAlchemy 2 has another way to say this.
safety: safe
when: { upgrades-to: sqlalchemy >=2 }
operations:
  - replace:
      "{{sqlalchemy.select}}([$$$A])": "{{sqlalchemy.select}}($$$A)"
      "{{sqlalchemy.sql.select}}([$$$A])": "{{sqlalchemy.sql.select}}($$$A)"
      "{{sqlalchemy.case}}([$$$A], $$$B)": "{{sqlalchemy.case}}($$$A, $$$B)"
      "{{sqlalchemy.Table}}($$$A, autoload=True, autoload_with=$B, $$$C)": "{{sqlalchemy.Table}}($$$A, autoload_with=$B, $$$C)"
      "($A: sqlalchemy.engine.Engine).table_names()": "{{sqlalchemy.inspect}}($A).get_table_names()"
examples:
  - files: { requirements.txt: SQLAlchemy==2.0.0 }
    before: |
      import sqlalchemy as sa
      query = sa.select([bills.c.id, bills.c.total])
    after: |
      import sqlalchemy as sa
      query = sa.select(bills.c.id, bills.c.total)
