//! The tools that only read. They know no file but those of the project's snapshot.

use std::ops::RangeInclusive;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use portwright_engine::{File, Project, navigation};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;

use super::ROOM;
use crate::text::{listed, one_line};

const USUAL_LINES: usize = 200;
const LONGEST_LINE: usize = 1000;
const MOST_MATCHES: usize = 50;
const MOST_FILES: usize = 150;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ReadFile {
    /// A file or a folder, from the project's top, which is `.`.
    #[serde(alias = "path")]
    file_path: String,
    start_line: Option<usize>,
    /// By default 200 lines are shown.
    end_line: Option<usize>,
    /// Show only the lines that match this regular expression.
    search: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Jump {
    symbol: String,
    /// The file that uses it.
    #[serde(alias = "path", alias = "file")]
    file_path: String,
    /// Which of its occurrences in that file, from 1.
    index: Option<usize>,
}

impl Jump {
    pub fn run(self, project: &Project) -> Result<String> {
        let found = navigation::jump(project, &self.file_path, &self.symbol, self.index.filter(|&index| index > 0))?;
        Ok(found.describe(project, ROOM / 2))
    }
}

impl ReadFile {
    pub fn run(self, project: &Project) -> Result<String> {
        let path = inside(project, &self.file_path)?;
        let files: Vec<_> = project.files().filter(|file| Path::new(file.path()).starts_with(&path)).collect();
        anyhow::ensure!(!files.is_empty(), no_such_file(project, &path));
        match (self.search.filter(|pattern| !pattern.is_empty()), project.find(&path)) {
            (Some(pattern), _) => Ok(search(&files, &Regex::new(&pattern)?)),
            (None, None) => Ok(list(&files, &path)),
            (None, Some(file)) => {
                let text = text_of(file)?;
                let (start, count) = (self.start_line.unwrap_or(1).max(1), text.lines().count());
                let end = self.end_line.unwrap_or(start.saturating_add(USUAL_LINES - 1));
                anyhow::ensure!(start <= count.max(1) && start <= end, "no such lines; {path} has {count}");
                let shown = numbered(text, start..=end);
                let last = start + shown.lines().count() - 1;
                Ok(format!("{path}, lines {start} to {last} of {count}\n{shown}"))
            }
        }
    }
}

/// `path` as the project spells it, if it does not lead out.
pub(crate) fn inside(project: &Project, path: &str) -> Result<String> {
    let relative = Path::new(path).strip_prefix(project.root()).unwrap_or(Path::new(path));
    let parts = relative.components().filter(|part| *part != Component::CurDir).map(|part| match part {
        Component::Normal(name) => name.to_str(),
        _ => None,
    });
    let parts: Option<Vec<_>> = parts.collect();
    Ok(parts
        .with_context(|| format!("{path} is outside the project; give a path from its top, without `..`"))?
        .join("/"))
}

pub(super) fn no_such_file(project: &Project, path: &str) -> String {
    let name = crate::files::file_name(path);
    let mut near: Vec<_> = project.files().filter(|file| file.name() == name).map(File::path).take(3).collect();
    if near.is_empty() {
        near = similar::get_close_matches(path, &project.files().map(File::path).collect::<Vec<_>>(), 3, 0.6);
    }
    let hint =
        if near.is_empty() { "read_file on `.` lists them".to_owned() } else { format!("try {}", near.join(", ")) };
    format!("the project has no file {path}; {hint}")
}

pub(super) fn text_of(file: &File) -> Result<&portwright_engine::Text> {
    file.text().map_err(|cause| anyhow::anyhow!("{} {cause}", file.path()))
}

/// As many of these lines as there is room for, each after its number and a bar.
pub(crate) fn numbered(text: &str, lines: RangeInclusive<usize>) -> String {
    let mut shown = String::new();
    for (number, line) in (1..=*lines.end()).zip(text.lines()).skip(lines.start().saturating_sub(1)) {
        if shown.len() > ROOM - LONGEST_LINE {
            break;
        }
        let kept = &line[..line.floor_char_boundary(LONGEST_LINE)];
        shown += &format!("{number}|{kept}{}\n", if kept.len() < line.len() { " [cut]" } else { "" });
    }
    shown
}

fn search(files: &[&File], pattern: &Regex) -> String {
    let matches =
        files.iter().filter_map(|file| Some((file.path(), file.read().ok()?.text))).flat_map(|(path, text)| {
            let found = (1..).zip(text.lines()).filter(|(_, line)| pattern.is_match(line));
            found.map(|(number, line)| format!("{path}:{number}: {}", one_line(line, 180))).collect::<Vec<_>>()
        });
    Some(listed(matches, MOST_MATCHES)).filter(|found| !found.is_empty()).unwrap_or("No line matches.".to_owned())
}

/// Every file if they are few, else the folder's own entries.
fn list(files: &[&File], folder: &str) -> String {
    let entry =
        |path: &str| match path.match_indices('/').find(|(at, _)| *at > folder.len() && files.len() > MOST_FILES) {
            Some((slash, _)) => path[..=slash].to_owned(),
            None => path.to_owned(),
        };
    let mut entries: Vec<_> = files.iter().map(|file| entry(file.path())).collect();
    entries.dedup();
    listed(entries.into_iter(), MOST_FILES)
}
