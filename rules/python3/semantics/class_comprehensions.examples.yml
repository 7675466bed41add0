- before: |
    class Grid:
        step = 5
        ticks = [i * step for i in axis]
  after: |
    class Grid:
        step = 5
        ticks = []
        for i in axis:
            ticks.append(i * step)
- before: |
    class Grid:
        step = 5
        ticks = tuple([i * step for i in axis])
  after: |
    class Grid:
        step = 5
        ticks = tuple([i * step for step in [step] for i in axis])
- unchanged: |
    class Grid:
        axis = 1, 2
        ticks = [i for i in axis]
