//! `--upgrade`, `--versions` and `--head` on real releases, and the choice of the old runtime.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Case, maven_turn, problems};
use crate::common::{Folder, Ran, checkout};

const LIBRARIES: &str = "dependencies";

fn pom(dependencies: &[&str]) -> String {
    let entry = |written: &&str| {
        let [group, artifact, version] = written.split(':').collect::<Vec<_>>()[..] else { panic!("{written}") };
        format!(
            "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version></dependency>\n"
        )
    };
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>shop</artifactId><version>1</version>
<properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>
<dependencies>\n{}</dependencies></project>\n",
        dependencies.iter().chain(&["junit:junit:4.13.2"]).map(entry).collect::<String>()
    )
}

fn upgrades(result: &Value) -> Vec<String> {
    let line =
        |it: &Value| format!("{} {} {} {}", it["component"], it["from"], it["to"], it["status"]).replace('"', "");
    result["upgrades"].as_array().unwrap().iter().map(line).collect()
}

fn reason<'r>(result: &'r Value, component: &str) -> &'r str {
    let mut all = result["upgrades"].as_array().unwrap().iter();
    all.find(|it| it["component"] == component).expect(component)["reason"].as_str().unwrap()
}

fn run_action(folder: &Folder, path: &str, variables: &[(&str, &str)]) -> Ran {
    let action = std::fs::read_to_string(checkout(path)).unwrap();
    let mut bash = folder.command("bash");
    bash.args(["-eo", "pipefail", "-c", action.rsplit_once("run: |\n").unwrap().1]).envs(variables.iter().copied());
    Ran::of(crate::use_runtimes(&mut bash, folder.path()))
}

#[test]
fn the_actions_mend_a_bot_s_branch_by_raising_what_no_longer_links() {
    let _turn = maven_turn();
    let (yaml, logback) =
        ("com.fasterxml.jackson.dataformat:jackson-dataformat-yaml:2.13.5", "ch.qos.logback:logback-classic:1.2.13");
    let shop = "public class Shop { static Object read(String text) throws Exception {
        ((ch.qos.logback.classic.Logger) org.slf4j.LoggerFactory.getLogger(Shop.class)).info(text);
        return new com.fasterxml.jackson.dataformat.yaml.YAMLMapper().readValue(text, Object.class); } }\n";
    let test = "public class ShopTest { @org.junit.Test public void reads() throws Exception { org.junit.Assert.assertEquals(1, Shop.read(\"1\")); } }\n";
    let old = pom(&[yaml, logback, "org.yaml:snakeyaml:1.33", "org.slf4j:slf4j-api:1.7.36"]);
    let files = [("pom.xml", &*old), ("src/main/java/Shop.java", shop), ("src/test/java/ShopTest.java", test)];
    let case = Case::new(Folder::new(files), LIBRARIES);
    case.project.git("checkout -q -b bot");
    case.project.write("pom.xml", old.replace("1.33", "2.2").replace("1.7.36", "2.0.9"));
    case.project.commit();
    let remote = Folder::new::<&str, &str>([]);
    remote.git("init -q --bare");
    case.project.git(&format!("remote add origin {}", remote.path().display()));

    let (out, summary) = (case.out().display().to_string(), case.scratch.path().join("summary").display().to_string());
    let inputs = [
        ("BASE", "main"),
        ("HEAD", "bot"),
        ("FLAGS", "--format\njson"),
        ("OUT", &out),
        ("GITHUB_STEP_SUMMARY", &summary),
    ];
    let result = run_action(&case.project, "mend/action.yml", &inputs).exits(0).json();
    assert!(reason(&result, "ch.qos.logback:logback-classic").contains("plugs into org.slf4j:slf4j-api"), "{result:#}");
    assert!(reason(&result, yaml.rsplit_once(':').unwrap().0).contains("org.yaml:snakeyaml 2.2 no longer has"));
    assert!(upgrades(&result).contains(&"org.yaml:snakeyaml 1.33 2.2 done".to_owned()));
    assert!(std::fs::read_to_string(&summary).unwrap().contains("### Upgrades"));

    run_action(&case.project, "mend/push/action.yml", &[("HEAD", "bot"), ("BRANCH", "bot"), ("RESULTS", &out)])
        .exits(0);
    assert_eq!(remote.git("rev-parse bot").text().trim(), result["head"]);
}

