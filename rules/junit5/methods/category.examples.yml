- before: |
    package shop;

    import org.junit.Test;
    import org.junit.experimental.categories.Category;

    public class SyncTest {
        public interface Slow {}
        public interface Network extends Slow {}

        @Test
        @Category(Network.class)
        public void uploads() {}
    }
  after: |
    package shop;

    import org.junit.jupiter.api.Tag;
    import org.junit.jupiter.api.Test;

    public class SyncTest {
        public interface Slow {}
        public interface Network extends Slow {}

        @Test
        @Tag("shop.SyncTest$Network")
        @Tag("shop.SyncTest$Slow")
        public void uploads() {}
    }
