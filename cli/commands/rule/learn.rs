use std::path::{Path, PathBuf};

use anyhow::Context;
use portwright_agent::host::Git;
use portwright_corpus::lessons::{self, Learned};
use portwright_corpus::results::{self, Stored};
use portwright_engine::authoring::{self, Lesson, Sample};
use portwright_engine::rule::yaml;
use portwright_engine::source::{Charset, Encoding};
use portwright_engine::syntax::language;
use portwright_engine::{Pack, Project, project, run};

use crate::format::{self, text};
use crate::paths::Paths;
use crate::{Status, packs};

/// How many of a rule's other matches are listed.
const SHOWN_MATCHES: usize = 10;

/// Propose rules from examples of a change, and print them as a rule file
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("samples").required(true).multiple(true))]
pub struct Learn {
    /// A file as it was; give --after for each
    #[arg(long, value_name = "FILE", group = "samples")]
    before: Vec<PathBuf>,

    /// The same file as it should be
    #[arg(long, value_name = "FILE")]
    after: Vec<PathBuf>,

    /// A commit of the repository that PATH is in, or a range FROM..TO; only what it does twice is learned
    #[arg(long, value_name = "REV", group = "samples")]
    commit: Vec<String>,

    /// The --out folder of `batch` or `migrate`; what the agent did twice in runs that passed is learned
    #[arg(long, value_name = "DIR", group = "samples")]
    results: Vec<PathBuf>,

    /// Read the examples in this pack's dialect, as for Python 2 with `python3`
    #[arg(long, value_name = "PACK")]
    pack: Option<String>,

    /// The id of the first rule
    #[arg(long, default_value = "learned")]
    id: String,

    /// Where to look for the rules' other matches
    #[arg(value_name = "PATH", default_value = ".")]
    path: PathBuf,
}

fn decode(path: &str, bytes: Vec<u8>) -> anyhow::Result<String> {
    let language = language::of_file(path.as_ref(), || None);
    let choose = |bytes: &[u8]| language.map_or(Ok(Charset::guess(bytes)), |language| language.charset(bytes));
    Ok(Encoding::decode(bytes, choose).map_err(|cause| anyhow::anyhow!("{path} {cause}"))?.0)
}

impl Learn {
    pub fn run(self) -> anyhow::Result<Status> {
        anyhow::ensure!(self.before.len() == self.after.len(), "give one --after for each --before");
        let paths = vec![self.path.clone()];
        let root = project::find_root(&paths)?;
        let mut samples =
            self.before.iter().zip(&self.after).enumerate().map(of_files).collect::<anyhow::Result<Vec<_>>>()?;
        for (number, revision) in self.commit.iter().enumerate() {
            samples.extend(of_commit(&root, revision, number)?);
        }
        let runs = if self.results.is_empty() { Vec::new() } else { of_results(&self.results)? };
        samples.extend(runs.iter().flat_map(|(_, own)| own.clone()));
        let named = packs::load(self.pack.as_slice(), &[], &[])?.packs.pop();
        let pack = Pack { dialect: named.and_then(|pack| pack.dialect), ..Pack::new("learned", "", Vec::new()) };
        let least_sites = if self.commit.is_empty() && self.results.is_empty() { 1 } else { 2 };
        let lesson = authoring::learn(&samples, &pack, &self.id, least_sites);
        let files: Vec<_> = lesson.proposals.iter().map(|proposal| proposal.yaml.as_str()).collect();
        format::print(|out| out.write_all(files.join("---\n").as_bytes()))?;

        let shown = Paths::new(&root, &paths)?;
        let exclude = self
            .before
            .iter()
            .chain(&self.after)
            .filter_map(|file| Some(format!("/{}", file.canonicalize().ok()?.strip_prefix(&root).ok()?.display())));
        let project =
            Project::open(&root, &project::Options { paths, exclude: exclude.collect(), ..Default::default() })?;
        for proposal in &lesson.proposals {
            let pack = Pack { rules: yaml::from_text("learned", &proposal.yaml)?, ..pack.clone() };
            let id = pack.rules[0].meta().id.clone();
            let others = run::scan(&project, &[pack], &run::Options::default()).matches;
            let list = others
                .iter()
                .take(SHOWN_MATCHES)
                .map(|found| format!("\n  {}:{}: {}", shown.shown(&found.path), found.line, found.excerpt.trim()));
            let counts =
                format!("{} of the examples, and matches {} more", text::count(proposal.sites, "site"), others.len());
            format::note("learned", format!("{id} rewrites {counts}{}", list.collect::<String>()));
        }
        if !lesson.uncovered.is_empty() {
            let places: Vec<_> = lesson
                .uncovered
                .iter()
                .map(|place| place.split_once('/').map_or(place.as_str(), |(_, place)| place))
                .collect();
            format::note("not learned", format!("no rule covers the changes at {}", places.join(", ")));
        } else if lesson.proposals.is_empty() {
            format::note("not learned", "the examples rewrite no code in a language that Portwright parses");
        }
        tell_learned(&runs, &pack, &lesson);
        Ok(if lesson.proposals.is_empty() { Status::NeedsAttention } else { Status::Done })
    }
}

