//! Rules and packs.

mod build_report;
mod context;
mod declared;
pub mod example;
mod meta;
mod native;
mod pack;
mod trace;
mod wrapped;
pub mod yaml;

pub use context::{Context, Site};
pub(crate) use context::{Finding, Place};
pub use declared::{Declared, RUNTIMES, Upgrade};
pub use meta::Meta;
pub use native::Native;
pub use pack::{Choice, Pack, UnknownRule};
pub use trace::{Clause, Trace};
pub use wrapped::{Around, Wrapped};

use std::sync::Arc;

use crate::matching::{Literals, Reach};
use crate::project::{File, Project};
use crate::syntax::{Lang, Node};

/// What a rule is called with.
#[derive(Debug, Clone)]
pub enum Trigger {
    /// [`Rule::check_node`], for each node of these kinds whose text holds the literals.
    Nodes { language: Lang, kinds: Vec<&'static str>, literals: Literals, reach: Reach },
    /// [`Rule::check_file`], for each file that the rule [applies to](Rule::applies_to) and that holds the literals.
    Files { literals: Literals },
    /// [`Rule::check_project`], once in each pass.
    Project,
}

/// One rewrite, or a detector. It sees an immutable snapshot and reports to its [`Context`].
pub trait Rule: Send + Sync {
    fn meta(&self) -> &Meta;

    fn trigger(&self) -> Trigger;

    /// A rule for several languages has a trigger for each.
    fn triggers(&self) -> Vec<Trigger> {
        vec![self.trigger()]
    }

    /// Lets a pass do without the rule, and so without the cost of loading it. `few` are its files, unless it has many.
    fn may_trigger(&self, _project: &Project, _few: Option<&[&File]>) -> bool {
        true
    }

    fn applies_to(&self, _file: &File) -> bool {
        true
    }

    /// Whether the rule may look at other files than the one that it is called with.
    fn reads_project(&self) -> bool {
        true
    }

    /// The rules that take this one's place in a run of its pack that starts from `project`, if any do.
    fn for_project(&self, _project: &Project) -> Option<Vec<Arc<dyn Rule>>> {
        None
    }

    /// Runs alone before each pass. An analysis that uses rayon must be made here.
    fn prepare(&self, _project: &Project) {}

    fn check_node(&self, _node: Node, _context: &mut Context) {}

    fn check_file(&self, _file: &File, _context: &mut Context) {}

    fn check_project(&self, _context: &mut Context) {}

    /// The rule's clauses as they fare at `node`, up to the first that fails. A rule in Rust has none.
    fn explain(&self, _project: &Project, _node: Node) -> Option<Trace> {
        None
    }
}
