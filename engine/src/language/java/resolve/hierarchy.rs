//! The supertypes of classes and types.

use std::sync::Arc;

use super::Resolver;
use super::cache::{Pending, unless_circular};
use super::scope::Scope;
use crate::language::java::model::declaration::Origin;
use crate::language::java::model::{Class, Resolved, Type, Unknown, Variable};
use crate::syntax::Node;

/// Type variables bounded by one another further than this are taken to be circular.
const MAX_BOUND_CHAIN: usize = 16;

pub(super) struct Lineage {
    /// The class itself, its superclasses from the nearest, then its interfaces. An interface has `Object` last.
    pub classes: Vec<Class>,
    /// Why there may be more.
    pub gap: Option<Unknown>,
}

/// The `new` or the enum constant that an anonymous class belongs to.
fn creation(class: &Class) -> Option<Node<'_>> {
    match &class.0.origin {
        Origin::Node(tree, id) if class.is_anonymous() => tree.node(*id).parent(),
        _ => None,
    }
}

/// `subject`, which is in terms of the type parameters of `owner`'s class, with `owner`'s arguments in their place.
pub(super) fn seen_from(subject: &Type, owner: &Type) -> Type {
    match owner {
        Type::Class(class, arguments) if !arguments.is_empty() => subject.substituted(&|variable| {
            arguments.get(variable.index).filter(|_| variable.member.is_none() && variable.class == *class).cloned()
        }),
        _ => subject.clone(),
    }
}

