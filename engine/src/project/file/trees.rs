//! A file's trees: the whole one, and outlines.

use std::sync::PoisonError;

use super::File;
use crate::source::{Text, Unreadable};
use crate::syntax::skeleton::{self, Stretch};
use crate::syntax::{Lang, Parse, Tree, WeakTree, graft};

impl File {
    /// The whole tree, which stays in memory until the file changes.
    pub fn tree(&self) -> Result<&Tree, &Unreadable> {
        self.tree.get_or_init(|| self.whole_tree(self.text().map_err(Clone::clone)?)).as_ref()
    }

    /// Like [`tree`](Self::tree), without keeping it.
    pub(crate) fn whole_tree(&self, text: &Text) -> Result<Tree, Unreadable> {
        if let Some(tree) = self.kept_tree() {
            return Ok(tree.clone());
        }
        let parse = self.parse(text)?;
        let origin = |offset: usize| self.input_range(offset..offset).start;
        let grafted = self.input_tree.as_ref().and_then(|earlier| graft::reparse(&parse, earlier, origin));
        grafted.map_or_else(|| parse.whole(), Ok).inspect(|tree| self.lend_outline(tree))
    }

    pub(crate) fn kept_tree(&self) -> Option<&Tree> {
        self.tree.get()?.as_ref().ok()
    }

    /// A tree with every declaration, which may lack comments and what is inside function bodies.
    /// It is several times cheaper than [`tree`](Self::tree), and is not kept.
    pub fn outline(&self) -> Result<Tree, Unreadable> {
        let lent = self.lent_outline.lock().unwrap_or_else(PoisonError::into_inner).get();
        lent.map_or_else(|| self.outline_with(&[]), Ok)
    }

    /// An [outline](Self::outline) that also has the functions round these offsets, which are in order.
    pub fn outline_with(&self, offsets: &[usize]) -> Result<Tree, Unreadable> {
        if let Some(tree) = self.kept_tree() {
            return Ok(tree.clone());
        }
        let text = self.read()?.text;
        let parse = self.parse(&text)?;
        let members = self.language().and_then(|language| language.members(parse.masked()));
        let is_needed = |Stretch { range, .. }: Stretch| {
            offsets.get(offsets.partition_point(|&at| at < range.start)).is_some_and(|&at| at < range.end)
        };
        let kept = members.map(|members| skeleton::declarations(&members, is_needed));
        skeleton::parse_or_whole(&parse, kept).inspect(|tree| self.lend_outline(tree))
    }

    /// Lets `tree`, which has every declaration, serve as the outline while it is in use.
    pub(crate) fn lend_outline(&self, tree: &Tree) {
        // Error recovery depends on what was left out.
        if !tree.root().has_error() {
            *self.lent_outline.lock().unwrap_or_else(PoisonError::into_inner) = WeakTree::of(tree);
        }
    }

    pub(crate) fn parse<'t>(&self, text: &'t Text) -> Result<Parse<'t>, Unreadable> {
        let language = self.language().ok_or(Unreadable::NoLanguage)?;
        let mask = self.read_dialect(|| Some(text.clone())).and_then(|dialect| dialect.mask(text));
        Ok(Parse::new(language, text, self.id, self.origin.setup.limits.depth, mask))
    }

    pub(in crate::project) fn parse_as<'t>(&self, language: Lang, text: &'t Text) -> Parse<'t> {
        Parse::new(language, text, self.id, self.origin.setup.limits.depth, None)
    }
}
