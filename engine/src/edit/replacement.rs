//! One replacement in one file.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use crate::base::FileId;
use crate::syntax::Node;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Part {
    /// Written as it is, so its line ends must be the file's.
    Text(String),
    /// Text of the same file. Other changes can edit inside it in the same pass.
    Kept(Range<usize>),
    /// See [`Context::symbol`](crate::Context::symbol).
    Symbol { text: String, name: Arc<str> },
}

impl From<&str> for Part {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Part {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<Node<'_>> for Part {
    fn from(node: Node) -> Self {
        Self::Kept(node.range())
    }
}

/// These constructors write what they are given. [`Template`](crate::Template) also minds precedence, comments and layout.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Edit {
    pub file: FileId,
    pub range: Range<usize>,
    pub parts: Vec<Part>,
    claim: Range<usize>,
    shared: bool,
    encloses: bool,
    keeps_shape: bool,
    removes_file: bool,
}

impl Edit {
    pub fn new(file: FileId, range: Range<usize>, parts: impl IntoIterator<Item = Part>) -> Self {
        let parts = parts.into_iter().collect();
        Self {
            file,
            claim: range.clone(),
            range,
            parts,
            shared: false,
            encloses: false,
            keeps_shape: false,
            removes_file: false,
        }
    }

    pub fn text(file: FileId, range: Range<usize>, text: impl Into<String>) -> Self {
        Self::new(file, range, [Part::Text(text.into())])
    }

    /// Deletes the file whose whole text this is.
    pub fn remove_file(file: FileId, text: &str) -> Self {
        // A shared edit may overwrite what its own rule wrote.
        Self { removes_file: true, ..Self::new(file, 0..text.len(), []).shared() }
    }

    pub fn replace(node: Node, with: impl Into<Part>) -> Self {
        Self::new(node.file(), node.range(), [with.into()])
    }

    pub fn insert_before(node: Node, text: impl Into<Part>) -> Self {
        Self::new(node.file(), node.start()..node.start(), [text.into()])
    }

    pub fn insert_after(node: Node, text: impl Into<Part>) -> Self {
        Self::new(node.file(), node.end()..node.end(), [text.into()])
    }

    /// Puts brackets of some kind round `node`, which other changes may rewrite in the same pass.
    pub fn wrap(node: Node, before: impl Into<Part>, after: impl Into<Part>) -> Self {
        Self::new(node.file(), node.range(), [before.into(), node.into(), after.into()]).enclosing()
    }

    /// Deletes `node` with its comma, its line or its doc comment, leaving `pass` or `{}` where a statement must stay.
    pub fn delete(node: Node) -> Self {
        let (text, language) = (node.tree().text(), node.tree().language());
        let node = node.parent().filter(|parent| parent.kind() == "expression_statement").unwrap_or(node);
        if let Some(placeholder) = language.placeholder_for(node) {
            return Self::replace(node, placeholder);
        }
        let comma = |sibling: Option<Node>| sibling.filter(|sibling| sibling.kind() == ",").map(Node::range);
        let range = match (comma(node.previous_sibling()), comma(node.next_sibling())) {
            (_, Some(comma)) => node.start()..comma.end,
            (Some(comma), None) => return Self::new(node.file(), comma.start..node.end(), []),
            (None, None) => documentation(node).unwrap_or(node).start()..node.end(),
        };
        let blanks = [' ', '\t'];
        let range = match (text.starts_line(range.start), text.ends_line(range.end)) {
            (true, true) => {
                let lines = text.with_its_lines(range);
                let is_blank = |offset: usize| offset < text.len() && text.ends_line(text.line_start(offset));
                // Between two blank lines, one of them goes too.
                let before = text[..lines.start].strip_suffix(text.newline(lines.start)).map(str::len);
                if before.is_some_and(is_blank) && is_blank(lines.end) {
                    lines.start..text.next_line(lines.end)
                } else {
                    lines
                }
            }
            (false, true) => text[..range.start].trim_end_matches(blanks).len()..range.end,
            _ if text[..range.start].ends_with([' ', '\t', '\n', '(', '[']) || range.start == 0 => {
                range.start..text.len() - text[range.end..].trim_start_matches(blanks).len()
            }
            _ => range,
        };
        Self::new(node.file(), range, [])
    }

