- before: |
    import org.junit.Test;
    import org.junit.runner.RunWith;
    import org.junit.runners.Parameterized;
    import org.junit.runners.Parameterized.Parameter;
    import org.junit.runners.Parameterized.Parameters;

    @RunWith(Parameterized.class)
    public class SquareTest {
        @Parameter public int side;
        @Parameter(1) public int area;

        @Parameters(name = "side {0}")
        public static Object[][] rows() {
            return new Object[][] {{2, 4}, {3, 9}};
        }

        @Test
        public void multiplies() {}
    }
  after: |
    import org.junit.jupiter.api.Test;
    import org.junit.jupiter.params.Parameter;
    import org.junit.jupiter.params.ParameterizedClass;
    import org.junit.jupiter.params.provider.MethodSource;

    @ParameterizedClass(name = "side {0}")
    @MethodSource("rows")
    public class SquareTest {
        @Parameter(0) public int side;
        @Parameter(1) public int area;

        public static Object[][] rows() {
            return new Object[][] {{2, 4}, {3, 9}};
        }

        @Test
        public void multiplies() {}
    }
