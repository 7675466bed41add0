- before: |
    import org.junit.ComparisonFailure;
    import org.junit.function.ThrowingRunnable;

    class Checks {
        boolean differs(ThrowingRunnable comparison) throws Throwable {
            try {
                comparison.run();
                return false;
            } catch (ComparisonFailure failure) {
                return true;
            }
        }
    }
  after: |
    import org.junit.jupiter.api.function.Executable;
    import org.opentest4j.AssertionFailedError;

    class Checks {
        boolean differs(Executable comparison) throws Throwable {
            try {
                comparison.execute();
                return false;
            } catch (AssertionFailedError failure) {
                return true;
            }
        }
    }
- leftover: |
    abstract class Retry implements org.junit.rules.TestRule {}
