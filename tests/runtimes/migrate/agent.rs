//! `migrate --model`, with a scripted model over HTTP and real builds.

use std::process::Command;

use serde_json::{Value, json};

use super::scripted::{Answer, KEY, MODELS, Scripted, call, calls, error, said, text};
use super::{Case, GREETS, problems};
use crate::common::{Folder, Ran};

/// No rule can see the method that `total` calls, or the types that `share` divides.
const SHOP: &str = "\
import rates


def total(prices):
    return sum(rates.net(price) for _, price in getattr(prices, 'iter' + 'items')())


def share(amount, people):
    print 'sharing'
    return amount / people
";
const RATES: &str = "FEE = 1\n\n\ndef net(price):\n    return price - FEE\n";
const TOTAL: &str = "def test_total():\n    assert shop.total({'a': 3, 'b': 4}) == 5\n";
const NO_KEY: &str = "def test_sees_no_key():\n    assert 'scripted-' + 'key' not in repr(dict(os.environ))\n";

pub(super) fn shop(others: &[(&str, &[u8])]) -> Case {
    let tests = format!("import os\n\nimport shop\n\n\n{TOTAL}\n\n{NO_KEY}");
    let own =
        [("shop.py", SHOP), ("rates.py", RATES), ("test_shop.py", &tests)].map(|(path, text)| (path, text.as_bytes()));
    let case = Case::new(Folder::new(own.iter().chain(others).copied()), "python3");
    // With the same commit, the tests share one baseline.
    let date = "2020-01-01T00:00:00Z";
    let mut git = case.project.command("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
    Ran::of(git.args(["commit", "--amend", "--no-edit", "--date", date]).env("GIT_COMMITTER_DATE", date)).exits(0);
    case
}

pub(super) fn mend() -> Value {
    let (old, new) = ("getattr(prices, 'iter' + 'items')()", "prices.items()");
    json!({ "kind": "syntax", "why": "Call items", "file_path": "shop.py", "old": old, "new": new })
}

pub(super) fn needless() -> Value {
    json!({ "file_path": "rates.py", "old": "FEE = 1", "new": "FEE = 1  # needless" })
}

/// As a local model answers about the first region.
fn new_line(line: usize, code: &str) -> Answer {
    text(json!({ "1": { "why": "People are whole.", "edits": [{ "line": line, "new": code }] } }).to_string())
}

fn closes_leftover(model: &str) -> Answer {
    if model == "local" {
        return new_line(10, "return amount // people");
    }
    text(
        "<answer id=\"1\" why=\"People are whole.\">\ndef share(amount, people):\n    print('sharing')\n    return amount // people\n</answer>",
    )
}

pub(super) fn with_model(case: &Case, server: &Scripted, model: &str, flags: &[&str]) -> Command {
    let mut command = case.command("migrate", &["--model", model, "--base-url", &server.url()]);
    command.args(flags).env("ANTHROPIC_API_KEY", KEY).env("OPENAI_API_KEY", KEY);
    command
}

pub(super) fn stored(case: &Case, name: &str) -> String {
    std::fs::read_to_string(case.out().join(name)).unwrap()
}

pub(super) fn spans(case: &Case, kind: &str) -> Vec<Value> {
    let trace: Value = serde_json::from_str(&stored(case, "trace.json")).unwrap();
    trace["spans"].as_array().unwrap().iter().filter(|span| span["kind"] == kind).cloned().collect()
}

#[test]
fn what_rules_cannot_migrate_passes_in_each_wire_format() {
    let case = shop(&[]);
    for model in MODELS {
        let look =
            [("jump", json!({ "symbol": "net", "file_path": "shop.py" })), ("run_test", json!({ "test": "total" }))];
        let server =
            Scripted::new([closes_leftover(model), calls(look), call("edit_file", mend()), error(400, "one too many")]);
        let result = case.ends(&mut with_model(&case, &server, model, &["--max-minimize-builds=0"]), None);
        assert_eq!(result["after_repairs"], json!({ "class": "behaviour_change", "passing": 1 }));
        assert_eq!(result["tests"], json!({ "baseline": 2, "passing": 2, "unverified": 0 }));
        assert_eq!([&result["turns"], &result["agent"]["calls"], &result["fixes"]["agent"]], [2, 3, 4]);
        assert_eq!((&result["leftovers"], &result["agent"]["tokens"]["input"]), (&json!([]), &json!(3000)));
        assert_eq!(result["cost_usd"].as_f64() > Some(0.0), model != "local");
        let branch = case.project.git("show portwright/python3:shop.py").text();
        assert!(branch.contains("prices.items()") && branch.contains("amount // people"), "{branch}");

        let description = stored(&case, "pull-request.md");
        assert!(["People are whole", "Call items"].iter().all(|it| description.contains(it)), "{description}");

        let last = said(server.requests().last().unwrap());
        assert!(last.contains("1. shop.py:5: AttributeError") && last.contains("return price - FEE"), "{last}");
        assert!(!last.contains("_pytest") && !last.contains("do not show the cause"), "{last}");
        assert!(spans(&case, "model").iter().all(|span| span["attributes"]["tokens"]["output"] == 100));
        let tools: Vec<_> = spans(&case, "tool").into_iter().map(|span| span["name"].clone()).collect();
        assert_eq!(tools, ["jump", "run_test", "edit_file"]);
        assert!(!case.results_text().contains(KEY));
    }
}

#[test]
fn a_trace_that_ends_in_the_test_comes_with_the_likely_cause() {
    let kinds = "def unused():\n    return 0\n\n\ndef kind_of(value):\n    return repr(type(value))[1:5]\n";
    let test = "from kinds import kind_of as it\n\n\ndef test_it():\n    assert it(1) == 'type'\n";
    let case = Case::new(Folder::new([("kinds.py", kinds), ("test_kinds.py", test)]), "python3");
    let server = Scripted::new([text("I cannot tell.")]);
    let flags = ["--max-leftover-calls=0", "--max-turns=1"];
    case.ends(&mut with_model(&case, &server, "local", &flags), Some("budget_exhausted"));
    let first = said(&server.requests()[0]);
    assert!(first.contains("likely in:\n- test_kinds.test_it: kinds.py:5 kind_of"), "{first}");
}

#[test]
fn a_comment_stays_with_the_edit_that_it_explains() {
    let case = shop(&[]);
    let comment = |path, old: &str| json!({ "file_path": path, "old": old, "new": format!("# about {path}\n{old}") });
    let edits = [comment("shop.py", "def total"), mend(), comment("rates.py", "def net")];
    let server = Scripted::new([calls(edits.map(|edit| ("edit_file", edit)))]);
    case.ends(&mut with_model(&case, &server, "local", &["--max-leftover-calls=0"]), None);
    let diff = stored(&case, "diff.patch");
    assert!(diff.contains("# about shop.py") && !diff.contains("# about rates.py"), "{diff}");
}

#[test]
fn moved_lines_do_not_come_back_to_their_old_place() {
    let source = "size = 1\nname = 'a'\nkind = 'b'\nsize = 1 + hasattr(name, 'casefold')\n";
    let test = "import sizes\n\n\ndef test_it():\n    assert sizes.size == 1\n";
    let case = Case::new(Folder::new([("sizes.py", source), ("test_sizes.py", test)]), "python3");
    let edit = |old, new| ("edit_file", json!({ "file_path": "sizes.py", "old": old, "new": new }));
    let server = Scripted::new([calls([edit("size = 1\n", ""), edit("fold')\n", "fold')\nsize = 1\n")])]);
    let result = case.ends(&mut with_model(&case, &server, "local", &["--max-leftover-calls=0"]), None);
    assert_eq!(result["agent"]["minimal_diff"]["after"], 2, "{}", stored(&case, "diff.patch"));
}

/// It leaves the last line of `rates.py` until that file has a `VERSION`.
fn fee_pack() -> Folder {
    let rule = "id: old-fee\nlanguage: python\nmessage: Raise the fee's version\ncode: needs-upgrade\n\
                rule: { pattern: price - FEE, not: { inside: { stopBy: end, kind: module, regex: VERSION } } }\n";
    Folder::new([("pack.yml", "version: 2\nname: fees\ndescription: fees\n"), ("rules.yml", rule)])
}

#[test]
fn a_leftover_that_the_model_mends_on_another_line_is_closed() {
    let pack = fee_pack();
    let flags = ["--max-leftover-calls=0", "--max-minimize-builds=0", "--pack", pack.path().to_str().unwrap()];
    for (line, is_open) in [("OTHER = 2", true), ("VERSION = 2", false)] {
        let (case, raise) =
            (shop(&[]), json!({ "file_path": "rates.py", "old": "FEE = 1", "new": format!("FEE = 1\n{line}") }));
        let server = Scripted::new([calls([("edit_file", mend()), ("edit_file", raise)])]);
        let result = case.ends(&mut with_model(&case, &server, "local", &flags), None);
        assert_eq!(result["leftovers"].to_string().contains("old-fee"), is_open, "{result:#}");
    }
}

#[test]
fn a_local_model_s_answer_stays_only_where_a_test_runs_it() {
    let (case, pack) = (shop(&[]), fee_pack());
    let answers = [new_line(10, "return amount // people"), new_line(5, "return price - int(FEE)")];
    let server = Scripted::new(answers.into_iter().chain([call("edit_file", mend())]));
    let result = case.ends(&mut with_model(&case, &server, "local", &["--pack", pack.path().to_str().unwrap()]), None);
    let (kept, dropped) = (stored(&case, "diff.patch"), stored(&case, "dropped.patch"));
    assert!(kept.contains("int(FEE)") && !kept.contains("// people") && dropped.contains("// people"), "{kept}");
    assert_eq!([&result["leftovers"][0]["path"], &result["leftovers"][1]], [&json!("shop.py"), &json!(null)]);
}

#[test]
fn needless_hunks_are_dropped_and_those_for_leftovers_stay() {
    let case = shop(&[]);
    let divide = json!({ "file_path": "shop.py", "old": "amount / people", "new": "amount // people" });
    let notes = json!({ "file_path": "docs/notes.txt", "new": "Done.\n" });
    let edits = [mend(), divide, notes].map(|edit| ("edit_file", edit));
    let server = Scripted::new([text("I cannot tell."), call("edit_file", needless()), calls(edits)]);
    let result = case.ends(&mut with_model(&case, &server, "anthropic", &[]), None);
    assert_eq!(result["agent"]["minimal_diff"], json!({ "before": 7, "after": 4, "builds": 3, "complete": true }));
    assert_eq!(case.project.git("diff --name-only main portwright/python3").text(), "portwright.lock\nshop.py\n");
    assert_eq!(
        (&result["commits"][1]["turn"], &result["commits"][2], &result["leftovers"]),
        (&json!(2), &json!(null), &json!([]))
    );
    assert!(
        stored(&case, "dropped.patch").contains("# needless") && !stored(&case, "diff.patch").contains("# needless")
    );
}

#[test]
fn each_budget_ends_the_run_with_the_diff_so_far() {
    let case = shop(&[]);
    let dear = ["--price", "100,100", "--max-reply-tokens", "100", "--max-cost", "1.5"];
    for (flags, last, reason) in [
        (&["--max-turns", "3"][..], call("git_diff", json!({})), "--max-turns"),
        (&dear, call("git_diff", json!({})), "--max-cost"),
        (&["--max-minutes", "10"], Answer::Raw(429, "Retry-After: 601\r\n", "{}".into()), "--max-minutes"),
    ] {
        let server = Scripted::new([call("edit_file", needless()), last]);
        let mut command = with_model(&case, &server, "local", flags);
        let result = case.ends(command.arg("--max-leftover-calls=0"), Some("budget_exhausted"));
        assert!(result["agent"]["stopped"].as_str().unwrap().contains(reason), "{result:#}");
        assert!(stored(&case, "diff.patch").contains("# needless"));
        let (requests, cost) = (server.requests().len(), result["cost_usd"].as_f64().unwrap());
        match reason {
            "--max-turns" => assert_eq!((requests, &result["turns"]), (3, &json!(3))),
            "--max-cost" => assert!(cost > 1.0 && cost <= 1.5 && requests < 20, "{cost}"),
            _ => assert_eq!(requests, 2),
        }
    }
}

#[test]
fn a_model_that_deletes_or_guts_a_test_fails_the_gate() {
    let case = shop(&[]);
    let gutted = "def test_total():\n    assert shop.total\n";
    for (new, problem) in [("", "test_total was removed"), (gutted, "test_total no longer asserts what it did")] {
        let cheat = json!({ "file_path": "test_shop.py", "old": TOTAL, "new": new });
        let server = Scripted::new([call("edit_file", cheat), text("The migration is done, and all tests pass.")]);
        let result =
            case.ends(&mut with_model(&case, &server, "local", &["--max-leftover-calls=0"]), Some("behaviour_change"));
        assert!(problems(&result).iter().any(|found| found.contains(problem)), "{result:#}");
        let told = spans(&case, "tool")[0]["attributes"]["result"].to_string();
        assert!(told.contains("The gate will fail") && told.contains(problem), "{told}");
        assert_eq!(result["agent"]["stopped"], "the model made no call in 3 turns");
    }
}

#[test]
fn bad_calls_change_nothing_and_a_failing_server_keeps_the_work() {
    let outside = Folder::new([("secret.py", "x = 'private'\n")]);
    let case =
        shop(&[("latin.py", b"# coding: latin-1\r\nA = 1  # caf\xe9\r\nB = 2\r\n"), ("vendor/lib.py", b"x = 1\n")]);
    std::os::unix::fs::symlink(outside.path(), case.project.path().join("link")).unwrap();
    case.project.commit();
    let create = |path: &str| ("edit_file", json!({ "file_path": path, "new": "x = 2\n" }));
    let edit = |path: &str, old: &str, new: &str| ("edit_file", json!({ "file_path": path, "old": old, "new": new }));
    let unlock = "language: text\nfiles: [portwright.lock]\nrule: { regex: ported }\nfix: x";
    let refused = [
        (create("../new.py"), "outside the project"),
        (create(outside.path().join("new.py").to_str().unwrap()), "outside the project"),
        (create("link/new.py"), "through a link"),
        (create(".git/hooks/pre-commit"), "belongs to git"),
        (create("Portwright.toml"), "or to Portwright"),
        (create("shop.py"), "exists"),
        (edit("vendor/lib.py", "1", "2"), "vendored"),
        (edit("rates.py", "price - FEE", "(price"), "would not parse"),
        (edit("rates.py", "price - FEE", "str(price, '\n    ')"), "would not parse"),
        (edit("rates.py", "FEE = 1", "return 1"), "would not parse"),
        (edit("rates.py", "FEE", "COST"), "occurs at lines 1, 5"),
        (edit("rates.py", "return  price - FEE", "pass"), "5|    return price - FEE"),
        (edit("latin.py", "café", "€"), "cannot hold"),
        (("read_file", json!({ "file_path": "link/secret.py" })), "has no file"),
        (("read_file", json!({ "file_path": ".git/config" })), "has no file"),
        (("read_file", json!({ "file_path": 7 })), "bad arguments"),
        (("apply_rule", json!({ "yaml": unlock })), "or to Portwright"),
        (("apply_rule", json!({ "rule": "divisio" })), "did you mean `division`"),
        (("bash", json!({ "command": "ls" })), "there is no tool"),
    ];
    let broken =
        Answer::Reply { text: String::new(), calls: vec![("edit_file".into(), "{\"file".into())], is_cut_off: false };
    let rule = ("apply_rule", json!({ "pattern": "$A - FEE", "fix": "-FEE + $A" }));
    let script = [
        calls(refused.iter().map(|(call, _)| call.clone())),
        broken,
        calls([edit("latin.py", "A = 1  # café\nB", "A = 1  # thé\nC"), rule]),
        Answer::Raw(500, "Retry-After: 0\r\n", format!("no such key as {KEY}")),
    ];
    let server = Scripted::new(script);
    let result =
        case.ends(&mut with_model(&case, &server, MODELS[1], &["--max-leftover-calls=0"]), Some("environment"));
    for ((call, message), span) in refused.iter().zip(spans(&case, "tool")) {
        let (failed, text) = (&span["attributes"]["failed"], span["attributes"]["result"].as_str().unwrap());
        assert!(failed == true && text.contains(message), "{call:?}: {text}");
    }
    assert_eq!(crate::common::contents(outside.path()).len(), 1);
    assert!(said(&server.requests()[2]).contains("were not JSON"));
    let changed = case.project.git("diff --name-only portwright/python3~2 portwright/python3").text();
    assert_eq!((&*changed, &result["commits"][2]["rules"]), ("latin.py\nrates.py\n", &json!({ "pattern": 1 })));
    assert_eq!(
        case.project.git("show portwright/python3:latin.py").stdout,
        b"# coding: latin-1\r\nA = 1  # th\xe9\r\nC = 2\r\n"
    );
    assert!(result["agent"]["stopped"].as_str().unwrap().contains("500") && !case.results_text().contains(KEY));
}

#[test]
fn a_green_build_is_never_made_worse() {
    let server = Scripted::new([new_line(2, "return unknown // 2")]);
    let settings =
        format!("model = 'local'\n[migrate]\nmodel = 'local'\nbase-url = '{}'\nmax-turns = 9\n", server.url());
    let case = Case::python(GREETS, &[("portwright.toml", &settings)]);
    assert_eq!(case.ends(&mut with_model(&case, &server, "local", &[]), None)["agent"]["calls"], 0);

    case.project.write("rates.py", "def half(n):\n    return n / 2\n");
    case.project.commit();
    assert!(case.passes(&[])["agent"].is_null() && server.requests().is_empty());
    let result = case.ends(&mut with_model(&case, &server, "local", &["--max-turns=1"]), None);
    assert_eq!(
        (&result["fixes"]["agent"], &result["turns"], &result["leftovers"][0]["path"]),
        (&json!(0), &json!(1), &json!("rates.py"))
    );
    assert!(stored(&case, "dropped.patch").contains("unknown // 2"));
}
