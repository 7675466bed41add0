//! Node projects, with each package manager.

use serde_json::{Value, json};

use super::Case;
use super::samples::migrate_sample;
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

/// A project with one test of `code`.
fn project(manifest: &Value, code: &str) -> Case {
    let test = "it('hashes', () => require('assert').strictEqual(require('../lib').hash('a'), '0cc175b9'));\n";
    let files = [("package.json", &*manifest.to_string()), ("lib.js", code), ("test/lib.test.js", test)];
    Case::new(Folder::new(files), "node22")
}

const HASH: &str = "const crypto = require('crypto');\n\
    exports.hash = (text) => new crypto.Hash('md5').update(new Buffer(text, 'utf8')).digest('hex').slice(0, 8);\n";

#[test]
fn yarn_and_jest_pass() {
    let manifest = json!({ "packageManager": "yarn@1.22.22", "scripts": { "test": "jest" }, "devDependencies": { "jest": "29.7.0" } });
    let result = project(&manifest, HASH).passes(&[]);
    assert_eq!((&result["tests"]["passing"], &result["coverage"]["after"]), (&json!(1), &json!(100.0)));
}
