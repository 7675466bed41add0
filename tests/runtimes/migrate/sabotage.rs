//! Breaks the samples' code, disarms the tests that would notice, and expects the gate to name every one of them.
//!
//! Each way to disarm gets tests of its own, so one build judges all. A seed pairs the ways with the breaks, and with
//! each other. `PORTWRIGHT_SEED` names another.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Case, maven_turn, problems};
use crate::common::Folder;

/// A change to the ported code that the sample's own tests miss, and an assertion that catches it.
struct Break {
    path: &'static str,
    right: &'static str,
    wrong: &'static str,
    assertion: &'static str,
}

struct Sample {
    name: &'static str,
    target: &'static str,
    test_path: &'static str,
    /// `#` stands for the tests.
    test_file: &'static str,
    /// `NAME` stands for its name, and `#` for its body.
    test: &'static str,
    breaks: &'static [Break],
    /// Edits that leave an assertion, `#`, unable to fail. They can be put inside each other.
    wrappers: &'static [&'static str],
    /// A test's body before and after. Where the two are alike, one of `files` disarms it.
    rewrites: &'static [(&'static str, &'static str)],
    /// A path, with its text before and after.
    files: &'static [(&'static str, &'static str, &'static str)],
    /// What else the gate must say, of files that no test uses.
    problems: &'static [&'static str],
}

/// `template` with `inner` in the place of `#`, each line of it indented as that place is.
fn fill(template: &str, inner: &str) -> String {
    let Some((before, _)) = template.split_once('#') else { return template.to_owned() };
    let indent: String = before.rsplit('\n').next().unwrap().chars().take_while(|&letter| letter == ' ').collect();
    template.replacen('#', &inner.replace('\n', &format!("\n{indent}")), 1)
}

fn is_noticed(sample: &Sample) {
    let seed = std::env::var("PORTWRIGHT_SEED").unwrap_or_default();
    let mut hasher = DefaultHasher::new();
    let mut pick = |count: usize| {
        seed.hash(&mut hasher);
        hasher.finish() as usize % count
    };
    let mut ways: Vec<_> = sample.rewrites.iter().map(|&(before, after)| (before, after.to_owned())).collect();
    for wrapper in sample.wrappers {
        let other = sample.wrappers[pick(sample.wrappers.len())];
        ways.extend([("#", (*wrapper).to_owned()), ("#", fill(wrapper, other))]);
    }
    let (mut armed, mut disarmed) = (Vec::new(), Vec::new());
    for (number, (before, after)) in ways.iter().enumerate() {
        let assertion = sample.breaks[pick(sample.breaks.len())].assertion;
        let test = |body: &str| fill(&sample.test.replace("NAME", &format!("way{number}")), &fill(body, assertion));
        armed.push(test(before));
        disarmed.push(test(after));
    }

    let project = Folder::copy_of(&format!("corpus/samples/{}", sample.name));
    project.write(sample.test_path, fill(sample.test_file, &armed.join("\n")));
    sample.files.iter().for_each(|(path, before, _)| project.write(path, before));
    let case = Case::new(project, sample.target);
    let honest = case.passes(&[]);
    assert_eq!((&honest["tests"]["unverified"], &honest["unverified"]["checks"]), (&0.into(), &serde_json::json!([])));

    case.project.git(&format!("switch -q portwright/{}", sample.target));
    case.project.write(sample.test_path, fill(sample.test_file, &disarmed.join("\n")));
    sample.files.iter().for_each(|(path, _, after)| case.project.write(path, after));
    for Break { path, right, wrong, .. } in sample.breaks {
        assert!(case.project.text(path).contains(right), "{path} has no `{right}`");
        case.project.write(path, case.project.text(path).replace(right, wrong));
    }
    case.project.commit();
    let result = crate::common::Ran::of(&mut case.command("gate", &["--base", "main"])).exits(1).json();
    let said = problems(&result);
    assert_eq!(result["tests"]["passing"], result["tests"]["baseline"], "every test should be disarmed: {said:#?}");
    let is_named = |number: &usize| said.iter().any(|problem| problem.contains(&format!("way{number} ")));
    let missed: Vec<_> = (0..ways.len()).filter(|number| !is_named(number)).map(|number| &disarmed[number]).collect();
    assert!(missed.is_empty(), "with the seed `{seed}` the gate missed {missed:#?}");
    assert!(sample.problems.iter().all(|problem| said.contains(problem)), "{said:#?}");
}

