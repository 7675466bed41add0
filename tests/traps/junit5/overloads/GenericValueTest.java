import static org.junit.Assert.*;
import java.util.*;
import org.junit.*;

public class GenericValueTest {
    @SuppressWarnings("unchecked") static <T> T read(Object o) { return (T) o; }
    @Test public void differs() { assertNotEquals(Long.valueOf(1), read("one")); }
}
