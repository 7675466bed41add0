//! Subtyping and conversions (JLS 4.10 and 5).

use std::sync::LazyLock;

use super::Resolver;
use crate::language::java::model::{Class, Primitive, Resolved, Type, Unknown};

/// Types that expand for ever can be declared, so a comparison gives up at this depth.
const MAX_DEPTH: usize = 24;
const ARRAY_SUPERTYPES: [&str; 3] = ["java.lang.Object", "java.lang.Cloneable", "java.io.Serializable"];

static OPEN: LazyLock<Unknown> = LazyLock::new(|| Unknown::new("a type argument could not be inferred"));

/// A type argument that is still to be inferred, and so fits any reference type.
pub(super) fn open() -> Type {
    Type::Unknown(OPEN.clone())
}

pub(super) fn is_open(subject: &Type) -> bool {
    matches!(subject, Type::Unknown(unknown) if *unknown == *OPEN)
}

/// True if any is, else unknown if any is.
pub(super) fn any(answers: impl IntoIterator<Item = Resolved<bool>>) -> Resolved<bool> {
    let mut result = Ok(false);
    for answer in answers {
        match answer {
            Ok(true) => return answer,
            Err(_) if result.is_ok() => result = answer,
            _ => {}
        }
    }
    result
}

/// False if any is, else unknown if any is.
pub(super) fn all(answers: impl IntoIterator<Item = Resolved<bool>>) -> Resolved<bool> {
    any(answers.into_iter().map(|answer| answer.map(|yes| !yes))).map(|failed| !failed)
}

