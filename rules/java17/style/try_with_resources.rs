//! A `finally` that only closes what was opened for its `try`.

use std::iter::successors;
use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Answer, Change, Edit, Literals, Node, Part, Rule};

use crate::java17::common::syntax::{self, bare, sole_statement};
use crate::java17::common::variables;

pub fn rule() -> Arc<dyn Rule> {
    let meta = super::meta("try-with-resources", "The `try` can close this by itself.")
        .corner(
            "If both the body and close() throw, the body's exception now wins and carries the other as \
         suppressed. A null resource is not closed.",
        )
        .examples(include_str!("try_with_resources.examples.yml"));
    super::optional(
        meta,
        &["try_statement"],
        Literals::any_word(["finally"]).and(Literals::any_word(["close"])),
        change,
    )
}

/// The variable that a statement closes, and whether it tests that for null first.
fn closed_by(statement: Node) -> Option<(Node, bool)> {
    if statement.kind() == "if_statement" && statement.field("alternative").is_none() {
        let (variable, _) = closed_by(sole_statement(statement.field("consequence")?)?)?;
        let test = syntax::squeezed(bare(statement.field("condition")?));
        let name = variable.text();
        return (test == format!("{name}!=null") || test == format!("null!={name}")).then_some((variable, true));
    }
    let call = statement
        .named_child(0)
        .filter(|call| statement.kind() == "expression_statement" && syntax::is_call(*call, "close"))?;
    Some((
        call.field("object").filter(|object| object.kind() == "identifier" && syntax::arguments(call).is_empty())?,
        false,
    ))
}

fn change(java: Resolver, statement: Node) -> Option<Change> {
    let (body, clause) = (statement.field("body")?, statement.child_of_kind("finally_clause")?);
    if body.next_sibling() != Some(clause) || syntax::has_comment(clause) {
        return None;
    }
    let (variable, is_guarded) = closed_by(sole_statement(clause.child_of_kind("block")?)?)?;
    let declaration = statement
        .previous_sibling()
        .filter(|_| statement.parent().is_some_and(|it| it.kind() != "switch_block_statement_group"))?;
    let declarator = syntax::sole_declarator(declaration)
        .filter(|it| variables::is_local(*it) && syntax::name(*it) == variable.text())?;
    if java.is_a(&java.type_of(declaration.field("type")?).ok()?, "java.lang.AutoCloseable") != Answer::Yes
        || syntax::has_comment(declaration)
    {
        return None;
    }
    let writes: Vec<_> = variables::uses(java, declarator).into_iter().filter_map(variables::write_to).collect();
    let is_used_later = successors(statement.next_sibling(), |node| node.next_sibling())
        .any(|node| syntax::mentions(node, variable.text()));
    let (file, initial) = (statement.file(), declarator.field("value")?);
    let (value, end) = match writes[..] {
        _ if is_used_later => return None,
        [] if initial.kind() != "null_literal" => (initial, body.start()),
        [write] if initial.kind() == "null_literal" && is_guarded => {
            let opening =
                write.parent().filter(|it| body.children().nth(1) == Some(*it) && !syntax::has_comment(*it))?;
            let value = write.field("right").filter(|value| !syntax::mentions(*value, variable.text()))?;
            (value, super::next_statement(opening)?.start())
        }
        _ => return None,
    };
    let mut head = vec!["try (".into(), Part::Kept(declaration.start()..initial.start()), value.into(), ") ".into()];
    head.extend(writes.first().map(|opening| Part::Kept(body.start()..opening.start())));
    Some(Change::from_iter([
        Edit::new(file, declaration.start()..end, head),
        Edit::new(file, body.end()..clause.end(), []),
    ]))
}
