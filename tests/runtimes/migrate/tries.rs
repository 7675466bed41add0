//! Between the baseline and the last gate: repairs that go together, and builds of only a part.

use serde_json::{Value, json};

use super::agent::{spans, with_model};
use super::java::{module, project, total};
use super::scripted::{Scripted, calls};
use super::{Case, GREETS, maven_turn};
use crate::common::Folder;

/// A test leaves this beside the real reports, so that the build counts as slow and takes no time.
const SLOW_REPORT: &str = "<testsuite><testcase classname='Slow' name='waits' time='3600'/></testsuite>";

fn builds(case: &Case) -> Vec<String> {
    let names = spans(case, "stage").into_iter().map(|span| span["name"].as_str().unwrap().to_owned());
    names.filter(|name| ["gate", "try"].contains(&name.as_str())).collect()
}

/// Those of the commands that ran tests, in order.
fn test_logs(case: &Case) -> Vec<String> {
    let runs = spans(case, "command").into_iter().filter(|span| span["name"] == "test");
    runs.map(|span| std::fs::read_to_string(case.out().join(span["attributes"]["log"].as_str().unwrap())).unwrap())
        .collect()
}

fn repairs(result: &Value) -> Vec<&str> {
    result["commits"].as_array().unwrap().iter().filter_map(|commit| commit["rule"].as_str()).collect()
}

#[test]
fn each_closed_package_costs_only_a_run_of_the_class_that_needs_it() {
    let _turn = maven_turn();
    let reflects = r#"  @Test public void reflects() throws Exception {
    for (String name : "util.UUID time.Year".split(" "))
      for (java.lang.reflect.Field field : Class.forName("java.".concat(name)).getDeclaredFields()) field.setAccessible(true);
  }
"#;
    let slow = format!(
        r#"package shop;
import java.nio.file.*;
public class BaseTest {{ @org.junit.Test public void reports() throws Exception {{
  Files.write(Files.createDirectories(Paths.get("target/surefire-reports")).resolve("TEST-Slow.xml"), "{SLOW_REPORT}".getBytes());
}} }}
"#
    );
    let case = project(&(total("adds") + reflects), &[("base/src/test/java/shop/BaseTest.java", &slow)]);
    let result = case.passes(&[]);
    assert_eq!(repairs(&result), ["repair-open-package"; 2]);
    assert_eq!(
        (builds(&case), &result["tests"]["passing"]),
        (["gate", "try", "try", "gate"].map(String::from).into(), &json!(4))
    );
    let tried = &test_logs(&case)[2];
    assert!(tried.contains("Running shop.CartTest") && !tried.contains("Building base"), "{tried}");
    let diff = case.project.git("diff main portwright/java17").text();
    let opened = ["util", "time"].map(|name| diff.contains(&format!("--add-opens=java.base/java.{name}=ALL-UNNAMED")));
    assert!(opened == [true; 2] && diff.matches("--add-opens").count() == 2, "{diff}");
}

/// Each function needs another repair.
const JOBS: &str =
    "def is_late(job):\n    return job['due'] < 0\n\n\ndef name(job):\n    return job['name'].decode('utf8')\n";

#[test]
fn independent_repairs_share_one_build() {
    let test = "import jobs\n\ndef test_late():\n    assert jobs.is_late(dict(due=None))\n\n\
                def test_name():\n    assert jobs.name(dict(name='a')) == 'a'\n";
    let case = Case::python(GREETS, &[("jobs.py", JOBS), ("test_jobs.py", test)]);
    assert_eq!(repairs(&case.passes(&[])).len(), 2);
    assert_eq!(builds(&case), ["gate", "gate"]);
}

/// A pack whose repairs each replace `WORD` in `words.py`, when a test fails with `mend WORD`.
fn pack_of(repairs: &[(&str, &str)]) -> Folder {
    let rule = |(word, fix): &(&str, &str)| {
        format!(
            "id: mend-{word}\nlanguage: python\nmessage: Mend {word}\nfiles: [words.py]\non: {{ code: mend, word: {word}+ }}\n\
             rule: {{ pattern: {word} = 0 }}\nfix: \"{fix}\"\n"
        )
    };
    let manifest = "version: 2\nname: mends\ndescription: mends\ndiagnoses: [{ code: mend, pattern: '^Exception: mend (?<word>\\w+)' }]\n";
    Folder::new([
        ("pack.yml", manifest.to_owned()),
        ("rules.yml", Vec::from_iter(repairs.iter().map(rule)).join("---\n")),
    ])
}

/// On Python 3 each test of `test_words.py` needs its word to be 1, and the one of `test_slow.py` needs `other` to be 0.
fn words(names: &[&str], is_slow: bool) -> Case {
    let test = |name: &&str| {
        format!(
            "def test_{name}():\n    if sys.version_info[0] == 3 and words.{name} != 1:\n        raise Exception('mend ' + '{name}')\n"
        )
    };
    let tests = format!("import sys, words\n{}", String::from_iter(names.iter().map(test)));
    let report = if is_slow { SLOW_REPORT } else { "" };
    let slow = format!(
        "import words\ndef test_other():\n    open('TEST-slow.xml', 'w').write({report:?})\n    assert words.other == 0\n"
    );
    let values = format!("other = 0\n{}", String::from_iter(names.iter().map(|name| format!("{name} = 0\n"))));
    Case::python(GREETS, &[("words.py", &values), ("test_words.py", &tests), ("test_slow.py", &slow)])
}

