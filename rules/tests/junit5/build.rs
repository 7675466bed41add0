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
