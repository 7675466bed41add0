- before: |
    import org.junit.Rule;
    import org.junit.rules.ExternalResource;

    public abstract class Database {
        @Rule
        public Pool pool = new Pool();

        public static class Pool extends ExternalResource {
            @Override
            protected void before() throws Throwable {}

            @Override
            protected void after() {}
        }
    }
  after: |
    import org.junit.jupiter.api.extension.AfterEachCallback;
    import org.junit.jupiter.api.extension.BeforeEachCallback;
    import org.junit.jupiter.api.extension.ExtensionContext;
    import org.junit.jupiter.api.extension.RegisterExtension;

    public abstract class Database {
        @RegisterExtension
        public Pool pool = new Pool();

        public static class Pool implements BeforeEachCallback, AfterEachCallback {
            @Override
            public void beforeEach(ExtensionContext context) throws Exception {}

            @Override
            public void afterEach(ExtensionContext context) {}
        }
    }
- leftover: |
    public abstract class Stubs {
        @org.junit.Rule public com.example.ServerRule server = new com.example.ServerRule();
    }
