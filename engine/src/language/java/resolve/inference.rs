//! Infers the type arguments of a call from its arguments and its context: the common part of JLS 18.

use super::calls::Call;
use super::hierarchy::seen_from;
use super::lambdas::has_stated_types;
use super::overloads::Argument;
use super::subtyping::{is_open, open};
use super::{Resolver, unknown_at};
use crate::language::java::model::{Primitive, Type, Variable};
use crate::language::java::source::shapes;
use crate::syntax::Node;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// Without the context, and without lambdas whose parameters need it. Overloads are chosen by this type.
    Standalone,
    Full,
}

#[derive(Clone, Default)]
struct Bounds {
    exact: Vec<Type>,
    lower: Vec<Type>,
    upper: Vec<Type>,
}

/// How a known type relates to a type that mentions the variables.
#[derive(Clone, Copy, PartialEq)]
enum Relation {
    Below,
    Same,
    Above,
}

pub(super) struct Inference<'a> {
    java: Resolver<'a>,
    call: &'a Call,
    bounds: Vec<Bounds>,
    /// Whether a raw argument was passed for a generic parameter, which erases the result.
    is_unchecked: bool,
}

impl<'a> Inference<'a> {
    pub fn new(java: Resolver<'a>, call: &'a Call) -> Self {
        Self { java, call, bounds: vec![Bounds::default(); call.variables.len()], is_unchecked: false }
    }

    fn index_of(&self, subject: &Type) -> Option<usize> {
        let Type::Variable(variable) = subject else { return None };
        self.call.variables.iter().position(|known| known == variable)
    }

    pub fn is_variable(&self, subject: &Type) -> bool {
        self.index_of(subject).is_some()
    }

    pub fn mentions_variable(&self, subject: &Type) -> bool {
        !self.bounds.is_empty() && subject.mentions(&|it| self.is_variable(it))
    }

    /// Whether more than lower bounds constrain the variable.
    pub fn is_fixed(&self, variable: &Type) -> bool {
        self.index_of(variable).is_some_and(|index| !self.bounds[index].exact.is_empty())
    }

    /// Whether each variable with bounds equals a type that is made of classes alone.
    pub fn is_plain(&self) -> bool {
        let is_intricate =
            |it: &Type| !matches!(it, Type::Class(..) | Type::Array(_) | Type::Primitive(_)) || it.is_raw();
        self.bounds.iter().all(|Bounds { exact, lower, upper }| {
            let mut all = exact.iter().chain(lower).chain(upper).peekable();
            (all.peek().is_none() || !exact.is_empty()) && all.all(|bound| !bound.mentions(&is_intricate))
        })
    }

    fn declared_bounds(&self, variable: &Variable) -> Vec<Type> {
        self.java.declared_bounds(variable).iter().map(|bound| seen_from(bound, &self.call.owner)).collect()
    }

    /// What an argument for `parameter` must be, whatever the variables become.
    pub fn erased_bounds(&self, parameter: &Type) -> Vec<Type> {
        let bounds = match parameter {
            Type::Variable(variable) if self.is_variable(parameter) => self.declared_bounds(variable),
            _ => vec![parameter.clone()],
        };
        if bounds.is_empty() {
            vec![self.java.object()]
        } else {
            bounds.iter().map(|it| self.java.erased(it)).collect()
        }
    }

    /// A value of type `given` is passed for `parameter`.
    pub fn passes(&mut self, given: &Type, parameter: &Type) {
        if self.mentions_variable(parameter) && given.primitive() != Some(Primitive::Void) {
            self.is_unchecked |= !parameter.arguments().is_empty()
                && parameter.arguments().iter().any(|it| *it != Type::wildcard(None, None))
                && parameter.class().and_then(|class| self.java.as_super(given, class)).is_some_and(|it| it.is_raw());
            self.relate(&self.java.boxed(given), Relation::Below, parameter);
        }
    }

