//! How a migration ended: what `result.json` holds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use portwright_engine::Pack;
use portwright_engine::diagnostic::Diagnostic;
use portwright_engine::run::{Leftover, Skipped};
use serde::{Deserialize, Serialize};

use crate::Target;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    /// The project has no tests, and all the other checks hold.
    Unverified,
}

impl Status {
    pub fn of(class: Option<Class>) -> Self {
        match class {
            None => Self::Passed,
            Some(Class::Unverified) => Self::Unverified,
            Some(_) => Self::Failed,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    DepUpgradeRequired,
    BuildToolDrift,
    CustomAnnotation,
    TestFlake,
    SyntaxEdgeCase,
    BudgetExhausted,
    CoverageRegression,
    LintRegression,
    BehaviourChange,
    BaselineBroken,
    Environment,
    BadEdit,
    Unverified,
}

impl std::fmt::Display for Class {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Outcome {
    pub version: u32,
    pub status: Status,
    pub class: Option<Class>,
    pub target: Target,
    pub repository: String,
    /// The project's folder in the repository. Every other path is from there.
    pub folder: String,
    pub toolchain: String,
    pub sandbox: String,
    pub base: String,
    pub base_branch: Option<String>,
    pub branch: String,
    /// The commit that was judged.
    pub head: String,
    pub commits: Vec<Commit>,
    /// The runtime, frameworks and libraries that moved, and those that could not.
    #[serde(default)]
    pub upgrades: Vec<Upgrade>,
    /// The other versions that the branch changes in the project's files.
    #[serde(default)]
    pub versions: Vec<VersionChange>,
    /// Each direct dependency and plugin on the branch, with its lowest version if that is known.
    #[serde(default)]
    pub dependencies: Option<BTreeMap<String, Option<String>>>,
    /// What each written rule changed, and why.
    #[serde(default)]
    pub changes: Vec<RuleChanges>,
    pub tests: Tests,
    /// The invocations that fail in the last build, also those that failed on the old runtime.
    #[serde(default)]
    pub failing_tests: Option<usize>,
    pub coverage: Coverage,
    /// What the gate rejects.
    pub problems: Vec<Problem>,
    /// What the tests assert otherwise than before, for a person to accept.
    #[serde(default)]
    pub changed_assertions: Vec<ChangedAssertion>,
    /// Root causes first.
    pub diagnostics: Vec<Diagnostic>,
    /// That of the last build, from the results folder.
    pub log: String,
    /// A shell command that comes to the same result.
    pub reproduce: String,
    pub unverified: Unverified,
    pub leftovers: Vec<OpenLeftover>,
    /// The code on the branch at the first diagnostics and leftovers.
    #[serde(default)]
    pub sources: Vec<SourceLine>,
    /// The edits of rules graded `review`.
    pub review: Vec<ReviewEdit>,
    pub skipped: Vec<Skipped>,
    pub fixes: Fixes,
    /// What the gate said of the rules alone. `None` if the baseline is broken, and for a branch that is only judged.
    #[serde(default)]
    pub after_rules: Option<Standing>,
    /// What it said after the repairs, before any model was asked: the result of a run without one.
    #[serde(default)]
    pub after_repairs: Option<Standing>,
    /// `None` unless a model was named, or the run was driven through MCP.
    #[serde(default)]
    pub agent: Option<Agent>,
    pub turns: u32,
    pub cost_usd: f64,
    pub seconds: f64,
    /// The part of `seconds` that the sandbox's commands took.
    pub seconds_in_builds: f64,
    pub seconds_to_green: Option<f64>,
    pub pull_request: Option<String>,
    /// The results folder.
    pub out: PathBuf,
}

impl Outcome {
    /// What it does, as a pull request's title.
    pub fn title(&self) -> String {
        let made: Vec<_> = self.upgrades.iter().filter(|it| it.status == Progress::Done || it.is_required).collect();
        match &made[..] {
            _ if self.target.is_pack() => format!("Migrate to {}", self.target.title()),
            [] => "Upgrade the dependencies".to_owned(),
            [only] => format!("Upgrade {}", only.title()),
            [first, others @ ..] => format!("Upgrade {} and {} more", first.title(), others.len()),
        }
    }

    /// The verdict in a few words.
    pub fn verdict(&self) -> String {
        match self.class {
            None => "Passed".to_owned(),
            Some(Class::Unverified) => "Unverified: there are no tests to judge by".to_owned(),
            Some(class) => format!("Failed: {class}"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    Baseline,
    Build,
    Modules,
    Requirements,
    Sources,
    Tests,
    Assertions,
    Level,
    Coverage,
    Afterwards,
    Upgrades,
    /// A library's tests on the runtime that it still claims.
    #[serde(rename = "old-runtime")]
    OldRuntime,
    Lint,
}

impl Check {
    /// The class of a failure of this check, unless a diagnostic tells more.
    pub fn class(self) -> Class {
        match self {
            Self::Baseline => Class::BaselineBroken,
            Self::Build | Self::Modules | Self::Level => Class::BuildToolDrift,
            Self::Requirements | Self::Upgrades => Class::DepUpgradeRequired,
            Self::Sources | Self::Afterwards => Class::SyntaxEdgeCase,
            Self::Tests | Self::Assertions | Self::OldRuntime => Class::BehaviourChange,
            Self::Coverage => Class::CoverageRegression,
            Self::Lint => Class::LintRegression,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Problem {
    pub check: Check,
    pub message: String,
}

impl Problem {
    pub fn new(check: Check, message: impl Into<String>) -> Self {
        Self { check, message: message.into() }
    }
}

/// What a pass does not vouch for, beside the leftovers.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Unverified {
    /// Those that failed or were skipped on the old runtime.
    pub tests: BTreeSet<String>,
    /// Those that fail on the branch, and that did not pass or could not run on the old runtime.
    #[serde(default)]
    pub failing: Vec<String>,
    /// Assertions that held on the old runtime, and that an unchanged condition now keeps from running.
    #[serde(default)]
    pub assertions: Vec<String>,
    /// Files and requirements that worked and no longer do, where that fails no check. Each has its reason.
    #[serde(default)]
    pub files: Vec<String>,
    /// Changed lines that no test ran, as `path:line`.
    pub edits: Vec<String>,
    /// Checks that could not be made.
    pub checks: Vec<String>,
}

/// A function whose assertions are not those of the base, or no longer run.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ChangedAssertion {
    /// What `--accept-assertion` takes.
    pub name: String,
    pub path: String,
    pub line: usize,
    /// Such as "was emptied".
    pub change: String,
    /// The code that differs, before and after.
    pub old: Vec<String>,
    pub new: Vec<String>,
    /// Whether a person accepted it, so that it fails no check.
    pub accepted: bool,
}

/// The gate's verdict at one stage.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Standing {
    /// `None` if it was passed.
    pub class: Option<Class>,
    /// The tests of the baseline that passed.
    pub passing: usize,
}

/// What a model did.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Agent {
    /// `PROVIDER/NAME`, or `mcp` for a coding agent, whose calls and tokens are not seen.
    pub model: String,
    /// The calls that the model answered: the turns, and those for leftovers.
    pub calls: u32,
    pub tool_calls: u32,
    pub tokens: Tokens,
    /// The most that requests without reported usage can have cost, beside `cost_usd`.
    pub unreported_usd: f64,
    pub leftovers: Asked,
    #[serde(default)]
    pub rules: ModelRules,
    /// `None` unless the gate was passed with edits of the agent's.
    pub minimal_diff: Option<MinimalDiff>,
    /// Why the model was not asked again, if it was stopped.
    pub stopped: Option<String>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Tokens {
    /// The whole prompt, with the parts that the cache gave or took.
    pub input: u64,
    pub cache_read: u64,
    pub cache_write: u64,
    /// With any reasoning.
    pub output: u64,
}

impl std::ops::AddAssign for Tokens {
    fn add_assign(&mut self, other: Self) {
        self.input += other.input;
        self.cache_read += other.cache_read;
        self.cache_write += other.cache_write;
        self.output += other.output;
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Spent {
    /// The calls that the model answered.
    pub calls: u32,
    /// Those of them that were turns of a loop.
    pub turns: u32,
    pub tokens: Tokens,
    /// By the usage that the provider reported.
    pub cost_usd: f64,
    /// The most that requests without reported usage, such as stalled ones, can have cost. The budget counts it.
    pub unreported_usd: f64,
}

/// What `spent.json` holds. It is written after each call, for whoever finds a run that was killed.
#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct SpentSoFar {
    pub version: u32,
    #[serde(flatten)]
    pub spent: Spent,
}

/// Rules for the changes in a library that nothing could be derived for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ModelRules {
    /// The changes that the model was asked about, one in each call.
    pub asked: u32,
    /// Its rules that are on the branch.
    pub written: usize,
    /// Those of them that the rest of the batch was given.
    pub shared: usize,
    /// The rules on the branch that came from other repositories of the batch.
    pub reused: usize,
}

/// The step that hands leftovers to a model.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Asked {
    pub calls: u32,
    /// The leftovers that were sent.
    pub sent: usize,
    /// Those of them whose code the model changed.
    pub changed: usize,
}

impl std::fmt::Display for Asked {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "sent {}, changed {}, calls {}", self.sent, self.changed, self.calls)
    }
}

/// The lines that the agent's edits add or remove, before and after the needless hunks were dropped.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct MinimalDiff {
    pub before: usize,
    pub after: usize,
    /// The builds that it took.
    pub builds: usize,
    /// Whether every hunk was tried, within the limits on builds and time.
    pub complete: bool,
}

/// Counts of invocations.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Tests {
    /// Those that passed on the old runtime.
    pub baseline: usize,
    /// Those of them that still pass.
    pub passing: usize,
    /// Those that failed or were skipped on the old runtime.
    pub unverified: usize,
}

/// In percent of lines.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Coverage {
    pub before: Option<f64>,
    pub after: Option<f64>,
}

