//! Node projects, with each package manager.

use serde_json::{Value, json};

use super::samples::migrate_sample;
use super::{Case, problems};
use crate::common::Folder;

const BRANCH: &str = "portwright/node22";

#[test]
fn the_javascript_sample_passes_with_npm_and_node_test() {
    let case = migrate_sample("node18-javascript", "node22");
    let lock: Value = case.project.git(&format!("show {BRANCH}:package-lock.json")).json();
    assert_eq!(lock["packages"][""]["engines"]["node"], "22.x");
    assert!(!lock.to_string().contains("\"resolved\""));
}

#[test]
fn the_typescript_sample_passes_with_pnpm_and_vitest() {
    let case = migrate_sample("node18-typescript", "node22");
    assert!(case.project.git(&format!("show {BRANCH}:pnpm-lock.yaml")).text().contains("'@types/node@22."));
}

#[test]
fn an_application_goes_from_20_to_24() {
    let manifest =
        json!({ "engines": { "node": "20.x" }, "scripts": { "test": "node --throw-deprecation --test test/" } });
    let code = "const fs = require('fs'), util = require('util');\n\
        exports.folders = (top) => fs.readdirSync(top, { withFileTypes: true }).map((it) => it.isFile() && it.path);\n\
        exports.mode = (name) => (util.isString(name) ? fs.R_OK : 0);\n";
    let test = "const { folders, mode } = require('../lib'), assert = require('assert');\n\
        require('node:test')('lists', () => assert.deepStrictEqual([folders('test'), mode('a')], [['test'], 4]));\n";
    let files = [("package.json", &*manifest.to_string()), ("lib.js", code), ("test/lib.test.js", test)];
    let case = Case::new(Folder::new(files), "node24");
    assert_eq!(case.passes(&["--from", "node20"])["tests"]["passing"], 1);
    assert_eq!(case.project.git("show portwright/node24:package.json").json()["engines"]["node"], "24.x");
}

/// A project with one test of `code`.
fn project(manifest: &Value, code: &str) -> Case {
    let test = "it('hashes', () => require('assert').strictEqual(require('../lib').hash('a'), '0cc175b9'));\n";
    let files = [("package.json", &*manifest.to_string()), ("lib.js", code), ("test/lib.test.js", test)];
    Case::new(Folder::new(files), "node22")
}

const HASH: &str = "const crypto = require('crypto');\n\
    exports.hash = (text) => new crypto.Hash('md5').update(new Buffer(text, 'utf8')).digest('hex').slice(0, 8);\n";

/// Every test passes, and coverage and assertions were both watched.
#[track_caller]
fn is_fully_measured(result: &Value) {
    assert_eq!((&result["tests"]["passing"], &result["coverage"]["after"]), (&json!(1), &json!(100.0)));
    assert_eq!(result["unverified"]["checks"], json!([]));
}

#[test]
fn yarn_and_jest_pass_under_the_scripts_own_node_options() {
    let scripts = json!({ "test": "NODE_OPTIONS=--experimental-vm-modules jest" });
    let manifest =
        json!({ "packageManager": "yarn@1.22.22", "scripts": scripts, "devDependencies": { "jest": "29.7.0" } });
    is_fully_measured(&project(&manifest, HASH).passes(&[]));
}

#[test]
fn jest_24_passes() {
    let manifest = json!({ "scripts": { "test": "jest --env node" }, "devDependencies": { "jest": "24.9.0" } });
    is_fully_measured(&project(&manifest, HASH).passes(&[]));
}

#[test]
fn neither_a_failing_test_nor_one_that_hangs_hides_the_next_command() {
    let manifest = json!({ "scripts": { "test": "mocha --bail && { node smoke.js || true; }" }, "devDependencies": { "mocha": "10.8.2" } });
    let case = project(&manifest, HASH);
    case.project.write(
        "test/first.js",
        "it('fails', () => { throw new Error('no database'); });\nit('hangs', () => { for (;;); });\n",
    );
    case.project.write("smoke.js", "process.exitCode = process.version.startsWith('v18') ? 0 : 1;\n");
    case.project.commit();
    let result = case.fails(&["--timeout", "60"], "behaviour_change");
    assert_eq!(problems(&result), ["`node smoke.js` fails"]);
    assert_eq!(result["unverified"]["failing"], json!(["test/first.js.fails", "test/first.js.hangs"]));
    assert_eq!(result["tests"]["passing"], 1);
}
