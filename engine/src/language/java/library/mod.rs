//! Classes that come compiled: the embedded table, and jars.

pub(super) mod jar;
mod signature;
pub(super) mod table;

use super::model::declaration::{ClassDeclaration, MemberDeclaration, Written};
use super::model::{ClassKind, Member, MemberKind, Modifiers};
use signature::Signature;

/// Sets what a class file's flags and class signature say.
fn describe_class(class: &mut ClassDeclaration, flags: u16, signature: &str) -> Option<()> {
    let mut signature = Signature::new(signature);
    class.modifiers = Modifiers(flags);
    class.type_parameters = signature.type_parameters()?;
    class.supertypes = signature.types()?;
    let is_record = class.supertypes.first() == Some(&Written::binary("java.lang.Record"));
    class.kind = match class.modifiers {
        flags if flags.has(Modifiers::ANNOTATION) => ClassKind::Annotation,
        flags if flags.has(Modifiers::INTERFACE) => ClassKind::Interface,
        flags if flags.has(Modifiers::ENUM) => ClassKind::Enum,
        _ if is_record => ClassKind::Record,
        _ => ClassKind::Class,
    };
    Some(())
}

/// A field or method from its signature or descriptor.
fn compiled_member(name: &str, flags: u16, signature: &str) -> Option<MemberDeclaration> {
    let mut signature = Signature::new(signature);
    let type_parameters = signature.type_parameters()?;
    if !signature.skip(b'(') {
        return Some(MemberDeclaration::new(name, MemberKind::Field, flags, signature.next_type()?));
    }
    let parameters = signature.types()?;
    let result = signature.next_type()?;
    let member = match name {
        "<init>" => MemberDeclaration::new(Member::CONSTRUCTOR, MemberKind::Constructor, flags, Written::Own),
        _ => MemberDeclaration::new(name, MemberKind::Method, flags, result),
    };
    Some(MemberDeclaration { type_parameters, parameters, throws: signature.types()?, ..member })
}
