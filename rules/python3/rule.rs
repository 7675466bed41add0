//! Rules that are one function and have no state.

use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, File, Literals, Meta, Node, Project, Reach, Rule, Trigger};

/// Which files a rule is for.
pub(super) type Files = fn(&File) -> bool;

/// Looks at Python nodes of some kinds.
pub(super) struct NodeRule {
    meta: Meta,
    kinds: &'static [&'static str],
    literals: Literals,
    check: fn(Node, &mut Context),
    files: Files,
    resolves: bool,
}

impl NodeRule {
    /// One that needs only the node and the function round it.
    pub fn new(meta: Meta, kinds: &'static [&'static str], literals: Literals, check: fn(Node, &mut Context)) -> Self {
        Self { meta: meta.language(PYTHON), kinds, literals, check, files: |_| true, resolves: false }
    }

    /// Lets it read the whole file, and ask the resolver.
    pub fn resolving(self) -> Self {
        Self { resolves: true, ..self }
    }

    pub fn only_in(self, files: Files) -> Self {
        Self { files, ..self }
    }

    pub fn shared(self) -> Arc<dyn Rule> {
        Arc::new(self)
    }
}

impl Rule for NodeRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        let reach = if self.resolves { Reach::File } else { Reach::Member };
        Trigger::Nodes { language: PYTHON, kinds: self.kinds.to_vec(), literals: self.literals.clone(), reach }
    }

    fn applies_to(&self, file: &File) -> bool {
        (self.files)(file)
    }

    fn reads_project(&self) -> bool {
        self.resolves
    }

    fn prepare(&self, project: &Project) {
        if self.resolves {
            PYTHON.semantics().prepare(project);
        }
    }

    fn check_node(&self, node: Node, context: &mut Context) {
        (self.check)(node, context);
    }
}

/// Looks at whole files.
pub(super) struct FileRule {
    meta: Meta,
    files: Files,
    literals: Literals,
    check: for<'p> fn(&'p File, &mut Context<'p>),
}

impl FileRule {
    pub fn shared(
        meta: Meta,
        files: Files,
        literals: Literals,
        check: for<'p> fn(&'p File, &mut Context<'p>),
    ) -> Arc<dyn Rule> {
        Arc::new(Self { meta: meta.language(PYTHON), files, literals, check })
    }
}

impl Rule for FileRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Files { literals: self.literals.clone() }
    }

    fn applies_to(&self, file: &File) -> bool {
        (self.files)(file)
    }

    fn check_file(&self, file: &File, context: &mut Context) {
        (self.check)(context.project().file(file.id()), context);
    }
}

/// Looks at the project as a whole.
pub(super) struct ProjectRule {
    meta: Meta,
    check: fn(&mut Context),
}

impl ProjectRule {
    pub fn shared(meta: Meta, check: fn(&mut Context)) -> Arc<dyn Rule> {
        Arc::new(Self { meta: meta.language(PYTHON), check })
    }
}

impl Rule for ProjectRule {
    fn meta(&self) -> &Meta {
        &self.meta
    }

    fn trigger(&self) -> Trigger {
        Trigger::Project
    }

    fn check_project(&self, context: &mut Context) {
        (self.check)(context);
    }
}

pub(super) fn is_python(file: &File) -> bool {
    file.language() == Some(PYTHON)
}
