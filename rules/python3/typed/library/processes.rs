use std::sync::Arc;

use portwright_engine::language::python::types::{argument, call_on, keyword, last_name, positional, receiver};
use portwright_engine::{Meta, Node, Rule, Safety};

use super::call_into;
use crate::python3::typed::rule::{Outcome, View, appended, change, leftover, on_names};

pub(super) fn rule() -> Arc<dyn Rule> {
    let message =
        "A pipe to a process is buffered unless `bufsize=0` is given, and `getstatusoutput` gives the exit code.";
    let meta = Meta::new("processes", Safety::Review, message)
        .corner("Without a buffer, `read(n)` can give fewer bytes than were asked for.")
        .examples(include_str!("processes.examples.yml"));
    on_names(meta, &["Popen", "getstatusoutput", "read"], check)
}

fn check<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    match name.text() {
        "Popen" => change(appended(
            call_into("subprocess", name, view).filter(|&call| needs_no_buffer(call, view))?,
            "bufsize=0",
        )?),
        "read" => short_read(name, view),
        _ => wait_status(call_into("commands", name, view)?, view),
    }
}

/// Whether the project talks to this process while it runs, so that data must not wait in a buffer.
fn needs_no_buffer<'p>(call: Node<'p>, view: View<'_, 'p>) -> bool {
    let is_pipe =
        |stream| keyword(call, stream).is_some_and(|value| last_name(value) == "PIPE" || value.text() == "-1");
    let is_written = || {
        let mut pipes =
            view.types.reads_of("stdin").filter(|&pipe| receiver(pipe).is_some_and(|owner| owner.text() != "sys"));
        pipes.any(|pipe| call_on(pipe).is_none_or(|method| last_name(method) != "close"))
    };
    let is_polled =
        || view.resolver.scopes(call).is_some_and(|scopes| scopes.imports().any(|each| each.text().contains("select")));
    let is_spread =
        call.field("arguments").is_some_and(|list| list.named_children().any(|each| each.kind().ends_with("_splat")));
    argument(call, 1, "bufsize").is_none()
        && !is_spread
        && ((is_pipe("stdin") && is_written()) || (is_pipe("stdout") && is_polled()))
}

/// `p.stdout.read(n)` in a file where a process loses its buffer.
fn short_read<'p>(name: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let pipe = receiver(name.parent()?).filter(|&pipe| last_name(pipe) == "stdout")?;
    positional(call_on(pipe)?).next().filter(|size| size.text() != "1")?;
    let mut calls = view.types.reads_of("Popen").filter(|read| read.file() == name.file()).filter_map(Node::parent);
    calls.find(|&call| call.kind() == "call" && needs_no_buffer(call, view))?;
    leftover("short-read", "without a buffer this can give fewer bytes than it asks for; read until there are enough")
}

/// The status was that of `wait`, which equals the exit code only when both are zero.
fn wait_status<'p>(call: Node<'p>, view: View<'_, 'p>) -> Outcome {
    let only_tests_zero = |status: Node| {
        let parent = status.parent().map_or("", Node::kind);
        let other = status.next_named_sibling().or(status.previous_named_sibling());
        status.field_name() == "condition"
            || parent == "not_operator"
            || (parent == "comparison_operator" && other.is_some_and(|other| other.text() == "0"))
    };
    let parent = call.parent()?;
    let is_harmless = match (parent.kind(), parent.field("left").filter(|left| left.kind().contains("pattern"))) {
        ("expression_statement", _) => true,
        ("subscript", _) => parent.field("subscript")?.text() != "0" || only_tests_zero(parent),
        ("assignment", Some(targets)) => targets.named_child(0).is_some_and(|status| {
            view.resolver.variable(status).is_some_and(|variable| variable.reached_by(status).all(only_tests_zero))
        }),
        _ => false,
    };
    (!is_harmless).then(|| {
        leftover("wait-status", "the status is now the exit code itself, where it was 256 times that; drop any `>> 8`")
    })?
}
