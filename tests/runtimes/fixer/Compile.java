import com.sun.source.util.JavacTask;
import java.io.File;
import java.net.URI;
import java.util.*;
import javax.tools.*;

/** Names each file of the working folder that javac refuses. Their parent has as many methods as the argument says. */
class Compile {
    public static void main(String[] arguments) throws Exception {
        var base = new StringBuilder("class Base { int a; int[] b;");
        for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
            base.append(" int old" + i + "(int x, int y) { return 0; }");
        }
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null);
        var sources = new ArrayList<JavaFileObject>();
        files.getJavaFileObjects(new File(".").listFiles((folder, name) -> name.endsWith(".java"))).forEach(sources::add);
        sources.add(new SimpleJavaFileObject(URI.create("string:///Base.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return base + "}";
            }
        });
        var found = new DiagnosticCollector<JavaFileObject>();
        var options = List.of("-Xmaxerrs", "10000", "-proc:none", "-XDshould-stop.ifError=FLOW");
        ((JavacTask) compiler.getTask(null, files, found, options, null, sources)).analyze();
        for (var each : found.getDiagnostics()) {
            if (each.getKind() == Diagnostic.Kind.ERROR) {
                System.out.println(new File(each.getSource().getName()).getName() + ": " + each.getCode());
            }
        }
    }
}
