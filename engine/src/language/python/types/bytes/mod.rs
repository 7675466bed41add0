//! Decides which of Python 2's `str` values become `bytes`.
//!
//! A `str` stays text unless something says otherwise. Bytes are followed forwards from what makes them. Where they
//! meet another string, or where a function takes only bytes, that string is followed backwards to the literals and
//! files that it comes from. Those become bytes too, unless they also serve as text: then the string is encoded
//! where it is needed. The plain literals of a function's callers never change: it encodes what it is given.
//! Bytes that are used as text are decoded there, and bytes that reach anything else are reported.

mod contacts;
mod origins;
mod requiring;
mod settling;
mod solver;
mod sources;
mod uses;

use rustc_hash::{FxHashMap, FxHashSet};

pub use contacts::is_in_message;

use super::infer::{Inference, Session};
use super::{Kinds, Place, index, last_name, library, literal};
use crate::base::FileId;
use crate::language::python::Scopes;
use crate::project::{File, Project};
use crate::syntax::{Node, NodeId};

/// What must be done at one expression.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// A literal, `chr()`, `str()`, `open()` or standard stream must give bytes.
    MakeBytes,
    /// What would give bytes on Python 3 must give text.
    MakeText,
    /// This literal looks binary, and must stay text.
    Keep,
    /// This text must be bytes here.
    Encode,
    /// These bytes must be text here.
    Decode,
    /// This must be text here, and is sometimes bytes.
    DecodeIfBytes,
    /// This parameter must be bytes, and callers may give text.
    EncodeOnEntry,
    /// A public function returns what it makes of such a parameter, so its callers get bytes for their text.
    ReturnsBytes,
    /// The strings in this container must be bytes here, and some may be text.
    EncodeEach,
    /// This `open()` gives text whose line ends matter.
    KeepLineEnds,
    /// This `encode` gives text now, so whatever writes it out chooses the encoding.
    Recoded,
    /// This gave bytes and gives text now, and its length or its parts may be taken.
    Recounted,
    /// This literal has characters of several bytes, and is measured or compared with `unicode`.
    Respelled,
    /// These bytes go where nothing is known of what is done with them.
    Escapes,
    /// This must be bytes here, and is sometimes text.
    EncodeIfText,
    /// This must be bytes here, and it is not known what it is.
    Undecided,
    /// These bytes are used as text.
    UsedAsText,
    /// This may be bytes or text, and meets a string that is only one of them.
    Mixed,
    /// This may be bytes, and is indexed, looped over or given to a function, which may get ints from it.
    TakenApart,
}

#[derive(Default)]
pub(super) struct Plan {
    /// The expressions that bytes may reach.
    reached: FxHashSet<Place>,
    /// The files that hold only bytes.
    filled: FxHashSet<Place>,
    /// What gave `str` and now gives bytes.
    converted: FxHashSet<Place>,
    steps: FxHashMap<Place, Step>,
    /// What is reported or done besides.
    remarks: Vec<(Place, Step)>,
    by_file: FxHashMap<FileId, Vec<(NodeId, Step)>>,
}

struct Seeds(Vec<NodeId>);

/// The calls and literals of a file that may give or take bytes.
pub(super) fn seeds_in(file: &File) -> &[NodeId] {
    let find = |scopes: &Scopes| {
        let modules = scopes.imports().flat_map(Node::descendants).filter(|node| node.kind() == "dotted_name");
        let concerns_bytes = library::concerning_bytes(modules.map(Node::text));
        let seeds = scopes.tree().root().descendants().filter(|&node| match node.kind() {
            "call" => concerns_bytes(last_name(node)) || library::is_digested(node),
            "attribute" => {
                node.field_name() != "function" && concerns_bytes(last_name(node)) && !index::is_stored(node)
            }
            "string" if node.parent().is_some_and(literal::is_literal) => false,
            "string" | "concatenated_string" => {
                node.text().starts_with(['b', 'B']) || !node.text().is_ascii() || literal::is_binary(node)
            }
            _ => false,
        });
        seeds.map(|node| node.id()).collect()
    };
    &file
        .memo(|| {
            Seeds(Some(file).filter(|file| file.is_old_dialect()).and_then(Scopes::of).map(find).unwrap_or_default())
        })
        .0
}

