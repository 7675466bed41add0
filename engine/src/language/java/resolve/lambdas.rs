//! Lambdas, method references, and the types that contexts expect (JLS 9.9, 15.13 and 15.27).

use super::calls::Call;
use super::inference::Effort;
use super::locals::always_leaves;
use super::lookup::{Era, Found, Members};
use super::names::Named;
use super::overloads::Argument;
use super::{Resolver, unknown_at};
use crate::language::java::model::{Class, Member, MemberKind, Primitive, Resolved, Type, Variable};
use crate::language::java::source::shapes;
use crate::syntax::Node;

const VOID: Type = Type::Primitive(Primitive::Void);

/// The one abstract method of an interface, with the interface's type arguments.
pub(super) struct FunctionType {
    pub parameters: Vec<Type>,
    pub result: Type,
}

pub(super) fn is_function(node: Node) -> bool {
    matches!(node.kind(), "lambda_expression" | "method_reference")
}

pub(super) fn has_stated_types(lambda: Node) -> bool {
    let is_stated = |it: &Node| it.kind() != "identifier" && it.field("type").is_none_or(|it| it.text() != "var");
    shapes::parameters(lambda).iter().all(is_stated)
}

fn returns(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let inside = body.descendants_where(|it| !matches!(it.kind(), "lambda_expression" | "class_body"));
    inside.filter(|it| it.kind() == "return_statement")
}

