- before: |
    import org.junit.runner.RunWith;
    import org.junit.runners.Suite;

    @RunWith(Suite.class)
    @Suite.SuiteClasses({CartTest.class, StockTest.class})
    public class ShopSuite {}
  after: |
    import org.junit.platform.suite.api.SelectClasses;
    import org.junit.platform.suite.api.Suite;

    @Suite
    @SelectClasses({CartTest.class, StockTest.class})
    public class ShopSuite {}
