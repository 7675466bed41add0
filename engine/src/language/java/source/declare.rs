//! Turns a class's syntax into its declaration, with the members that Java implies.

use super::shapes;
use crate::language::java::model::declaration::{ClassDeclaration, MemberDeclaration, Origin, TypeParameter, Written};
use crate::language::java::model::{Class, ClassKind, Definition, Member, MemberKind, Modifiers, Primitive, qualified};
use crate::syntax::Node;

const PUBLIC_STATIC: u16 = Modifiers::PUBLIC | Modifiers::STATIC;
const CONSTANT: u16 = PUBLIC_STATIC | Modifiers::FINAL;
const ACCESS: u16 = Modifiers::PUBLIC | Modifiers::PROTECTED | Modifiers::PRIVATE;
/// Types nested deeper than this are unknown, which bounds every recursion over types.
const MAX_TYPE_DEPTH: usize = 32;

/// `node` is a class's declaration, or the body of an anonymous class.
pub fn declare(node: Node, package: &str, outer: Option<&Class>, origin: Origin) -> Class {
    let name = node.field("name").or(node.children().next()).unwrap_or(node);
    let simple = if shapes::is_class(node) { name.text().to_owned() } else { node.start().to_string() };
    let is_member =
        node.parent().is_some_and(|parent| parent.kind().contains("_body") && parent.kind() != "constructor_body");
    let binary_name = match outer {
        Some(outer) if is_member || !shapes::is_class(node) => format!("{}${simple}", outer.binary_name()),
        Some(outer) => format!("{}${}{simple}", outer.binary_name(), node.start()),
        None => qualified(package, &simple),
    };
    let mut class = ClassDeclaration::new(&binary_name, origin);
    class.name = qualified(outer.map_or(package, Class::name), &simple).into();
    class.kind = match node.kind() {
        "interface_declaration" => ClassKind::Interface,
        "enum_declaration" => ClassKind::Enum,
        "record_declaration" => ClassKind::Record,
        "annotation_type_declaration" => ClassKind::Annotation,
        _ => ClassKind::Class,
    };
    class.modifiers = Modifiers(modifiers(node) | implied_modifiers(class.kind, outer, is_member));
    class.definition = Some(definition(node, name));
    class.type_parameters = type_parameters(node);
    class.supertypes = supertypes(node, &class);
    note_annotations(node, &mut class);
    let body = node.field("body").unwrap_or(node);
    for member in shapes::members(body) {
        add_member(member, &mut class);
    }
    class.is_broken = body.has_error() && body.descendants_where(|it| it.kind() != "block").any(Node::is_error);
    add_implied_members(node, &mut class);
    class.into()
}

fn definition(node: Node, name: Node) -> Definition {
    Definition { file: node.file(), range: node.range(), name: name.range() }
}

fn implied_modifiers(kind: ClassKind, outer: Option<&Class>, is_member: bool) -> u16 {
    let by_kind = match kind {
        ClassKind::Interface | ClassKind::Annotation => Modifiers::ABSTRACT,
        ClassKind::Record => Modifiers::FINAL,
        ClassKind::Class | ClassKind::Enum => 0,
    };
    match outer {
        Some(outer) if outer.is_interface() && is_member => by_kind | PUBLIC_STATIC,
        Some(_) if kind != ClassKind::Class => by_kind | Modifiers::STATIC,
        _ => by_kind,
    }
}

fn modifiers(declaration: Node) -> u16 {
    let words = declaration.child_of_kind("modifiers").into_iter().flat_map(Node::children);
    words.fold(0, |bits, word| {
        bits | match word.kind() {
            "public" => Modifiers::PUBLIC,
            "protected" => Modifiers::PROTECTED,
            "private" => Modifiers::PRIVATE,
            "static" => Modifiers::STATIC,
            "final" => Modifiers::FINAL,
            "abstract" => Modifiers::ABSTRACT,
            _ => 0,
        }
    })
}