#[test]
fn a_baseline_that_fails_on_the_lowest_runtime_is_taken_on_another_that_the_project_states() {
    let _turn = maven_turn();
    let shop = "public class Shop { static boolean isEmpty() { return \" \".isBlank(); } }\n";
    let test = "public class ShopTest { @org.junit.Test public void empty() { org.junit.Assert.assertTrue(Shop.isEmpty()); } }\n";
    let files = [
        ("pom.xml", &*pom(&[])),
        (".java-version", "17\n"),
        ("src/main/java/Shop.java", shop),
        ("src/test/java/ShopTest.java", test),
    ];
    let ran = Ran::of(&mut Case::new(Folder::new(files), "java17").command("migrate", &[])).exits(0);
    assert!(
        ran.stderr.contains("(JDK 8)") && ran.stderr.contains("baseline: 1 of 1 tests pass on JDK 17"),
        "{}",
        ran.stderr
    );
}

/// MarkupSafe 2.1 drops `soft_unicode`, which forwarded to `soft_str`. packaging 22 drops `LegacyVersion`, with no successor.
fn python_shop() -> Case {
    let shop = "from markupsafe import soft_unicode\nfrom packaging.version import LegacyVersion\nimport six\n\n\
                def name():\n    return six.ensure_str(soft_unicode(LegacyVersion('pen')))\n";
    let files = [
        (".python-version", "3.12\n"),
        ("requirements.txt", "MarkupSafe==2.0.1\npackaging==21.0\nsix==1.16.0\n"),
        ("shop.py", shop),
        ("test_shop.py", "import shop\n\ndef test_name():\n    assert shop.name() == 'pen'\n"),
    ];
    Case::new(Folder::new(files), LIBRARIES)
}

#[test]
fn upgrade_all_goes_as_far_as_the_gate_allows_and_says_what_is_held() {
    let case = python_shop();
    let result = case.passes(&["--upgrade", "all", "--hold", "six", "--hold", "markupsafe <2.2"]);
    let pins = case.project.git("show portwright/dependencies:requirements.txt").text();
    assert_eq!(pins, "MarkupSafe==2.1.5\npackaging==21.3\nsix==1.16.0\n", "{:#?}", upgrades(&result));
    let held = result["upgrades"].as_array().unwrap().iter().filter(|it| it["status"] == "held");
    let causes: Vec<_> = held.map(|it| it["reason"].as_str().unwrap()).collect();
    assert!(
        causes.contains(&"the settings hold it back") && causes.iter().any(|it| it.contains("LegacyVersion")),
        "{causes:?}"
    );
    assert!(result["fixes"]["derived"].as_u64() > Some(0));
}

#[test]
fn a_named_upgrade_that_is_held_is_a_failure_and_pinning_it_back_passes_no_gate() {
    let case = python_shop();
    let result = Ran::of(&mut case.command("migrate", &["--upgrade", "packaging@24.2"])).exits(1).json();
    assert_eq!(upgrades(&result), ["packaging 21.0 24.2 held"]);
    assert!(result["leftovers"][0]["reason"].as_str().unwrap().contains("LegacyVersion"), "{result:#}");
    let flags = ["--upgrade", "packaging@24.2", "--base", "main"];
    let judged = case.ends(&mut case.command("gate", &flags), Some("dep_upgrade_required"));
    assert!(problems(&judged).contains(&"packaging is at 21.0, and not at 24.2"), "{judged:#}");
}

#[test]
fn an_npm_package_moves_with_its_lock() {
    let files = [
        (
            "package.json",
            "{\n  \"scripts\": { \"test\": \"node --test\" },\n  \"dependencies\": { \"is-number\": \"^6.0.0\" }\n}\n",
        ),
        ("shop.js", "module.exports = (a) => require('is-number')(a);\n"),
        ("shop.test.js", "require('node:test')('a', () => require('assert').equal(require('./shop')(1), true));\n"),
    ];
    let project = Folder::new(files);
    let path = format!("{}:{}", crate::runtime("node22").join("bin").display(), std::env::var("PATH").unwrap());
    let lock = ["install", "--package-lock-only", "--omit-lockfile-registry-resolved"];
    Ran::of(project.command("npm").env("PATH", path).args(lock)).exits(0);
    let case = Case::new(project, LIBRARIES);
    assert_eq!(upgrades(&case.passes(&["--upgrade", "is-number@7.0.0"])), ["is-number 6.0.0 7.0.0 done"]);
    assert!(case.project.git("show portwright/is-number:package.json").text().contains("\"^7.0.0\""));
    assert!(case.project.git("show portwright/is-number:package-lock.json").text().contains("\"version\": \"7.0.0\""));
}

