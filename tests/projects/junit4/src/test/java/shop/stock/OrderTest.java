package shop.stock;

import static org.junit.Assert.*;
import static org.junit.Assume.assumeNotNull;

import java.util.Optional;
import org.junit.*;
import org.junit.experimental.categories.Category;
import org.junit.rules.Timeout;
import shop.Journal;
import shop.Slow;

public class OrderTest extends Journal {
    @Rule
    public Timeout limit = Timeout.millis(30_500);

    @Override
    public void open() {
        super.open();
        steps.append("reopen;");
    }

    @Before
    public void a() {
        steps.append("a;");
    }

    @Before
    public void b() throws Exception {
        steps.append("b;");
    }

    @After
    public void check() {
        assertFalse("closed too soon", steps.toString().contains("close"));
    }

    @Test
    public void fixturesKeepTheirOrder() {
        assertEquals("order",
            "open fixturesKeepTheirOrder;reopen;b;a;",
            steps.toString());
    }

    @Test(expected = IllegalStateException.class)
    public void assumesFirst() {
        assumeNotNull(System.getProperty("shop.absent"));
        throw new IllegalArgumentException();
    }

    @Test(expected = AssertionError.class)
    public void nestsAnAssertion() {
        int size = 2;
        assertEquals("size", // the point
            3, size);
    }

    @Test
    public void takesAnyType() {
        assertTrue(OrderTest.read(true));
        Optional.of("x").ifPresent(Assert::assertNotNull);
    }

    @Test
    @Category(Slow.Remote.class)
    public void isSlow() {
    }

    @SuppressWarnings("unchecked")
    private static <T> T read(Object value) {
        return (T) value;
    }
}
