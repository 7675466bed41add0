- before: |
    import org.junit.Before;

    class Helper {}
  after: |
    class Helper {}
- files:
    AllTests.java: |
      public class AllTests {
          public static junit.framework.Test suite() {
              return new junit.framework.JUnit4TestAdapter(Example.class);
          }
      }
  unchanged: |
    public class Example {
        @org.junit.Test public void passes() {}
    }