    fn relate(&mut self, known: &Type, relation: Relation, formal: &Type) {
        if is_open(known) || *known == Type::Null || !self.mentions_variable(formal) {
            return;
        }
        if let Some(index) = self.index_of(formal) {
            let bounds = &mut self.bounds[index];
            return match relation {
                Relation::Below => bounds.lower.push(self.java.as_value(known.clone())),
                Relation::Same => bounds.exact.push(known.clone()),
                Relation::Above => bounds.upper.push(known.clone()),
            };
        }
        match (known, formal) {
            (Type::Unknown(_), _) => self.spoil(known, formal),
            (Type::Array(known), Type::Array(formal)) if known.primitive().is_none() => {
                self.relate(known, relation, formal)
            }
            (Type::Wildcard(known), Type::Wildcard(formal)) => {
                for (known, formal) in [(&known.upper, &formal.upper), (&known.lower, &formal.lower)] {
                    if let (Some(known), Some(formal)) = (known, formal) {
                        self.relate(known, Relation::Same, formal);
                    }
                }
            }
            (Type::Class(class, wanted), Type::Class(..)) if relation == Relation::Above => {
                let Some(seen) = self.java.as_super(formal, class) else { return };
                wanted.iter().zip(seen.arguments()).for_each(|(wanted, formal)| self.admits(wanted, formal));
            }
            (_, Type::Class(class, formals)) if relation != Relation::Above => {
                match self.java.as_super(&self.java.captured(known), class) {
                    Some(seen) if relation == Relation::Same => {
                        let given = if known.class() == Some(class) { known } else { &seen };
                        given
                            .arguments()
                            .iter()
                            .zip(&**formals)
                            .for_each(|(it, formal)| self.relate(it, relation, formal));
                    }
                    Some(seen) => {
                        seen.arguments().iter().zip(&**formals).for_each(|(it, formal)| self.is_admitted(it, formal))
                    }
                    None => {
                        let gap = known.class().and_then(|class| self.java.lineage(class).gap.clone());
                        gap.into_iter().for_each(|gap| self.spoil(&Type::Unknown(gap), formal));
                    }
                }
            }
            _ => {}
        }
    }

    /// The type argument `given` is contained by `formal`.
    fn is_admitted(&mut self, given: &Type, formal: &Type) {
        let Type::Wildcard(wildcard) = formal else { return self.relate(given, Relation::Same, formal) };
        if let Some(upper) = &wildcard.upper {
            self.relate(&self.java.as_value(given.clone()), Relation::Below, upper);
        }
        let least = if let Type::Wildcard(given) = given { given.lower.as_ref() } else { Some(given) };
        if let (Some(lower), Some(least)) = (&wildcard.lower, least) {
            self.relate(least, Relation::Above, lower);
        }
    }

    /// The type argument `wanted` contains `formal`.
    fn admits(&mut self, wanted: &Type, formal: &Type) {
        let Type::Wildcard(wildcard) = wanted else { return self.relate(wanted, Relation::Same, formal) };
        let (upper, lower) = match formal {
            Type::Wildcard(formal) => (formal.upper.as_ref(), formal.lower.as_ref()),
            _ => (Some(formal), Some(formal)),
        };
        if let (Some(wanted), Some(formal)) = (&wildcard.upper, upper) {
            self.relate(wanted, Relation::Above, formal);
        }
        if let (Some(wanted), Some(formal)) = (&wildcard.lower, lower) {
            self.relate(wanted, Relation::Below, formal);
        }
    }

    /// Something unknown flows into each variable in `formal`.
    fn spoil(&mut self, unknown: &Type, formal: &Type) {
        for (variable, bounds) in self.call.variables.iter().zip(&mut self.bounds) {
            if formal.mentions(&|it| matches!(it, Type::Variable(it) if it == variable)) {
                bounds.lower.push(unknown.clone());
            }
        }
    }

