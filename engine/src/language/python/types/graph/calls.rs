//! What flows out of calls.

use super::{Edge, Inflow};
use crate::language::python::types::infer::Inference;
use crate::language::python::types::library::{self, Signature};
use crate::language::python::types::path::{Part, Path};
use crate::language::python::types::{
    Kinds, Object, Type, argument, call_on, keyword, last_name, literal, positional, receiver,
};
use crate::language::python::{Base, Class, Target};
use crate::syntax::Node;

/// What the codec of an `encode` or `decode` call converts between.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    /// Text and bytes, which is all that these methods do on Python 3.
    Charset,
    Hex,
    Base64,
    /// Bytes and bytes, as `zlib` does.
    Binary,
    Rot13,
    StringEscape,
}

impl Codec {
    pub fn of(call: Node) -> Self {
        let name = argument(call, 0, "encoding").and_then(literal::content).unwrap_or("").to_ascii_lowercase();
        match name.replace('-', "_").trim_end_matches("_codec") {
            "hex" => Self::Hex,
            "base64" | "base_64" => Self::Base64,
            "zlib" | "zip" | "bz2" | "uu" | "quopri" | "quoted_printable" => Self::Binary,
            "rot13" | "rot_13" => Self::Rot13,
            "string_escape" => Self::StringEscape,
            _ => Self::Charset,
        }
    }
}

/// The argument that gives the mode of a call that opens a file.
pub fn mode_of(call: Node) -> Option<Node> {
    argument(call, usize::from(!last_name(call).ends_with("TemporaryFile")), "mode")
}

/// The `f` of `f = GzipFile(fileobj=f)`, with which code reads a file that may or may not be compressed.
pub fn replaced_file(call: Node) -> Option<Node> {
    let target = call.parent().filter(|parent| parent.kind() == "assignment")?.field("left")?;
    keyword(call, "fileobj").filter(|file| file.text() == target.text())
}

/// What `iter(file.readline, end)` or `iter(lambda: value, end)` takes its items from.
pub(in super::super) fn polled(call: Node) -> Option<(Node, Path)> {
    let function = positional(call).next().filter(|_| last_name(call) == "iter" && positional(call).count() == 2)?;
    match (function.kind(), last_name(function)) {
        ("lambda", _) => Some((function.field("body")?, Path::WHOLE)),
        ("attribute", "read" | "readline") => Some((receiver(function)?, Part::CONTENT.into())),
        _ => None,
    }
}

/// Which of a function's signatures the arguments choose.
fn variant(call: Node, name: &str) -> &'static str {
    let is_binary =
        |default| mode_of(call).map_or(default, |mode| literal::content(mode).is_some_and(|mode| mode.contains('b')));
    let count = || positional(call).count();
    match name.rsplit('.').next().unwrap_or("") {
        "open" if name == "codecs.open" && argument(call, 2, "encoding").is_none() => ":binary",
        "open" | "file" | "fdopen"
            if !matches!(name, "gzip.open" | "codecs.open" | "shelve.open" | "os.open") && is_binary(false) =>
        {
            ":binary"
        }
        "TemporaryFile" | "NamedTemporaryFile" | "SpooledTemporaryFile" if is_binary(true) => ":binary",
        "GzipFile" if keyword(call, "fileobj").is_some() && replaced_file(call).is_none() => ":over",
        "StringIO" if name != "io.StringIO" && count() == 0 => ":empty",
        "bytes" | "bytearray" if argument(call, 1, "encoding").is_some() => ":encode",
        "get_payload" if argument(call, 1, "decode").is_some_and(|flag| !matches!(flag.text(), "False" | "0")) => {
            ":decoded"
        }
        "tostring"
            if name != "tostring"
                && argument(call, 1, "encoding").is_some_and(|codec| codec.text().contains("unicode")) =>
        {
            ":text"
        }
        "toxml" if argument(call, 0, "encoding").is_some() => ":encoded",
        "toprettyxml" if argument(call, 2, "encoding").is_some() => ":encoded",
        "makefile" if argument(call, 0, "mode").and_then(literal::content).is_some_and(|mode| mode.contains('b')) => {
            ":binary"
        }
        "min" | "max" if count() == 1 => ":of-one",
        "unicode" if argument(call, 1, "encoding").or_else(|| keyword(call, "errors")).is_some() => ":decode",
        "Popen" | "check_output" if keyword(call, "universal_newlines").is_some() => ":text",
        method @ ("encode" | "decode") if name == method => match (Codec::of(call), method) {
            (Codec::Charset, _) => "",
            (Codec::Hex | Codec::Base64, "encode") => ":to-ascii",
            (Codec::Hex | Codec::Base64, _) => ":from-ascii",
            (Codec::Binary, _) => ":binary",
            (Codec::Rot13 | Codec::StringEscape, _) => ":text",
        },
        _ => "",
    }
}

