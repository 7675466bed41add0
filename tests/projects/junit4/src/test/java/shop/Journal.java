package shop;

import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.rules.TestName;

public abstract class Journal {
    @Rule
    public final TestName name = new TestName();

    protected final StringBuilder steps = new StringBuilder();

    @Before
    public void open() {
        steps.append("open ").append(name.getMethodName()).append(';');
    }

    @After
    public void close() {
        steps.append("close;");
    }
}
