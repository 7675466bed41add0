//! The model of Gradle builds, and the actions on them.

use indoc::indoc;
use portwright_engine::Project;
use portwright_engine::build::{Build, Scope};

use crate::{build, check_build, codes};

const RAISE: &str = "[raise-dependency: g:a:2.0]";
const WRAPPER: &str = "gradle/wrapper/gradle-wrapper.properties";

/// Every `1.0` of these files must become `2.0`, and nothing else may change.
#[track_caller]
fn check_raised(files: &[(&str, &str)]) {
    let result = build(RAISE, files);
    for (path, before) in files {
        assert_eq!(result.text_of(path).unwrap(), before.replace("1.0", "2.0"));
    }
}

#[test]
fn a_version_is_raised_in_every_groovy_notation() {
    for script in [
        "dependencies { compile 'g:a:1.0' }",
        "dependencies {\n  api('g:b:1', \"g:a:1.0:tests@jar\") { exclude group: 'x' }\n  // api 'g:a:1.1'\n}",
        "dependencies {\n  api group: 'g',\n    name: 'a', version: '1.0'\n}",
        "def v = '1.0'\ndependencies { api \"g:a:$v\" }",
        "ext { v = '1.0' }\ndependencies { api 'g:a:' + v }",
        "ext.versions = [\n  b: '1',\n  a: '1.0'\n]\ndependencies { api \"g:a:${rootProject.versions.a}\" }",
        "ext.v = '1.0'\next.deps = [a: \"g:a:$v\"]\ndependencies { api deps.a }",
        "buildscript { dependencies { classpath 'g:a:1.0' } }\ndef pattern = ~/'{/\nprintln \"${x ? \"}\" : '{'}\"",
    ] {
        check_raised(&[("build.gradle", script)]);
    }
}

#[test]
fn a_version_is_raised_in_every_kotlin_notation() {
    for script in [
        "/* a /* nested */ } */ dependencies { api(\"g:a:1.0\") }",
        "dependencies { api(group = \"g\", name = \"a\", version = \"1.0\") }",
        "val v: String = \"1.0\"\ndependencies { \"api\"(\"g:a:$v\") }",
        "val v by extra(\"1.0\")\ndependencies { api(\"g:a:${v}\") }",
        "extra[\"v\"] = \"1.0\"\ndependencies { api(\"g:a:${property(\"v\")}\") }",
    ] {
        check_raised(&[("build.gradle.kts", script)]);
    }
}

#[test]
fn a_version_is_raised_in_the_file_that_defines_it() {
    check_raised(&[
        ("build.gradle.kts", "val v: String by project\ndependencies { api(\"g:a:$v\") }"),
        ("gradle.properties", "# v=1\r\nv = 1.0\r\n"),
    ]);
    check_raised(&[
        ("build.gradle", "apply from: \"$rootDir/gradle/deps.gradle\"\ndependencies { api \"g:a:$v\" }"),
        ("gradle/deps.gradle", "ext.v = '1.0'"),
    ]);
    for catalog in [
        "[libraries]\nmy-a = \"g:a:1.0\"",
        "[versions]\nv = \"1.0\"\n[libraries]\nmy_a = { module = \"g:a\", version.ref = \"v\" }",
        "[libraries.my-a]\ngroup = 'g'\nname = 'a'\nversion = { require = '1.0' }",
    ] {
        check_raised(&[
            ("build.gradle.kts", "dependencies { api(libs.my.a) }"),
            ("gradle/libs.versions.toml", catalog),
        ]);
    }
}

#[test]
fn pinned_and_computed_versions_are_leftovers() {
    for (line, code) in [
        ("api 'g:a:1.0!!'", "pinned-version"),
        ("api('g:a') { version { strictly '1.0' } }", "pinned-version"),
        ("api \"g:a:${latest()}\"", "unknown-version"),
    ] {
        let result = build(RAISE, &[("build.gradle", &format!("dependencies {{ {line} }}"))]);
        assert_eq!((codes(&result), result.edits.len()), (vec![code], 0), "{line}");
    }
}

#[test]
fn a_project_has_what_the_scripts_above_it_say() {
    let root = "subprojects { dependencies { testCompile 'g:all:1' } }\nproject(':b') { dependencies { api project(':a') } }\ndependencies { api 'g:root:1' }";
    let files = [
        ("settings.gradle", "include 'a', ':b'"),
        ("build.gradle", root),
        ("a/build.gradle", "dependencies { api 'g:own:1' }"),
        ("b/src/test/java/T.java", ""),
    ];
    let project = Project::in_memory(files);
    let (build, file) = (Build::of(&project), project.find("b/src/test/java/T.java").unwrap());
    let module = build.module_of(file).unwrap();
    let found =
        module.classpath(build).artifacts.iter().map(|found| (&*found.dependency.artifact, found.dependency.scope));
    assert_eq!(found.collect::<Vec<_>>(), [("all", Scope::Test), ("own", Scope::Compile)]);
    assert!(module.is_test(file));
}

