- before: class Example extends Thread { public void run() { yield(); } }
  after: class Example extends Thread { public void run() { Thread.yield(); } }
- before: class Example { void yield(int n) {} void run() { yield(1); new Object() { void go() { yield(2); } }; } }
  after: class Example { void yield(int n) {} void run() { this.yield(1); new Object() { void go() { Example.this.yield(2); } }; } }
- unchanged: |-
    class Example { int of(int n) { return switch (n) { default: yield (n + 1) * 2; }; } }
- leftover: class Example extends library.Generator { void run() { yield(1, 2); } }
