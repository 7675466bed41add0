//! Several files in one text, each after a line `==> PATH`.

use std::collections::BTreeMap;

use portwright_engine::Project;

const MARK: &str = "==> ";

pub type Files<'t> = BTreeMap<&'t str, &'t str>;

pub fn join<'t>(files: impl IntoIterator<Item = (&'t str, &'t str)>) -> String {
    files.into_iter().map(|(path, text)| format!("{MARK}{path}\n{}\n", text.trim_end_matches('\n'))).collect()
}

/// Leaves out the paths that no walk of a folder would give.
pub fn split(text: &str) -> Files<'_> {
    let files = text.split(MARK).skip(1).filter_map(|file| file.split_once('\n'));
    let is_name = |part: &str| !["", ".", ".."].contains(&part) && !part.contains(['\0', '\\']);
    files.map(|(path, text)| (path.trim_end(), text)).filter(|(path, _)| path.split('/').all(is_name)).collect()
}

pub fn project(files: &Files) -> Project {
    Project::in_memory(files.clone())
}
