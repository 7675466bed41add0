//! Writes and deletes import lines in the file's own order, grouping and line ends.

use std::collections::BTreeMap;

use super::{Existing, Fate};
use crate::fix::Edit;
use crate::language::java::source::Import;
use crate::syntax::Node;

/// New imports that stand before or after one that the file has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    anchor: usize,
    is_after: bool,
}

fn line(import: &Import) -> String {
    format!("import {}{};", if import.is_static { "static " } else { "" }, import.name)
}

fn shared_parts(a: &Import, b: &Import) -> usize {
    a.name.split('.').zip(b.name.split('.')).take_while(|(a, b)| a == b).count()
}

fn has_blank_line_between(first: Node, second: Node) -> bool {
    let text = first.tree().text();
    let next = text.next_line(first.end());
    next < second.start() && text.ends_line(next)
}

/// In alphabetical order among the imports that are most like it.
fn place(new: &Import, existing: &[Existing]) -> Place {
    let likeness = |old: &Existing| (old.import.is_static == new.is_static).then(|| shared_parts(&old.import, new));
    let best = existing.iter().map(likeness).max().flatten();
    let mut nearest = existing.iter().enumerate().filter(|(_, old)| likeness(old) == best);
    let first = nearest.clone().next().map_or(0, |(index, _)| index);
    match nearest.rfind(|(_, old)| best.is_none() || old.import.name < new.name) {
        Some((anchor, _)) => Place { anchor, is_after: true },
        None => Place { anchor: first, is_after: false },
    }
}

pub(super) fn edits(root: Node, existing: &[Existing], added: &[Import]) -> Vec<Edit> {
    let mut added: Vec<_> = added.iter().collect();
    added.sort_by_key(|import| (import.is_static, &import.name));
    if existing.is_empty() {
        return first_imports(root, &added).into_iter().collect();
    }
    let mut places: BTreeMap<Place, Vec<&Import>> = BTreeMap::new();
    added.into_iter().for_each(|import| places.entry(place(import, existing)).or_default().push(import));

    let is_same_kind = |a: &Import, b: &Import| a.is_static == b.is_static;
    let parted = |same_kind| {
        let mut pairs =
            existing.windows(2).filter(move |pair| is_same_kind(&pair[0].import, &pair[1].import) == same_kind);
        (pairs.clone().next().is_some(), pairs.any(|pair| has_blank_line_between(pair[0].node, pair[1].node)))
    };
    let (groups_by_domain, groups_statics) = (parted(true).1, parted(false) != (true, false));
    let starts_group = |a: &Import, b: &Import| match is_same_kind(a, b) {
        true => groups_by_domain && !a.is_static && shared_parts(a, b) == 0,
        false => groups_statics,
    };

    let mut edits = Vec::new();
    let mut start = 0;
    for group in existing.chunk_by(|a, b| !has_blank_line_between(a.node, b.node)) {
        let indexes = start..start + group.len();
        start = indexes.end;
        let is_emptied =
            group.iter().all(|it| it.fate == Fate::Removed) && !places.keys().any(|it| indexes.contains(&it.anchor));
        for (anchor, old) in indexes.clone().zip(group) {
            let [before, after] =
                [false, true].map(|is_after| places.get(&Place { anchor, is_after }).map_or(&[][..], Vec::as_slice));
            edits.extend(rewrite(
                old,
                before,
                after,
                &starts_group,
                is_emptied && anchor + 1 == indexes.end,
                group[0].node,
            ));
        }
    }
    edits
}

/// The edits for one import: its new neighbours, and its removal. The last of an emptied group takes a blank line with it.
fn rewrite(
    old: &Existing,
    before: &[&Import],
    after: &[&Import],
    starts_group: &dyn Fn(&Import, &Import) -> bool,
    ends_emptied_group: bool,
    group_start: Node,
) -> Vec<Edit> {
    let (node, text) = (old.node, old.node.tree().text());
    let (file, newline) = (node.file(), text.newline(node.start()));
    let gap =
        |a: &Import, b: &Import| newline.repeat(1 + usize::from(starts_group(a, b))) + text.indentation(node.start());
    let joined = |imports: &[&Import]| -> String {
        let rest = imports.windows(2).map(|pair| gap(pair[0], pair[1]) + &line(pair[1]));
        imports.first().map(|first| line(first)).into_iter().chain(rest).collect()
    };
    if old.fate != Fate::Removed {
        let comment = node.next_sibling().filter(|it| it.is_comment() && it.start() < text.line_end(node.end()));
        let leading = before.last().map(|last| Edit::insert_before(node, joined(before) + &gap(last, &old.import)));
        let trailing = after
            .first()
            .map(|first| Edit::insert_after(comment.unwrap_or(node), gap(&old.import, first) + &joined(after)));
        return leading.into_iter().chain(trailing).collect();
    }
    if !(before.is_empty() && after.is_empty()) {
        return vec![Edit::replace(node, joined(&[before, after].concat()))];
    }
    let mut range = Edit::delete(node).range;
    let above = text[..text.line_start(group_start.start())].trim_end_matches([' ', '\t']);
    let follows_blank =
        above.is_empty() || text.ends_line(text.line_start(above.len() - if above.ends_with("\r\n") { 2 } else { 1 }));
    if ends_emptied_group && follows_blank && text.starts_line(range.end) && text.ends_line(range.end) {
        range.end = text.next_line(range.end);
    }
    vec![Edit::new(file, range, [])]
}

/// For a file without imports: after the package, or before the first class and its Javadoc.
fn first_imports(root: Node, added: &[&Import]) -> Option<Edit> {
    let text = root.tree().text();
    let newline = text.newline(0);
    let groups = added.chunk_by(|a, b| a.is_static == b.is_static);
    let groups = groups.map(|group| group.iter().map(|import| line(import)).collect::<Vec<_>>().join(newline));
    let block = groups.reduce(|first, second| first + newline + newline + &second)?;
    let Some(package) = root.child_of_kind("package_declaration") else {
        let first = root.named_child(0)?;
        let is_attached =
            |it: &Node| it.is_comment() && it.next_sibling().is_some_and(|next| !has_blank_line_between(*it, next));
        let start = std::iter::successors(Some(first), |it| it.previous_sibling().filter(is_attached)).last()?;
        return Some(Edit::insert_before(start, block + newline + newline));
    };
    let last = package
        .next_sibling()
        .filter(|it| it.is_comment() && it.start() < text.line_end(package.end()))
        .unwrap_or(package);
    let is_tight = last.next_sibling().is_some_and(|next| !has_blank_line_between(last, next));
    Some(Edit::insert_after(last, [newline, newline, &block, if is_tight { newline } else { "" }].concat()))
}
