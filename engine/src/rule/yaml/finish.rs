//! What a rule does to its fix in each file: `quotes` and `helper`.

use serde::Deserialize;

use super::document::{Document, LoadError};
use crate::base::Refusal;
use crate::edit::{Change, Part};
use crate::project::Project;
use crate::syntax::Node;

#[derive(Deserialize, PartialEq, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Quotes {
    /// The fix's single quotes become those that the file prefers.
    File,
}

pub(super) struct Finish {
    quotes: Option<Quotes>,
    /// A function that the fix calls.
    helper: Option<String>,
}

impl Finish {
    pub fn take(document: &mut Document) -> Result<Self, LoadError> {
        Ok(Self { quotes: document.take("quotes")?, helper: document.take("helper")? })
    }

    pub fn has_helper(&self) -> bool {
        self.helper.is_some()
    }

    pub fn apply(&self, project: &Project, site: Node, mut change: Change) -> Result<Change, Refusal> {
        let language = site.tree().language();
        if let Some(quote) = self.quotes.as_ref().and_then(|_| language.semantics().quote(site.tree())) {
            for part in change.edits.iter_mut().flat_map(|edit| &mut edit.parts) {
                if let Part::Text(text) = part {
                    *text = text.replace('\'', quote);
                }
            }
        }
        match &self.helper {
            Some(helper) => Ok(change.and(language.semantics().declare(project, site, helper)?)),
            None => Ok(change),
        }
    }
}
