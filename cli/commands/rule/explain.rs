use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use portwright_engine::authoring::{self, Explanation};
use portwright_engine::project::Access;
use portwright_engine::rule::Choice;

use crate::Status;
use crate::format::{self, Format, json, text};
use crate::session::{Arguments, Session};
use crate::settings::Settings;

/// Show what a rule sees on a line, and the first of its clauses that fails there
#[derive(clap::Args)]
pub struct Explain {
    /// A rule's id, or a file that holds one rule
    rule: String,

    #[arg(value_name = "FILE:LINE", value_parser = place)]
    place: (PathBuf, usize),

    #[command(flatten)]
    settings: Settings,
}

#[derive(serde::Serialize, schemars::JsonSchema)]
pub struct Explained<'a> {
    version: u32,
    #[serde(flatten)]
    explanation: &'a Explanation,
}

fn place(text: &str) -> Result<(PathBuf, usize), &'static str> {
    let split = |text| str::rsplit_once(text, ':').and_then(|(path, number)| Some((path, number.parse().ok()?)));
    let (path, number) = split(text).ok_or("expected a file, a colon and a line number")?;
    // `scan` prints a column too.
    let (path, line) = split(path).filter(|_| !Path::new(path).exists()).unwrap_or((path, number));
    Ok((path.into(), line))
}

impl Explain {
    pub fn run(self) -> anyhow::Result<Status> {
        let Self { rule: name, place: (path, line), mut settings } = self;
        let is_file = Path::new(&name).is_file();
        if is_file {
            (settings.packs, settings.rules) = (Vec::new(), vec![name.clone().into()]);
        } else if settings.names_no_rules() && super::is_in_pack() {
            settings.rules.push(".".into());
        }
        anyhow::ensure!(path.is_file(), "there is no file {}", path.display());
        let every_builtin =
            Settings { packs: portwright_rules::names().map(str::to_owned).collect(), ..Settings::default() };
        let session = Session::with_defaults(
            Arguments { paths: vec![path.clone()], settings, one_off: Default::default() },
            every_builtin,
        )?;
        if !is_file {
            Choice { only: vec![name.clone()], ..Choice::default() }.check(&session.packs)?;
        }
        let project = session.open()?;
        let file = project
            .files()
            .find(|file| file.access() != Access::OutsidePaths)
            .with_context(|| format!("{} is excluded by the settings", path.display()))?;
        let mut rules: Vec<_> =
            session.packs.iter().flat_map(|pack| pack.rules.iter().map(move |rule| (pack, rule))).collect();
        rules.retain(|(_, rule)| is_file || *rule.meta().id == name);
        anyhow::ensure!(!rules.is_empty(), "the rule in {name} is turned off");
        anyhow::ensure!(
            rules.iter().all(|(_, rule)| rule.meta().id == rules[0].1.meta().id),
            "{name} holds several rules; give one's id, and --rules {name}"
        );
        let (pack, rule) = rules.iter().find(|(_, rule)| rule.meta().language == file.language()).unwrap_or(&rules[0]);
        let explanation = session
            .with_progress(|_| authoring::explain(&project, pack, rule, file, line))
            .map_err(anyhow::Error::msg)?;
        format::print(|out| match session.format {
            Format::Text => write(out, &explanation),
            _ => json::line(out, &Explained { version: json::VERSION, explanation: &explanation }),
        })?;
        Ok(Status::Done)
    }
}

fn write(out: &mut dyn Write, Explanation { tree, trace, outcome }: &Explanation) -> io::Result<()> {
    let captures = trace.captures.iter().map(|(name, text)| format!("${name} = {text}"));
    let clauses = trace.clauses.iter().map(|clause| {
        let detail = if clause.detail.is_empty() { String::new() } else { format!("\n       {}", clause.detail) };
        format!(
            "{} {}: {}{detail}",
            if clause.holds { "holds " } else { "FAILS " },
            clause.path,
            clause.text.trim_end()
        )
    });
    let sections = [
        ("Tree", vec![tree.clone()]),
        ("Captures", captures.collect()),
        ("Clauses", clauses.collect()),
        ("Outcome", outcome.clone()),
    ];
    for (title, entries) in sections.iter().filter(|(_, entries)| entries.iter().any(|entry| !entry.is_empty())) {
        writeln!(out, "{title}")?;
        entries
            .iter()
            .flat_map(|entry| entry.lines())
            .try_for_each(|line| writeln!(out, "  {}", text::printable(line)))?;
    }
    Ok(())
}
