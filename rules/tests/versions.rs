//! Versions in builds, images and CI: each keeps its variant, or is a leftover.

use portwright_engine::{Project, run};

/// The text afterwards, and the codes of the leftovers.
fn migrate(pack: &str, path: &str, text: &str) -> (String, Vec<String>) {
    let project = Project::in_memory([(path, text)]);
    let result = run::rewrite(&project, &[portwright_rules::pack(pack).unwrap()], &run::Options::default());
    (result.text_of(path).unwrap().to_owned(), result.leftovers.iter().map(|it| it.code.clone()).collect())
}

#[track_caller]
fn check(pack: &str, path: &str, before: &str, after: &str) {
    assert_eq!(migrate(pack, path, before), (after.to_owned(), Vec::new()));
}

#[track_caller]
fn check_left(pack: &str, path: &str, text: &str, codes: &[&str]) {
    assert_eq!(migrate(pack, path, text), (text.to_owned(), codes.iter().map(|it| (*it).to_owned()).collect()));
}

#[test]
fn an_image_keeps_its_variant() {
    for (pack, before, after) in [
        ("java17", "gradle:7-jdk11", "gradle:7-jdk17"),
        ("java17", "gradle:6.9-jdk11", "gradle:7.3-jdk17"),
        ("java21", "gradle:7-jdk11", "gradle:8-jdk21"),
        ("java17", "gcr.io/distroless/java:11-debug", "gcr.io/distroless/java17-debian12:debug"),
        ("java17", "gcr.io/distroless/java11-debian11:nonroot", "gcr.io/distroless/java17-debian12:nonroot"),
        ("java17", "eclipse-temurin:11.0.20_8-jdk-ubi9-minimal", "eclipse-temurin:17-jdk-ubi9-minimal"),
        ("java17", "eclipse-temurin:11-jre-focal", "eclipse-temurin:17-jre-focal"),
        ("java17", "amazoncorretto:11-al2023-headless", "amazoncorretto:17-al2023-headless"),
        ("java17", "tomcat:9-jdk8-corretto", "tomcat:9.0-jdk17-corretto"),
        (
            "java17",
            "--platform=linux/amd64 openjdk:8-jre-alpine",
            "--platform=linux/amd64 eclipse-temurin:17-jre-alpine",
        ),
        ("java21", "openjdk:8u212-jre-alpine3.9", "eclipse-temurin:21-jre-alpine"),
    ] {
        check(pack, "Dockerfile", &format!("FROM {before}"), &format!("FROM {after}"));
    }
}

#[test]
fn an_image_whose_variant_ends_is_a_leftover() {
    check_left("java17", "Dockerfile", "FROM openjdk:8-jre-alpine", &["image-variant"]);
    check_left("java21", "Dockerfile", "FROM eclipse-temurin:11-jre-focal", &["unknown-image"]);
    for image in ["openjdk:11-bullseye", "amazoncorretto:8-al2023-jre", "maven:3-ibmjava-8", "gradle:7-jdk11-graal"] {
        check_left("java17", "Dockerfile", &format!("FROM {image}"), &["unknown-image"]);
    }
}

#[test]
fn jobs_for_several_versions_do_not_become_copies() {
    const WORKFLOW: &str = ".github/workflows/test.yml";
    let both = ["job-for-each-version"; 2];
    let named = |key: &str, a: u32, b: u32| {
        format!(
            "jobs:\n  a:\n    name: On {a}\n    with:\n      {key}: {a}\n  b{b}:\n    run: x\n    with:\n      {key}: {b}\n"
        )
    };
    check_left("java17", WORKFLOW, &named("java-version", 8, 11), &both);
    check_left("node22", WORKFLOW, &named("node-version", 16, 18), &both);
    check_left("node22", WORKFLOW, "include:\n  - { os: a, node: 16 }\n  - { os: a, node: 18 }\n", &both);
    check_left("java17", ".gitlab-ci.yml", "old:\n  image: maven:3-jdk-8\nnew:\n  image: maven:3-jdk-11\n", &both);
    let codes = migrate("node22", ".gitlab-ci.yml", "old:\n  image: node:16\nnew:\n  image: node:18\n").1;
    assert_eq!(codes.iter().filter(|code| *code == both[0]).count(), 2, "{codes:?}");
    let different = |a: u32, b: u32| format!("test:\n  node: {a}\n  run: x\ndocs:\n  node: {b}\n  run: y\n");
    check("node22", WORKFLOW, &different(16, 18), &different(22, 22));
}

fn uses(libraries: &[&str]) -> String {
    let lines: String = libraries.iter().map(|library| format!("    annotationProcessor '{library}'\n")).collect();
    format!("dependencies {{\n{lines}}}\n")
}

#[test]
fn no_version_is_written_that_was_never_published() {
    let tests_with = |libraries: &[&str]| uses(libraries).replace("annotationProcessor", "testImplementation");
    let core = tests_with(&["org.mockito:mockito-core:5.3.0"]);
    check("java21", "build.gradle", &tests_with(&["org.mockito:mockito-inline:5.2.0"]), &core);
    check(
        "java21",
        "build.gradle",
        &tests_with(&["org.mockito:mockito-core:5.2.0", "org.mockito:mockito-inline:5.2.0"]),
        &core,
    );
    for libraries in [
        &["com.google.inject:guice:4.2.3:no_aop"][..],
        &["com.google.inject:guice:4.1.0", "com.google.inject.extensions:guice-multibindings:4.1.0"],
    ] {
        check_left("java17", "build.gradle", &tests_with(libraries), &["needs-upgrade"]);
    }
}

