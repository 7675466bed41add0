//! The targets whose input is one file, or what a build printed.

use portwright_agent::diagnosis;
use portwright_agent::host::process::Ending;
use portwright_agent::toolchain::{Access, Build, Ran, junit};
use portwright_corpus::manifest::Manifest;
use portwright_engine::Pack;
use portwright_engine::rule::yaml;

use crate::rewrites::YARDSTICKS;
use crate::{Target, files, invariants};

const RULES: [&str; 6] = [
    "id: a\nlanguage: java\nsafety: safe\nrule: { pattern: \"$C($M, $B)\" }\nwhere:\n  C: { resolves: org.junit.Assert.assertTrue }\n  M: { type: java.lang.String }\nfix: \"{{org.junit.jupiter.api.Assertions.assertTrue}}($B, $M)\"\nexamples: [{ before: a, after: b }]\n",
    "language: python\nutils:\n  call: { kind: call, has: { pattern: $A, stopBy: end } }\nrule: { matches: call, not: { inside: { kind: class_definition } } }\nconstraints: { A: { regex: '^x' } }\ntransform:\n  B: { replace: { source: $A, replace: x, by: y } }\n  C: substring($B, startChar=1)\nfix: $C\n",
    "language: [javascript, typescript]\nrule: { pattern: { context: 'f($$$A)', strictness: relaxed } }\nrewriters: [{ id: r, rule: { kind: number }, fix: '2' }]\ntransform:\n  B: { rewrite: { source: $$$A, rewriters: [r], joinBy: ', ' } }\nfix: { template: g($B), expandEnd: { regex: ';' } }\n",
    "language: text\nfiles: ['**/*.xml']\nrule: { regex: '(?<OLD>1\\.8)' }\nfix: '17$OLD'\n",
    "language: build\nbuild: [{ add-dependency: 'a:b:1 test' }, { add-test-jvm-arguments: ['-Da=b'] }]\n",
    "language: xml\non: { code: 'a|b' }\nphase: 2\nneeds: [a]\nrule: &r { pattern: <source>$V</source>, nthChild: 2n+1 }\nmessage: $V\n",
];

const PROJECT: &str = "==> A.java\nimport static org.junit.Assert.*;\nclass A { void f() { assertTrue(\"a\", new Integer(1) > 0); } }\n\
                       ==> a.py\nfor x in xrange(d.has_key(x)):\n    print x\n\
                       ==> a.js\nf(1, [2]);\n\
                       ==> pom.xml\n<project><artifactId>a</artifactId><source>1.8</source></project>\n";

pub const RULE_FILES: Target = Target {
    name: "rule-files",
    seeds: || YARDSTICKS.iter().flat_map(|rules| rules.split("---\n").take(8)).chain(RULES).map(Into::into).collect(),
    check: |input| match yaml::from_text("rules.yml", input) {
        Ok(rules) => _ = invariants::rewrite(&[Pack::new("rules", "", rules)], &files::split(PROJECT)),
        Err(error) => assert!(!error.cause.is_empty()),
    },
};

const OUTPUTS: [&str; 6] = [
    "[ERROR] src/A.java:[9,2] cannot find symbol\n  symbol: class Xml\n[ERROR] Failed to execute goal a.b:c:3.1:compile (x) on project é\n",
    "* What went wrong:\nA problem occurred.\n> Could not find a:b:1\nsrc/A.java:4: error: package a.b does not exist\n",
    "Traceback:\n  File \"a/é.py\", line 3, in f\n  File \"/x/site-packages/b/c.py\", line 9\nE   ModuleNotFoundError: No module named 'd'\n",
    "[WARN] src/A.java:3:1: Too long [LineLength]\na.ts(1,2): error TS1: no\nstatus code: 503\nThe forked VM terminated without a word\n",
    "<testsuite name=\"A\"><testcase name=\"b[1]\"><error message=\"é&#1;\">Caused by: java.lang.NoClassDefFoundError: javax/xml/bind/A\n\tat java.base/java.A.b(A.java:1)\n\tat org.b.C.d(C.java:2)</error></testcase></testsuite>",
    "<testsuite><testcase classname=\"a\" name=\"b\"><failure>a.py:3: in b\nE   TypeError: '&lt;' not supported between instances of 'a' and 'b'</failure></testcase><testcase><skipped/></testcase></testsuite>",
];

/// The input is both the output of a build that failed, and its test report.
pub const DIAGNOSTICS: Target = Target {
    name: "diagnostics",
    seeds: || OUTPUTS.map(Into::into).into(),
    check: |input| {
        let ran =
            Ran { access: Access::Resolve, fault: Some(Ending::Exited(1)), output: input.into(), ..Ran::default() };
        let tests = junit::parse(input).unwrap_or_default();
        let found = diagnosis::diagnose(&Build { ran, ..Build::default() }, &Vec::from_iter(&tests));
        assert!(!found.is_empty(), "a failure has no diagnostic");
        portwright_agent::toolchain::jvm::lint::findings(input);
    },
};

const LISTS: [&str; 3] = [
    "Title,,\nrepo,base_commit,max_minutes,packs,target\nacme/shop,0a1b2c3,2.5,\"junit5, jakarta\",\ngit@example.com:café.git,,,,java21\n",
    "sep=;\r\n\"Repo\"; Base Branch ;timeout;style\r\nhttps://me:secret@example.com/a.git;main;1,5;TRUE\r\n",
    "# Ours\n{\"repo\":\"acme/shop\",\"base_commit\":null,\"max-minutes\":\"2.5\",\"skip\":[\"a\"],\"folder\":\"b\"}\n",
];

pub const MANIFESTS: Target = Target {
    name: "manifests",
    seeds: || LISTS.map(Into::into).into(),
    check: |input| {
        let Ok(manifest) = Manifest::parse(input, "".as_ref(), portwright_agent::Target::built_in().next()) else {
            return;
        };
        // An id names a folder.
        for id in manifest.rows.iter().map(|row| row.id()) {
            assert!(id.len() < 100 && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-'), "{id}");
        }
    },
};