pub(super) fn apply(signature: &Signature, call: Node, flow: &mut Inflow) {
    let class = |at: Path| signature.class.filter(|_| at.is_whole());
    flow.made.extend(signature.made.iter().map(|&(at, kinds)| (at, Type { library_class: class(at), ..kinds.into() })));
    if flow.colour == library::Colour::Fixed {
        flow.colour = signature.colour;
    }
    for &(at, operand, filter) in &signature.flows {
        flow.edges.extend(operand.nodes(call).map(|from| Edge { filter, ..Edge::new(at, from, operand.path) }));
    }
}

/// What a call may run.
#[derive(Default, Clone)]
pub(in super::super) struct Callees {
    pub library: Vec<&'static Signature>,
    /// The full name, if it is a function outside the project.
    pub name: String,
    /// Its objects are the functions and classes of the project.
    pub own: Type,
}

impl<'p> Inference<'p, '_> {
    pub(in super::super) fn callees(&mut self, call: Node<'p>) -> Callees {
        self.remembered(|session| &mut session.callees, call.into(), |this| this.find_callees(call))
    }

    fn find_callees(&mut self, call: Node<'p>) -> Callees {
        let mut found = self.named_callees(call);
        // In `function(data).digest()` the function is one of `hashlib`'s, wherever it came from.
        if found.library.is_empty() && found.own.objects.is_empty() && library::is_digested(call) {
            found.library.extend(library::function("hashlib.md5"));
            found.own = Type::default();
        }
        found
    }

    fn named_callees(&mut self, call: Node<'p>) -> Callees {
        let mut found = Callees::default();
        let Some(function) = call.field("function") else { return found };
        let object = receiver(call).filter(|&object| !self.is_static(object));
        let Some(object) = object else {
            let mut is_own = false;
            for target in self.resolver.targets(function) {
                match target {
                    Target::External(name) | Target::Starred(name) => {
                        let signature = library::function(&format!("{name}{}", variant(call, &name)));
                        if signature.is_some() || found.library.is_empty() {
                            found.name = name;
                        }
                        found.library.extend(signature.filter(|_| found.library.is_empty()));
                    }
                    _ => is_own = true,
                }
            }
            if is_own || found.library.is_empty() {
                found.own = if is_own { self.type_of(function) } else { Kinds::UNKNOWN.into() };
            }
            found
                .library
                .extend(found.own.library_class.and_then(|class| library::function(&format!("{class}.__call__"))));
            return found;
        };
        let name = last_name(call);
        let methods = library::members(&format!("{name}{}", variant(call, name)), true);
        if let [(Kinds::EMPTY, assertion)] = methods {
            found.library.push(assertion);
            return found;
        }
        let owner = self.type_of(object);
        if let Some(method) = self.library_member(&owner, name, true).filter(|_| variant(call, name).is_empty()) {
            found.library.push(method);
            return found;
        }
        let mut kinds = owner.kinds & !(Kinds::OBJECT | Kinds::NONE);
        for class in owner.classes() {
            if self.class(class).is_some_and(|class| class.find(name).is_none()) {
                kinds |= self.family(class).inherited;
            }
        }
        found.library.extend(methods.iter().filter(|(owners, _)| owners.meets(kinds)).map(|(_, method)| *method));
        if found.library.is_empty() && kinds.meets(Kinds::UNKNOWN) {
            found.library.extend(self.guess(call, methods));
            found.own.is_presumed = true;
        }
        if found.library.is_empty() || !owner.objects.is_empty() {
            found.own.add(&self.type_of(function));
        }
        if !found.library.is_empty() && found.own.objects.is_empty() {
            found.own.kinds = Kinds::EMPTY;
        }
        found
    }

    /// The member that a value has from a class of the library, as an instance or by inheritance.
    pub(super) fn library_member(&mut self, owner: &Type, name: &str, is_called: bool) -> Option<&'static Signature> {
        let inherited = owner.classes().find_map(|class| {
            self.family(class)
                .library_class
                .filter(|_| self.class(class).is_some_and(|class| class.find(name).is_none()))
        });
        library::member_of(owner.library_class.or(inherited)?, name, is_called)
    }

    /// The method of an unknown object, if its name and arguments leave little doubt.
    fn guess(&self, call: Node, methods: &[(Kinds, &'static Signature)]) -> Option<&'static Signature> {
        let is_telling = match last_name(call) {
            "encode" | "decode" => argument(call, 0, "encoding").is_none_or(|codec| {
                let text = codec.text().to_ascii_lowercase();
                codec.kind() == "string" || ["enc", "charset", "codec"].iter().any(|word| text.contains(word))
            }),
            "update" if self.is_digested_later(call) => {
                return methods.iter().find(|(kinds, _)| *kinds == Kinds::HASH).map(|(_, method)| *method);
            }
            "update" | "send" | "copy" | "pop" | "add" | "accept" | "start" | "end" | "date" | "time" | "format"
            | "find" | "match" | "search" | "wait" | "poll" | "pack" | "unpack" | "translate" | "compress"
            | "decompress" => false,
            "remove" | "discard" | "put" | "pack_into" => false,
            "join" | "index" | "count" => positional(call).count() == 1,
            "replace" => positional(call).count() >= 2,
            "tostring" => positional(call).next().is_none(),
            "digest" | "recv" | "recvfrom" => !self.is_member_name(last_name(call)),
            _ => true,
        };
        methods.first().filter(|_| is_telling).map(|(_, method)| *method)
    }

    /// Whether a method's object is a variable that is also asked for a digest.
    fn is_digested_later(&self, call: Node) -> bool {
        let variable = receiver(call).filter(|name| name.is_leaf()).and_then(|name| self.resolver.variable(name));
        let mut methods = variable.into_iter().flat_map(|variable| variable.uses()).filter_map(call_on);
        methods.any(|method| matches!(last_name(method), "digest" | "hexdigest"))
    }

    pub(super) fn call(&mut self, call: Node<'p>, flow: &mut Inflow) {
        let callees = self.callees(call);
        flow.is_presumed = callees.own.is_presumed;
        if self.special(call, &callees.name, flow).is_none() {
            callees.library.iter().for_each(|signature| apply(signature, call, flow));
            self.call_objects(&callees.own, flow);
        }
    }

    /// What calling a value of this type gives.
    pub(super) fn call_objects(&mut self, callee: &Type, flow: &mut Inflow) {
        for object in &callee.objects {
            match *object {
                Object::Class(class) => flow.make(Object::Instance(class)),
                Object::Function(function) => self.result_of(self.node(function), flow),
                Object::Instance(_) => flow.make_unknown(),
            }
        }
        if callee.may_be(!(Kinds::OBJECT | Kinds::NONE)) {
            flow.make_unknown();
        }
    }

    pub(super) fn result_of(&mut self, function: Node<'p>, flow: &mut Inflow) {
        match function.field(if function.kind() == "lambda" { "body" } else { "parameters" }) {
            Some(result) => flow.copy(result),
            None => flow.make_unknown(),
        }
    }

    /// What the `def` of these parameters returns or yields.
    pub(super) fn returns(&mut self, parameters: Node<'p>, flow: &mut Inflow) {
        let Some(body) = parameters.parent().and_then(|function| function.field("body")) else { return };
        let inside = body
            .descendants_where(|node| !matches!(node.kind(), "function_definition" | "class_definition" | "lambda"));
        for exit in inside.filter(|node| node.is_named() && matches!(node.kind(), "return_statement" | "yield")) {
            match (exit.kind(), exit.named_child(0)) {
                ("yield", value) => {
                    flow.make(Kinds::ITERATOR);
                    value.into_iter().for_each(|value| flow.link(Part::ELEMENT, value, Path::WHOLE));
                }
                (_, Some(value)) => flow.copy(value),
                (_, None) => flow.make(Kinds::NONE),
            }
        }
        if flow.made.is_empty() && flow.edges.is_empty() {
            flow.make(Kinds::NONE);
        }
    }

    /// The builtins whose results the table cannot say.
    fn special(&mut self, call: Node<'p>, name: &str, flow: &mut Inflow) -> Option<()> {
        let first = positional(call).next();
        match name {
            "builtins.super" => {
                let class = Class::new(self.resolver, call.ancestor(&["class_definition"])?)?;
                for base in class.bases() {
                    match base {
                        Base::Class(base) => flow.make(Object::Instance(base.node().into())),
                        Base::External(name) => {
                            flow.make(library::function(&name).map_or(Kinds::OTHER, Signature::result))
                        }
                        Base::Unknown => flow.make(Kinds::OTHER),
                    }
                }
            }
            "builtins.iter" => {
                let (source, within) = polled(call)?;
                flow.make(Kinds::ITERATOR);
                flow.link(Part::ELEMENT, source, within);
            }
            "builtins.sum" => flow.link(Path::WHOLE, first?, Part::EACH),
            "builtins.pow" => positional(call).for_each(|each| flow.copy(each)),
            "builtins.filter" => {
                let source = positional(call).nth(1)?;
                let kept = self.type_of(source).kinds & (Kinds::STRINGS | Kinds::TUPLE);
                flow.make(if kept.is_empty() { Kinds::LIST } else { kept });
                flow.link(Part::ELEMENT, source, Part::EACH);
            }
            "builtins.map" | "itertools.imap" => {
                let mut each = Inflow::default();
                match self.resolver.full_name(first?).and_then(|name| library::function(&name)) {
                    Some(function) if !function.result().is_empty() => each.make(function.result()),
                    _ => {
                        let function = self.type_of(first?);
                        self.call_objects(&function, &mut each);
                    }
                }
                flow.make(if name == "builtins.map" { Kinds::LIST } else { Kinds::ITERATOR });
                flow.made.extend(each.made.into_iter().map(|(_, made)| (Part::ELEMENT.into(), made)));
                flow.edges.extend(each.edges.into_iter().map(|edge| Edge { at: Part::ELEMENT.into(), ..edge }));
            }
            "struct.unpack" | "struct.unpack_from" => {
                let format = first?.descendants().find_map(literal::content)?;
                flow.colour = library::Colour::Stream;
                let codes = [("bBhHiIlLqQ?", Kinds::INT), ("fd", Kinds::FLOAT), ("spc", Kinds::BYTES)];
                let format = format.replace("%d", "").replace("%s", "").replace("%i", "");
                let kinds_of =
                    |code: char| codes.iter().find(|(known, _)| known.contains(code)).map(|(_, kinds)| *kinds);
                let is_counted = format.contains(|code: char| code.is_ascii_digit()) && first?.kind() != "string"
                    || format
                        .as_bytes()
                        .windows(2)
                        .any(|pair| pair[0].is_ascii_digit() && !b"0123456789spx".contains(&pair[1]));
                flow.make(Kinds::TUPLE);
                for (position, kinds) in format.chars().filter_map(kinds_of).enumerate() {
                    flow.made.push((if is_counted { Part::ELEMENT } else { Part::nth(position) }.into(), kinds.into()));
                }
            }
            _ => return None,
        }
        Some(())
    }
}
