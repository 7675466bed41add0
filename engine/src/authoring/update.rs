//! Records what a rule wrote as what its test expects, changing nothing else in the file.

use super::Recorded;
use crate::source::Text;
use crate::syntax::language;
use crate::syntax::{Node, Tree};

/// `yaml` with the recorded text of the document `id` replaced by the actual one; `None` if it is not written out there.
pub fn accept(yaml: &str, id: &str, recorded: &Recorded) -> Option<String> {
    let tree = Tree::parse(language::named("yaml")?, yaml).ok()?;
    let mut documents = tree.root().named_children();
    let is_named = |document: &Node| child(*document, "id").is_none_or(|value| scalar(value).as_deref() == Some(id));
    let value = recorded.keys.iter().try_fold(documents.find(is_named)?, |node, key| child(node, key))?;
    let end = value.start() + value.text().trim_end().len();
    Some([&yaml[..value.start()], &written(tree.text(), value, &recorded.actual), &yaml[end..]].concat())
}

/// The value under a key of a mapping, or at an index of a sequence.
fn child<'t>(node: Node<'t>, key: &str) -> Option<Node<'t>> {
    let collection =
        node.descendants().find(|node| node.kind().ends_with("_mapping") || node.kind().ends_with("_sequence"))?;
    if collection.kind().ends_with("_sequence") {
        return collection.named_child(key.parse().ok()?);
    }
    collection.named_children().find(|pair| pair.field("key").and_then(scalar).as_deref() == Some(key))?.field("value")
}

fn scalar(node: Node) -> Option<String> {
    ast_grep_config::from_str(&format!("{}\n", node.text())).ok()
}

fn written(file: &Text, old: Node, text: &str) -> String {
    let in_braces = old.ancestors().any(|outer| matches!(outer.kind(), "flow_mapping" | "flow_sequence"));
    let is_block = (text.contains('\n') || old.kind() == "block_node") && !in_braces && file.ends_line(old.end());
    if !is_block
        || text.starts_with([' ', '\t', '\n'])
        || text.contains(|character: char| character.is_control() && !"\n\t".contains(character))
    {
        // A JSON string is a YAML one.
        return serde_json::Value::from(text).to_string();
    }
    let column = old.parent().map_or(0, |pair| pair.start() - file.line_start(pair.start()));
    let indented = |line: &str| {
        format!("{}{}{line}", file.newline(old.start()), " ".repeat(if line.is_empty() { 0 } else { column + 2 }))
    };
    format!("|{}", text.trim_end().lines().map(indented).collect::<String>())
}
