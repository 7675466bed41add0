//! What says which Python runs the code, and with which packages.

mod bootstrap;
mod classifiers;
mod extensions;
mod interpreter;
pub(super) mod requirements;
mod setup_options;
mod shebang;

use std::ops::Range;
use std::sync::Arc;

use portwright_engine::{Edit, File, Rule, Site, Text};

pub(super) fn rules(to: u32) -> Vec<Arc<dyn Rule>> {
    vec![
        shebang::rule(),
        classifiers::rule(to),
        extensions::rule(),
        interpreter::rule(to),
        setup_options::rule(),
        bootstrap::rule(),
        requirements::rule(),
    ]
}

pub(super) fn is_metadata(file: &File) -> bool {
    matches!(file.name(), "setup.py" | "setup.cfg" | "pyproject.toml")
}

pub(super) fn site<'t>(file: &File, text: &'t Text, range: Range<usize>) -> Site<'t> {
    Site { file: file.id(), text, range }
}

/// Deletes an item of a list in Python, TOML or an ini file, with its comma or its line.
pub(super) fn delete_item(file: &File, text: &Text, item: Range<usize>) -> Edit {
    let rest = text[item.end..].trim_start_matches([' ', '\t']);
    let after_comma = rest.strip_prefix(',').map(|rest| text.len() - rest.trim_start_matches([' ', '\t']).len());
    let end = after_comma.unwrap_or(text.len() - rest.len());
    let range = match text[end..].starts_with('#') {
        true if text.starts_line(item.start) => item.start..text.line_end(end),
        _ => item.start..end,
    };
    Edit::new(file.id(), text.with_its_lines(range), [])
}