/// Lines that the final diff adds or removes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Fixes {
    pub rules: usize,
    /// By the rules that were derived from releases.
    #[serde(default)]
    pub derived: usize,
    pub repairs: usize,
    /// By the rules that a model wrote for other repositories of the batch.
    #[serde(default)]
    pub shared: usize,
    pub agent: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(tag = "by", rename_all = "lowercase")]
pub enum Author {
    Rules {
        pack: String,
    },
    Derived {
        component: String,
    },
    Repair {
        rule: String,
    },
    /// A rule that a model wrote for another repository of the batch.
    Shared {
        rule: String,
    },
    Agent {
        turn: u32,
    },
}

/// Where the rule came from that made an edit. Only a built-in rule may change what a test asserts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    BuiltIn,
    ThirdParty,
    /// From the difference between two releases of a library.
    Derived,
    /// A model's own edit, or a rule that it wrote.
    Agent,
}

impl Origin {
    pub fn of(pack: &Pack) -> Self {
        if pack.is_built_in { Self::BuiltIn } else { Self::ThirdParty }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Commit {
    pub id: String,
    pub subject: String,
    #[serde(flatten)]
    pub author: Author,
    /// `None` in results that were stored before this was recorded.
    #[serde(default)]
    pub origin: Option<Origin>,
    /// The number of changes of each rule.
    pub rules: BTreeMap<String, usize>,
    /// For a repair, what the build reported. For the agent, why it made the edit.
    #[serde(default)]
    pub reason: Option<String>,
}

/// Lines of the branch, by path.
pub type Lines = BTreeMap<String, BTreeSet<usize>>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct RuleChanges {
    pub rule: String,
    /// The rule's message.
    pub why: String,
    /// For a repair, what the build reported.
    pub cause: Option<String>,
    /// Where each edit starts.
    pub lines: Lines,
    pub example: Option<Example>,
    pub caveats: Vec<Caveat>,
}

/// A line of the project before and after an edit. `old` is empty if the edit only adds lines.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Example {
    pub old: String,
    pub new: String,
}

/// How the edited code may behave differently.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Caveat {
    pub text: String,
    pub lines: Lines,
}

