//! Whether other files take a name from a module. It reads their text, since parsing them all again would be slow.

use memchr::memmem;
use rustc_hash::FxHashMap;

use crate::base::FileId;
use crate::language::python::modules;
use crate::project::{File, Project};
use crate::syntax::PYTHON;

/// For each word in an import statement, the statements that hold it.
struct Statements(FxHashMap<Box<str>, Vec<(FileId, std::ops::Range<usize>)>>);

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|next: char| !next.is_alphanumeric() && next != '_').filter(|word| !word.is_empty())
}

fn statements(project: &Project) -> Statements {
    let mut index = FxHashMap::<Box<str>, Vec<_>>::default();
    for file in project.files().filter(|file| file.language() == Some(PYTHON)) {
        let Ok(text) = file.text() else { continue };
        for at in memmem::find_iter(text.as_bytes(), "import") {
            let (start, mut end) = (text.line_start(at), text.line_end(at));
            let before = text[start..at].trim_start();
            if !(before.is_empty() || before.contains("from ") || before.trim_end().ends_with([':', ';', '>'])) {
                continue;
            }
            if text[at + "import".len()..end].trim_start().starts_with('(') {
                end = text[at..].find(')').map_or(end, |length| at + length);
            }
            while text[..end].ends_with('\\') && end < text.len() {
                end = text.line_end(text.next_line(end));
            }
            let package = before.starts_with("from .").then(|| file.folder().split('/')).into_iter().flatten();
            for word in words(&text[start..end]).chain(package).filter(|word| !matches!(*word, "import" | "from")) {
                index.entry(word.into()).or_default().push((file.id(), start..end));
            }
        }
    }
    Statements(index)
}

/// Whether another file may get `name` from `module`: by `from module import`, by a star or as an attribute.
pub fn is_imported_elsewhere(project: &Project, module: &File, name: &str) -> bool {
    let short = modules::short_name(module);
    let mentions = project.memo(|| statements(project)).0.get(short).into_iter().flatten();
    mentions.filter(|(file, _)| *file != module.id()).any(|(file, range)| {
        let Ok(text) = project.file(*file).text() else { return false };
        let statement = &text[range.clone()];
        let (from, names) = statement.split_once("import").unwrap_or(("", statement));
        let is_source = words(from).skip(1).last().map_or(from.contains('.'), |last| last == short);
        if is_source && !words(names).any(|word| word == short) {
            return words(if names.contains('*') { text } else { names }).any(|word| word == name);
        }
        let mut after = words(names).skip_while(|word| *word != short).skip(1);
        let local = if after.next() == Some("as") { after.next().unwrap_or(short) } else { short };
        text.contains(&format!("{local}.{name}")) || (is_source && words(names).any(|word| word == name))
    })
}
