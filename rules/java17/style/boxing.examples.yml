- before: class Example { Object count = new Integer(1); Object ratio = new Float(0.5); }
  after: class Example { Object count = Integer.valueOf(1); Object ratio = Float.valueOf((float) 0.5); }
- unchanged: class Example { Integer one = new Integer(1); boolean isOne(Integer other) { return other == one; } }
- unchanged: class Example { final Object lock = new Integer(0); void run() { synchronized (lock) {} } }
- unchanged: class Example { void mark(java.util.IdentityHashMap<Object, String> seen) { seen.put(new Integer(1), ""); } }
