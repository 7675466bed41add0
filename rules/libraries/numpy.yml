id: numpy-2
language: python
message: NumPy 2 has another way to say this.
safety: safe
when: { upgrades-to: numpy >=2 }
operations:
  - replace:
      "{{numpy.asfarray}}($A)": "{{numpy.asarray}}($A, dtype=float)"
      "{{numpy.asfarray}}($A, float)": "{{numpy.asarray}}($A, dtype=float)"
      "{{numpy.array}}($A, copy=False)": "{{numpy.asarray}}($A)"
      "{{numpy.array}}($A, dtype=$TYPE, copy=False)": "{{numpy.asarray}}($A, dtype=$TYPE)"
      "{{numpy.array}}($A, copy=False, dtype=$TYPE)": "{{numpy.asarray}}($A, dtype=$TYPE)"
      "{{numpy.array}}($A, $TYPE, copy=False)": "{{numpy.asarray}}($A, $TYPE)"
      "{{numpy.array}}($$$A, copy=False, $$$B)": "{{numpy.array}}($$$A, copy=None, $$$B)"
      "{{numpy.cast}}[$TYPE]($A)": "{{numpy.asarray}}($A, dtype=$TYPE)"
      "($A: numpy.ndarray).ptp($$$B)": "{{numpy.ptp}}($A, $$$B)"
      "{{numpy.NINF}}": "-{{numpy.inf}}"
      "{{numpy.PZERO}}": "0.0"
      "{{numpy.NZERO}}": "-0.0"
  - move-name:
      numpy.math: math
      numpy.warnings: warnings
      numpy.bool8: numpy.bool_
      numpy.int0: numpy.intp
      numpy.uint0: numpy.uintp
      numpy.object0: numpy.object_
      numpy.str0: numpy.str_
      numpy.bytes0: numpy.bytes_
      numpy.void0: numpy.void
examples:
  - files: { requirements.txt: numpy==2.0.0 }
    before: |
      import numpy as np
      a, b = np.array(rows, dtype=int, copy=False), np.array(rows, copy=False, ndmin=2)
      lowest = np.NINF
    after: |
      import numpy as np
      a, b = np.asarray(rows, dtype=int), np.array(rows, copy=None, ndmin=2)
      lowest = -np.inf
  - files: { requirements.txt: numpy==1.26.4 }
    unchanged: |
      import numpy as np
      a = np.array(rows, copy=False)
---
id: numpy-bytes
language: python
message: NumPy 2.3 reads and writes raw bytes only by these names.
safety: safe
when: { upgrades-to: numpy >=2.3 }
operations:
  - replace:
      "{{numpy.fromstring}}($A)": "{{numpy.frombuffer}}($A).copy()"
      "{{numpy.fromstring}}($A, $TYPE)": "{{numpy.frombuffer}}($A, $TYPE).copy()"
      "{{numpy.fromstring}}($A, dtype=$TYPE)": "{{numpy.frombuffer}}($A, dtype=$TYPE).copy()"
      "{{numpy.fromstring}}($A, dtype=$TYPE, count=$N)": "{{numpy.frombuffer}}($A, dtype=$TYPE, count=$N).copy()"
  - rename-method: { of: numpy.ndarray tostring, to: tobytes }
examples:
  - files: { requirements.txt: numpy==2.3.0 }
    before: |
      import numpy as np
      def read(raw, text, a: np.ndarray):
          return np.fromstring(raw, dtype="u1"), np.fromstring(text, sep=" "), a.tostring()
    after: |
      import numpy as np
      def read(raw, text, a: np.ndarray):
          return np.frombuffer(raw, dtype="u1").copy(), np.fromstring(text, sep=" "), a.tobytes()
