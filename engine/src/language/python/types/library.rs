//! The standard library's signatures, read from `library.txt`, which explains their notation, and `typeshed.txt`.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::kinds::{Filter, Kinds};
use super::path::{Part, Path};
use crate::syntax::Node;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Which {
    Receiver,
    Argument(usize, &'static str),
    Every,
    Keywords,
}

/// A part of the receiver or of an argument.
#[derive(Debug, Clone, Copy)]
pub(super) struct Operand {
    which: Which,
    pub path: Path,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Bytes,
    /// If it is a string, it must be bytes.
    NoText,
    /// Bytes and text do equally well.
    Any,
    /// Its length in bytes, or their values, matter.
    Counted,
    Text,
    Int,
    Iterable,
}

/// How a result that is `str` on Python 2 comes out on 3.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Colour {
    #[default]
    Fixed,
    Stream,
    Ascii,
    Soft,
    Either,
}

#[derive(Debug, Default)]
pub(super) struct Signature {
    pub made: Vec<(Path, Kinds)>,
    pub flows: Vec<(Path, Operand, Filter)>,
    pub stores: Vec<(Path, Operand)>,
    pub needs: Vec<(Operand, Need)>,
    pub meetings: Vec<Vec<Operand>>,
    pub colour: Colour,
    /// The class of the library that the result is an instance of.
    pub class: Option<&'static str>,
}

/// The arguments of a call that are given by position, up to any `*`.
pub fn positional(call: Node) -> impl Iterator<Item = Node> + Clone {
    let arguments = call.field("arguments");
    let sole = arguments.filter(|arguments| arguments.kind() == "generator_expression");
    let listed = arguments.filter(|_| sole.is_none()).into_iter().flat_map(Node::named_children);
    sole.into_iter()
        .chain(listed.take_while(|each| !matches!(each.kind(), "keyword_argument" | "list_splat" | "dictionary_splat")))
}

/// The value of a call's keyword argument.
pub fn keyword<'t>(call: Node<'t>, name: &str) -> Option<Node<'t>> {
    let mut keywords = call.field("arguments")?.named_children().filter(|each| each.kind() == "keyword_argument");
    keywords.find(|each| each.field("name").is_some_and(|own| own.text() == name))?.field("value")
}

/// An argument that may be given by position or by keyword.
pub fn argument<'t>(call: Node<'t>, position: usize, name: &str) -> Option<Node<'t>> {
    positional(call).nth(position).or_else(|| keyword(call, name))
}

/// The `a` of `a.b(c)` or of `a.b`.
pub fn receiver(node: Node) -> Option<Node> {
    node.field("function").unwrap_or(node).field("object")
}

/// The `b` of `a.b(c)`, of `b(c)` or of `a.b`.
pub fn last_name(node: Node<'_>) -> &str {
    let callee = node.field("function").unwrap_or(node);
    Some(callee.field("attribute").unwrap_or(callee)).filter(|name| name.is_leaf()).map_or("", Node::text)
}

/// The call of which `node` is an argument.
pub fn call_taking(node: Node) -> Option<Node> {
    let holder = node.parent().filter(|parent| parent.kind() == "keyword_argument").unwrap_or(node);
    match holder.parent()? {
        call if holder.field_name() == "arguments" => Some(call),
        list if list.kind() == "argument_list" => list.parent().filter(|call| call.kind() == "call"),
        _ => None,
    }
}

/// The call of which `node` is the function.
pub fn call_of(node: Node) -> Option<Node> {
    node.parent().filter(|_| node.field_name() == "function")
}

/// The call `node.method(...)`.
pub fn call_on(node: Node) -> Option<Node> {
    node.parent().filter(|_| node.field_name() == "object").and_then(call_of)
}

impl Operand {
    fn parse(text: &'static str) -> Option<Self> {
        let (which, path) = text.split_once('.').unwrap_or((text, ""));
        let which = match which.split_once('/').unwrap_or((which, "")) {
            ("r", _) => Which::Receiver,
            ("*", _) => Which::Every,
            ("**", _) => Which::Keywords,
            (position, name) => Which::Argument(position.parse().ok()?, name),
        };
        Some(Self { which, path: Path::parse(path)? })
    }

