//! An `instanceof` whose next step is a cast into a variable.

use std::iter::successors;
use std::sync::Arc;

use portwright_engine::language::java::{Meaning, Resolver};
use portwright_engine::{Answer, Change, Edit, Literals, Node, Rule};

use crate::java17::common::syntax::{self, bare};
use crate::java17::common::variables;

pub fn rule() -> Arc<dyn Rule> {
    let meta = super::meta("pattern-instanceof", "`instanceof` can declare the variable that the cast fills.")
        .examples(include_str!("pattern_instanceof.examples.yml"));
    super::optional(meta, &["instanceof_expression"], Literals::any_word(["instanceof"]), change)
}

/// The whole expression of which `part` is an operand of this operator.
fn chain<'t>(part: Node<'t>, operator: &str) -> Node<'t> {
    let joined = |part: &Node<'t>| {
        syntax::bracketed(*part)
            .parent()
            .filter(|parent| parent.kind() == "binary_expression" && syntax::operator(*parent) == operator)
    };
    syntax::bracketed(successors(Some(part), joined).last().unwrap_or(part))
}

fn change(java: Resolver, test: Node) -> Option<Change> {
    let (subject, class) = (test.field("left").filter(|left| left.kind() == "identifier")?, test.field("right")?);
    let negation = syntax::bracketed(test)
        .parent()
        .filter(|parent| parent.kind() == "unary_expression" && syntax::operator(*parent) == "!");
    let condition = negation.map_or_else(|| chain(test, "&&"), |negation| chain(negation, "||"));
    let statement =
        condition.parent().filter(|parent| parent.kind() == "if_statement" && test.field("name").is_none())?;
    let (consequence, alternative) = (statement.field("consequence")?, statement.field("alternative"));
    let declaration = if negation.is_some() {
        let last = if consequence.kind() == "block" { consequence.named_children().last()? } else { consequence };
        let leaves = matches!(last.kind(), "return_statement" | "throw_statement" | "continue_statement");
        let breaks = consequence.descendants().any(|node| node.kind() == "break_statement");
        statement.next_named_sibling().filter(|_| {
            leaves && !breaks && alternative.is_none() && statement.parent().is_some_and(|it| it.kind() == "block")
        })?
    } else {
        consequence.named_child(0).filter(|_| consequence.kind() == "block")?
    };
    let declarator = syntax::sole_declarator(declaration).filter(|declarator| variables::is_local(*declarator))?;
    let cast = Some(bare(declarator.field("value")?))
        .filter(|cast| cast.kind() == "cast_expression" && cast.fields("type").count() == 1)?;
    let name = syntax::name(declarator);
    let is_class =
        |written: Option<Node>| written.is_some_and(|written| syntax::squeezed(written) == syntax::squeezed(class));
    let modifiers = declaration.child_of_kind("modifiers").map_or("", Node::text);
    let text = test.tree().text();
    // A comment beside or above the declaration would be left to describe something else.
    let is_commented = syntax::has_comment(declaration)
        || declaration.next_sibling().is_some_and(|next| next.is_comment() && !text.starts_line(next.start()));
    if !is_class(declaration.field("type"))
        || !is_class(cast.field("type"))
        || bare(cast.field("value")?).text() != subject.text()
        || !matches!(modifiers, "" | "final")
        || is_commented
    {
        return None;
    }
    // The new variable is in scope in the rest of the condition, and after an `if` whose `else` always leaves.
    let outermost =
        successors(Some(statement), |inner| inner.parent().filter(|outer| outer.kind().ends_with("_statement")))
            .last()?;
    let mut later = successors(outermost.next_sibling(), |node| node.next_sibling()).filter(|_| alternative.is_some());
    if syntax::mentions(condition, name)
        || later.any(|node| syntax::mentions(node, name))
        || !keeps_value(java, subject, test, condition)
    {
        return None;
    }
    // Java 17 rejects a pattern that cannot fail.
    if java.is_assignable(&java.erasure(&java.type_of(subject).ok()?), &java.erasure(&java.type_of(class).ok()?))
        != Answer::No
        && !java.type_of(subject).ok()?.is("java.lang.Object")
    {
        return None;
    }
    let modifier = (!modifiers.is_empty()).then(|| Edit::insert_before(class, "final "));
    let edits = [Edit::insert_after(class, format!(" {name}")), delete_with_gap(declaration)];
    Some(modifier.into_iter().chain(edits).collect::<Change>()).filter(|_| syntax::last_name(class) != "Object")
}

/// Whether the rest of the condition leaves the tested variable alone.
fn keeps_value(java: Resolver, subject: Node, test: Node, condition: Node) -> bool {
    let mut rest = condition.descendants().filter(|node| node.start() >= test.end());
    match java.meaning(subject) {
        Ok(Meaning::Local(_)) => !rest.any(|node| node.text() == subject.text() && variables::write_to(node).is_some()),
        _ => !rest.any(|node| node.tree().language().has_effect(node)),
    }
}

/// Deletes a statement, and the blank line after it that would otherwise open a block or follow another.
fn delete_with_gap(statement: Node) -> Edit {
    let text = statement.tree().text();
    let mut lines = text.with_its_lines(statement.range());
    let before = text[..lines.start].trim_end();
    let follows_gap = before.ends_with('{') || text.next_line(before.len()) < lines.start;
    if lines == statement.range() || !follows_gap || !text.ends_line(lines.end) {
        return Edit::delete(statement);
    }
    lines.end = text.next_line(lines.end);
    Edit::new(statement.file(), lines, [])
}