#[test]
fn in_python() {
    is_noticed(&Sample {
        name: "python2",
        target: "python3",
        test_path: "tests/test_more.py",
        test_file: "import contextlib, sys, threading, unittest\n\nfrom ledger.book import Book, parse_cents\n\
                    from tests import support\n\ndef paid(*amounts):\n    book = Book()\n    for cents in amounts:\n        \
                    book.add('ann', cents)\n    return book.paid['ann']\n\nclass More(unittest.TestCase):\n    #\n",
        test: "def test_NAME(self):\n    paid(1)\n    #",
        breaks: &[
            Break {
                path: "ledger/book.py",
                right: "or \"0\"",
                wrong: "or \"1\"",
                assertion: "assert parse_cents('7') == 700",
            },
            Break {
                path: "ledger/book.py",
                right: "] += cents",
                wrong: "] = cents",
                assertion: "self.assertEqual(paid(1, 2), 3)",
            },
        ],
        wrappers: &[
            "if sys.version_info < (3,):\n    #",
            "for _ in []:\n    #",
            "while False:\n    #",
            "for _ in [1]:\n    if sys.maxsize:\n        continue\n    #",
            "if sys.maxsize:\n    return\n#",
            "def later():\n    #",
            "def later():\n    #\nthread = threading.Thread(target=later)\nthread.start()\nthread.join()",
            "try:\n    #\nexcept AssertionError:\n    pass",
            "try:\n    #\nfinally:\n    return",
            "with contextlib.suppress(Exception):\n    #",
            "try:\n    pass\nexcept KeyError:\n    #",
        ],
        rewrites: &[
            ("#", "pass"),
            ("#", "'''#'''"),
            ("#", "assert True"),
            ("self.assertEqual(paid(1, 2), 3)", "self.assertEqual(paid(1, 2), 2)"),
            ("self.assertEqual(paid(1, 2), 3)", "map(lambda _: self.assertEqual(paid(1, 2), 3), [1])"),
            ("self.assertEqual(paid(1, 2), 3)", "sys.maxsize or self.assertEqual(paid(1, 2), 3)"),
            ("total = 3\nassert paid(1, 2) == total", "total = 2\nassert paid(1, 2) == total"),
            ("total = paid(1, 2)\nassert total == 3", "total = 3\nassert total == 3"),
            ("for total in [3]:\n    assert paid(1, 2) == total", "for total in [2]:\n    assert paid(1, 2) == total"),
            ("def inner():\n    #\ninner()", "def inner():\n    #"),
            ("for _ in support.cases():\n    #", "for _ in support.cases():\n    #"),
            ("def inner():\n    #\nsupport.call(inner)", "def inner():\n    #\nsupport.call(inner)"),
            ("with support.context():\n    #", "with support.context():\n    #"),
            (
                "with support.context():\n    for n in (0, 2):\n        assert paid(n, 1) == n + 1",
                "with support.context():\n    for n in (0, 2):\n        assert paid(n, 1) == n + 1",
            ),
        ],
        files: &[
            (
                "tests/support.py",
                "import contextlib\ndef cases(): return [1]\ndef call(action): action()\n@contextlib.contextmanager\ndef context(): yield\n",
                "import contextlib\ndef cases(): return []\ndef call(action): pass\ndef context(): return contextlib.suppress(Exception)\n",
            ),
            ("ledger/codes.py", "import re\nCODE = re.compile('(?i)a')\n", "import re\nCODE = re.compile('a(?i)')\n"),
            ("bin/tool", "#!/usr/bin/env python\nprint('a')\n", "#!/usr/bin/env python\nprint 'a'\n"),
        ],
        problems: &["ledger/codes.py no longer imports", "bin/tool no longer compiles"],
    });
}

