id: pyyaml-loader
language: python
message: PyYAML 6 must be told which loader to use. This is the one that PyYAML 5 took.
corner: Before 5.1 the default also built any Python object. For a file that others write, `safe_load` is the better choice.
when: { upgrades-to: pyyaml >=6 }
operations:
  - replace:
      "{{yaml.load}}($A)": "{{yaml.load}}($A, Loader={{yaml.FullLoader}})"
      "{{yaml.load}}(stream=$A)": "{{yaml.load}}(stream=$A, Loader={{yaml.FullLoader}})"
      "{{yaml.load_all}}($A)": "{{yaml.load_all}}($A, Loader={{yaml.FullLoader}})"
examples:
  - files: { requirements.txt: PyYAML==6.0 }
    before: |
      import yaml
      a, b = yaml.load(file), yaml.load(file, yaml.SafeLoader)
    after: |
      import yaml
      a, b = yaml.load(file, Loader=yaml.FullLoader), yaml.load(file, yaml.SafeLoader)