/// PyYAML 6 needs a loader and Python 3.6, which no API shows. munch 4 drops six, and with it a name that it only imported.
#[test]
fn a_library_gets_written_rules_declares_what_is_no_longer_brought_and_keeps_its_open_ranges() {
    let setup = "from setuptools import setup\nsetup(name='shop',\n      version='1', py_modules=['shop'], python_requires='>=3.5',\n      \
                 install_requires=['PyYAML', 'munch', 'idna>=2'])\n";
    let shop =
        "import yaml\nfrom munch import iteritems\n\ndef read(text):\n    return list(iteritems(yaml.load(text)))\n";
    let test = "import shop\n\ndef test_read():\n    assert shop.read('a: 1') == [('a', 1)]\n";
    let case = Case::new(
        Folder::new([
            ("setup.py", setup),
            ("shop.py", shop),
            ("test_shop.py", test),
            ("requirements-dev.txt", "nose\n"),
            ("tox.ini", "[tox]\nenvlist = py35\n"),
        ]),
        "python3",
    );
    let versions = case.scratch.path().join("versions.txt");
    std::fs::write(&versions, "PyYAML==6.0.2\nmunch==4.0.0\nidna==3.10\nnose==1.3.7\n").unwrap();
    case.passes(&["--from", "python3.8", "--as-of", "2021-01-01", "--versions", versions.to_str().unwrap()]);
    let [setup, shop] =
        ["setup.py", "shop.py"].map(|it| case.project.git(&format!("show portwright/python3:{it}")).text());
    let listed = case.project.git("show portwright/python3:tox.ini").text();
    assert_eq!(listed, "[tox]\nenvlist = py36, py312\n");
    assert!(shop.contains("from six import iteritems") && shop.contains("Loader=yaml.FullLoader"), "{shop}");
    assert!(
        setup.contains("'>=3.6'") && setup.contains("['PyYAML>=6.0', 'munch>=2.5.0', 'idna>=2', 'six>=1.15.0']"),
        "{setup}"
    );
}

