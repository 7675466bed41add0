//! Writes a list comprehension as the loop that it was in Python 2.

use portwright_engine::{Edit, Node, Part};

/// The loop in place of `name = [...]` or of a comprehension that is a statement, if it is one of those.
pub(super) fn as_loop(comprehension: Node) -> Option<Edit> {
    let (text, parent) = (comprehension.tree().text(), comprehension.parent()?);
    let (statement, list) = match parent.kind() {
        "assignment" => {
            (parent.parent()?, Some(parent.field("left").filter(|left| left.kind() == "identifier")?.text()))
        }
        _ => (parent, None),
    };
    let is_alone = statement.kind() == "expression_statement"
        && statement.named_children().count() == 1
        && text.starts_line(statement.start())
        && statement.next_sibling().is_none_or(|next| next.kind() != ";");
    if !is_alone || comprehension.descendants().any(|node| node.is_comment() || Some(node.text()) == list) {
        return None;
    }
    let mut line_break = format!("{}{}", text.newline(statement.start()), text.indentation(statement.start()));
    let mut parts = Vec::from_iter(list.map(|list| Part::from(format!("{list} = []{line_break}"))));
    let operand = |node: Node| match node.text().contains(['\n', '\r']) && !node.tree().language().is_primary(node) {
        true => vec![Part::from("("), node.into(), ")".into()],
        false => vec![node.into()],
    };
    for clause in comprehension.named_children().skip(1) {
        match (clause.field("left"), &clause.fields("right").collect::<Vec<_>>()[..]) {
            (Some(target), &[source]) => {
                parts.extend([vec!["for ".into()], operand(target), vec![" in ".into()], operand(source)].concat());
            }
            (Some(_), _) => return None,
            (None, _) => parts.extend([vec!["if ".into()], operand(clause.named_child(0)?)].concat()),
        }
        line_break += if line_break.ends_with('\t') { "\t" } else { text.indent_unit() };
        parts.push(format!(":{line_break}").into());
    }
    let body = comprehension.field("body")?;
    parts.extend(
        list.map_or_else(|| operand(body), |list| vec![format!("{list}.append(").into(), body.into(), ")".into()]),
    );
    Some(Edit::new(statement.file(), statement.range(), parts).enclosing())
}
