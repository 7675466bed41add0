- before: |
    import org.junit.Rule;
    import org.junit.rules.Timeout;

    public abstract class Patient {
        @Rule
        public Timeout limit = Timeout.seconds(30);
    }
  after: |
    import org.junit.jupiter.api.Timeout;

    @Timeout(30)
    public abstract class Patient {
    }