    fn exact(&self, index: usize) -> Option<Type> {
        let doubts = |it: &&Type| (matches!(it, Type::Unknown(_)), it.mentions(&|it| matches!(it, Type::Unknown(_))));
        self.bounds[index].exact.iter().min_by_key(doubts).cloned()
    }

    /// What the bounds so far make of a variable.
    fn value(&self, index: usize) -> Option<Type> {
        let Bounds { lower, upper, .. } = &self.bounds[index];
        let is_least =
            |least: &&Type| upper.iter().all(|it| it == *least || self.java.is_subtype(least, it) == Ok(true));
        self.exact(index).or_else(|| (!lower.is_empty()).then(|| self.java.common_supertype(lower))).or_else(|| {
            let least = upper
                .iter()
                .find(is_least)
                .cloned()
                .or_else(|| Some(Type::Intersection(upper.as_slice().into())).filter(|_| !upper.is_empty()))?;
            // What the declaration demands holds too.
            let declared = self.erased_bounds(&Type::Variable(self.call.variables[index].clone()));
            let unmet: Vec<_> =
                declared.into_iter().filter(|it| self.java.is_subtype(&least, it) != Ok(true)).collect();
            Some(if unmet.is_empty() { least } else { Type::Intersection(unmet.into_iter().chain([least]).collect()) })
        })
    }

    fn filled(&self, subject: &Type, value: impl Fn(usize) -> Type) -> Type {
        subject.substituted(&|variable| self.call.variables.iter().position(|it| it == variable).map(&value))
    }

    /// `subject` with the variables that have bounds filled in, and the others open.
    pub fn so_far(&self, subject: &Type) -> Type {
        self.filled(subject, |index| self.value(index).unwrap_or_else(open))
    }

    /// `subject` with only those variables filled in that nothing can change any more.
    fn for_certain(&self, subject: &Type) -> Type {
        self.filled(subject, |index| self.exact(index).unwrap_or_else(open))
    }

    /// Lets a variable's value tell about the variables in its declared bounds, as in `<T, L extends List<T>>`.
    fn incorporate(&mut self) {
        for (index, variable) in self.call.variables.iter().enumerate() {
            let others = |it: &Type| self.index_of(it).is_some_and(|other| other != index);
            let bounds: Vec<_> = self.declared_bounds(variable).into_iter().filter(|it| it.mentions(&others)).collect();
            let has_value = !(self.bounds[index].exact.is_empty() && self.bounds[index].lower.is_empty());
            if let Some(value) = (has_value && !bounds.is_empty()).then(|| self.value(index)).flatten() {
                bounds.iter().for_each(|bound| self.relate(&value, Relation::Below, bound));
            }
        }
    }

    /// What a lambda or method reference tells: its stated parameter types, and what it returns.
    fn passes_function(&mut self, function: Node, parameter: &Type, effort: Effort) {
        let java = self.java;
        let Ok(Some(shape)) = java.function_type(parameter) else { return };
        let is_lambda = function.kind() == "lambda_expression";
        let is_explicit = is_lambda && has_stated_types(function);
        if is_explicit {
            for (stated, formal) in shapes::parameters(function).into_iter().zip(&shape.parameters) {
                self.relate(&java.expression(stated), Relation::Same, formal);
            }
        }
        if !self.mentions_variable(&shape.result) {
            return;
        }
        if is_explicit || effort == Effort::Full {
            for returned in java.returned_types(function, effort) {
                self.passes(&returned, &shape.result);
                self.is_unchecked = false;
            }
        } else if self.is_variable(&self.call.result) {
            self.spoil(&Type::Unknown(unknown_at(function, "decides the type of its call")), &shape.result);
        }
    }
}

