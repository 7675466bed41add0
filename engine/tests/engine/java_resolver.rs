//! What Java's names mean. In each source, `/*?*/` stands before the identifier that is asked about.

use portwright_engine::language::JAVA;
use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Node, Project, Tree};

const MARK: &str = "/*?*/";

fn at_mark<T>(files: &[(&str, &str)], ask: impl FnOnce(&Project, Node) -> T) -> T {
    let project = Project::in_memory(files.iter().copied());
    let (path, text) = files.iter().find(|(_, text)| text.contains(MARK)).unwrap();
    let tree = project.find(path).unwrap().tree().unwrap();
    assert_eq!(tree.errors().count(), 0, "{:?}", tree.root());
    let start = text.find(MARK).unwrap() + MARK.len();
    ask(&project, tree.covering(start..start + 1))
}

/// The target, or `? ` and the reason.
fn target(files: &[(&str, &str)]) -> String {
    let target = at_mark(files, |project, node| Resolver::new(project).target(node));
    target.map_or_else(|unknown| format!("? {unknown}"), |member| member.to_string())
}

fn in_method(code: &str) -> String {
    format!("import java.util.*; import java.util.stream.*; class A {{ void f(List<String> names) {{ {code}; }} }}")
}

#[track_caller]
fn check_type(expression: &str, expected: &str) {
    let source = in_method(&format!("var {MARK}x = {expression}"));
    let found = at_mark(&[("A.java", &source)], |project, node| Resolver::new(project).type_of(node));
    assert_eq!(
        found.unwrap().to_string().replace("java.lang.", "").replace("java.util.", ""),
        expected,
        "{expression}"
    );
}

#[track_caller]
fn check_answer(source: &str, question: &str, argument: &str, expected: Option<bool>) {
    let answer =
        at_mark(&[("A.java", source)], |project, node| JAVA.semantics().ask(project, node, question, argument));
    let known = (!matches!(answer, Answer::Unknown(_))).then_some(answer == Answer::Yes);
    assert_eq!(known, expected, "{question}: {argument} is {answer:?} in {source}");
}

#[test]
fn junit_overloads_resolve_without_a_jar() {
    for (arguments, parameters) in [
        ("1, 2", "long,long"),
        ("\"a\", \"b\", \"c\"", "java.lang.String,java.lang.Object,java.lang.Object"),
        ("1.0, 2, 0.1", "double,double,double"),
        ("1f, 2f, 0f", "float,float,float"),
        ("\"m\", 'a', 2", "java.lang.String,long,long"),
        ("new int[0], null", "java.lang.Object,java.lang.Object"),
    ] {
        let source = format!("import static org.junit.Assert.*; class A {{{{ {MARK}assertEquals({arguments}); }}}}");
        assert_eq!(target(&[("A.java", &source)]), format!("org.junit.Assert.assertEquals({parameters})"));
    }
}

#[test]
fn expressions_have_their_types() {
    check_type("1 + 2L", "long");
    check_type("1 + \"a\"", "String");
    check_type("true ? 'a' : 0", "char");
    check_type("true ? 1 : null", "Integer");
    check_type("new int[2][3][0].length", "int");
    check_type("names.getClass()", "Class<? extends List>");
    check_type("new ArrayList<>(names)", "ArrayList<String>");
    check_type("Arrays.asList(1, 2).get(0)", "Integer");
    check_type("((List) names).get(0)", "Object");
    check_type("names.stream().map(s -> s.length()).collect(Collectors.toList())", "List<Integer>");
    check_type("names.stream().collect(Collectors.groupingBy(String::length))", "Map<Integer, List<String>>");
    check_type("names.stream().map(String::trim).findFirst().orElseGet(() -> null)", "String");
    check_type("switch (1) { case 1 -> 1; default -> { yield (2L); } }", "long");
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    check_type(&format!("new StringBuilder(){}.length()", ".append(1)".repeat(2000)), "int");
    check_type(&format!("1{}", " + 1".repeat(2000)), "int");
}

