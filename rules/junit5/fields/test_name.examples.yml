- before: |
    import org.junit.Rule;
    import org.junit.rules.TestName;

    public abstract class Snapshots {
        @Rule
        public TestName name = new TestName();

        String file() {
            return name.getMethodName() + ".json";
        }
    }
  after: |
    import org.junit.jupiter.api.BeforeEach;
    import org.junit.jupiter.api.TestInfo;

    public abstract class Snapshots {
        public String name;

        @BeforeEach
        public void rememberTestName(TestInfo test) {
            this.name = test.getTestMethod().get().getName();
        }

        String file() {
            return name + ".json";
        }
    }
