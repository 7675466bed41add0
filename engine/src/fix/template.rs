//! A fix as a rule writes it: text with `$CAPTURES` and `{{symbols}}`.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use super::render::Rendering;
use crate::base::Refusal;
use crate::edit::{Change, Edit};
use crate::project::Project;
use crate::syntax::{Lang, Node, Tree};

/// What a capture stands for.
#[derive(Debug, Clone)]
pub enum Value<'t> {
    Node(Node<'t>),
    /// Siblings in a row, with the punctuation between them.
    Nodes(Vec<Node<'t>>),
    /// Computed text. Its later lines are indented as if its first were not.
    Text(String),
}

impl<'t> From<Node<'t>> for Value<'t> {
    fn from(node: Node<'t>) -> Self {
        Self::Node(node)
    }
}

impl From<&str> for Value<'_> {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl<'t> Value<'t> {
    pub(crate) fn nodes(&self) -> &[Node<'t>] {
        match self {
            Self::Node(node) => std::slice::from_ref(node),
            Self::Nodes(nodes) => nodes,
            Self::Text(_) => &[],
        }
    }

    pub(super) fn range(&self) -> Option<Range<usize>> {
        Some(self.nodes().first()?.start()..self.nodes().last()?.end())
    }
}

#[derive(Debug)]
pub(super) struct Hole {
    /// Of the name that stands for it in the probe's text.
    pub range: Range<usize>,
    pub name: String,
    pub is_symbol: bool,
}

/// A capture inside a symbol, as in `{{vitest#$NAME}}`.
pub(super) static CAPTURE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$([A-Z_][A-Z0-9_]*)").expect("the pattern is fixed"));

/// A template parsed with a plain name in each hole, which shows what surrounds the hole.
pub(super) struct Probe {
    pub tree: Tree,
    /// Where the template starts in the tree's text.
    pub offset: usize,
}

impl Probe {
    /// The outermost node that is exactly `range` of the template, statements apart.
    pub fn node(&self, range: &Range<usize>) -> Option<Node<'_>> {
        let range = self.offset + range.start..self.offset + range.end;
        let node = Some(self.tree.covering(range.clone())).filter(|node| node.range() == range)?;
        let language = self.tree.language();
        let outer = node.ancestors().take_while(|outer| outer.range() == range && language.is_expression(*outer));
        Some(outer.last().unwrap_or(node))
            .filter(|node| node.kind() != "string_content" && node.kind() != "string_fragment")
    }
}

/// Rewrites a node. It adds the parentheses that precedence needs, keeps comments, follows the file's
/// indentation and line ends, and leaves multi-line strings alone.
pub struct Template {
    pub(super) language: Lang,
    pub(super) text: String,
    pub(super) holes: Vec<Hole>,
    as_expression: OnceLock<Option<Probe>>,
    as_statements: OnceLock<Option<Probe>>,
}

impl Template {
    pub fn new(language: Lang, source: &str) -> Self {
        static HOLE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\${1,3}([A-Z_][A-Z0-9_]*)|\{\{([a-zA-Z_@][-a-zA-Z0-9_:/]*(?:[.#][-a-zA-Z0-9_$]+)+|\.[-a-zA-Z0-9_./]+#[a-zA-Z0-9_$]+)\}\}")
                .expect("the pattern is fixed")
        });
        // A YAML block ends in a line end that its author does not mean.
        let source = source.strip_suffix('\n').unwrap_or(source);
        let (mut text, mut holes, mut from) = (String::new(), Vec::new(), 0);
        for found in HOLE.captures_iter(source) {
            let whole = found.get_match();
            let Some(name) = found.get(1).or(found.get(2)) else { continue };
            text.push_str(&source[from..whole.start()]);
            let start = text.len();
            text.push_str("hole");
            holes.push(Hole {
                range: start..text.len(),
                name: name.as_str().to_owned(),
                is_symbol: found.get(2).is_some(),
            });
            from = whole.end();
        }
        text.push_str(&source[from..]);
        Self { language, text, holes, as_expression: OnceLock::new(), as_statements: OnceLock::new() }
    }

    /// The names of the captures, once for each use.
    pub fn captures(&self) -> impl Iterator<Item = &str> {
        self.holes.iter().flat_map(|hole| {
            let in_symbol = CAPTURE.find_iter(&hole.name).map(|found| &found.as_str()[1..]);
            (!hole.is_symbol).then_some(hole.name.as_str()).into_iter().chain(in_symbol)
        })
    }

    pub fn has_symbols(&self) -> bool {
        self.holes.iter().any(|hole| hole.is_symbol)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub(crate) fn ends_statement(&self) -> bool {
        self.is_empty() || self.text.trim_end().ends_with(';')
    }

    /// How often the code that the template writes evaluates the capture `name`.
    pub(crate) fn evaluations(&self, site: Node, name: &str) -> usize {
        let holes = self.holes.iter().filter(|hole| !hole.is_symbol && hole.name == name);
        holes.filter(|hole| self.probe(site).is_none_or(|probe| probe.node(&hole.range).is_some())).count()
    }

    /// The template as one expression, if it is one.
    pub(super) fn as_expression(&self) -> Option<&Probe> {
        self.as_expression.get_or_init(|| expression(self.language, &self.text)).as_ref()
    }

    /// The kind of node that the template is, if it is one expression.
    pub(crate) fn expression_kind(&self) -> Option<&'static str> {
        Some(self.as_expression()?.node(&trimmed(&self.text))?.kind())
    }

    pub(super) fn probe(&self, site: Node) -> Option<&Probe> {
        let as_statements =
            || Tree::parse(self.language, format!("{}\n", self.text)).ok().map(|tree| Probe { tree, offset: 0 });
        let as_expression = self.as_expression().filter(|_| self.language.is_expression(site));
        as_expression.or_else(|| self.as_statements.get_or_init(as_statements).as_ref())
    }

    /// Replaces `site`. An empty template deletes it.
    pub fn rewrite<'t>(
        &self,
        project: &Project,
        site: Node<'t>,
        captures: &[(&str, Value<'t>)],
    ) -> Result<Change, Refusal> {
        self.rewrite_range(project, site, site.range(), captures)
    }

    /// Replaces `range`, which is `site` give or take its neighbours.
    pub(crate) fn rewrite_range<'t>(
        &self,
        project: &Project,
        site: Node<'t>,
        range: Range<usize>,
        captures: &[(&str, Value<'t>)],
    ) -> Result<Change, Refusal> {
        match (self.is_empty(), range == site.range()) {
            (true, true) => Ok(Edit::delete(site).into()),
            (true, false) => Ok(Edit::new(site.file(), site.tree().text().with_its_lines(range), []).into()),
            (false, _) => Rendering::new(self, project, site, range, captures).finish(),
        }
    }
}

/// Parses `text` if it is exactly one expression.
pub(super) fn expression(language: Lang, text: &str) -> Option<Probe> {
    let (before, after) = language.expression_context();
    let probe = Probe { tree: Tree::parse(language, format!("{before}{text}{after}")).ok()?, offset: before.len() };
    let is_one =
        !probe.tree.root().has_error() && probe.node(&trimmed(text)).is_some_and(|node| language.is_expression(node));
    is_one.then_some(probe)
}

/// The range of `text` without the white space round it.
pub(super) fn trimmed(text: &str) -> Range<usize> {
    let end = text.trim_end().len();
    end - text.trim().len()..end
}
