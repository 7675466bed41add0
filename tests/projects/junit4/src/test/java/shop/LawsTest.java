package shop;

import org.junit.Assert;
import org.junit.experimental.theories.DataPoint;
import org.junit.experimental.theories.Theories;
import org.junit.experimental.theories.Theory;
import org.junit.runner.RunWith;

@RunWith(Theories.class)
public class LawsTest {
    @DataPoint
    public static final int SEVEN = 7;

    @Theory
    public void isOdd(int number) {
        Assert.assertEquals("odd", 1, number % 2);
    }
}
