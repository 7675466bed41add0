//! Parsing text, or a skeleton of it, into a flat tree.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Arc, Weak};

use super::{Grammar, Node, NodeId};
use crate::base::{FileId, Limits, Memo};
use crate::source::{Text, Unreadable};
use crate::syntax::Lang;

pub(super) const NONE: u32 = u32::MAX;
pub(super) const NAMED: u8 = 1;
pub(super) const EXTRA: u8 = 2;
pub(super) const MISSING: u8 = 4;
pub(super) const HAS_ERROR: u8 = 8;
/// Some child fills a field. A block of thousands of statements has none, and need not be searched for one.
pub(super) const HAS_FIELDS: u8 = 16;

/// One node. Entries stand in pre-order, so a subtree is the run from its root up to `after`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub start: u32,
    pub end: u32,
    pub parent: u32,
    pub previous: u32,
    pub after: u32,
    pub kind: u16,
    pub field: u8,
    pub flags: u8,
}

/// Sets all that follows from the entries' parents.
pub(super) fn link(entries: &mut [Entry]) {
    for (index, entry) in entries.iter_mut().enumerate() {
        (entry.previous, entry.after) = (NONE, index as u32 + 1);
    }
    for index in (1..entries.len()).rev() {
        let Entry { parent, after, field, .. } = entries[index];
        if let Some(sibling) = entries.get_mut(after as usize).filter(|next| next.parent == parent) {
            sibling.previous = index as u32;
        }
        let parent = &mut entries[parent as usize];
        parent.after = parent.after.max(after);
        parent.flags |= if field == 0 { 0 } else { HAS_FIELDS };
    }
}

pub(super) struct Shared {
    pub entries: Vec<Entry>,
    pub text: Text,
    pub language: Lang,
    pub grammar: &'static Grammar,
    pub file: FileId,
    /// What the parser saw, if that was all of the text and differed from it.
    masked: Option<Box<str>>,
    memo: Memo,
}

/// A parsed file. Cheap to clone, and it keeps its text alive.
#[derive(Clone)]
pub struct Tree(pub(super) Arc<Shared>);

/// A [`Tree`] for as long as something else holds it.
#[derive(Default)]
pub(crate) struct WeakTree(Weak<Shared>);

impl WeakTree {
    pub fn of(tree: &Tree) -> Self {
        Self(Arc::downgrade(&tree.0))
    }

    pub fn get(&self) -> Option<Tree> {
        self.0.upgrade().map(Tree)
    }
}

impl Tree {
    /// Parses text that is no file of a project.
    pub fn parse(language: Lang, text: impl Into<Text>) -> Result<Self, Unreadable> {
        let text = text.into();
        Parse::new(language, &text, FileId::NONE, Limits::default().depth, None).whole()
    }

    pub fn root(&self) -> Node<'_> {
        self.node(NodeId(0))
    }

    /// The node of an id that this tree gave out.
    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, index: id.0 }
    }

    /// Ids are below this, so a vector of this length is a table by node.
    pub fn node_count(&self) -> usize {
        self.0.entries.len()
    }

    pub fn text(&self) -> &Text {
        &self.0.text
    }

    pub(super) fn masked(&self) -> &str {
        self.0.masked.as_deref().unwrap_or(self.text())
    }

    pub fn language(&self) -> Lang {
        self.0.language
    }

    pub fn file(&self) -> FileId {
        self.0.file
    }

    /// An analysis of this tree alone, made on first use.
    pub fn memo<T: Send + Sync + 'static>(&self, make: impl FnOnce() -> T) -> &T {
        self.0.memo.get_or_init(make)
    }

    /// The smallest node that holds `range`.
    pub fn covering(&self, range: Range<usize>) -> Node<'_> {
        let after = self.0.entries.partition_point(|entry| entry.start as usize <= range.start);
        let last = self.node(NodeId(after.saturating_sub(1) as u32));
        std::iter::once(last).chain(last.ancestors()).find(|node| range.end <= node.end()).unwrap_or(self.root())
    }

    /// The nodes that do not parse, or that the language forbids although the grammar takes them.
    pub fn errors(&self) -> impl Iterator<Item = Node<'_>> {
        let language = self.language();
        self.root().descendants().filter(move |&node| node.is_error() || node.is_missing() || language.forbids(node))
    }

    /// The [errors](Self::errors), and then what parses but the compiler would refuse, with the cause.
    pub fn faults(&self) -> impl Iterator<Item = (Node<'_>, Option<&'static str>)> {
        let language = self.language();
        let refused = self.root().descendants().filter_map(move |node| Some((node, Some(language.objection(node)?))));
        self.errors().map(|node| (node, None)).chain(refused)
    }
}

