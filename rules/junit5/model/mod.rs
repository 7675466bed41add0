//! What a snapshot's tests are made of: the files that use JUnit 3 or 4, their classes, and who extends whom.

mod class;
pub mod names;
mod references;
mod runner;
pub mod syntax;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use portwright_engine::language::JAVA;
use portwright_engine::language::java::{Resolved, Resolver};
use portwright_engine::{File, FileId, Node, NodeId, Project, Tree};
use rayon::prelude::*;
use regex::Regex;
use rustc_hash::FxHashSet;

pub use class::TestClass;
pub use references::{is_old_import, uses_old_junit};
pub use runner::{Runner, Strictness};

use references::References;

#[derive(Default)]
pub struct Model {
    files: BTreeMap<FileId, Parsed>,
    classes: Vec<Declared>,
}

struct Parsed {
    tree: Tree,
    references: References,
    classes: Vec<usize>,
    /// Whether it uses JUnit 3 or 4, or inherits from a file that does. The others are only read, as superclasses.
    is_involved: bool,
}

struct Declared {
    file: FileId,
    node: NodeId,
    parent: Parent,
    children: Vec<usize>,
}

enum Parent {
    None,
    Project(usize),
    /// The full name of a class that the project does not declare.
    Outside(Resolved<String>),
}

impl Model {
    /// It uses rayon, so a rule must first ask for it in `prepare`.
    pub fn of(project: &Project) -> &Self {
        project.memo(|| Self::new(project))
    }

    fn new(project: &Project) -> Self {
        let java_files: Vec<_> = project.files().filter(|file| is_java_code(file)).collect();
        let is_user = |file: &&File| file.read().is_ok_and(|source| uses_old_junit(&source.text));
        let (users, others): (Vec<&File>, Vec<&File>) = java_files.into_par_iter().partition(is_user);
        let mut model = Self::default();
        if users.is_empty() {
            return model;
        }
        JAVA.semantics().prepare(project);
        let mut others: Vec<_> = others.into_par_iter().map(|file| (file, extended_names(file))).collect();
        let mut next = users;
        while !next.is_empty() {
            let known = model.classes.len();
            model.add(project, &next, true);
            let names: FxHashSet<_> = (known..model.classes.len()).map(|at| syntax::name(model.node(at))).collect();
            let heirs = others.extract_if(.., |(_, extended)| extended.iter().any(|name| names.contains(&**name)));
            next = heirs.map(|(file, _)| file).collect();
        }
        // Linking reads the files of superclasses, which adds their classes to the list.
        let mut index = 0;
        while index < model.classes.len() {
            model.link(project, index);
            index += 1;
        }
        model
    }

    fn add(&mut self, project: &Project, files: &[&File], is_involved: bool) {
        let read = |file: &&File| file.tree().ok().map(|tree| (tree.clone(), References::find(project, tree)));
        for (tree, references) in files.par_iter().filter_map(read).collect::<Vec<_>>() {
            let (file, first) = (tree.file(), self.classes.len());
            let is_class = |node: &Node| matches!(node.kind(), "class_declaration" | "interface_declaration");
            let declare = |node: Node| Declared { file, node: node.id(), parent: Parent::None, children: Vec::new() };
            self.classes.extend(tree.root().descendants().filter(is_class).map(declare));
            let classes = (first..self.classes.len()).collect();
            self.files.insert(file, Parsed { tree, references, classes, is_involved });
        }
    }

    fn link(&mut self, project: &Project, index: usize) {
        let Some(written) = syntax::superclass(self.node(index)) else { return };
        let class = Resolver::new(project).class_of(written);
        let definition = class.as_ref().ok().and_then(|class| class.definition().cloned());
        let parent = definition.and_then(|definition| {
            if !self.files.contains_key(&definition.file) {
                self.add(project, &[project.file(definition.file)], false);
            }
            let is_it = |&at: &usize| self.node(at).field("name").is_some_and(|name| name.range() == definition.name);
            self.files.get(&definition.file)?.classes.iter().copied().find(is_it)
        });
        let above =
            |&at: &usize| if let Parent::Project(parent) = self.classes[at].parent { Some(parent) } else { None };
        self.classes[index].parent = match parent {
            // Code that does not compile can extend itself.
            Some(parent) if std::iter::successors(Some(parent), above).any(|at| at == index) => Parent::None,
            Some(parent) => {
                self.classes[parent].children.push(index);
                Parent::Project(parent)
            }
            None => Parent::Outside(class.map(|class| class.name().to_owned())),
        };
    }

    fn node(&self, index: usize) -> Node<'_> {
        let class = &self.classes[index];
        self.files[&class.file].tree.node(class.node)
    }
}

/// Whether it lies in a folder such as `src/test/resources`, whose files are data and are not compiled.
pub fn is_resource(file: &File) -> bool {
    let folders: Vec<_> = file.folder().split('/').collect();
    folders.windows(3).any(|path| matches!(path, ["src", "main" | "test" | "it", "resources"]))
}

