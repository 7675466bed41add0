//! The list of repositories, as CSV, TSV or JSON Lines.

mod overrides;
mod table;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result};
use portwright_agent::files::{self, text_of};
use portwright_agent::secrets::without_url_credentials;
use portwright_agent::{Settings, Target};
use portwright_engine::source::Encoding;
use serde::{Deserialize, Serialize};

pub use overrides::Overrides;

const SHOWN_FAULTS: usize = 20;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub line: usize,
    /// As it was written, without credentials.
    pub name: String,
    /// A folder or a git URL.
    pub location: String,
    pub base: Option<String>,
    /// Where its pull request goes, if `base` is no branch.
    pub base_branch: Option<String>,
    pub target: Target,
    pub overrides: Overrides,
}

#[derive(Debug)]
pub struct Manifest {
    pub rows: Vec<Row>,
    /// What the user may not expect.
    pub notes: Vec<String>,
}

impl Row {
    /// Names its folder. It is the same on any machine, and whatever the other rows are.
    pub fn id(&self) -> String {
        let parts = self.name.trim_end_matches(".git").split(['/', '\\', ':']);
        let parts: Vec<_> = parts.filter(|part| !["", ".", ".."].contains(part)).collect();
        let plain = |character: char| if character.is_ascii_alphanumeric() { character } else { '-' };
        let slug: String = parts[parts.len().saturating_sub(2)..].join("-").chars().map(plain).take(80).collect();
        let key = files::key((&self.name, &self.base, self.overrides.folder(), self.target.name()));
        let upgrades = self.overrides.upgrades();
        let key = if upgrades.is_empty() { key } else { files::key((key, upgrades)) };
        format!("{slug}-{}", &key[..8]).trim_start_matches('-').to_owned()
    }

    pub fn is_folder(&self) -> bool {
        Path::new(&self.location).is_dir()
    }

    /// The same project, as the remote's `branch` has it today.
    pub fn on_remote(&self, remote: &str, branch: &str, folder: &str) -> Self {
        let folder = (!folder.is_empty()).then(|| ("folder".to_owned(), folder.into()));
        Self {
            location: if self.is_folder() { remote } else { &self.location }.to_owned(),
            base: Some(branch.to_owned()),
            overrides: Overrides::of(self.overrides.cells().chain(folder).collect()),
            ..self.clone()
        }
    }

    fn of(line: usize, mut cells: table::Cells, folder: &Path, target: Option<Target>) -> Result<Self> {
        let mut take = |column: &str| cells.remove(column).map(|cell| table::text(column, &cell)).transpose();
        let written = take("repo")?.context("`repo` is empty")?;
        anyhow::ensure!(
            !written.starts_with('-') && !written.contains(char::is_control),
            "{:?} cannot be a repository",
            without_url_credentials(&written)
        );
        let (base, base_branch) = (take("base_commit")?, take("base_branch")?);
        [&base, &base_branch].into_iter().flatten().try_for_each(|name| check_revision(name))?;
        let own = take("target")?.map(|name| name.parse().map_err(anyhow::Error::msg)).transpose()?;
        if let Some(serde_json::Value::String(list)) = cells.get_mut("versions") {
            *list = folder.join(&*list).canonicalize().map_or(list.clone(), |found| text_of(&found));
        }
        let overrides = Overrides::of(cells);
        let target = own.or(target).or((!overrides.upgrades().is_empty()).then(Target::dependencies));
        let target = target.context("there is no target; pass --target or --upgrade, or fill a column of that name")?;
        let mut trial = Settings::default();
        overrides.lay_over(&mut trial)?;
        trial.head.iter().try_for_each(|name| check_revision(name))?;
        // The machine that runs the row has the variables, and it may be another.
        Settings { env: Vec::new(), ..trial }.check()?;
        let (name, location) = (without_url_credentials(&written), locate(&written, folder));
        Ok(Self { line, name, location, base, base_branch, target, overrides })
    }
}

fn text_in(file: &Path) -> Result<String> {
    let bytes = std::fs::read(file).context("cannot be read")?;
    anyhow::ensure!(!bytes.starts_with(b"PK\x03\x04"), "is a workbook; save it as CSV");
    Ok(Encoding::guess(bytes)?.0.to_string())
}

