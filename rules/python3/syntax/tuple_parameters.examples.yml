- before: |
    def move(self, (x, y), (w, h)=(1, 1)):
        'Moves.'
        return x + w
  after: |
    def move(self, x_y, w_h=(1, 1)):
        'Moves.'
        (x, y) = x_y
        (w, h) = w_h
        return x + w
- before: |
    f = lambda (k, (a, b)): k + b
  after: |
    f = lambda k_a_b: k_a_b[0] + k_a_b[1][1]
- before: |
    f = lambda(x): x
  after: |
    f = lambda x: x