impl<'p> Resolver<'p> {
    /// What the call's arguments and context say. Only the arguments before `limit` get the full effort, so that the
    /// type of an argument depends on those to its left alone.
    fn infer<'a>(self, call: &'a Call, node: Node, effort: Effort, limit: usize) -> Inference<'a>
    where
        'p: 'a,
    {
        let mut inference = Inference::new(self, call);
        let stated = node.field("type_arguments").into_iter().flat_map(Node::named_children);
        for (bounds, stated) in inference.bounds.iter_mut().zip(stated) {
            bounds.exact.push(self.stated_type(stated));
        }
        if inference.bounds.iter().all(|bounds| !bounds.exact.is_empty()) {
            return inference;
        }
        for (index, argument) in shapes::arguments(node).into_iter().enumerate() {
            let Some(parameter) = call.parameter(index).filter(|it| inference.mentions_variable(it)) else { continue };
            match self.argument(argument, if index < limit { effort } else { Effort::Standalone }) {
                Argument::Value(given) => inference.passes(&given, parameter),
                Argument::Function(function) if index < limit => inference.passes_function(function, parameter, effort),
                Argument::Function(_) => {}
            }
        }
        if effort == Effort::Full
            && inference.mentions_variable(&call.result)
            && let Some(expected) = self.expected(node)
        {
            let is_unknown = matches!(expected, Type::Unknown(_));
            if !is_unknown || inference.is_variable(&call.result) {
                inference.relate(&self.boxed(&expected), Relation::Above, &call.result);
            }
        }
        inference.incorporate();
        inference
    }

    pub(super) fn inferred_result(self, call: &Call, node: Node, effort: Effort) -> Type {
        if !Inference::new(self, call).mentions_variable(&call.result) {
            return call.result.clone();
        }
        let inference = self.infer(call, node, effort, usize::MAX);
        match effort {
            _ if inference.is_unchecked && node.kind() == "method_invocation" => self.erased(&call.member.result),
            Effort::Standalone if inference.is_variable(&call.result) => match inference.so_far(&call.result) {
                // A variable with a declared bound does not fit every type.
                result if is_open(&result) && !self.erased(&call.result).is("java.lang.Object") => {
                    Type::Unknown(unknown_at(node, "has whatever type its context asks for"))
                }
                result => result,
            },
            Effort::Standalone if call.result.element().is_some() => inference.so_far(&call.result),
            Effort::Standalone => inference.for_certain(&call.result),
            Effort::Full if self.expected(node).is_some() => inference.so_far(&call.result),
            Effort::Full => inference.filled(&call.result, |index| {
                inference.value(index).unwrap_or_else(|| self.erased(&Type::Variable(call.variables[index].clone())))
            }),
        }
    }

    /// The type that a call asks of its argument of this index.
    pub(super) fn expected_argument(self, node: Node, index: usize) -> Type {
        let call = match self.call(node) {
            Ok(call) => call,
            Err(unknown) => {
                let possible = self.possible_targets(node).unwrap_or_default();
                let mut wanted =
                    possible.iter().map(|call| call.parameter(index).filter(|_| call.variables.is_empty()));
                let shared = wanted.next().flatten().filter(|first| wanted.all(|other| other == Some(first)));
                return shared.cloned().unwrap_or(Type::Unknown(unknown));
            }
        };
        let Some(parameter) = call.parameter(index) else {
            return Type::Unknown(unknown_at(node, "has too many arguments"));
        };
        if !Inference::new(self, &call).mentions_variable(parameter) {
            return parameter.clone();
        }
        let inference = self.infer(&call, node, Effort::Full, index);
        let is_function = super::lambdas::is_function(shapes::without_parentheses(shapes::arguments(node)[index]));
        if is_function { inference.so_far(parameter) } else { inference.for_certain(parameter) }
    }

    /// The result of a referenced method that is given these arguments.
    pub(super) fn result_for(self, call: &Call, arguments: &[Type]) -> Type {
        let mut inference = Inference::new(self, call);
        for (index, given) in arguments.iter().enumerate() {
            call.parameter(index).into_iter().for_each(|parameter| inference.passes(given, parameter));
        }
        self.as_value(inference.so_far(&call.result))
    }
}