fn note_annotations(declaration: Node, class: &mut ClassDeclaration) {
    let words = declaration.child_of_kind("modifiers").into_iter().flat_map(Node::named_children);
    for name in words.filter_map(|annotation| annotation.field("name")).map(|name| shapes::dotted(name).into()) {
        if !class.annotations.contains(&name) {
            class.annotations.push(name);
        }
    }
}

fn type_parameters(declaration: Node) -> Vec<TypeParameter> {
    let parameters = declaration.child_of_kind("type_parameters").into_iter().flat_map(Node::named_children);
    let parameters = parameters.map(|parameter| TypeParameter {
        name: parameter.child_of_kind("type_identifier").map_or("", Node::text).into(),
        bounds: listed_types(parameter.child_of_kind("type_bound")),
    });
    parameters.collect()
}

fn listed_types(list: Option<Node>) -> Vec<Written> {
    list.into_iter().flat_map(Node::named_children).map(written).collect()
}

fn supertypes(node: Node, class: &ClassDeclaration) -> Vec<Written> {
    let superclass = match (listed_types(node.field("superclass")).pop(), class.kind) {
        (Some(stated), _) => stated,
        (None, ClassKind::Enum) => Written::Binary("java.lang.Enum".into(), vec![Written::Own]),
        (None, ClassKind::Record) => Written::binary("java.lang.Record"),
        _ if &*class.name == "java.lang.Object" => return Vec::new(),
        _ => Written::binary("java.lang.Object"),
    };
    let clause = node.field("interfaces").or_else(|| node.child_of_kind("extends_interfaces"));
    let annotation = (class.kind == ClassKind::Annotation).then(|| Written::binary("java.lang.annotation.Annotation"));
    let interfaces = listed_types(clause.and_then(|clause| clause.child_of_kind("type_list")));
    [superclass].into_iter().chain(interfaces).chain(annotation).collect()
}

fn add_member(node: Node, class: &mut ClassDeclaration) {
    let in_interface = matches!(class.kind, ClassKind::Interface | ClassKind::Annotation);
    let stated = modifiers(node);
    if !shapes::is_class(node) {
        note_annotations(node, class);
    }
    match node.kind() {
        "field_declaration" | "constant_declaration" => {
            for declarator in node.fields("declarator") {
                let bits = if in_interface { CONSTANT } else { stated };
                let declared = declared_type(node.field("type"), declarator);
                class.members.push(named(node, declarator, MemberKind::Field, bits, declared));
            }
        }
        "enum_constant" => class.members.push(named(node, node, MemberKind::Field, CONSTANT, Written::Own)),
        "method_declaration" | "annotation_type_element_declaration" => {
            let public = if in_interface && stated & Modifiers::PRIVATE == 0 { Modifiers::PUBLIC } else { 0 };
            let bodiless = if in_interface && node.field("body").is_none() { Modifiers::ABSTRACT } else { 0 };
            let result = declared_type(node.field("type"), node);
            let method = named(node, node, MemberKind::Method, stated | public | bodiless, result);
            class.members.push(with_signature(method, node));
        }
        "constructor_declaration" => class.members.push(with_signature(constructor(Some(node), stated), node)),
        _ if shapes::is_class(node) => class.nested.push(shapes::name_of(node).into()),
        _ => {}
    }
}

fn named(node: Node, holder: Node, kind: MemberKind, modifiers: u16, result: Written) -> MemberDeclaration {
    let name = holder.field("name").unwrap_or(holder);
    MemberDeclaration {
        definition: Some(definition(node, name)),
        ..MemberDeclaration::new(name.text(), kind, modifiers, result)
    }
}

fn constructor(node: Option<Node>, modifiers: u16) -> MemberDeclaration {
    MemberDeclaration {
        definition: node.map(|node| definition(node, node.field("name").unwrap_or(node))),
        ..MemberDeclaration::new(Member::CONSTRUCTOR, MemberKind::Constructor, modifiers, Written::Own)
    }
}

