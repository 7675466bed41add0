- before: |
    import static org.hamcrest.CoreMatchers.is;
    import static org.junit.Assume.*;

    class Conditions {
        void check(String host, String user, int port, Exception failure) {
            assumeFalse("needs a host", host.isEmpty());
            assumeNotNull(host, user);
            assumeThat("needs TLS", port, is(443));
            assumeNoException(failure);
        }
    }
  after: |
    import static org.hamcrest.CoreMatchers.is;
    import static org.junit.jupiter.api.Assumptions.assumeFalse;
    import static org.junit.jupiter.api.Assumptions.assumeTrue;

    class Conditions {
        void check(String host, String user, int port, Exception failure) {
            assumeFalse(host.isEmpty(), "needs a host");
            assumeTrue(host != null && user != null);
            assumeTrue(is(443).matches(port), "needs TLS");
            assumeTrue(failure == null);
        }
    }
