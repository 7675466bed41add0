import static org.junit.Assert.*;
import java.util.*;
import org.junit.*;

public class GenericNullTest {
    @SuppressWarnings("unchecked") static <T> T read(Object o) { return (T) o; }
    @Test public void absent() { assertEquals(null, read(null)); }
}