fn with_signature(mut member: MemberDeclaration, node: Node) -> MemberDeclaration {
    let parameters = shapes::parameters(node);
    if parameters.last().is_some_and(|last| last.kind() == "spread_parameter") {
        member.modifiers.0 |= Modifiers::VARARGS;
    }
    member.parameters = parameters.into_iter().map(parameter_type).collect();
    member.throws = listed_types(node.child_of_kind("throws"));
    if !shapes::is_class(node) {
        member.type_parameters = type_parameters(node);
    }
    member
}

fn parameter_type(parameter: Node) -> Written {
    let declared = declared_type(parameter.named_children().find(|&child| shapes::is_type(child)), parameter);
    if parameter.kind() == "spread_parameter" { declared.array() } else { declared }
}

/// `int a[]` has its brackets in the declarator.
fn declared_type(stated: Option<Node>, declarator: Node) -> Written {
    with_dimensions(stated.map_or(Written::Unreadable, written), declarator)
}

fn with_dimensions(element: Written, holder: Node) -> Written {
    match shapes::dimensions(holder) {
        count if count > MAX_TYPE_DEPTH => Written::Unreadable,
        count => (0..count).fold(element, |element, _| element.array()),
    }
}

fn add_implied_members(node: Node, class: &mut ClassDeclaration) {
    let access = class.modifiers.0 & ACCESS;
    let members = &mut class.members;
    if class.kind == ClassKind::Enum {
        members.push(MemberDeclaration::new("values", MemberKind::Method, PUBLIC_STATIC, Written::Own.array()));
        members.push(MemberDeclaration {
            parameters: vec![Written::binary("java.lang.String")],
            ..MemberDeclaration::new("valueOf", MemberKind::Method, PUBLIC_STATIC, Written::Own)
        });
    }
    for component in shapes::parameters(node) {
        let holder = component.child_of_kind("variable_declarator").unwrap_or(component);
        let part = |kind, modifiers| named(component, holder, kind, modifiers, parameter_type(component));
        let accessor = part(MemberKind::Method, Modifiers::PUBLIC);
        if !members.iter().any(|it| it.kind == accessor.kind && it.name == accessor.name && it.parameters.is_empty()) {
            members.push(accessor);
        }
        members.push(part(MemberKind::Field, Modifiers::PRIVATE | Modifiers::FINAL));
    }
    let compact = node.field("body").and_then(|body| body.child_of_kind("compact_constructor_declaration"));
    let implied = with_signature(constructor(compact, access), node);
    let mut stated = members.iter().filter(|member| member.kind == MemberKind::Constructor);
    let is_needed = match class.kind {
        ClassKind::Record => stated.all(|stated| stated.parameters != implied.parameters),
        ClassKind::Class | ClassKind::Enum => stated.next().is_none(),
        ClassKind::Interface | ClassKind::Annotation => false,
    };
    if is_needed {
        members.push(implied);
    }
}

pub fn written(node: Node) -> Written {
    written_within(node, MAX_TYPE_DEPTH)
}

fn written_within(node: Node, room: usize) -> Written {
    let inner = |part: Option<Node>| part.map_or(Written::Unreadable, |part| written_within(part, room - 1));
    let last = || node.named_children().last().filter(|&last| shapes::is_type(last));
    match node.kind() {
        _ if room == 0 => Written::Unreadable,
        "type_identifier" | "identifier" => Written::Named(node.text().into(), Vec::new()),
        "scoped_type_identifier" | "scoped_identifier" => Written::Named(shapes::dotted(node).into(), Vec::new()),
        "generic_type" => {
            let arguments = node.child_of_kind("type_arguments").into_iter().flat_map(Node::named_children);
            Written::Named(shapes::dotted(node).into(), arguments.map(Some).map(inner).collect())
        }
        "array_type" => with_dimensions(inner(node.field("element")), node),
        "annotated_type" => inner(last()),
        "wildcard" if last().is_none() => Written::Wildcard,
        "wildcard" if node.child_of_kind("super").is_some() => Written::Super(inner(last()).into()),
        "wildcard" => Written::Extends(inner(last()).into()),
        _ => Primitive::named(node.text()).map_or(Written::Unreadable, Written::Primitive),
    }
}
