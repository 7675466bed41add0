- before: |
    import org.junit.Test;
    import org.junit.experimental.runners.Enclosed;
    import org.junit.runner.RunWith;

    @RunWith(Enclosed.class)
    public class StackTest {
        public static class WhenEmpty {
            @Test
            public void hasNoTop() {}
        }
    }
  after: |
    import org.junit.jupiter.api.Nested;
    import org.junit.jupiter.api.Test;

    public class StackTest {
        @Nested
        public class WhenEmpty {
            @Test
            public void hasNoTop() {}
        }
    }
