//! Writes a forwarding body as a rule, if a caller can write all of it against the new release.

use std::cell::Cell;

use super::forward::{Expression, Use};
use super::members::Subject;
use super::model::{CONSTRUCTOR, Class, Flags, Member, OBJECT, source_name};
use super::view::{Comparison, View};
use crate::api::{Evidence, EvidenceKind, Finding, Operation};
use crate::language::java::Primitive;

/// Of forwarders that forward to others that are gone too.
const LONGEST_CHAIN: usize = 4;

/// `$1, $2`
pub fn holes(count: usize) -> String {
    (1..=count).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
}

/// `new {{a.B}}<>`, unless the class cannot be made so.
pub fn creation(release: View, name: &str) -> Option<String> {
    let class = release.public(name).filter(|class| !class.flags.has(Flags::ABSTRACT))?;
    let diamond = if class.type_parameters > 0 { "<>" } else { "" };
    (!class.is_nested || class.flags.has(Flags::STATIC)).then(|| format!("new {{{{{name}}}}}{diamond}"))
}

/// Bytecode shows no unchecked cast, so two results of one class must have the same type arguments.
pub fn has_same_generics(comparison: &Comparison, new: &Member, old: &Member) -> bool {
    let arguments = |member: &Member| {
        let generic = source_name(member.generic_result.as_deref()?.split_once('<')?.1);
        let parts = generic.split_inclusive([';', '<']).map(|part| part.rsplit('.').next().unwrap_or(part).to_owned());
        Some(parts.collect::<String>())
    };
    let is_variable = |member: &Member| member.generic_result.as_deref() == Some("T;");
    match arguments(old).zip(arguments(new)) {
        Some((old_arguments, new_arguments)) if comparison.moved(&old.result) == new.result => {
            old_arguments == new_arguments || !new_arguments.contains(['*', '+', '-']) && new_arguments.contains("T;")
        }
        _ => !is_variable(old) || is_variable(new),
    }
}

/// Whether the body calls `name` with its own arguments, in their order, and does nothing else.
pub fn only_passes_on(member: &Member, name: &str) -> bool {
    matches!(&member.forward, Some(Expression::Use(call)) if call.name == name && passes_on(call, member))
}

fn passes_on(call: &Use, member: &Member) -> bool {
    call.receiver.as_ref().is_none_or(|receiver| *receiver == Expression::This)
        && call.arguments.iter().cloned().eq((0..member.parameters().len()).map(Expression::Parameter))
}

pub fn rule(comparison: &Comparison, subject: Subject, class: &Class) -> Option<Finding> {
    let (release, last) = subject.history(comparison).find(|(_, member)| member.forward.is_some())?;
    // A subclass's own code would be lost.
    let overrides = |(name, class): (&String, &Class)| {
        let differs = |it: &Member| {
            it.name == last.name && it.parameters == last.parameters && !forwards_alike(&it.forward, &last.forward)
        };
        class.members.iter().any(differs) && release.lineage(name).contains(&subject.owner)
    };
    let is_virtual =
        !last.is_static() && !last.is_constructor() && !last.flags.has(Flags::FINAL) && !class.flags.has(Flags::FINAL);
    if is_virtual && release.classes.iter().any(overrides) {
        return None;
    }
    let writer = Writer { comparison, release, subject, is_exact: Cell::new(true) };
    let forward = last.forward.as_ref()?;
    let body = writer.expanded(forward, 0).or_else(|| writer.as_sibling(forward))?;
    let (source, result) = writer.write(&body, &last.result)?;
    let call = match &body {
        Expression::Cast(value) if let Expression::Use(call) = &**value => call,
        Expression::Use(call) => call,
        _ => return None,
    };
    let target = writer.target(call)?;
    let is_inferred = target.generic_result.as_deref() == Some("T;");
    let gives_result = is_inferred || comparison.gives_result(&result, subject.member);
    (gives_result && has_same_generics(comparison, target, subject.member)).then_some(())?;

    let (kind, how) = match last.asks_to_be_inlined {
        true => (EvidenceKind::Stated, "has @InlineMe, and is"),
        false => (EvidenceKind::Forwards, "only does"),
    };
    let shown = source.replace("{{", "").replace("}}", "");
    let evidence = Evidence::new(kind, release.version, format!("In {} it {how} {shown}.", release.version));
    let inputs = (!last.is_static()).then_some(Expression::This).into_iter();
    let inputs: Vec<_> = inputs.chain((0..last.parameters().len()).map(Expression::Parameter)).collect();
    let uses_this = body.inputs().contains(&&Expression::This);
    // The receiver must be evaluated once, and an earlier release's own code may have done something else.
    let is_safe = writer.is_exact.get()
        && body.inputs().into_iter().eq(&inputs)
        && forwards_alike(&subject.member.forward, &last.forward);

    let is_own = match &call.receiver {
        Some(receiver) => *receiver == Expression::This,
        None => last.is_static() && comparison.moved(&call.owner) == subject.new_class && call.name != CONSTRUCTOR,
    };
    let is_own = is_own && comparison.new.public(subject.new_class).is_some();
    if is_own && call.name != last.name && passes_on(call, last) && target.is_field() == last.is_field() {
        // A caller's own override is renamed with it, and is then called by more code than before.
        return Some(subject.renamed(class, &call.name, evidence).safe_if(is_safe && !is_virtual));
    }
    if is_own && call.name == last.name && !call.arguments.iter().any(|it| it.inputs().contains(&&Expression::This)) {
        let to = writer.arguments(call, target)?;
        return Some(Finding::rule(subject.name(), Operation::ChangeArguments, to, evidence).safe_if(is_safe));
    }
    let can_stand_alone = !last.is_constructor() && (uses_this || last.is_static() || !is_virtual);
    can_stand_alone.then(|| Finding::rule(subject.name(), Operation::Inline, source, evidence).safe_if(is_safe))
}

