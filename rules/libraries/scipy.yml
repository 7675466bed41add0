id: scipy-numpy-names
language: python
message: SciPy no longer passes NumPy's names on.
safety: safe
when: { upgrades-to: scipy >=1.12 }
examples:
  - files: { requirements.txt: scipy==1.12.0 }
    before: |
      import numpy as np
      import scipy as sp
      a = sp.zeros(sp.array([2])), sp.linalg
    after: |
      import numpy as np
      import scipy as sp
      a = np.zeros(np.array([2])), sp.linalg
operations:
  # SciPy made these at run time, so no release shows them. The eight of `scimath` give complex results for real input.
  - move-name:
      scipy.rand: numpy.random.rand
      scipy.randn: numpy.random.randn
      scipy.abs: numpy.abs
      scipy.absolute: numpy.absolute
      scipy.all: numpy.all
      scipy.allclose: numpy.allclose
      scipy.amax: numpy.amax
      scipy.amin: numpy.amin
      scipy.angle: numpy.angle
      scipy.any: numpy.any
      scipy.append: numpy.append
      scipy.arange: numpy.arange
      scipy.arccosh: numpy.arccosh
      scipy.arcsinh: numpy.arcsinh
      scipy.arctan: numpy.arctan
      scipy.arctan2: numpy.arctan2
      scipy.argmax: numpy.argmax
      scipy.argmin: numpy.argmin
      scipy.argsort: numpy.argsort
      scipy.argwhere: numpy.argwhere
      scipy.around: numpy.around
      scipy.array: numpy.array
      scipy.array_equal: numpy.array_equal
      scipy.asarray: numpy.asarray
      scipy.atleast_1d: numpy.atleast_1d
      scipy.atleast_2d: numpy.atleast_2d
      scipy.average: numpy.average
      scipy.ceil: numpy.ceil
      scipy.clip: numpy.clip
      scipy.column_stack: numpy.column_stack
      scipy.complex128: numpy.complex128
      scipy.complex64: numpy.complex64
      scipy.concatenate: numpy.concatenate
      scipy.conj: numpy.conj
      scipy.conjugate: numpy.conjugate
      scipy.convolve: numpy.convolve
      scipy.copy: numpy.copy
      scipy.corrcoef: numpy.corrcoef
      scipy.cos: numpy.cos
      scipy.cosh: numpy.cosh
      scipy.cov: numpy.cov
      scipy.cross: numpy.cross
      scipy.cumprod: numpy.cumprod
      scipy.cumsum: numpy.cumsum
      scipy.deg2rad: numpy.deg2rad
      scipy.degrees: numpy.degrees
      scipy.delete: numpy.delete
      scipy.diag: numpy.diag
      scipy.diff: numpy.diff
      scipy.dot: numpy.dot
      scipy.dtype: numpy.dtype
      scipy.e: numpy.e
      scipy.empty: numpy.empty
      scipy.empty_like: numpy.empty_like
      scipy.exp: numpy.exp
      scipy.eye: numpy.eye
      scipy.finfo: numpy.finfo
      scipy.flatnonzero: numpy.flatnonzero
      scipy.fliplr: numpy.fliplr
      scipy.flipud: numpy.flipud
      scipy.float32: numpy.float32
      scipy.float64: numpy.float64
      scipy.floor: numpy.floor
      scipy.full: numpy.full
      scipy.genfromtxt: numpy.genfromtxt
      scipy.gradient: numpy.gradient
      scipy.histogram: numpy.histogram
      scipy.hstack: numpy.hstack
      scipy.hypot: numpy.hypot
      scipy.identity: numpy.identity
      scipy.imag: numpy.imag
      scipy.inf: numpy.inf
      scipy.inner: numpy.inner
      scipy.insert: numpy.insert
      scipy.int16: numpy.int16
      scipy.int32: numpy.int32
      scipy.int64: numpy.int64
      scipy.int8: numpy.int8
      scipy.interp: numpy.interp
      scipy.isclose: numpy.isclose
      scipy.isfinite: numpy.isfinite
      scipy.isinf: numpy.isinf
      scipy.isnan: numpy.isnan
      scipy.isscalar: numpy.isscalar
      scipy.kron: numpy.kron
      scipy.linspace: numpy.linspace
      scipy.load: numpy.load
      scipy.loadtxt: numpy.loadtxt
      scipy.log1p: numpy.log1p
      scipy.logical_and: numpy.logical_and
      scipy.logical_not: numpy.logical_not
      scipy.logical_or: numpy.logical_or
      scipy.logspace: numpy.logspace
      scipy.matrix: numpy.matrix
      scipy.maximum: numpy.maximum
      scipy.mean: numpy.mean
      scipy.median: numpy.median
      scipy.meshgrid: numpy.meshgrid
      scipy.mgrid: numpy.mgrid
      scipy.minimum: numpy.minimum
      scipy.mod: numpy.mod
      scipy.multiply: numpy.multiply
      scipy.nan: numpy.nan
      scipy.nan_to_num: numpy.nan_to_num
      scipy.nanmax: numpy.nanmax
      scipy.nanmean: numpy.nanmean
      scipy.nanmin: numpy.nanmin
      scipy.ndarray: numpy.ndarray
      scipy.newaxis: numpy.newaxis
      scipy.nonzero: numpy.nonzero
      scipy.ones: numpy.ones
      scipy.ones_like: numpy.ones_like
      scipy.outer: numpy.outer
      scipy.percentile: numpy.percentile
      scipy.pi: numpy.pi
      scipy.poly1d: numpy.poly1d
      scipy.polyfit: numpy.polyfit
      scipy.polyval: numpy.polyval
      scipy.prod: numpy.prod
      scipy.rad2deg: numpy.rad2deg
      scipy.radians: numpy.radians
      scipy.random: numpy.random
      scipy.ravel: numpy.ravel
      scipy.real: numpy.real
      scipy.repeat: numpy.repeat
      scipy.reshape: numpy.reshape
      scipy.roll: numpy.roll
      scipy.roots: numpy.roots
      scipy.save: numpy.save
      scipy.savetxt: numpy.savetxt
      scipy.searchsorted: numpy.searchsorted
      scipy.seterr: numpy.seterr
      scipy.shape: numpy.shape
      scipy.sign: numpy.sign
      scipy.sin: numpy.sin
      scipy.sinh: numpy.sinh
      scipy.size: numpy.size
      scipy.sort: numpy.sort
      scipy.square: numpy.square
      scipy.squeeze: numpy.squeeze
      scipy.std: numpy.std
      scipy.subtract: numpy.subtract
      scipy.sum: numpy.sum
      scipy.take: numpy.take
      scipy.tan: numpy.tan
      scipy.tanh: numpy.tanh
      scipy.tile: numpy.tile
      scipy.trace: numpy.trace
      scipy.transpose: numpy.transpose
      scipy.tril: numpy.tril
      scipy.triu: numpy.triu
      scipy.uint16: numpy.uint16
      scipy.uint32: numpy.uint32
      scipy.uint8: numpy.uint8
      scipy.unique: numpy.unique
      scipy.var: numpy.var
      scipy.vectorize: numpy.vectorize
      scipy.vstack: numpy.vstack
      scipy.where: numpy.where
      scipy.zeros: numpy.zeros
      scipy.zeros_like: numpy.zeros_like
      scipy.arccos: numpy.lib.scimath.arccos
      scipy.arcsin: numpy.lib.scimath.arcsin
      scipy.arctanh: numpy.lib.scimath.arctanh
      scipy.log: numpy.lib.scimath.log
      scipy.log10: numpy.lib.scimath.log10
      scipy.log2: numpy.lib.scimath.log2
      scipy.power: numpy.lib.scimath.power
      scipy.sqrt: numpy.lib.scimath.sqrt
---
id: scipy-sparse
language: python
message: SciPy 1.14's sparse matrices have lost these short names.
safety: safe
when: { upgrades-to: scipy >=1.14 }
operations:
  - replace:
      "($M: scipy.sparse.csr_matrix).A": $M.toarray()
      "($M: scipy.sparse.csc_matrix).A": $M.toarray()
      "($M: scipy.sparse.coo_matrix).A": $M.toarray()
examples:
  - files: { requirements.txt: scipy==1.14.0 }
    before: |
      from scipy.sparse import csr_matrix
      dense = csr_matrix(rows).A
    after: |
      from scipy.sparse import csr_matrix
      dense = csr_matrix(rows).toarray()
