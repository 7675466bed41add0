//! `portwright mcp`, driven by the official client library for Python.

use serde_json::{Value, json};

use super::agent::{mend, needless, shop, spans, stored};
use crate::common::{Ran, checkout};

#[test]
fn the_official_client_lists_the_tools_and_migrates_with_them() {
    let case =
        shop(&[("vendor/lib.py", b"print 'loaded'\n"), ("test_old.py", b"def test_database():\n    assert False\n")]);
    let steps = [
        ("jump", json!({ "symbol": "net", "file_path": "shop.py" }), false, "return price - FEE"),
        ("locate", json!({ "issue": "`net` takes the fee twice" }), false, "Most likely:\nrates.py:4 net"),
        ("edit_file", mend(), true, "call start_migration first"),
        ("list_rules", json!({ "pack": "python3", "search": "division" }), false, "division ("),
        ("scan", json!({ "pack": "python3" }), false, "shop.py:10: division"),
        ("start_migration", json!({ "target": "python3", "sandbox": "none" }), true, "unknown field `sandbox`"),
        (
            "start_migration",
            json!({ "target": "python3", "out": case.out(), "edit_generated": true, "from": "python2", "role": "application", "hold": ["six"], "as_of": "2024-01-01" }),
            false,
            "1. shop.py:5: AttributeError",
        ),
        ("start_migration", json!({ "target": "python3" }), true, "a migration is open"),
        (
            "edit_file",
            json!({ "file_path": "test_shop.py", "old": "== 5", "new": "== 5  # needless" }),
            false,
            "as unchanged",
        ),
        ("edit_file", json!({ "file_path": "test_shop.py", "old": "  # needless", "new": "" }), false, "as unchanged"),
        ("read_file", json!({ "file_path": "shop.py", "start_line": 9 }), false, "9|    print('sharing')"),
        ("read_file", json!({ "file_path": ".", "search": "FEE =" }), false, "rates.py:1: FEE = 1"),
        ("locate", json!({ "issue": "`share` gives a float" }), false, "Most likely:\nshop.py:8 share"),
        ("run_build", json!({}), false, "The build works. The gate fails"),
        ("edit_file", needless(), false, "Edited rates.py at line 1"),
        ("apply_rule", json!({ "pattern": "getattr($D, $_)()" }), false, "Matched and not rewritten:\nshop.py:5"),
        ("apply_rule", json!({ "pattern": "getattr($D, $_)()", "fix": "$D.items()" }), false, "shop.py:5"),
        ("git_diff", json!({ "file_path": "shop.py" }), false, "in prices.items())"),
        ("run_test", json!({}), false, "The gate is passed"),
        ("finish_migration", json!({}), false, "Your 4 lines came down to 2"),
        ("gate", json!({ "target": "python3", "base": "main", "head": "portwright/python3" }), false, "Passed. 2 of 2"),
    ];
    let input = case.scratch.path().join("calls");
    std::fs::write(
        &input,
        String::from_iter(steps.iter().map(|(name, arguments, ..)| format!("{}\n", json!([name, arguments])))),
    )
    .unwrap();
    let mut client = case.project.command(crate::program("linters", "python"));
    client.arg(checkout("tests/runtimes/migrate/mcp_client.py")).args([env!("CARGO_BIN_EXE_portwright"), "mcp"]);
    client.envs(case.command("migrate", &[]).get_envs().filter_map(|(name, value)| Some((name, value?))));
    let output = Ran::of(client.stdin(std::fs::File::open(input).unwrap())).exits(0).text();
    let answers: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();

    let skill = std::fs::read_to_string(checkout("skills/migration-agent/SKILL.md")).unwrap();
    for (name, schema) in answers[0].as_object().unwrap() {
        assert!(schema["type"] == "object" && skill.contains(&format!("`{name}`")), "the skill does not teach {name}");
    }
    assert_eq!(answers.len(), steps.len() + 1);
    for ((name, _, failed, part), answer) in steps.iter().zip(&answers[1..]) {
        assert!(answers[0][name].is_object(), "{name} is not listed");
        assert!(answer["failed"] == *failed && answer["text"].as_str().unwrap().contains(part), "{name}: {answer:#}");
    }
    assert!(answers[7]["text"].as_str().unwrap().contains("not ask for them:\n- test_old.test_database"));
    assert!(answers[7]["progress"].to_string().contains("baseline: 2 of 3 tests pass"));

    let result: Value = serde_json::from_str(&stored(&case, "result.json")).unwrap();
    assert_eq!([&result["status"], &result["agent"]["model"]], ["passed", "mcp"]);
    assert_eq!([&result["turns"], &result["fixes"]["agent"], &result["agent"]["tool_calls"]], [2, 2, 10]);
    assert_eq!(spans(&case, "tool").len(), 10);
    assert_eq!(case.project.git("show portwright/python3:vendor/lib.py").text(), "print('loaded')\n");
    assert_eq!(case.project.git("status --short --branch --ignored").text(), "## main\n");
}