/// The ranges of a text that a parse leaves out: sorted, and apart from each other.
#[derive(Default, Debug, PartialEq)]
pub(crate) struct Skeleton {
    pub cuts: Vec<Range<usize>>,
    /// Bytes right before a cut that are parsed as `0`, so that a block whose statements are all cut is not empty.
    pub stubs: Vec<usize>,
}

/// A text that is about to be parsed.
pub(crate) struct Parse<'t> {
    language: Lang,
    text: &'t Text,
    /// What the parser sees in place of the text. It has the same length.
    masked: Cow<'t, str>,
    file: FileId,
    max_depth: usize,
}

thread_local! {
    static PARSER: RefCell<tree_sitter::Parser> = RefCell::new(tree_sitter::Parser::new());
}

impl<'t> Parse<'t> {
    pub fn new(language: Lang, text: &'t Text, file: FileId, max_depth: usize, mask: Option<String>) -> Self {
        let mut masked = mask.map_or(Cow::Borrowed(&**text), Cow::Owned);
        if let Some(corrected) = language.mask(&masked) {
            masked = Cow::Owned(corrected);
        }
        assert_eq!(masked.len(), text.len(), "a mask must keep every offset");
        // The grammars do not end a line at a lone carriage return, but the languages do.
        let bytes = masked.as_bytes();
        let lone: Vec<_> = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n')).collect();
        for at in lone {
            masked.to_mut().replace_range(at..=at, "\n");
        }
        Self { language, text, masked, file, max_depth }
    }

    pub fn masked(&self) -> &str {
        &self.masked
    }

    pub fn whole(&self) -> Result<Tree, Unreadable> {
        self.skeleton(&Skeleton::default())
    }

    /// Parses what the cuts leave. Offsets in the tree are those of the whole text.
    pub fn skeleton(&self, skeleton: &Skeleton) -> Result<Tree, Unreadable> {
        let mut shifts = Shifts::default();
        let mut kept = Vec::new();
        let mut stubs = skeleton.stubs.iter().peekable();
        let mut from = 0;
        for cut in &skeleton.cuts {
            kept.extend(&self.masked.as_bytes()[from..cut.start]);
            if let (Some(_), Some(last)) = (stubs.next_if(|&&stub| stub + 1 == cut.start), kept.last_mut()) {
                *last = b'0';
            }
            from = cut.end;
            shifts.cuts.push((kept.len(), from - kept.len()));
        }
        let input = if skeleton.cuts.is_empty() {
            self.masked.as_bytes()
        } else {
            kept.extend(&self.masked.as_bytes()[from..]);
            &kept
        };
        if self.language.nesting().far_exceeds(input, self.max_depth) {
            return Err(Unreadable::TooDeep { limit: self.max_depth });
        }
        let grammar = self.language.grammar();
        let parsed = PARSER.with_borrow_mut(|parser| {
            parser.set_language(grammar.tree_sitter()).expect("the grammars are built for this tree-sitter");
            parser.parse(input, None).expect("a parser with a language and no deadline always gives a tree")
        });
        let mut entries = flatten(&parsed, shifts, self.max_depth)?;
        keep_line_ends_whole(&mut entries, self.text.as_bytes());
        let parsed = if skeleton.cuts.is_empty() { self.whole_of(entries) } else { self.tree_of(entries, None) };
        Ok(if self.language.trims_trees() { self.tree_of(super::trim::entries(&parsed), None) } else { parsed })
    }

