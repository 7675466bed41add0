- before: |
    import org.junit.runner.RunWith;
    import org.junit.runners.JUnit4;

    @RunWith(JUnit4.class)
    public abstract class Base {}
  after: |
    public abstract class Base {}
- leftover: |
    @org.junit.runner.RunWith(org.junit.experimental.theories.Theories.class)
    public class LawsTest {}
