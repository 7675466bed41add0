id: scikit-learn-externals
language: python
message: scikit-learn no longer bundles these packages.
safety: safe
when: { upgrades-to: scikit-learn >=0.23 }
operations: [{ move-name: { sklearn.externals.joblib: joblib, sklearn.externals.six: six } }]
examples:
  - { files: { requirements.txt: scikit-learn==1.0 }, before: from sklearn.externals import joblib, after: import joblib }
---
id: scikit-learn-root
language: python
message: scikit-learn 1.6 has a function of its own for the root of the error.
safety: safe
when: { upgrades-to: scikit-learn >=1.6 }
operations:
  - replace:
      "{{sklearn.metrics.mean_squared_error}}($$$A, squared=False, $$$B)": "{{sklearn.metrics.root_mean_squared_error}}($$$A, $$$B)"
      "{{sklearn.metrics.mean_squared_error}}($$$A, squared=True, $$$B)": "{{sklearn.metrics.mean_squared_error}}($$$A, $$$B)"
examples:
  - files: { requirements.txt: scikit-learn==1.6.0 }
    before: |
      from sklearn import metrics
      error = metrics.mean_squared_error(a, b, squared=False)
    after: |
      from sklearn import metrics
      error = metrics.root_mean_squared_error(a, b)
