//! `rewrite --model`, against a scripted model over HTTP.

use serde_json::{Value, json};

use crate::common::{Folder, Ran};
use crate::scripted::{Answer, KEY, MODELS, Scripted, error, said, text};

const SHOP: &str = "import rates\n\n\ndef share(amount, people):\n    print 'sharing'\n    return rates.net(amount) / people\n\n\nLIMIT = 3\n";
const RATES: &str = "def net(amount):\n    return amount - FEE\n";
const SHARED: &str = "def share(amount, people):\n    print('sharing')\n    return rates.net(amount) // people";

fn shop() -> Folder {
    Folder::new([("shop.py", SHOP), ("rates.py", RATES)])
}

fn answer(code: &str) -> Answer {
    text(format!("Integers.\n<answer id=\"1\">\n{code}\n</answer>"))
}

fn command(folder: &Folder, server: &Scripted, flags: &str) -> std::process::Command {
    let mut command = folder.command(env!("CARGO_BIN_EXE_portwright"));
    command.args(["rewrite", "--pack", "python3", "--from", "2", "--format", "json", "--base-url", &server.url()]);
    command.args(flags.split_whitespace()).env("XDG_CONFIG_HOME", folder.path().join(".config"));
    command.env("ANTHROPIC_API_KEY", KEY).env("OPENAI_API_KEY", KEY).env_remove("PORTWRIGHT_LOCAL_API_KEY");
    command
}

fn rewrite(folder: &Folder, server: &Scripted, flags: &str) -> Value {
    Ran::of(&mut command(folder, server, flags)).exits(0).json()
}

#[test]
fn a_leftover_is_closed_in_each_wire_format() {
    let expected = [
        ("/v1/messages", "x-api-key", KEY.to_owned(), 0.0057),
        ("/v1/responses", "authorization", format!("Bearer {KEY}"), 0.00252),
        ("/v1/chat/completions", "authorization", "Bearer none".to_owned(), 0.0),
    ];
    for (model, (path, header, value, cost)) in MODELS.into_iter().zip(expected) {
        let (folder, server) = (shop(), Scripted::new([answer(SHARED)]));
        let result = rewrite(&folder, &server, &format!("--write --model {model}"));
        assert_eq!(folder.text("shop.py"), format!("import rates\n\n\n{SHARED}\n\n\nLIMIT = 3\n"));
        assert!(folder.text("portwright.lock").contains("ported"));
        let last = &result["edits"][1];
        assert_eq!([&last["rule"], &last["line"], &last["safety"]], [&json!("model"), &json!(6), &json!("review")]);
        assert_eq!(result["leftovers"], json!([]));
        assert!((result["model"]["cost_usd"].as_f64().unwrap() - cost).abs() < 1e-9, "{result:#}");
        assert_eq!(
            result["model"]["tokens"],
            json!({ "input": 1000, "cache_read": 400, "cache_write": 0, "output": 100 })
        );

        let [request] = &server.requests()[..] else { panic!("one call is enough") };
        assert_eq!((&*request.path, &request.headers[header]), (path, &value));
        let question = said(request);
        assert!(
            question.contains("write `//` if both") && question.contains("amount - FEE") && !question.contains("LIMIT")
        );
        let body = request.json();
        assert_eq!(body["system"][0]["cache_control"].is_object(), model == "anthropic");
        assert_eq!(body["model"] == "claude-opus-4-7", model == "anthropic");
        assert_eq!(body["prompt_cache_key"].is_string(), path == "/v1/responses");
    }
}

#[test]
fn an_answer_that_breaks_or_leaves_its_region_is_refused() {
    let method =
        "class Shop:\n    def share(self, a, b):\n        return a / b\n\n    def other(self):\n        pass\n";
    let test = "def test_share(a, b):\n    assert a / b == 2\n";
    for (path, source, code) in [
        ("shop.py", method, "    def share(self, a, b):\n        return (a // b"),
        ("shop.py", method, "def share(self, a, b):\n    return a // b"),
        ("shop.py", method, "    def share(self, a, b):\n        return a // b\nclass Thief:\n    x = 1"),
        ("shop.py", method, ""),
        ("test_shop.py", test, "def test_share(a, b):\n    assert True"),
    ] {
        let (folder, server) = (Folder::new([(path, source)]), Scripted::new([answer(code)]));
        let result = rewrite(&folder, &server, "--write --model local");
        assert_eq!(folder.text(path), source, "{code}");
        assert_eq!(result["leftovers"].as_array().unwrap().len(), 1);
        assert_eq!(result["model"]["leftovers"], json!({ "calls": 1, "sent": 1, "changed": 0 }));
    }
}

