use portwright_corpus::locate::{rollouts, score, serve};
use portwright_engine::rule::yaml;

use super::rule;
use crate::settings::Settings;
use crate::{Status, format};

/// Print the JSON Schema of a kind of file, for an editor
#[derive(clap::Args)]
pub struct Schema {
    kind: Kind,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Kind {
    /// A rule file
    Rule,
    /// pack.yml
    Pack,
    /// portwright.toml
    Settings,
    /// portwright.lock
    Lock,
    /// The first line of .portwright-journal
    Journal,
    /// What `rule list` prints
    RuleList,
    /// What `rule test` prints
    RuleTest,
    /// What `rule explain` prints
    RuleExplain,
    /// What `plan` prints
    Plan,
    /// What `plan` prints for a manifest
    PlanList,
    /// What `rule derive` prints
    RuleDerive,
    /// What `doctor` prints
    Doctor,
    /// What `scan` prints
    Scan,
    /// What `rewrite` prints
    Rewrite,
    /// A migration's result.json
    Result,
    /// A migration's trace.json
    Trace,
    /// What `jump` prints
    Jump,
    /// A migration's spent.json
    Spent,
    /// A batch's run.json
    Run,
    /// An oracle's parity.json
    Parity,
    /// A result's published.json
    Published,
    /// What `batch --format json` prints
    Batch,
    /// What `publish --format json` prints
    Publish,
    /// The JSON of `report`
    Report,
    /// What `locate` prints
    Locate,
    /// What `locate score` prints
    LocateScores,
    /// A line that `locate rollouts` prints
    LocateRollouts,
    /// A line that `locate serve` reads
    LocateRequest,
    /// A line that `locate serve` prints
    LocateResponse,
}

impl Schema {
    pub fn run(self) -> anyhow::Result<Status> {
        let schema = match self.kind {
            Kind::Rule => yaml::rule_schema(),
            Kind::Pack => yaml::manifest_schema(),
            Kind::Lock => portwright_rules::python3::lock_schema().to_value(),
            Kind::Journal => portwright_engine::output::journal_schema().to_value(),
            Kind::RuleList => schemars::schema_for!(rule::list::Listed).to_value(),
            Kind::RuleTest => schemars::schema_for!(rule::test::Tested).to_value(),
            Kind::RuleExplain => schemars::schema_for!(rule::explain::Explained).to_value(),
            Kind::Plan => schemars::schema_for!(portwright_agent::plan::Report).to_value(),
            Kind::PlanList => schemars::schema_for!(super::migration::Plans).to_value(),
            Kind::RuleDerive => schemars::schema_for!(rule::derive::Output).to_value(),
            Kind::Doctor => schemars::schema_for!(portwright_agent::doctor::Report).to_value(),
            Kind::Scan => schemars::schema_for!(format::json::Scanned).to_value(),
            Kind::Rewrite => schemars::schema_for!(format::json::Rewritten).to_value(),
            Kind::Result => schemars::schema_for!(portwright_agent::Outcome).to_value(),
            Kind::Spent => schemars::schema_for!(portwright_agent::outcome::SpentSoFar).to_value(),
            Kind::Trace => schemars::schema_for!(portwright_agent::trace::Record).to_value(),
            Kind::Jump => schemars::schema_for!(super::jump::Output).to_value(),
            Kind::Run => schemars::schema_for!(portwright_corpus::results::Run).to_value(),
            Kind::Parity => schemars::schema_for!(portwright_corpus::oracle::Comparison).to_value(),
            Kind::Published => schemars::schema_for!(portwright_corpus::publish::Receipt).to_value(),
            Kind::Batch => schemars::schema_for!(portwright_corpus::batch::Summary).to_value(),
            Kind::Publish => schemars::schema_for!(portwright_corpus::publish::Summary).to_value(),
            Kind::Report => schemars::schema_for!(portwright_corpus::report::Report).to_value(),
            Kind::Locate => schemars::schema_for!(portwright_agent::locate::Located).to_value(),
            Kind::LocateScores => schemars::schema_for!(score::Scores).to_value(),
            Kind::LocateRollouts => schemars::schema_for!(rollouts::Group).to_value(),
            Kind::LocateRequest => schemars::schema_for!(serve::Request).to_value(),
            Kind::LocateResponse => schemars::schema_for!(serve::Response).to_value(),
            Kind::Settings => {
                let mut schema = schemars::schema_for!(Settings).to_value();
                // schemars does not see serde's aliases.
                schema["properties"]["pack"] = schema["properties"]["packs"].clone();
                schema
            }
        };
        format::print(|out| writeln!(out, "{schema:#}"))?;
        Ok(Status::Done)
    }
}
