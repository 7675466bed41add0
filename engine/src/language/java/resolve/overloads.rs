//! Chooses among overloads (JLS 15.12.2). An argument of unknown type leaves the choice open wherever it could matter.

use super::calls::Call;
use super::inference::{Effort, Inference};
use super::lambdas::{has_stated_types, is_function};
use super::lookup::Members;
use super::subtyping::all;
use super::{Resolver, unknown_at};
use crate::language::java::model::{Resolved, Type, Unknown};
use crate::language::java::source::shapes;
use crate::syntax::Node;

pub(super) enum Argument<'t> {
    Value(Type),
    /// A lambda or a method reference.
    Function(Node<'t>),
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Strict,
    Boxing,
    Varargs,
}

const PHASES: [Phase; 3] = [Phase::Strict, Phase::Boxing, Phase::Varargs];

/// The candidate as this phase would call it, if it takes that many arguments.
fn in_phase(call: &Call, phase: Phase, count: usize) -> Option<Call> {
    let spreads = phase == Phase::Varargs;
    let fits = if spreads {
        call.member.is_varargs() && count + 1 >= call.parameters.len()
    } else {
        count == call.parameters.len()
    };
    fits.then(|| Call { spreads, ..call.clone() })
}

impl Resolver<'_> {
    pub(super) fn argument<'t>(self, node: Node<'t>, effort: Effort) -> Argument<'t> {
        let node = shapes::without_parentheses(node);
        let holds_function = node.kind() == "ternary_expression" && node.named_children().any(is_function);
        match () {
            () if is_function(node) => Argument::Function(node),
            () if holds_function => Argument::Value(Type::Unknown(unknown_at(node, "chooses between functions"))),
            () => Argument::Value(self.type_with(node, effort)),
        }
    }

    /// The members that take this many arguments, and why there may be more.
    fn of_arity(self, members: &Members, count: usize, site: Node) -> (Vec<Call>, Option<Unknown>) {
        let fitting = members.found.iter().filter(|found| {
            let declared = found.member.parameters.len();
            declared == count || (found.member.is_varargs() && count + 1 >= declared)
        });
        let calls: Vec<_> = fitting.map(|found| self.as_called(found, site)).collect();
        // A missing class that is imported by wildcard is taken not to overload what another import supplies.
        let gap = members.gap.clone().filter(|_| calls.is_empty() || !members.gap_is_wildcard);
        (calls, gap)
    }

    pub(super) fn choose(self, members: &Members, arguments: &[Argument], site: Node) -> Resolved<Call> {
        let (calls, gap) = self.of_arity(members, arguments.len(), site);
        if let Some(gap) = gap {
            // Nothing that is missing can be more specific than a method whose parameters are the arguments' very types.
            let is_exact = |call: &Call| {
                let same = |(argument, parameter): (&Argument, &Type)| matches!(argument, Argument::Value(given) if given == parameter && !matches!(given, Type::Unknown(_)));
                call.parameters.len() == arguments.len()
                    && arguments.iter().zip(&call.parameters).all(same)
                    && self.cannot_be_overridden_unseen(call, members)
            };
            return calls.into_iter().find(is_exact).ok_or(gap);
        }
        let mut contenders = self.contenders(&calls, arguments);
        match contenders.len() {
            0 => Err(members.gap.clone().unwrap_or_else(|| unknown_at(site, "fits no method or constructor at hand"))),
            1 => Ok(contenders.swap_remove(0).0),
            _ => {
                let cause = contenders.iter().find_map(|(_, verdict)| verdict.clone().err());
                let because = cause.map_or(String::new(), |cause| format!(": {cause}"));
                let (first, second) = (&contenders[0].0.member, &contenders[1].0.member);
                Err(Unknown::new(format!("the call could mean `{first}` or `{second}`{because}")))
            }
        }
    }

    /// Whether the method is declared before any class whose members are not all known.
    fn cannot_be_overridden_unseen(self, call: &Call, members: &Members) -> bool {
        let owner = &call.member.owner;
        call.member.modifiers().is_final()
            || call.member.is_static() && members.through.contains(owner)
            || members.through.first().is_some_and(|start| {
                let lineage = self.lineage(start);
                let mut before = lineage.classes.iter().take_while(|class| *class != owner);
                before.all(|class| {
                    !class.is_missing()
                        && self.hidden_members(class, call.member.name(), call.member.kind()).is_none()
                        && self.parents(class).first().is_some_and(Result::is_ok)
                })
            })
    }

    pub(super) fn possible(self, members: &Members, arguments: &[Argument], site: Node) -> Resolved<Vec<Call>> {
        let (calls, gap) = self.of_arity(members, arguments.len(), site);
        gap.map_or(Ok(()), Err)?;
        let contenders = self.contenders(&calls, arguments);
        if contenders.is_empty() {
            return Err(members
                .gap
                .clone()
                .unwrap_or_else(|| unknown_at(site, "fits no method or constructor at hand")));
        }
        Ok(contenders.into_iter().map(|(call, _)| call).collect())
    }

    /// The overloads that win for some types of the unknown arguments, each with whether it surely applies.
    fn contenders(self, calls: &[Call], arguments: &[Argument]) -> Vec<(Call, Resolved<bool>)> {
        let mut contenders: Vec<(Call, Resolved<bool>)> = Vec::new();
        for phase in PHASES {
            let in_phase = calls.iter().filter_map(|call| in_phase(call, phase, arguments.len()));
            let judged = in_phase.map(|call| {
                let verdict = self.applies(&call, arguments, phase != Phase::Strict);
                (call, verdict)
            });
            let judged: Vec<_> = judged.filter(|(_, verdict)| *verdict != Ok(false)).collect();
            let sure = || judged.iter().filter(|(_, verdict)| verdict.is_ok()).map(|(call, _)| call);
            for (call, verdict) in &judged {
                let beats = |other: &Call| {
                    other.member != call.member
                        && self.is_more_specific(other, call, arguments)
                        && (!self.is_more_specific(call, other, arguments)
                            || call.member.modifiers().is_abstract() && !other.member.modifiers().is_abstract())
                };
                if !sure().any(beats) && contenders.iter().all(|(known, _)| known.member != call.member) {
                    contenders.push((call.clone(), verdict.clone()));
                }
            }
            if sure().next().is_some() {
                break;
            }
        }
        contenders
    }

    fn applies(self, call: &Call, arguments: &[Argument], loose: bool) -> Resolved<bool> {
        let mut inference = Inference::new(self, call);
        for (index, argument) in arguments.iter().enumerate() {
            if let (Argument::Value(given), Some(parameter)) = (argument, call.parameter(index)) {
                inference.passes(given, parameter);
            }
        }
        all(arguments.iter().enumerate().map(|(index, argument)| {
            let Some(parameter) = call.parameter(index) else { return Ok(false) };
            let given = match argument {
                Argument::Function(_) if inference.is_variable(parameter) => return Ok(true),
                Argument::Function(function) => return self.function_fits(*function, parameter),
                Argument::Value(given) => given,
            };
            if !inference.mentions_variable(parameter) {
                return self.converts(given, parameter, loose);
            }
            let bounds = inference.erased_bounds(parameter);
            if !all(bounds.iter().map(|bound| self.converts(given, bound, loose)))? {
                return Ok(false);
            }
            if inference.is_variable(parameter) && !inference.is_fixed(parameter) {
                return Ok(true);
            }
            // The inference is not the whole of JLS 18, so its failure rules a method out only where all types are plain.
            let doubt = || Unknown::new(format!("the type arguments of `{}` could not be inferred", call.member));
            let fits = self.converts(given, &inference.so_far(parameter), loose)?;
            if fits || inference.is_plain() { Ok(fits) } else { Err(doubt()) }
        }))
    }

    fn is_more_specific(self, first: &Call, second: &Call, arguments: &[Argument]) -> bool {
        let count = if first.spreads { first.parameters.len().max(second.parameters.len()) } else { 0 };
        (0..arguments.len().max(count)).all(|index| {
            let (Some(narrow), Some(wide)) = (first.parameter(index), second.parameter(index)) else { return false };
            let inference = Inference::new(self, second);
            let is_below = if inference.mentions_variable(wide) {
                inference.erased_bounds(wide).iter().all(|bound| self.is_subtype(narrow, bound) == Ok(true))
            } else {
                narrow == wide
                    || self.is_subtype(narrow, &self.erased(wide)) == Ok(true)
                    || self.is_subtype(narrow, wide) == Ok(true)
            };
            is_below
                || matches!(arguments.get(index), Some(Argument::Function(function))
                    if (function.kind() == "method_reference" || has_stated_types(*function))
                        && self.is_better_function(*function, narrow, wide))
        })
    }
}
