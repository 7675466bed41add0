- before: |
    import junit.framework.Test;
    import junit.framework.TestCase;
    import junit.framework.TestSuite;

    public class CartTest extends TestCase {
        private int items;

        public CartTest(String name) {
            super(name);
        }

        public static Test suite() {
            return new TestSuite(CartTest.class);
        }

        @Override
        protected void setUp() throws Exception {
            super.setUp();
            items = 1;
        }

        public void testCount() {
            assertEquals("items", 1, items);
        }
    }
  after: |
    import org.junit.jupiter.api.BeforeEach;
    import org.junit.jupiter.api.Test;

    import static org.junit.jupiter.api.Assertions.assertEquals;

    public class CartTest {
        private int items;

        @BeforeEach
        protected void setUp() throws Exception {
            items = 1;
        }

        @Test
        public void testCount() {
            assertEquals(1, items, "items");
        }
    }
- leftover: |
    public class RetryTest extends junit.framework.TestCase {
        protected void runTest() throws Throwable { super.runTest(); }
    }
