- before: |
    import java.io.File;
    import org.junit.Rule;
    import org.junit.rules.TemporaryFolder;

    public abstract class Workspace {
        @Rule
        public final TemporaryFolder folder = new TemporaryFolder();

        File prepare() throws Exception {
            folder.newFolder("logs", "old");
            return folder.newFile("settings.ini");
        }
    }
  after: |
    import java.io.File;
    import java.nio.file.Files;
    import java.nio.file.Path;
    import org.junit.jupiter.api.io.TempDir;

    public abstract class Workspace {
        @TempDir
        public Path folder;

        File prepare() throws Exception {
            Files.createDirectories(folder.resolve("logs").resolve("old"));
            return Files.createFile(folder.resolve("settings.ini")).toFile();
        }
    }
