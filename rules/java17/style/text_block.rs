//! Lines of text that are joined with `+`.

use std::iter::successors;
use std::sync::Arc;

use portwright_engine::language::java::Resolver;
use portwright_engine::{Change, Edit, Literals, Node, Rule};

use crate::java17::common::syntax;

/// With fewer, a text block is no easier to read.
const FEWEST_LINES: usize = 3;

pub fn rule() -> Arc<dyn Rule> {
    let meta = super::meta("text-block", "A text block holds these lines as they are.")
        .examples(include_str!("text_block.examples.yml"));
    super::optional(meta, &["binary_expression"], Literals::any_text([r#"\n""#]), change)
}

fn is_sum(node: Node) -> bool {
    node.kind() == "binary_expression" && syntax::operator(node) == "+"
}

/// The characters and escapes of a string as written; `None` for Unicode escapes, which act before all others.
fn units(written: &str) -> Option<Vec<&str>> {
    let mut units = Vec::new();
    let mut rest = written;
    while let Some(first) = rest.chars().next() {
        let length = if first == '\\' { 2 } else { first.len_utf8() };
        let (unit, after) = rest.split_at_checked(length)?;
        let is_odd_blank = first != ' ' && (first.is_whitespace() || first.is_control());
        // An octal escape could take in the digits of the next literal.
        if is_odd_blank || unit == r"\u" || (first == '\\' && unit.ends_with(|last: char| last.is_ascii_digit())) {
            return None;
        }
        units.push(unit);
        rest = after;
    }
    Some(units)
}

fn change(_: Resolver, sum: Node) -> Option<Change> {
    if !is_sum(sum) || sum.parent().is_some_and(is_sum) {
        return None;
    }
    let spine = successors(Some(sum), |node| node.field("left").filter(|_| is_sum(*node)));
    let operands = spine.map(|node| if is_sum(node) { node.field("right") } else { Some(node) });
    let mut pieces = operands.map(|operand| units(syntax::string_content(operand?)?)).collect::<Option<Vec<_>>>()?;
    pieces.reverse();
    let ends_line = |piece: &Vec<&str>| piece.last() == Some(&r"\n");
    let all = pieces.concat();
    let is_lined =
        pieces.len() >= FEWEST_LINES && pieces[..pieces.len() - 1].iter().all(ends_line) && !all.contains(&r"\r");
    let text = sum.tree().text();
    let second_line = text.next_line(sum.start());
    if !is_lined || second_line > sum.end() || syntax::has_comment(sum) {
        return None;
    }
    let (newline, indentation) = (text.newline(sum.start()), text.indentation(second_line));
    let lines: Vec<_> = all.split(|unit| *unit == r"\n").collect();
    let (last, whole) = lines.split_last()?;
    // The closing quotes mark the margin, unless a line of the text does.
    let has_margin = lines.iter().any(|line| line.first().is_some_and(|first| *first != " "));
    let indented = |line: String| if line.is_empty() { line } else { format!("{indentation}{line}") };
    let mut written: Vec<_> = whole.iter().map(|line| indented(escaped(line))).collect();
    match escaped(last) {
        last if last.is_empty() || (has_margin && !last.ends_with('"')) => {
            written.push(format!("{indentation}{last}\"\"\""))
        }
        last => written.extend([format!("{indentation}{last}\\"), format!("{indentation}\"\"\"")]),
    }
    Some(Edit::replace(sum, format!("\"\"\"{newline}{}", written.join(newline))).into())
}

/// One line as a text block must spell it.
fn escaped(line: &[&str]) -> String {
    let mut quotes = 0;
    let spelled = line.iter().enumerate().map(|(index, &unit)| {
        quotes = if unit == r#"\""# { quotes + 1 } else { 0 };
        match unit {
            r#"\""# if quotes % 3 != 0 => "\"",
            r"\'" => "'",
            " " if index + 1 == line.len() => r"\s",
            unit => unit,
        }
    });
    spelled.collect()
}
