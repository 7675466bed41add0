//! The way to write a rule in Rust: a [`Meta`], what it looks at, and one function.

use std::sync::Arc;

use super::{Context, Meta, Rule, Trigger};
use crate::matching::{Literals, Reach};
use crate::project::{File, Project};
use crate::syntax::{Lang, Node};

type CheckNode = Box<dyn Fn(Node, &mut Context) + Send + Sync>;
type CheckFile = Box<dyn for<'p> Fn(&'p File, &mut Context<'p>) + Send + Sync>;
type CheckProject = Box<dyn Fn(&mut Context) + Send + Sync>;

enum Check {
    Nodes { languages: Vec<Lang>, kinds: Vec<&'static str>, literals: Literals, check: CheckNode },
    Files(Literals, CheckFile),
    Project(CheckProject),
}

pub struct Native {
    meta: Meta,
    check: Check,
    reach: Reach,
    reads_project: bool,
    files: fn(&File) -> bool,
    prepare: fn(&Project),
}

impl Native {
    fn new(meta: Meta, check: Check) -> Self {
        Self { meta, check, reach: Reach::File, reads_project: true, files: |_| true, prepare: |_| {} }
    }

    /// Looks at the nodes of these kinds whose text holds the literals. Its examples are in the first language.
    pub fn on_nodes(
        meta: Meta,
        languages: &[Lang],
        kinds: &[&'static str],
        literals: Literals,
        check: impl Fn(Node, &mut Context) + Send + Sync + 'static,
    ) -> Self {
        let meta = Meta { language: languages.first().copied(), ..meta };
        let (languages, kinds) = (languages.to_vec(), kinds.to_vec());
        Self::new(meta, Check::Nodes { languages, kinds, literals, check: Box::new(check) })
    }

    /// Looks at each of `files` that holds the literals.
    pub fn on_files(
        meta: Meta,
        files: fn(&File) -> bool,
        literals: Literals,
        check: impl for<'p> Fn(&'p File, &mut Context<'p>) + Send + Sync + 'static,
    ) -> Self {
        Self::new(meta, Check::Files(literals, Box::new(check))).only_in(files)
    }

    /// Looks at the project as a whole, once in each pass.
    pub fn on_project(meta: Meta, check: impl Fn(&mut Context) + Send + Sync + 'static) -> Self {
        Self::new(meta, Check::Project(Box::new(check)))
    }

    /// Lets the parser skip what lies beyond `reach` of a node. By default the whole file is parsed.
    pub fn reaching(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// Says that the rule needs only the node and the function round it, and no resolver. That is the fastest kind.
    pub fn local(self) -> Self {
        Self { reach: Reach::Member, reads_project: false, ..self }
    }

    pub fn only_in(self, files: fn(&File) -> bool) -> Self {
        Self { files, ..self }
    }

    /// See [`Rule::prepare`]. A rule that reads the project has its languages' resolvers prepared without this.
    pub fn preparing(self, prepare: fn(&Project)) -> Self {
        Self { prepare, ..self }
    }

    pub fn shared(self) -> Arc<dyn Rule> {
        Arc::new(self)
    }
}

impl Rule for Native {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        self.triggers().swap_remove(0)
    }

    fn triggers(&self) -> Vec<Trigger> {
        match &self.check {
            Check::Nodes { languages, kinds, literals, .. } => Vec::from_iter(languages.iter().map(|&language| {
                Trigger::Nodes { language, kinds: kinds.clone(), literals: literals.clone(), reach: self.reach }
            })),
            Check::Files(literals, _) => vec![Trigger::Files { literals: literals.clone() }],
            Check::Project(_) => vec![Trigger::Project],
        }
    }

    fn applies_to(&self, file: &File) -> bool {
        (self.files)(file)
    }

    fn reads_project(&self) -> bool {
        self.reads_project
    }

    fn prepare(&self, project: &Project) {
        if let (Check::Nodes { languages, .. }, true) = (&self.check, self.reads_project) {
            languages.iter().for_each(|language| language.semantics().prepare(project));
        }
        (self.prepare)(project);
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        if let Check::Nodes { check, .. } = &self.check {
            check(node, context);
        }
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        if let Check::Files(_, check) = &self.check {
            check(context.project().file(file.id()), context);
        }
    }

    fn check_project(&self, context: &mut Context) {
        if let Check::Project(check) = &self.check {
            check(context);
        }
    }
}
