//! The `rule` commands.

use indoc::indoc;

use crate::column;
use crate::common::Folder;

#[test]
fn a_new_pack_passes_its_test_and_runs() {
    for language in ["java", "python", "javascript", "typescript"] {
        let folder = Folder::new([("a.py", "import logging\nlogging.warn('a')\n")]);
        folder.portwright(&format!("rule new mine --language {language}")).exits(0);
        assert_eq!(folder.portwright("rule test mine").exits(0).text(), "2 passed, 0 failed\n");
        assert_eq!(column(&folder.portwright("rule list mine --format json").json(), "rules", "pack"), ["mine"]);
        assert_eq!(
            folder.portwright("rewrite --pack mine").exits(0).text().contains("+logging.warning('a')"),
            language == "python"
        );
        assert!(folder.portwright("rule new mine").exits(2).stderr.contains("already there"));
    }
}

const RULE: &str = indoc! {"
    # A comment that must stay.
    id: rename
    language: python
    rule: { pattern: old($A) }
    fix: new($A)
    examples:
      - before: |
          x = 1
          old(x)
        after: |
          wrong

      - { before: old(2), after: '', files: { b.py: old(3) }, files-after: { b.py: '' } }
      - unchanged: other(1)
"};

#[test]
fn a_test_shows_a_diff_and_update_accepts_it() {
    let folder = Folder::new([("rule.yml", RULE)]);
    let report = folder.portwright("rule test rule.yml").exits(1).text();
    assert!(report.contains("FAILED rename, example 1") && report.contains("-wrong\n+x = 1\n+new(x)\n"), "{report}");
    assert!(report.ends_with("1 passed, 2 failed\n"), "{report}");
    assert_eq!(folder.portwright("rule test rule.yml --update").exits(0).text(), "3 passed, 0 failed\n");
    let expected = RULE
        .replace("wrong", "x = 1\n      new(x)")
        .replace("after: ''", "after: \"new(2)\"")
        .replace("b.py: ''", "b.py: \"new(3)\"");
    assert_eq!(folder.text("rule.yml"), expected);
}

#[test]
fn a_test_tells_missed_noisy_left_and_unstable_apart() {
    let examples = "[{before: g(), after: h()}, {unchanged: 'f(1, 2)'}, {before: 'f(1, 2)', after: 'f(2, 1)'}]";
    let swap =
        format!("{{id: swap, language: py, rule: {{pattern: 'f($A, $B)'}}, fix: 'f($B, $A)', examples: {examples}}}");
    let broken = "{id: broken, language: py, rule: {pattern: f()}, fix: g(, examples: [{before: f(), after: g(}]}";
    let folder = Folder::new([("rules.yml", format!("{swap}\n---\n{broken}"))]);
    let faults = column(&folder.portwright("rule test rules.yml --format json").exits(1).json(), "tests", "fault");
    assert_eq!(
        faults.iter().map(|fault| fault.split(':').next().unwrap()).collect::<Vec<_>>(),
        ["missed", "noisy", "unstable", "left"]
    );
}

#[test]
fn ast_greps_test_files_run() {
    let folder = Folder::new([
        ("sgconfig.yml", "ruleDirs: [rules]\ntestConfigs: [{ testDir: tests }]\n"),
        ("rules/a.yml", "id: a\nlanguage: js\nfiles: [src/**]\nrule: { pattern: old($A) }\nfix: new_($A)\n"),
        ("tests/a-test.yml", "id: a\nvalid:\n  - other(1)\n  - old(2)\ninvalid:\n  - old(1)\n"),
        ("tests/__snapshots__/a-snapshot.yml", "id: a\nsnapshots:\n  old(1):\n    fixed: stale(1)\n    labels: []\n"),
    ]);
    let report = folder.portwright("rule test").exits(1).text();
    assert!(
        report.contains("FAILED a, valid 2") && report.contains("+new_(1)") && report.ends_with("2 passed, 2 failed\n"),
        "{report}"
    );
    assert!(folder.portwright("rule test --update").exits(1).text().ends_with("3 passed, 1 failed\n"));
    assert!(folder.text("tests/__snapshots__/a-snapshot.yml").contains("fixed: \"new_(1)\"\n    labels"));
}

#[test]
fn explain_names_the_first_clause_that_fails() {
    let rule = indoc! {"
        id: warn
        language: python
        rule:
          pattern: $M.warn($A)
          inside: { kind: function_definition, stopBy: end }
        constraints: { A: { kind: string } }
        where: { M: { resolves: logging } }
        fix: $M.warning($A)
    "};
    let code = "import logging, warnings\nlogging.warn('a')\ndef f():\n    print(logging.error('a'))\n    logging.warn(1)\n    warnings.warn('a')\n    logging.warn('a')\n";
    let folder = Folder::new([("rule.yml", rule), ("a.py", code)]);
    for (line, expected) in [
        (2, &["attribute: identifier `warn`", "$M = logging", "FAILS  rule.inside"][..]),
        (4, &["FAILS  rule.pattern", "the pattern has `warn`, and the code `error`"]),
        (5, &["FAILS  constraints.A.kind: string", "this is a integer"]),
        (6, &["FAILS  where.M: resolves: logging", "the resolver says no; `warnings` is warnings"]),
        (7, &["holds  where.M", "writes at 7:5: logging.warning('a')"]),
    ] {
        let report = folder.portwright(&format!("rule explain rule.yml a.py:{line}")).exits(0).text();
        assert!(expected.iter().all(|words| report.contains(words)), "line {line}:\n{report}");
    }
    assert!(folder.portwright("rule explain warn a.py:99 --rules rule.yml").exits(2).stderr.contains("no line 99"));
    assert!(folder.portwright("rule explain wran a.py:2 --rules rule.yml").exits(2).stderr.contains("`warn`"));
}

/// Learns from two pairs, and rewrites `fresh` with the result.
#[track_caller]
fn check_learned(extension: &str, pairs: [(&str, &str); 2], fresh: &str, expected: &str) {
    let name = |stem: &str| format!("{stem}.{extension}");
    let folder = Folder::new([
        (name("b1"), pairs[0].0),
        (name("a1"), pairs[0].1),
        (name("b2"), pairs[1].0),
        (name("a2"), pairs[1].1),
        (name("src/fresh"), fresh),
    ]);
    let learned = folder
        .portwright(&"rule learn --before b1.X --after a1.X --before b2.X --after a2.X".replace('X', extension))
        .exits(0);
    assert!(learned.stderr.contains(&format!("src/fresh.{extension}:")), "{}{}", learned.text(), learned.stderr);
    folder.write("learned.yml", &learned.stdout);
    folder.portwright("rewrite src --rules learned.yml --write").exits(0);
    assert_eq!(folder.text(&name("src/fresh")), expected, "{}", learned.text());
}

#[test]
fn learn_keeps_what_the_examples_share_and_captures_the_rest() {
    let pairs =
        [("x = d.has_key(k)\n", "x = k in d\n"), ("y = 1 + a.b.has_key(p or q)\n", "y = 1 + ((p or q) in a.b)\n")];
    check_learned("py", pairs, "if m.has_key(f(1)): m.has(2)\n", "if f(1) in m: m.has(2)\n");
    let pairs = [("log('a');", "logger.info('a', {});"), ("log(b, c);", "logger.info(b, c, {});")];
    check_learned("js", pairs, "log(1, 2, 3);", "logger.info(1, 2, 3, {});");
    let pairs = [("a = s.encode('hex')\n", "a = s.hex()\n"), ("f(t.u.encode('hex'))\n", "f(t.u.hex())\n")];
    check_learned("py", pairs, "v.encode('hex'), v.encode('utf-8')\n", "v.hex(), v.encode('utf-8')\n");
}

#[test]
fn learn_asks_the_resolver_and_imports_what_the_fix_needs() {
    let pairs = [
        ("x = reduce(f, a)\n", "import functools\nx = functools.reduce(f, a)\n"),
        ("reduce(g, b, 0)\n", "import functools\nfunctools.reduce(g, b, 0)\n"),
    ];
    let fresh = "import os\nreduce(h, c)\ndef own(reduce):\n    reduce(h, c)\n";
    check_learned(
        "py",
        pairs,
        fresh,
        "import functools\nimport os\nfunctools.reduce(h, c)\ndef own(reduce):\n    reduce(h, c)\n",
    );
}

#[test]
fn learn_takes_from_a_commit_what_it_does_twice() {
    let folder = Folder::new([
        ("a.js", "old(1);\nonce(1);\nkeep(2);\n"),
        ("b.js", "if (x) { y = old(z); }\n"),
        ("c.js", "old(3);\n"),
    ]);
    folder.commit();
    folder.write("a.js", "fresh(1);\nsingle(1);\nkeep(2);\n");
    folder.write("b.js", "if (x) { y = fresh(z); }\n");
    folder.commit();
    let learned = folder.portwright("rule learn --commit HEAD --id mine").exits(0);
    assert!(
        learned.stderr.contains("mine rewrites 2 sites of the examples, and matches 1 more\n  c.js:1"),
        "{}",
        learned.stderr
    );
    assert!(learned.stderr.contains("no rule covers the changes at a.js:2"), "{}", learned.stderr);
    folder.write("mine.yml", learned.stdout);
    assert_eq!(folder.portwright("rule test mine.yml").exits(0).text(), "2 passed, 0 failed\n");
}

#[test]
fn learn_proposes_nothing_that_the_examples_contradict() {
    let folder = Folder::new([("before.py", "f(1)\nf(1)\n"), ("after.py", "g(1)\nf(1)\n")]);
    assert_eq!(folder.portwright("rule learn --before before.py --after after.py").exits(1).text(), "");
}

#[test]
fn a_pattern_on_the_command_line_takes_the_place_of_the_projects_rules() {
    let files = [("a.py", "print old(a + b)\n"), ("b.js", "old(1);\n"), ("portwright.toml", "packs = ['python3']\n")];
    let folder = Folder::new(files);
    assert_eq!(
        crate::column(&folder.portwright("scan -p old($A) -l js --format json").exits(1).json(), "matches", "path"),
        ["b.js"]
    );
    folder.portwright("rewrite -p old($A) -r -$A --write").exits(0);
    assert_eq!([folder.text("a.py"), folder.text("b.js")], ["print -(a + b)\n", "-1;\n"]);
    assert!(folder.portwright("scan -p old($A) -l cobol").exits(2).stderr.contains("unknown language `cobol`"));
}

#[test]
fn an_example_is_not_run_without_the_artifact_that_it_names() {
    let rule = "{ operations: [{ move-type: { a.B: a.C } }], artifacts: ['a:absent:1'], examples: [unchanged: ''] }";
    let ran = Folder::new([("rule.yml", rule)]).portwright("rule test rule.yml").exits(1);
    assert!(ran.text().contains("mvn dependency:get -Dartifact=a:absent:1"), "{}", ran.text());
}