    pub(super) fn whole_of(&self, entries: Vec<Entry>) -> Tree {
        self.tree_of(entries, matches!(self.masked, Cow::Owned(_)).then(|| self.masked().into()))
    }

    fn tree_of(&self, entries: Vec<Entry>, masked: Option<Box<str>>) -> Tree {
        let (text, language, file, memo) = (self.text.clone(), self.language, self.file, Memo::default());
        Tree(Arc::new(Shared { entries, text, language, grammar: language.grammar(), file, masked, memo }))
    }
}

/// Turns offsets in a skeleton into offsets in the whole text.
#[derive(Default)]
struct Shifts {
    /// For each cut: its offset in the skeleton, and how much has been cut up to there.
    cuts: Vec<(usize, usize)>,
    /// How many cuts the nodes so far have passed.
    passed: usize,
}

impl Shifts {
    /// A node that starts at a cut starts after it, and one that ends there ends before it. Nodes come in pre-order.
    fn restore(&mut self, range: Range<usize>) -> (u32, u32) {
        self.passed += self.cuts[self.passed..].iter().take_while(|&&(at, _)| at <= range.start).count();
        let inside = match self.cuts.get(self.passed) {
            Some(&(next, _)) if next < range.end => self.cuts[self.passed..].partition_point(|&(at, _)| at < range.end),
            _ => 0,
        };
        let shift = |cuts: usize| cuts.checked_sub(1).map_or(0, |last| self.cuts[last].1);
        ((range.start + shift(self.passed)) as u32, (range.end + shift(self.passed + inside)) as u32)
    }
}

/// Grammars take the CR of a CR LF into a line comment, and an edit after that comment would part the two.
fn keep_line_ends_whole(entries: &mut [Entry], text: &[u8]) {
    if memchr::memchr(b'\r', text).is_some() {
        for offset in entries.iter_mut().flat_map(|entry| [&mut entry.start, &mut entry.end]).filter(|at| **at > 0) {
            *offset -= u32::from(text[*offset as usize - 1..].starts_with(b"\r\n"));
        }
    }
}

fn flatten(parsed: &tree_sitter::Tree, mut shifts: Shifts, max_depth: usize) -> Result<Vec<Entry>, Unreadable> {
    let root = parsed.root_node();
    let broken = root.has_error();
    let mut entries: Vec<Entry> = Vec::with_capacity(root.descendant_count());
    let mut cursor = root.walk();
    let (mut parent, mut previous, mut depth) = (NONE, NONE, 0);
    loop {
        let node = cursor.node();
        let (start, end) = shifts.restore(node.byte_range());
        let mut flags = if node.is_named() { NAMED } else { 0 } | if node.is_extra() { EXTRA } else { 0 };
        if broken {
            flags |= if node.is_missing() { MISSING } else { 0 } | if node.has_error() { HAS_ERROR } else { 0 };
        }
        let field = cursor.field_id().map_or(0, |id| id.get() as u8);
        if field != 0 {
            entries[parent as usize].flags |= HAS_FIELDS;
        }
        let mut index = entries.len() as u32;
        entries.push(Entry { start, end, parent, previous, after: index + 1, kind: node.kind_id(), field, flags });
        if cursor.goto_first_child() {
            depth += 1;
            if depth > max_depth {
                return Err(Unreadable::TooDeep { limit: max_depth });
            }
            (parent, previous) = (index, NONE);
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return Ok(entries);
            }
            depth -= 1;
            index = parent;
            entries[index as usize].after = entries.len() as u32;
            parent = entries[index as usize].parent;
        }
        previous = index;
    }
}
