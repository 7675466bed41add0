//! What is known of a rule without running it.

use std::sync::Arc;

use super::example::{Example, Examples};
use crate::base::Safety;
use crate::diagnostic::On;
use crate::syntax::Lang;

#[derive(Debug, Clone)]
pub struct Meta {
    pub id: Arc<str>,
    pub message: String,
    /// `None` for a detector.
    pub safety: Option<Safety>,
    /// How loudly a scan reports it, in SARIF's words: `error`, `warning` or `note`.
    pub level: &'static str,
    /// Whether its `severity` says that a match is no failure.
    pub is_advice: bool,
    /// Whether it also runs on scripts in HTML and on Starlark, as it would in ast-grep.
    pub sees_embedded_code: bool,
    /// Where the result differs from the original.
    pub corner: Option<String>,
    /// That of its examples, unless they name a path.
    pub language: Option<Lang>,
    /// Phases run in rising order, each on the result of those before.
    pub phase: i32,
    /// Rules without which its changes are leftovers.
    pub needs: Vec<String>,
    /// Whether it [joins](crate::Context::join) groups. Such a rule still runs when it is skipped, to hold them back.
    pub joins_groups: bool,
    /// Whether it is right only for files in its pack's old dialect.
    pub old_dialect_only: bool,
    /// Whether a project may work without its changes, which can themselves break it. If it then fails, `migrate`
    /// tries again without such rules.
    pub is_precaution: bool,
    /// Whether it is silent at a site where an earlier rule left a leftover, which says more.
    pub is_catch_all: bool,
    /// The diagnostics that trigger it, if it is a repair. A repair runs only when it is chosen by its id.
    pub on: Option<On>,
    pub examples: Examples,
    /// The rule file that it came from; `None` for a rule in Rust.
    pub file: Option<String>,
    /// Whether it has a `when` or a `since`, which ask about the whole project.
    pub is_conditional: bool,
    /// Identifies all that it does which the program itself does not fix, such as its YAML and its parameters.
    pub definition: u64,
}

impl Meta {
    pub fn new(id: &str, safety: Safety, message: &str) -> Self {
        Self { safety: Some(safety), ..Self::detector(id, message) }
    }

    /// Of a rule that only reports. It runs after all rewriting.
    pub fn detector(id: &str, message: &str) -> Self {
        Self {
            id: id.into(),
            message: message.to_owned(),
            safety: None,
            level: "warning",
            is_advice: false,
            sees_embedded_code: false,
            corner: None,
            language: None,
            phase: 0,
            needs: Vec::new(),
            joins_groups: false,
            old_dialect_only: false,
            is_precaution: false,
            is_catch_all: false,
            on: None,
            examples: Examples::default(),
            file: None,
            is_conditional: false,
            definition: 0,
        }
    }

    pub fn language(self, language: Lang) -> Self {
        Self { language: Some(language), ..self }
    }

    pub fn corner(self, corner: &str) -> Self {
        Self { corner: Some(corner.to_owned()), ..self }
    }

    pub fn phase(self, phase: i32) -> Self {
        Self { phase, ..self }
    }

    pub fn needs(mut self, rule: &str) -> Self {
        self.needs.push(rule.to_owned());
        self
    }

    pub fn joins_groups(self) -> Self {
        Self { joins_groups: true, ..self }
    }

    pub fn old_dialect_only(self) -> Self {
        Self { old_dialect_only: true, ..self }
    }

    pub fn precaution(self) -> Self {
        Self { is_precaution: true, ..self }
    }

    pub fn catch_all(self) -> Self {
        Self { is_catch_all: true, ..self }
    }

    pub fn on(self, on: On) -> Self {
        Self { on: Some(on), ..self }
    }

    /// Takes a list as a rule file has it under `examples`. A built-in rule keeps it beside itself, in `NAME.examples.yml`.
    pub fn examples(self, yaml: &'static str) -> Self {
        Self { examples: Examples::of_yaml(yaml), ..self }
    }

    /// Adds one that is computed.
    pub fn example(self, example: Example) -> Self {
        Self { examples: self.examples.and(example), ..self }
    }

    pub fn is_detector(&self) -> bool {
        self.safety.is_none()
    }
}