    /// Deletes some, but not all, of the entries of one list with commas. They are in source order.
    pub fn delete_from_list(entries: &[Node]) -> Vec<Self> {
        let runs = entries.chunk_by(|a, b| a.next_named_sibling() == Some(*b));
        runs.map(|run| {
            let (first, last) = (run[0], run[run.len() - 1]);
            let ends_list = last.next_sibling().is_none_or(|next| next.kind() != ",");
            let start = match first.previous_sibling() {
                Some(comma) if ends_list && comma.kind() == "," => comma.start(),
                _ => Self::delete(first).range.start,
            };
            Self::new(first.file(), start..Self::delete(last).range.end, [])
        })
        .collect()
    }

    /// Makes any other change that touches `range` wait for the next pass, or this one wait for it.
    pub fn claiming(self, range: Range<usize>) -> Self {
        Self { claim: range.start.min(self.claim.start)..range.end.max(self.claim.end), ..self }
    }

    /// Lets several changes ask for this very edit, which is then made once.
    pub fn shared(self) -> Self {
        Self { shared: true, ..self }
    }

    /// Says that what this edit keeps stands in brackets, so another change may replace it whole in the same pass.
    pub fn enclosing(self) -> Self {
        Self { encloses: true, ..self }
    }

    /// Says that the new text binds as tightly as the old, so another change may move it whole in the same pass.
    pub fn keeping_shape(self) -> Self {
        Self { keeps_shape: true, ..self }
    }

    pub(crate) fn claim(&self) -> &Range<usize> {
        &self.claim
    }

    pub(crate) fn removes_file(&self) -> bool {
        self.removes_file
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.shared
    }

    /// By position, an insertion before a replacement, and an outer edit before an inner one.
    pub(crate) fn order(&self) -> impl Ord + use<> {
        (self.range.start, !self.range.is_empty(), Reverse(self.range.end), !self.encloses)
    }

    pub(crate) fn kept(&self) -> impl Iterator<Item = &Range<usize>> + Clone {
        self.parts.iter().filter_map(|part| match part {
            Part::Kept(range) => Some(range),
            _ => None,
        })
    }

    /// The parts of its range that the edit does not keep.
    pub(crate) fn overwritten(&self) -> Vec<Range<usize>> {
        let mut kept: Vec<_> = self.kept().cloned().collect();
        kept.sort_by_key(|range| range.start);
        let mut result = Vec::new();
        let mut from = self.range.start;
        for range in kept.into_iter().chain(std::iter::once(self.range.end..self.range.end)) {
            result.extend(Some(from..range.start.min(self.range.end)).filter(|gap| !gap.is_empty()));
            from = from.max(range.end);
        }
        result
    }

    /// Whether `inner` can be made inside text that this edit keeps.
    pub(crate) fn carries(&self, inner: &Self) -> bool {
        let (claim, mut kept) = (&inner.claim, self.kept());
        let is_seam = |at| kept.clone().any(|kept| kept.start == at) && kept.clone().any(|kept| kept.end == at);
        if claim.is_empty() && is_seam(claim.start) {
            return false;
        }
        let nests = self.order() < inner.order() || (self.order() == inner.order() && self.encloses);
        let within = |outer: &Range<usize>| outer.start <= claim.start && claim.end <= outer.end;
        nests
            && within(&self.range)
            && kept.any(|kept| within(kept) && (kept != claim || self.encloses || inner.keeps_shape))
    }

    /// The replacement, where `text` is the file's.
    pub fn replacement(&self, text: &str) -> String {
        let parts = self.parts.iter().map(|part| match part {
            Part::Text(written) | Part::Symbol { text: written, .. } => written,
            Part::Kept(range) => &text[range.clone()],
        });
        parts.collect()
    }
}

/// The `/** … */` comment right above a declaration.
fn documentation(node: Node<'_>) -> Option<Node<'_>> {
    let is_documented = ["_declaration", "_definition"].iter().any(|end| node.kind().ends_with(end))
        && !matches!(node.kind(), "import_declaration" | "package_declaration");
    let comment = node
        .previous_sibling()
        .filter(|comment| is_documented && comment.is_comment() && comment.text().starts_with("/**"))?;
    (node.tree().text().next_line(comment.end()) >= node.tree().text().line_start(node.start())).then_some(comment)
}
