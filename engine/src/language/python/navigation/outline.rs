//! A file's classes and functions, found by their indentation, which is much cheaper than parsing.

use crate::language::{Item, ItemKind, Place, items_of_tree};
use crate::project::File;
use crate::syntax::python::lines;
use crate::syntax::python::lines::Line;

pub(super) fn items(file: &File) -> Vec<Item> {
    let Ok(text) = file.text() else { return Vec::new() };
    let Some(lines) = lines::logical(text) else { return parsed(file) };
    let mut items: Vec<Item> = Vec::new();
    // The items that the present line may be in, each with its indentation.
    let mut open: Vec<(usize, usize)> = Vec::new();
    let mut decorated = None;
    for line in &lines {
        let (code, depth) = (text[line.code..line.range.end].trim_end(), indentation(text, line));
        open.retain(|&(_, outer)| outer < depth);
        let start = decorated.take().unwrap_or(line.code);
        decorated = code.starts_with('@').then_some(start);
        let outer = open.last().map(|&(index, _)| &items[index]);
        if let Some((kind, name)) = header(code).filter(|_| outer.is_none_or(|outer| outer.kind == ItemKind::Class)) {
            let place = Place { file: file.id(), range: start..start, name: line.code + code.len() - name.len() };
            let name = name.split(|next: char| !next.is_alphanumeric() && next != '_').next().unwrap_or(name);
            let name = outer.map_or_else(|| name.to_owned(), |outer| format!("{}.{name}", outer.name));
            open.push((items.len(), depth));
            items.push(Item { kind, name, place });
        }
        open.iter().for_each(|&(index, _)| items[index].place.range.end = line.code + code.len());
    }
    items
}

/// In columns, where a tab goes to the next multiple of eight.
fn indentation(text: &str, line: &Line) -> usize {
    text[line.range.start..line.code].bytes().fold(0, |column, blank| match blank {
        b'\t' => column / 8 * 8 + 8,
        b' ' => column + 1,
        _ => 0,
    })
}

/// What a line defines, and the rest of it from the name on.
fn header(code: &str) -> Option<(ItemKind, &str)> {
    let function = after(after(code, "async").unwrap_or(code), "def").map(|rest| (ItemKind::Function, rest));
    function.or_else(|| Some((ItemKind::Class, after(code, "class")?)))
}

fn after<'t>(code: &'t str, keyword: &str) -> Option<&'t str> {
    Some(code.strip_prefix(keyword)?.strip_prefix([' ', '\t'])?.trim_start())
}

/// For a file with a string or a bracket that is not closed.
fn parsed(file: &File) -> Vec<Item> {
    let Ok(tree) = file.tree() else { return Vec::new() };
    items_of_tree(tree.root(), |node| {
        let kind = match node.kind() {
            "class_definition" => ItemKind::Class,
            "function_definition" => ItemKind::Function,
            _ => return None,
        };
        Some((kind, node.field("name")?, super::with_decorators(node)))
    })
}
