//! Writing Java in the layout of its file.

mod assert_throws;
mod prologue;

use portwright_engine::{Change, Edit, Node, Part, Refusal};

pub use assert_throws::Expectation;
pub use prologue::Prologue;

use super::model::{Source, TestClass, syntax};

pub type Outcome = Result<Change, Refusal>;

/// Fills `template` for `site`. `{{name}}` is a symbol, `$0` to `$9` are `values`, a tab is one level of indentation,
/// and later lines are indented as that of `site` is.
pub fn code(source: Source, site: Node, template: &str, values: &[&str]) -> Result<Vec<Part>, Refusal> {
    let text = site.tree().text();
    let (mut parts, mut written, mut rest) = (Vec::new(), String::new(), template);
    while let Some(next) = rest.chars().next() {
        if let Some((name, after)) = rest.strip_prefix("{{").and_then(|rest| rest.split_once("}}")) {
            let spelled = site.tree().language().semantics().spell(source.project, site, name)?;
            parts.extend([std::mem::take(&mut written).into(), Part::Symbol { text: spelled, name: name.into() }]);
            rest = after;
            continue;
        }
        rest = &rest[next.len_utf8()..];
        let value = rest.chars().next().and_then(|digit| values.get(digit.to_digit(10)? as usize));
        match (next, value) {
            ('$', Some(value)) => {
                written.push_str(value);
                rest = &rest[1..];
            }
            ('\t', _) => written.push_str(text.indent_unit()),
            ('\n', _) => {
                written.push_str(text.newline(site.start()));
                written.push_str(if rest.starts_with('\n') { "" } else { text.indentation(site.start()) });
            }
            _ => written.push(next),
        }
    }
    parts.push(written.into());
    parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
    Ok(parts)
}

/// Replaces `node`, and lets go of the imports of what it named.
pub fn replace(source: Source, node: Node, template: &str, values: &[&str]) -> Outcome {
    let edit = Edit::new(node.file(), node.range(), code(source, node, template, values)?);
    Ok(Change::from(edit).releasing_names_in(node))
}

pub fn insert(source: Source, site: Node, at: usize, template: &str, values: &[&str]) -> Outcome {
    Ok(Edit::new(site.file(), at..at, code(source, site, template, values)?).into())
}

pub fn delete(node: Node) -> Change {
    Change::from(Edit::delete(node)).releasing_names_in(node)
}

/// Gives an annotation another name, and keeps its elements.
pub fn rename_annotation(source: Source, annotation: Node, name: &str) -> Outcome {
    replace(source, annotation.field("name").unwrap_or(annotation), &format!("{{{{{name}}}}}"), &[])
}

/// Adds an annotation after those that `declaration` has.
pub fn annotate(source: Source, declaration: Node, template: &str, values: &[&str]) -> Outcome {
    let modifiers = declaration.child_of_kind("modifiers");
    let tokens = modifiers.into_iter().flat_map(Node::children).chain(declaration.children());
    let mut others =
        tokens.filter(|node| Some(*node) != modifiers && !syntax::is_annotation(*node) && !node.is_extra());
    let first = others.next().unwrap_or(declaration);
    insert(source, first, first.start(), &format!("{template}{}", separator(first)), values)
}

/// What parts two annotations where `node` stands.
pub fn separator(node: Node) -> &'static str {
    if node.tree().text().starts_line(node.start()) { "\n" } else { " " }
}

/// The first of the comments that stand right above `member`, else itself.
fn with_comments(member: Node<'_>) -> Node<'_> {
    let text = member.tree().text();
    let above = |node: &Node<'_>, comment: &Node| {
        comment.is_comment()
            && text.starts_line(comment.start())
            && text.next_line(comment.end()) >= text.line_start(node.start())
    };
    std::iter::successors(Some(member), |node| node.previous_sibling().filter(|it| above(node, it)))
        .last()
        .unwrap_or(member)
}

/// Deletes from `first` to `last` with their lines, and a blank line that would then part nothing.
pub fn delete_lines(first: Node, last: Node) -> Edit {
    let text = first.tree().text();
    let mut range = text.with_its_lines(first.start()..last.end());
    let before = text[..range.start].trim_end();
    let follows_gap =
        before.is_empty() || before.ends_with('{') || text[before.len()..range.start].matches('\n').count() > 1;
    if range.end == text.line_start(range.end) && follows_gap && text.ends_line(range.end) {
        range.end = text.next_line(range.end);
    }
    Edit::new(first.file(), range, [])
}

/// Deletes a member with its documentation.
pub fn delete_member(member: Node) -> Change {
    let first = Some(with_comments(member)).filter(|first| first.text().starts_with("/**")).unwrap_or(member);
    Change::from(delete_lines(first, member)).releasing_names_in(member)
}

/// Adds members above `member` and its comments.
pub fn add_before(source: Source, member: Node, template: &str, values: &[&str]) -> Outcome {
    let first = with_comments(member);
    let text = first.tree().text();
    if !text.starts_line(first.start()) {
        return insert(source, first, first.start(), &format!("{template}\n\n"), values);
    }
    // At the start of the line it is clear of a deletion of that line.
    let (at, newline) = (text.line_start(first.start()), text.newline(first.start()));
    let mut parts = vec![text.indentation(at).into()];
    parts.extend(code(source, first, template, values)?);
    parts.push(newline.repeat(2).into());
    Ok(Edit::new(first.file(), at..at, parts).into())
}

/// Adds members between the fields and the methods of `class`.
pub fn add_member(class: TestClass, template: &str, values: &[&str]) -> Outcome {
    if let Some(first) = class.methods().next() {
        return add_before(class.source, first, template, values);
    }
    let brace = class.node().field("body").and_then(|body| body.children().last()).unwrap_or(class.node());
    let indented = format!("\n\t{}\n", template.replace('\n', "\n\t").replace("\n\t\n", "\n\n"));
    insert(class.source, brace, brace.start(), &indented, values)
}
