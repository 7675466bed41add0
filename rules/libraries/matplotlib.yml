id: matplotlib-axes
language: python
message: Matplotlib 3.6 makes new axes only with `add_subplot`.
corner: If the figure has such axes already, these are added to them.
when: { upgrades-to: matplotlib >=3.6 }
operations: [{ replace: { $FIGURE.gca(projection=$KIND): $FIGURE.add_subplot(projection=$KIND) } }]
examples:
  - files: { requirements.txt: matplotlib==3.6.0 }
    before: axes = figure.gca(projection="3d")
    after: axes = figure.add_subplot(projection="3d")
---
id: matplotlib-styles
language: python
message: Matplotlib 3.8 has seaborn's old styles under new names.
safety: safe
when: { upgrades-to: matplotlib >=3.8 }
rule:
  kind: string_content
  pattern: $STYLE
  regex: '^seaborn(-[a-z-]+)?$'
  inside: { stopBy: end, kind: call, regex: '^[\w.]*style\.(use|context)\(' }
transform: { NEW: { replace: { source: $STYLE, replace: ^seaborn, by: seaborn-v0_8 } } }
fix: $NEW
examples:
  - files: { requirements.txt: matplotlib==3.8.0 }
    before: plt.style.use("seaborn-whitegrid")
    after: plt.style.use("seaborn-v0_8-whitegrid")
---
id: matplotlib-colours
language: python
message: Matplotlib 3.9 has `get_cmap` only in pyplot.
safety: safe
when: { upgrades-to: matplotlib >=3.9 }
operations: [{ move-name: { matplotlib.cm.get_cmap: matplotlib.pyplot.get_cmap, matplotlib.pyplot.cm.get_cmap: matplotlib.pyplot.get_cmap } }]
examples:
  - files: { requirements.txt: matplotlib==3.9.0 }
    before: |
      import matplotlib.pyplot as plt
      colours = plt.cm.get_cmap("viridis", 4)
    after: |
      import matplotlib.pyplot as plt
      colours = plt.get_cmap("viridis", 4)