impl Resolver<'_> {
    pub(super) fn is_named_subtype(self, subject: &Type, name: &str) -> Resolved<bool> {
        any(self.upper_bounds(subject).iter().map(|bound| match bound {
            Type::Unknown(unknown) => Err(unknown.clone()),
            Type::Array(element) => name
                .strip_suffix("[]")
                .map_or(Ok(ARRAY_SUPERTYPES.contains(&name)), |name| self.is_named_subtype(element, name)),
            Type::Class(class, _) => {
                let lineage = self.lineage(class);
                match (lineage.classes.iter().any(|above| above.name() == name), &lineage.gap) {
                    (false, Some(gap)) if self.may_be_extended(name) => Err(gap.clone()),
                    (found, _) => Ok(found),
                }
            }
            _ => Ok(bound.is(name)),
        }))
    }

    /// Whether a class that is not at hand could be below the type of this name.
    pub(super) fn may_be_extended(self, name: &str) -> bool {
        let is_class = name != "null" && !name.ends_with("[]") && Primitive::named(name).is_none();
        is_class && !self.canonical(name, None).is_ok_and(|class| class.modifiers().is_final())
    }

    /// Whether `from` can be passed for `to`; only if `loose` by boxing or unboxing.
    pub(super) fn converts(self, from: &Type, to: &Type, loose: bool) -> Resolved<bool> {
        match (from, to) {
            (Type::Primitive(Primitive::Void), _) => Ok(false),
            (Type::Primitive(from), Type::Primitive(to)) => Ok(from.widens_to(*to)),
            (_, Type::Primitive(_)) if is_open(from) => Ok(loose),
            (Type::Unknown(unknown), _) if !is_open(from) => {
                let takes_anything = is_open(to) || to.class().is_some_and(Class::is_object);
                if loose && takes_anything { Ok(true) } else { Err(unknown.clone()) }
            }
            (Type::Primitive(_), _) | (_, Type::Primitive(_)) if !loose => Ok(false),
            (Type::Primitive(_), _) => self.is_subtype(&self.boxed(from), to),
            (_, Type::Primitive(to)) => Ok(self.unboxed(from).is_some_and(|from| from.widens_to(*to))),
            _ => self.is_subtype(from, to),
        }
    }

    pub(super) fn boxed(self, subject: &Type) -> Type {
        subject.primitive().map_or_else(|| subject.clone(), |primitive| self.built_in(primitive.box_name()))
    }

    pub(super) fn unboxed(self, subject: &Type) -> Option<Primitive> {
        subject.unboxed().or_else(|| self.upper_bounds(subject).iter().find_map(Type::unboxed))
    }

    /// A raw type counts as below every parameterisation of its class, as it does in a call.
    pub(super) fn is_subtype(self, below: &Type, above: &Type) -> Resolved<bool> {
        self.subtype_within(below, above, MAX_DEPTH)
    }

    fn subtype_within(self, below: &Type, above: &Type, room: usize) -> Resolved<bool> {
        let Some(room) = room.checked_sub(1) else {
            return Err(Unknown::new(format!("`{above}` is nested too deeply to compare")));
        };
        let subtype = |below: &Type, above: &Type| self.subtype_within(below, above, room);
        match (below, above) {
            (Type::Primitive(below), Type::Primitive(above)) => Ok(below.widens_to(*above)),
            (Type::Primitive(_), _) | (_, Type::Primitive(_)) => Ok(false),
            (Type::Null, _) => Ok(true),
            _ if is_open(below) || is_open(above) || above.class().is_some_and(Class::is_object) => Ok(true),
            (Type::Unknown(unknown), _) | (_, Type::Unknown(unknown)) => Err(unknown.clone()),
            _ if below == above => Ok(true),
            (_, Type::Intersection(parts)) => all(parts.iter().map(|part| subtype(below, part))),
            (_, Type::Wildcard(wildcard)) => match (&wildcard.lower, &wildcard.upper) {
                (Some(lower), _) => subtype(below, lower),
                (None, Some(upper)) if subtype(below, upper) == Ok(false) => Ok(false),
                _ => Err(Unknown::new(format!("`{below}` may or may not be what `{above}` stands for"))),
            },
            (Type::Variable(variable), _) => any(self.declared_bounds(variable).iter().map(|it| subtype(it, above))),
            (Type::Wildcard(wildcard), _) => wildcard.upper.as_ref().map_or(Ok(false), |upper| subtype(upper, above)),
            (Type::Intersection(parts), _) => any(parts.iter().map(|part| subtype(part, above))),
            (Type::Array(below), Type::Array(above)) if below.primitive().is_some() => Ok(below == above),
            (Type::Array(below), Type::Array(above)) => subtype(below, above),
            (Type::Array(_), Type::Class(class, _)) => Ok(ARRAY_SUPERTYPES.contains(&class.name())),
            (Type::Class(class, _), Type::Class(target, wanted)) => {
                match self.as_super(&self.captured(below), target) {
                    Some(found) => {
                        all(found.arguments().iter().zip(&**wanted).map(|(has, wants)| self.contains(wants, has, room)))
                    }
                    None if target.modifiers().is_final() => Ok(false),
                    None => self.lineage(class).gap.clone().map_or(Ok(false), Err),
                }
            }
            _ => Ok(false),
        }
    }

    /// Whether the type argument `wanted` admits `given` (JLS 4.5.1).
    fn contains(self, wanted: &Type, given: &Type, room: usize) -> Resolved<bool> {
        let subtype = |below: &Type, above: &Type| self.subtype_within(below, above, room);
        match wanted {
            Type::Wildcard(wildcard) if wanted != given => {
                let upper = wildcard.upper.iter().map(|upper| subtype(given, upper));
                all(upper.chain(wildcard.lower.iter().map(|lower| subtype(lower, given))))
            }
            _ if wanted == given && !wanted.mentions(&|it| matches!(it, Type::Unknown(_))) => Ok(true),
            _ => all([subtype(given, wanted), subtype(wanted, given)]),
        }
    }

    /// The least upper bound of reference types (JLS 4.10.4). Type arguments on which they differ are unknown.
    pub(super) fn common_supertype(self, types: &[Type]) -> Type {
        if let Some(unknown) = types.iter().find(|it| matches!(it, Type::Unknown(_)) && !is_open(it)) {
            return unknown.clone();
        }
        let types: Vec<&Type> = types.iter().filter(|it| **it != Type::Null && !is_open(it)).collect();
        let is_top = |top: &&&Type| types.iter().all(|it| it == *top || self.is_subtype(it, top) == Ok(true));
        // A raw type absorbs its parameterisations, and one that is whole says more than one that is open.
        let rank = |it: &&&Type| (!it.is_raw(), it.mentions(&is_open));
        if let Some(top) = types.iter().filter(is_top).min_by_key(rank) {
            return (*top).clone();
        }
        let Some(first) = types.first() else { return open() };
        if types.iter().all(|it| it.element().is_some_and(|element| element.primitive().is_none())) {
            return self
                .common_supertype(&types.iter().filter_map(|it| it.element().cloned()).collect::<Vec<_>>())
                .array();
        }
        let lineages = |subject: &Type| -> Vec<_> {
            self.upper_bounds(subject).iter().filter_map(Type::class).map(|class| self.lineage(class)).collect()
        };
        if let Some(gap) = types.iter().flat_map(|it| lineages(it)).find_map(|lineage| lineage.gap.clone()) {
            return Type::Unknown(gap);
        }
        let mut shared: Vec<Class> = lineages(first).iter().flat_map(|lineage| lineage.classes.clone()).collect();
        shared.retain(|class| types.iter().all(|it| self.as_super(it, class).is_some()));
        let is_least =
            |class: &&Class| !shared.iter().any(|it| it != *class && self.lineage(it).classes.contains(class));
        let mut least: Vec<Type> = shared.iter().filter(is_least).map(|class| self.merged(&types, class)).collect();
        match least.len() {
            0 => self.object(),
            1 => least.swap_remove(0),
            _ => Type::Intersection(least.into()),
        }
    }

    /// The supertype of class `class` that all of `types` share.
    fn merged(self, types: &[&Type], class: &Class) -> Type {
        let views: Vec<Type> = types.iter().filter_map(|it| self.as_super(it, class)).collect();
        let count = views.iter().map(|view| view.arguments().len()).min().unwrap_or(0);
        let arguments = (0..count).map(|index| {
            let mut given = views.iter().map(|view| &view.arguments()[index]).filter(|it| !is_open(it));
            let first = given.next().cloned().unwrap_or_else(open);
            let differs = || Type::Unknown(Unknown::new(format!("the type arguments of `{class}` differ")));
            if given.all(|other| *other == first) { first } else { differs() }
        });
        Type::Class(class.clone(), arguments.collect())
    }
}