#[test]
fn the_nearest_declaration_wins() {
    let base = ("p/B.java", "package p; public class B { protected void assertTrue(Object o) {} }");
    let user = "import static org.junit.Assert.*; class A extends p.B { Runnable r = new Runnable() { public void run() { /*?*/assertTrue(true); } }; }";
    assert_eq!(target(&[base, ("A.java", user)]), "p.B.assertTrue(java.lang.Object)");
    let pattern = in_method("Object o = null; if (!(o instanceof String s)) return; s./*?*/length()");
    assert_eq!(target(&[("A.java", &pattern)]), "java.lang.String.length()");
    let local = in_method("class List { void add(int i) {} } new List()./*?*/add(1)");
    assert_eq!(target(&[("A.java", &local)]), "A.List.add(int)");
}

#[test]
fn a_module_sees_its_own_copy_of_a_class() {
    let copy = |parameter| format!("package p; public class U {{ public static void f({parameter} x) {{}} }}");
    let (one, two) = (copy("int"), copy("long"));
    let user = "package q; class A {{ p.U./*?*/f(1); }}";
    let copies = [("a/src/main/java/p/U.java", &*one), ("b/src/main/java/p/U.java", &*two)];
    assert_eq!(target(&[copies[0], copies[1], ("b/src/test/java/q/A.java", user)]), "p.U.f(long)");
    assert!(target(&[copies[0], copies[1], ("c/src/main/java/q/A.java", user)]).contains("declared in both"));
}

#[test]
fn what_is_missing_is_unknown_and_named() {
    let orphan = "import static org.junit.Assert.*; class A extends x.y.Base {{ /*?*/assertTrue(true); }}";
    assert!(target(&[("A.java", orphan)]).starts_with("? `x.y.Base` is neither"));
    let lombok = "import lombok.Data; @Data class A { int n; String s = /*?*/toString(); }";
    assert!(target(&[("A.java", lombok)]).starts_with("? Lombok's `@Data`"));
    assert!(target(&[("A.java", "class A extends B {{ /*?*/f(); }} class B extends A {}")]).starts_with('?'));
}

#[test]
fn resolves_answers_as_far_as_it_can() {
    let vague = "import static org.junit.Assert.*; class A {{ /*?*/assertEquals(x.y.Z.a(), x.y.Z.b()); }}";
    check_answer(vague, "resolves", "org.junit.Assert.assert*", Some(true));
    check_answer(vague, "resolves", "org.junit.Assert.assertEquals(*, *)", Some(true));
    check_answer(vague, "resolves", "org.junit.Assert.assertEquals(String, ..)", Some(false));
    check_answer(vague, "resolves", "org.junit.Assert.assertEquals(long, long)", None);
    check_answer("import x.y.Z; class A {{ Z./*?*/f(); }}", "resolves", "x.y.Z.f", Some(true));
    check_answer("import x.y.Z; @/*?*/Z class A {}", "resolves", "x.y.*", Some(true));
    check_answer("import x.y.*; @/*?*/Z class A {}", "resolves", "x.y.Z", None);
    check_answer("import x.y.*; @/*?*/Test class A {}", "resolves", "org.junit.Test", Some(false));
    check_answer("import x.y.*; import org.junit.*; @/*?*/Test class A {}", "resolves", "org.junit.Test", Some(true));
    check_answer(&in_method("new ArrayList<>()./*?*/size()"), "resolves", "java.util.Collection.size", Some(true));
    check_answer(&in_method("new /*?*/Integer(1)"), "resolves", "java.lang.Integer", Some(true));
    check_answer(&in_method("f(/*?*/names)"), "type", "java.lang.Iterable", Some(true));
    check_answer("class A { x.y.Z z; Object o = /*?*/z; }", "type", "java.lang.String", Some(false));
    check_answer("class A { x.y.Z z; Object o = /*?*/z; }", "type", "java.util.List", None);
}

#[test]
fn the_table_knows_what_later_releases_lack() {
    check_answer("class A { sun.misc./*?*/BASE64Encoder e; }", "removed-in", "17", Some(true));
    check_answer("class A { sun.misc./*?*/Unsafe u; }", "unexported-in", "21", Some(false));
    check_answer("class A { sun.security.x509./*?*/X500Name n; }", "unexported-in", "17", Some(true));
    check_answer(&in_method("new Thread()./*?*/destroy()"), "removed-in", "17", Some(true));
    check_answer("class A { /*?*/Compiler c; }", "removed-in", "17", Some(false));
    check_answer("class A { /*?*/Compiler c; }", "removed-in", "21", Some(true));
    check_answer(&in_method("Thread./*?*/sleep(1)"), "throws", "checked", Some(true));
}

