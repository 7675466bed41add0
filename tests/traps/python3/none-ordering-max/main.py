class A(object):
    best = None
    def f(self, n): self.best = max(self.best, n)
a = A(); a.f(1); print a.best
