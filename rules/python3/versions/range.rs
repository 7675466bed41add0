//! `requires-python`, `python_requires` and Poetry's `python`.

use std::sync::{Arc, LazyLock};

use portwright_engine::ecosystem::{Ecosystem, Role, lowest_runtime, statements};
use portwright_engine::language::PYTHON;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety, Text};
use regex::{Captures, Match, Regex};

use super::{Wanted, pattern};
use crate::python3::aim::{for_version, minor_of};
use crate::python3::dialect::is_on_3;
use crate::python3::packaging::{is_metadata, site};

static RANGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?mR)^[^#\r\n]*?(?:\bpython[_-]requires|\bREQUIRES_PYTHON|\brequires-python|^python)["']?[ \t]*[=:][ \t]*\(?["']?([<>=~^!]* *[23][\w.*,<>=~^!| ]*?)[ \t]*(?:["'#]|$)"#,
    )
});

pub(super) fn rule(to: u32) -> Arc<dyn Rule> {
    let message = "An application requires Python <<to>>. A library allows it, and requires what its code now needs.";
    let meta = Meta::new("required-python", Safety::Review, message)
        .corner("Where the lowest version rises, the project no longer installs on those below it.")
        .phase(1)
        .examples(include_str!("range.examples.yml"));
    Native::on_files(for_version(meta, to).language(PYTHON), is_metadata, Literals::none(), check).shared()
}

pub(super) fn unstated(to: u32) -> Arc<dyn Rule> {
    let meta = Meta::new("unstated-python", Safety::Review, "The library now needs a later Python, and must say so.")
        .corner("It no longer installs on the versions below that.")
        .phase(1)
        .examples(include_str!("unstated.examples.yml"));
    Native::on_project(for_version(meta, to).language(PYTHON), |context| {
        let project = context.project();
        let files = ["pyproject.toml", "setup.py", "setup.cfg"].iter().filter_map(|it| project.find(it));
        let files: Vec<_> = files.filter_map(|file| Some((file, file.text().ok()?))).collect();
        let Some(&(first, first_text)) = files.first() else { return };
        let Wanted { lowest, .. } = Wanted::of(project);
        let before = || {
            let named = statements(project.input(), Ecosystem::Python).into_iter().map(|it| it.version);
            let all = named.chain(lowest_runtime(project.input(), Ecosystem::Python));
            all.map(|version| minor_of(&version).unwrap_or(0)).min().unwrap_or(0)
        };
        let is_stated = files.iter().any(|(_, text)| ranges(text).next().is_some());
        if Role::of(project.input()) != Role::Library || lowest == 0 || is_stated || before() >= lowest {
            return;
        }
        // One that is computed, or read from elsewhere, must not be given twice.
        let is_named =
            files.iter().any(|(_, text)| text.contains("python_requires") || text.contains("requires-python"));
        match files
            .iter()
            .filter(|_| !is_named)
            .find_map(|&(file, text)| Some((file, text, stating(file, text, lowest)?)))
        {
            Some((file, text, (at, line))) => {
                context.rewrite(site(file, text, at..at), Edit::text(file.id(), at..at, line))
            }
            None => {
                let reason = format!(
                    "the code now needs Python 3.{lowest}; require `>=3.{lowest}`, so that no older one installs it"
                );
                context.leftover(site(first, first_text, 0..0), "unstated-python", reason);
            }
        }
    })
    .shared()
}

/// Where the lowest version goes in this file, and the text that states it there.
fn stating(file: &File, text: &Text, lowest: u32) -> Option<(usize, String)> {
    static TABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?mR)^\[(project|options)\]$"));
    if file.name() != "setup.py" {
        let (table, newline) = (TABLE.captures(text)?, text.newline(0));
        let line = if &table[1] == "project" {
            format!("requires-python = \">=3.{lowest}\"")
        } else {
            format!("python_requires = >=3.{lowest}")
        };
        return Some((table.get_match().end(), format!("{newline}{line}")));
    }
    let is_setup = |call: &Node| call.field("function").is_some_and(|it| it.text().rsplit('.').next() == Some("setup"));
    let arguments = file.tree().ok()?.root().descendants().find(is_setup)?.field("arguments")?;
    let first = arguments.named_children().find(|argument| argument.kind() == "keyword_argument")?;
    let equals = &text[first.field("name")?.end()..first.field("value")?.start()];
    let quote = if arguments.text().matches('"').count() > arguments.text().matches('\'').count() { '"' } else { '\'' };
    let new = format!("python_requires{}{quote}>=3.{lowest}{quote}", if equals == "=" { "=" } else { " = " });
    let end = text.line_end(first.end());
    if text[first.end()..end].trim() != "," {
        return Some((first.end(), format!(", {new}")));
    }
    let indentation = text[text.line_start(first.start())..first.start()].replace(|letter| letter != '\t', " ");
    Some((end, format!("{}{indentation}{new},", text.newline(end))))
}

