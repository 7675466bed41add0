- files:
    portwright.lock: |
      version = 1
      [evidence]
      undecided = ["."]
  leftover: |
    half = 7 / 2
- files:
    portwright.lock: |
      version = 1
      [evidence]
      undecided = ["."]
  unchanged: |
    total = 7 + 2
