import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.Types;
import javax.tools.*;

/**
 * Prints what javac says that each call, {@code new} and method reference means: the file, the offset of the call's
 * end in UTF-16 units, and the target, with tabs between. A call that javac cannot resolve has the target "?".
 *
 * <p>Arguments: a file that lists the sources, and a file that holds the class path.
 */
public class Targets extends TreePathScanner<Void, Void> {
    private final Trees trees;
    private final Types types;
    private final PrintWriter out;

    Targets(JavacTask task, PrintWriter out) {
        this.trees = Trees.instance(task);
        this.types = task.getTypes();
        this.out = out;
    }

    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        DiagnosticListener<JavaFileObject> quiet = diagnostic -> {};
        StandardJavaFileManager files = compiler.getStandardFileManager(quiet, null, StandardCharsets.UTF_8);
        String classPath = new String(Files.readAllBytes(Paths.get(arguments[1])), StandardCharsets.UTF_8);
        // The last two make javac 8 and later ones go on after an error.
        List<String> options = Arrays.asList("-proc:none", "-nowarn", "-XDignore.symbol.file", "-cp", classPath,
                "-XDshouldStopPolicy=ATTR", "-XDshould-stop.ifError=ATTR");
        JavacTask task = (JavacTask) compiler.getTask(null, files, quiet, options, null,
                files.getJavaFileObjectsFromStrings(Files.readAllLines(Paths.get(arguments[0]))));
        Iterable<? extends CompilationUnitTree> units = task.parse();
        task.analyze();
        try (PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8))) {
            for (CompilationUnitTree unit : units) {
                new Targets(task, out).scan(unit, null);
            }
        }
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void nothing) {
        print(call, call.getArguments(), element(call.getMethodSelect()));
        return super.visitMethodInvocation(call, nothing);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree reference, Void nothing) {
        // An array's constructor is declared nowhere.
        if (!(reference.getQualifierExpression() instanceof ArrayTypeTree)) {
            print(reference, Collections.emptyList(), element(reference));
        }
        return super.visitMemberReference(reference, nothing);
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void nothing) {
        ClassTree body = creation.getClassBody();
        Element target = body == null ? element(creation) : superConstructor(body);
        Element created = element(creation.getIdentifier());
        boolean isFound = created != null && created.asType().getKind() != TypeKind.ERROR;
        print(creation, creation.getArguments(), isFound ? target : null);
        return super.visitNewClass(creation, nothing);
    }

    /** What the constructor that javac writes for an anonymous class calls. */
    private Element superConstructor(ClassTree body) {
        for (Tree member : body.getMembers()) {
            if (member instanceof MethodTree && ((MethodTree) member).getName().contentEquals("<init>")) {
                StatementTree first = ((MethodTree) member).getBody().getStatements().get(0);
                return element(((MethodInvocationTree) ((ExpressionStatementTree) first).getExpression()).getMethodSelect());
            }
        }
        return null;
    }

    private Element element(Tree tree) {
        return trees.getElement(new TreePath(getCurrentPath(), tree));
    }

    private void print(Tree call, List<? extends ExpressionTree> arguments, Element target) {
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        long end = trees.getSourcePositions().getEndPosition(unit, call);
        // What javac itself wrote has no place.
        if (end < 0) {
            return;
        }
        boolean isResolved = target instanceof ExecutableElement && isSound((ExecutableElement) target) && arguments.stream().allMatch(argument -> {
            TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), argument));
            return type != null && type.getKind() != TypeKind.ERROR;
        });
        out.println(unit.getSourceFile().getName() + "\t" + end + "\t" + (isResolved ? describe((ExecutableElement) target) : "?"));
    }

    /** Whether the method, and each type in its signature, is more than a stand-in for what javac did not find. */
    private static boolean isSound(ExecutableElement method) {
        return method.getEnclosingElement().asType().getKind() != TypeKind.ERROR
                && method.getParameters().stream().map(Element::asType).allMatch(Targets::isSound);
    }

    private static boolean isSound(TypeMirror type) {
        return type.getKind() == TypeKind.ARRAY
                ? isSound(((ArrayType) type).getComponentType())
                : type.getKind() != TypeKind.ERROR;
    }

    private String describe(ExecutableElement method) {
        String name = method.getKind() == ElementKind.CONSTRUCTOR ? "new" : method.getSimpleName().toString();
        String path = className(method.getEnclosingElement()) + "." + name;
        // javac invents a class for arrays, and a method for each signature-polymorphic call.
        if (path.endsWith("Array.clone") && method.getEnclosingElement().getEnclosingElement().getKind() == ElementKind.OTHER) {
            return "java.lang.Object.clone()";
        }
        if (path.matches("java\\.lang\\.invoke\\.MethodHandle\\.(invoke|invokeExact|invokeBasic|linkTo.*)")) {
            return path + "(java.lang.Object[])";
        }
        List<? extends TypeMirror> parameters = ((ExecutableType) types.erasure(method.asType())).getParameterTypes();
        return path + parameters.stream().map(this::typeName).collect(Collectors.joining(",", "(", ")"));
    }

    private String typeName(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return typeName(((ArrayType) type).getComponentType()) + "[]";
        }
        return type.getKind().isPrimitive() ? type.getKind().name().toLowerCase(Locale.ROOT) : className(types.asElement(type));
    }

    /** With dots only, and "$" for an anonymous class. */
    private static String className(Element type) {
        Element outer = type.getEnclosingElement();
        while (outer != null && !(outer instanceof TypeElement || outer instanceof PackageElement)) {
            outer = outer.getEnclosingElement();
        }
        String prefix = outer == null ? ""
                : outer instanceof PackageElement ? ((PackageElement) outer).getQualifiedName().toString() : className(outer);
        String name = type.getSimpleName().length() == 0 ? "$" : type.getSimpleName().toString();
        return prefix.isEmpty() ? name : prefix + "." + name;
    }
}
