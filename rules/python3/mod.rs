//! Python 2.7 or an earlier 3 to 3.12, or to the version of a pack that extends this one.
//!
//! Parsing is most of the pack's cost, so nearly every rule runs in phase 0, in one pass over the input,
//! with edits small enough to go together.

mod aim;
mod appengine;
mod dialect;
mod doctests;
mod handler;
mod later;
mod library;
mod literal;
mod packaging;
mod reads;
mod repairs;
mod semantics;
mod syntax;
mod tokens;
mod typed;
mod versions;
mod writing;

use portwright_engine::language::PYTHON;
use portwright_engine::{File, Pack};

use crate::Source;
use aim::minor_of;
pub use dialect::{Census, LockError, RunsOn2, Version, check_lock, is_lock_needless, lock_schema};
pub use repairs::{is_for_users, requiring};
pub use versions::LowestMinor;

pub fn pack() -> Pack {
    aimed_pack(&Source { manifest: crate::manifest("python3"), values: Default::default() })
}

pub(crate) fn aimed_pack(source: &Source) -> Pack {
    let to = source.manifest.declared().upgrade.and_then(|upgrade| minor_of(&upgrade.to.0));
    let to = to.expect("a pack for Python declares its upgrade to a Python 3");
    let rules = [
        syntax::rules(),
        library::rules(to),
        semantics::rules(),
        vec![doctests::rule()],
        packaging::rules(to),
        appengine::rules(to),
        typed::rules(),
        later::rules(to),
        versions::rules(to),
        vec![dialect::undecided::rule()],
        repairs::rules(),
        source.yaml_rules(),
    ];
    let spare_jobs = |rule| crate::version_jobs::sparing(rule, &["docker-image", "workflow-version"]);
    let rules = rules.into_iter().flatten().map(|rule| aim::aimed(spare_jobs(rule), to)).collect();
    let pack = Pack::new("python3", &source.manifest.description, rules);
    Pack { dialect: Some(dialect::Python2::of), repeats: false, ..pack }
}

fn is_python(file: &File) -> bool {
    file.language() == Some(PYTHON)
}
