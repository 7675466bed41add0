//! Moves an entry of a YAML file to where its new key belongs, with its comments.

use std::ops::Range;

use super::Found;
use super::keys::{Keys, plain};
use crate::project::{File, Project};
use crate::source::Text;
use crate::syntax::Node;

type Edits = Vec<(Range<usize>, String)>;

/// Each move parses the file again.
const MOST_MOVES: usize = 500;
const PAIRS: [&str; 2] = ["block_mapping_pair", "flow_pair"];

/// Gives the file's edits: `others` as they are if no entry moves, else one that holds them all.
pub fn rename(keys: &Keys, file: &File, text: &str, others: Edits, found: &mut Found) -> Edits {
    let Ok(tree) = file.tree() else { return others };
    if tree.root().has_error() {
        if keys.may_stand_in(text) {
            found.leave(0..0, "yaml-shape", "the file is not valid YAML, and may hold a key that is renamed");
        }
        return others;
    }
    let mut is_due = false;
    for (pair, new) in renamed_pairs(keys, tree.root()) {
        match moved(pair, &new) {
            Ok(_) => is_due = true,
            Err(why) => found.leave(
                pair.field("key").unwrap_or(pair).range(),
                "yaml-shape",
                format!("the key is now {new}, but {why}"),
            ),
        }
    }
    if !is_due {
        return others;
    }
    // One at a time, since two entries may need the same new parent.
    let mut new = applied(text, others);
    for _ in 0..MOST_MOVES {
        let project = Project::in_memory([(file.name(), new.as_str())]);
        let root = project.files().find_map(|file| file.tree().ok()).map(|tree| tree.root());
        let mut pairs = root.into_iter().flat_map(|root| renamed_pairs(keys, root));
        let Some(edits) = pairs.find_map(|(pair, key)| moved(pair, &key).ok()) else {
            let start = text.floor_char_boundary(text.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count());
            let (old, new) = (&text[start..], &new[start..]);
            let same = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
            let end = old.ceil_char_boundary(old.len() - same);
            return vec![(start..start + end, new[..new.len() - (old.len() - end)].to_owned())];
        };
        new = applied(&new, edits);
    }
    found.leave(0..0, "yaml-shape", format!("over {MOST_MOVES} keys must move, or two renames undo each other"));
    Vec::new()
}

/// The whole key of each entry that has no entries below it, with the place of its last part.
pub fn with_values(file: &File) -> Edits {
    let pairs = file.tree().into_iter().flat_map(|tree| tree.root().descendants());
    let leaves = pairs.filter(|&node| PAIRS.contains(&node.kind()) && mapping_of(node).is_none());
    leaves.filter_map(|pair| Some((pair.field("key")?.range(), path_of(pair)?))).collect()
}

fn applied(text: &str, mut edits: Edits) -> String {
    let mut text = text.to_owned();
    edits.sort_by_key(|(range, _)| std::cmp::Reverse((range.start, range.end)));
    edits.into_iter().for_each(|(range, new)| text.replace_range(range, &new));
    text
}

fn key_of(pair: Node<'_>) -> &str {
    pair.field("key").map_or("", |key| key.text().trim_matches(['"', '\'']))
}

/// `None` inside a list, whose entries no key names.
fn path_of(pair: Node) -> Option<String> {
    pair.ancestor(&["block_sequence", "flow_sequence"]).is_none().then(|| {
        let outer = pair.ancestors().filter(|node| PAIRS.contains(&node.kind())).collect::<Vec<_>>();
        outer.into_iter().rev().chain([pair]).map(key_of).collect::<Vec<_>>().join(".")
    })
}

fn mapping_of(node: Node<'_>) -> Option<Node<'_>> {
    node.field("value").or(node.child_of_kind("block_node"))?.child_of_kind("block_mapping")
}

/// The entries that move whole, each with its new key.
fn renamed_pairs<'t>(keys: &Keys, root: Node<'t>) -> Vec<(Node<'t>, String)> {
    let mut found: Vec<(Node, String)> = Vec::new();
    for pair in root.descendants().filter(|node| PAIRS.contains(&node.kind())) {
        let Some(path) = path_of(pair).filter(|_| found.last().is_none_or(|(last, _)| !last.contains(pair))) else {
            continue;
        };
        let Some((end, to)) = keys.find(&path) else { continue };
        let new = format!("{to}{}", &path[end..]);
        // Its children go one by one if they part ways, or if they join others at the new place.
        let is_split = mapping_of(pair).is_some()
            && (keys.has_rows_below(&path)
                || place_for(pair, &new).is_some_and(|(_, rest)| rest.is_empty())
                || plain(&new).starts_with(&(plain(&path) + ".")));
        if !is_split {
            found.push((pair, new));
        }
    }
    found
}