/// A library or plugin. A version is empty where the project names none.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct VersionChange {
    pub component: String,
    /// `None` if it is added.
    pub from: Option<String>,
    /// `None` if it is removed.
    pub to: Option<String>,
    /// The message of the rule that wrote it.
    pub why: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct OpenLeftover {
    /// With its lines in the base.
    #[serde(flatten)]
    pub leftover: Leftover,
    #[serde(default)]
    pub branch_line: Option<usize>,
}

impl std::ops::Deref for OpenLeftover {
    type Target = Leftover;

    fn deref(&self) -> &Leftover {
        &self.leftover
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct SourceLine {
    pub path: String,
    pub line: usize,
    pub code: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ReviewEdit {
    pub rule: String,
    pub path: String,
    pub line: usize,
    /// Where the result differs from the original.
    pub corner: String,
}

/// One component, from one version to another.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Upgrade {
    pub component: String,
    /// `None` if it is not known, or the project did not declare the component.
    pub from: Option<String>,
    pub to: String,
    pub status: Progress,
    /// Why it was needed, or why it is held.
    pub reason: String,
    /// Whether the gate fails without it.
    #[serde(rename = "required")]
    pub is_required: bool,
    /// The derived rules that made edits.
    pub rules: Vec<DerivedRule>,
    /// The uses of what the release took away that no rule could mend.
    pub leftovers: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    Done,
    Held,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct DerivedRule {
    /// What the old release had, and what takes its place.
    pub old: String,
    pub new: String,
    pub changes: usize,
    /// What the library's releases show.
    pub evidence: String,
}

impl Upgrade {
    pub fn done(component: &str, from: Option<String>, to: &str, reason: &str) -> Self {
        let (component, to, reason) = (component.to_owned(), to.to_owned(), reason.to_owned());
        Self {
            component,
            from,
            to,
            status: Progress::Done,
            reason,
            is_required: false,
            rules: Vec::new(),
            leftovers: 0,
        }
    }

    pub fn held(self, cause: &str) -> Self {
        Self { status: Progress::Held, reason: cause.to_owned(), ..self }
    }

    pub fn title(&self) -> String {
        let from = self.from.as_ref().map_or(String::new(), |from| format!(" from {from}"));
        format!("{}{from} to {}", self.component, self.to)
    }
}
