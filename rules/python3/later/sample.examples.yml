- before: |
    import random
    names = {"a", "b"}
    random.sample(names, 1)
  after: |
    import random
    names = {"a", "b"}
    random.sample(list(names), 1)
- unchanged: |
    import random
    names = ["a", "b"]
    random.sample(names, 1)
