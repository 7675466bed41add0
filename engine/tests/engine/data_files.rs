//! Rules for XML, YAML, TOML, JSON and plain text, and rules that call build actions.

use portwright_engine::rule::yaml;

use crate::{check, check_rules, codes, pack, rewrite};

#[test]
fn xml_patterns_fit_any_layout() {
    let before = "<r>\n  <a>\n    <b> 1 </b>\n  </a>\n  <a><c>2</c></a>\n</r>\n";
    check("f.xml", "<a><b>$V</b></a>", "<d>$V</d>", before, "<r>\n  <d>1</d>\n  <a><c>2</c></a>\n</r>\n");
}

#[test]
fn xml_attributes_are_compared_and_captured() {
    let before = r#"<r><a k="x" v='1'/><a k="y" v='2'/><p>a=${B} "c=$D"</p></r>"#;
    check("f.xml", r#"<a k="x" v=$V/>"#, "<b w=$V/>", before, &before.replace(r#"<a k="x" v="#, "<b w="));
}

#[test]
fn yaml_strings_are_compared_by_their_text() {
    check(
        "f.yml",
        "image: 'old'",
        "image: 'new'",
        "- image: 'old'\n- image: 'other'\n",
        "- image: 'new'\n- image: 'other'\n",
    );
    check("f.yaml", "runtime: $R", "engine: $R", "a:\n  runtime: x # why\n", "a:\n  engine: x # why\n");
}

#[test]
fn toml_keys_and_values_are_captured() {
    check(
        "f.toml",
        "python = $V",
        "requires = $V",
        "[a]\npython = \"2.7\"\nb = 1\n",
        "[a]\nrequires = \"2.7\"\nb = 1\n",
    );
    check("f.toml", "$K = \"old\"", "$K = \"new\"", "a = \"old\"\nb = \"other\"\n", "a = \"new\"\nb = \"other\"\n");
}

#[test]
fn json_pairs_are_matched_in_a_context() {
    let rule = r#"{ id: r, language: json, rule: { pattern: { context: '{"node": $V}', selector: pair } }, fix: '"node": "22"' }"#;
    check_rules(
        "package.json",
        rule,
        r#"{"engines": {"node": "18", "npm": "9"}}"#,
        r#"{"engines": {"node": "22", "npm": "9"}}"#,
    );
}

#[test]
fn text_rules_fill_in_groups_and_follow_line_ends() {
    let rule = r#"{ id: r, language: text, files: ["*.sh"], rule: { regex: '^run (?<WHAT>\w+) (\d)$' }, fix: "cd $HOME\ngo $WHAT ${2}x" }"#;
    check_rules("a.sh", rule, "run it 1\r\n# run it 2\r\n", "cd $HOME\r\ngo it 1x\r\n# run it 2\r\n");
    check_rules("a.txt", rule, "run it 1\n", "run it 1\n");
}

#[test]
fn a_text_rule_without_a_fix_reports() {
    let rule = "{ id: r, language: text, message: $1 is gone, rule: { regex: 'use (\\w+)' } }";
    let result = rewrite(pack(rule), &[("notes", "\nuse this\n")]);
    assert_eq!((result.leftovers[0].line, &*result.leftovers[0].reason), (2, "this is gone"));
}

const IMPORT: &str =
    "{ id: r, language: java, rule: { pattern: import a.B; }, fix: import c.B;, build: [add-dependency: c:c:1 test] }";

#[test]
fn many_matches_add_a_dependency_once() {
    let files = [
        ("pom.xml", "<project><artifactId>x</artifactId></project>"),
        ("A.java", "import a.B;"),
        ("B.java", "import a.B;"),
    ];
    let result = rewrite(pack(IMPORT), &files);
    let added = "<dependency><groupId>c</groupId><artifactId>c</artifactId><version>1</version><scope>test</scope></dependency>";
    assert_eq!(
        result.text_of("pom.xml").unwrap(),
        format!("<project><artifactId>x</artifactId><dependencies>{added}</dependencies></project>")
    );
    assert_eq!(result.text_of("B.java").unwrap(), "import c.B;");
}

#[test]
fn a_fix_is_not_made_without_its_build_action() {
    let result = rewrite(pack(IMPORT), &[("A.java", "import a.B;")]);
    assert_eq!((codes(&result), result.edits.len()), (vec!["no-build"], 0));
    let result =
        rewrite(pack(IMPORT), &[("pom.xml", "<project/>"), ("m/pom.xml", "<project>"), ("m/A.java", "import a.B;")]);
    assert_eq!((codes(&result), result.edits.len()), (vec!["unreadable-build"], 0));
}

#[test]
fn bad_actions_are_named() {
    for (action, complaint) in [
        ("add-dependency: junit", "`junit` is neither"),
        ("add-dependency: a:b:1 tests", "unknown variant `tests`"),
        ("raise-plugin: a:b", "`a:b` has no version"),
        ("set-property: { name: a, value: 1.10 }", "in quotes"),
        ("set-property: { name: <a>, value: b }", "cannot be the name"),
        ("add-library: a:b", "unknown variant `add-library`"),
    ] {
        let error = yaml::from_text("r.yml", &format!("language: build\nbuild:\n  - {action}\n")).err().unwrap();
        assert!(error.to_string().contains(complaint), "{error}");
    }
}
