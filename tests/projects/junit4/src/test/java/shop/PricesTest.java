package shop;

import org.junit.runners.Parameterized.Parameters;

public class PricesTest extends Rows {
    @Parameters(name = "price {0}")
    public static Object[] prices() {
        return new Object[] {1, 0, 5};
    }
}
