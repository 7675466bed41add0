//! Chooses the members to leave out of a parse.

use std::ops::Range;

use crate::language::Member;
use crate::source::Unreadable;
use crate::syntax::{Parse, Skeleton, Tree};

/// A range of a member's own text, which for a class is what lies outside its members.
pub(crate) struct Stretch<'m> {
    pub member: &'m Member,
    pub range: Range<usize>,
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
                Some(spare) if !needed(Stretch { member, range: member.range.clone() }) => skeleton.cut(spare.clone()),
                _ => visit(&member.members, needed, skeleton),
            }
        }
    }
    let mut skeleton = Skeleton::default();
    visit(members, needed, &mut skeleton);
    skeleton
}

/// Keeps only the members that are `needed`, and the classes round them. `None` if there are none.
pub(crate) fn members(members: &[Member], needed: impl Fn(Stretch) -> bool + Copy) -> Option<Skeleton> {
    /// Tells whether anything was kept.
    fn visit(members: &[Member], needed: impl Fn(Stretch) -> bool + Copy, skeleton: &mut Skeleton) -> bool {
        let mut any = false;
        for member in members {
            let mut inner = Skeleton::default();
            let holds_needed = visit(&member.members, needed, &mut inner);
            let own = match (member.members.first(), member.members.last()) {
                (Some(first), Some(last)) => [member.range.start..first.range.start, last.range.end..member.range.end],
                _ => [member.range.clone(), 0..0],
            };
            if !holds_needed && !own.into_iter().any(|range| !range.is_empty() && needed(Stretch { member, range })) {
                skeleton.cut(member.range.clone());
                continue;
            }
            any = true;
            // A Python class cannot be empty, so its first member stays.
            let from = member.members.first().filter(|_| !holds_needed).map_or(0, |first| first.range.end);
            inner.cuts.into_iter().for_each(|cut| skeleton.cut(cut.start.max(from)..cut.end.max(from)));
        }
        any
    }
    let mut skeleton = Skeleton::default();
    visit(members, needed, &mut skeleton).then_some(skeleton)
}

/// Parses the skeleton, or the whole text if there is none or it has an error, since recovery depends on the rest.
pub(crate) fn parse_or_whole(parse: &Parse, skeleton: Option<Skeleton>) -> Result<Tree, Unreadable> {
    match skeleton.filter(|skeleton| !skeleton.cuts.is_empty()).map(|skeleton| parse.skeleton(&skeleton)) {
        Some(Ok(tree)) if tree.root().has_error() => parse.whole(),
        Some(parsed) => parsed,
        None => parse.whole(),
    }
}
