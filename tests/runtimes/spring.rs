//! What the packs `jakarta`, `spring-boot3` and `spring-boot4` write is compiled and run.

use crate::common::{Folder, Ran, contents};
use crate::samples::jvm_options;
use crate::{java_home, program};

fn maven(project: &Folder, arguments: &str) {
    let mut maven = project.command(program("jdk17", "mvn"));
    maven.env("JAVA_HOME", java_home("jdk17")).env("MAVEN_OPTS", jvm_options());
    Ran::of(maven.args(["-B", "-q"]).args(arguments.split(' '))).exits(0);
}

/// The reasons of the leftovers, each after its path.
fn rewrite(project: &Folder, pack: &str) -> Vec<String> {
    let result = project.portwright(&format!("rewrite --pack {pack} --write --format json")).exits(0).json();
    result["leftovers"].as_array().unwrap().iter().map(|it| format!("{} {}", it["path"], it["reason"])).collect()
}

fn jakarta(case: &str) -> Folder {
    Folder::copy_of(&format!("tests/projects/jakarta/{case}"))
}

#[test]
fn moved_code_runs_as_before() {
    let spellings = "regex true\npath true\nblock true\ndescriptor true\narray true\nnewline true\n";
    for (case, printed, leftovers) in [
        ("api-from-jdk", "7\n", 0),
        ("implementation-stays", "{\"bays\":3}\n", 0),
        ("jaxb-ri-names", "<main/>", 0),
        ("name-inside-other-name", "Outbox\n", 0),
        // The last line asks for the prefix `javax.`, which is reported.
        ("other-spellings", &format!("{spellings}prefix false\n"), 1),
    ] {
        let project = jakarta(case);
        assert_eq!(rewrite(&project, "jakarta").len(), leftovers, "{case}");
        maven(&project, "compile dependency:build-classpath -Dmdep.outputFile=jars");
        let path = format!("target/classes:{}", project.text("jars"));
        let ran = Ran::of(project.command(program("jdk17", "java")).args(["-cp", &path, "depot.Main"])).exits(0);
        assert_eq!(ran.text(), printed, "{case}");
    }
}

#[test]
fn an_api_from_another_publisher_moves() {
    let project = jakarta("api-other-artifact");
    assert_eq!(rewrite(&project, "jakarta"), [""; 0]);
    assert!(project.text("src/main/java/depot/Door.java").contains("jakarta.servlet"));
    maven(&project, "compile");
}

#[test]
fn nothing_moves_beside_a_library_that_cannot() {
    for (case, library) in [
        ("boot2", "spring-boot3"),
        ("spring5-lifecycle", "spring-context:5.3.39 reads javax"),
        ("xjc-plugin", "jaxb2-maven-plugin:2.5.0 reads javax"),
        ("pom-shapes", "jaxb2-maven-plugin:2.5.0 reads javax"),
    ] {
        let project = jakarta(case);
        let before = contents(project.path());
        let leftovers = rewrite(&project, "jakarta");
        assert!(leftovers.iter().any(|reason| reason.contains(library)), "{case}: {leftovers:?}");
        assert!(contents(project.path()) == before, "{case} was changed");
    }
}

#[test]
fn other_files_move_or_are_reported() {
    let project = jakarta("other-files");
    assert_eq!(rewrite(&project, "jakarta"), [""; 0]);
    assert!(contents(project.path()).values().all(|bytes| !String::from_utf8_lossy(bytes).contains("javax")));

    let project = jakarta("beans-1-0");
    rewrite(&project, "jakarta");
    assert!(project.text("src/main/webapp/WEB-INF/beans.xml").contains("bean-discovery-mode=\"all\""));

    assert_eq!(rewrite(&jakarta("dropped-apis"), "jakarta").len(), 4);
    let leftovers = rewrite(&jakarta("osgi"), "jakarta").concat();
    assert!(["pom.xml", "MANIFEST.MF", "bnd.bnd", "feature.xml"].iter().all(|file| leftovers.contains(file)));
}

/// The project's tests ask the started application as a stranger, a user and an administrator.
#[test]
fn the_same_requests_are_allowed_and_denied_on_each_spring_boot() {
    let project = Folder::copy_of("tests/projects/boot2-security");
    for (pack, version) in [(None, "2.7.18"), (Some("spring-boot3"), "3.5.16"), (Some("spring-boot4"), "4.1.3")] {
        assert_eq!(pack.map(|pack| rewrite(&project, pack)).unwrap_or_default(), [""; 0]);
        assert!(project.text("pom.xml").contains(version));
        maven(&project, "clean test -DargLine=-XX:TieredStopAtLevel=1");
        assert_eq!(project.text("target/surefire-reports/TEST-shop.ShopTest.xml").matches("<testcase ").count(), 12);
    }
}
