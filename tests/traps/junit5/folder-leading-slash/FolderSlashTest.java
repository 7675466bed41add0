import static org.junit.Assert.*;
import java.util.*;
import org.junit.*;
import java.io.*;
import org.junit.rules.TemporaryFolder;

public class FolderSlashTest {
    @Rule public TemporaryFolder tmp = new TemporaryFolder();
    File copyOf(String resource) throws IOException { return tmp.newFile(resource); }
    @Test public void staysInside() throws Exception {
        tmp.newFolder("depot-no-such-dir");
        assertTrue(copyOf("/depot-no-such-dir/rates.csv").toPath().startsWith(tmp.getRoot().toPath()));
    }
}
