//! Which members Lombok may add to a class. They are never resolved: a name that may mean one is unknown.

use super::Resolver;
use super::scope::Scope;
use crate::base::FileId;
use crate::language::java::model::{Class, MemberKind, Unknown, simple_name};
use crate::language::java::source::Summary;

/// Whether the annotation of this simple name may generate a member of this name in `class`.
fn may_generate(annotation: &str, class: &Class, name: &str, kind: MemberKind) -> bool {
    let is_any = |names: &[&str]| names.contains(&annotation);
    let is_bean = is_any(&["Data", "Value"]);
    let is_constructor = is_bean || annotation.ends_with("Constructor");
    let is_builder = annotation.ends_with("Builder");
    // `@Accessors` and lombok.config can drop the accessor's prefix, and that of the field.
    let property = ["get", "set", "is", "with"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name);
    let mut fields = class.0.members.iter().filter(|member| member.kind == MemberKind::Field);
    let is_accessor =
        fields.any(|field| *field.name == *name || field.name.to_lowercase().ends_with(&property.to_lowercase()));
    match (kind, name) {
        (MemberKind::Field, _) => {
            let logs = annotation.contains("Log") || annotation.ends_with("Slf4j") || annotation == "Flogger";
            logs && name.to_lowercase().contains("log")
        }
        (MemberKind::Constructor, _) if is_bean => {
            !class.0.members.iter().any(|it| it.kind == kind && it.definition.is_some())
        }
        (MemberKind::Constructor, _) => is_constructor || is_builder || is_any(&["UtilityClass", "StandardException"]),
        _ if annotation == "Delegate" => true,
        (_, "toString") => is_bean || annotation == "ToString",
        (_, "equals" | "hashCode" | "canEqual") => is_bean || annotation == "EqualsAndHashCode",
        (_, "builder" | "toBuilder") if is_builder => true,
        (_, "of") if is_constructor => true,
        _ => is_accessor && (is_bean || is_any(&["Getter", "Setter", "With", "Wither"])),
    }
}

impl Resolver<'_> {
    /// Why `class` may have a generated member of this name.
    pub(super) fn lombok_member(self, class: &Class, name: &str, kind: MemberKind) -> Option<Unknown> {
        self.lombok_cause(class, |annotation| may_generate(annotation, class, name, kind))
    }

    /// Why `class` may have generated member classes.
    pub(super) fn lombok_class(self, class: &Class) -> Option<Unknown> {
        self.lombok_cause(class, |annotation| annotation.ends_with("Builder") || annotation == "FieldNameConstants")
    }

    fn lombok_cause(self, class: &Class, generates: impl Fn(&str) -> bool) -> Option<Unknown> {
        let file = class.file().filter(|&file| file != FileId::NONE && !class.0.annotations.is_empty())?;
        let is_lombok = |name: &str| name.split('.').next() == Some("lombok");
        let imports = || Summary::of(self.project.file(file)).imports.iter().filter(|import| is_lombok(&import.name));
        let is_lomboks = |name: &str| {
            let meant = || self.named_type(name, Scope::Header(class)).ok();
            is_lombok(name)
                || imports().any(|import| import.names(name))
                || (imports().any(|import| import.is_wildcard) && meant().is_none_or(|it| is_lombok(&it.to_string())))
        };
        let annotation = class.0.annotations.iter().find(|name| is_lomboks(name) && generates(simple_name(name)))?;
        Some(Unknown::new(format!("Lombok's `@{annotation}` generates members of `{class}`")))
    }
}
