//! `rewrite --model`, against a scripted model over HTTP.

use serde_json::{Value, json};

use crate::common::{Folder, Ran};
use crate::scripted::{Answer, KEY, MODELS, Scripted, body, error, said, text};

const SHOP: &str = "import rates\n\n\ndef share(amount, people):\n    print 'sharing'\n    return rates.net(amount) / people\n\n\nLIMIT = 3\n";
const RATES: &str = "def net(amount):\n    return amount - FEE\n";
const SHARED: &str = "def share(amount, people):\n    print('sharing')\n    return rates.net(amount) // people";

fn shop() -> Folder {
    Folder::new([("shop.py", SHOP), ("rates.py", RATES)])
}

fn answer(code: &str) -> Answer {
    text(format!("Integers.\n<answer id=\"1\">\n{code}\n</answer>"))
}

/// As a local model answers about the first region.
fn new_line(line: usize, code: &str) -> Answer {
    text(json!({ "1": { "why": "Integers.", "edits": [{ "line": line, "new": code }] } }).to_string())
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
        ("/v1/responses", "authorization", format!("Bearer {KEY}"), 0.00224),
        ("/v1/chat/completions", "authorization", "Bearer none".to_owned(), 0.0),
    ];
    for (model, (path, header, value, cost)) in MODELS.into_iter().zip(expected) {
        let reply = if model == "local" { new_line(6, "return rates.net(amount) // people") } else { answer(SHARED) };
        let (folder, server) = (shop(), Scripted::new([reply]));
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
        let edit = &body["response_format"]["json_schema"]["schema"]["properties"]["1"]["properties"]["edits"]["items"];
        assert_eq!(edit["properties"]["line"]["enum"] == json!([4, 5, 6]), model == "local");
        assert_eq!(question.contains("6|    return rates"), model == "local");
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
        let result = rewrite(&folder, &server, "--write --model anthropic");
        assert_eq!(folder.text(path), source, "{code}");
        assert_eq!(result["leftovers"].as_array().unwrap().len(), 1);
        assert_eq!(result["model"]["leftovers"], json!({ "calls": 1, "sent": 1, "changed": 0 }));
    }
}

#[test]
fn a_local_model_changes_only_lines_of_its_region_and_need_not_indent_them() {
    let source = "LIMIT = 3\n\ndef share(a, b):\n\treturn a / b\n";
    for (reply, body) in [
        (new_line(4, "4|    return a // b"), "\treturn a // b"),
        (new_line(4, "whole = a // b\nreturn whole"), "\twhole = a // b\n\treturn whole"),
        (new_line(1, "LIMIT = 4"), "\treturn a / b"),
        (new_line(3, "def share(a, b=1):"), "\treturn a / b"),
        (new_line(4, "print(table.keys())"), "\treturn a / b"),
        (new_line(5, "pass"), "\treturn a / b"),
        (new_line(4, ""), "\treturn a / b"),
        (new_line(4, "return (a // b"), "\treturn a / b"),
        (text("{\"1\": {\"edits\": [{\"line\": 4"), "\treturn a / b"),
    ] {
        let folder = Folder::new([("shop.py", source)]);
        rewrite(&folder, &Scripted::new([reply]), "--write --model local");
        assert_eq!(folder.text("shop.py"), source.replace("\treturn a / b", body));
    }
}

#[test]
fn an_answer_keeps_the_encoding_and_the_line_ends() {
    let source = |operator: &[u8]| {
        [b"# coding: latin-1\r\ndef f(a, b):  \r\n    # caf\xe9\r\n    return a ", operator, b" b"].concat()
    };
    let whole = answer("```python\ndef f(a, b):\n    # café\n    return a // b\n```");
    for (model, reply) in [("anthropic", whole), ("local", new_line(4, "return a // b"))] {
        let folder = Folder::new([("shop.py", source(b"/"))]);
        rewrite(&folder, &Scripted::new([reply]), &format!("--write --model {model}"));
        assert_eq!(folder.bytes("shop.py"), source(b"//"));
    }
}

