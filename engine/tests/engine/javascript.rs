//! The JavaScript and TypeScript resolver, and the imports that it settles.

use portwright_engine::language::javascript::Resolver;
use portwright_engine::{Answer, Node, Project};

use crate::{check_rules, codes, pack, rewrite};

/// The argument of the call of `it` in the first file.
fn subject<'p>(project: &'p Project, path: &str) -> Node<'p> {
    let root = project.find(path).unwrap().tree().unwrap().root();
    assert!(!root.has_error(), "{root:?}");
    let call = root.descendants().find(|node| node.field("function").is_some_and(|function| function.text() == "it"));
    call.unwrap().field("arguments").unwrap().named_child(0).unwrap()
}

fn answer(files: &[(&str, &str)], question: &str, argument: &str) -> &'static str {
    let project = Project::in_memory(files.iter().copied());
    let node = subject(&project, files[0].0);
    match node.tree().language().semantics().ask(&project, node, question, argument) {
        Answer::Yes => "yes",
        Answer::No => "no",
        Answer::Unknown(_) => "unknown",
    }
}

#[track_caller]
fn check_all(paths: &[&str], question: &str, argument: &str, expected: &str, sources: &[&str]) {
    for (path, source) in paths.iter().flat_map(|path| sources.iter().map(move |source| (path, source))) {
        assert_eq!(answer(&[(path, source)], question, argument), expected, "{path}: {source}");
    }
}

const ALL: &[&str] = &["a.js", "a.ts", "a.tsx"];

#[test]
fn follows_every_form_of_import() {
    let sources = [
        "it(require('fs').promises.rm)",
        "const { rm } = require('node:fs/promises'); it(rm)",
        "const { promises: { rm: remove = null } } = require(`fs`); it(remove)",
        "import fs from 'fs'; it(fs['promises']?.rm)",
        "import * as fs from 'node:fs'; it(fs.default.promises.rm)",
        "import { promises as p } from 'fs'; const q = p; it(q.rm)",
        "import { default as fs } from 'fs/promises'; it((0, fs.rm))",
        "const { rm } = await import('fs/promises'); it(rm)",
        "import('fs').then(({ promises }) => it(promises.rm))",
        "import { createRequire } from 'module'; const load = createRequire(import.meta.url); it(load('fs/promises').rm)",
        "let fs = null; try { fs = require('fs') } catch {} it(fs.promises.rm)",
        "let rm; ({ rm } = require('fs').promises); it(rm)",
        "const fs_1 = __importDefault(require('fs')); it(fs_1.default.promises.rm)",
        "(function (fs) { it(fs.promises.rm) })(require('fs'))",
        "const name = 'fs', all = { fs: require(name) }; it(all.fs.promises.rm)",
        "function f(a = it(fs.promises.rm)) { var fs } var fs = process.getBuiltinModule('fs')",
    ];
    check_all(ALL, "resolves", "node:fs/promises#rm", "yes", &sources);
    let typed = [
        "import fs = require('fs'); import p = fs.promises; it(p.rm)",
        "declare const require: any; interface fs {} const fs = require('fs') as any; it(fs!.promises.rm)",
    ];
    check_all(&["a.ts"], "resolves", "fs.promises.r*", "yes", &typed);
}

