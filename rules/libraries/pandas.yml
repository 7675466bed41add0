id: pandas-1
language: python
message: pandas 1 has another way to say this.
safety: safe
when: { upgrades-to: pandas >=1 }
operations:
  - replace:
      "($A: pandas.DataFrame).as_matrix()": $A.values
      "($A: pandas.Series).as_matrix()": $A.values
      "($A: pandas.DataFrame).get_value($ROW, $COLUMN)": $A.at[$ROW, $COLUMN]
examples:
  - files: { requirements.txt: pandas==1.0.0 }
    before: |
      import pandas as pd
      cells = pd.DataFrame(rows).as_matrix()
    after: |
      import pandas as pd
      cells = pd.DataFrame(rows).values
---
id: pandas-2
language: python
message: pandas 2 has another way to say this.
safety: safe
when: { upgrades-to: pandas >=2 }
operations:
  - move-name:
      pandas.np: numpy
      pandas.datetime: datetime.datetime
      pandas.util.testing.assert_frame_equal: pandas.testing.assert_frame_equal
      pandas.util.testing.assert_series_equal: pandas.testing.assert_series_equal
      pandas.util.testing.assert_index_equal: pandas.testing.assert_index_equal
      pandas.io.json.json_normalize: pandas.json_normalize
  - rename-method: { of: pandas.DataFrame iteritems, to: items }
  - rename-method: { of: pandas.Series iteritems, to: items }
  - rename-method: { of: pandas.Series is_monotonic, to: is_monotonic_increasing }
  - rename-method: { of: pandas.Index is_monotonic, to: is_monotonic_increasing }
  - replace:
      "{{pandas.Int64Index}}($A)": '{{pandas.Index}}($A, dtype="int64")'
      "{{pandas.Float64Index}}($A)": '{{pandas.Index}}($A, dtype="float64")'
      "($A: pandas.ExcelWriter).save()": $A.close()
      "{{pandas.read_csv}}($$$A, squeeze=True, $$$B)": '{{pandas.read_csv}}($$$A, $$$B).squeeze("columns")'
      "{{pandas.read_csv}}($$$A, error_bad_lines=False, $$$B, warn_bad_lines=False, $$$C)": '{{pandas.read_csv}}($$$A, on_bad_lines="skip", $$$B, $$$C)'
      "{{pandas.read_csv}}($$$A, warn_bad_lines=False, $$$B, error_bad_lines=False, $$$C)": '{{pandas.read_csv}}($$$A, on_bad_lines="skip", $$$B, $$$C)'
      "{{pandas.read_csv}}($$$A, error_bad_lines=False, $$$B, warn_bad_lines=True, $$$C)": '{{pandas.read_csv}}($$$A, on_bad_lines="warn", $$$B, $$$C)'
      "{{pandas.read_csv}}($$$A, error_bad_lines=False, $$$B)": '{{pandas.read_csv}}($$$A, on_bad_lines="warn", $$$B)'
      "{{pandas.read_csv}}($$$A, error_bad_lines=True, $$$B)": "{{pandas.read_csv}}($$$A, $$$B)"
examples:
  - files: { requirements.txt: pandas==2.0.0 }
    before: |
      import pandas as pd
      a = pd.read_csv(path, error_bad_lines=False, warn_bad_lines=False, sep=";")
      b = pd.read_csv(path, squeeze=True)
    after: |
      import pandas as pd
      a = pd.read_csv(path, on_bad_lines="skip", sep=";")
      b = pd.read_csv(path).squeeze("columns")
---
id: pandas-append-row
language: python
message: pandas 2 has no `append`; this joins a frame of the one row.
corner: A column's type may be inferred differently.
when: { upgrades-to: pandas >=2 }
rule:
  pattern: $FRAME.append($ROW, $$$REST)
  not: { inside: { kind: expression_statement } }
constraints: { ROW: { kind: dictionary } }
where: { FRAME: { type: pandas.DataFrame } }
fix: "{{pandas.concat}}([$FRAME, {{pandas.DataFrame}}([$ROW])], $$$REST)"
examples:
  - files: { requirements.txt: pandas==2.0.0 }
    diagnostics: [{ code: test-failed, message: "'DataFrame' object has no attribute 'append'", path: shop.py, line: 3 }]
    path: shop.py
    before: |
      import pandas as pd
      def add(bills):
          return bills.append({"sum": 1}, ignore_index=True)
    after: |
      import pandas as pd
      def add(bills):
          return pd.concat([bills, pd.DataFrame([{"sum": 1}])], ignore_index=True)
---
id: pandas-append
language: python
message: pandas 2 has made `append` private.
corner: pandas 3 drops it. `concat` serves for frames, but takes a series as a column and not as a row.
when: { all: [upgrades-to: pandas >=2, not: { upgrades-to: pandas >=3 }] }
rule:
  any: [pattern: $FRAME.append($ROWS), pattern: "$FRAME.append($ROWS, $$$REST)"]
  not: { inside: { kind: expression_statement } }
constraints: { ROWS: { not: { kind: dictionary } } }
where: { FRAME: { type: pandas.DataFrame } }
fix: $FRAME._append($ROWS, $$$REST)
examples:
  - files: { requirements.txt: pandas==2.0.0 }
    before: |
      import pandas as pd
      def add(bills: pd.DataFrame, more, names):
          names.append(more)
          return bills.append(more)
    after: |
      import pandas as pd
      def add(bills: pd.DataFrame, more, names):
          names.append(more)
          return bills._append(more)
  - files: { requirements.txt: pandas==2.0.0 }
    unchanged: |
      import numpy as np, pandas as pd
      both = np.append(first, second)
---
id: pandas-append-series
language: python
message: pandas 2 has no `append`; `concat` joins two series.
safety: safe
when: { upgrades-to: pandas >=2 }
rule:
  any: [pattern: $SERIES.append($MORE), pattern: "$SERIES.append($MORE, $$$REST)"]
  not: { inside: { kind: expression_statement } }
constraints: { MORE: { not: { any: [kind: list, kind: tuple, kind: dictionary] } } }
where: { SERIES: { type: pandas.Series } }
fix: "{{pandas.concat}}([$SERIES, $MORE], $$$REST)"
examples:
  - files: { requirements.txt: pandas==2.0.0 }
    before: |
      import pandas as pd
      both = pd.Series([1]).append(more)
    after: |
      import pandas as pd
      both = pd.concat([pd.Series([1]), more])
---
id: pandas-3
language: python
message: pandas 3 has another way to say this.
safety: safe
when: { upgrades-to: pandas >=3 }
operations:
  - rename-method: { of: pandas.DataFrame applymap, to: map }
  - replace:
      $A.fillna(method="ffill", $$$B): $A.ffill($$$B)
      $A.fillna(method="pad", $$$B): $A.ffill($$$B)
      $A.fillna(method="bfill", $$$B): $A.bfill($$$B)
      $A.fillna(method="backfill", $$$B): $A.bfill($$$B)
      "{{pandas.read_csv}}($$$A, delim_whitespace=True, $$$B)": '{{pandas.read_csv}}($$$A, sep=r"\s+", $$$B)'
examples:
  - files: { requirements.txt: pandas==3.0.0 }
    before: prices = prices.fillna(method='ffill', limit=2)
    after: prices = prices.ffill(limit=2)