#[test]
fn code_follows_an_api_that_another_artifact_now_brings() {
    let _turn = maven_turn();
    let bill = "import javax.validation.constraints.NotNull;\npublic class Bill { @NotNull public String name; }\n";
    let test = "public class BillTest { @org.junit.Test public void checks() throws Exception {
        org.junit.Assert.assertEquals(1, new Bill().getClass().getField(\"name\").getAnnotations().length); } }\n";
    let pom = pom(&["org.hibernate.validator:hibernate-validator:6.0.23.Final"]);
    let files = [("pom.xml", &*pom), ("src/main/java/Bill.java", bill), ("src/test/java/BillTest.java", test)];
    let case = Case::new(Folder::new(files), LIBRARIES);
    case.passes(&["--upgrade", "org.hibernate.validator:hibernate-validator@7.0.5.Final"]);
    let after = case.project.git("show portwright/hibernate-validator:src/main/java/Bill.java").text();
    assert_eq!(after, bill.replace("javax", "jakarta"));
}

const SPRING5: &str = "org.springframework:spring-context:5.3.39";

/// No test would show that Spring 5 passes over the renamed annotation.
#[test]
fn code_keeps_the_javax_names_that_another_jar_still_reads() {
    let _turn = maven_turn();
    let shop = "public class Shop { boolean isOpen; @javax.annotation.PostConstruct void open() { isOpen = true; } }\n";
    let test = "public class ShopTest { @org.junit.Test public void opens() { new Shop().open(); } }\n";
    let pom = pom(&[SPRING5, "jakarta.annotation:jakarta.annotation-api:1.3.5"]);
    let files = [("pom.xml", &*pom), ("src/main/java/Shop.java", shop), ("src/test/java/ShopTest.java", test)];
    let case = Case::new(Folder::new(files), LIBRARIES);
    let result = case.passes(&["--upgrade", "jakarta.annotation:jakarta.annotation-api@2.1.1"]);
    assert!(reason(&result, "javax.annotation:javax.annotation-api").contains("spring-context 5.3.39 reads only"));
    assert_eq!(result["fixes"]["derived"].as_u64().unwrap_or(0), 0, "{result:#}");
}

#[test]
fn names_that_follow_an_implementation_fail_beside_a_library_that_reads_only_javax() {
    let _turn = maven_turn();
    let bill = "public class Bill { @javax.validation.constraints.NotNull public String name; }\n";
    let test = "public class BillTest { @org.junit.Test public void starts() { new Bill(); } }\n";
    let pom = pom(&[SPRING5, "org.hibernate.validator:hibernate-validator:6.0.23.Final"]);
    let files = [("pom.xml", &*pom), ("src/main/java/Bill.java", bill), ("src/test/java/BillTest.java", test)];
    let case = Case::new(Folder::new(files), LIBRARIES);
    let result =
        case.fails(&["--upgrade", "org.hibernate.validator:hibernate-validator@7.0.5.Final"], "dep_upgrade_required");
    assert_eq!(result["tests"]["passing"], 1, "{result:#}");
    assert!(problems(&result)[0].contains("spring-context:5.3.39 reads javax.validation"), "{result:#}");
}

#[test]
fn a_plugin_that_writes_code_for_a_library_moves_with_it() {
    let _turn = maven_turn();
    let plugin = "<build><plugins><plugin><groupId>org.antlr</groupId><artifactId>antlr4-maven-plugin</artifactId>
        <version>4.9.3</version><executions><execution><goals><goal>antlr4</goal></goals></execution></executions>
        </plugin></plugins></build></project>";
    let pom = pom(&["org.antlr:antlr4-runtime:4.9.3"]).replace("</project>", plugin);
    let test = "public class SumTest { @org.junit.Test public void reads() {
        org.junit.Assert.assertEquals(1, new Sum(org.antlr.v4.runtime.CharStreams.fromString(\"7\")).getAllTokens().size()); } }\n";
    let grammar = "lexer grammar Sum;\nDIGIT: [0-9];\n";
    let files = [("pom.xml", &*pom), ("src/main/antlr4/Sum.g4", grammar), ("src/test/java/SumTest.java", test)];
    let result = Case::new(Folder::new(files), LIBRARIES).passes(&[
        "--from",
        "java17",
        "--upgrade",
        "org.antlr:antlr4-runtime@4.13.1",
    ]);
    assert!(upgrades(&result).contains(&"org.antlr:antlr4-maven-plugin 4.9.3 4.13.1 done".to_owned()), "{result:#}");
}

#[test]
fn an_artifact_without_the_shared_patch_release_gets_its_own_version() {
    let _turn = maven_turn();
    let test = "public class ShopTest { @org.junit.Test public void prints() throws Exception {
        org.junit.Assert.assertEquals(\"1\", new com.fasterxml.jackson.databind.ObjectMapper().writeValueAsString(1)); } }\n";
    let parts =
        ["annotations", "databind"].map(|part| format!("com.fasterxml.jackson.core:jackson-{part}:${{jackson}}"));
    let pom = pom(&[&parts[0], &parts[1]]).replace("<properties>", "<properties><jackson>2.19.2</jackson>");
    let case = Case::new(Folder::new([("pom.xml", &*pom), ("src/test/java/ShopTest.java", test)]), LIBRARIES);
    case.passes(&["--upgrade", "com.fasterxml.jackson.core:jackson-databind@2.20.1"]);
    let after = case.project.git("show portwright/jackson-databind:pom.xml").text();
    assert_eq!(after, pom.replace("2.19.2", "2.20.1").replacen("${jackson}", "2.20", 1));
}

#[test]
fn a_library_that_states_no_lowest_python_gets_the_one_that_its_edits_need() {
    let setup = "from setuptools import setup\nsetup(name='shop',\n      classifiers=['Programming Language :: Python :: 3.6'])\n";
    let project =
        Folder::new([("setup.py", setup), ("shop.py", "import asyncio\ntask = asyncio.Task.current_task()\n")]);
    project.portwright("rewrite --pack python3 --write").exits(0);
    let after = project.text("setup.py");
    assert!(after.contains("name='shop',\n      python_requires='>=3.7',\n"), "{after}");
    assert!(after.contains(":: 3.7', 'Programming Language :: Python :: 3.12']"), "{after}");
}

/// The pom of a project with this main class, after one upgrade. Its test calls `Shop.open()`.
fn pom_after(pom: &str, shop: &str, upgrade: &str) -> String {
    let _turn = maven_turn();
    let shop = format!("public class Shop {{ static Object open() throws Exception {{ return {shop}; }} }}\n");
    let test = "public class ShopTest { @org.junit.Test public void opens() throws Exception { Shop.open(); } }\n";
    let files = [("pom.xml", pom), ("src/main/java/Shop.java", &shop), ("src/test/java/ShopTest.java", test)];
    let case = Case::new(Folder::new(files), LIBRARIES);
    let result = case.passes(&["--from", "java17", "--upgrade", upgrade]);
    case.project.git(&format!("show {}:pom.xml", result["head"].as_str().unwrap())).text().split_whitespace().collect()
}

const GEOIP: [&str; 2] = ["com.maxmind.geoip2:geoip2:2.16.1", "com.maxmind.geoip2:geoip2@3.0.0"];
const CODEC: &str = "<artifactId>commons-codec</artifactId><version>1.15</version>";

#[test]
fn a_jar_that_only_the_tests_still_get_is_declared_in_the_release_that_it_had() {
    let pom = pom(&[GEOIP[0], "org.apache.httpcomponents:fluent-hc:4.5.13"])
        .replace("4.5.13</version>", "4.5.13</version><scope>test</scope>");
    let after = pom_after(&pom, "org.apache.commons.codec.digest.DigestUtils.md5Hex(\"a\")", GEOIP[1]);
    assert!(after.contains(&format!("{CODEC}</dependency>")), "{after}");
}

#[test]
fn a_jar_that_is_only_loaded_by_name_is_declared_once_a_test_misses_it() {
    let shop = "Class.forName(\"org.apache.commons.\".concat(\"codec.binary.Hex\"))";
    let after = pom_after(&pom(&[GEOIP[0]]), shop, GEOIP[1]);
    assert!(after.contains(&format!("{CODEC}<scope>runtime</scope>")), "{after}");
}

#[test]
fn the_artifact_to_which_a_library_has_moved_a_class_is_declared() {
    let (pom, shop) =
        (pom(&["org.codehaus.plexus:plexus-utils:3.5.1"]), "new org.codehaus.plexus.util.xml.Xpp3Dom(\"a\")");
    let after = pom_after(&pom, shop, "org.codehaus.plexus:plexus-utils@4.0.1");
    assert!(after.contains("<artifactId>plexus-xml</artifactId>"), "{after}");
}

#[test]
fn any_release_of_a_framework_s_next_major_version_brings_its_pack() {
    let project = Folder::new([("pom.xml", pom(&["org.springframework.boot:spring-boot-starter:2.7.18"]))]);
    let packs = |version: &str| {
        let upgrade = format!("org.springframework.boot:spring-boot-starter@{version}");
        project.portwright(&format!("plan --format json --upgrade {upgrade}")).exits(0).json()["steps"].to_string()
    };
    assert!(packs("3.3.4").contains("spring-boot3") && !packs("3.3.4").contains("spring-boot4"));
}

#[test]
fn the_pull_request_names_only_the_overload_that_the_code_called() {
    let _turn = maven_turn();
    let test = "public class ShopTest { @org.junit.Test public void reads() {
        new org.yaml.snakeyaml.constructor.Constructor(String.class); } }\n";
    let files = [("pom.xml", &*pom(&["org.yaml:snakeyaml:1.33"])), ("src/test/java/ShopTest.java", test)];
    let result = Case::new(Folder::new(files), LIBRARIES).passes(&["--upgrade", "org.yaml:snakeyaml@2.2"]);
    let told: Vec<_> = result["upgrades"][0]["rules"].as_array().unwrap().iter().map(|it| &it["new"]).collect();
    assert_eq!(
        told,
        ["org.yaml.snakeyaml.constructor.Constructor new(java.lang.Class, new org.yaml.snakeyaml.LoaderOptions())"]
    );
}

#[test]
fn a_head_that_raises_only_a_plugin_is_judged() {
    let _turn = maven_turn();
    let plugin = "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId><version>2.22.2</version></plugin></plugins></build></project>";
    let (old, test) =
        (pom(&[]).replace("</project>", plugin), "public class ShopTest { @org.junit.Test public void runs() {} }\n");
    let case = Case::new(Folder::new([("pom.xml", &*old), ("src/test/java/ShopTest.java", test)]), LIBRARIES);
    case.project.git("checkout -q -b bot");
    case.project.write("pom.xml", old.replace("2.22.2", "3.2.5"));
    case.project.commit();
    let result = Ran::of(&mut case.command("migrate", &["--base", "main", "--head", "bot"])).exits(0).json();
    assert_eq!(result["tests"]["passing"], 1, "{result:#}");
}

#[test]
fn a_doubt_about_a_line_that_passing_tests_run_is_no_task() {
    let shop = "import numpy\n\ndef run(a):\n    return a.tostring()\n\ndef idle(a):\n    return a.tostring()\n";
    let test = "from unittest import mock\nimport shop\n\ndef test_run():\n    assert shop.run(mock.Mock())\n";
    let files = [
        (".python-version", "3.12\n"),
        ("requirements.txt", "numpy==1.26.4\n"),
        ("shop.py", shop),
        ("test_shop.py", test),
    ];
    let result = Case::new(Folder::new(files), LIBRARIES).passes(&["--upgrade", "numpy@2.3.2"]);
    let lines: BTreeSet<_> = result["leftovers"].as_array().unwrap().iter().map(|it| it["line"].as_u64()).collect();
    assert_eq!(lines, [Some(7)].into(), "{result:#}");
    assert!(result["unverified"]["checks"].to_string().contains("shop.py:4"), "{result:#}");
}

/// SLF4J 2 only prints a warning, and then drops every message.
#[test]
fn a_binding_without_a_release_for_the_new_api_is_named() {
    let _turn = maven_turn();
    let test = "public class ShopTest { @org.junit.Test public void runs() {} }\n";
    let pom = pom(&["org.slf4j:slf4j-api:1.7.36", "org.apache.logging.log4j:log4j-slf4j-impl:2.17.2"]);
    let case = Case::new(Folder::new([("pom.xml", &*pom), ("src/test/java/ShopTest.java", test)]), LIBRARIES);
    let checks = case.passes(&["--upgrade", "org.slf4j:slf4j-api@2.0.16"])["unverified"]["checks"].to_string();
    assert!(checks.contains("log4j-slf4j-impl 2.17.2 plugs into org.slf4j:slf4j-api only before"), "{checks}");
}

/// This method now returns another class, which matters only to code that names the old one.
#[test]
fn a_leftover_that_the_compiler_has_settled_is_no_task() {
    let _turn = maven_turn();
    let test = "public class ShopTest { @org.junit.Test public void runs() {
        new org.assertj.core.api.SoftAssertions().assertThat(new Object()).isNotNull(); } }\n";
    let files = [("pom.xml", &*pom(&["org.assertj:assertj-core:3.11.1"])), ("src/test/java/ShopTest.java", test)];
    let result = Case::new(Folder::new(files), LIBRARIES).passes(&["--upgrade", "org.assertj:assertj-core@3.26.3"]);
    assert_eq!((&result["upgrades"][0]["leftovers"], &result["leftovers"]), (&1.into(), &Value::Array(Vec::new())));
}

/// Jackson's module needs a later Guava, and that a later jsr305, which the enforcer says only in its second run.
#[test]
fn the_enforcer_s_demands_are_met_one_after_another() {
    let plugin = "<build><plugins><plugin><artifactId>maven-enforcer-plugin</artifactId><version>3.4.1</version><executions>
        <execution><goals><goal>enforce</goal></goals><configuration><rules><requireUpperBoundDeps/></rules></configuration>
        </execution></executions></plugin></plugins></build></project>";
    let guava = "com.fasterxml.jackson.datatype:jackson-datatype-guava";
    let pom =
        pom(&["com.google.code.findbugs:jsr305:1.3.9", "com.google.guava:guava:21.0", &format!("{guava}:2.13.5")]);
    let after = pom_after(&pom.replace("</project>", plugin), "1", &format!("{guava}@2.17.2"));
    assert!(
        after.contains("guava</artifactId><version>25.1-jre") && after.contains("jsr305</artifactId><version>3.0.2"),
        "{after}"
    );
}

#[test]
fn a_binding_gives_way_to_its_twin_for_the_new_api() {
    let pom = pom(&["org.slf4j:slf4j-api:1.7.36", "org.apache.logging.log4j:log4j-slf4j-impl:2.24.0"]);
    let after = pom_after(&pom, "1", "org.slf4j:slf4j-api@2.0.16");
    assert!(
        after.contains("log4j-slf4j2-impl</artifactId><version>2.24.0") && !after.contains("slf4j-impl"),
        "{after}"
    );
}

/// debug needs Node 6 from 4.2 on, and semver 7 needs Node 10.
#[test]
fn a_published_package_keeps_what_runs_on_its_lowest_node() {
    let manifest = r#"{ "name": "shop", "version": "1.0.0", "main": "shop.js", "files": ["shop.js"], "engines": { "node": ">=4" },
        "scripts": { "test": "node --test" }, "dependencies": { "debug": "2.6.9" }, "devDependencies": { "semver": "5.7.2" } }"#;
    let test = "require('node:test')('a', () => require('assert').ok(require('./shop')));\n";
    let files =
        [("package.json", manifest), ("shop.js", "module.exports = require('debug');\n"), ("shop.test.js", test)];
    let moved = upgrades(&Case::new(Folder::new(files), LIBRARIES).passes(&["--from", "node22", "--upgrade", "all"]));
    let release =
        |name: &str| moved.iter().find_map(|it| it.strip_prefix(name)?.split(['.', ' ']).nth(4)?.parse::<u32>().ok());
    assert!(release("semver") >= Some(7), "{moved:?}");
    assert!(moved.iter().any(|it| it == "debug 2.6.9 4.1.1 done"), "{moved:?}");
}

/// Mocha 11 needs Node 18.
#[test]
fn tools_stay_on_the_node_that_the_project_uses() {
    let files = [
        ("package.json", r#"{ "scripts": { "test": "mocha" }, "devDependencies": { "mocha": "9.2.2" } }"#),
        (".nvmrc", "14\n"),
        ("shop.js", "module.exports = 1;\n"),
        ("test/shop.js", "it('a', () => require('assert').equal(require('../shop'), 1));\n"),
    ];
    let moved = upgrades(&Case::new(Folder::new(files), LIBRARIES).passes(&["--upgrade", "all"]));
    assert_eq!(moved, ["mocha 9.2.2 10.8.2 done"]);
}

/// Mocha 6 requires a test file, and later ones import it.
#[test]
fn assertions_are_watched_in_a_file_that_node_18_imports() {
    let files = [
        ("package.json", r#"{ "scripts": { "test": "mocha" }, "devDependencies": { "mocha": "6.2.3" } }"#),
        ("shop.js", "module.exports = 1;\n"),
        (
            "test/shop.js",
            "const assert = require('assert');\nit('a', () => {\n  assert.equal(require('../shop'), 1);\n});\n",
        ),
    ];
    let result = Case::new(Folder::new(files), LIBRARIES).passes(&["--from", "node18", "--upgrade", "mocha@10.8.2"]);
    assert!(!result["unverified"].to_string().contains("could not be watched"), "{result:#}");
}

#[test]
fn a_gradle_build_gets_the_version_and_the_derived_edit() {
    let _turn = maven_turn();
    let script = "plugins { id 'java' }\nrepositories { mavenCentral() }\n\
                  dependencies {\n    implementation 'org.yaml:snakeyaml:1.33'\n    testImplementation 'junit:junit:4.13.2'\n}\n";
    let shop =
        "public class Shop { static Object open() { return new org.yaml.snakeyaml.constructor.SafeConstructor(); } }\n";
    let test = "public class ShopTest { @org.junit.Test public void opens() { Shop.open(); } }\n";
    let files = [
        ("settings.gradle", "rootProject.name = 'shop'\n"),
        ("build.gradle", script),
        ("src/main/java/Shop.java", shop),
        ("src/test/java/ShopTest.java", test),
    ];
    let case = Case::new(Folder::new(files), LIBRARIES);
    case.passes(&["--from", "java17", "--upgrade", "org.yaml:snakeyaml@2.2"]);
    let [new_script, shop] = ["build.gradle", "src/main/java/Shop.java"]
        .map(|it| case.project.git(&format!("show portwright/snakeyaml:{it}")).text());
    assert_eq!(new_script, script.replace("1.33", "2.2"));
    assert!(shop.contains("SafeConstructor(new LoaderOptions())"), "{shop}");
}
