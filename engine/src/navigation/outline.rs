//! The classes and functions of a file.

use super::{Item, last_part, navigation_of};
use crate::project::{File, Project};

/// The classes and functions that are not inside a function, in source order. Kept until the file changes.
pub fn outline(file: &File) -> &[Item] {
    struct Outline(Vec<Item>);
    &file.memo(|| Outline(navigation_of(file).map_or(Vec::new(), |navigation| navigation.items(file)))).0
}

/// The innermost item of the outline that holds `offset`.
pub fn item_at(file: &File, offset: usize) -> Option<&Item> {
    let items = outline(file);
    let started = &items[..items.partition_point(|item| item.place.range.start <= offset)];
    started.iter().rfind(|item| item.place.range.contains(&offset))
}

/// The project's items that [are named](Item::is_named) so. It reads every file, and outlines those with that word.
pub fn items_named<'p>(project: &'p Project, name: &str) -> Vec<&'p Item> {
    let word = memchr::memmem::Finder::new(last_part(name));
    let has_word = |file: &&File| file.text().is_ok_and(|text| word.find(text.as_bytes()).is_some());
    let files = project.files().filter(|file| navigation_of(file).is_some()).filter(has_word);
    files.flat_map(outline).filter(|item| item.is_named(name)).collect()
}
