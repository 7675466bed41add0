import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.hamcrest.CoreMatchers;
import org.hamcrest.Matcher;
import org.hamcrest.MatcherAssert;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** Lets any code of a test say which exception must end it. Prefer {@code assertThrows} where one place knows. */
public class ExpectedExceptionExtension implements InvocationInterceptor {
    private final List<Consumer<Throwable>> checks = new ArrayList<>();

    public void expect(Class<? extends Throwable> type) {
        expect(CoreMatchers.instanceOf(type));
    }

    public void expect(Matcher<?> matcher) {
        checks.add(thrown -> check(thrown, matcher));
    }

    public void expectMessage(String part) {
        expectMessage(CoreMatchers.containsString(part));
    }

    public void expectMessage(Matcher<String> matcher) {
        checks.add(thrown -> check(thrown.getMessage(), matcher));
    }

    public void expectCause(Matcher<?> matcher) {
        checks.add(thrown -> check(thrown.getCause(), matcher));
    }

    @Override
    public void interceptTestMethod(
            Invocation<Void> test, ReflectiveInvocationContext<Method> call, ExtensionContext context) throws Throwable {
        try {
            test.proceed();
        } catch (Throwable thrown) {
            if (checks.isEmpty()) {
                throw thrown;
            }
            checks.forEach(check -> check.accept(thrown));
            return;
        }
        Assertions.assertTrue(checks.isEmpty(), "Expected the test to throw an exception");
    }

    @SuppressWarnings("unchecked")
    private static void check(Object value, Matcher<?> matcher) {
        MatcherAssert.assertThat(value, (Matcher<Object>) matcher);
    }
}
