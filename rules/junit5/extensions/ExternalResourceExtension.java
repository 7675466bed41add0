import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A resource that is open for each test or, in a static field, for all tests of a class. */
public abstract class ExternalResourceExtension
        implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private ExtensionContext openFor;

    protected void before() throws Throwable {
    }

    protected void after() {
    }

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        beforeEach(context);
    }

    @Override
    public void beforeEach(ExtensionContext context) throws Exception {
        if (openFor != null) {
            return;
        }
        try {
            before();
        } catch (Exception | Error failure) {
            throw failure;
        } catch (Throwable failure) {
            throw new IllegalStateException(failure);
        }
        openFor = context;
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (openFor == context) {
            openFor = null;
            after();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        afterEach(context);
    }
}
