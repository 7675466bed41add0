- leftover: |
    public class OrdersTest extends org.glassfish.jersey.test.JerseyTest {
        @org.junit.Test public void lists() {}
    }
- leftover: |
    public interface Contract {
        @org.junit.Test default void neverRan() {}
    }
