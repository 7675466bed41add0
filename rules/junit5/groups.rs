//! Which files move together.

use std::collections::BTreeMap;

use portwright_engine::{File, FileId, Node, Project, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use super::model::names::{ASSUME, EXTERNAL_RESOURCE, THROWING_RUNNABLE, VERIFIER};
use super::model::{Source, TestClass, is_resource, syntax};

/// Found in the first snapshot that the pack sees and kept, since the later ones no longer show it.
pub struct Groups {
    files: BTreeMap<FileId, Member>,
    /// A file that hands test classes to JUnit 3 or 4 to run, and the file of one of them.
    pub runs: Vec<(FileId, FileId)>,
}

struct Member {
    leader: FileId,
    text: Text,
}

impl Groups {
    /// It may use rayon, so a rule must first ask for it in `prepare`.
    pub fn of(project: &Project) -> &Self {
        if project.supplied::<Self>().is_none() {
            project.supply(Self::new(project));
        }
        project.supplied().expect("it has been supplied")
    }

    fn new(project: &Project) -> Self {
        let member = |source: Source| Member { leader: source.file().id(), text: source.root().tree().text().clone() };
        let files = Source::all(project).map(|source| (source.file().id(), member(source))).collect();
        let mut groups = Self { files, runs: Vec::new() };
        let mut shared = FxHashMap::<&str, Vec<FileId>>::default();
        for source in Source::all(project) {
            let (file, shares_types) = (source.file().id(), shares_types(source));
            for class in source.classes() {
                let above = class.lineage().filter(|above| above.source.is_involved());
                above.for_each(|above| groups.unite(file, above.source.file().id()));
                if is_rule(class) || (shares_types && class.outer().is_none()) {
                    shared.entry(class.name()).or_default().push(file);
                }
            }
            groups.runs.extend(classes_run_by(source).map(|run| (file, run)));
        }
        for source in Source::all(project).filter(|_| !shared.is_empty()) {
            let is_mention =
                |node: &Node| node.is_leaf() && node.parent().is_some_and(|it| it.kind() != "class_literal");
            let mentioned = source.root().descendants().filter(is_mention).filter_map(|node| shared.get(node.text()));
            mentioned.flatten().for_each(|&other| groups.unite(source.file().id(), other));
        }
        groups
    }

    fn leader(&self, file: FileId) -> FileId {
        let next = |at: &FileId| self.files.get(at).map(|member| member.leader).filter(|leader| leader != at);
        std::iter::successors(Some(file), next).last().unwrap_or(file)
    }

    fn unite(&mut self, one: FileId, other: FileId) {
        let (one, other) = (self.leader(one), self.leader(other));
        self.files.entry(one.max(other)).and_modify(|member| member.leader = one.min(other));
    }

    pub fn name(&self, file: FileId) -> String {
        format!("junit5 {}", self.leader(file).index())
    }

    /// The files that this run has changed so far.
    pub fn moved<'a>(&'a self, project: &'a Project) -> impl Iterator<Item = FileId> + 'a {
        let has_moved =
            |(file, member): &(&FileId, &Member)| project.file(**file).text().is_ok_and(|text| **text != *member.text);
        self.files.iter().filter(has_moved).map(|(file, _)| *file)
    }

    /// Whether `file` is in a group of which nothing has moved.
    pub fn stays(&self, project: &Project, file: FileId) -> bool {
        self.files.contains_key(&file) && !self.moved(project).any(|other| self.leader(other) == self.leader(file))
    }

    /// Every file that used JUnit 3 or 4 or inherited from one that did, with the text that it had.
    pub fn originals(&self) -> impl Iterator<Item = (FileId, &Text)> {
        self.files.iter().map(|(file, member)| (*file, &member.text))
    }

    /// Each file in Groovy, Kotlin or Scala that names one of `files`, with that file.
    pub fn heirs_in_other_languages(&self, project: &Project, files: &FxHashSet<FileId>) -> Vec<(FileId, FileId)> {
        let mut found = Vec::new();
        for script in project.files().filter(|file| is_other_language(file)) {
            let Ok(text) = script.text() else { continue };
            let words: FxHashSet<_> = syntax::words(text).collect();
            let is_named = |file: &&FileId| words.contains(project.file(**file).name().trim_end_matches(".java"));
            found.extend(
                self.files.keys().filter(|file| files.contains(file)).filter(is_named).map(|&file| (script.id(), file)),
            );
        }
        found
    }
}

/// Whether it holds code for the JVM that the pack does not rewrite.
pub fn is_other_language(file: &File) -> bool {
    [".groovy", ".kt", ".scala"].iter().any(|extension| file.name().ends_with(extension)) && !is_resource(file)
}

pub fn is_rule(class: TestClass) -> bool {
    matches!(class.outside_base(), Some(EXTERNAL_RESOURCE | VERIFIER))
}

/// Whether the file's callers see JUnit's types: as parameters, or as the exception of a failed assumption.
fn shares_types(source: Source) -> bool {
    let is_shared = |(node, name): (Node, &str)| {
        let is_declared =
            node.parent().is_some_and(|it| matches!(it.kind(), "formal_parameter" | "method_declaration"));
        is_declared || name == THROWING_RUNNABLE || name.ends_with("AssumptionViolatedException")
    };
    source.old_types().any(is_shared) || source.old_calls().any(|(_, owner)| *owner == Ok(ASSUME))
}

/// The files of the classes that a suite, or code that calls JUnit itself, names.
fn classes_run_by(source: Source<'_>) -> impl Iterator<Item = FileId> {
    const RUNNING: [&str; 7] =
        ["SuiteClasses", "TestSuite", "JUnit4TestAdapter", "JUnitCore", "Request", "TestRunner", "PrintableResult"];
    let runs_classes = source.old_types().any(|(_, name)| syntax::words(name).any(|word| RUNNING.contains(&word)));
    let nodes = runs_classes.then(|| source.root().descendants()).into_iter().flatten();
    let named =
        nodes.filter(|node| node.kind() == "type_identifier").filter_map(move |node| source.java().class_of(node).ok());
    named.filter_map(|class| class.definition().map(|definition| definition.file))
}