#[test]
fn knows_what_hides_a_name() {
    let hidden = [
        "function f(Buffer) { it(Buffer) }",
        "const f = ([{ a: Buffer }]) => it(Buffer)",
        "function f() { it(Buffer); if (a) { var Buffer } }",
        "function f() { it(Buffer); { function Buffer() {} } }",
        "try {} catch ({ Buffer }) { it(Buffer) }",
        "for (const Buffer of all) it(Buffer)",
        "switch (a) { case 1: it(Buffer); case 2: class Buffer {} }",
        "const a = class Buffer { f() { it(Buffer) } }",
        "import { Buffer } from 'safe-buffer'; it(Buffer)",
        "function f(require) { it(require('buffer').Buffer) }",
        "var a = Buffer, Buffer = a; it(Buffer)",
    ];
    check_all(ALL, "resolves", "buffer.Buffer", "no", &hidden);
    let seen = [
        "{ let Buffer } for (let Buffer;;) {} const f = function Buffer() {}; it(Buffer)",
        "'use strict'; { function Buffer() {} } it(global.Buffer); a.Buffer = 1",
        "import { Buffer as Other } from 'other'; it(globalThis.Buffer)",
    ];
    check_all(ALL, "resolves", "buffer.Buffer", "yes", &seen);
    let doubtful = ["with (a) it(Buffer)", "let B = Buffer; if (a) B = Array; it(B)", "it(a ? Buffer : b)"];
    check_all(&["a.js"], "resolves", "buffer.Buffer", "unknown", &doubtful);
}

#[test]
fn follows_exports_across_files() {
    let exporters = [
        ("lib.js", "export { format } from 'util'"),
        ("lib.ts", "export * from './lib'; export * from 'node:util'"),
        ("lib.js", "import { format as f } from 'util'; export { f as format }"),
        ("lib/index.js", "export const { format } = require('util')"),
        ("lib.js", "exports.format = require('util').format"),
        ("lib.js", "const { format } = require('util'); module.exports = { format }"),
        ("lib.js", "module.exports = require('util')"),
    ];
    for importer in ["import { format } from '../lib'; it(format)", "it(require('../lib').format)"] {
        for exporter in exporters {
            assert_eq!(answer(&[("src/a.js", importer), exporter], "resolves", "util.format"), "yes", "{exporter:?}");
        }
    }
    let own = [("a.js", "import { format } from './util'; it(format)"), ("util.js", "export function format() {}")];
    assert_eq!(answer(&own, "resolves", "util.format"), "no");
}