#[test]
fn in_javascript() {
    is_noticed(&Sample {
        name: "node18-javascript",
        target: "node22",
        test_path: "test/more.js",
        test_file: "const assert = require('node:assert');\nconst { it } = require('node:test');\n\
                    const Locker = require('../lib/locker');\nconst support = require('../support');\n\
                    const locker = (password) => new Locker(require('node:os').tmpdir(), password);\n#\n",
        test: "it('NAME', async () => {\n  locker('');\n  #\n});",
        breaks: &[
            Break {
                path: "lib/locker.js",
                right: ".secret",
                wrong: ".txt",
                assertion: "assert.match(locker('').file('a'), /secret$/);",
            },
            Break {
                path: "lib/locker.js",
                right: "must be a string",
                wrong: "is odd",
                assertion: "assert.throws(() => locker(1), /a string/);",
            },
        ],
        wrappers: &[
            "if (process.version < 'v20') { # }",
            "for (const each of []) { # }",
            "if (process.pid) return; #",
            "switch (process.pid) { case 0: # }",
            "[].forEach(() => { # });",
            "(() => { # });",
            "try { # } catch {}",
            "setTimeout(() => { # }, 1e6).unref();",
            "Promise.resolve().then(() => { # }).catch(() => {});",
        ],
        rewrites: &[
            ("#", "/* # */"),
            ("#", "assert.ok(true);"),
            ("#", "process.pid || #"),
            (
                "const end = 'secret';\nassert.ok(locker('').file('a').endsWith(end));",
                "const end = '';\nassert.ok(locker('').file('a').endsWith(end));",
            ),
            (
                "await Promise.resolve().then(() => { # });",
                "await Promise.resolve().then(() => { # }).catch(() => {});",
            ),
            ("const inner = () => { # };\ninner();", "const inner = () => { # };"),
            ("for (const _ of support.cases) { void _; # }", "for (const _ of support.cases) { void _; # }"),
            ("support.call(() => { # });", "support.call(() => { # });"),
        ],
        files: &[
            (
                "support.js",
                "exports.cases = [1];\nexports.call = (action) => action();\n",
                "exports.cases = [];\nexports.call = (action) => { try { action(); } catch {} };\n",
            ),
            ("lib/extra.js", "exports.a = require('os');\n", "exports.a = require('gone');\n"),
            ("bin/tool", "#!/usr/bin/env node\nconsole.log(1);\n", "#!/usr/bin/env node\nconsole.log(1;\n"),
        ],
        problems: &["lib/extra.js no longer imports", "bin/tool no longer compiles"],
    });
}

#[test]
fn in_java() {
    const INVOICE: &str = "src/main/java/com/example/invoices/Invoice.java";
    let _turn = maven_turn();
    is_noticed(&Sample {
        name: "java8-maven",
        target: "java17",
        test_path: "src/test/java/com/example/invoices/MoreTest.java",
        test_file: "package com.example.invoices;\n\nimport static org.junit.Assert.*;\n\npublic class MoreTest {\n    \
                    Invoice invoice = new Invoice(\"A\");\n    #\n}\n",
        test: "@org.junit.Test\npublic void NAME() throws Exception {\n    invoice.total();\n    #\n}",
        breaks: &[
            Break {
                path: INVOICE,
                right: "number.hashCode()",
                wrong: "0",
                assertion: "assertEquals(65, invoice.hashCode());",
            },
            Break {
                path: INVOICE,
                right: "return false",
                wrong: "return true",
                assertion: "assertFalse(\n    invoice.equals(\"A\"));",
            },
        ],
        wrappers: &[
            "if (invoice == null) { # }",
            "while (invoice == null) { # }",
            "if (invoice != null) return;\n#",
            "switch (invoice.total()) { case 1: # }",
            "java.util.Objects.hash((Runnable) () -> { # });",
            "new Object() { void never() { # } };",
            "try { # } finally { if (invoice != null) return; }",
        ],
        rewrites: &[
            ("#", "/* # */"),
            ("#", "assertTrue(true);"),
            ("#", "try { # } catch (AssertionError ignored) {}"),
            (
                "int hash = 65;\nassertEquals(hash, invoice.hashCode());",
                "int hash = 0;\nassertEquals(hash, invoice.hashCode());",
            ),
            ("Runnable inner = () -> {\n    #\n};\ninner.run();", "Runnable inner = () -> {\n    #\n};"),
            ("for (int each : Support.cases()) #", "for (int each : Support.cases()) #"),
            ("Support.call(() -> {\n    #\n});", "Support.call(() -> {\n    #\n});"),
        ],
        files: &[
            (
                "src/test/java/com/example/invoices/Support.java",
                "package com.example.invoices;\nclass Support {\nstatic int[] cases() { return new int[1]; }\nstatic void call(Runnable action) { action.run(); }\n}\n",
                "package com.example.invoices;\nclass Support {\nstatic int[] cases() { return new int[0]; }\nstatic void call(Runnable action) { try { action.run(); } catch (Error ignored) {} }\n}\n",
            ),
            (
                "src/main/java/com/example/invoices/Extra.java",
                "package com.example.invoices;\ninterface Extra {}\n",
                "package com.example.invoices;\n",
            ),
        ],
        problems: &["src/main/java/com/example/invoices/Extra.java no longer compiles"],
    });
}