impl Resolver<'_> {
    /// The superclass, then the direct interfaces.
    pub(super) fn parents(self, class: &Class) -> Arc<[Resolved<Class>]> {
        let find = || {
            let as_class = |head: Resolved<Type>| {
                head?.class().cloned().ok_or_else(|| Unknown::new(format!("`{class}` extends what is no class")))
            };
            match creation(class).map(|creation| self.created_class(creation)) {
                Some(Ok(parent)) if parent.is_interface() => [as_class(Ok(self.object())), Ok(parent)].into(),
                Some(parent) => [parent].into(),
                None => {
                    class.0.supertypes.iter().map(|it| as_class(self.resolve_head(it, Scope::Header(class)))).collect()
                }
            }
        };
        let circular = || [Err(Unknown::new(format!("the supertypes of `{class}` depend on themselves")))].into();
        if let Origin::Node(tree, id) = &class.0.origin {
            return self.noted(tree.node(*id), |notes| &notes.parents, find).unwrap_or_else(circular);
        }
        self.tables
            .parents
            .get_or(class, (), || unless_circular(Pending::Parents(class.clone()), find).unwrap_or_else(circular))
    }

    pub(super) fn lineage(self, class: &Class) -> Arc<Lineage> {
        self.tables.lineages.get_or(class, (), || {
            let (mut classes, mut gap) = (vec![class.clone()], None);
            // Whether a missing class is an interface shows only in where it is named.
            let mut interfaces: Vec<Class> = Vec::new();
            let mut next = 0;
            while let Some(current) = classes.get(next).cloned() {
                next += 1;
                if current.is_missing() {
                    gap.get_or_insert_with(|| current.why_missing());
                }
                for (index, parent) in self.parents(&current).iter().enumerate() {
                    match parent {
                        Err(unknown) => drop(gap.get_or_insert_with(|| unknown.clone())),
                        Ok(parent) if classes.contains(parent) || interfaces.contains(parent) => {}
                        Ok(parent) if index > 0 => interfaces.push(parent.clone()),
                        Ok(parent) if !current.is_interface() => classes.push(parent.clone()),
                        Ok(_) => {}
                    }
                }
                if next == classes.len() {
                    classes.append(&mut interfaces);
                }
            }
            if !classes.iter().any(Class::is_object) {
                classes.extend(self.object().class().cloned());
            }
            Arc::new(Lineage { classes, gap })
        })
    }

    /// Each class of the lineage with its type arguments, in terms of the class's own type parameters.
    fn ancestry(self, class: &Class) -> Arc<[Type]> {
        self.tables.ancestries.get_or(class, (), || {
            let mut types = vec![self.own_type(class)];
            let mut next = 0;
            while let Some(current) = types.get(next).cloned() {
                next += 1;
                for parent in current.class().map(|class| self.direct_supertypes(class)).unwrap_or_default() {
                    if parent.class().is_some() && types.iter().all(|known| known.class() != parent.class()) {
                        types.push(self.as_member_of(&parent, &current));
                    }
                }
            }
            types.into()
        })
    }

    pub(super) fn direct_supertypes(self, class: &Class) -> Vec<Type> {
        match creation(class) {
            Some(creation) => vec![self.created_type(creation)],
            None => class.0.supertypes.iter().map(|written| self.resolve(written, Scope::Header(class))).collect(),
        }
    }

    /// Like [`seen_from`], but the members and supertypes of a raw type are erased.
    pub(super) fn as_member_of(self, subject: &Type, owner: &Type) -> Type {
        if owner.is_raw() { self.erased(subject) } else { seen_from(subject, owner) }
    }

    /// `subject` as its supertype of class `target`, with the type arguments that it has there.
    pub(super) fn as_super(self, subject: &Type, target: &Class) -> Option<Type> {
        self.upper_bounds(subject).iter().find_map(|bound| {
            let class = bound.class()?;
            if class == target {
                Some(bound.clone())
            } else if target.is_generic() || target.is_missing() {
                let ancestry = self.ancestry(class);
                Some(self.as_member_of(ancestry.iter().find(|above| above.class() == Some(target))?, bound))
            } else {
                self.lineage(class).classes.contains(target).then(|| target.clone().into())
            }
        })
    }

    pub(super) fn declared_bounds(self, variable: &Variable) -> Vec<Type> {
        let class = &variable.class;
        let scope = variable.member.map_or(Scope::Header(class), |index| Scope::Member(class, index));
        variable.declaration().bounds.iter().map(|bound| self.resolve(bound, scope)).collect()
    }

    /// The types that are no variables, wildcards or intersections, and that a value of `subject` has. Never empty.
    pub(super) fn upper_bounds(self, subject: &Type) -> Vec<Type> {
        let mut bounds = vec![subject.clone()];
        let is_indirect = |it: &Type| matches!(it, Type::Variable(_) | Type::Wildcard(_) | Type::Intersection(_));
        for _ in 0..MAX_BOUND_CHAIN {
            let Some(at) = bounds.iter().position(is_indirect) else { break };
            let above = match &bounds[at] {
                Type::Variable(variable) => self.declared_bounds(variable),
                Type::Wildcard(wildcard) => wildcard.upper.iter().cloned().collect(),
                Type::Intersection(parts) => parts.to_vec(),
                _ => Vec::new(),
            };
            bounds.splice(at..=at, above);
        }
        match bounds.iter().find(|it| is_indirect(it)) {
            Some(endless) => vec![Type::Unknown(Unknown::new(format!("the bounds of `{endless}` do not end")))],
            None if bounds.is_empty() => vec![self.object()],
            None => bounds,
        }
    }

    pub(super) fn erased(self, subject: &Type) -> Type {
        match subject {
            Type::Class(class, arguments) if !arguments.is_empty() => class.clone().into(),
            Type::Array(element) => self.erased(element).array(),
            Type::Variable(_) | Type::Wildcard(_) | Type::Intersection(_) => {
                match self.upper_bounds(subject).swap_remove(0) {
                    // No variable may be bounded by an array, and one that is could be its own element.
                    Type::Array(_) if matches!(subject, Type::Variable(_)) => self.object(),
                    bound => self.erased(&bound),
                }
            }
            _ => subject.clone(),
        }
    }

    /// With each wildcard argument also bounded as its type parameter is (JLS 5.1.10).
    pub(super) fn captured(self, subject: &Type) -> Type {
        let Type::Class(class, arguments) = subject else { return subject.clone() };
        if !arguments.iter().any(|it| matches!(it, Type::Wildcard(_)))
            || arguments.len() != class.0.type_parameters.len()
        {
            return subject.clone();
        }
        let arguments = arguments.iter().zip(Variable::all_of(class, None)).map(|(argument, parameter)| {
            let Type::Wildcard(wildcard) = argument else { return argument.clone() };
            let declared = self.declared_bounds(&parameter).into_iter().map(|bound| seen_from(&bound, subject));
            let mut bounds: Vec<Type> = wildcard.upper.iter().cloned().collect();
            for bound in declared {
                let is_below = |a: &Type, b: &Type| self.is_subtype(&self.erased(a), &self.erased(b)) == Ok(true);
                if !bound.class().is_some_and(Class::is_object) && !bounds.iter().any(|it| is_below(it, &bound)) {
                    bounds.retain(|it| !is_below(&bound, it));
                    bounds.push(bound);
                }
            }
            let upper = if bounds.len() > 1 { Some(Type::Intersection(bounds.into())) } else { bounds.pop() };
            Type::wildcard(upper, wildcard.lower.clone())
        });
        Type::Class(class.clone(), arguments.collect())
    }

    /// The type of a value that is declared with `subject`: a wildcard gives way to its upper bound.
    pub(super) fn as_value(self, subject: Type) -> Type {
        match subject {
            Type::Wildcard(wildcard) => wildcard.upper.clone().map_or_else(|| self.object(), |it| self.as_value(it)),
            Type::Array(element) => self.as_value(Type::clone(&element)).array(),
            other => other,
        }
    }
}
