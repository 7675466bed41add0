//! Reads a body that is one expression out of its bytecode, in which each name and overload is already resolved.

use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{LiteralConstant, Loadable, MemberRef};
use serde::{Deserialize, Serialize};

use super::model::{CONSTRUCTOR, Member, source_name, types_in};
use crate::language::java::Primitive;

pub const SYNCHRONIZED: u16 = 0x20;
/// Of a body that is worth inlining.
const MOST_OPCODES: usize = 32;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Expression {
    This,
    /// From 0.
    Parameter(usize),
    Null,
    /// Also a `boolean` or a `char`, as the parameter that takes it says.
    Integer(i32),
    /// Any other literal, as source.
    Literal(String),
    Class(String),
    /// The elements of a new array, which only stands for trailing arguments.
    Array(Vec<Self>),
    /// The value of a call, which is cast to this type.
    Cast(Box<Self>),
    Use(Box<Use>),
}

/// A call, a `new`, or the reading of a static field. `this(…)` is a constructor's call on [`Expression::This`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Use {
    pub receiver: Option<Expression>,
    pub owner: String,
    pub name: String,
    /// `None` for a field.
    pub parameters: Option<Vec<String>>,
    pub result: String,
    pub arguments: Vec<Expression>,
}

impl Use {
    fn of(member: &MemberRef) -> Option<Self> {
        let mut types = types_in(&member.name_and_type.descriptor);
        Some(Self {
            receiver: None,
            owner: source_name(&member.class_name),
            name: member.name_and_type.name.replace("<init>", CONSTRUCTOR),
            result: types.pop()?,
            parameters: member.name_and_type.descriptor.starts_with('(').then_some(types),
            arguments: Vec::new(),
        })
    }

    fn operands(&self) -> impl Iterator<Item = &Expression> {
        self.receiver.iter().chain(&self.arguments)
    }

    /// What the compiler adds, and adds again where the expression is inlined.
    fn is_boxing(&self) -> bool {
        let primitive = Primitive::boxed_by(&self.owner).map(Primitive::keyword);
        self.name == "valueOf" && primitive.is_some_and(|it| self.parameters.as_deref() == Some(&[it.to_owned()]))
    }
}

/// The static fields that an initialiser sets to another static field.
pub fn aliases(code: &[(usize, Opcode)]) -> Vec<(String, Expression)> {
    let mut aliases = Vec::new();
    let starts = std::iter::once(true).chain(code.iter().map(|(_, opcode)| matches!(opcode, Opcode::Putstatic(_))));
    let is_set_once = |field: &MemberRef| {
        let sets = |(_, it): &&(usize, Opcode)| matches!(it, Opcode::Putstatic(it) if it.name_and_type.name == field.name_and_type.name);
        code.iter().filter(sets).count() == 1
    };
    for (pair, _) in code.windows(2).zip(starts).filter(|(_, starts_statement)| *starts_statement) {
        if let [(_, Opcode::Getstatic(value)), (_, Opcode::Putstatic(field))] = pair
            && let Some(value) = Use::of(value).filter(|_| is_set_once(field))
        {
            aliases.push((field.name_and_type.name.to_string(), Expression::Use(value.into())));
        }
    }
    aliases
}

fn literal(constant: &Loadable) -> Option<Expression> {
    let source = match constant {
        Loadable::ClassInfo(name) if !name.starts_with('[') => return Some(Expression::Class(source_name(name))),
        Loadable::LiteralConstant(LiteralConstant::Integer(value)) => return Some(Expression::Integer(*value)),
        Loadable::LiteralConstant(LiteralConstant::Long(value)) => format!("{value}L"),
        Loadable::LiteralConstant(LiteralConstant::Float(value)) if value.is_finite() => format!("{value:?}f"),
        Loadable::LiteralConstant(LiteralConstant::Double(value)) if value.is_finite() => format!("{value:?}"),
        // Nothing in it may need an escape, in Java or in a template.
        Loadable::LiteralConstant(LiteralConstant::String(text))
            if text.len() <= 60
                && text.chars().all(|it| it.is_ascii_alphanumeric() || " .,:;/*-_=+@#%".contains(it)) =>
        {
            format!("\"{text}\"")
        }
        _ => return None,
    };
    Some(Expression::Literal(source))
}

