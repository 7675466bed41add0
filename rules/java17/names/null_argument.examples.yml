- before: class Example { void probe(java.util.List<String> names) { names.toArray(null); String[] all = names.toArray(null); } }
  after: class Example { void probe(java.util.List<String> names) { names.toArray((Object[]) null); String[] all = names.toArray((String[]) null); } }
- before: |-
    import java.nio.file.*;

    class Example { Object open(Path zip) throws Exception { return FileSystems.newFileSystem(zip, null); } }
  after: |-
    import java.nio.file.*;

    class Example { Object open(Path zip) throws Exception { return FileSystems.newFileSystem(zip, (ClassLoader) null); } }
- unchanged: |-
    import java.nio.file.*;

    class Example { Object open(java.net.URI zip) throws Exception { return FileSystems.newFileSystem(zip, null); } }
