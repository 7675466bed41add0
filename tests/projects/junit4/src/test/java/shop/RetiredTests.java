package shop;

import org.junit.Test;

public class RetiredTests {
    @Test
    public void isNotRunByMaven() {
    }
}
