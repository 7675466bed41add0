//! From two examples of a simple built-in rule, `rule learn` finds a rule that passes that rule's own examples.

use portwright_engine::authoring::{self, Sample};
use portwright_engine::rule::{Choice, yaml};
use portwright_engine::{Pack, Project, run};

const CONVERTER: &str =
    "import javax.xml.bind.DatatypeConverter;\nclass A { Object f(byte[] a, String b, int c) { return §; } }";
const COMPONENTS: &str = "class A { boolean f(java.awt.Component a, java.awt.Container b) { return §; } }";

/// A pack, a rule, the file round its two sites, and those sites. The built-in rule says what each becomes.
const RULES: [(&str, &str, &str, [&str; 2]); 10] = [
    ("python3", "exitfunc", "import sys\n§\n", ["sys.exitfunc = close", "sys.exitfunc = log.flush"]),
    ("python3", "translate-delete", "§\n", ["a.translate(None, 'x')", "f(b.c.translate(None, marks))"]),
    ("java17", "component-has-peer", COMPONENTS, ["a.getPeer() != null", "b.getParent().getPeer() != null"]),
    ("java17", "component-has-no-peer", COMPONENTS, ["a.getPeer() == null", "b.getParent().getPeer() == null"]),
    (
        "java17",
        "datatype-print-base64",
        CONVERTER,
        ["DatatypeConverter.printBase64Binary(a)", "DatatypeConverter.printBase64Binary(b.getBytes())"],
    ),
    (
        "java17",
        "datatype-parse-base64",
        CONVERTER,
        ["DatatypeConverter.parseBase64Binary(b)", "DatatypeConverter.parseBase64Binary(b + c)"],
    ),
    (
        "java17",
        "datatype-print-hex",
        CONVERTER,
        ["DatatypeConverter.printHexBinary(a)", "DatatypeConverter.printHexBinary(b.getBytes())"],
    ),
    (
        "java17",
        "datatype-parse-hex",
        CONVERTER,
        ["DatatypeConverter.parseHexBinary(b)", "DatatypeConverter.parseHexBinary(b + c)"],
    ),
    (
        "node22",
        "util-extend",
        "const util = require('util');\n§\n",
        ["util._extend(a, b);", "x = util._extend({}, f());"],
    ),
    ("node22", "util-log", "const util = require('util');\n§\n", ["util.log('a');", "if (x) util.log(b + c);"]),
];

fn recover(pack: &Pack, id: &str, frame: &str, sites: [&str; 2]) -> Result<(), String> {
    let builtin = pack.rules.iter().map(|rule| rule.meta()).find(|rule| &*rule.id == id).expect("the rule is built in");
    let options =
        run::Options { choice: Choice { only: vec![id.to_owned()], ..Choice::default() }, ..Default::default() };
    let samples = [0, 1].map(|number| {
        let (path, before) =
            (format!("{number}/A.{}", builtin.language.unwrap().extensions()[0]), frame.replace('§', sites[number]));
        let result = run::rewrite(&Project::in_memory([(&*path, &*before)]), std::slice::from_ref(pack), &options);
        assert!(!result.edits.is_empty(), "{id} does not rewrite {before}");
        Sample { after: result.text_of(&path).unwrap().to_owned(), path, before }
    });
    let proposal = authoring::learn(&samples, pack, id, 2).proposals.pop().ok_or("nothing was learned")?;
    let learned = Pack { rules: yaml::from_text("learned.yml", &proposal.yaml).unwrap(), ..pack.clone() };
    let check = |example| authoring::check_example(example, &learned.rules[0], &learned);
    builtin.examples.iter().try_for_each(check).map_err(|fault| format!("{fault}\n{}", proposal.yaml))
}

#[test]
fn built_in_rules_are_recovered_from_two_sites() {
    let failure =
        |(pack, id, frame, sites)| Some((id, recover(&portwright_rules::pack(pack).unwrap(), id, frame, sites).err()?));
    let (failed, faults): (Vec<_>, Vec<_>) = RULES.into_iter().filter_map(failure).unzip();
    // Two sites show neither that the first is wrong for bytes, nor that the second takes any number of arguments.
    assert_eq!(failed, ["translate-delete", "util-extend"], "{}", faults.join("\n"));
}

#[test]
fn neighbouring_statements_give_a_rule_for_each_kind() {
    let before = "def t(self):\n    self.assertEqual(a, 1)\n    self.assertEqual(b.c, 'x')\n    self.assertIn('k', d)\n    self.assertIn(e, f())\n";
    let after = "def t(self):\n    assert a == 1\n    assert b.c == 'x'\n    assert 'k' in d\n    assert e in f()\n";
    let sample = Sample { path: "t.py".into(), before: before.into(), after: after.into() };
    let lesson = authoring::learn(&[sample], &Pack::new("learned", "", Vec::new()), "learned", 2);
    let rules = lesson.proposals.iter().flat_map(|proposal| yaml::from_text("learned.yml", &proposal.yaml).unwrap());
    let project = Project::in_memory([("u.py", "def u(self):\n    self.assertIn(x, y)\n    self.assertEqual(z, 0)\n")]);
    let result = run::rewrite(&project, &[Pack::new("learned", "", rules.collect())], &run::Options::default());
    assert_eq!(result.text_of("u.py").unwrap(), "def u(self):\n    assert x in y\n    assert z == 0\n");
}