/// The results of a public function that are its parameter, or strings that are made of it.
fn results_made_of(parameter: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    fn carries(value: Node, name: &str) -> bool {
        const EDITS: [&str; 8] = ["replace", "strip", "lstrip", "rstrip", "lower", "upper", "ljust", "rjust"];
        match value.kind() {
            "identifier" => value.text() == name,
            "binary_operator" | "parenthesized_expression" => value.named_children().any(|part| carries(part, name)),
            "call" if EDITS.contains(&last_name(value)) => {
                value.field("function").and_then(|method| method.field("object")).is_some_and(|it| carries(it, name))
            }
            _ => false,
        }
    }
    let is_public = |function: &Node| function.field("name").is_some_and(|name| !name.text().starts_with('_'));
    let body =
        parameter.ancestor(&["function_definition"]).filter(is_public).and_then(|function| function.field("body"));
    let own = body.into_iter().flat_map(|body| body.descendants_where(|node| node.kind() != "function_definition"));
    let results = own.filter(|node| node.kind() == "return_statement").filter_map(|statement| statement.named_child(0));
    results.filter(move |&result| carries(result, parameter.text()))
}

impl Plan {
    pub fn of(project: &Project) -> &Self {
        project.memo(|| {
            let places = |file| seeds_in(file).iter().map(|&node| Place { file: File::id(file), node });
            let seeds: Vec<_> = index::files(project).flat_map(places).collect();
            if seeds.is_empty() {
                return Self::default();
            }
            let mut plan = solver::solve(Inference::new(project, &mut Session::default(), None), &seeds);
            for (place, step) in plan.steps.iter().map(|(place, step)| (*place, *step)).chain(plan.remarks.drain(..)) {
                plan.by_file.entry(place.file).or_default().push((place.node, step));
            }
            for place in plan
                .reached
                .iter()
                .filter(|place| !matches!(plan.steps.get(place), Some(Step::Decode | Step::DecodeIfBytes)))
            {
                let holder = place.node(project).parent().map_or("", Node::kind);
                if matches!(holder, "subscript" | "for_statement" | "for_in_clause" | "argument_list") {
                    plan.by_file.entry(place.file).or_default().push((place.node, Step::TakenApart));
                }
            }
            plan.by_file.iter_mut().for_each(|(&file, steps)| {
                let entries = steps.iter().filter(|(_, step)| *step == Step::EncodeOnEntry);
                let results = entries.flat_map(|&(node, _)| results_made_of(Place { file, node }.node(project)));
                let results: Vec<_> = results.map(|result| (result.id(), Step::ReturnsBytes)).collect();
                steps.extend(results);
                steps.sort_unstable();
                steps.dedup();
            });
            plan
        })
    }

    pub fn reaches(&self, place: Place) -> bool {
        self.reached.contains(&place)
    }

    pub fn fills(&self, place: Place) -> bool {
        self.filled.contains(&place)
    }

    pub fn steps_in(&self, file: FileId) -> &[(NodeId, Step)] {
        self.by_file.get(&file).map_or(&[], Vec::as_slice)
    }

    /// The kinds that a node makes, after the port.
    pub fn recolour(&self, place: Place, made: Kinds) -> Kinds {
        if made.meets(Kinds::NATIVE) && self.converted.contains(&place) {
            (made & !Kinds::NATIVE) | Kinds::BYTES
        } else if made.meets(Kinds::BYTES) && self.steps.get(&place) == Some(&Step::MakeText) {
            (made & !Kinds::BYTES) | Kinds::NATIVE
        } else {
            made
        }
    }

    /// The kinds that a node hands on, after the port.
    pub fn converted(&self, place: Place, kinds: Kinds) -> Kinds {
        match self.steps.get(&place) {
            Some(Step::EncodeOnEntry | Step::EncodeEach) if kinds.meets(Kinds::CONTAINERS) => kinds,
            Some(Step::EncodeOnEntry) => (kinds & Kinds::NONE) | Kinds::BYTES,
            Some(Step::Decode) => Kinds::NATIVE,
            _ if self.encodes(place) => Kinds::BYTES,
            _ => kinds,
        }
    }

    fn decodes(&self, place: Place) -> bool {
        self.steps.get(&place) == Some(&Step::Decode)
    }

    fn encodes(&self, place: Place) -> bool {
        matches!(
            self.steps.get(&place),
            Some(Step::Encode | Step::EncodeIfText | Step::EncodeOnEntry | Step::EncodeEach)
        )
    }
}