/// Each class names itself as the owner of a call on `this`.
fn forwards_alike(a: &Option<Expression>, b: &Option<Expression>) -> bool {
    match (a, b) {
        (Some(Expression::Use(a)), Some(Expression::Use(b))) if a.receiver == Some(Expression::This) => {
            (&a.receiver, &a.name, &a.arguments) == (&b.receiver, &b.name, &b.arguments)
        }
        _ => a == b,
    }
}

struct Writer<'w> {
    comparison: &'w Comparison<'w>,
    /// That of the body.
    release: View<'w>,
    subject: Subject<'w>,
    /// Whether the compiler must choose the same overloads, whatever a caller passes.
    is_exact: Cell<bool>,
}

impl Writer<'_> {
    /// The new release's name for the class whose member is used.
    fn owner<'c>(&'c self, call: &'c Use) -> &'c str {
        match call.receiver {
            Some(Expression::This) => self.subject.new_class,
            _ => self.comparison.moves.get(&call.owner).unwrap_or(&call.owner),
        }
    }

    fn target<'c>(&'c self, call: &'c Use) -> Option<&'c Member> {
        let parameters = call.parameters.as_ref().map(|all| all.iter().map(|it| self.comparison.moved(it)).collect());
        let (new, owner) = (self.comparison.new, self.owner(call));
        let (_, member) = new.members(owner).find(|(_, it)| it.name == call.name && it.parameters == parameters)?;
        let is_inside = call.receiver == Some(Expression::This) && !self.subject.member.flags.has(Flags::PUBLIC);
        let is_static = call.receiver.is_none() && call.name != CONSTRUCTOR;
        (new.public(owner).is_some()
            && (is_inside || member.flags.has(Flags::PUBLIC))
            && member.is_static() == is_static)
            .then_some(member)
    }

    /// Where the body uses internals: the call of an overload that survives, and has the same body for some arguments.
    fn as_sibling(&self, body: &Expression) -> Option<Expression> {
        let Subject { owner, member: old, .. } = self.subject;
        let call = |sibling: &Member| {
            let mut arguments = vec![None; sibling.parameters().len()];
            sibling.forward.as_ref()?.matches(body, &mut arguments).then_some(())?;
            let call = Use {
                receiver: (!sibling.is_static()).then_some(Expression::This),
                owner: owner.to_owned(),
                name: sibling.name.clone(),
                parameters: sibling.parameters.clone(),
                result: sibling.result.clone(),
                arguments: arguments.into_iter().collect::<Option<_>>()?,
            };
            self.target(&call)?;
            self.expanded(&Expression::Use(call.into()), 0)
        };
        let siblings = self.release.classes.get(owner)?.members.iter();
        self.is_exact.set(false);
        siblings.filter(|it| it.name == old.name && it.is_static() == old.is_static()).find_map(call)
    }

    /// The expression with the bodies of the members that are gone too.
    fn expanded(&self, expression: &Expression, depth: usize) -> Option<Expression> {
        let all = |list: &[Expression]| list.iter().map(|it| self.expanded(it, depth)).collect::<Option<Vec<_>>>();
        let call = match expression {
            Expression::Use(call) => call,
            Expression::Array(elements) => return all(elements).map(Expression::Array),
            Expression::Cast(value) => return Some(Expression::Cast(self.expanded(value, depth)?.into())),
            other => return Some(other.clone()),
        };
        let receiver = all(call.receiver.as_slice())?.pop();
        let call = Use { receiver, arguments: all(&call.arguments)?, ..(**call).clone() };
        if self.target(&call).is_some() {
            return Some(Expression::Use(call.into()));
        }
        let mut members = self.release.members(&call.owner);
        let (_, gone) = members.find(|(_, it)| it.name == call.name && it.parameters == call.parameters)?;
        let is_bound = gone.is_static() || gone.flags.has(Flags::FINAL) || call.receiver == Some(Expression::This);
        let body = gone.forward.as_ref().filter(|_| is_bound && depth < LONGEST_CHAIN)?;
        // An argument that does something must be evaluated once.
        let uses = |place| body.inputs().iter().filter(|it| ***it == Expression::Parameter(place)).count();
        let is_kept = |(place, it): (usize, &Expression)| uses(place) == 1 || !matches!(it, Expression::Use(_));
        call.arguments.iter().enumerate().all(is_kept).then_some(())?;
        self.is_exact.set(false);
        self.expanded(&body.with(call.receiver.as_ref(), &call.arguments)?, depth + 1)
    }

    /// The template, and its type. `wanted` is the type that takes it.
    fn write(&self, expression: &Expression, wanted: &str) -> Option<(String, String)> {
        let (comparison, old) = (self.comparison, self.subject.member);
        let call = match expression {
            Expression::This => return Some(("$this".to_owned(), self.subject.new_class.to_owned())),
            Expression::Parameter(place) => {
                return Some((format!("${}", place + 1), comparison.moved(old.parameters().get(*place)?)));
            }
            Expression::Null => return Some(("null".to_owned(), wanted.to_owned())),
            Expression::Integer(value) => {
                let source = match (wanted, u8::try_from(*value)) {
                    ("boolean", _) => (*value != 0).to_string(),
                    ("int", _) => value.to_string(),
                    ("char", Ok(letter)) if letter.is_ascii_alphanumeric() || b" ,;:./-_".contains(&letter) => {
                        format!("'{}'", char::from(letter))
                    }
                    _ => format!("({wanted}) {value}"),
                };
                return Primitive::named(wanted).map(|_| (source, wanted.to_owned()));
            }
            Expression::Literal(source) => {
                let kind = if source.starts_with('"') { "java.lang.String" } else { wanted };
                return Some((source.clone(), kind.to_owned()));
            }
            Expression::Class(name) => {
                let name = comparison.moved(name);
                return comparison
                    .new
                    .public(&name)
                    .map(|_| (format!("{{{{{name}}}}}.class"), "java.lang.Class".into()));
            }
            Expression::Array(_) => return None,
            // Only the cast that the compiler adds to a generic result may be left out.
            Expression::Cast(value) => {
                let Expression::Use(call) = &**value else { return None };
                self.target(call)?.generic_result.as_ref().filter(|generic| *generic == "T;")?;
                self.is_exact.set(false);
                return Some((self.write(value, wanted)?.0, wanted.to_owned()));
            }
            Expression::Use(call) => call,
        };
        let (owner, target) = (self.owner(call), self.target(call)?);
        // What the compiler made of `+` on strings is nothing to write by hand.
        (comparison.new_exception(target, old).is_none() && !owner.starts_with("java.lang.StringBu")).then_some(())?;
        let head = match &call.receiver {
            Some(_) if target.is_constructor() => "this".to_owned(),
            Some(Expression::Parameter(place)) if old.is_varargs() && place + 1 == old.parameters().len() => {
                return None;
            }
            Some(receiver) => {
                let (source, given) = self.write(receiver, owner)?;
                comparison.new.converts(&given, owner).then_some(())?;
                // The argument may be a lambda, which has no methods until it has a type.
                let is_interface = comparison.new.class(owner)?.flags.has(Flags::INTERFACE);
                self.is_exact
                    .set(self.is_exact.get() && !(is_interface && matches!(receiver, Expression::Parameter(_))));
                format!("{source}.{}", call.name)
            }
            None if target.is_constructor() => {
                // Inferred type arguments may differ from those that the body states.
                self.is_exact.set(self.is_exact.get() && comparison.new.class(owner)?.type_parameters == 0);
                creation(comparison.new, owner)?
            }
            None => format!("{{{{{owner}}}}}.{}", call.name),
        };
        let source = if target.is_field() { head } else { format!("{head}({})", self.arguments(call, target)?) };
        Some((source, if target.is_constructor() { owner.to_owned() } else { target.result.clone() }))
    }

    fn arguments(&self, call: &Use, target: &Member) -> Option<String> {
        let (new, old, count) = (self.comparison.new, self.subject.member, call.arguments.len());
        let is_rival = |it: &Member| {
            it.name == target.name && it.parameters != target.parameters && it.parameters().len() == count
        };
        let rivals: Vec<_> = new.members(self.owner(call)).map(|(_, it)| it).filter(|it| is_rival(it)).collect();
        let (mut written, mut given) = (Vec::new(), Vec::new());
        for (place, (argument, wanted)) in call.arguments.iter().zip(target.parameters()).enumerate() {
            let is_rest = target.is_varargs() && place + 1 == count;
            match argument {
                Expression::Array(elements) if is_rest && !elements.contains(&Expression::Null) => {
                    let element = wanted.strip_suffix("[]")?;
                    let elements = elements.iter().map(|it| self.write(it, element)).collect::<Option<Vec<_>>>()?;
                    // One array among them would be taken for all of them, and an overload for so many would win.
                    let has_overloads = new.members(self.owner(call)).filter(|it| it.1.name == target.name).count() > 1;
                    (!has_overloads && elements.iter().all(|(_, kind)| !kind.ends_with(']') && kind != OBJECT))
                        .then_some(())?;
                    written.extend(elements.into_iter().map(|(source, _)| source));
                    continue;
                }
                Expression::Parameter(last) if old.is_varargs() && last + 1 == old.parameters().len() && !is_rest => {
                    return None;
                }
                _ => {}
            }
            let (mut source, kind) = self.write(argument, wanted)?;
            new.converts(&kind, wanted).then_some(())?;
            let is_open = is_rest || rivals.iter().any(|rival| rival.parameters()[place] != *wanted);
            // With inferred type arguments, several overloads can fit.
            if is_open && source.starts_with("new ") && source.contains("<>") {
                return None;
            }
            if *argument == Expression::Null && is_open {
                let element = wanted.trim_end_matches("[]");
                let name = if element.contains('.') { format!("{{{{{element}}}}}") } else { element.to_owned() };
                source = format!("({name}{}) null", &wanted[element.len()..]);
            }
            // Where the old body widened a value, the same source could pick another overload.
            given.push((kind, matches!(argument, Expression::Parameter(_))));
            written.push(source);
        }
        for rival in rivals {
            let pairs = || given.iter().zip(rival.parameters());
            let is_wider =
                target.parameters().iter().zip(rival.parameters()).all(|(own, other)| new.converts(own, other));
            if !is_wider && pairs().all(|((kind, _), other)| new.converts(kind, other)) {
                return None;
            }
            // A caller's argument can be of a narrower type than the old parameter, or a lambda that fits both.
            let may_take = |((kind, is_callers), other): (&(String, bool), &String)| {
                let is_interface = |name| new.class(name).is_some_and(|class| class.flags.has(Flags::INTERFACE));
                new.converts(kind, other)
                    || *is_callers && (new.converts(other, kind) || is_interface(kind) && is_interface(other))
            };
            self.is_exact.set(self.is_exact.get() && (is_wider || !pairs().all(may_take)));
        }
        Some(written.join(", "))
    }
}
