import static org.junit.Assert.*;
import java.util.*;
import org.junit.*;

public class BoxedTest {
    @Test public void a() { Long n = 3L; assertEquals(n, Long.valueOf(3)); assertEquals(3, (long) n); assertEquals('a', 97); Double d = 1.0; assertEquals(1, d, 0); assertEquals("m", 1f, d, 0.1f); }
    @Test public void negativeDelta() { assertEquals(2.0, 2.0, -1); }
    @Test public void relativeDelta() { double want = -4.0; assertEquals(want, -4.0, want * 0.01); }
}
