- leftover: class Example { Object field = java.lang.reflect.Field.class.getDeclaredField("modifiers"); }
- leftover: class Example { void open() { String.class.getDeclaredField("value").setAccessible(true); } }
- unchanged: class Example { void open() { sun.misc.Unsafe.class.getDeclaredField("theUnsafe").setAccessible(true); } }
- unchanged: class Example { void open() { Example.class.getDeclaredField("value").setAccessible(true); } }
- files:
    run.sh: java --add-opens java.base/java.lang=ALL-UNNAMED Example
  unchanged: class Example { void open() { String.class.getDeclaredField("value").setAccessible(true); } }
- path: src/main/java/Example.java
  files:
    build.gradle: test { jvmArgs '--add-opens=java.base/java.lang=ALL-UNNAMED' }
  leftover: class Example { void open() { String.class.getDeclaredField("value").setAccessible(true); } }