pub fn is_java_code(file: &File) -> bool {
    file.language() == Some(JAVA) && !is_resource(file)
}

/// The simple names that follow `extends` or `implements`, found without parsing.
fn extended_names(file: &File) -> Vec<String> {
    static EXTENDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?:extends|implements)[^{;]+").expect("the pattern is fixed"));
    let Ok(source) = file.read() else { return Vec::new() };
    let words = EXTENDS.find_iter(&source.text).flat_map(|clause| syntax::words(clause.as_str()).skip(1));
    words.map(str::to_owned).collect()
}

/// One file of the model.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub project: &'a Project,
    model: &'a Model,
    parsed: &'a Parsed,
}

impl<'a> Source<'a> {
    /// The file, if it uses JUnit 3 or 4 or inherits from one that does.
    pub fn involved(project: &'a Project, file: FileId) -> Option<Self> {
        let model = Model::of(project);
        model.files.get(&file).filter(|parsed| parsed.is_involved).map(|parsed| Self { project, model, parsed })
    }

    pub fn all(project: &'a Project) -> impl Iterator<Item = Self> {
        Model::of(project).files.keys().filter_map(|&file| Self::involved(project, file))
    }

    /// Another file of the model, by one of its nodes.
    pub fn of(self, node: Node) -> Self {
        Self { parsed: &self.model.files[&node.file()], ..self }
    }

    pub fn is_involved(self) -> bool {
        self.parsed.is_involved
    }

    pub fn file(self) -> &'a File {
        self.project.file(self.parsed.tree.file())
    }

    pub fn root(self) -> Node<'a> {
        self.parsed.tree.root()
    }

    pub fn java(self) -> Resolver<'a> {
        Resolver::new(self.project)
    }

    /// Its classes and interfaces, at any depth.
    pub fn classes(self) -> impl Iterator<Item = TestClass<'a>> {
        self.parsed.classes.iter().map(move |&index| TestClass::new(self, index))
    }

    /// The class of which `member` is a member.
    pub fn class_holding(self, member: Node) -> Option<TestClass<'a>> {
        let owner = member.parent()?.parent()?;
        self.classes().find(|class| class.node() == owner)
    }

    /// Each mention of a type of JUnit 3 or 4 outside the imports, with the type's full name.
    pub fn old_types(self) -> impl Iterator<Item = (Node<'a>, &'a str)> {
        self.parsed.references.types.iter().map(move |(id, name)| (self.parsed.tree.node(*id), name.as_str()))
    }

    pub fn old_type(self, node: Node) -> Option<&'a str> {
        self.parsed.references.types.get(&node.id()).map(String::as_str)
    }

    /// Each call of, or reference to, an assertion or an assumption, with the class that declares it.
    pub fn old_calls(self) -> impl Iterator<Item = (Node<'a>, &'a Resolved<&'static str>)> {
        self.parsed.references.calls.iter().map(move |(id, owner)| (self.parsed.tree.node(*id), owner))
    }

    pub fn is_old_call(self, node: Node) -> bool {
        self.parsed.references.calls.binary_search_by_key(&node.id(), |(id, _)| *id).is_ok()
    }

    /// The annotations on `declaration`, which may be in any file of the model, with their full names.
    pub fn annotations(self, declaration: Node<'a>) -> impl Iterator<Item = (Node<'a>, &'a str)> {
        let names = &self.of(declaration).parsed.references.annotations;
        syntax::annotations(declaration).filter_map(|node| Some((node, names.get(&node.id())?.as_str())))
    }

    pub fn annotation(self, declaration: Node<'a>, name: &str) -> Option<Node<'a>> {
        self.annotations(declaration).find(|(_, found)| *found == name).map(|(node, _)| node)
    }

    /// The `@Rule` or `@ClassRule` on a declaration.
    pub fn rule_annotation(self, declaration: Node<'a>) -> Option<Node<'a>> {
        self.annotation(declaration, names::RULE).or_else(|| self.annotation(declaration, names::CLASS_RULE))
    }

    /// Each use of the annotation of this full name, with the declaration that bears it.
    pub fn annotated(self, name: &'a str) -> impl Iterator<Item = (Node<'a>, Node<'a>)> {
        let found = self.parsed.references.annotations.iter().filter(move |(_, found)| *found == name);
        found.map(move |(id, _)| self.parsed.tree.node(*id)).filter_map(|node| Some((node, node.parent()?.parent()?)))
    }

    pub fn imports(self) -> impl Iterator<Item = Node<'a>> {
        self.root().children().filter(|node| node.kind() == "import_declaration")
    }

    pub fn package(self) -> &'a str {
        let declaration = self.root().child_of_kind("package_declaration");
        declaration.and_then(|declaration| declaration.named_children().last()).map_or("", Node::text)
    }
}
