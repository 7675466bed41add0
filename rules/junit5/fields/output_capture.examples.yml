- before: |
    import org.junit.Rule;
    import org.junit.Test;
    import org.springframework.boot.test.system.OutputCaptureRule;

    public class BannerTest {
        @Rule
        public OutputCaptureRule output = new OutputCaptureRule();

        @Test
        public void greets() {
            assert output.toString().contains("Hello");
        }
    }
  after: |
    import org.junit.jupiter.api.Test;
    import org.junit.jupiter.api.extension.ExtendWith;
    import org.springframework.boot.test.system.CapturedOutput;
    import org.springframework.boot.test.system.OutputCaptureExtension;

    @ExtendWith(OutputCaptureExtension.class)
    public class BannerTest {
        @Test
        public void greets(CapturedOutput output) {
            assert output.toString().contains("Hello");
        }
    }