fn check_revision(name: &str) -> Result<()> {
    let is_rounded = name.contains("E+") && name.replace(',', ".").parse::<f64>().is_ok();
    anyhow::ensure!(!is_rounded, "a spreadsheet has turned the commit into the number {name}; store it as text");
    anyhow::ensure!(
        !name.starts_with('-') && !name.contains(char::is_whitespace),
        "{name:?} cannot be a commit or a branch"
    );
    Ok(())
}

/// A folder beside the manifest or in the working folder comes before GitHub's repository of that name.
fn locate(written: &str, folder: &Path) -> String {
    let path = written.strip_prefix("~/").map_or(written.into(), |rest| files::home().join(rest));
    if let Some(found) = [folder.join(&path), path].iter().find_map(|path| path.canonicalize().ok()) {
        return text_of(&found);
    }
    let is_made_of = |part: &str, marks: &str| {
        !part.is_empty() && part.chars().all(|character| character.is_ascii_alphanumeric() || marks.contains(character))
    };
    match written.trim_start_matches("github.com/").trim_end_matches('/').split_once('/') {
        Some((owner, name)) if is_made_of(owner, "-_") && is_made_of(name, "-_.") => {
            format!("https://github.com/{owner}/{}.git", name.trim_end_matches(".git"))
        }
        _ => written.to_owned(),
    }
}

impl Manifest {
    /// `target` is that of the rows that name none. An error names every bad row.
    pub fn read(file: &Path, target: Option<Target>) -> Result<Self> {
        let read = || Self::parse(&text_in(file)?, file.parent().unwrap_or(file), target);
        read().with_context(|| file.display().to_string())
    }

    /// Only each row's name, and its target if that is one on this machine.
    pub fn names(file: &Path) -> Result<BTreeSet<(String, Option<Target>)>> {
        let name = |(line, cells): (usize, Result<table::Cells>)| {
            let cells = cells.with_context(|| format!("line {line}"))?;
            let name =
                table::text("repo", cells.get("repo").with_context(|| format!("line {line}: `repo` is empty"))?)?;
            // The report puts an apostrophe before what a spreadsheet would take for a formula.
            let name = name.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(&name);
            Ok((without_url_credentials(name), cells.get("target").and_then(|cell| cell.as_str()?.parse().ok())))
        };
        let read = || table::read(&text_in(file)?)?.into_iter().map(name).collect::<Result<_>>();
        read().with_context(|| file.display().to_string())
    }

    /// The rows' folders are named from `folder`.
    pub fn parse(text: &str, folder: &Path, target: Option<Target>) -> Result<Self> {
        let (mut rows, mut notes, mut faults) = (Vec::<Row>::new(), Vec::new(), Vec::new());
        let mut places = HashMap::<_, usize>::new();
        for (line, cells) in table::read(text)? {
            let row = match cells.and_then(|cells| Row::of(line, cells, folder, target.clone())) {
                Ok(row) => row,
                Err(fault) => {
                    faults.push(format!("line {line}: {fault:#}"));
                    continue;
                }
            };
            match places.get(&row.id()).map(|&place| &rows[place]) {
                Some(first) if first.overrides == row.overrides => {
                    notes.push(format!("line {line} repeats line {}, and is left out", first.line));
                }
                Some(first) => faults.push(format!("line {line}: repeats line {} with other settings", first.line)),
                None => {
                    places.insert(row.id(), rows.len());
                    rows.push(row);
                }
            }
        }
        if faults.len() > SHOWN_FAULTS {
            let more = faults.len() - SHOWN_FAULTS;
            faults.splice(SHOWN_FAULTS.., [format!("and {more} more")]);
        }
        anyhow::ensure!(faults.is_empty(), "{}", faults.join("\n"));
        anyhow::ensure!(!rows.is_empty(), "lists no repository");
        // It costs only its own row, since the folder may be on another shard's machine.
        let missing = rows.iter().filter(|row| !row.is_folder() && !row.location.contains(':'));
        notes.extend(missing.map(|row| format!("line {}: {} is neither a folder nor a git URL", row.line, row.name)));
        let used: BTreeSet<_> = rows.iter().flat_map(|row| row.overrides.columns()).collect();
        if !used.is_empty() {
            notes.push(format!("these columns override settings: {}", Vec::from_iter(used).join(", ")));
        }
        Ok(Self { rows, notes })
    }
}
