import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An agent that ends a test which hangs, so that the others still run. It must compile on Java 8.
 *
 * <p>It interrupts the test, then stops its thread, and at last ends the JVM. It notes the test, and its class if the JVM
 * had to go, in the file that PORTWRIGHT_STUCK names.
 */
public final class PortwrightWatchdog extends Thread {
    private static final String[] FRAMEWORKS = {"org.junit.", "junit.framework.", "org.testng.", "org.spockframework."};
    private static final String[] REFLECTION = {"java.lang.reflect.", "sun.reflect.", "jdk.internal.reflect.", "java.lang.invoke."};
    /** In seconds: between the three steps, and for a test that is known to hang. */
    private static final int GRACE = 3;

    private final int fullLimit = Integer.parseInt(System.getenv("PORTWRIGHT_HANG_SECONDS"));
    private int limit = fullLimit;
    private final File notes = new File(System.getenv("PORTWRIGHT_STUCK"));
    private final List<String> known = Files.readAllLines(notes.toPath());

    private PortwrightWatchdog() throws IOException {
        // In the JVM's own group, which tests that count their threads do not look at.
        super(Thread.currentThread().getThreadGroup().getParent(), "portwright-watchdog");
        setDaemon(true);
        // Maven's own JVM has this agent too. As options, the two would not fit into what JDK 8 reads.
        File excludes = new File(notes.getParentFile(), "excludes");
        if (excludes.exists()) {
            System.setProperty("surefire.excludesFile", excludes.getPath());
            System.setProperty("failsafe.excludesFile", excludes.getPath());
        }
    }

    public static void premain(String options) throws IOException {
        // A test may start a JVM with other variables.
        if (System.getenv("PORTWRIGHT_STUCK") != null) {
            new PortwrightWatchdog().start();
        }
    }

    @Override
    public void run() {
        Map<String, Integer> running = new HashMap<>();
        while (true) {
            try {
                Thread.sleep(1000);
                running = look(running);
            } catch (InterruptedException | IOException | SecurityException ignored) {
                // Tests may interrupt every thread, or forbid a look at the others.
            }
        }
    }

    /** Gives the seconds by which each running test is overdue, which start below zero. */
    private Map<String, Integer> look(Map<String, Integer> before) throws IOException {
        Map<String, Integer> running = new HashMap<>();
        for (Map.Entry<Thread, StackTraceElement[]> entry : Thread.getAllStackTraces().entrySet()) {
            String test = testIn(entry.getValue());
            if (test != null) {
                String key = entry.getKey().getId() + " " + test;
                int overdue = before.containsKey(key) ? before.get(key) + 1 : -(known.contains(test) ? GRACE : limit);
                running.put(key, overdue);
                act(entry.getKey(), test, overdue);
            }
        }
        return running;
    }

    @SuppressWarnings("deprecation")
    private void act(Thread thread, String test, int overdue) throws IOException {
        if (overdue == 0) {
            note(test);
            // Where one test hangs others do, and all of them must fit into the time of one command.
            limit = known.contains(test) ? limit : Math.max(limit / 2, Math.max(fullLimit / 4, GRACE));
            thread.interrupt();
        } else if (overdue == GRACE) {
            try {
                thread.stop();
            } catch (UnsupportedOperationException sinceJava20) {
                thread.interrupt();
            }
        } else if (overdue == 2 * GRACE) {
            note(test.substring(0, test.indexOf('#')));
            Runtime.getRuntime().halt(1);
        }
    }

    private void note(String line) throws IOException {
        try (FileOutputStream file = new FileOutputStream(notes, true)) {
            file.write((line + "\n").getBytes("UTF-8"));
        }
    }

    /** The innermost method that a test framework has called by reflection, as {@code Class#method}. */
    private static String testIn(StackTraceElement[] frames) {
        for (int at = 0; at < frames.length; at++) {
            int caller = at + 1;
            while (caller < frames.length && isIn(frames[caller], REFLECTION)) {
                caller++;
            }
            boolean isCalled = caller > at + 1 && caller < frames.length && isIn(frames[caller], FRAMEWORKS);
            if (isCalled && !isIn(frames[at], REFLECTION) && !isIn(frames[at], FRAMEWORKS)) {
                return frames[at].getClassName() + "#" + frames[at].getMethodName();
            }
        }
        return null;
    }

    private static boolean isIn(StackTraceElement frame, String[] packages) {
        for (String name : packages) {
            if (frame.getClassName().startsWith(name)) {
                return true;
            }
        }
        return false;
    }
}
