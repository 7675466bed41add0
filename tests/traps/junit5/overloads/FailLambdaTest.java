import static org.junit.Assert.*;
import java.util.*;
import org.junit.*;

public class FailLambdaTest {
    static String pick(Runnable r) { return "run"; }
    static String pick(java.util.concurrent.Callable<?> c) { return "call"; }
    @Test public void a() { assertEquals("run", pick(() -> fail("no"))); }
}