#[test]
fn a_repair_joins_a_round_for_those_of_its_causes_that_stand_apart() {
    let tests = "import sys, words\nnew = sys.version_info[0] == 3\n\
        def test_a():\n    if new and not words.a:\n        raise Exception('mend ' + 'a\\nException: mend ' + 'bb')\n\
        def test_b():\n    if new and not words.b:\n        raise Exception('mend ' + 'b')\n";
    let case = Case::python(GREETS, &[("words.py", "a = 0\nb = 0\n"), ("test_words.py", tests)]);
    let pack = pack_of(&[("a", "a = 1"), ("b", "b = 1")]);
    assert_eq!(repairs(&case.passes(&["--pack", pack.path().to_str().unwrap()])), ["mend-a", "mend-b"]);
    assert_eq!(builds(&case), ["gate", "gate"]);
}

#[test]
fn a_useless_repair_among_others_is_found_by_halving() {
    let (case, pack) = (words(&["a", "b", "c"], true), pack_of(&[("a", "a = 1"), ("b", "b = 2"), ("c", "c = 1")]));
    let result = case.fails(&["--pack", pack.path().to_str().unwrap()], "behaviour_change");
    assert_eq!((repairs(&result), &result["tests"]["passing"]), (vec!["mend-a", "mend-c"], &json!(5)));
    assert_eq!(builds(&case).iter().filter(|name| *name == "gate").count(), 2, "{:?}", builds(&case));
    assert!(result["coverage"]["after"].is_number());
}

#[test]
fn a_repair_that_passes_a_try_and_breaks_other_tests_is_taken_back() {
    let (case, pack) = (words(&["a", "b"], true), pack_of(&[("a", "a = other = 1; __import__('shop').greet = 0")]));
    let result = case.fails(&["--pack", pack.path().to_str().unwrap()], "behaviour_change");
    assert_eq!((repairs(&result), &result["tests"]["passing"]), (vec![], &json!(3)));
}

/// After an edit that mends neither, a model asks for the test `first`. Gives the log of that run.
fn run_first(case: &Case, path: &str, old: &str) -> String {
    let edit = ("edit_file", json!({ "file_path": path, "old": old, "new": format!("{old} + 0") }));
    let server = Scripted::new([calls([edit, ("run_test", json!({ "test": "first" }))])]);
    let mut command = with_model(case, &server, "local", &["--max-leftover-calls=0", "--max-turns=1"]);
    case.ends(&mut command, Some("budget_exhausted"));
    let answer = spans(case, "tool")[1]["attributes"]["result"].as_str().unwrap().to_owned();
    assert!(
        answer.starts_with("Only these tests ran") && answer.contains("1 tests have such a name, and 1 of them fail"),
        "{answer}"
    );
    let logs = test_logs(case);
    logs[logs.len() - 2].clone()
}

#[test]
fn run_test_runs_one_test_of_pytest() {
    let log = run_first(&words(&["first", "second"], false), "words.py", "first = 0");
    assert!(log.contains("mend first") && !log.contains("mend second"), "{log}");
}

#[test]
fn run_test_runs_one_test_of_each_runner_for_node() {
    for (script, start, packages) in [
        ("node --test", "const { it } = require('node:test');", json!({})),
        ("mocha", "", json!({ "mocha": "10.8.2" })),
        ("jest", "", json!({ "jest": "29.7.0" })),
    ] {
        let test = |name: &str| {
            format!(
                "{start}\nit('{name}', () => {{ if (require('../lib') > 18) throw new Error('mend ' + '{name}'); }});\n"
            )
        };
        let manifest = json!({ "scripts": { "test": script }, "devDependencies": packages }).to_string();
        let code = "module.exports = parseInt(process.versions.node);\n".to_owned();
        let files = [
            ("package.json", manifest),
            ("lib.js", code),
            ("test/a.test.js", test("first")),
            ("test/b.test.js", test("second")),
        ];
        let case = Case::new(Folder::new(files), "node22");
        let log = run_first(&case, "lib.js", "parseInt(process.versions.node)");
        assert!(log.contains("mend first") && !log.contains("mend second"), "{log}");
        let installs = spans(&case, "command").iter().filter(|span| span["name"] == "resolve").count();
        let tries = builds(&case).iter().filter(|name| *name == "try").count();
        assert!(packages == json!({}) || installs + tries == test_logs(&case).len(), "a try installs nothing again");
    }
}

#[test]
fn a_jacoco_agent_that_only_some_modules_start_costs_no_second_build() {
    let _turn = maven_turn();
    let plugin = "<build><plugins><plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId>\
                  <version>0.8.11</version><executions><execution><goals><goal>prepare-agent</goal></goals></execution>\
                  </executions></plugin></plugins></build>\n";
    let others = [
        ("base/pom.xml", &*module("base", plugin)),
        ("base/src/main/java/shop/Tax.java", "package shop;\npublic class Tax {}\n"),
        (
            "base/src/test/java/shop/TaxTest.java",
            "package shop;\npublic class TaxTest { @org.junit.Test public void exists() { new Tax(); } }\n",
        ),
    ];
    let case = project(&total("adds"), &others);
    assert_eq!(case.passes(&[])["coverage"], json!({ "before": 100.0, "after": 100.0 }));
    assert_eq!(test_logs(&case).len(), 2);
}
