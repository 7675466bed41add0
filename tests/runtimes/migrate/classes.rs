//! A small Python project for each class of failure that Python can have. `eval` hides each cause from the rules.

use std::process::Stdio;
use std::time::Duration;

use super::server::Server;
use super::{Case, GREETS, problems};
use crate::common::Ran;

fn asserting(condition: &str) -> Case {
    Case::python(&format!("{GREETS}\ndef test_it():\n    assert {condition}\n"), &[])
}

#[test]
fn behaviour_change_comes_with_its_evidence_and_a_person_can_finish_it() {
    let test = format!("{GREETS}\nimport sums\n\ndef test_halves():\n    assert sums.half(7) == 3\n");
    let case = Case::python(&test, &[("sums.py", "def half(n):\n    return eval('n / 2')\n")]);
    let result = case.fails(&[], "behaviour_change");
    assert_eq!(problems(&result), ["test_shop.test_halves fails"]);
    assert_eq!(result["diagnostics"][0]["path"], "test_shop.py");
    assert!(std::fs::read_to_string(case.out().join("diff.patch")).unwrap().contains("+    print('hello')"));

    let reproduce = result["reproduce"].as_str().unwrap().replacen("portwright", env!("CARGO_BIN_EXE_portwright"), 1);
    let mut shell = case.project.command("sh");
    shell.args(["-c", &format!("{reproduce} --out {}", case.out().display())]).env("PORTWRIGHT_CACHE", &*super::CACHE);
    assert!(Ran::of(&mut shell).exits(1).text().starts_with("Failed: behaviour_change"));

    case.project.git("switch -q portwright/python3");
    let judge = |path: &str, text: &str, class| {
        case.project.write(path, text);
        case.project.commit();
        case.ends(&mut case.command("gate", &["--base", "main"]), class)
    };
    let bent = judge("test_shop.py", &test.replace("== 3", "== 3.5"), Some("behaviour_change"));
    assert_eq!(problems(&bent), ["test_shop.py: test_halves no longer asserts what it did"]);
    case.project.write("test_shop.py", &test);
    judge("sums.py", "import os\n\ndef half(n):\n    return n // 2\n", Some("lint_regression"));
    judge("sums.py", "def half(n):\n    return n // 2\n", None);
}

#[test]
fn syntax_edge_case() {
    asserting("eval('0' + '17') == 15").fails(&[], "syntax_edge_case");
}

#[test]
fn dep_upgrade_required() {
    let setup = "from setuptools import setup\nprint 'old'\nsetup(name='legacy', version='1')\n";
    let case = Case::python(GREETS, &[("requirements.txt", "./vendor/legacy\n"), ("vendor/legacy/setup.py", setup)]);
    case.fails(&["--exclude", "vendor"], "dep_upgrade_required");
}

#[test]
fn coverage_regression() {
    let code = "if eval('1 / 2') == 0:\n    a = 1\n    b = 2\n";
    let case = Case::python(&format!("import extra\n{GREETS}"), &[("extra.py", code)]);
    assert_eq!(problems(&case.fails(&[], "coverage_regression")), ["coverage fell from 100.0% to 60.0%"]);
}

#[test]
fn lint_regression() {
    let case = Case::python(GREETS, &[("unused.py", "def text(value):\n    return unicode(value) + typo\n")]);
    assert_eq!(
        problems(&case.fails(&["--exclude", "unused.py"], "lint_regression")),
        ["unused.py:2: F821 Undefined name `unicode`"]
    );
}

#[test]
fn test_flake_with_a_granted_variable_and_the_network() {
    let mut calls = 0;
    let service = Server::start(move |_| {
        calls += 1;
        (if calls == 2 { 500 } else { 200 }, Vec::new())
    });
    let test = "import os, socket\n\ndef test_service():\n    link = socket.create_connection(('127.0.0.1', int(os.environ['PORT'])))\n    \
                link.sendall(b'GET / HTTP/1.1\\r\\n\\r\\n')\n    assert b'200' in link.recv(12)\n";
    let case = Case::python(GREETS, &[("test_service.py", test)]);
    case.fails(
        &["--exclude", "test_service.py", "--network", "--env", &format!("PORT={}", service.port)],
        "test_flake",
    );
}

#[test]
fn baseline_broken() {
    let case = Case::python("def test_it():\n    assert False\n", &[]);
    assert_eq!(problems(&case.fails(&[], "baseline_broken")), ["on the old runtime no test passes"]);
    assert_eq!(case.project.git("branch --list portwright/*").text(), "");
}

#[test]
fn environment_is_never_cached_and_shows_no_password() {
    let index = Server::start(|_| (401, Vec::new()));
    let case = asserting("1");
    case.project.write("requirements.txt", "toml==0.10.2\n");
    case.project.commit();
    let url = format!("http://me:index-password@127.0.0.1:{}/simple", index.port);
    case.ends(case.command("migrate", &[]).env("PIP_INDEX_URL", url), Some("environment"));
    assert!(!case.results_text().contains("index-password"));
    case.passes(&[]);
}

#[test]
fn budget_exhausted_and_an_interrupt_leave_no_process() {
    let mark = format!("300.{}", std::process::id());
    let case = asserting(&format!("eval('1 / 2') == 0 or __import__('os').system('sleep {mark} & sleep {mark}')"));
    let is_sleeping = || {
        let mut commands = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| std::fs::read(entry.path().join("cmdline")).ok());
        commands.any(|command| command == format!("sleep\0{mark}\0").as_bytes())
    };
    let comes_to = |state: bool| {
        (0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(100));
            is_sleeping() == state
        })
    };
    let running = case.command("migrate", &[]).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let has_slept = comes_to(true);
    Ran::of(case.project.command("sh").args(["-c", &format!("kill -INT {}", running.id())])).exits(0);
    let output = running.wait_with_output().unwrap();
    assert!(has_slept && String::from_utf8_lossy(&output.stderr).contains("interrupted"), "{output:?}");
    assert!(comes_to(false));

    case.fails(&["--max-minutes", "0.1"], "budget_exhausted");
    let results = case.results_text();
    assert!(
        results.contains("\"cached\": true") && results.contains("(--max-minutes)") && !results.contains("(--timeout)")
    );
    assert!(comes_to(false));
}

#[test]
fn types_that_only_the_tests_show_decide_a_rule() {
    let code = "def share(total, parts):\n    return total / parts\n";
    let test =
        "import json, sums\n\ndef test_shares():\n    assert getattr(sums, 'sh' + 'are')(*json.loads('[7, 2]')) == 3\n";
    let case = Case::python(GREETS, &[("sums.py", code), ("test_sums.py", test)]);
    case.passes(&[]);
    assert!(case.project.git("show portwright/python3:sums.py").text().contains("total // parts"));
}
