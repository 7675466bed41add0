package shop;

import static org.junit.Assert.assertEquals;

import org.junit.BeforeClass;
import org.junit.Test;
import org.junit.experimental.runners.Enclosed;
import org.junit.runner.RunWith;

@RunWith(Enclosed.class)
public class BasketTest {
    public static class WhenFull {
        private static final int CAPACITY = 3;
        private static int items;

        @BeforeClass
        public static void fill() {
            items += CAPACITY;
        }

        @Test
        public void isFilledOnce() {
            assertEquals(3, items);
        }

        @Test
        public void staysFilled() {
            assertEquals(3, items);
        }
    }
}