    pub fn nodes(self, call: Node) -> impl Iterator<Item = Node> {
        let one = match self.which {
            Which::Receiver => receiver(call),
            Which::Argument(position, "") => positional(call).nth(position),
            Which::Argument(position, name) => argument(call, position, name),
            Which::Every | Which::Keywords => None,
        };
        let list = call.field("arguments").filter(|_| self.which == Which::Keywords);
        let keywords = list.into_iter().flat_map(Node::named_children).filter(|each| each.kind() == "keyword_argument");
        let every = (self.which == Which::Every).then(|| positional(call)).into_iter().flatten();
        one.into_iter().chain(every).chain(keywords.filter_map(|each| each.field("value")))
    }
}

impl Signature {
    fn parse(clauses: &'static str) -> Option<Self> {
        let mut signature = Self::default();
        clauses.split_whitespace().try_for_each(|clause| signature.add(clause))?;
        let has_parts = signature.made.len() > 1 || !signature.flows.is_empty();
        if signature.made.iter().any(|(_, kinds)| !kinds.meets(Kinds::STRINGS | Kinds::UNKNOWN)) && !has_parts {
            signature.made.push((Part::ANY.into(), Kinds::UNKNOWN));
        }
        Some(signature)
    }

    fn add(&mut self, clause: &'static str) -> Option<()> {
        if let Some(class) = clause.strip_prefix('@') {
            self.class = Some(class);
        } else if let Some(colour) = clause.strip_prefix('#') {
            let colours = [
                ("ascii", Colour::Ascii),
                ("soft", Colour::Soft),
                ("either", Colour::Either),
                ("stream", Colour::Stream),
            ];
            self.colour = colours.into_iter().find(|(name, _)| *name == colour)?.1;
        } else if let Some((path, from)) = clause.strip_prefix('+').and_then(|store| store.split_once('=')) {
            self.stores.push((Path::parse(path)?, Operand::parse(from)?));
        } else if let Some((path, from)) = clause.split_once(['=', '~']) {
            let filter = if clause.contains('~') { Filter::STRING } else { Filter::ANY };
            self.flows.push((Path::parse(path)?, Operand::parse(from)?, filter));
        } else if let Some((operand, need)) = clause.split_once('!') {
            let needs = [
                ("bytes", Need::Bytes),
                ("text", Need::Text),
                ("int", Need::Int),
                ("iter", Need::Iterable),
                ("nontext", Need::NoText),
                ("any", Need::Any),
                ("counted", Need::Counted),
            ];
            self.needs.push((Operand::parse(operand)?, needs.into_iter().find(|(name, _)| *name == need)?.1));
        } else if clause.contains('&') {
            self.meetings.push(clause.split('&').map(Operand::parse).collect::<Option<_>>()?);
        } else {
            let (path, kinds) = clause.split_once(':').unwrap_or(("", clause));
            self.made.push((if path == "any" { Part::ANY.into() } else { Path::parse(path)? }, Kinds::named(kinds)?));
        }
        Some(())
    }

    /// The kinds of the result itself, where it does not depend on the arguments.
    pub fn result(&self) -> Kinds {
        self.made.iter().find(|(path, _)| path.is_whole()).map_or(Kinds::EMPTY, |(_, kinds)| *kinds)
    }

    /// The parts of `node`, an operand of `call`, that must be so.
    pub fn needs_of<'t>(&self, call: Node<'t>, node: Node<'t>, need: Need) -> impl Iterator<Item = Path> {
        let applies =
            move |(operand, own): &&(Operand, Need)| *own == need && operand.nodes(call).any(|each| each == node);
        self.needs.iter().filter(applies).map(|(operand, _)| operand.path)
    }

    fn concerns_bytes(&self) -> bool {
        matches!(self.colour, Colour::Ascii | Colour::Either)
            || self.made.iter().any(|(_, kinds)| kinds.meets(Kinds::BYTES | Kinds::BYTEARRAY))
            || self.needs.iter().any(|(_, need)| matches!(need, Need::Bytes | Need::NoText))
    }
}

