//! Carrying a site's comments, line breaks and indentation over to its replacement.

use std::ops::Range;

use similar::{Algorithm, DiffOp};

use super::template::{Probe, Template};
use crate::edit::{Edit, Part};
use crate::source::Text;
use crate::syntax::Node;

/// A token, or a whole capture, which has no text so that any two are alike.
struct Atom<'t> {
    text: Option<&'t str>,
    range: Range<usize>,
}

fn atoms<'t>(root: Node<'t>, within: &Range<usize>, captures: &[Range<usize>]) -> Vec<Atom<'t>> {
    let is_free =
        |node: &Node| !captures.iter().any(|capture| capture.start < node.end() && node.start() < capture.end);
    let tokens = root.descendants().filter(|node| node.is_leaf() && !node.is_extra() && !node.range().is_empty());
    let tokens = tokens.filter(is_free).map(|node| Atom { text: Some(node.text()), range: node.range() });
    let mut atoms: Vec<_> =
        tokens.chain(captures.iter().map(|range| Atom { text: None, range: range.clone() })).collect();
    atoms.retain(|atom| within.start <= atom.range.start && atom.range.end <= within.end);
    atoms.sort_by_key(|atom| (atom.range.start, std::cmp::Reverse(atom.range.end)));
    atoms.dedup_by(|inner, outer| inner.range.start < outer.range.end);
    atoms
}

/// The gaps between the site's tokens that hold a comment or a line break, and that have a counterpart in the
/// template: pairs of the range in the template's text and the range in the file to put there.
pub(super) fn carried_gaps(
    template: &Template,
    probe: &Probe,
    site: Node,
    captures: &[Range<usize>],
) -> Vec<(Range<usize>, Range<usize>)> {
    let text = site.tree().text();
    let source = atoms(site, &site.range(), captures);
    let gap = |atoms: &[Atom], after: usize| atoms[after].range.end..atoms[after + 1].range.start;
    let has_comment =
        |range: &Range<usize>| !text[range.clone()].trim_matches([' ', '\t', '\r', '\n', '\\']).is_empty();
    let matters = |range: &Range<usize>| has_comment(range) || text[range.clone()].contains(['\n', '\r']);
    if !(1..source.len()).any(|next| matters(&gap(&source, next - 1))) {
        return Vec::new();
    }
    let shifted = |range: &Range<usize>| probe.offset + range.start..probe.offset + range.end;
    let holes: Vec<_> = template.holes.iter().filter(|hole| !hole.is_symbol).map(|hole| shifted(&hole.range)).collect();
    let target = atoms(probe.tree.root(), &shifted(&(0..template.text.len())), &holes);
    let mut counterpart = vec![None; target.len()];
    let [old, new] = [&source, &target].map(|atoms| atoms.iter().map(|atom| atom.text).collect::<Vec<_>>());
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        if let DiffOp::Equal { old_index, new_index, len } = operation {
            (0..len).for_each(|step| counterpart[new_index + step] = Some(old_index + step));
        }
    }
    let is_expression = template.language.is_expression(site);
    let mut used = vec![false; source.len()];
    let mut carried = Vec::new();
    for left in 0..target.len().saturating_sub(1) {
        let opens = matches!(target[left].text, Some("(" | "[" | ","));
        let closes = matches!(target[left + 1].text, Some(")" | "]" | "."));
        // Anywhere else a line break could end the statement.
        let after = match (counterpart[left], counterpart[left + 1]) {
            (Some(a), Some(b)) if a + 1 == b && (is_expression || has_comment(&gap(&source, a))) => a,
            (_, Some(b)) if closes && b > 0 => b - 1,
            (Some(a), _) if opens && a + 1 < source.len() => a,
            _ => continue,
        };
        let (hole, mut kept) = (gap(&target, left), gap(&source, after));
        let written = &probe.tree.text()[hole.clone()];
        let is_in_string = site.tree().covering(kept.clone()).kind().contains("string");
        if used[after] || !matters(&kept) || !written.trim().is_empty() || is_in_string {
            continue;
        }
        let mut hole = hole.start - probe.offset..hole.end - probe.offset;
        // The template's own line break stands, after any comments.
        if written.contains('\n') {
            kept.end = kept.start + text[kept.clone()].trim_end().len();
            hole.end = hole.start;
        }
        used[after] = true;
        carried.push((hole, kept));
    }
    carried
}

pub(super) fn is_line_comment(node: Node) -> bool {
    node.is_comment() && !node.text().starts_with("/*")
}

/// The range of `node` with the block comments that stand right beside it, which are about it.
pub(super) fn with_its_comments(node: Node) -> Range<usize> {
    let text = node.tree().text();
    let touches = |comment: &Node| {
        let between = comment.end().min(node.end())..comment.start().max(node.start());
        comment.is_comment() && !is_line_comment(*comment) && !text[between].contains(['\n', '\r'])
    };
    let before = node
        .previous_sibling()
        .filter(touches)
        .filter(|comment| comment.previous_sibling().is_some_and(|other| !other.is_named()));
    before.unwrap_or(node).start()..node.next_sibling().filter(touches).unwrap_or(node).end()
}

/// Moves line comments that have no place in the replacement to lines of their own above the statement.
pub(super) fn hoist(site: Node, comments: &[Node]) -> Edit {
    let text = site.tree().text();
    let is_statement =
        |node: &Node| ["_statement", "_declaration", "_definition"].iter().any(|end| node.kind().ends_with(end));
    let statement =
        std::iter::once(site).chain(site.ancestors()).filter(is_statement).find(|node| text.starts_line(node.start()));
    let start = statement.map_or(site.start(), Node::start);
    let lines = comments
        .iter()
        .map(|comment| [text.indentation(start), comment.text().trim_end(), text.newline(start)].concat());
    let at = text.line_start(start);
    Edit::text(site.file(), at..at, lines.collect::<String>())
}

pub(super) fn is_string(node: Node) -> bool {
    node.is_named() && matches!(node.kind(), "string" | "string_literal" | "template_string")
}

/// Keeps `range`, moving its later lines from the indentation of its first to `indentation`.
pub(super) fn reindented(around: Node, range: Range<usize>, indentation: &str) -> Vec<Part> {
    let text = around.tree().text();
    let mut line = text[range.clone()].find(['\n', '\r']).map_or(range.end, |at| text.next_line(range.start + at));
    let old = if line < range.end { text.indentation(range.start) } else { indentation };
    let (mut parts, mut from) = (Vec::new(), range.start);
    while old != indentation && line < range.end {
        let node = around.tree().covering(line - 1..line + 1);
        let in_string = std::iter::once(node).chain(node.ancestors()).any(is_string);
        if !in_string && !text.ends_line(line) && text[line..range.end].starts_with(old) {
            parts.extend([Part::Kept(from..line), indentation.into()]);
            from = line + old.len();
        }
        line = text.next_line(line);
    }
    parts.push(Part::Kept(from..range.end));
    parts
}

/// `indentation` of a line of `template`, in the unit of `file`.
pub(super) fn in_unit_of(file: &Text, template: &str, indentation: &str) -> String {
    let widths = template.lines().skip(1).map(|line| line.len() - line.trim_start_matches(' ').len());
    let unit = widths.filter(|&width| width > 0).min().filter(|width| matches!(width, 2 | 4)).unwrap_or(4);
    let spaces = indentation.matches(' ').count();
    file.indent_unit().repeat(indentation.len() - spaces + spaces / unit) + &" ".repeat(spaces % unit)
}
