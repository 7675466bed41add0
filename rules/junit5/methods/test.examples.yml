- before: |
    import org.junit.Test;

    public abstract class Contract {
        @Test
        public abstract void accepts();

        public static class QueueTest extends Contract {
            @Override
            public void accepts() {}
        }
    }
  after: |
    import org.junit.jupiter.api.Test;

    public abstract class Contract {
        @Test
        public abstract void accepts();

        public static class QueueTest extends Contract {
            @Override
            @Test
            public void accepts() {}
        }
    }
