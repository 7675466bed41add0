//! Chooses the members to leave out of a parse.

use std::ops::Range;

use crate::source::Unreadable;
use crate::syntax::{Member, Parse, Skeleton, Tree};

/// A part of a member that is to be kept or cut.
pub(crate) struct Stretch<'m> {
    pub member: &'m Member,
    pub range: Range<usize>,
    /// Whether it is all of a compound statement, of which a part could be kept instead.
    pub is_compound: bool,
}

impl Skeleton {
    fn cut(&mut self, range: Range<usize>) {
        match self.cuts.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ if range.is_empty() => {}
            _ => self.cuts.push(range),
        }
    }
}

/// Keeps every declaration, and the comments and function bodies that are `needed`.
pub(crate) fn declarations(members: &[Member], needed: impl Fn(Stretch) -> bool + Copy) -> Skeleton {
    fn visit(members: &[Member], needed: impl Fn(Stretch) -> bool + Copy, skeleton: &mut Skeleton) {
        for member in members {
            let spare = if member.is_comment { Some(&member.range) } else { member.body.as_ref() };
            match spare {
                Some(spare) if !needed(Stretch { member, range: member.range.clone(), is_compound: false }) => {
                    skeleton.cut(spare.clone())
                }
                _ => visit(&member.members, needed, skeleton),
            }
        }
    }
    let mut skeleton = Skeleton::default();
    visit(members, needed, &mut skeleton);
    skeleton
}

/// Keeps only the package and the imports.
pub(crate) fn header(members: &[Member]) -> Skeleton {
    let mut skeleton = Skeleton::default();
    members.iter().filter(|member| !member.is_header).for_each(|member| skeleton.cut(member.range.clone()));
    skeleton
}

/// Keeps only the members of `text` that are `needed`, and the headers round them. `None` if there are none.
pub(crate) fn members(text: &str, members: &[Member], needed: impl Fn(Stretch) -> bool) -> Option<Skeleton> {
    let mut pruning = Pruning { text: text.as_bytes(), needed, skeleton: Skeleton::default() };
    pruning.visit_all(members).then_some(pruning.skeleton)
}

struct Pruning<'t, Needed> {
    text: &'t [u8],
    needed: Needed,
    skeleton: Skeleton,
}

impl<Needed: Fn(Stretch) -> bool> Pruning<'_, Needed> {
    /// Tells whether any of `members` is needed.
    fn visit_all(&mut self, members: &[Member]) -> bool {
        let mut any = false;
        for block in members.chunk_by(|_, next| next.opens_block.is_none()) {
            let before = self.mark();
            let is_needed = block.iter().filter(|member| self.visit(member)).count() > 0;
            any |= is_needed;
            if let (false, Some(code)) = (is_needed, block[0].opens_block) {
                self.rewind(before);
                // The stub takes the first byte of the block's code, and its last line end.
                let stub = code + 1..block[block.len() - 1].range.end - 1;
                if self.text[code].is_ascii() && !stub.is_empty() && self.text[stub.end] == b'\n' {
                    self.skeleton.stubs.push(code);
                    self.skeleton.cut(stub);
                }
            }
        }
        any
    }

    fn visit(&mut self, member: &Member) -> bool {
        let is_compound = !member.members.is_empty() && !member.compound_kinds.is_empty();
        if is_compound && (self.needed)(Stretch { member, range: member.range.clone(), is_compound }) {
            return true;
        }
        let before = self.mark();
        let holds_needed = self.visit_all(&member.members);
        let starts = std::iter::once(member.range.start).chain(member.members.iter().map(|inner| inner.range.end));
        let ends = member.members.iter().map(|inner| inner.range.start).chain([member.range.end]);
        let mut own = starts.zip(ends).map(|(start, end)| start..end).filter(|range| !range.is_empty());
        let is_needed = holds_needed || own.any(|range| (self.needed)(Stretch { member, range, is_compound: false }));
        if !is_needed {
            self.rewind(before);
            self.skeleton.cut(member.range.clone());
        }
        is_needed
    }

    fn mark(&self) -> Mark {
        let Skeleton { cuts, stubs } = &self.skeleton;
        Mark { cuts: cuts.len(), last_end: cuts.last().map_or(0, |cut| cut.end), stubs: stubs.len() }
    }

    fn rewind(&mut self, mark: Mark) {
        self.skeleton.cuts.truncate(mark.cuts);
        self.skeleton.stubs.truncate(mark.stubs);
        if let Some(last) = self.skeleton.cuts.last_mut() {
            last.end = mark.last_end;
        }
    }
}

/// A state of the skeleton to go back to.
struct Mark {
    cuts: usize,
    last_end: usize,
    stubs: usize,
}

/// Parses the skeleton, or the whole text if there is none or it has an error, since recovery depends on the rest.
pub(crate) fn parse_or_whole(parse: &Parse, skeleton: Option<Skeleton>) -> Result<Tree, Unreadable> {
    match skeleton.filter(|skeleton| !skeleton.cuts.is_empty()).map(|skeleton| parse.skeleton(&skeleton)) {
        Some(Ok(tree)) if tree.root().has_error() => parse.whole(),
        Some(parsed) => parsed,
        None => parse.whole(),
    }
}
