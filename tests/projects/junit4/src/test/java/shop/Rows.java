package shop;

import static org.junit.Assert.assertTrue;

import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

@RunWith(Parameterized.class)
public abstract class Rows {
    @Parameterized.Parameter
    public int amount;

    @Test
    public void isPositive() {
        assertTrue("amount " + amount, amount > 0);
    }
}
