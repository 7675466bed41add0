use portwright_engine::Safety;
use schemars::JsonSchema;
use serde::Serialize;

use super::Sources;
use crate::Status;
use crate::format::{self, json, markdown, text};

/// Show rules; by default those of the working folder, else of every built-in pack
#[derive(clap::Args)]
pub struct List {
    #[command(flatten)]
    sources: Sources,

    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Format {
    Text,
    Json,
    /// A reference page, with each rule's example
    Markdown,
}

#[derive(Serialize, JsonSchema)]
pub struct Listed<'a> {
    version: u32,
    rules: Vec<Entry<'a>>,
}

#[derive(Serialize, JsonSchema)]
struct Entry<'a> {
    id: &'a str,
    pack: &'a str,
    language: Option<&'a str>,
    /// A detector has none.
    safety: Option<Safety>,
    message: &'a str,
    corner: Option<&'a str>,
    file: Option<&'a str>,
}

impl List {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut packs = self.sources.load()?.packs;
        if packs.is_empty() {
            packs.extend(portwright_rules::names().filter_map(portwright_rules::pack));
        }
        self.sources.check(&packs)?;
        packs.iter_mut().for_each(|pack| pack.rules.retain(|rule| self.sources.includes(&rule.meta().id)));
        packs.retain(|pack| !pack.rules.is_empty());
        let mut rules = packs.iter().flat_map(|pack| pack.rules.iter().map(move |rule| (&pack.name, rule.meta())));
        format::print(|out| match self.format {
            Format::Markdown => packs.iter().try_for_each(|pack| markdown::pack(out, pack)),
            Format::Json => {
                let entries = rules.map(|(pack, rule)| Entry {
                    id: &rule.id,
                    pack,
                    language: rule.language.map(|language| language.name()),
                    safety: rule.safety,
                    message: &rule.message,
                    corner: rule.corner.as_deref(),
                    file: rule.file.as_deref(),
                });
                json::line(out, &Listed { version: json::VERSION, rules: entries.collect() })
            }
            Format::Text => {
                let [pack_width, id_width] =
                    rules.clone().fold([0, 0], |[a, b], (pack, rule)| [a.max(pack.len()), b.max(rule.id.len())]);
                rules.try_for_each(|(pack, rule)| {
                    let line = format!(
                        "{pack:pack_width$}  {:id_width$}  {:8}  {}",
                        rule.id,
                        text::grade(rule),
                        text::one_line(&rule.message)
                    );
                    writeln!(out, "{}", text::printable(line.trim_end()))
                })
            }
        })?;
        Ok(Status::Done)
    }
}
