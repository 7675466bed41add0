package shop;

import static org.junit.Assert.assertEquals;

import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.ExternalResource;

public class ResourcesTest {
    static int starts;

    @ClassRule
    public static final ExternalResource SERVER = new ExternalResource() {
        @Override
        protected void before() {
            starts++;
        }
    };

    final StringBuilder opened = new StringBuilder();

    @Rule
    public final Door inner = new Door("inner");

    @Rule
    public final Door outer = new Door("outer");

    class Door extends ExternalResource {
        private final String name;

        Door(String name) {
            this.name = name;
        }

        @Override
        protected void before() throws Throwable {
            opened.append(name).append(';');
        }
    }

    @Test
    public void startsOnce() {
        assertEquals(1, starts);
    }

    @Test
    public void opensInOrder() {
        assertEquals("outer;inner;", opened.toString());
        assertEquals(1, starts);
    }
}