#[test]
fn subclasses_include_anonymous_ones() {
    let files = [
        ("p/A.java", "package p; public class /*?*/A {}"),
        ("q/B.java", "package q; class B extends p.A { Object o = new p.A() {}; }"),
        ("r/A.java", "package r; class A {} class C extends A {}"),
    ];
    let found = at_mark(&files, |project, node| {
        let java = Resolver::new(project);
        java.subclasses(&java.class_of(node).unwrap()).unwrap()
    });
    assert_eq!(found.iter().map(|class| class.is_anonymous()).collect::<Vec<_>>(), [false, true]);
    assert_eq!(found[0].name(), "q.B");
}

#[test]
fn later_keywords_parse_as_the_names_they_were() {
    let source =
        "class record { record r = new record(); void f() { yield(1); yield(); record s; } record P(int x) {} }";
    let tree = Tree::parse(JAVA, source).unwrap();
    let count = |kind| tree.root().descendants().filter(|node| node.kind() == kind).count();
    assert_eq!((tree.errors().count(), count("method_invocation"), count("record_declaration")), (0, 2, 1));
}

#[test]
fn lombok_makes_only_what_it_may_generate_unknown() {
    let class =
        |code: &str| format!("import lombok.*; @Getter class A extends Thread {{ State state; {{ {code}; }} }}");
    assert!(target(&[("A.java", &class("/*?*/getState()"))]).starts_with("? Lombok's `@Getter`"));
    assert_eq!(target(&[("A.java", &class("/*?*/getId()"))]), "java.lang.Thread.getId()");
    assert_eq!(target(&[("A.java", &class("val s = \"\"; s./*?*/trim()"))]), "java.lang.String.trim()");
}

#[test]
fn deeply_nested_classes_and_lambdas_take_no_exponential_time() {
    let nested =
        |open: &str, close: &str| in_method(&format!("{}\"\"./*?*/trim(){}", open.repeat(40), close.repeat(40)));
    for source in [nested("new Object() { void g() { ", "; } }"), nested("Optional.of(1).map(x -> ", ")")] {
        let project = Project::in_memory([("A.java", &*source)]);
        ask_everything(&project);
        assert_eq!(target(&[("A.java", &source)]), "java.lang.String.trim()");
    }
}

/// Asks every question of every node, and counts the answers that are known.
fn ask_everything(project: &Project) -> usize {
    let nodes = project.files().flat_map(|file| file.tree().unwrap().root().descendants());
    let questions = nodes.flat_map(|node| JAVA.semantics().questions().iter().map(move |question| (node, *question)));
    let answers = questions.map(|(node, question)| {
        let argument = match question {
            "is" => "static",
            "removed-in" | "unexported-in" => "17",
            _ => "java.util.**",
        };
        JAVA.semantics().ask(project, node, question, argument)
    });
    answers.filter(|answer| !matches!(answer, Answer::Unknown(_))).count()
}

#[test]
fn broken_and_circular_code_is_answered_without_a_crash() {
    let source = "package p; import static p.A.*; import p.A.B.*; import ; class A<T extends U, U extends T, V extends V[]> \
        extends A.B<A<? super A<T>>> { class B<X> extends B<B<X>>.C {} enum E { F(1) {} } T t; V v; \
        int f(int... a) { var x = x.y(); var z = (z); for (var i : i) t.g(v, i[0], a -> a::b, (A & B) new A<>(1) {}); \
        class L extends L { L() { super(super.f()); } } return this.<T>f(1 ? t : v).length; } }";
    let words: Vec<_> = source.split_inclusive([' ', '(', '.']).collect();
    for gone in 0..words.len() {
        let source = [&words[..gone], &words[gone + 1..]].concat().concat();
        assert!(ask_everything(&Project::in_memory([("p/A.java", &*source)])) > 0);
    }
}
