import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.hamcrest.Matcher;
import org.hamcrest.MatcherAssert;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.function.Executable;
import org.opentest4j.MultipleFailuresError;

/** Lets a test go on after a failed check, and fails it when it ends. */
public class ErrorCollectorExtension implements AfterEachCallback {
    private final List<Throwable> errors = new ArrayList<>();

    public void addError(Throwable error) {
        errors.add(error);
    }

    public <T> void checkThat(T value, Matcher<? super T> matcher) {
        checkThat("", value, matcher);
    }

    public <T> void checkThat(String reason, T value, Matcher<? super T> matcher) {
        try {
            MatcherAssert.assertThat(reason, value, matcher);
        } catch (Throwable error) {
            addError(error);
        }
    }

    public <T> T checkSucceeds(Callable<T> callable) {
        try {
            return callable.call();
        } catch (Throwable error) {
            addError(error);
            return null;
        }
    }

    public void checkThrows(Class<? extends Throwable> type, Executable executable) {
        try {
            Assertions.assertThrows(type, executable);
        } catch (AssertionError error) {
            addError(error);
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (!errors.isEmpty()) {
            throw new MultipleFailuresError(null, errors);
        }
    }
}
