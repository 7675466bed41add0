//! How the build is fitted.

use crate::{Migrated, TEST};

const PATH: &str = "src/test/java/CartTest.java";

/// Each of `dependencies` is `group:artifact:version`.
fn pom(dependencies: &[&str], rest: &str) -> String {
    let entry = |coordinates: &&str| {
        let [group, artifact, version] = coordinates.split(':').collect::<Vec<_>>()[..] else {
            panic!("{coordinates}")
        };
        format!(
            "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version></dependency>"
        )
    };
    let entries: String = dependencies.iter().map(entry).collect();
    format!("<project><artifactId>shop</artifactId><dependencies>{entries}</dependencies>{rest}</project>")
}

fn surefire(version: &str) -> String {
    format!(
        "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>{version}</version></plugin></plugins></build>"
    )
}

#[test]
fn hamcrest_and_a_level_with_lambdas_come_with_the_tests_that_need_them() {
    let test = "public class CartTest { @org.junit.Test(expected = Error.class) public void a() { org.junit.Assert.assertThat(1, null); } }";
    let fitted = Migrated::new(&[("pom.xml", &pom(&["junit:junit:4.11"], "")), (PATH, test)]).text("pom.xml");
    for wanted in ["<artifactId>hamcrest-core<", "<maven.compiler.testSource>1.8<", "<artifactId>junit-jupiter<"] {
        assert!(fitted.contains(wanted), "no {wanted} in {fitted}");
    }
    assert!(!fitted.contains("<artifactId>junit<"), "{fitted}");
}

#[test]
fn tests_from_a_superclass_in_a_jar_keep_their_engine() {
    let heir = ("src/test/java/ApiTest.java", "public class ApiTest extends tck.Contract {}");
    let fitted = Migrated::new(&[("pom.xml", &pom(&["junit:junit:4.8"], "")), (PATH, TEST), heir]).text("pom.xml");
    assert!(fitted.contains("junit-vintage-engine") && fitted.contains("<version>4.12<"), "{fitted}");
}

#[test]
fn the_builds_own_jupiter_and_surefire_are_kept() {
    let dependencies =
        ["junit:junit:4.13", "org.junit.jupiter:junit-jupiter:5.7.0", "org.junit.vintage:junit-vintage-engine:5.7.0"];
    let fitted = Migrated::new(&[("pom.xml", &pom(&dependencies, &surefire("2.22.2"))), (PATH, TEST)]).text("pom.xml");
    assert_eq!(fitted, pom(&dependencies[1..2], &surefire("2.22.2")));
}

#[test]
fn a_build_that_cannot_be_fitted_holds_its_tests_unless_the_user_takes_it_over() {
    for (code, other) in
        [("other-test-framework", "org.testng:testng:6.9"), ("not-running", "org.junit.jupiter:junit-jupiter:5.7.0")]
    {
        let build = pom(&["junit:junit:4.13", other], &surefire("2.22.2"));
        let files = [("pom.xml", build.as_str()), (PATH, TEST)];
        let held = Migrated::new(&files);
        assert_eq!((held.edited(), held.codes()), (vec![], vec!["held-back", code]));
        assert_eq!(Migrated::skipping(&["junit5-build"], &files).edited(), [PATH]);
    }
}

#[test]
fn classes_that_only_a_later_surefire_runs_are_named() {
    let plural = TEST.replace("CartTest", "CartTests");
    let migrated =
        Migrated::new(&[("pom.xml", &pom(&["junit:junit:4.13"], "")), ("src/test/java/CartTests.java", &plural)]);
    assert_eq!(migrated.codes(), ["starts-running"]);
}

#[test]
fn gradle_compiles_only_the_tests_for_java_8() {
    let script = "apply plugin: 'java'\nsourceCompatibility = 1.7\ndependencies {\n    testImplementation 'junit:junit:4.12'\n}\n";
    let fitted = Migrated::new(&[("build.gradle", script), (PATH, TEST)]).text("build.gradle");
    for wanted in
        ["\nsourceCompatibility = 1.7", "compileTestJava {\n    sourceCompatibility = '1.8'", "useJUnitPlatform()"]
    {
        assert!(fitted.contains(wanted), "no {wanted} in {fitted}");
    }
}

#[test]
fn a_module_that_runs_the_tests_of_others_gets_their_engines() {
    let scan = "<configuration><dependenciesToScan><dependency>a:tck</dependency></dependenciesToScan></configuration>";
    let scanning = pom(&["junit:junit:4.13"], &surefire("3.2.5").replace("</plugin>", &format!("{scan}</plugin>")));
    let of_a_jar = Migrated::new(&[("pom.xml", &scanning), (PATH, TEST)]).text("pom.xml");
    let tck = pom(&["junit:junit:4.13"], "").replace("shop", "tck");
    let files = [("app/pom.xml", &*scanning), ("tck/pom.xml", &tck), ("tck/src/test/java/CartTest.java", TEST)];
    for fitted in [of_a_jar, Migrated::new(&files).text("app/pom.xml")] {
        assert!(fitted.contains("junit-vintage-engine") && fitted.contains(">junit-jupiter<"), "{fitted}");
    }
}

#[test]
fn every_kind_of_test_task_goes_to_the_platform() {
    let (groovy, kotlin) = ("build.gradle", "build.gradle.kts");
    for (path, tasks, wanted) in [
        (groovy, "tasks.register('slow', Test) {\n    a = 1\n}", "    a = 1\n    useJUnitPlatform()\n}"),
        (groovy, "tasks.register('slow', Test)", "tasks.withType(Test) {\n    useJUnitPlatform()\n}"),
        (groovy, "test { useJUnit() }\ntask slow(type: Test) { useJUnit() }", "Test) { useJUnitPlatform() }"),
        (kotlin, "val slow by tasks.registering(Test::class) {\n    a = 1\n}", "    a = 1\n    useJUnitPlatform()\n}"),
        (
            kotlin,
            "testing { suites { named<JvmTestSuite>(\"test\") { useJUnit(\"4.13\") } } }",
            "{ useJUnitJupiter() }",
        ),
    ] {
        let script = format!("plugins {{ id(\"java\") }}\n{tasks}\n");
        let fitted = Migrated::new(&[(path, &script), (PATH, TEST)]).text(path);
        assert!(fitted.contains(wanted) && !fitted.contains("useJUnit("), "no {wanted} in {fitted}");
    }
}

#[test]
fn a_source_set_with_its_own_junit_4_holds_the_tests() {
    for own in [
        "dependencies { slowImplementation 'junit:junit:4.13' }",
        "testing { suites { slow(JvmTestSuite) { useJUnit() } } }",
    ] {
        let held = Migrated::new(&[("build.gradle", &format!("apply plugin: 'java'\n{own}\n")), (PATH, TEST)]);
        assert_eq!((held.edited(), held.codes()), (vec![], vec!["held-back", "other-source-set"]));
    }
}
