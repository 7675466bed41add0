import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;

/** The class path, which the system class loader has not given out since Java 9. */
public final class SystemClassPath {
    private SystemClassPath() {
    }

    public static URL[] urls() {
        String[] entries = System.getProperty("java.class.path", "").split(File.pathSeparator, -1);
        URL[] urls = new URL[entries.length];
        try {
            for (int i = 0; i < entries.length; i++) {
                urls[i] = new File(entries[i]).getCanonicalFile().toURI().toURL();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return urls;
    }
}