#[test]
fn a_script_that_does_not_parse_is_a_fault() {
    for (script, cause) in
        [("a {\n b 'c\n}", "does not end on line 2"), ("a {\n", "not closed on line 1"), ("\n}", "stray `}` on line 2")]
    {
        let project = Project::in_memory([("build.gradle", script)]);
        let build = Build::of(&project);
        assert!(build.modules().is_empty() && build.faults()[0].1.contains(cause), "{:?}", build.faults());
    }
}

const EVERYTHING: &str = "[add-dependency: g:a:1 test, remove-dependency: g:gone, use-junit-platform, add-test-jvm-arguments: [-ea], raise-java-level: 17, add-plugin: ':p:1']";

#[test]
fn groovy_gets_lines_in_its_own_style() {
    let before = "apply plugin: 'java'\n\ndependencies {\n  api 'g:b:1' // why\n  api 'g:gone:1'\n}\n\ntest {}\n";
    let after = indoc! {"
        plugins {
          id 'p' version '1'
        }

        apply plugin: 'java'

        dependencies {
          api 'g:b:1' // why
          testImplementation 'g:a:1'
        }

        test {
          useJUnitPlatform()
          jvmArgs '-ea'
        }

        java {
          sourceCompatibility = JavaVersion.VERSION_17
        }
    "};
    check_build(EVERYTHING, "build.gradle", before, after);
}

#[test]
fn kotlin_gets_lines_in_its_own_style() {
    let before = "plugins {\n    java\n}\n\njava.sourceCompatibility = JavaVersion.VERSION_1_8\n";
    let after = indoc! {r#"
        plugins {
            java
            id("p") version "1"
        }

        java.sourceCompatibility = JavaVersion.VERSION_17

        dependencies {
            testImplementation("g:a:1")
        }

        tasks.test {
            useJUnitPlatform()
            jvmArgs("-ea")
        }
    "#};
    check_build(EVERYTHING, "build.gradle.kts", before, after);
}

#[test]
fn the_level_keeps_its_spelling() {
    for script in [
        "sourceCompatibility = targetCompatibility = 1.8",
        "sourceCompatibility '1.8'\nprintln sourceCompatibility",
        "ext.level = JavaVersion.VERSION_1_8\nsourceCompatibility = level",
        "java { toolchain { languageVersion = JavaLanguageVersion.of(8) } }",
        "compileJava { options.release.set(8) }\nrelease = 3",
    ] {
        check_build(
            "[raise-java-level: 17]",
            "build.gradle",
            script,
            &script.replace("1.8", "17").replace("1_8", "17").replace("(8)", "(17)"),
        );
    }
}

#[test]
fn gradle_7_has_other_configurations() {
    let url = "distributionUrl=https\\://example.org/gradle-4.10.3-all.zip\n";
    let script = "apply plugin: 'java'\napply plugin: 'maven-publish'\ndependencies {\n compile 'g:a:1'\n testCompile 'g:b:1'\n}\njar { from configurations.runtime }";
    let result = build("[raise-wrapper: '7.3']", &[(WRAPPER, url), ("build.gradle", script)]);
    assert_eq!(result.text_of(WRAPPER).unwrap(), url.replace("4.10.3", "7.3"));
    let expected = script
        .replace("'java'", "'java-library'")
        .replace(" compile", " api")
        .replace("testCompile", "testImplementation")
        .replace("runtime", "runtimeClasspath");
    assert_eq!(result.text_of("build.gradle").unwrap(), expected);

    let result = build(
        "[raise-wrapper: '7.3']",
        &[(WRAPPER, &format!("{url}distributionSha256Sum=0\n")), ("build.gradle", script)],
    );
    assert_eq!((codes(&result), result.edits.len()), (vec!["pinned-version"], 0));
}

#[test]
fn properties_are_set_where_they_are_or_added() {
    let actions = "[set-property: { name: a, value: 2 }, set-property: { name: b, value: 3 }]";
    let result = build(actions, &[("build.gradle", ""), ("gradle.properties", "a=1\nc=1")]);
    assert_eq!(result.text_of("gradle.properties").unwrap(), "a=2\nc=1\nb=3");
}
