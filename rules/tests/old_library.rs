//! `repair-old-library` on Maven projects whose libraries come from a local repository.

use std::fs;

use portwright_engine::build::Repositories;
use portwright_engine::diagnostic::{Diagnostic, Diagnostics};
use portwright_engine::rule::Choice;
use portwright_engine::{Project, run};

/// `group:artifact:version`, and after a blank any more elements.
fn names(entry: &str) -> String {
    let (coordinates, rest) = entry.split_once(' ').unwrap_or((entry, ""));
    let parts = ["groupId", "artifactId", "version"].into_iter().zip(coordinates.split(':'));
    parts.map(|(tag, value)| format!("<{tag}>{value}</{tag}>")).collect::<String>() + rest
}

fn pom(entry: &str) -> String {
    format!("<project>{}</project>", names(entry))
}

fn uses(entries: &[&str]) -> String {
    let entries = entries.iter().map(|entry| format!("<dependency>{}</dependency>", names(entry)));
    format!("<dependencies>{}</dependencies>", entries.collect::<String>())
}

const CORE: &str = "org.springframework:spring-core:5.2.0";
const WEB: &str = "org.springframework:spring-web:5.2.0";

/// The poms after the repair, where only the old versions have been downloaded.
fn repaired<const N: usize>(poms: [(&str, String); N]) -> [String; N] {
    let manages = |entry| format!("<dependencyManagement>{}</dependencyManagement>", uses(&[entry]));
    let import = "g:bom:${spring.version} <type>pom</type><scope>import</scope>";
    let downloaded = [
        (CORE, String::new()),
        (WEB, uses(&[CORE])),
        ("g:starter:1", uses(&[CORE])),
        ("g:bom:5.2.0", manages(CORE)),
        ("g:platform:1", format!("<properties><spring.version>5.2.0</spring.version></properties>{}", manages(import))),
    ];
    let repository = tempfile::tempdir().unwrap();
    for (coordinates, rest) in downloaded {
        let (group, name) = coordinates.split_once(':').unwrap();
        let folder = repository.path().join(group.replace('.', "/")).join(name.replace(':', "/"));
        fs::create_dir_all(&folder).unwrap();
        for extension in ["pom", "jar"] {
            let file = folder.join(format!("{}.{extension}", name.replace(':', "-")));
            fs::write(file, pom(&format!("{coordinates} {rest}"))).unwrap();
        }
    }
    let project = Project::in_memory(poms.iter().map(|(path, text)| (*path, text.as_str())));
    project.supply(Repositories::new(vec![repository.path().to_owned()], Vec::new()));
    let details = [("library".to_owned(), "org.springframework.asm".to_owned())].into();
    project.supply(Diagnostics(vec![Diagnostic { code: "class-version".into(), details, ..Diagnostic::default() }]));
    let choice = Choice { only: vec!["repair-old-library".into()], ..Choice::default() };
    let options = run::Options { choice, ..Default::default() };
    let rewrite = run::rewrite(&project, &[portwright_rules::pack("java17").unwrap()], &options);
    poms.map(|(path, _)| rewrite.text_of(path).unwrap().split_whitespace().collect())
}

fn child(parent: &str, rest: &str) -> String {
    pom(&format!("g:shop:1 <parent>{}</parent>{rest}", names(parent)))
}

#[test]
fn a_library_that_another_brings_is_declared_in_the_module_and_not_in_its_parent() {
    let root =
        format!("g:root:1 <modules><module>shop</module></modules>{}", uses(&["g:starter:1 <scope>test</scope>"]));
    let [root, shop] = repaired([("pom.xml", pom(&root)), ("shop/pom.xml", child("g:root:1", ""))]);
    assert!(!root.contains("spring-core"), "{root}");
    assert!(shop.contains("<artifactId>spring-core</artifactId><version>5.3.39</version>"), "{shop}");
}

#[test]
fn nothing_is_declared_beside_a_raised_property_whose_bom_is_not_downloaded() {
    let root = child("g:platform:1", &format!("<modules><module>web</module></modules>{}", uses(&["g:starter:1"])));
    let web = pom(&format!("g:web:1 <parent>{}</parent>", names("g:shop:1")));
    let [root, web] = repaired([("pom.xml", root), ("web/pom.xml", web)]);
    assert!(root.contains("<spring.version>5.3.39</spring.version>"), "{root}");
    assert!(!root.contains("spring-core") && !web.contains("spring-core"), "{root}\n{web}");
}

#[test]
fn nor_beside_a_raised_library_that_is_not_downloaded() {
    let manages = format!("<dependencyManagement>{}</dependencyManagement>", uses(&[WEB]));
    let root = pom(&format!("g:root:1 <modules><module>shop</module></modules>{manages}{}", uses(&[WEB])));
    let [root, shop] = repaired([("pom.xml", root), ("shop/pom.xml", child("g:root:1", &uses(&["g:starter:1"])))]);
    assert!(root.contains("<artifactId>spring-web</artifactId><version>5.3.39</version>"), "{root}");
    assert!(!shop.contains("spring-core"), "{shop}");
}
