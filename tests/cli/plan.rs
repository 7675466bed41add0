//! `plan`, and what `migrate` refuses before any build.

use serde_json::{Value, json};

use crate::common::Folder;

fn pom(level: &str) -> String {
    format!(
        "<project><artifactId>shop</artifactId><properties><maven.compiler.release>{level}</maven.compiler.release></properties>
<dependencies><dependency><groupId>com.acme</groupId><artifactId>billing</artifactId><version>1.9</version></dependency></dependencies></project>"
    )
}

fn planned(project: &Folder, flags: &str) -> Value {
    project.portwright(&format!("plan --format json {flags}")).exits(0).json()
}

fn steps(plan: &Value) -> Vec<String> {
    let step =
        |it: &Value| format!("{} {} {}: {}", it["component"], it["from"], it["to"], it["reason"]).replace('"', "");
    plan["steps"].as_array().unwrap().iter().map(step).collect()
}

#[test]
fn each_piece_of_evidence_is_shown_with_the_one_that_is_taken() {
    let project =
        Folder::new([("pom.xml", &*pom("11")), (".java-version", "17\n"), ("Dockerfile", "FROM openjdk:8\n")]);
    let plan = planned(&project, "--target java21");
    let java = &plan["inventory"][0];
    assert_eq!([&java["component"], &java["version"], &java["path"]], ["java", "11", "pom.xml"]);
    assert_eq!(java["evidence"].as_array().unwrap().len(), 3);
    assert_eq!(plan["inventory"][1], json!({ "component": "com.acme:billing", "version": "1.9", "path": "pom.xml" }));
    assert_eq!(steps(&plan), ["java 11 21: it was asked for"]);
    assert_eq!(plan["runtimes"], json!({ "before": "java11", "after": "java21" }));
    assert_eq!(planned(&project, "--target java21 --from java17")["runtimes"]["before"], "java17");
}

#[test]
fn a_pack_brings_the_runtime_and_the_packs_that_it_needs_and_no_others() {
    let manifest = "version: 2\ninclude: [junit5]\nruntimes: { java: '>=17' }\nupgrade: { component: com.acme:billing, to: '2.4' }\n";
    let project = Folder::new([("pom.xml", &*pom("11")), ("billing2/pack.yml", manifest)]);
    let own = ["junit5 null null: billing2 needs it first", "com.acme:billing 1.9 2.4: it was asked for"];
    assert_eq!(
        steps(&planned(&project, "--target billing2")),
        ["java 11 17: billing2 needs java >=17", own[0], own[1]]
    );
    assert_eq!(steps(&planned(&project, "--target billing2 --target java21"))[0], "java 11 21: it was asked for");
    assert!(steps(&planned(&project, "--target billing2 --from java17"))[0].starts_with("java 11 17"));
    project.write("pom.xml", pom("21"));
    assert_eq!(steps(&planned(&project, "--target billing2")), own);
    project.write("pom.xml", pom("11").replace("1.9", "2.5"));
    assert_eq!(steps(&planned(&project, "--target billing2")), [""; 0]);
}

#[test]
fn python_is_told_by_its_code_and_its_claims() {
    let claims = "setup(name='a', classifiers=['Programming Language :: Python :: 2.7', 'Programming Language :: Python :: 3.8'])";
    for (files, before, role) in [
        (vec![("a.py", "print 1\n")], "python2.7", "application"),
        (vec![("a.py", "print 1\n"), ("setup.py", claims)], "python2.7", "library"),
        (vec![("a.py", "x = 1\n"), ("setup.py", claims)], "python3.8", "library"),
        (vec![("a.py", "x = f'{1}'\n"), (".python-version", "3.10.4\n")], "python3.10", "application"),
    ] {
        let plan = planned(&Folder::new(files), "--target python3");
        assert_eq!(
            [&plan["runtimes"]["before"], &plan["runtimes"]["after"], &plan["role"]],
            [before, "python3.12", role]
        );
    }
}

#[test]
fn with_no_target_it_lists_what_has_reached_its_end() {
    let project = Folder::new([("package.json", r#"{ "engines": { "node": ">=18" } }"#)]);
    let text = project.portwright("plan").exits(0).text();
    assert!(text.contains("node 18: security updates ended by 2025-04-30; the targets are node22"), "{text}");
}

#[test]
fn what_cannot_be_done_is_refused_at_once() {
    let project = Folder::new([("pom.xml", &*pom("21")), ("list.txt", "com.acme:billing latest\n")]);
    project.commit();
    for (flags, cause) in [
        ("--target java21", "already on java 21"),
        ("--target java17", "would be a downgrade"),
        ("--target java99", "the targets are"),
        ("--target java21 --from node20", "--from names node"),
        ("--target java21 --target node22", "upgrade java and node apart"),
        ("--upgrade billing", "did you mean com.acme:billing?"),
        ("--versions list.txt", "line 1"),
        ("--head HEAD", "the head raises no dependency"),
        ("", "say what to do"),
    ] {
        let said = project.portwright(&format!("migrate . --cache cache {flags}")).exits(2).stderr;
        assert!(said.contains(cause), "{flags}: {said}");
    }
}

#[test]
fn a_manifest_gives_a_line_for_each_repository_and_a_bad_row_costs_only_itself() {
    let list = "repo,target\n./old,\n./older,java21\n./gone,\n";
    let folder = Folder::new([("old/pom.xml", &*pom("11")), ("older/pom.xml", &pom("8")), ("list.csv", list)]);
    folder.write("old/package.json", r#"{ "engines": { "node": "18.x" } }"#);
    let text = folder.portwright("plan list.csv").exits(1).text();
    for expected in
        ["node 18 (end of life)", "\n  java from 8 to 21", "./gone   error: ./gone is neither", "node24 (1 project)"]
    {
        assert!(text.contains(expected), "{expected} is not in\n{text}");
    }
    let plans = folder.portwright("plan list.csv --format json").json();
    assert_eq!(plans["repositories"][1]["plan"], planned(&folder, "older --target java21"));
}