#[derive(Default)]
struct Library {
    functions: FxHashMap<String, &'static Signature>,
    values: FxHashMap<String, &'static Signature>,
    /// By name and whether it is called: the kinds that have such a member, with its signature.
    members: FxHashMap<(String, bool), Vec<(Kinds, &'static Signature)>>,
    /// The last names of all that gives or takes bytes.
    about_bytes: FxHashSet<String>,
    /// More such names, which are only worth a look in a file that imports their package.
    about_bytes_in: FxHashMap<String, FxHashSet<String>>,
    /// For a package, the others whose objects it gives.
    leads_to: FxHashMap<String, FxHashSet<&'static str>>,
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let mut library = Library::default();
    library.load(include_str!("typeshed.txt"), false);
    library.load(include_str!("library.txt"), true);
    library
});

fn package_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(package, _)| package)
}

impl Library {
    fn load(&mut self, table: &'static str, is_common: bool) {
        let mut is_called = true;
        for line in table.lines() {
            is_called &= !line.starts_with("# Values");
            let Some((names, clauses)) = line.split_once(" -> ").filter(|_| !line.starts_with('#')) else { continue };
            let signature = Signature::parse(clauses).unwrap_or_else(|| panic!("this signature is malformed: {line}"));
            let signature = &*Box::leak(Box::new(signature));
            for name in names.split_whitespace().flat_map(expand) {
                if signature.concerns_bytes() {
                    let names = match is_common {
                        true => &mut self.about_bytes,
                        false => self.about_bytes_in.entry(package_of(&name).to_owned()).or_default(),
                    };
                    names.extend(name.rsplit('.').next().unwrap_or("").split(':').map(str::to_owned));
                }
                if let Some(class) = signature.class {
                    self.leads_to.entry(package_of(&name).to_owned()).or_default().insert(package_of(class));
                }
                match name.split_once(':').filter(|(family, _)| !family.contains('.')) {
                    Some((family, member)) => {
                        let kinds = Kinds::named(family).unwrap_or(Kinds::EMPTY);
                        let kinds = if family == "str" { kinds | Kinds::BYTEARRAY } else { kinds };
                        self.members.entry((member.to_owned(), is_called)).or_default().push((kinds, signature));
                    }
                    None if is_called => drop(self.functions.insert(name, signature)),
                    None => drop(self.values.insert(name, signature)),
                }
            }
        }
    }
}

/// `a.{b,c}` as `a.b` and `a.c`.
fn expand(names: &str) -> Vec<String> {
    let parts = names.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
    let Some((before, (list, after))) = parts else { return vec![names.to_owned()] };
    list.split(',').map(|name| format!("{before}{name}{after}")).collect()
}

pub(super) fn function(full_name: &str) -> Option<&'static Signature> {
    LIBRARY.functions.get(full_name).copied()
}

pub(super) fn value(full_name: &str) -> Option<&'static Signature> {
    LIBRARY.values.get(full_name).copied()
}

/// The methods, or the attributes, of this name, each with the kinds that have it.
pub(super) fn members(name: &str, is_called: bool) -> &'static [(Kinds, &'static Signature)] {
    LIBRARY.members.get(&(name.to_owned(), is_called)).map_or(&[], Vec::as_slice)
}

/// The member of a class of the library. `*` stands for any.
pub(super) fn member_of(class: &str, name: &str, is_called: bool) -> Option<&'static Signature> {
    let table = if is_called { &LIBRARY.functions } else { &LIBRARY.values };
    table.get(&format!("{class}.{name}")).or_else(|| table.get(&format!("{class}.*"))).copied()
}

/// A test of whether a last name may give or take bytes, in a file that imports these modules.
pub(super) fn concerning_bytes<'n>(modules: impl Iterator<Item = &'n str>) -> impl Fn(&str) -> bool {
    let mut packages: FxHashSet<&str> = modules.map(package_of).collect();
    let has_foreign_functions = packages.contains("ctypes");
    let reached: Vec<_> = packages.iter().filter_map(|package| LIBRARY.leads_to.get(*package)).flatten().collect();
    packages.extend(reached);
    let lists = packages.into_iter().filter_map(|package| LIBRARY.about_bytes_in.get(package));
    let lists: Vec<_> = lists.chain([&LIBRARY.about_bytes]).collect();
    move |name| has_foreign_functions || lists.iter().any(|names| names.contains(name))
}

/// Whether a call has one argument, and `.digest()` or `.hexdigest()` after it.
pub(super) fn is_digested(call: Node) -> bool {
    call_on(call).is_some_and(|outer| matches!(last_name(outer), "digest" | "hexdigest"))
        && positional(call).count() == 1
}
