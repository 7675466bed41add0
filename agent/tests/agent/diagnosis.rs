use indoc::indoc;
use portwright_agent::Class;
use portwright_agent::diagnosis::{self, Diagnostic};
use portwright_agent::host::process::Ending;
use portwright_agent::toolchain::{Access, Build, Ran, TestResult, Verdict};

fn of_output(access: Access, output: &str) -> Vec<Diagnostic> {
    diagnosis::of_step(&Ran { access, fault: Some(Ending::Exited(1)), output: output.to_owned(), ..Ran::default() })
}

fn of_failure(failure: &str) -> Vec<Diagnostic> {
    let test = TestResult {
        class: "A".into(),
        method: "b".into(),
        case: String::new(),
        verdict: Verdict::Failed,
        failure: failure.to_owned(),
        millis: 0,
    };
    diagnosis::diagnose(&Build { completed: true, ..Build::default() }, &[&test])
}

/// The code, the place, the details and the class.
fn brief(found: &Diagnostic) -> String {
    let place = found.path.iter().map(|path| format!("{path}:{}", found.line.unwrap_or(0)));
    let details = found.details.iter().map(|(name, value)| format!("{name}={value}"));
    let words =
        [found.code.clone()].into_iter().chain(place).chain(details).chain([diagnosis::class_of(found).to_string()]);
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn mavens_errors_come_once_with_the_root_cause_first() {
    let errors = indoc! {"
        [ERROR] src/main/java/a/Feed.java:[9,2] cannot find symbol
          symbol: class XmlRootElement
        [ERROR] src/main/java/a/Feed.java:[3,33] package javax.xml.bind.annotation does not exist
    "};
    let goal = "[ERROR] Failed to execute goal org.apache.maven.plugins:maven-compiler-plugin:3.1:compile (default-compile) on project a\n";
    let found = of_output(Access::Test, &format!("{errors}{goal}{errors}"));
    assert_eq!(
        found.iter().map(brief).collect::<Vec<_>>(),
        [
            "missing-package src/main/java/a/Feed.java:3 package=javax.xml.bind.annotation dep_upgrade_required",
            "compile-error src/main/java/a/Feed.java:9 symbol=XmlRootElement syntax_edge_case",
            "plugin-failed artifact=maven-compiler-plugin goal=compile group=org.apache.maven.plugins version=3.1 build_tool_drift",
        ]
    );
}

#[test]
fn a_cause_is_kept_for_each_class_that_shows_it() {
    let failure = "module java.base does not \"opens java.lang\" to unnamed module @1";
    let tests = [("a.A", "b"), ("a.A", "c"), ("d.D", "e")].map(|(class, method)| TestResult {
        class: class.into(),
        method: method.into(),
        case: String::new(),
        verdict: Verdict::Failed,
        failure: failure.into(),
        millis: 0,
    });
    let found = diagnosis::diagnose(&Build { completed: true, ..Build::default() }, &Vec::from_iter(&tests));
    assert_eq!(Vec::from_iter(found.iter().filter_map(|cause| cause.test.as_deref())), ["a.A.b", "d.D.e"]);
}

#[test]
fn the_cause_at_the_end_of_a_long_line_is_shown() {
    let line = format!("{}Unsupported class file major version 61", "nested é ".repeat(90));
    assert!(of_failure(&line)[0].message.ends_with("major version 61"));
}

#[test]
fn a_time_with_more_than_milliseconds_is_told() {
    let code = |was: &str| of_failure(&format!("expected:<2020-01-01T10:00:00.433> but was:<{was}>")).remove(0).code;
    assert_eq!(
        [code("2020-01-01T10:00:00.433815"), code("2020-01-01T10:00:01.433")],
        ["clock-precision", "test-failed"]
    );
}

#[test]
fn a_failed_step_is_told_by_its_output() {
    let cases = [
        (
            "[ERROR] src/A.java:[4,9] incompatible types: T cannot be converted to capture#1 of ? extends T",
            "captured-type src/A.java:4 bound=T syntax_edge_case",
        ),
        (
            "[WARNING] Non-test scoped test only dependencies found:\n[ERROR] Failed: Dependency problems found",
            "scope-check build_tool_drift",
        ),
        ("src/A.java:4: error: as of release 9, '_' is a keyword", "compile-error src/A.java:4 syntax_edge_case"),
        (
            "* What went wrong:\nCould not initialize class org.codehaus.groovy.vmplugin.v7.Java7",
            "old-gradle build_tool_drift",
        ),
        (
            "* What went wrong:\nA problem occurred.\n> Could not find method compile()",
            "gradle-failed build_tool_drift",
        ),
        (
            "[ERROR] Source option 6 is no longer supported. Use 7 or later.",
            "level-unsupported level=6 build_tool_drift",
        ),
        (
            "IllegalAccessError: class lombok.javac.apt.LombokProcessor (in unnamed module @0x1) cannot access class com.sun.tools.javac.X",
            "old-lombok dep_upgrade_required",
        ),
        (
            "IllegalAccessError: class a.Gen (in unnamed module @0x1) cannot access class com.sun.tools.javac.X",
            "processor-failed class=a.Gen custom_annotation",
        ),
        (
            "[WARN] src/A.java:3:1: Line has trailing spaces. [RegexpSingleline]",
            "lint src/A.java:3 check=RegexpSingleline lint_regression",
        ),
        (
            "[ERROR] The following files had format violations:\n[ERROR]     src/A.java\n[ERROR]         @@ -7,3 +7,3 @@",
            "lint src/A.java:7 lint_regression",
        ),
        (
            "[ERROR] src/A.java:218: error: unexpected heading used: <H1>, compared to implicit preceding heading: <H3>",
            "javadoc-html src/A.java:218 fault=unexpected heading syntax_edge_case",
        ),
        ("java.io.IOException: No space left on device", "disk-full environment"),
        ("something else", "build-failed build_tool_drift"),
    ];
    for (output, expected) in cases {
        assert_eq!(brief(&of_output(Access::Test, output)[0]), expected, "{output}");
    }
}

#[test]
fn only_a_step_with_the_network_can_blame_the_registry() {
    for (output, code) in [
        (
            "Could not transfer artifact a:b:pom:1: status code: 401, reason phrase: Unauthorized (401)",
            "registry-refused",
        ),
        ("Received status code 503 from server: Service Unavailable", "registry-unreachable"),
        (
            "[ERROR] Could not transfer artifact a:b:pom:1 from/to own (https://own.example/): own.example",
            "registry-unreachable",
        ),
        ("java.net.UnknownHostException: mirror.example", "registry-unreachable"),
    ] {
        assert_eq!(brief(&of_output(Access::Resolve, output)[0]), format!("{code} environment"));
        assert_ne!(diagnosis::class_of(&of_output(Access::Test, output)[0]), Class::Environment);
        assert_eq!(brief(&of_failure(output)[0]), "test-failed behaviour_change");
    }
    let progress = "Downloaded from central: https://mirror.example/a.jar (503 kB at 401 kB/s)\n[ERROR] Could not find artifact a:b:jar:1";
    assert_eq!(of_output(Access::Resolve, progress)[0].code, "missing-artifact");
}

#[test]
fn a_java_test_is_told_by_its_deepest_known_cause() {
    let found = of_failure(indoc! {r#"
        java.lang.ExceptionInInitializerError
        Caused by: java.lang.reflect.InaccessibleObjectException: Unable to make field accessible: module java.base does not "opens java.util" to unnamed module @4f
            at java.base/java.lang.reflect.Field.setAccessible(Field.java:172)
            at com.google.gson.internal.Excluder.create(Excluder.java:1)
    "#});
    assert_eq!(
        brief(&found[0]),
        "closed-package library=com.google.gson.internal module=java.base package=java.util dep_upgrade_required"
    );
    assert_eq!(found[0].test.as_deref(), Some("A.b"));
    assert_eq!(
        brief(&of_failure("java.lang.NoClassDefFoundError: javax/xml/bind/JAXB")[0]),
        "missing-class class=javax.xml.bind.JAXB dep_upgrade_required"
    );
}

#[test]
fn an_unknown_failure_names_the_library_that_threw_it_but_not_an_assertions() {
    let trace = |exception: &str, class: &str| {
        format!(
            "x.Wrapper\n\tat x.y.Z.run(Z.java:1)\nCaused by: {exception}\n\tat java.base/java.util.List.of(List.java:1)\n\tat {class}.run(C.java:1)"
        )
    };
    let library = |text: String| of_failure(&text)[0].field("library").map(str::to_owned);
    assert_eq!(
        library(trace("java.lang.IllegalArgumentException", "org.objectweb.asm.Reader")).unwrap(),
        "org.objectweb.asm"
    );
    assert_eq!(library(trace("java.lang.AssertionError", "org.junit.Assert")), None);
}

#[test]
fn a_plugins_failure_and_its_cause_are_both_read_from_one_line() {
    let line = |version: &str| {
        format!(
            "[ERROR] Failed to execute goal a:b:{version}:c (d) on project e: Unsupported class file major version 61"
        )
    };
    let [old, new] = ["1", "2"].map(|version| of_output(Access::Test, &line(version)));
    assert_eq!(old.iter().map(|found| &*found.code).collect::<Vec<_>>(), ["class-version", "plugin-failed"]);
    assert!(old[1].is_like(&new[1]));
}

#[test]
fn a_jvm_that_died_is_noticed_in_a_build_that_went_on() {
    let output = "There was an error in the forked process\n'void Listener.start()'\n[INFO] BUILD SUCCESS".to_owned();
    let build = Build { completed: true, ran: Ran { output, ..Ran::default() }, ..Build::default() };
    assert_eq!(brief(&diagnosis::diagnose(&build, &[])[0]), "fork-failed build_tool_drift");
}

#[test]
fn a_traceback_points_at_the_projects_last_frame() {
    let start = "Traceback (most recent call last):\n  File \"tests/test_a.py\", line 2, in <module>\n    import a\n  File \"a.py\", line 7, in <module>\n    x\n";
    let after = |rest: &str| brief(&of_failure(&format!("{start}{rest}"))[0]);
    assert_eq!(
        after("ModuleNotFoundError: No module named 'sgmllib'"),
        "missing-module a.py:7 module=sgmllib syntax_edge_case"
    );
    assert_eq!(after("TypeError: a bytes-like object is required"), "test-failed a.py:7 behaviour_change");
    assert_eq!(
        after(
            "E     File \"/env/lib/python3.12/site-packages/old/core.py\", line 3\nE   SyntaxError: Missing parentheses"
        ),
        "syntax-error a.py:7 requirement=old dep_upgrade_required"
    );
}

#[test]
fn the_cause_that_is_named_is_the_real_one() {
    let top = |output: &str| of_output(Access::Test, output).remove(0);
    let goal = "[ERROR] Failed to execute goal org.example:site-plugin:1:site (default) on project a: no theme\n";
    let noise = [
        "[INFO] You have 0 Checkstyle violations.\n",
        "[WARN] src/A.java:3:1: Line has trailing spaces. [RegexpSingleline]\n[INFO] You have 0 Checkstyle violations.\n",
        "12:00:01 [main] DEBUG io.netty.util.internal.PlatformDependent0 - direct buffer constructor: unavailable\n\
         java.lang.reflect.InaccessibleObjectException: module java.base does not \"opens java.nio\" to unnamed module @1\n\tat a.B.c(B.java:1)\n",
        "DEBUG: Unsafe is unavailable: module java.base does not export jdk.internal.misc to unnamed module @1\n",
    ];
    for lines in noise {
        assert_eq!(top(&format!("{lines}{goal}")).code, "plugin-failed", "{lines}");
    }
    let wrapper = "Downloading\nException in thread \"main\" java.util.zip.ZipException: zip END header not found\n\tat org.gradle.wrapper.Install.unzip(Install.java:1)\n";
    assert!(top(wrapper).message.ends_with("zip END header not found"));
    let conftest = "ImportError while loading conftest 'conftest.py'.\nconftest.py:2: in <module>\n    connect()\nE   KeyError: 'DATABASE'\n";
    assert_eq!(top(conftest).message, "KeyError: 'DATABASE'");
    let collection = "collection failure\nTraceback (most recent call last):\n  File \"test_a.py\", line 1, in <module>\n    a()\nValueError: no a\n";
    assert_eq!(of_failure(collection)[0].message, "ValueError: no a");
    assert_eq!(
        brief(&top("[FATAL] Non-parseable POM pom.xml: end tag name </a> must match @ line 3")),
        "bad-build-file pom.xml:0 build_tool_drift"
    );
}

#[test]
fn a_build_that_was_killed_names_the_class_that_ran() {
    let output = "[INFO] Running a.ATest\n[INFO] Tests run: 1\n[INFO] Running a.BTest\n".to_owned();
    let ran = Ran { fault: Some(Ending::OutOfBudget), output, log: "log".into(), ..Ran::default() };
    let message = "the build was killed when the run's time was up (--max-minutes), while a.BTest ran; see log";
    assert_eq!(diagnosis::of_step(&ran)[0].message, message);
}

#[test]
fn what_our_own_rule_wrote_is_no_fault_of_a_library() {
    let edit = serde_json::from_value(serde_json::json!({
        "rule": "raise-junit", "path": "pom.xml", "line": 3, "column": 1, "end_line": 3, "end_column": 4,
        "replacement": "4.99", "change": 0, "safety": "safe",
    }));
    let edit = edit.unwrap();
    let class = |artifact: &str| {
        let mut cause =
            of_output(Access::Resolve, &format!("[ERROR] Could not find artifact {artifact} in central")).remove(0);
        diagnosis::blame(&mut cause, [&edit], |_, _| false);
        diagnosis::class_of(&cause)
    };
    assert_eq!([class("junit:junit:jar:4.99"), class("a:b:jar:1.0")], [Class::BadEdit, Class::DepUpgradeRequired]);
    let in_library = "  File \"shop.py\", line 2, in a\n  File \"/env/site-packages/rsa/a.py\", line 9, in b\n\
                      TypeError: a bytes-like object is required, not 'str'";
    assert_eq!(diagnosis::class_of(&of_failure(in_library)[0]), Class::BehaviourChange);
}

#[test]
fn the_test_that_shows_why_a_spring_context_fails_comes_before_those_that_only_say_so() {
    let failed = |failure: &str| TestResult {
        class: "A".into(),
        method: failure[..20].to_owned(),
        case: String::new(),
        verdict: Verdict::Failed,
        failure: failure.to_owned(),
        millis: 0,
    };
    let echo = failed("java.lang.IllegalStateException: ApplicationContext failure threshold (1) exceeded: skipping");
    let cause = failed("java.lang.IllegalArgumentException: the table is missing");
    let found = diagnosis::diagnose(&Build { completed: true, ..Build::default() }, &[&echo, &cause]);
    assert!(found[0].message.ends_with("the table is missing"), "{found:?}");
}

#[test]
fn what_a_test_logs_says_nothing_of_the_registry() {
    let output =
        |end: &str| format!("Running a.DoorTest\nWARN HTTP 401 Unauthorized\n[INFO] BUILD FAILURE\n[ERROR] {end}\n");
    let first = |end: &str| of_output(Access::Resolve, &output(end)).remove(0).code;
    assert_eq!(first("Could not find artifact a:b:jar:1"), "missing-artifact");
    assert_eq!(first("Could not transfer artifact a:b:jar:1: status code: 401"), "registry-refused");
}

#[test]
fn a_member_that_a_jar_lacks_asks_for_an_upgrade() {
    let found = of_failure("'void a.B.c()'\njava.lang.NoSuchMethodError: 'void a.B.c()'\n\tat org.d.E.f(E.java:1)\n");
    assert_eq!(brief(&found[0]), "test-failed library=org.d dep_upgrade_required");
    assert_eq!(found[0].message, "java.lang.NoSuchMethodError: 'void a.B.c()'");
}
