//! Writes and deletes import lines in the file's own order, grouping and line ends.

use std::collections::BTreeMap;

use super::{Existing, Fate};
use crate::edit::Edit;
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
    let mut anchor = 0;
    for group in existing.chunk_by(|a, b| !has_blank_line_between(a.node, b.node)) {
        // The last import of the group so far, as it will be.
        let mut previous = None;
        for old in group {
            let [before, after] =
                [false, true].map(|is_after| places.get(&Place { anchor, is_after }).map_or(&[][..], Vec::as_slice));
            anchor += 1;
            let kept = (old.fate != Fate::Removed).then_some(&old.import);
            match after.last().copied().or(kept).or(before.last().copied()) {
                Some(last) => edits.extend(with_neighbours(old, previous.replace(last), before, after, &starts_group)),
                None if previous.is_none() && old.node == group[group.len() - 1].node => {
                    edits.push(delete_last_of_group(old.node, group[0].node))
                }
                None => edits.push(Edit::delete(old.node)),
            }
        }
    }
    edits
}

/// Writes new imports round an old one, or in its place if it is removed.
fn with_neighbours(
    old: &Existing,
    previous: Option<&Import>,
    before: &[&Import],
    after: &[&Import],
    starts_group: &dyn Fn(&Import, &Import) -> bool,
) -> Vec<Edit> {
    let (node, text) = (old.node, old.node.tree().text());
    let newline = text.newline(node.start());
    let gap =
        |a: &Import, b: &Import| newline.repeat(1 + usize::from(starts_group(a, b))) + text.indentation(node.start());
    let joined = |imports: &[&Import]| -> String {
        let rest = imports.windows(2).map(|pair| gap(pair[0], pair[1]) + &line(pair[1]));
        imports.first().map(|first| line(first)).into_iter().chain(rest).collect()
    };
    if old.fate == Fate::Removed {
        let imports = [before, after].concat();
        let blank = if previous.is_some_and(|previous| starts_group(previous, imports[0])) { newline } else { "" };
        return vec![Edit::replace(node, blank.to_owned() + &joined(&imports))];
    }
    let leading = before.last().map(|last| Edit::insert_before(node, joined(before) + &gap(last, &old.import)));
    let trailing =
        after.first().map(|first| Edit::insert_after(with_its_comment(node), gap(&old.import, first) + &joined(after)));
    leading.into_iter().chain(trailing).collect()
}

/// The comment that ends the line of `node`, else the node.
fn with_its_comment(node: Node<'_>) -> Node<'_> {
    let line_end = node.tree().text().line_end(node.end());
    node.next_sibling().filter(|next| next.is_comment() && next.start() < line_end).unwrap_or(node)
}

/// A group that loses all of its imports takes one of the blank lines round it along.
fn delete_last_of_group(last: Node, first: Node) -> Edit {
    let text = last.tree().text();
    let mut range = Edit::delete(last).range;
    let follows_blank = first.previous_sibling().is_none_or(|above| has_blank_line_between(above, first));
    if follows_blank && text.starts_line(range.end) && text.ends_line(range.end) {
        range.end = text.next_line(range.end);
    }
    Edit::new(last.file(), range, [])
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
    let last = with_its_comment(package);
    let is_tight = last.next_sibling().is_some_and(|next| !has_blank_line_between(last, next));
    Some(Edit::insert_after(last, [newline, newline, &block, if is_tight { newline } else { "" }].concat()))
}
