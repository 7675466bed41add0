- before: |
    import org.junit.Test;

    public class ParseTest {
        @Test(expected = NumberFormatException.class)
        public void refusesWords() {
            Integer.parseInt("many");
        }

        @Test(expected = ArithmeticException.class)
        public void refusesZero() {
            int zero = Integer.parseInt("0");
            Math.floorDiv(1, zero); // throws
        }
    }
  after: |
    import org.junit.jupiter.api.Test;

    import static org.junit.jupiter.api.Assertions.assertThrows;

    public class ParseTest {
        @Test
        public void refusesWords() {
            assertThrows(NumberFormatException.class, () -> Integer.parseInt("many"));
        }

        @Test
        public void refusesZero() {
            assertThrows(ArithmeticException.class, () -> {
                int zero = Integer.parseInt("0");
                Math.floorDiv(1, zero); // throws
            });
        }
    }
- leftover: |
    public class ParseTest {
        @org.junit.Test(expected = NumberFormatException.class)
        public void refusesWords() { Integer.parseInt("many"); }

        @org.junit.Test(expected = RuntimeException.class)
        public void again() { refusesWords(); }
    }