/// The expressions whose value a lambda returns.
fn results(lambda: Node<'_>) -> Vec<Node<'_>> {
    match lambda.field("body") {
        Some(body) if body.kind() == "block" => returns(body).filter_map(|it| it.named_child(0)).collect(),
        body => body.into_iter().collect(),
    }
}

/// A wildcard stands for its bound in the type of a function.
fn ground(argument: &Type) -> Option<Type> {
    match argument {
        Type::Wildcard(wildcard) => ground(wildcard.lower.as_ref().or(wildcard.upper.as_ref())?),
        other => Some(other.clone()),
    }
}

impl Resolver<'_> {
    /// The type that the context asks of an expression; `None` if it asks for none.
    pub(super) fn expected(self, node: Node) -> Option<Type> {
        let too_deep = || Some(Type::Unknown(unknown_at(node, "is too deeply nested, or depends on itself")));
        self.noted(node, |notes| &notes.expected_types, || self.find_expected(node)).unwrap_or_else(too_deep)
    }

    fn find_expected(self, node: Node) -> Option<Type> {
        let parent = node.parent()?;
        match (parent.kind(), node.field_name()) {
            ("parenthesized_expression", _) | ("ternary_expression", "consequence" | "alternative") => {
                self.expected(parent)
            }
            ("variable_declarator" | "resource", "value") => {
                let stated = parent.field("type").or_else(|| parent.parent()?.field("type"))?;
                (!self.is_inferred(stated)).then(|| Some(self.expression(parent.field("name")?)))?
            }
            ("assignment_expression", "right") if parent.field("operator")?.kind() == "=" => {
                Some(self.expression(parent.field("left")?))
            }
            ("cast_expression", "value") if is_function(shapes::without_parentheses(node)) => {
                Some(self.expression(parent))
            }
            ("array_creation_expression", "value") => Some(self.expression(parent)),
            ("array_initializer", _) => self.expected(parent).map(|array| array.element().cloned().unwrap_or(array)),
            ("argument_list", _) => {
                Some(self.expected_argument(parent.parent()?, parent.named_children().position(|it| it == node)?))
            }
            ("lambda_expression", "body") => self.expected_result(parent),
            ("return_statement", _) => {
                self.expected_result(parent.ancestor(&["lambda_expression", "method_declaration"])?)
            }
            ("yield_statement", _) => self.expected(parent.ancestor(&["switch_expression"])?),
            ("expression_statement", _) if parent.parent()?.kind() == "switch_rule" => {
                self.expected(parent.ancestor(&["switch_expression"])?)
            }
            _ => None,
        }
    }

    fn expected_result(self, function: Node) -> Option<Type> {
        let result = match function.kind() {
            "lambda_expression" => self.function_type_at(function).map(|it| it.result).into(),
            _ => self.expression(function),
        };
        (result != VOID).then_some(result)
    }

    fn abstract_method(self, class: &Class) -> Resolved<Option<Member>> {
        self.tables.functions.get_or(class, (), || {
            let lineage = self.lineage(class);
            lineage.gap.clone().map_or(Ok(()), Err)?;
            let declared = lineage.classes.iter().flat_map(|above| &above.0.members);
            let mut names: Vec<_> = declared.filter(|it| it.modifiers.is_abstract()).map(|it| &it.name).collect();
            names.sort_unstable();
            names.dedup();
            let mut found = Vec::new();
            for name in names.into_iter().filter(|_| class.is_interface()) {
                let methods = self.members_named(&self.own_type(class), name, MemberKind::Method, Era::Java8);
                let is_objects = |method: &Member| {
                    self.overridden_by(method)
                        .found
                        .iter()
                        .any(|it| it.member.owner.is_object() && it.member.modifiers().is_public())
                };
                found.extend(
                    methods.into_complete()?.into_iter().filter(|it| it.modifiers().is_abstract() && !is_objects(it)),
                );
            }
            Ok(found.pop().filter(|_| found.is_empty()))
        })
    }

    /// `None` if `target` is no functional interface.
    pub(super) fn function_type(self, target: &Type) -> Resolved<Option<FunctionType>> {
        let targets = match target {
            Type::Intersection(parts) => parts.to_vec(),
            _ => ground(target).into_iter().collect(),
        };
        for target in targets {
            let Type::Class(class, arguments) = target.known()? else { continue };
            let Some(method) = self.abstract_method(&class)? else { continue };
            let grounded = arguments.iter().zip(Variable::all_of(&class, None));
            let grounded =
                grounded.map(|(it, variable)| ground(it).unwrap_or_else(|| self.erased(&Type::Variable(variable))));
            let target = Type::Class(class.clone(), grounded.collect());
            let owner = self.as_super(&target, &method.owner).unwrap_or(target);
            let parameters = method.parameters.iter().map(|it| self.as_member_of(it, &owner)).collect();
            return Ok(Some(FunctionType { parameters, result: self.as_member_of(&method.result, &owner) }));
        }
        Ok(None)
    }

    fn function_type_at(self, function: Node) -> Resolved<FunctionType> {
        self.function_type(&self.expected_type(function)?)?
            .ok_or_else(|| unknown_at(function, "has no functional interface"))
    }

    pub(super) fn lambda_parameter_type(self, parameter: Node) -> Resolved<Type> {
        let untyped = || unknown_at(parameter, "has no type that can be inferred");
        let lambda = parameter.ancestor(&["lambda_expression"]).ok_or_else(untyped)?;
        let index = shapes::parameters(lambda).iter().position(|&it| it == parameter).ok_or_else(untyped)?;
        let found = self.function_type_at(lambda)?.parameters.get(index).cloned();
        found.filter(|it| !super::subtyping::is_open(it)).map(|it| self.as_value(it)).ok_or_else(untyped)
    }

    /// The types of the values that a lambda or a method reference returns.
    pub(super) fn returned_types(self, function: Node, effort: Effort) -> Vec<Type> {
        if function.kind() == "method_reference" {
            return vec![self.referenced_result(function).into()];
        }
        let values = results(function).into_iter().map(|result| self.argument(result, effort));
        values.filter_map(|it| if let Argument::Value(value) = it { Some(value) } else { None }).collect()
    }

    /// Whether a lambda or method reference has the shape that `parameter` asks for.
    pub(super) fn function_fits(self, function: Node, parameter: &Type) -> Resolved<bool> {
        let Some(shape) = self.function_type(parameter)? else { return Ok(false) };
        if function.kind() == "method_reference" {
            return self.reference_fits(function, &shape);
        }
        let Some(body) =
            function.field("body").filter(|_| shapes::parameters(function).len() == shape.parameters.len())
        else {
            return Ok(false);
        };
        let has_value = !results(function).is_empty();
        match (body.kind(), shape.result == VOID) {
            ("block", true) => Ok(!has_value),
            ("block", false) if !has_value => {
                let may_loop = body.named_children().last().is_some_and(|it| {
                    matches!(it.kind(), "while_statement" | "do_statement" | "try_statement")
                        || it.kind() == "for_statement" && it.field("condition").is_none()
                });
                match returns(body).next() {
                    None if may_loop => Err(unknown_at(function, "may never complete")),
                    first => Ok(first.is_none() && always_leaves(body)),
                }
            }
            (kind, true) => Ok(matches!(
                kind,
                "method_invocation" | "object_creation_expression" | "assignment_expression" | "update_expression"
            )),
            _ if has_stated_types(function) => super::subtyping::all(
                self.returned_types(function, Effort::Standalone).iter().map(|it| self.can_return(it, &shape)),
            ),
            _ => Ok(true),
        }
    }

    fn can_return(self, value: &Type, shape: &FunctionType) -> Resolved<bool> {
        match value {
            Type::Unknown(unknown) if !super::subtyping::is_open(value) => Err(unknown.clone()),
            // A constant may be narrowed.
            Type::Primitive(Primitive::Int) if shape.result.unboxed().is_some_and(Primitive::is_numeric) => Ok(true),
            _ => self.converts(value, &self.erased(&shape.result), true),
        }
    }

    /// Whether the interface `first` suits a function better than `second` by what they return (JLS 15.12.2.5).
    pub(super) fn is_better_function(self, function: Node, first: &Type, second: &Type) -> bool {
        let related = |a: &Type, b: &Type| self.is_subtype(&self.erased(a), &self.erased(b)) != Ok(false);
        let (Ok(Some(one)), Ok(Some(other))) = (self.function_type(first), self.function_type(second)) else {
            return false;
        };
        let returned = match function.kind() {
            "method_reference" => match self.exact_reference(function) {
                Some(method) => vec![method.result],
                None => return false,
            },
            _ => self.returned_types(function, Effort::Standalone),
        };
        let is_primitive = |it: &Type| it.primitive().is_some();
        !related(first, second)
            && !related(second, first)
            && one.parameters.len() == other.parameters.len()
            && match () {
                () if other.result == VOID => true,
                () if one.result == VOID => false,
                () if is_primitive(&one.result) != is_primitive(&other.result) => {
                    !returned.is_empty()
                        && returned
                            .iter()
                            .all(|it| !matches!(it, Type::Unknown(_)) && is_primitive(it) == is_primitive(&one.result))
                }
                () => self.is_subtype(&self.erased(&one.result), &self.erased(&other.result)) == Ok(true),
            }
    }

    /// The members that a method reference may mean, its qualifier's type, and whether that is a class and no value.
    pub(super) fn referable(self, reference: Node, era: Era) -> Resolved<(Members, Type, bool)> {
        let qualifier = reference.named_child(0).ok_or_else(|| unknown_at(reference, "does not parse"))?;
        let is_class = matches!(self.named(qualifier)?, Named::Type(_));
        let owner = self.receiver_type(qualifier)?;
        let name = shapes::used_name(reference).unwrap_or_default();
        let kind = if name == Member::CONSTRUCTOR { MemberKind::Constructor } else { MemberKind::Method };
        let mut members = self.members_named(&owner, name, kind, era);
        members.found.retain(|found| self.is_accessible(&found.member, reference, None));
        Ok((members, owner, is_class))
    }

    /// The only method that a reference can mean, whatever its context.
    fn exact_reference(self, reference: Node) -> Option<Member> {
        let mut members = self.referable(reference, Era::Java8).ok()?.0.into_complete().ok()?;
        members.pop().filter(|only| members.is_empty() && !only.is_varargs())
    }

    fn reference_fits(self, reference: Node, shape: &FunctionType) -> Resolved<bool> {
        let (members, owner, is_class) = self.referable(reference, Era::Any)?;
        if owner.element().is_some() {
            return Ok(shape.parameters.len() == 1);
        }
        let count = shape.parameters.len();
        let takes = |member: &Member| {
            let has_receiver = is_class && member.kind() == MemberKind::Method && !member.is_static();
            member.is_varargs() || member.parameters.len() + usize::from(has_receiver) == count
        };
        if !members.into_complete()?.iter().any(takes) {
            return Ok(false);
        }
        match self.exact_reference(reference) {
            Some(method) if shape.result != VOID && !method.result.mentions(&|it| matches!(it, Type::Variable(_))) => {
                self.can_return(&method.result, shape)
            }
            _ => Ok(true),
        }
    }

    pub(super) fn referenced(self, reference: Node) -> Resolved<Call> {
        Ok(self.referenced_with_arguments(reference)?.0)
    }

    fn referenced_with_arguments(self, reference: Node) -> Resolved<(Call, Vec<Type>)> {
        self.choose_referenced(reference, Era::Java8).or_else(|_| self.choose_referenced(reference, Era::Any))
    }

    fn choose_referenced(self, reference: Node, era: Era) -> Resolved<(Call, Vec<Type>)> {
        let (members, owner, is_class) = self.referable(reference, era)?;
        let given: Vec<Type> = match (self.function_type_at(reference), &members.found[..], &members.gap) {
            (Ok(shape), ..) => shape.parameters.into_iter().map(|it| self.as_value(it)).collect(),
            (Err(unknown), [only], None) => {
                let call = self.as_called(only, reference);
                let result =
                    if only.owner.is_raw() { self.unknown_where_generic(only, &unknown) } else { call.result.clone() };
                let arguments = vec![Type::Unknown(unknown); call.parameters.len()];
                return Ok((Call { result, ..call }, arguments));
            }
            (Err(unknown), ..) => return Err(unknown),
        };
        let search = |mut members: Members, given: &[Type], is_static: Option<bool>| {
            members.found.retain(|it| is_static.is_none_or(|wanted| it.member.is_static() == wanted));
            let arguments: Vec<_> = given.iter().cloned().map(Argument::Value).collect();
            let possible = self.possible(&members, &arguments, reference);
            possible.map(|calls| calls.into_iter().map(|call| (call, given.to_vec())).collect::<Vec<_>>())
        };
        let name = shapes::used_name(reference).unwrap_or_default();
        let mut found = if is_class && name != Member::CONSTRUCTOR {
            members.gap.clone().map_or(Ok(()), Err)?;
            // `Type::name` is a static method, or an instance method of the first parameter.
            let unbound = given.split_first().filter(|(first, _)| self.converts(first, &owner, true) != Ok(false));
            let unbound = unbound.and_then(|(first, rest)| {
                let inferred = owner.class().filter(|_| owner.is_raw()).map(|class| {
                    self.as_super(&self.captured(first), class).unwrap_or_else(|| {
                        Type::Class(
                            class.clone(),
                            Variable::all_of(class, None)
                                .map(|_| Type::Unknown(unknown_at(reference, "has a receiver of unknown type")))
                                .collect(),
                        )
                    })
                });
                let mut members = self.members_named(&inferred.unwrap_or(owner.clone()), name, MemberKind::Method, era);
                members.found.retain(|found| self.is_accessible(&found.member, reference, None));
                search(members, rest, Some(false)).ok()
            });
            search(members, &given, Some(true)).into_iter().chain(unbound).flatten().collect()
        } else {
            search(members, &given, None)?
        };
        found
            .pop()
            .filter(|_| found.is_empty())
            .ok_or_else(|| unknown_at(reference, "could not be narrowed to one method"))
    }

    /// The member's result, with its class's type parameters unknown.
    fn unknown_where_generic(self, found: &Found, why: &crate::language::java::Unknown) -> Type {
        found.member.result.substituted(&|variable| variable.member.is_none().then(|| Type::Unknown(why.clone())))
    }

    fn referenced_result(self, reference: Node) -> Resolved<Type> {
        if shapes::used_name(reference) == Some(Member::CONSTRUCTOR) {
            let (_, created, _) = self.referable(reference, Era::Any)?;
            return Ok(match created.class().filter(|_| created.is_raw()) {
                Some(class) => Type::Class(
                    class.clone(),
                    Variable::all_of(class, None).map(|_| super::subtyping::open()).collect(),
                ),
                None => created,
            });
        }
        let (call, arguments) = self.referenced_with_arguments(reference)?;
        Ok(self.result_for(&call, &arguments))
    }
}