#[test]
fn a_raised_lombok_gets_its_binding_for_mapstruct() {
    let (mapstruct, lombok) = ("org.mapstruct:mapstruct-processor:1.3.1.Final", "org.projectlombok:lombok:1.18.22");
    let after = uses(&[mapstruct, lombok, "org.projectlombok:lombok-mapstruct-binding:0.2.0"]);
    check("java17", "build.gradle", &uses(&[mapstruct, "org.projectlombok:lombok:1.18.12"]), &after);
    check("java17", "build.gradle", &uses(&[mapstruct, lombok]), &uses(&[mapstruct, lombok]));
}

#[test]
fn kotlin_rises_to_a_release_that_has_the_target() {
    let script = |kotlin: &str, level: u32| {
        format!(
            "plugins {{\n    kotlin(\"jvm\") version \"{kotlin}\"\n    kotlin(\"plugin.spring\") version \"{kotlin}\"\n}}\n\
            java {{ sourceCompatibility = JavaVersion.VERSION_{level} }}\nkotlinOptions.jvmTarget = \"{level}\"\n"
        )
    };
    check("java21", "build.gradle.kts", &script("1.8.22", 11), &script("1.9.25", 21));
    check("java17", "build.gradle.kts", &script("1.8.22", 11), &script("1.8.22", 17));
}

#[test]
fn a_script_of_absurd_depth_is_refused() {
    check_left("java17", "build.gradle", &("a {".repeat(30_000) + &"}".repeat(30_000)), &["unreadable-build"]);
}

#[test]
fn a_module_gets_no_edit_for_a_java_that_it_is_on() {
    let script = |level: u32| {
        format!("java.sourceCompatibility = {level}\ndependencies {{\n    testImplementation 'cglib:cglib:3.3.0'\n}}\n")
    };
    check("java25", "build.gradle", &script(17), &script(25));
    assert!(migrate("java25", "build.gradle", &script(11)).0.contains("--add-opens"));
}

#[test]
fn a_script_is_repaired_for_the_gradle_that_its_java_needs() {
    let in_script =
        |text: &str| format!("plugins {{ id 'application' }}\njava {{ sourceCompatibility = 40 }}\n{text}\n");
    for (pack, before, after) in [
        ("java21", "task docs(type: Jar) { classifier 'docs' }", "task docs(type: Jar) { archiveClassifier = 'docs' }"),
        ("java21", "jar.baseName = 'a'\nversion = '1'", "jar.archiveBaseName = 'a'\nversion = '1'"),
        ("java21", "task go(type: JavaExec) { main = 'A' }", "task go(type: JavaExec) { mainClass = 'A' }"),
        ("java21", "report { reports { xml.enabled true } }", "report { reports { xml.required = true } }"),
        ("java21", "task wrapper(type: Wrapper) { jarFile = a }", "wrapper { jarFile = a }"),
        ("java21", "mainClassName = 'A'", "mainClassName = 'A'"),
        ("java25", "mainClassName = 'A'", "application.mainClass = 'A'"),
        ("java25", "ext.mainClassName = 'A'\nlog mainClassName", "ext.mainClassName = 'A'\nlog mainClassName"),
        ("java25", "a { b project.archivesBaseName }", "a { b project.base.archivesName.get() }"),
        ("java25", "compileJava { targetCompatibility = 40 }", "compileJava { targetCompatibility = 40 }"),
        ("java25", "repositories { jcenter() }", "repositories { mavenCentral() }"),
    ] {
        check(pack, "build.gradle", &in_script(before), &in_script(after));
    }
}

#[test]
fn what_left_the_jdk_is_reported_once_by_the_release_that_lacks_it() {
    let code = "class A { void end(Thread worker) { worker.suspend(); } }";
    check_left("java21", "A.java", code, &["unsupported-operation"]);
    check_left("java25", "A.java", code, &["removed-api"]);
    check_left(
        "java25",
        "A.java",
        "class A { void end(Thread worker) { worker.stop(); } }",
        &["unsupported-operation"],
    );
    check_left("java25", "A.java", "class A { javax.management.loading.MLet loader; }", &["removed-api"]);
    check_left("java21", "A.java", "class A { javax.management.loading.MLet loader; }", &[]);
}

#[test]
fn a_library_keeps_its_versions_and_gains_the_new_one() {
    const WORKFLOW: &str = ".github/workflows/test.yml";
    let manifest =
        r#"{ "name": "a", "files": [], "engines": { "node": ">=18" }, "devDependencies": { "@types/node": "^18" } }"#;
    let project = Project::in_memory([("package.json", manifest), (".nvmrc", "18"), (WORKFLOW, "node: [18, 20]\n")]);
    let result = run::rewrite(&project, &[portwright_rules::pack("node24").unwrap()], &run::Options::default());
    assert_eq!(result.text_of(WORKFLOW), Some("node: [18, 20, 24]\n"));
    assert_eq!((result.files.len(), result.leftovers.len()), (1, 0));
}

#[test]
fn code_gets_no_edit_for_a_node_that_it_is_on() {
    let is_edited = |version| {
        let project =
            Project::in_memory([(".nvmrc", version), ("a.js", "require('net').createServer().maxConnections = 0;")]);
        let result = run::rewrite(&project, &[portwright_rules::pack("node24").unwrap()], &run::Options::default());
        result.edits.iter().any(|edit| edit.path == "a.js")
    };
    assert_eq!(["20", "22"].map(is_edited), [true, false]);
}

#[test]
fn the_actuators_of_boot_1_keep_their_path() {
    let (before, after) = ("management.context-path=/admin\n", "management.endpoints.web.base-path=/admin\n");
    check("spring-boot3", "application.properties", before, after);
}
