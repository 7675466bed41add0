//! Putting statements inside `assertThrows`.

use portwright_engine::{Change, Edit, Node, Part, Refusal};

use super::{Outcome, code, insert};

use crate::junit5::model::Source;

const OPENING: &str = "{{org.junit.jupiter.api.Assertions.assertThrows}}(";

/// What is written round the statements that must throw.
#[derive(Default)]
pub struct Expectation {
    /// Stands before `assertThrows`.
    pub before: Vec<Part>,
    /// The exception's class, as an expression.
    pub class: Vec<Part>,
    /// Stands after it, with the line breaks that it needs.
    pub after: Vec<Part>,
}

impl Expectation {
    /// Wraps `statements`, which end the block `body`.
    pub fn wrap(self, source: Source, body: Node, statements: &[Node]) -> Outcome {
        let (file, text) = (body.file(), body.tree().text());
        let opening = |site, end: &str| {
            Ok::<_, Refusal>(
                [
                    self.before.clone(),
                    code(source, site, OPENING, &[])?,
                    self.class.clone(),
                    code(source, site, end, &[])?,
                ]
                .concat(),
            )
        };
        let at = |offset: usize, parts: Vec<Part>| Edit::new(file, offset..offset, parts);
        let (Some(&first), Some(&last)) = (statements.first(), statements.last()) else {
            let brace = body.children().last().unwrap_or(body);
            let indented = if text.starts_line(brace.start()) { "\t" } else { "\n\t" };
            let parts = [code(source, brace, indented, &[])?, opening(brace, ", () -> {});\n")?].concat();
            return Ok(at(brace.start(), parts).into());
        };
        let trailing = last.next_sibling().filter(|next| next.is_comment() && next.start() < text.line_end(last.end()));
        let end = trailing.unwrap_or(last).end();
        let change = match first.named_child(0).filter(|_| first == last && first.kind() == "expression_statement") {
            Some(expression) => {
                Change::from(at(first.start(), opening(first, ", () -> ")?)).and(Edit::insert_after(expression, ")"))
            }
            None if !text.starts_line(first.start()) => {
                Change::from(at(first.start(), opening(first, ", () -> { ")?)).and(Edit::insert_after(last, " });"))
            }
            None => Change::from(at(first.start(), opening(first, ", () -> {\n\t")?))
                .and(indent(first, end))
                .and(insert(source, first, end, "\n});", &[])?),
        };
        Ok(if self.after.is_empty() { change } else { change.and(at(end, self.after)) })
    }
}

/// Indents the lines after that of `first`, up to `end`. Insertions leave room for other rules' edits in those lines.
fn indent(first: Node, end: usize) -> Change {
    let text = first.tree().text();
    let lines = std::iter::successors(Some(text.next_line(first.start())), |&line| Some(text.next_line(line)));
    let is_code = |&line: &usize| {
        let node = first.tree().covering(line - 1..line + 1);
        !text.ends_line(line) && node.kind() != "string_literal" && node.ancestor(&["string_literal"]).is_none()
    };
    let lines = lines.take_while(|&line| line < end).filter(is_code);
    lines.map(|line| Edit::text(first.file(), line..line, text.indent_unit())).collect()
}