impl Expression {
    /// `None` unless the code only evaluates one call or reads one static field. `class` is in the class file's form.
    pub fn of_body(code: &[(usize, Opcode)], member: &Member, parameters: &[String], class: &str) -> Option<Self> {
        use Opcode::*;
        let mut slots = Vec::from_iter((!member.is_static()).then_some(Self::This));
        for (place, name) in parameters.iter().enumerate() {
            let width = if ["long", "double"].contains(&name.as_str()) { 2 } else { 1 };
            slots.extend(std::iter::repeat_n(Self::Parameter(place), width));
        }
        let ((_, Areturn | Ireturn | Lreturn | Freturn | Dreturn | Return), steps) = code.split_last()? else {
            return None;
        };
        let (mut stack, mut statement) = (Vec::new(), None);
        for (_, opcode) in steps.get(..).filter(|steps| steps.len() < MOST_OPCODES)? {
            if statement.is_some() {
                return None;
            }
            let value = match opcode {
                Aload(slot) | Iload(slot) | Lload(slot) | Fload(slot) | Dload(slot) => {
                    slots.get(usize::from(*slot))?.clone()
                }
                AconstNull => Self::Null,
                IconstM1 => Self::Integer(-1),
                Iconst0 => Self::Integer(0),
                Iconst1 => Self::Integer(1),
                Iconst2 => Self::Integer(2),
                Iconst3 => Self::Integer(3),
                Iconst4 => Self::Integer(4),
                Iconst5 => Self::Integer(5),
                Bipush(value) => Self::Integer((*value).into()),
                Sipush(value) => Self::Integer((*value).into()),
                Lconst0 => Self::Literal("0L".into()),
                Lconst1 => Self::Literal("1L".into()),
                Fconst0 => Self::Literal("0f".into()),
                Fconst1 => Self::Literal("1f".into()),
                Dconst0 => Self::Literal("0.0".into()),
                Dconst1 => Self::Literal("1.0".into()),
                Ldc(constant) | LdcW(constant) | Ldc2W(constant) => literal(constant)?,
                Getstatic(field) => Self::Use(Use::of(field)?.into()),
                // The constructor's call makes the object, and an array is filled where it lies.
                New(_) => {
                    stack.push(Self::Null);
                    continue;
                }
                Dup if matches!(stack.last(), Some(Self::Null | Self::Array(_))) => continue,
                Anewarray(_) if let Self::Integer(size @ 0..8) = stack.pop()? => {
                    Self::Array(vec![Self::Null; size as usize])
                }
                Aastore => {
                    let (value, place) = (stack.pop()?, stack.pop()?);
                    let (Self::Integer(place), Self::Array(elements)) = (place, stack.last_mut()?) else { return None };
                    *elements.get_mut(usize::try_from(place).ok()?)? = value;
                    continue;
                }
                Checkcast(_) => match stack.pop()? {
                    Self::Null => Self::Null,
                    value => Self::Cast(value.into()),
                },
                Pop | Pop2 => {
                    statement = stack.pop();
                    continue;
                }
                Invokestatic(target) | Invokevirtual(target) | Invokeinterface(target, _) | Invokespecial(target) => {
                    let mut call = Use::of(target)?;
                    call.arguments = stack.split_off(stack.len().checked_sub(call.parameters.as_ref()?.len())?);
                    // Kotlin checks each parameter for null, as the target then does too.
                    if call.owner == "kotlin.jvm.internal.Intrinsics" && call.name.contains("Parameter") {
                        continue;
                    }
                    if !matches!(opcode, Invokestatic(_)) {
                        call.receiver = Some(stack.pop()?);
                    }
                    let is_new = call.name == CONSTRUCTOR && call.receiver == Some(Self::Null);
                    // A caller can write neither `super.m()` nor `super(…)` for it.
                    let is_own_constructor = call.name == CONSTRUCTOR && target.class_name == class;
                    if is_new {
                        (call.receiver, call.result) = (None, call.owner.clone());
                    } else if matches!(opcode, Invokespecial(_)) && !is_own_constructor {
                        return None;
                    }
                    if call.result == "void" {
                        statement = Some(Self::Use(call.into()));
                        continue;
                    }
                    match &call.arguments[..] {
                        [boxed @ Self::Parameter(_)] if call.is_boxing() => boxed.clone(),
                        _ => Self::Use(call.into()),
                    }
                }
                _ => return None,
            };
            stack.push(value);
        }
        let mut values = statement.into_iter().chain(stack);
        values.next().filter(|value| values.next().is_none() && matches!(value, Self::Use(_) | Self::Cast(_)))
    }

    /// The expression with these in the place of `this` and the parameters.
    pub fn with(&self, this: Option<&Self>, arguments: &[Self]) -> Option<Self> {
        let all = |list: &[Self]| list.iter().map(|it| it.with(this, arguments)).collect::<Option<Vec<_>>>();
        Some(match self {
            Self::This => this?.clone(),
            Self::Parameter(place) => arguments.get(*place)?.clone(),
            Self::Array(elements) => Self::Array(all(elements)?),
            Self::Cast(value) => Self::Cast(value.with(this, arguments)?.into()),
            Self::Use(call) => {
                let receiver = match &call.receiver {
                    Some(receiver) => Some(receiver.with(this, arguments)?),
                    None => None,
                };
                Self::Use(Use { receiver, arguments: all(&call.arguments)?, ..(**call).clone() }.into())
            }
            constant => constant.clone(),
        })
    }

    /// Whether `value` is this expression with something in the place of each parameter, which is noted in `arguments`.
    pub fn matches(&self, value: &Self, arguments: &mut [Option<Self>]) -> bool {
        match (self, value) {
            (Self::Parameter(place), _) => {
                arguments.get_mut(*place).is_some_and(|it| it.replace(value.clone()).is_none())
            }
            (Self::Use(own), Self::Use(other)) => {
                (&own.owner, &own.name, &own.parameters, own.receiver.is_some())
                    == (&other.owner, &other.name, &other.parameters, other.receiver.is_some())
                    && own.operands().zip(other.operands()).all(|(own, other)| own.matches(other, arguments))
            }
            _ => self == value && self.inputs().iter().all(|input| **input == Self::This),
        }
    }

    /// Each use of `this` and of a parameter, in the order of evaluation.
    pub fn inputs(&self) -> Vec<&Self> {
        match self {
            Self::This | Self::Parameter(_) => vec![self],
            Self::Array(elements) => elements.iter().flat_map(Self::inputs).collect(),
            Self::Cast(value) => value.inputs(),
            Self::Use(call) => call.operands().flat_map(Self::inputs).collect(),
            _ => Vec::new(),
        }
    }
}
