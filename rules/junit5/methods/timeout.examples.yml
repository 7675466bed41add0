- before: |
    import org.junit.Test;

    public class PollTest {
        @Test(timeout = 500)
        public void answers() {}

        @Test(timeout = 0)
        public void takesItsTime() {}
    }
  after: |
    import java.util.concurrent.TimeUnit;
    import org.junit.jupiter.api.Test;
    import org.junit.jupiter.api.Timeout;

    public class PollTest {
        @Test
        @Timeout(value = 500, unit = TimeUnit.MILLISECONDS, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
        public void answers() {}

        @Test
        public void takesItsTime() {}
    }
