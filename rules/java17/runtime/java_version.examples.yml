- before: class Example { int release = Integer.parseInt(System.getProperty("java.version").split("\\.")[1]); }
  after: class Example { int release = Runtime.version().feature(); }
- leftover: class Example { boolean is8 = System.getProperty("java.version").charAt(2) >= '8'; }
- leftover: class Example { boolean isSupported = System.getProperty("java.version").startsWith("1.8"); }
- unchanged: |
    class Example {
        String release() {
            String version = System.getProperty("java.version");
            return version.startsWith("1.") ? version.substring(2, 3) : version;
        }
    }
