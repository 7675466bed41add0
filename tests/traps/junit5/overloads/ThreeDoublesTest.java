import junit.framework.*;

public class ThreeDoublesTest extends TestCase {
    public void testZero() { assertEquals(0.0, 0.0); assertEquals(1, 1L); assertEquals(true, Boolean.TRUE.booleanValue()); assertEquals("n", getName(), "testZero"); }
    public void testMixed() { assertEquals(1.0, 1); }
}
