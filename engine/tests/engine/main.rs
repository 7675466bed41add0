//! The engine through its public interface: rules and text in, text and leftovers out.

mod cache;
mod changes;
mod data_files;
mod ecosystem;
mod fast_path;
mod file_operations;
mod fixer;
mod gradle;
mod java_imports;
mod java_resolver;
mod javascript;
mod loading;
mod maven;
mod navigation;
mod operations;
mod precedence;
mod python_resolver;
mod templates;
mod writing;

use std::sync::Arc;

use portwright_engine::rule::yaml;
use portwright_engine::run::{self, Options, Rewrite};
use portwright_engine::syntax::language;
use portwright_engine::{Context, Literals, Meta, Node, Pack, Project, Reach, Rule, Trigger};

fn pack(rules: &str) -> Pack {
    Pack::new("test", "", yaml::from_text("rules.yml", rules).unwrap())
}

fn language_of(path: &str) -> language::Lang {
    language::of_file(path.as_ref(), || None).unwrap()
}

/// A rule for the language of `path`, as one YAML document.
fn rule(path: &str, id: &str, pattern: &str, fix: &str) -> String {
    let rule = serde_json::json!({ "id": id, "language": language_of(path).name(), "rule": { "pattern": pattern }, "fix": fix });
    format!("{rule}\n---\n")
}

fn rewrite(pack: Pack, files: &[(&str, &str)]) -> Rewrite {
    let result = run::rewrite(&Project::in_memory(files.iter().copied()), &[pack], &Options::default());
    for (path, before) in files {
        assert_eq!(
            replay(&result, path, before),
            result.text_of(path).unwrap_or_default(),
            "the reported edits give other text"
        );
    }
    result
}

/// Applies the edits as a program that reads the JSON would.
fn replay(result: &Rewrite, path: &str, before: &str) -> String {
    let text = portwright_engine::Text::from(before);
    let offset = |line, column| {
        let mut offsets = before.char_indices().map(|(at, _)| at).chain([before.len()]);
        offsets.find(|&at| (text.position(at).line, text.position(at).column) == (line, column)).unwrap()
    };
    let (mut after, mut from) = (String::new(), 0);
    for edit in result.edits.iter().filter(|edit| edit.path == path) {
        after += &before[from..offset(edit.line, edit.column)];
        after += &edit.replacement;
        from = offset(edit.end_line, edit.end_column);
    }
    after + &before[from..]
}

fn codes(result: &Rewrite) -> Vec<&str> {
    result.leftovers.iter().map(|leftover| leftover.code.as_str()).collect()
}

#[track_caller]
fn check_rules(path: &str, rules: &str, before: &str, after: &str) {
    let result = rewrite(pack(rules), &[(path, before)]);
    assert_eq!(result.text_of(path).unwrap(), after);
    assert_eq!(result.leftovers, []);
    assert_eq!(result.skipped, []);
}

#[track_caller]
fn check(path: &str, pattern: &str, fix: &str, before: &str, after: &str) {
    check_rules(path, &rule(path, "rule", pattern, fix), before, after);
}

#[track_caller]
fn check_refused(path: &str, pattern: &str, fix: &str, before: &str, code: &str) {
    let result = rewrite(pack(&rule(path, "rule", pattern, fix)), &[(path, before)]);
    assert_eq!(result.text_of(path).unwrap(), before);
    assert_eq!(codes(&result), [code]);
}

/// A Rust rule that is called with each Python name `word`.
struct OnName<F> {
    meta: Meta,
    word: &'static str,
    act: F,
}

fn on_name(meta: Meta, word: &'static str, act: impl Fn(Node, &mut Context) + Send + Sync + 'static) -> Arc<dyn Rule> {
    Arc::new(OnName { meta, word, act })
}

impl<F: Fn(Node, &mut Context) + Send + Sync> Rule for OnName<F> {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        let literals = Literals::any_word([self.word]);
        Trigger::Nodes {
            language: portwright_engine::language::PYTHON,
            kinds: vec!["identifier"],
            literals,
            reach: Reach::Member,
        }
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        (self.act)(node, context);
    }
}

/// Runs build actions, written as a YAML list, on every module. A second run must find nothing to do.
#[track_caller]
fn build(actions: &str, files: &[(&str, &str)]) -> Rewrite {
    let rules = || pack(&format!("{{ id: build, language: build, build: {actions} }}"));
    let result = rewrite(rules(), files);
    let after: Vec<_> = files.iter().map(|(path, _)| (*path, result.text_of(path).unwrap())).collect();
    let after: Vec<_> = after.iter().map(|(path, text)| (*path, &**text)).collect();
    assert!(rewrite(rules(), &after).edits.is_empty(), "a second run changes more");
    result
}

#[track_caller]
fn check_build(actions: &str, path: &str, before: &str, after: &str) {
    let result = build(actions, &[(path, before)]);
    assert_eq!(result.text_of(path).unwrap(), after);
    assert_eq!(result.leftovers, []);
}
