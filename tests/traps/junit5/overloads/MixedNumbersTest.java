import static org.junit.Assert.*;
import java.util.*;
import org.junit.*;

public class MixedNumbersTest {
    @Test public void boxOfOtherType() { Integer seven = 7; Object same = seven; assertNotEquals(7.0, 7); }
    @Test public void floatAndDouble() { assertNotEquals(0.5f, 0.5); }
}
