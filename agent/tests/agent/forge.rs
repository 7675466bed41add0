//! The text of a pull request. Publishing it is tested with the runtimes.

use portwright_agent::{Class, Outcome, Status, forge};
use serde_json::json;

fn outcome(base: &str, head: &str, class: Option<Class>) -> Outcome {
    let leftover = |line: usize, reason: &str| {
        json!({ "rule": "r", "path": "A.java", "line": line, "branch_line": line + 2, "column": 1, "end_line": line,
                "end_column": 2, "code": "c", "reason": reason })
    };
    let written = json!({
        "version": 1, "status": if class.is_none() { Status::Passed } else { Status::Failed }, "class": class,
        "target": "java17", "repository": "shop", "folder": "", "toolchain": "maven", "sandbox": "none",
        "base": base, "base_branch": "main", "branch": "portwright/java17", "head": head,
        "commits": [{ "id": head, "subject": "Mend", "by": "agent", "turn": 2, "rules": {}, "reason": "the field is final now" }],
        "tests": { "baseline": 4, "passing": 4, "unverified": 1 }, "coverage": { "before": 80.0, "after": 79.5 },
        "problems": [], "diagnostics": [], "log": "", "reproduce": "",
        "unverified": { "tests": ["a.B.parked"], "edits": ["A.java:3"], "checks": [] },
        "leftovers": [leftover(9, "ask `@everyone` and @ada\n# now"), leftover(10, "ask `@everyone` and @ada\n# now")],
        "review": [], "skipped": [],
        "upgrades": [
            { "component": "a:lib", "from": "1.0", "to": "2.0", "status": "done", "reason": "it was asked for", "required": true,
              "rules": [{ "old": "a.Old", "new": "a.New", "changes": 2, "evidence": "the notice says <b>so</b>" }], "leftovers": 0 },
            { "component": "b:lib", "from": "1.0", "to": "3.0", "status": "held", "reason": "it needs Java 21", "required": false,
              "rules": [], "leftovers": 0 },
        ],
        "versions": [{ "component": "jacoco-maven-plugin", "from": "0.8.2", "to": "0.8.8",
                       "why": "This version of the plugin does not work with Java 17." }],
        "changes": [{ "rule": "base64", "why": "The JDK lost this class.", "cause": null, "example": { "old": "old(a)", "new": "fresh(a)" },
                      "lines": { "A.java": [3, 4, 5, 8], "B.java": [1] },
                      "caveats": [{ "text": "Lines are not wrapped.", "lines": { "A.java": [8] } }] }],
        "fixes": { "rules": 1, "repairs": 0, "agent": 2 }, "turns": 2, "cost_usd": 0.25,
        "seconds": 9.0, "seconds_in_builds": 8.0, "seconds_to_green": null, "pull_request": null, "out": "",
    });
    serde_json::from_value(written).unwrap()
}

#[test]
fn the_description_puts_decisions_first_gives_reasons_and_keeps_text_as_text() {
    let expected = "\
This moves the project to Java 17. All 4 tests that passed before still pass, and line coverage goes from 80.0% to 79.5%.

### Before you merge

- [ ] **A model wrote** commit fedcba: Mend. Its reason: The field is final now.
- [ ] Not changed: ask `@everyone` and `@ada` `#` now. (`A.java` lines 11–12)

### Upgrades

- `a:lib` 1.0 to 2.0. It was asked for.
- `jacoco-maven-plugin` 0.8.2 to 0.8.8. The old version of the plugin does not work with Java 17.

### Held back

- `b:lib` 1.0 to 3.0. It needs Java 21.

### What changed, and why

- The JDK lost this class. (`A.java` lines 3–5, 8; `B.java` line 1)
  - `old(a)` becomes `fresh(a)`
  - **Note:** Lines are not wrapped. (`A.java` line 8)
- `a.Old` becomes `a.New` in 2 places.
  - Evidence from `a:lib`: The notice says `<b>so</b>`.

### Not checked

- Tests that failed or were skipped before the change: `a.B.parked`.
- Changed lines that no test runs: `A.java` line 3.

<details><summary>Made by Portwright. Changed lines: 1 by rules, 2 by a model. Cost: $0.25 in 2 turns.</summary>

- Mend, by a model, in turn 2

</details>
";
    assert_eq!(forge::description(&outcome("0123456789abc", "fedcba", None)), expected);
    let failed = forge::description(&outcome("0123456789abc", "fedcba", Some(Class::TestFlake)));
    assert!(failed.contains("**not finished** (`test_flake`)") && failed.contains("--base 0123456789`"), "{failed}");
}

#[test]
fn a_remote_tells_its_forge_its_api_and_its_repository() {
    use forge::Kind::{Gitea, Github, Gitlab};
    for (remote, named, api, expected) in [
        ("git@github.com:acme/shop.git", None, None, "https://api.github.com acme/shop"),
        ("https://ada:secret@GitHub.com/acme/shop/", None, None, "https://api.github.com acme/shop"),
        ("ssh://git@ssh.github.com:443/acme/shop.git", None, None, "https://api.github.com acme/shop"),
        ("octo@octo.ghe.com:acme/shop.git", None, None, "https://api.octo.ghe.com acme/shop"),
        ("https://octo.ghe.com/acme/shop", None, None, "https://api.octo.ghe.com acme/shop"),
        ("https://git.acme.test/acme/shop", Some(Github), None, "https://git.acme.test/api/v3 acme/shop"),
        ("git@gitlab.com:acme/web/shop.git", None, None, "https://gitlab.com/api/v4 acme/web/shop"),
        ("ssh://git@altssh.gitlab.com:443/acme/shop.git", None, None, "https://gitlab.com/api/v4 acme/shop"),
        (
            "https://a.test/git/acme/web/shop",
            Some(Gitlab),
            Some("https://a.test/git/api/v4"),
            "https://a.test/git/api/v4 acme/web/shop",
        ),
        (
            "git@a.test:acme/web/shop",
            Some(Gitlab),
            Some("https://a.test/git/api/v4"),
            "https://a.test/git/api/v4 acme/web/shop",
        ),
        ("http://a.test:3000/git/acme/shop.git", Some(Gitea), None, "http://a.test:3000/git/api/v1 acme/shop"),
    ] {
        let parsed = forge::Remote::parse(remote).unwrap();
        let (api, repository) = parsed.place(named.or(parsed.kind()).expect(remote), api).unwrap();
        assert_eq!(format!("{api} {repository}"), expected);
    }
    for stranger in
        ["https://github.com.a.test/a/b", "https://a.test/octo.ghe.com/a/b", "http://github.com/a/b", "/srv/a/b.git"]
    {
        assert_eq!(forge::Remote::parse(stranger).unwrap().kind(), None, "{stranger}");
    }
}
