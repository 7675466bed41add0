- before: |
    import static org.junit.Assert.assertTrue;

    import org.junit.Rule;
    import org.junit.Test;
    import org.junit.rules.ExpectedException;

    public class ParseTest {
        @Rule
        public ExpectedException thrown = ExpectedException.none();

        @Test
        public void refusesWords() {
            String text = "many";
            text += "!";
            assertTrue(text.endsWith("!"));
            thrown.expect(NumberFormatException.class);
            thrown.expectMessage("many!");

            Integer.parseInt(text);
        }
    }
  after: |
    import static org.junit.jupiter.api.Assertions.assertThrows;
    import static org.junit.jupiter.api.Assertions.assertTrue;

    import org.junit.jupiter.api.Test;

    public class ParseTest {
        @Test
        public void refusesWords() {
            String text = "many";
            text += "!";
            assertTrue(text.endsWith("!"));

            String finalText = text;
            NumberFormatException e = assertThrows(NumberFormatException.class, () -> Integer.parseInt(finalText));
            assertTrue(e.getMessage().contains("many!"));
        }
    }
