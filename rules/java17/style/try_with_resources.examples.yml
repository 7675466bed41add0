- before: |
    import java.io.*;

    class Example {
        int first(File file) throws IOException {
            InputStream in = new FileInputStream(file);
            try {
                return in.read();
            } finally {
                in.close();
            }
        }

        void clear(File file) throws IOException {
            Writer out = null;
            try {
                out = new FileWriter(file);
                out.flush();
            } finally {
                if (out != null) out.close();
            }
        }
    }
  after: |
    import java.io.*;

    class Example {
        int first(File file) throws IOException {
            try (InputStream in = new FileInputStream(file)) {
                return in.read();
            }
        }

        void clear(File file) throws IOException {
            try (Writer out = new FileWriter(file)) {
                out.flush();
            }
        }
    }
- unchanged: |
    import java.io.*;

    class Example {
        // With a resource, the catch would also take what opening and closing throw.
        int first(File file) throws IOException {
            InputStream in = new FileInputStream(file);
            try {
                return in.read();
            } catch (IOException e) {
                return -1;
            } finally {
                in.close();
            }
        }
    }
