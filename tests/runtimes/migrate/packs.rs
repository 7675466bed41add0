//! Packs from outside the tree go through `migrate` and `batch` as built-in ones do, but get no trust.

use serde_json::{Value, json};

use super::{Case, GREETS, maven_turn, problems};
use crate::common::{Folder, Ran};

const UPGRADE: &str = r#"version: 2
name: lang3
upgrade: { component: org.apache.commons:commons-lang3, from: "3.x", to: "3.12.0" }
runtimes: { java: ">=8" }
diagnoses:
  - { code: old-name, pattern: "^java.lang.IllegalStateException: write (?<now>\\w+) for (?<was>\\w+)" }
afterwards: [{ no-use-of: org.apache.commons.lang3.CharEncoding }]
"#;
const RULES: &str = r#"id: charsets
since: "3.7"
operations:
  - rename-method: { of: org.apache.commons.lang3.StringUtils chomp, to: removeEnd }
---
id: too-old
since: "3.1"
operations:
  - move-package: { from: org.apache.commons.lang3, to: wrong }
---
id: repair-name
language: java
message: Write the new name.
on: { code: old-name }
rule: { pattern: mode("<<was>>") }
fix: mode("<<now>>")
"#;
const POM: &str = "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>shop</artifactId><version>1</version>
<properties><maven.compiler.source>17</maven.compiler.source><maven.compiler.target>17</maven.compiler.target></properties>
<dependencies>
<dependency><groupId>org.apache.commons</groupId><artifactId>commons-lang3</artifactId><version>3.4</version></dependency>
<dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>
</dependencies></project>
";
/// It stands for code that the new release refuses at run time.
const SHOP: &str = r#"import org.apache.commons.lang3.StringUtils;

public class Shop {
    static String name() { return StringUtils.chomp(mode("loose"), "!"); }
    static String mode(String mode) {
        boolean isNew = !StringUtils.class.getPackage().getImplementationVersion().equals("3.4");
        if (isNew && mode.length() == 5) throw new IllegalStateException("write strict for " + mode); return "pen!";
    }
}
"#;
const TEST: &str = "public class ShopTest { @org.junit.Test public void name() { org.junit.Assert.assertEquals(\"pen\", Shop.name()); } }\n";

fn subjects(result: &Value) -> Vec<&Value> {
    result["commits"].as_array().unwrap().iter().map(|commit| &commit["subject"]).collect()
}

fn at(folder: &Folder) -> &'static str {
    folder.path().to_str().unwrap().to_owned().leak()
}

#[test]
fn a_library_s_pack_upgrades_diagnoses_and_repairs_on_the_project_s_own_runtime() {
    let (_turn, pack) = (maven_turn(), Folder::new([("pack.yml", UPGRADE), ("rules.yml", RULES)]));
    let files = [("pom.xml", POM), ("src/main/java/Shop.java", SHOP), ("src/test/java/ShopTest.java", TEST)];
    let case = Case::new(Folder::new(files), at(&pack));
    let result = case.passes(&["--branch", "upgraded"]);
    assert_eq!(subjects(&result), [&json!("Apply the pack lang3"), &json!("Write the new name")]);
    assert!(case.project.git("show upgraded:pom.xml").text().contains("<version>3.12.0</version>"));
    assert!(
        case.project
            .git("show upgraded:src/main/java/Shop.java")
            .text()
            .contains("StringUtils.removeEnd(mode(\"strict\"), \"!\")")
    );
}

const MOCK: &str = "version: 2\nupgrade: { component: mock, to: '5' }\nruntimes: { python: '>=3.3' }\nafterwards: [{ no-use-of: mock }]\n";

#[test]
fn a_pack_is_the_target_of_a_batch_and_its_promise_is_checked() {
    let pack =
        Folder::new([("pack.yml", MOCK), ("move.yml", "operations: [{ move-name: { mock: unittest.mock } }]\n")]);
    let test = "import mock\n\ndef test_call():\n    assert mock.Mock(return_value=1)() == 1\n";
    let case = Case::new(Folder::new([("test_shop.py", test)]), at(&pack));
    let list = Folder::new([("list.csv", format!("repo\n{}\n", at(&case.project)))]);
    let batch = || {
        let mut command = list.command(env!("CARGO_BIN_EXE_portwright"));
        command.args(["batch", "list.csv", "--out", "out", "--format", "json", "--target", case.target]);
        command
            .env("PORTWRIGHT_CACHE", &*super::CACHE)
            .env("PORTWRIGHT_RUNTIMES", crate::runtime("jdk8").parent().unwrap());
        Ran::of(&mut command).json()["runs"][0].take()
    };
    assert_eq!(batch()["status"], "passed");
    // The pack has changed, so the run is made again.
    pack.write("move.yml", "operations: [{ move-name: { other: unittest.mock } }]\n");
    assert_eq!(batch()["class"], "syntax_edge_case");
}

#[test]
fn a_pack_adds_a_version_of_a_runtime() {
    let manifest = "version: 2\nupgrade: { component: node, from: '>=22 <24', to: 24 }\n";
    let rule = "language: javascript\nrule: { pattern: util.isString($A) }\nfix: typeof $A === 'string'\n";
    let pack = Folder::new([("pack.yml", manifest), ("is-string.yml", rule)]);
    let files = [
        ("package.json", r#"{ "scripts": { "test": "node --test" } }"#),
        ("shop.js", "const util = require('util');\nmodule.exports = (a) => util.isString(a);\n"),
        ("shop.test.js", "require('node:test')('a', () => require('assert').equal(require('./shop')('a'), true));\n"),
    ];
    let case = Case::new(Folder::new(files), at(&pack));
    let ran = Ran::of(&mut case.command("migrate", &[])).exits(0);
    assert!(ran.stderr.contains("pass on Node 22") && ran.stderr.contains("pass on Node 24"), "{}", ran.stderr);
}

#[test]
fn a_repository_s_own_pack_runs_and_may_not_delete_an_assertion_whatever_its_name() {
    let rule = "language: python\nrule: { pattern: assert $A }\nfix: $A\n";
    let case = Case::python(
        GREETS,
        &[
            ("tools/mine/lax.yml", rule),
            ("tools/mine/pack.yml", "name: python3\n"),
            ("portwright.toml", "packs = [\"python3\", \"tools/mine\"]\n"),
        ],
    );
    let result = case.fails(&[], "behaviour_change");
    assert_eq!(subjects(&result)[1], "Apply the pack python3");
    assert!(problems(&result)[0].contains("test_greets"), "{result:#}");
}

#[test]
fn what_cannot_be_run_is_refused_before_any_build() {
    let (outside, java) = (Folder::new([("a.yml", "")]), Folder::new([("pack.yml", UPGRADE.replace(">=8", ">=99"))]));
    let refused = |settings: &str, target: &'static str, flags: &[&str]| {
        let case = Case::new(Folder::new([("portwright.toml", settings), ("pom.xml", POM)]), target);
        Ran::of(&mut case.command("migrate", flags)).exits(2).stderr
    };
    for (said, cause) in [
        (refused(&format!("rules = [{:?}]", at(&outside)), "java17", &[]), "outside its repository"),
        (refused("packs = ['https://git.test/p#1']", "java17", &[]), "only you can name a pack from git"),
        (refused("", at(&java), &[]), "needs java >=99, and no target leads there"),
        (refused("", "java17", &["--from", "java21"]), "would be a downgrade"),
        (refused("", "java17", &["--from", "node20"]), "--from names node"),
    ] {
        assert!(said.contains(cause), "{said}");
    }
}
