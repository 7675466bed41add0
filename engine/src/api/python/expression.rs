//! A function that only gives one expression, which a caller can write in the place of the call.

use super::constants::children;
use super::definitions::dotted;
use super::lookup::{Found, is_public};
use super::model::{Expression, Parameter, Reference};
use super::module::Reader;
use super::names::Comparison;
use crate::api::{Evidence, EvidenceKind, Finding, Operation, parent};
use crate::syntax::Node;

const LONGEST: usize = 100;
/// They only compute, so an expression may call them.
const PURE_BUILTINS: &str = "abs bool bytes dict float frozenset int iter len list max min set sorted str sum tuple";
const PLAIN_KINDS: &str = "call argument_list subscript tuple list parenthesized_expression unary_operator not_operator \
                           binary_operator comparison_operator integer float true false none";
const RECEIVER: &str = "$SELF";

struct Writer<'r, 't> {
    reader: &'r Reader<'t>,
    body: Node<'t>,
    parameters: &'r [Parameter],
    written: Expression,
}

/// `None` if it holds anything but the parameters, public names, operators and short literals.
pub fn read<'t>(reader: &Reader<'t>, value: Node<'t>, body: Node<'t>, parameters: &[Parameter]) -> Option<Expression> {
    let are_required = parameters.iter().all(|Parameter(name, default)| default.is_none() && !name.starts_with('*'));
    (are_required && value.text().len() <= LONGEST && !value.text().contains(['\n', '#'])).then_some(())?;
    let mut writer = Writer { reader, body, parameters, written: Expression::default() };
    writer.write(value)?;
    // A constant, or an argument that comes back as it was, is what is left of a function that no longer works.
    let does_something = !writer.written.references.is_empty() || value.named_children().next().is_some();
    (does_something && !value.kind().ends_with("string")).then_some(writer.written)
}

impl<'t> Writer<'_, 't> {
    fn write(&mut self, node: Node<'t>) -> Option<()> {
        if let Some(name) = dotted(node) {
            return self.name(node, name);
        }
        match node.kind() {
            "attribute" => {
                self.write(node.field("object")?)?;
                self.written.text += &format!(".{}", node.field("attribute").filter(|it| is_public(it.text()))?.text());
            }
            "keyword_argument" => {
                self.written.text += &format!("{}=", node.field("name")?.text());
                self.write(node.field("value")?)?;
            }
            "string" => {
                let inner = node.text().strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])?;
                inner.chars().all(|it| it.is_ascii_alphanumeric() || "_- .".contains(it)).then_some(())?;
                self.written.text += node.text();
            }
            kind => {
                PLAIN_KINDS.split(' ').find(|it| *it == kind)?;
                let mut done = 0;
                for part in children(node) {
                    self.written.text += &node.text()[done..part.start() - node.start()];
                    self.write(part)?;
                    done = part.end() - node.start();
                }
                self.written.text += &node.text()[done..];
            }
        }
        Some(())
    }

    fn name(&mut self, node: Node<'t>, name: &str) -> Option<()> {
        let (first, rest) = name.split_at(name.find('.').unwrap_or(name.len()));
        let place = self.parameters.iter().position(|it| it.0 == first);
        let Expression { text, references } = &mut self.written;
        match place {
            _ if first == "cls" || (first == "self" || place.is_some()) && !is_public(rest) => return None,
            Some(place) => *text += &format!("$A{}{rest}", place + 1),
            None if first == "self" => {
                references.extend(rest.split('.').nth(1).map(|member| Reference::Member(member.to_owned())));
                *text += &format!("{RECEIVER}{rest}");
            }
            None => {
                *text += &format!("{{{{{}}}}}", references.len());
                references.push(self.reader.reference(node, self.body)?);
            }
        }
        Some(())
    }
}

impl Comparison<'_> {
    /// The rule that writes out what `path` gives. For a method, `class` is what the new release calls its class.
    pub fn by_expression(&self, path: &str, class: Option<&str>) -> Option<Finding> {
        let old = self.old.index.find(path).function()?;
        self.history.iter().enumerate().find_map(|(place, release)| {
            let Found::Defined(definition) = release.index.find(path) else { return None };
            let function = release.index.find(path).function().filter(|it| !it.is_wrapped)?;
            let Expression { text, references } = function.expression.as_ref()?;
            let is_alike = function.parameters == old.parameters && function.is_property == old.is_property;
            (is_alike && (class.is_some() || !text.contains(RECEIVER))).then_some(())?;
            let mut text = text.clone();
            for (number, reference) in references.iter().enumerate() {
                let name = match (reference, release.index.follow(reference, definition.module)) {
                    (Reference::Member(name), _) => {
                        self.new.index.member(&self.new.index.find(class?), name).entry()?;
                        continue;
                    }
                    (_, Found::Foreign(name)) => {
                        let is_pure = |it: &str| name.strip_prefix("builtins.") == Some(it);
                        PURE_BUILTINS.split(' ').any(is_pure).then_some(name)?
                    }
                    (_, found) => self.survivor(place, &found, parent(path))?,
                };
                text = text.replace(&format!("{{{{{number}}}}}"), &format!("{{{{{name}}}}}"));
            }
            let holes = Vec::from_iter((1..=old.parameters.len()).map(|number| format!("$A{number}")));
            let arguments = if old.is_property { String::new() } else { format!("({})", holes.join(", ")) };
            let shape = match class {
                Some(class) => format!("({RECEIVER}: {class}){}{arguments}", &path[parent(path).len()..]),
                None => format!("{{{{{path}}}}}{arguments}"),
            };
            let mut shown = text.replace("{{", "").replace("}}", "").replace(RECEIVER, "self");
            holes.iter().zip(&old.parameters).rev().for_each(|(hole, it)| shown = shown.replace(hole, &it.0));
            let said = format!("In {} it only gives `{shown}`.", release.version);
            let rule = Finding::rule(
                path,
                Operation::Replace,
                text,
                Evidence::new(EvidenceKind::Forwards, &release.version, said),
            );
            Some(Finding { shape: Some(shape), ..rule })
        })
    }
}
