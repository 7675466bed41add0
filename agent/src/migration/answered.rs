//! The leftovers that a passing build has answered, and that are therefore no task for a person.

use std::collections::BTreeSet;

use anyhow::Result;
use portwright_engine::File;
use portwright_engine::build::Build;
use portwright_engine::run::Leftover;

use super::Migration;
use crate::code::Family;
use crate::gate::Judgement;
use crate::toolchain::Coverage;

/// Each with its line on the branch.
type Open = Vec<(Leftover, usize)>;

/// A method still compiles after the one that it overrode is gone, and is then never called.
fn declares_method(file: &File, line: usize) -> bool {
    let Ok(tree) = file.tree() else { return true };
    let methods = tree.root().descendants().filter(|node| node.kind() == "method_declaration");
    methods.filter_map(|method| method.field("name")).any(|name| tree.text().position(name.start()).line == line)
}

impl Migration<'_> {
    /// Takes them out of `open`, and gives a note on those that the build has only made unlikely.
    pub(super) fn take_answered(&self, open: &mut Open, judgement: &Judgement) -> Result<Option<String>> {
        if judgement.class.is_some() || open.is_empty() {
            return Ok(None);
        }
        Ok(match (self.plan.family, &judgement.build.coverage) {
            (Family::Java, _) => self.take_compiled(open).map(|()| None)?,
            (Family::Python, Some(coverage)) if !self.plan.ports_python2() => self.take_run(open, coverage),
            _ => None,
        })
    }

    fn is_of_library(&self, leftover: &Leftover) -> bool {
        self.plan.packs.iter().flat_map(|pack| &pack.rules).all(|rule| rule.meta().id != leftover.rule)
    }

    /// javac refuses any use of what a library has dropped, and the gate has checked each module's level.
    fn take_compiled(&self, open: &mut Open) -> Result<()> {
        let project = self.open_project(true)?;
        let build = Build::of(&project);
        let in_use: BTreeSet<_> = build.modules_in_use().iter().map(|module| module.file()).collect();
        open.retain(|(it, line)| {
            let Some(file) = project.find(&it.path) else { return true };
            let is_compiled = || build.module_of(file).is_some_and(|module| in_use.contains(&module.file()));
            match &*it.code {
                "missing-pom" => !in_use.contains(&file.id()),
                "removed" | "unknown-type" if self.is_of_library(it) && it.path.ends_with(".java") => {
                    !is_compiled() || declares_method(file, *line)
                }
                _ => true,
            }
        });
        Ok(())
    }

    /// The doubts whether a value is of a class that has lost a member. A caller may have caught the error, hence the note.
    fn take_run(&self, open: &mut Open, coverage: &Coverage) -> Option<String> {
        let answered = open.extract_if(.., |(it, line)| {
            let is_doubt = it.code == "unknown-name" || (it.code == "unknown" && self.is_of_library(it));
            is_doubt && coverage.0.get(&it.path).is_some_and(|lines| lines.is_run(*line))
        });
        let places: BTreeSet<_> = answered.map(|(it, line)| (it.path, line)).collect();
        let places = Vec::from_iter(places.iter().map(|(path, line)| format!("{path}:{line}"))).join(", ");
        (!places.is_empty())
            .then(|| format!("only the tests show that these lines use nothing that a library has dropped: {places}"))
    }
}