fn ranges(text: &str) -> impl Iterator<Item = Match<'_>> {
    let is_range = |found: &Captures| {
        // Other tools have a key `python` too.
        let table = || text[..found.get_match().start()].lines().rfind(|line| line.starts_with('['));
        found[0].to_lowercase().contains("requires") || table().is_some_and(|it| it.contains("poetry.dependencies"))
    };
    RANGE.captures_iter(text).filter(is_range).filter_map(|found| found.get(1))
}

fn check(file: &File, context: &mut Context) {
    let Ok(text) = file.text() else { return };
    for range in ranges(text) {
        let is_of_3 = is_on_3(context.project()) || !range.as_str().trim_start_matches(OPERATORS).starts_with('2');
        let new = moved(range.as_str(), Wanted::of(context.project()));
        if is_of_3 && new != range.as_str() {
            context.rewrite(site(file, text, range.range()), Edit::text(file.id(), range.range(), new));
        }
    }
}

const OPERATORS: [char; 7] = ['<', '>', '=', '~', '^', '!', ' '];

/// The range in its own style.
fn moved(range: &str, mut wanted: Wanted) -> String {
    let packed = range.replace(' ', "");
    while (1..wanted.new).contains(&wanted.lowest) && packed.contains(&format!("!=3.{}.*", wanted.lowest)) {
        wanted.lowest += 1;
    }
    if range.contains('|') {
        let admits = |minor: u32| Ecosystem::Python.admits_line(range, &format!("3.{minor}")) == Some(true);
        let admits_older = (0..wanted.lowest).any(admits) || (wanted.lowest > 0 && range.contains("2.7"));
        return match (admits_older, admits(wanted.new)) {
            (true, _) => format!("^3.{}", wanted.lowest),
            (false, true) => range.to_owned(),
            (false, false) => format!("{range} || ~3.{}", wanted.new),
        };
    }
    let clauses: Vec<_> = range.split(',').filter_map(|clause| moved_clause(clause, wanted)).collect();
    let has_floor = clauses.iter().any(|clause| !clause.trim_start().starts_with(['<', '!']));
    let floor = (!has_floor && wanted.lowest > 0).then(|| format!(">=3.{}", wanted.lowest));
    Vec::from_iter(floor.into_iter().chain(clauses)).join(",").trim_start().to_owned()
}

/// `None` if it no longer says anything.
fn moved_clause(clause: &str, Wanted { lowest, new }: Wanted) -> Option<String> {
    let version = clause.trim_start_matches(OPERATORS);
    let start = &clause[..clause.len() - version.len()];
    let (operator, minor) =
        (start.trim(), if version.starts_with('4') { u32::MAX } else { minor_of(version).unwrap_or(0) });
    let is_open = matches!(operator, ">=" | ">" | "^") || (operator == "~=" && version.matches('.').count() < 2);
    Some(match operator {
        "!=" if minor < lowest => return None,
        "<" | "<=" if minor <= new => {
            format!("{}3.{}", start.replace("<=", "<"), new + 1)
        }
        "!=" | "<" | "<=" => clause.to_owned(),
        _ if is_open && minor < lowest => format!("{}3.{lowest}", start.replace(">=", ">").replace('>', ">=")),
        _ if is_open || minor >= new || version == "3.*" => clause.to_owned(),
        // What is left pins one minor version.
        _ if lowest < new => format!(">=3.{},<3.{}", minor.max(lowest), new + 1),
        "~" => format!("{start}3.{new}"),
        "~=" => format!("{start}3.{new}.0"),
        _ => format!("{start}3.{new}.*"),
    })
}
