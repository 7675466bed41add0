//! What can be known of a language from one file's text. Each language has a module of this folder behind [`Language`].

use std::fmt;
use std::ops::Range;
use std::path::Path;

use super::{Grammar, JAVA, JAVASCRIPT, JSON, Nesting, Node, PYTHON, TOML, TSX, TYPESCRIPT, XML, YAML};
use crate::source::{Charset, Unreadable};

pub type Lang = &'static dyn Language;

pub static ALL: &[Lang] = &[JAVA, PYTHON, JAVASCRIPT, TYPESCRIPT, TSX, XML, YAML, TOML, JSON];

/// The language of a rule file's `language`, in any case.
pub fn named(name: &str) -> Option<Lang> {
    ALL.iter().copied().find(|language| language.names().iter().any(|known| known.eq_ignore_ascii_case(name)))
}

/// The language of a file by its extension or, if it has none, by its first line.
pub fn of_file(path: &Path, first_line: impl FnOnce() -> Option<String>) -> Option<Lang> {
    let mut all = ALL.iter().copied();
    if let Some(extension) = path.extension() {
        return all.find(|language| language.extensions().iter().any(|known| extension.eq_ignore_ascii_case(known)));
    }
    let line = first_line()?;
    let programs = line.trim_start_matches('\u{feff}').strip_prefix("#!")?.split([' ', '\t', '/']);
    let mut programs = programs.map(|word| word.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'));
    programs.find_map(|program| all.clone().find(|language| language.interpreters().contains(&program)))
}

/// How an expression can take the place of another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    Bare,
    Parenthesized,
    Never,
}

impl Fit {
    pub fn bare_if(binds_tightly_enough: bool) -> Self {
        if binds_tightly_enough { Self::Bare } else { Self::Parenthesized }
    }
}

/// A part of a file that can be left out of a parse without changing how the rest parses.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Member {
    pub range: Range<usize>,
    /// The inside of a function's body, if the function still parses without it.
    pub body: Option<Range<usize>>,
    /// A class's own members, or the statements of a compound statement's blocks.
    pub members: Vec<Member>,
    /// For a compound statement, the kinds of the nodes that hold its members.
    pub compound_kinds: &'static [&'static str],
    /// For the first statement of a block that cannot be empty, where its code starts.
    pub opens_block: Option<usize>,
    pub is_comment: bool,
    /// It names the package or an import, which the resolver can judge without the file's declarations.
    pub is_header: bool,
}

pub trait Language: Sync {
    /// What rule files call it. The first is its own name.
    fn names(&self) -> &'static [&'static str];

    fn extensions(&self) -> &'static [&'static str];

    /// The programs whose `#!` line marks a script in this language, without their version.
    fn interpreters(&self) -> &'static [&'static str] {
        &[]
    }

    fn grammar(&self) -> &'static Grammar;

    fn nesting(&self) -> Nesting {
        Nesting::Expressions
    }

    /// The charset of a file that has no byte order mark.
    fn charset(&self, _bytes: &[u8]) -> Result<Charset, Unreadable> {
        Ok(Charset::Utf8)
    }

    /// Whether the encoding that a file's build declares goes before [`charset`](Self::charset).
    fn takes_encoding_from_build(&self) -> bool {
        false
    }

    /// Text of the same length to parse in place of `text`, where the grammar would misread that.
    fn mask(&self, _text: &str) -> Option<String> {
        None
    }

    /// Whether [`trim`](Self::trim) is to be asked about every node of every tree.
    fn trims_trees(&self) -> bool {
        false
    }

    /// The range that a node is to have, or `None` to take it out of the tree.
    fn trim(&self, node: Node) -> Option<Range<usize>> {
        Some(node.range())
    }

    /// Whether a node is invalid although the grammar takes it.
    fn forbids(&self, _node: Node) -> bool {
        false
    }

    /// Why the language's compiler would refuse a node that parses, if it would. No fix may add such a node.
    fn objection(&self, _node: Node) -> Option<&'static str> {
        None
    }

    /// What stands for `$` when a pattern is parsed.
    fn pattern_sigil(&self) -> char {
        '$'
    }

    /// The file's members, found without parsing; `None` if they cannot be told for certain.
    fn members(&self, _text: &str) -> Option<Vec<Member>> {
        None
    }

    /// The kinds of node that can hold members, and so can lose children in a skeleton.
    fn container_kinds(&self) -> &'static [&'static str] {
        &[]
    }

    /// The kinds of node that stand only in a member that [is a header](Member::is_header).
    fn header_kinds(&self) -> &'static [&'static str] {
        &[]
    }

    /// Every kind that is among some [`Member::compound_kinds`].
    fn compound_kinds(&self) -> Vec<&'static str> {
        Vec::new()
    }

    /// A token that every node of this kind holds.
    fn token_of(&self, _kind: &str) -> Option<&'static str> {
        None
    }

    /// Text before and after an expression that makes a program of it.
    fn expression_context(&self) -> (&'static str, &'static str) {
        ("", "")
    }

    fn is_expression(&self, _node: Node) -> bool {
        false
    }

    /// Whether an expression fits wherever a name does.
    fn is_primary(&self, _node: Node) -> bool {
        true
    }

    /// Whether evaluating this node, apart from its children, can have an effect.
    fn has_effect(&self, _node: Node) -> bool {
        false
    }

    /// How `filler` can stand where `slot` does. They may be of different trees.
    fn fit(&self, _slot: Node, _filler: Node) -> Fit {
        Fit::Bare
    }

    /// Whether `filler`, as the start of what replaces `site`, would be read as something else, as `{` is as a block.
    fn would_be_misread(&self, _site: Node, _filler: Node) -> bool {
        false
    }

    /// Whether `replacement` for the expression at `site` breaks a line where only brackets allow that.
    fn needs_brackets(&self, _site: Node, _replacement: &str) -> bool {
        false
    }

    /// Whether `replacement`, at the start of `site`, would be read as going on from the statement before it.
    fn continues_previous(&self, _site: Node, _replacement: &str) -> bool {
        false
    }

    /// What must stand in place of a deleted statement, if its parent cannot do without one.
    fn placeholder_for(&self, _statement: Node) -> Option<&'static str> {
        None
    }
}

impl dyn Language {
    pub fn name(&self) -> &'static str {
        self.names()[0]
    }
}

impl PartialEq for dyn Language {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl fmt::Debug for dyn Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