/// The deepest entry on the way to `key`, or else the document, and the parts of the key that are still missing.
fn place_for<'t, 'k>(pair: Node<'t>, key: &'k str) -> Option<(Node<'t>, Vec<&'k str>)> {
    let (mut place, mut rest) = (pair.ancestor(&["document"])?, key.split('.').collect::<Vec<_>>());
    let length = |entry: Node| key_of(entry).split('.').count();
    while let Some(entry) = mapping_of(place).into_iter().flat_map(Node::named_children).find(|&entry| {
        entry != pair && rest.get(..length(entry)).is_some_and(|start| plain(&start.join(".")) == plain(key_of(entry)))
    }) {
        rest.drain(..length(entry));
        place = entry;
    }
    Some((place, rest))
}

/// The entry's lines, with the comments right above it, and without those that follow it.
fn lines_of(pair: Node) -> Range<usize> {
    let text = pair.tree().text();
    let last = pair.descendants().rfind(|node| !node.is_comment() && (node.is_leaf() || node.kind() == "block_scalar"));
    let scalar_end = pair.descendants().filter(|node| node.kind().ends_with("_scalar")).map(Node::end).max();
    let end = last.map_or(pair.end(), Node::end).max(scalar_end.unwrap_or(0));
    let mut start = text.line_start(pair.start());
    while start > 0 {
        let above = text.line_start(start - 1);
        let is_own = text[above..start].trim_start().starts_with('#')
            && text.indentation(above) == text.indentation(pair.start());
        if !is_own || above == 0 {
            break;
        }
        start = above;
    }
    start..text.next_line(text[..end].trim_end().len())
}

fn moved(pair: Node, key: &str) -> Result<Edits, &'static str> {
    let text: &Text = pair.tree().text();
    let own_key = pair.field("key").ok_or("the entry has no key")?;
    let (place, rest) = place_for(pair, key).ok_or("it is in no document")?;
    let parent = pair.ancestor(&PAIRS);
    let parent_path = parent.and_then(path_of).map_or(String::new(), |path| plain(&path) + ".");
    let (last, parents) = rest.split_last().ok_or("the file sets that too")?;
    let is_beside = plain(key).strip_prefix(&parent_path).is_some_and(|own| !own.contains('.'));
    // A key that is written with dots stays so.
    let is_here =
        parent.unwrap_or(place) == place && place.contains(pair) && (parent.is_some() || place.kind() == "document");
    if is_beside || is_here && key_of(pair).contains('.') {
        return Ok(vec![(own_key.range(), if is_beside { (*last).to_owned() } else { rest.join(".") })]);
    }
    let mapping =
        mapping_of(place).filter(|_| pair.kind() == PAIRS[0]).ok_or("it or its new place is no block of keys")?;
    let is_shared = |node: Node| ["anchor", "alias"].contains(&node.kind());
    let is_anchored = |outer: Node| outer.children().any(is_shared);
    if pair.descendants().any(is_shared) || pair.ancestors().chain(mapping.ancestors()).any(is_anchored) {
        return Err("an anchor or an alias ties it to other keys");
    }

    let (newline, unit) = (text.newline(pair.start()), text.indent_unit());
    let (old_indent, mut indent) = (text.indentation(pair.start()), text.indentation(mapping.start()).to_owned());
    let mut block = String::new();
    for part in parents {
        block += &format!("{indent}{part}:{newline}");
        indent += unit;
    }
    let lines = lines_of(pair);
    let own = format!("{}{last}{}", &text[lines.start..own_key.start()], &text[own_key.end()..lines.end]);
    for line in own.lines() {
        block += &line
            .strip_prefix(old_indent)
            .filter(|rest| !rest.is_empty())
            .map_or(line.to_owned(), |rest| format!("{indent}{rest}"));
        block += newline;
    }

    // A parent that this leaves empty goes too.
    let is_only_child = |inner: Node| inner.parent().is_some_and(|siblings| siblings.named_children().count() == 1);
    let mut gone = pair;
    while let Some(outer) = gone.ancestor(&PAIRS).filter(|outer| is_only_child(gone) && !outer.contains(mapping)) {
        gone = outer;
    }
    let removed = text.line_start(gone.start()).min(lines.start)..lines.end;
    let neighbour = mapping.named_children().find(|entry| entry.contains(pair)).or(mapping.named_children().last());
    let at = neighbour.map_or(removed.end, |entry| lines_of(entry).end);
    let is_unended = at == text.len() && !text.ends_with('\n') && at != removed.end;
    Ok(vec![(removed, String::new()), (at..at, if is_unended { format!("{newline}{block}") } else { block })])
}
