- before: |-
    import java.net.URL;
    import java.net.URLClassLoader;

    class Example { URL[] jars = ((URLClassLoader) ClassLoader.getSystemClassLoader()).getURLs(); }
  after: |-
    import java.net.URL;

    class Example { URL[] jars = SystemClassPath.urls(); }
- leftover: class Example { Object loader = (java.net.URLClassLoader) getClass().getClassLoader(); }
- unchanged: class Example { Object jars(ClassLoader own) { return ((java.net.URLClassLoader) own).getURLs(); } }
