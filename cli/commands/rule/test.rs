use std::path::Path;

use anyhow::Context;
use portwright_engine::authoring::{self, Fault, Recorded, TestFiles, Verdict};
use portwright_engine::rule::yaml::MANIFEST_FILE;
use portwright_engine::source::Encoding;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Sources, TextOrJson};
use crate::Status;
use crate::format::{self, json, text};

/// Run rules on their examples and on ast-grep's test files
#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    sources: Sources,

    /// Where a rule writes other text than its test expects, record that text
    #[arg(long, short = 'U')]
    update: bool,

    #[arg(long, value_enum, default_value = "text")]
    format: TextOrJson,
}

#[derive(Serialize, JsonSchema)]
pub struct Tested<'a> {
    version: u32,
    tests: Vec<Entry<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Entry<'a> {
    rule: &'a str,
    case: &'a str,
    file: Option<&'a str>,
    /// A test that passes has none.
    fault: Option<String>,
}

impl Test {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut verdicts = self.verdicts()?;
        if self.update && self.accept(&verdicts)? {
            verdicts = self.verdicts()?;
        }
        anyhow::ensure!(
            !verdicts.is_empty(),
            "there is nothing to test: name a pack or a rule file whose rules have `examples`"
        );
        let failed = verdicts.iter().filter(|verdict| verdict.fault.is_some()).count();
        format::print(|out| {
            if self.format == TextOrJson::Json {
                let tests = verdicts.iter().map(|Verdict { rule, case, file, fault }| Entry {
                    rule,
                    case,
                    file: file.as_deref(),
                    fault: fault.as_ref().map(Fault::to_string),
                });
                return json::line(out, &Tested { version: json::VERSION, tests: tests.collect() });
            }
            for Verdict { rule, case, file, fault } in &verdicts {
                let Some(fault) = fault else { continue };
                let report = format!(
                    "FAILED {rule}, {case}{}\n{fault}\n\n",
                    file.as_ref().map_or(String::new(), |file| format!(" in {file}"))
                );
                report.lines().try_for_each(|line| writeln!(out, "{}", text::printable(line)))?;
            }
            writeln!(out, "{} passed, {failed} failed", verdicts.len() - failed)
        })?;
        if !self.update && verdicts.iter().any(|verdict| matches!(verdict.fault, Some(Fault::Wrong(_)))) {
            format::note("note", "if what the rule wrote is right, --update records it");
        }
        Ok(if failed == 0 { Status::Done } else { Status::NeedsAttention })
    }

    fn verdicts(&self) -> anyhow::Result<Vec<Verdict>> {
        let loaded = self.sources.load()?;
        self.sources.check(&loaded.packs)?;
        let mut all = Vec::new();
        for (index, pack) in loaded.packs.iter().enumerate().filter(|(index, _)| loaded.included_by[*index].is_none()) {
            let is_chosen = |rule: &str| self.sources.includes(rule);
            let mut verdicts = authoring::test_examples(pack, is_chosen);
            verdicts.extend(TestFiles::read(&loaded.test_files[index])?.run(pack, is_chosen));
            for rule in pack
                .rules
                .iter()
                .map(|rule| rule.meta())
                // The rules that a manifest stands for can have no examples.
                .filter(|meta| !meta.file.as_ref().is_some_and(|file| Path::new(file).ends_with(MANIFEST_FILE)))
                .map(|meta| &meta.id)
                .filter(|&id| is_chosen(id) && verdicts.iter().all(|verdict| verdict.rule != *id))
            {
                format::note("warning", format!("the rule {rule} has no test"));
            }
            all.append(&mut verdicts);
        }
        Ok(all)
    }

    /// Tells whether any file changed.
    fn accept(&self, verdicts: &[Verdict]) -> anyhow::Result<bool> {
        let mut any = false;
        for Verdict { rule, case, file, fault } in verdicts {
            if let (Some(Fault::Wrong(texts)), Some(file)) = (fault, file) {
                texts
                    .iter()
                    .try_for_each(|text| record(file, rule, text))
                    .with_context(|| format!("cannot update {case} of {rule} in {file}"))?;
                format::note("updated", format!("{rule}, {case} in {file}"));
                any = true;
            }
        }
        Ok(any)
    }
}

fn record(file: &str, rule: &str, text: &Recorded) -> anyhow::Result<()> {
    let file = Path::new(file).canonicalize()?;
    let (yaml, encoding) = Encoding::guess(std::fs::read(&file)?)?;
    let updated = authoring::accept(&yaml, rule, text).context("the expected text is not written out there")?;
    let mut staged = tempfile::NamedTempFile::new_in(file.parent().unwrap_or(&file))?;
    std::io::Write::write_all(
        &mut staged,
        &encoding.encode(&updated).context("the file's encoding cannot hold the text")?,
    )?;
    staged.as_file().set_permissions(file.metadata()?.permissions())?;
    staged.persist(&file)?;
    Ok(())
}
