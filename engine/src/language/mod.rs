//! What names mean across a project's files. Each language with a resolver has a module behind [`Semantics`].

pub mod java;
pub mod javascript;
mod places;
pub mod python;

use std::ops::Range;

pub use places::{Destination, Item, ItemKind, Navigation, Place};
pub(crate) use places::{items_of_tree, last_part};

use crate::base::{Answer, Refusal};
use crate::edit::{Change, Edit};
use crate::project::Project;
pub use crate::syntax::{JAVA, JAVASCRIPT, JSON, PYTHON, TOML, TSX, TYPESCRIPT, XML, YAML};
use crate::syntax::{Language, Node, Tree};

/// What a phase's changes ask of one file's imports.
#[derive(Debug, Default)]
pub struct ImportRequest<'a> {
    /// Each symbol that a change wrote, by its full name, with the place of what [`Semantics::spell`] gave for it.
    pub wanted: Vec<(Range<usize>, &'a str)>,
    /// Names that changes stopped using. Their imports go unless something else uses them.
    pub released: Vec<&'a str>,
}

pub trait Semantics: Sync {
    /// The questions that a rule's `where` may ask, such as `resolves` and `type`.
    fn questions(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether the resolver reads whole trees. They are then kept, and rules that use it see those very trees.
    fn resolves_from_whole_trees(&self) -> bool {
        true
    }

    /// Runs before a parallel pass that may [`ask`](Self::ask). See [`Rule::prepare`](crate::Rule::prepare).
    fn prepare(&self, _project: &Project) {}

    /// Answers one of [`questions`](Self::questions) about `node`, whose tree may be a skeleton
    /// that has every declaration and the function around the node.
    fn ask(&self, _project: &Project, node: Node, question: &str, _argument: &str) -> Answer {
        Answer::Unknown(format!("`{question}` cannot be asked of {}", node.tree().language().name()))
    }

    /// The full name of what `node` refers to, as the question `resolves` takes it.
    fn full_name(&self, _project: &Project, _node: Node) -> Option<String> {
        None
    }

    /// What the resolver knows of `node`, in words that go on from its text: "is java.util.List".
    fn describe(&self, project: &Project, node: Node) -> Option<String> {
        self.full_name(project, node).map(|name| format!("is {name}"))
    }

    /// What `jump` needs, if the language has a resolver.
    fn navigation(&self) -> Option<&'static dyn Navigation> {
        None
    }

    /// Text that means the symbol of this full name at `site`, once its import is settled.
    fn spell(&self, _project: &Project, _site: Node, symbol: &str) -> Result<String, Refusal> {
        Ok(symbol.to_owned())
    }

    /// Text for a symbol that stands at `slot` inside an import, where nothing is imported for it. `None` if it cannot.
    fn spell_in_import(&self, _slot: Node, _symbol: &str) -> Option<String> {
        None
    }

    /// A word without which the answer is no throughout a file, so that the file need not be parsed.
    fn word_in_file(&self, _question: &str, _argument: &str) -> Option<String> {
        None
    }

    /// Adds a rule's `helper` to the file of `site`, unless it is there.
    fn declare(&self, _project: &Project, site: Node, _helper: &str) -> Result<Change, Refusal> {
        Err(Refusal::new("rule-fault", format!("a rule for {} cannot have a `helper`", site.tree().language().name())))
    }

    /// The quotation mark that a file prefers, where there are two that mean the same.
    fn quote(&self, _tree: &Tree) -> Option<&'static str> {
        None
    }

    /// Whether [`settle_imports`](Self::settle_imports) may have anything to do. A no spares the file a parse.
    fn may_change_imports(&self, _text: &str, _request: &ImportRequest) -> bool {
        true
    }

    /// Edits that add and remove imports at the end of a phase. They may also shorten what was spelled.
    fn settle_imports(&self, _project: &Project, _tree: &Tree, _request: &ImportRequest) -> Vec<Edit> {
        Vec::new()
    }
}

/// Of the languages of configuration files.
struct NoResolver;

impl Semantics for NoResolver {}

impl dyn Language {
    pub fn semantics(&self) -> &'static dyn Semantics {
        match self.name() {
            "java" => &java::Java,
            "python" => &python::Python,
            "javascript" | "typescript" | "tsx" => &javascript::Script,
            _ => &NoResolver,
        }
    }
}
