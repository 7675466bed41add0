//! Reads one class file into the index.

use std::fmt::Write;
use std::sync::LazyLock;

use cafebabe::attributes::{AttributeData, AttributeInfo};
use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{LiteralConstant, MemberRef};
use cafebabe::{ClassFile, MethodInfo};
use regex::Regex;
use xxhash_rust::xxh3::xxh3_64;

use super::forward::{self, Expression};
use super::model::{CONSTRUCTOR, Class, Flags, Member, source_name, types_in};
use crate::api::regex;

static TYPE_VARIABLE: LazyLock<Regex> = LazyLock::new(|| regex(r"\bT\w+;"));

/// `None` for a class that Java's source cannot name.
pub fn read(bytes: &[u8]) -> Option<(String, Class)> {
    let file = cafebabe::parse_class(bytes).ok()?;
    let mut class = Class { flags: Flags(file.access_flags.bits()), ..Class::default() };
    for attribute in &file.attributes {
        let AttributeData::InnerClasses(nestings) = &attribute.data else { continue };
        if let Some(own) = nestings.iter().find(|nesting| *nesting.inner_class_info == *file.this_class) {
            own.outer_class_info.as_ref().and(own.inner_name.as_ref())?;
            (class.flags, class.is_nested) = (Flags(own.access_flags.bits()), true);
        }
    }
    let name = source_name(&file.this_class);
    if !name.split('.').all(is_identifier) || !name.contains('.') || !class.is_nested && file.this_class.contains('$') {
        return None;
    }
    class.parents = file.super_class.iter().chain(&file.interfaces).map(|name| source_name(name)).collect();
    class.type_parameters = signature(&file.attributes).map_or(0, count_type_parameters);

    let aliases = file.methods.iter().find(|it| it.name == "<clinit>").and_then(code).map(forward::aliases);
    for field in file.fields.iter().filter(|it| Flags(it.access_flags.bits()).is_offered()) {
        let mut member = member(&field.name, field.access_flags.bits(), &field.attributes);
        member.result = types_in(&field.descriptor.to_string()).pop()?;
        let alias = aliases.iter().flatten().find(|(name, _)| *name == field.name);
        member.forward = alias.filter(|_| member.flags.has(Flags::FINAL)).map(|(_, value)| value.clone());
        class.members.push(member);
    }
    for method in file.methods.iter().filter(|it| Flags(it.access_flags.bits()).is_offered()) {
        class.members.extend(self::method(&file, &class, method));
    }
    class.members.retain(|member| is_identifier(&member.name));
    Some((name, class))
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| first.is_alphabetic() || first == '_')
        && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

fn signature<'a>(attributes: &'a [AttributeInfo]) -> Option<&'a str> {
    attributes.iter().find_map(|it| if let AttributeData::Signature(text) = &it.data { Some(&**text) } else { None })
}

/// A parameter's name stands before a colon, and after the opening bracket or the bound before it.
fn count_type_parameters(signature: &str) -> usize {
    let pairs = signature.as_bytes().windows(2);
    pairs.filter(|pair| pair[1] == b':' && ![b':', b';'].contains(&pair[0])).count()
}

fn code<'m, 'c>(method: &'m MethodInfo<'c>) -> Option<&'m [(usize, Opcode<'c>)]> {
    method.attributes.iter().find_map(|attribute| match &attribute.data {
        AttributeData::Code(code) => Some(&code.bytecode.as_ref()?.opcodes[..]),
        _ => None,
    })
}

fn member(name: &str, flags: u16, attributes: &[AttributeInfo]) -> Member {
    let mut member = Member { name: name.replace("<init>", CONSTRUCTOR), flags: Flags(flags), ..Member::default() };
    for attribute in attributes {
        match &attribute.data {
            AttributeData::Deprecated => member.is_deprecated = true,
            AttributeData::Exceptions(names) => member.throws = names.iter().map(|name| source_name(name)).collect(),
            AttributeData::ConstantValue(LiteralConstant::String(text)) if text.len() > 3 => {
                member.body = Some(xxh3_64(text.as_bytes()));
            }
            AttributeData::RuntimeVisibleAnnotations(all) | AttributeData::RuntimeInvisibleAnnotations(all) => {
                let has = |end: &str| all.iter().any(|it| it.type_descriptor.to_string().ends_with(end));
                member.asks_to_be_inlined |= has("/InlineMe;");
                member.is_deprecated |= has("/Deprecated;");
            }
            _ => {}
        }
    }
    let result = signature(attributes).and_then(|text| text.rsplit(')').next()?.split('^').next());
    let result = result.filter(|result| result.contains('<') || result.trim_start_matches('[').starts_with('T'));
    member.generic_result = result.map(|result| TYPE_VARIABLE.replace_all(result, "T;").into_owned());
    member
}

fn method(file: &ClassFile, class: &Class, method: &MethodInfo) -> Option<Member> {
    let mut member = member(&method.name, method.access_flags.bits(), &method.attributes);
    let mut parameters = types_in(&method.descriptor.to_string());
    member.result = parameters.pop()?;
    let code = code(method).unwrap_or_default();
    let is_inner = class.is_nested && !class.flags.has(Flags::STATIC);
    if member.is_constructor() && is_inner {
        // No caller writes the outer instance.
        parameters = parameters.get(1..)?.to_vec();
    } else if !member.flags.has(forward::SYNCHRONIZED) {
        member.forward = Expression::of_body(code, &member, &parameters, &file.this_class);
    }
    member.parameters = Some(parameters);
    member.body = fingerprint(code);
    if member.is_deprecated {
        let called = code.iter().filter_map(|(_, opcode)| reference(opcode));
        member.calls = called.map(|it| it.name_and_type.name.replace("<init>", CONSTRUCTOR)).collect();
    }
    Some(member)
}

fn reference<'o, 'c>(opcode: &'o Opcode<'c>) -> Option<&'o MemberRef<'c>> {
    use Opcode::*;
    match opcode {
        Getfield(it)
        | Getstatic(it)
        | Putfield(it)
        | Putstatic(it)
        | Invokeinterface(it, _)
        | Invokespecial(it)
        | Invokestatic(it)
        | Invokevirtual(it) => Some(it),
        _ => None,
    }
}

/// `None` for a body that many methods could have, such as one that only throws or gives a constant.
fn fingerprint(code: &[(usize, Opcode)]) -> Option<u64> {
    let is_telling = |member: &MemberRef| !member.class_name.starts_with("java/");
    let uses_library = code.iter().filter_map(|(_, opcode)| reference(opcode)).any(is_telling);
    let only_throws = matches!(code, [.., (_, Opcode::Athrow)]) && code.len() < 12;
    // A lambda's code stands elsewhere, and only its number is here.
    let has_lambda = code.iter().any(|(_, opcode)| matches!(opcode, Opcode::Invokedynamic(_)));
    if only_throws || has_lambda || !uses_library && code.len() < 12 {
        return None;
    }
    let mut text = String::new();
    for (_, opcode) in code {
        let _ = match reference(opcode) {
            Some(it) => write!(text, "{}.{}{}", it.class_name, it.name_and_type.name, it.name_and_type.descriptor),
            None => write!(text, "{opcode:?}"),
        };
    }
    Some(xxh3_64(text.as_bytes()))
}