/// Each sample gets a folder of its own, since two may have the same name.
fn of_files((number, (before, after)): (usize, (&PathBuf, &PathBuf))) -> anyhow::Result<Sample> {
    let name = before.file_name().unwrap_or_default().to_string_lossy();
    let read =
        |file: &Path| decode(&name, std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?);
    Ok(Sample { path: format!("example{number}/{name}"), before: read(before)?, after: read(after)? })
}

/// A repository that is gone costs only its own examples.
fn of_results(folders: &[PathBuf]) -> anyhow::Result<Vec<(Stored, Vec<Sample>)>> {
    let mut samples = Vec::new();
    for stored in results::load(folders, &|warning| format::note("warning", warning))? {
        match lessons::of(&stored) {
            Ok(found) => samples.extend((!found.is_empty()).then_some((stored, found))),
            Err(error) => format::note("warning", format!("{} is left out: {error:#}", stored.run.repository)),
        }
    }
    anyhow::ensure!(!samples.is_empty(), "no result that passed has an edit of the agent's to a source file");
    Ok(samples)
}

/// Says how many of the agent's fixes became rules, and leaves that with each result for `report`.
fn tell_learned(runs: &[(Stored, Vec<Sample>)], pack: &Pack, lesson: &Lesson) {
    let (mut fixes, mut became_rules) = (0, 0);
    for (stored, samples) in runs {
        let learned = Learned::count(samples, pack, lesson);
        (fixes, became_rules) = (fixes + learned.fixes, became_rules + learned.became_rules);
        learned.store(stored).unwrap_or_else(|error| format::note("warning", format!("{error:#}")));
    }
    if !runs.is_empty() {
        format::note("learned", format!("{became_rules} of the agent's {fixes} fixes became rules"));
    }
}

fn of_commit(root: &Path, revision: &str, number: usize) -> anyhow::Result<Vec<Sample>> {
    let parent = format!("{revision}^");
    let (from, to) = revision.split_once("..").unwrap_or((&parent, revision));
    let git = Git::at(root);
    let (to, from) = (git.named_commit(to)?, git.named_commit(from)?);
    let changed = git.diff_entries(&["--name-only", "--diff-filter=M", "--relative", &from, &to])?;
    let sources = changed.into_iter().filter(|path| language::of_file(path.as_ref(), || None).is_some());
    let sample = |path: String| {
        let read = |commit| decode(&path, git.file_at(commit, &path)?);
        Ok(Sample { before: read(&from)?, after: read(&to)?, path: format!("commit{number}/{path}") })
    };
    sources.map(sample).collect()
}