#[test]
fn an_answer_keeps_the_encoding_and_the_line_ends() {
    let source = |operator: &[u8]| {
        [b"# coding: latin-1\r\ndef f(a, b):  \r\n    # caf\xe9\r\n    return a ", operator, b" b"].concat()
    };
    let folder = Folder::new([("shop.py", source(b"/"))]);
    let server = Scripted::new([answer("```python\ndef f(a, b):\n    # café\n    return a // b\n```")]);
    rewrite(&folder, &server, "--write --model local");
    assert_eq!(folder.bytes("shop.py"), source(b"//"));
}

#[test]
fn like_leftovers_go_together_within_the_bounds() {
    let functions: String = (0..20).map(|number| format!("def f{number}(a, b):\n    return a / b\n")).collect();
    let folder = Folder::new([("shop.py", functions)]);
    let server = Scripted::new([text("They are right as they are.")]);
    assert_eq!(
        rewrite(&folder, &server, "--model local")["model"]["leftovers"],
        json!({ "calls": 3, "sent": 20, "changed": 0 })
    );
    for (flags, calls, reason) in [("--max-leftover-calls 2", 2, "all calls"), ("--max-cost 0.01", 0, "--max-cost")] {
        let result = Ran::of(&mut command(&folder, &server, &format!("--model anthropic {flags}"))).exits(1).json();
        assert_eq!(result["model"]["calls"], calls);
        assert!(result["model"]["stopped"].as_str().unwrap().contains(reason));
    }

    let cut_off = Answer::Reply {
        text: "<answer id=\"1\">\ndef f0(a, b):\n    return a".into(),
        calls: Vec::new(),
        is_cut_off: true,
    };
    let server = Scripted::new([cut_off, text("")]);
    assert_eq!(rewrite(&folder, &server, "--model local")["edits"], json!([]));
    let regions: Vec<_> = server.requests().iter().map(|request| said(request).matches("# Region").count()).collect();
    assert_eq!(regions, [8, 4, 4, 8, 4]);
}

#[test]
fn only_the_flag_and_a_leftover_call_a_model() {
    let (folder, server) = (shop(), Scripted::new([answer(SHARED)]));
    let settings = format!("[migrate]\nmodel = 'local'\nbase-url = '{}'\n", server.url());
    folder.write("portwright.toml", &settings);
    folder.write(".config/portwright/portwright.toml", &settings);
    assert!(rewrite(&folder, &server, "")["model"].is_null());
    assert_eq!(rewrite(&Folder::new([("a.py", "print 1\n")]), &server, "--model local")["model"]["calls"], 0);
    assert!(server.requests().is_empty());
}

#[test]
fn a_missing_key_or_price_is_reported_before_any_work() {
    let (folder, server) = (shop(), Scripted::new([answer(SHARED)]));
    let keyless = Ran::of(command(&folder, &server, "--write --model anthropic").env("ANTHROPIC_API_KEY", "")).exits(2);
    assert!(keyless.stderr.contains("set ANTHROPIC_API_KEY"), "{}", keyless.stderr);
    for (flags, message) in [
        ("--model openai", "the price of openai/gpt-5.4-codex is not known"),
        ("--model openai --price 1", "expected INPUT,OUTPUT"),
        ("--model gemini/pro", "anthropic, openai, local"),
        ("--model local --max-cost NaN", "`max-cost` must be"),
    ] {
        let refused = Ran::of(&mut command(&folder, &server, flags)).exits(2);
        assert!(refused.stderr.contains(message), "{}", refused.stderr);
    }
    // The folder is no repository, so this error comes before the clone.
    let mut migrate = folder.command(env!("CARGO_BIN_EXE_portwright"));
    migrate.args(["migrate", ".", "--target", "python3", "--model", "anthropic", "--base-url", &server.url()]);
    migrate.env("XDG_CONFIG_HOME", folder.path().join(".config"));
    assert!(Ran::of(migrate.env_remove("ANTHROPIC_API_KEY")).exits(2).stderr.contains("set ANTHROPIC_API_KEY"));
    migrate.env("ANTHROPIC_API_KEY", KEY).args(["--env", "ANTHROPIC_API_KEY"]);
    assert!(Ran::of(&mut migrate).exits(2).stderr.contains("would give the repository's tests the key"));
    assert!(server.requests().is_empty() && folder.text("shop.py") == SHOP);

    folder.write(".config/portwright/portwright.toml", "[migrate.prices]\n'openai/gpt-5.4-codex' = '1000,0'\n");
    assert_eq!(rewrite(&folder, &server, "--model openai")["model"]["cost_usd"], 1.0);
}

#[test]
fn a_failing_model_costs_neither_the_rules_work_nor_the_key() {
    let (folder, server) = (shop(), Scripted::new([error(401, &format!("{KEY} is wrong"))]));
    let ran = Ran::of(&mut command(&folder, &server, "--write --model anthropic")).exits(1);
    assert!(ran.stderr.contains("401 Unauthorized: *** is wrong") && !ran.text().contains(KEY), "{}", ran.stderr);
    assert!(folder.text("shop.py").contains("print('sharing')"));
}
