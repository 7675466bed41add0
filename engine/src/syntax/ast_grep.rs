//! Lets ast-grep's matchers read our trees.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter::successors;
use std::ops::Range;

use ast_grep_core::matcher::PatternBuilder;
use ast_grep_core::source::{Content, Edit, SgNode};
use ast_grep_core::{AstGrep, Doc, Pattern, PatternError, Position};
use serde::de::Error;

use super::{Node, Tree};
use crate::source::{Text, Unreadable};
use crate::syntax::{Lang, language};

/// A node as ast-grep's matchers give it.
pub(crate) type Capture<'t> = ast_grep_core::Node<'t, Document>;

/// A language as ast-grep wants it.
#[derive(Clone, Copy)]
pub(crate) struct Syntax(pub Lang);

impl<'de> serde::Deserialize<'de> for Syntax {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        language::named(&name).map(Self).ok_or_else(|| D::Error::custom(format!("unknown language `{name}`")))
    }
}

impl ast_grep_core::Language for Syntax {
    fn expando_char(&self) -> char {
        self.0.pattern_sigil()
    }

    /// Swaps the `$` of each capture for a character that the grammar takes in a name.
    fn pre_process_pattern<'q>(&self, pattern: &'q str) -> Cow<'q, str> {
        let mut result = String::with_capacity(pattern.len());
        let mut rest = pattern;
        while let Some(at) = rest.find('$') {
            let after = rest[at..].trim_start_matches('$');
            let count = rest.len() - at - after.len();
            let captures = count == 3 || after.starts_with(|next: char| next.is_ascii_uppercase() || next == '_');
            result.push_str(&rest[..at]);
            result.extend(std::iter::repeat_n(if captures { self.expando_char() } else { '$' }, count));
            rest = after;
        }
        Cow::Owned(result + rest)
    }

    fn kind_to_id(&self, kind: &str) -> u16 {
        self.0.grammar().tree_sitter().id_for_node_kind(kind, true)
    }

    fn field_to_id(&self, field: &str) -> Option<u16> {
        self.0.grammar().tree_sitter().field_id_for_name(field).map(|id| id.get())
    }

    fn build_pattern(&self, builder: &PatternBuilder) -> Result<Pattern, PatternError> {
        builder.build(|pattern| parse_pattern(self.0, pattern).map(Document::new).map_err(|error| error.to_string()))
    }
}

/// The matcher, the fast path and the fixer each build a rule's patterns, which is much of a short run.
fn parse_pattern(language: Lang, pattern: &str) -> Result<Tree, Unreadable> {
    const KEPT: usize = 32;
    thread_local!(static RECENT: RefCell<VecDeque<Tree>> = RefCell::default());
    RECENT.with_borrow_mut(|recent| {
        if let Some(known) = recent.iter().find(|tree| **tree.text() == *pattern && tree.language() == language) {
            return Ok(known.clone());
        }
        recent.truncate(KEPT);
        Tree::parse(language, pattern).inspect(|tree| recent.push_front(tree.clone()))
    })
}

#[derive(Clone)]
pub(crate) struct Document {
    tree: Tree,
    syntax: Syntax,
}

impl Document {
    fn new(tree: Tree) -> Self {
        Self { syntax: Syntax(tree.language()), tree }
    }

    pub fn root(tree: &Tree) -> AstGrep<Self> {
        AstGrep::doc(Self::new(tree.clone()))
    }
}

impl Doc for Document {
    type Source = Text;
    type Lang = Syntax;
    type Node<'r> = Node<'r>;

    fn get_lang(&self) -> &Syntax {
        &self.syntax
    }

    fn get_source(&self) -> &Text {
        self.tree.text()
    }

    fn do_edit(&mut self, _: &Edit<Text>) -> Result<(), String> {
        Err("a snapshot is immutable".into())
    }

    fn root_node(&self) -> Node<'_> {
        self.tree.root()
    }

    fn get_node_text<'a>(&'a self, node: &Node<'a>) -> Cow<'a, str> {
        Cow::Borrowed(node.text())
    }
}

impl Content for Text {
    type Underlying = u8;

    fn get_range(&self, range: Range<usize>) -> &[u8] {
        &self.as_bytes()[range]
    }

    fn decode_str(text: &str) -> Cow<'_, [u8]> {
        Cow::Borrowed(text.as_bytes())
    }

    fn encode_bytes(bytes: &[u8]) -> Cow<'_, str> {
        String::from_utf8_lossy(bytes)
    }

    fn get_char_column(&self, _: usize, offset: usize) -> usize {
        self.position(offset).column - 1
    }
}

fn position(text: &Text, offset: usize) -> Position {
    Position::new(text.position(offset).line - 1, offset - text.line_start(offset), offset)
}

/// Children that count themselves only when asked, which the matcher seldom does.
struct Counted<I>(I);

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next()
    }
}

impl<I: Iterator + Clone> ExactSizeIterator for Counted<I> {
    fn len(&self) -> usize {
        self.0.clone().count()
    }
}

impl<'r> SgNode<'r> for Node<'r> {
    fn parent(&self) -> Option<Self> {
        Node::parent(*self)
    }

    fn children(&self) -> impl ExactSizeIterator<Item = Self> {
        Counted(Node::children(*self))
    }

    fn kind(&self) -> Cow<'_, str> {
        Cow::Borrowed(Node::kind(*self))
    }

    fn kind_id(&self) -> u16 {
        Node::kind_id(*self)
    }

    fn node_id(&self) -> usize {
        self.id().index()
    }

    fn range(&self) -> Range<usize> {
        Node::range(*self)
    }

    fn start_pos(&self) -> Position {
        position(self.tree.text(), self.start())
    }

    fn end_pos(&self) -> Position {
        position(self.tree.text(), self.end())
    }

    fn ancestors(&self, _: Self) -> impl Iterator<Item = Self> {
        Node::ancestors(*self)
    }

    fn dfs(&self) -> impl Iterator<Item = Self> {
        self.descendants()
    }

    fn next(&self) -> Option<Self> {
        self.next_sibling()
    }

    fn prev(&self) -> Option<Self> {
        self.previous_sibling()
    }

    fn next_all(&self) -> impl Iterator<Item = Self> {
        successors(self.next_sibling(), |node| node.next_sibling())
    }

    fn prev_all(&self) -> impl Iterator<Item = Self> {
        successors(self.previous_sibling(), |node| node.previous_sibling())
    }

    fn is_named(&self) -> bool {
        Node::is_named(*self)
    }

    fn is_named_leaf(&self) -> bool {
        !Node::children(*self).any(Node::is_named)
    }

    fn is_leaf(&self) -> bool {
        Node::is_leaf(*self)
    }

    fn is_missing(&self) -> bool {
        Node::is_missing(*self)
    }

    fn is_error(&self) -> bool {
        Node::is_error(*self)
    }

    fn is_extra(&self) -> bool {
        Node::is_extra(*self)
    }

    fn field(&self, name: &str) -> Option<Self> {
        Node::field(*self, name)
    }

    fn field_children(&self, field: Option<u16>) -> impl Iterator<Item = Self> {
        Node::children(*self).filter(move |child| Some(child.entry().field.into()) == field)
    }

    fn child_by_field_id(&self, field: u16) -> Option<Self> {
        self.field_children(Some(field)).next()
    }
}