#[test]
fn finds_definitions() {
    let library = "export default class Shelf { add() {} }\nexport const size = 3;\nexport interface Book {}";
    for (user, expected) in [
        ("import Shelf from './lib.js'; it(new Shelf().add)", "add() {}"),
        ("import * as all from './lib'; it(all.size)", "size = 3"),
        ("import { Book } from './lib'; it(Book)", "interface Book {}"),
        ("import { join } from 'path'; it(join)", "join"),
    ] {
        let project = Project::in_memory([("a.ts", user), ("lib.ts", library)]);
        let found = Resolver::new(&project).definitions(subject(&project, "a.ts"));
        assert_eq!(found.iter().map(|node| node.text()).collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn infers_types() {
    let numbers = [
        "it(a.length + 1)",
        "let n = 0; n += 2; n++; it(n)",
        "const f = (n) => it(n); f(1); f(a * b)",
        "function size() { return 2 } it(size())",
        "exports.f = (n) => typeof n === 'number' && it(n)",
    ];
    check_all(ALL, "type", "number", "yes", &numbers);
    check_all(ALL, "type", "number", "no", &["it(a + 'px')", "it(`${a}`)", "it(JSON.stringify(a))", "it(a < b)"]);
    let unknown = [
        "it(a + 1)",
        "let n = 0; n += a; it(n)",
        "export function f(n) { it(n) } f(1)",
        "function f(n) { it(n) } f(1); all.map(f)",
        "function f(n) { it(n) } f(1); f('1')",
        "const options = { size: 1 }; read(options); it(options.size)",
        "exports.f = (n) => { if (typeof n === 'number') { n = g(); it(n) } }",
    ];
    check_all(ALL, "type", "number", "unknown", &unknown);
    check_all(&["a.ts"], "type", "number", "yes", &["export const f = (n: number | 1) => it(n)", "it(a as number)"]);
}

const RULE: &str =
    "{id: a, language: [js, ts], rule: {pattern: $F($A)}, where: {F: {resolves: old.f}}, fix: '{{node:fs#rm}}($A)'}";

#[test]
fn spells_symbols_with_what_is_in_scope() {
    let cases = [
        ("const fs = require('fs'), old = require('old');\nold.f(a);", "const fs = require('fs');\nfs.rm(a);"),
        ("var old = require('old'),\n    b = 1;\nold.f(b);", "const { rm } = require('node:fs');\nvar b = 1;\nrm(b);"),
        ("import old from \"old\"\nconst { f } = old\nf(a)\n", "import { rm } from \"node:fs\"\nrm(a)\n"),
        (
            "import old, { g } from 'old';\nimport {\n  cp,\n} from 'fs';\nold.f(g);",
            "import { g } from 'old';\nimport {\n  cp,\n  rm,\n} from 'fs';\nrm(g);",
        ),
        (
            "// Licence\n\nexport const { f } = require('old');\nf(a);",
            "// Licence\nimport { rm } from 'node:fs';\n\nexport const { f } = require('old');\nrm(a);",
        ),
    ];
    for (before, after) in cases {
        check_rules("a.js", RULE, before, after);
    }
    let hidden = "import fs from 'fs';\nimport { f } from 'old';\nfs.watch((fs) => f(fs));";
    check_rules("a.ts", RULE, hidden, "import fs from 'fs';\nimport { rm } from 'node:fs';\nfs.watch((fs) => rm(fs));");
    let result = rewrite(pack(RULE), &[("a.js", "(rm) => require('old').f(rm);")]);
    assert_eq!(codes(&result), ["name-clash"]);
}

#[test]
fn a_removed_import_leaves_no_gap() {
    let rule = "{id: a, language: js, rule: {pattern: $F()}, where: {F: {resolves: old.f}}, fix: g()}";
    check_rules("a.js", rule, "const old = require('old');\n\nold.f();\n", "g();\n");
    check_rules("a.js", rule, "'use strict';\n\nconst old = require('old');\n\nold.f();\n", "'use strict';\n\ng();\n");
}

const TO_VITEST: &str = "{ language: [javascript, typescript], rule: { pattern: $F($$$A) }, constraints: { F: { kind: identifier } }, \
    where: { F: { resolves: [globalThis.expect, '@jest/globals.*'] } }, fix: '{{vitest#$F}}($$$A)' }";

#[test]
fn a_name_moves_to_another_module() {
    let after = "import { expect, test } from 'vitest';\ntest(() => expect(1));\n";
    check_rules("a.ts", TO_VITEST, &after.replace("vitest", "@jest/globals"), after);
    check_rules("a.ts", TO_VITEST, "expect('a');\n", "import { expect } from 'vitest';\nexpect('a');\n");
}

#[test]
fn a_name_that_is_still_used_keeps_its_meaning() {
    check_rules(
        "a.js",
        TO_VITEST,
        "const { expect } = require('@jest/globals');\nexpect(expect.any);\n",
        "const { expect } = require('@jest/globals');\nconst { expect: expectFromVitest } = require('vitest');\nexpectFromVitest(expect.any);\n",
    );
}

#[test]
fn a_type_is_imported_as_one() {
    let rule = "{ language: typescript, rule: { kind: type_identifier, regex: ^Old$ }, fix: '{{vitest#Mock}}' }";
    let (typed, mixed) = ("import type { Mock } from 'vitest';\n", "import { vi } from 'vitest';\n");
    check_rules("a.ts", rule, "let a: Old = 'a';\n", &format!("{typed}let a: Mock = 'a';\n"));
    check_rules("a.ts", rule, &format!("{typed}let a: Old;\n"), &format!("{typed}let a: Mock;\n"));
    check_rules(
        "a.ts",
        rule,
        &format!("{mixed}let a: Old;\n"),
        "import { vi, type Mock } from 'vitest';\nlet a: Mock;\n",
    );
}
