//! Creates, moves and deletes files.

use globset::{GlobBuilder, GlobMatcher};
use regex::{Regex, RegexBuilder};

use crate::base::Refusal;
use crate::edit::{Change, Edit};
use crate::project::File;
use crate::rule::yaml::text_rule::fill;
use crate::rule::{Context, Site};
use crate::source::{Encoding, Text};

pub enum Action {
    Create { path: String, text: String },
    Move(String),
    Delete,
}

pub struct FileOperation {
    files: GlobMatcher,
    holding: Regex,
    action: Action,
}

impl FileOperation {
    pub fn new(files: &str, holding: Option<String>, action: Action) -> Result<Self, String> {
        let glob = GlobBuilder::new(files).literal_separator(true).build().map_err(|error| error.to_string())?;
        let holding = RegexBuilder::new(&holding.unwrap_or_default()).multi_line(true).crlf(true).build();
        Ok(Self { files: glob.compile_matcher(), holding: holding.map_err(|error| error.to_string())?, action })
    }

    pub fn check(&self, file: &File, context: &mut Context) {
        if !self.files.is_match(file.path()) || file.is_removed() {
            return;
        }
        let text = match file.text() {
            Ok(text) => text,
            Err(cause) => {
                let site = Site { file: file.id(), text: &Text::from(""), range: 0..0 };
                return context.leftover(site, "unreadable", format!("{} {cause}, so do this by hand", file.path()));
            }
        };
        let Some(found) = self.holding.captures(text) else { return };
        let place = |path: &str| beside(file, &fill(&self.holding, path, &found));
        let outcome = match &self.action {
            Action::Delete => Ok(Edit::remove_file(file.id(), text).into()),
            Action::Move(to) => match place(to) {
                Ok(path) if path == file.path() => return,
                path => path.and_then(|path| moved(file, text, path)),
            },
            Action::Create { path, text: new } => place(path).and_then(|path| {
                let new = fill(&self.holding, &new.replace('\n', text.newline(0)), &found);
                match context.project().find(&path).map(File::text) {
                    Some(old) if !old.is_ok_and(|old| old.lines().eq(new.lines())) => {
                        Err(Refusal::new("file-exists", format!("{path} is there already; it must hold: {new}")))
                    }
                    _ => Ok(Change::default().creating(path, new)),
                }
            }),
        };
        report(file, text, outcome, context);
    }
}

/// A change is reported at the file's end, so that it comes after the edits inside the file and takes them along.
pub fn report(file: &File, text: &Text, outcome: Result<Change, Refusal>, context: &mut Context) {
    let at = if outcome.is_ok() && context.wants_changes() { text.len() } else { 0 };
    context.report(Site { file: file.id(), text, range: at..at }, outcome);
}

/// The path from the project's root of what is written from the folder of `file`, or with a first `/` from the root.
pub fn beside(file: &File, path: &str) -> Result<String, Refusal> {
    let folder = if path.starts_with('/') { "" } else { file.folder() };
    let name = if path.ends_with('/') { file.name() } else { "" };
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')).chain([name]).filter(|part| !["", "."].contains(part)) {
        if part != ".." {
            parts.push(part);
        } else if parts.pop().is_none() {
            return Err(Refusal::new("rule-fault", format!("{path} leads out of the project")));
        }
    }
    Ok(parts.join("/"))
}

/// A new file is UTF-8 and has the default mode, so one that differs in either is left.
pub fn moved(file: &File, text: &Text, path: String) -> Result<Change, Refusal> {
    #[cfg(unix)]
    let is_executable = {
        use std::os::unix::fs::PermissionsExt;
        file.absolute_path().metadata().is_ok_and(|it| it.permissions().mode() & 0o111 != 0)
    };
    #[cfg(not(unix))]
    let is_executable = false;
    let keeps_bytes = file.read().is_ok_and(|it| it.encoding.encode(text) == Encoding::default().encode(text));
    if is_executable || !keeps_bytes {
        return Err(Refusal::new("cannot-move", format!("move this file to {path}, keeping its mode and encoding")));
    }
    Ok(Change::from(Edit::remove_file(file.id(), text)).creating(path, &**text))
}
