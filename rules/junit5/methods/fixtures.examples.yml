- before: |
    import org.junit.After;
    import org.junit.Before;

    public abstract class Database {
        @Before
        public void fill() throws Exception {}

        @Before
        public void wipe() {}

        @After
        public void close() {}
    }
  after: |
    import org.junit.jupiter.api.AfterEach;
    import org.junit.jupiter.api.BeforeEach;

    public abstract class Database {
        @BeforeEach
        public void setUpInOrder() throws Exception {
            wipe();
            fill();
        }

        public void fill() throws Exception {}

        public void wipe() {}

        @AfterEach
        public void close() {}
    }
- leftover: |
    public class Database {
        @org.junit.BeforeClass public static void boot() {}

        public static class Replica extends Database {
            @org.junit.BeforeClass public static void boot() {}
        }
    }