#[test]
fn like_leftovers_go_together_within_the_bounds() {
    let folder = twenty_leftovers();
    let server = Scripted::new([text("They are right as they are.")]);
    assert_eq!(
        rewrite(&folder, &server, "--model anthropic")["model"]["leftovers"],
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
    assert_eq!(rewrite(&folder, &server, "--model anthropic")["edits"], json!([]));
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
        ("--model openai/gpt-6.2-sol-pro", "the price of openai/gpt-6.2-sol-pro is not known"),
        ("--model openai --price 1", "expected INPUT,OUTPUT"),
        ("--model gemini/pro", "anthropic, openai, local"),
        ("--model local --max-cost NaN", "`max-cost` must be"),
    ] {
        let refused = Ran::of(&mut command(&folder, &server, flags)).exits(2);
        assert!(refused.stderr.contains(message), "{}", refused.stderr);
        assert!(!refused.stderr.contains("2,10"), "another model's price is no guide: {}", refused.stderr);
    }
    // The folder is no repository, so this error comes before the clone.
    let mut migrate = folder.command(env!("CARGO_BIN_EXE_portwright"));
    migrate.args(["migrate", ".", "--target", "python3", "--model", "anthropic", "--base-url", &server.url()]);
    migrate.env("XDG_CONFIG_HOME", folder.path().join(".config"));
    assert!(Ran::of(migrate.env_remove("ANTHROPIC_API_KEY")).exits(2).stderr.contains("set ANTHROPIC_API_KEY"));
    migrate.env("ANTHROPIC_API_KEY", KEY).args(["--env", "ANTHROPIC_API_KEY"]);
    assert!(Ran::of(&mut migrate).exits(2).stderr.contains("would give the repository's tests the key"));
    assert!(server.requests().is_empty() && folder.text("shop.py") == SHOP);

    folder.write(".config/portwright/portwright.toml", "[migrate.prices]\n'openai/gpt-6.2-sol' = '1000,0'\n");
    assert_eq!(rewrite(&folder, &server, "--model openai")["model"]["cost_usd"], 1.0);
}

#[test]
fn a_failing_model_costs_neither_the_rules_work_nor_the_key() {
    let (folder, server) = (shop(), Scripted::new([error(401, &format!("{KEY} is wrong"))]));
    let ran = Ran::of(&mut command(&folder, &server, "--write --model anthropic")).exits(1);
    assert!(ran.stderr.contains("401 Unauthorized: *** is wrong") && !ran.text().contains(KEY), "{}", ran.stderr);
    assert!(folder.text("shop.py").contains("print('sharing')"));
}

fn message(content: Value, stop_reason: &str, input_tokens: u64) -> Value {
    json!({ "content": content, "stop_reason": stop_reason, "usage": { "input_tokens": input_tokens, "output_tokens": 100 } })
}

fn response(output: Value) -> Value {
    let usage = json!({ "input_tokens": 1000, "output_tokens": 100 });
    json!({ "id": "resp", "model": "scripted", "status": "completed", "output": output, "usage": usage })
}

fn twenty_leftovers() -> Folder {
    let functions: String = (0..20).map(|number| format!("def f{number}(a, b):\n    return a / b\n")).collect();
    Folder::new([("shop.py", functions)])
}

#[test]
fn each_call_is_priced_by_the_length_of_its_own_prompt() {
    let reply = |input| body(message(json!([{ "type": "text", "text": "Fine." }]), "end_turn", input));
    let server = Scripted::new([100_000, 100_001, 1000].map(reply));
    let result = rewrite(&twenty_leftovers(), &server, "--model anthropic/claude-haiku-5-5");
    let (short, long) = (101_000.0 * 0.1 + 200.0 * 0.5, 100_001.0 * 0.5 + 100.0 * 2.5);
    assert!((result["model"]["cost_usd"].as_f64().unwrap() - (short + long) / 1e6).abs() < 1e-9, "{}", result["model"]);
}

