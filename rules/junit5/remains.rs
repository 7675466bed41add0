//! The check, after the sources are rewritten, that nothing has moved by half.

use std::sync::Arc;

use portwright_engine::language::JAVA;
use portwright_engine::{Change, Context, FileId, Meta, Native, Node, Project, Rule, Safety, Site};
use rustc_hash::FxHashSet;

use super::groups::Groups;
use super::model::{Source, is_old_import};
use super::source_rule::prepare;
use super::write;

pub fn rule() -> Arc<dyn Rule> {
    let message = "Removes the imports of JUnit 3 and 4 that nothing uses. Takes back a class hierarchy in which \
        something of them is left, or that a suite of theirs still runs.";
    let meta = Meta::new("junit5-remains", Safety::Safe, message).examples(include_str!("remains.examples.yml"));
    Native::on_project(meta.language(JAVA).phase(1).joins_groups(), check_project).preparing(prepare).shared()
}

fn check_project(context: &mut Context) {
    let (project, groups) = (context.project(), Groups::of(context.project()));
    let moved: FxHashSet<_> = groups.moved(project).collect();
    let moving: FxHashSet<_> = moved.iter().map(|&file| groups.name(file)).collect();
    for source in Source::all(project) {
        let group = groups.name(source.file().id());
        context.join(&group);
        match first_use(source) {
            Some(site) if moving.contains(&group) => {
                context.leftover(
                    site,
                    "no-counterpart",
                    format!("no rule rewrites `{}` in this place", first_line(site)),
                );
            }
            Some(_) => {}
            None => drop_imports(source, context),
        }
    }
    for &(suite, run) in groups.runs.iter().filter(|(_, run)| moved.contains(run)) {
        if let Some(site) = Source::involved(project, suite).and_then(first_use) {
            context.join(groups.name(run));
            context.leftover(
                site,
                "run-by-junit4",
                format!("JUnit 3 or 4 is still asked to run {}", name(project, run)),
            );
        }
    }
    for (script, run) in groups.heirs_in_other_languages(project, &moved) {
        let Ok(text) = project.file(script).text() else { continue };
        context.join(groups.name(run));
        let reason = format!("code that is not Java builds on {}", name(project, run));
        context.leftover(Site { file: script, text, range: 0..0 }, "other-language", reason);
    }
}

fn name(project: &Project, file: FileId) -> &str {
    project.file(file).name().trim_end_matches(".java")
}

fn first_line<'a>(node: Node<'a>) -> &'a str {
    node.text().lines().next().unwrap_or("")
}

fn first_use(source: Source<'_>) -> Option<Node<'_>> {
    let calls = source.old_calls().filter(|(_, owner)| owner.is_ok()).map(|(call, _)| call);
    source.old_types().map(|(node, _)| node).chain(calls).next()
}

fn drop_imports(source: Source, context: &mut Context) {
    let imports: Vec<_> = source.imports().filter(|import| is_old_import(*import)).collect();
    let runs = imports.chunk_by(|one, next| one.next_sibling() == Some(*next));
    let change: Change = runs.map(|run| write::delete_lines(run[0], run[run.len() - 1])).collect();
    if let Some(&first) = imports.first() {
        context.rewrite(first, change);
    }
}
