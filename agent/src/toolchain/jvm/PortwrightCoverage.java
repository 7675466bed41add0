import java.io.File;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.util.jar.JarFile;

/**
 * An agent that starts the JaCoCo agent beside its own jar, unless the build has given this JVM one. Two would break it.
 * It must compile on Java 8.
 */
public final class PortwrightCoverage {
    public static void premain(String options, Instrumentation instrumentation) throws Exception {
        if (hasOwnAgent()) {
            return;
        }
        File own = new File(PortwrightCoverage.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        for (File file : own.getParentFile().listFiles()) {
            if (file.getName().startsWith("org.jacoco.agent")) {
                JarFile jar = new JarFile(file);
                instrumentation.appendToSystemClassLoaderSearch(jar);
                Class.forName(jar.getManifest().getMainAttributes().getValue("Premain-Class"))
                        .getMethod("premain", String.class, Instrumentation.class)
                        .invoke(null, options, instrumentation);
            }
        }
    }

    private static boolean hasOwnAgent() {
        try {
            for (String argument : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
                if (argument.matches("-javaagent:(?:[^=]*[/\\\\])?[^=/\\\\]*jacoco[^=/\\\\]*(?:=.*)?")) {
                    return true;
                }
            }
        } catch (NoClassDefFoundError withoutManagementModule) {
            // A test may start a JVM with few modules, and that must still run.
        }
        return false;
    }
}