#[test]
fn a_refusal_is_reported_and_paid_for_and_none_of_it_is_used() {
    let begun = "<answer id=\"1\">\ndef f0(a, b):\n    return a // b\n</answer>";
    let mut stopped = message(json!([{ "type": "text", "text": begun }]), "refusal", 1000);
    stopped["stop_details"] = json!({ "type": "refusal", "category": "cyber", "explanation": "Not this." });
    let said = |part| response(json!([{ "type": "message", "role": "assistant", "content": [part] }]));
    let mut filtered = said(json!({ "type": "output_text", "text": begun }));
    (filtered["status"], filtered["incomplete_details"]) = (json!("incomplete"), json!({ "reason": "content_filter" }));
    let usage = json!({ "prompt_tokens": 1000, "completion_tokens": 100 });
    let chat =
        |message, reason| json!({ "choices": [{ "message": message, "finish_reason": reason }], "usage": usage });
    let policy = json!({ "error": { "code": "bio_policy", "message": "Not this." } });
    for (model, refusal, reason, paid_calls) in [
        ("anthropic", body(stopped), "Not this.", 3),
        ("anthropic", body(message(json!([]), "refusal", 1000)), "no reason", 3),
        ("openai", body(said(json!({ "type": "refusal", "refusal": "Not this." }))), "Not this.", 3),
        ("openai", body(filtered), "content filter", 3),
        ("openai", Answer::Raw(400, "", policy.to_string()), "Not this.", 2),
        ("local", body(chat(json!({ "content": null, "refusal": "Not this." }), "stop")), "Not this.", 5),
        ("local", body(chat(json!({ "content": begun }), "content_filter")), "content filter", 5),
    ] {
        let server = Scripted::new([refusal, text("They are right as they are.")]);
        let result = Ran::of(&mut command(&twenty_leftovers(), &server, &format!("--model {model}"))).exits(1).json();
        let stopped = result["model"]["stopped"].as_str().unwrap();
        assert!(stopped.starts_with("the model refused: ") && stopped.contains(reason), "{stopped}");
        assert_eq!((&result["edits"], server.requests().len()), (&json!([]), paid_calls.max(3)), "{stopped}");
        assert_eq!(result["model"]["tokens"]["output"], paid_calls * 100, "{stopped}");
    }
}

/// The bodies of the requests of a conversation with tools.
fn converse(model: &str, script: impl IntoIterator<Item = Answer>) -> Vec<Value> {
    let server = Scripted::new(script.into_iter().chain([text("<answer>\nshop.py::share\n</answer>")]));
    let folder = Folder::new([("rates.py", RATES), ("shop.py", SHARED), ("issue.md", "share is wrong")]);
    let mut locate = folder.command(env!("CARGO_BIN_EXE_portwright"));
    locate.args(["locate", "--issue", "issue.md", "--model", model, "--base-url", &server.url()]);
    locate.env("XDG_CONFIG_HOME", folder.path().join(".config"));
    Ran::of(locate.env("ANTHROPIC_API_KEY", KEY).env("OPENAI_API_KEY", KEY)).exits(0);
    server.requests().iter().map(|request| request.json()).collect()
}

#[test]
fn thinking_goes_back_to_claude_only_while_the_history_before_it_is_unchanged() {
    let thinks = |turn: u32| {
        let content = json!([
            { "type": "thinking", "thinking": "Hm.", "signature": format!("signed-{turn}") },
            { "type": "redacted_thinking", "data": format!("hidden-{turn}") },
            { "type": "tool_use", "id": format!("call-{turn}"), "name": "jump", "input": {} },
        ]);
        body(message(content, "tool_use", 1000))
    };
    let sent = converse("anthropic", [thinks(1), thinks(2), error(400, "prompt is too long"), thinks(3)]);
    let turns_with = |request: usize, mark: &str| {
        Vec::from_iter((1..=3).filter(|turn| sent[request].to_string().contains(&format!("{mark}-{turn}"))))
    };
    let kept = |request| ["call", "signed", "hidden"].map(|mark| turns_with(request, mark));
    assert_eq!(kept(2), [vec![1, 2], vec![1, 2], vec![1, 2]]);
    assert_eq!(kept(3), [vec![2], vec![], vec![]]);
    assert_eq!(kept(4), [vec![2, 3], vec![3], vec![3]]);
}

#[test]
fn a_reply_goes_back_to_openai_with_its_phases_and_in_its_order() {
    let says = |phase| json!({ "type": "message", "role": "assistant", "phase": phase, "content": [{ "type": "output_text", "text": "So." }] });
    let items = [
        json!({ "type": "reasoning", "summary": [], "encrypted_content": "first" }),
        says("commentary"),
        json!({ "type": "reasoning", "summary": [], "encrypted_content": "second" }),
        json!({ "type": "function_call", "call_id": "call-1", "name": "jump", "arguments": "{}" }),
        says("final_answer"),
    ];
    let mut output = items.to_vec();
    output.push(json!({ "type": "reasoning", "summary": [] }));
    output.iter_mut().for_each(|item| item["id"] = json!("not-stored"));
    let sent = converse("openai", [body(response(output.into()))]);
    let [system, user, reply @ .., result] = &sent[1]["input"].as_array().unwrap()[..] else { panic!("{}", sent[1]) };
    assert_eq!([&system["role"], &user["role"], &sent[1]["model"]], ["system", "user", "gpt-6.2-sol"]);
    assert_eq!(reply, items);
    assert_eq!([&result["type"], &result["call_id"]], ["function_call_output", "call-1"]);
}
