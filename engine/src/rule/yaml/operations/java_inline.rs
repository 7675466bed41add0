//! Writes, in the place of a Java member's use, what that member stood for.

use std::sync::LazyLock;

use regex::Regex;

use super::java::Visit;
use super::java_members::MemberRule;
use super::templates::{filled, is_written};
use super::written::MemberName;
use crate::base::{Answer, Refusal};
use crate::edit::Change;
use crate::fix::Value;
use crate::language::java::Primitive;
use crate::syntax::Node;

static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$(\d+)").expect("the pattern is fixed"));
static OWN_MEMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$this((?:\.\w+)?)").expect("the pattern is fixed"));
const THIS: &str = "$this";

/// An error unless `template` writes only arguments that the member has.
pub fn check_template(member: &MemberName, template: &str) -> Result<(), String> {
    let count = if member.parameters.is_empty() { 0 } else { member.each_parameter()?.len() };
    let is_wrong = |hole: &&str| hole[1..].parse().ok().is_none_or(|place: usize| place == 0 || place > count);
    match ARGUMENT.find_iter(template).map(|found| found.as_str()).find(is_wrong) {
        Some(hole) => Err(format!("`{hole}` is no argument of {count}")),
        None if template.trim().is_empty() => Err(format!("`{}` is given nothing to become", member.name)),
        None => Ok(()),
    }
}

impl Visit<'_> {
    /// `site` is a call, a `new`, a field's use, or what else names the member.
    pub fn inlined(&self, rule: &MemberRule, site: Node, template: &str) -> Result<Change, Refusal> {
        let name = &rule.member.name;
        let refusal = |why: &str| Refusal::new("cannot-inline", format!("`{name}` is now `{template}`, and {why}"));
        let is_plain = match site.kind() {
            "method_invocation" => site.field("type_arguments").is_none(),
            "object_creation_expression" => {
                let given = site.field("type").and_then(|stated| stated.child_of_kind("type_arguments"));
                site.children().next().is_some_and(|first| first.kind() == "new")
                    && site.child_of_kind("class_body").is_none()
                    && given.is_none_or(|list| list.named_child(0).is_none())
            }
            "identifier" | "field_access" => {
                let is_label = site.parent().is_some_and(|outer| outer.kind() == "switch_label");
                site.field_name() != "name" && !is_label && !is_written(site)
            }
            _ => false,
        };
        if !is_plain {
            return Err(refusal("this is no plain use of it"));
        }
        let target = self.resolver.target(site).ok();
        let is_listed = |owner: &str| rule.owners.iter().any(|listed| listed == owner);
        if target.as_ref().is_some_and(|it| it.definition().is_some() && !is_listed(it.owner.name())) {
            return Err(refusal("this calls the project's own method that overrides it"));
        }
        let mut captures = Vec::new();
        let mut text = match site.field("object") {
            Some(object) if object.kind() == "super" && template.replace("$this.", "").contains(THIS) => {
                return Err(refusal("`super` is no value"));
            }
            Some(object) => {
                captures.push(("THIS".to_owned(), Value::Node(object)));
                template.replace(THIS, "$THIS")
            }
            None if !template.contains(THIS) => template.to_owned(),
            None if self.inherits_owner(rule, site) => template.replace("$this.", "").replace(THIS, "this"),
            None if target.as_ref().is_some_and(|it| it.is_static()) => {
                let owner = self.new_name(&rule.member.owner, site).unwrap_or(rule.member.owner.clone());
                // A member that was imported statically stays so.
                let symbol = |found: &regex::Captures| format!("{{{{{owner}{}}}}}", &found[1]);
                OWN_MEMBER.replace_all(template, symbol).into_owned()
            }
            None => return Err(refusal("its object is that of an outer class")),
        };
        let arguments: Vec<_> = site.field("arguments").iter().flat_map(|list| list.named_children()).collect();
        let parameters = rule.member.each_parameter().unwrap_or_default();
        let is_array = |last: &Node| self.resolver.type_of(*last).is_ok_and(|found| found.element().is_some());
        let is_spread = arguments.len() != parameters.len()
            || target.is_some_and(|it| it.is_varargs()) && !arguments.last().is_some_and(is_array);
        let fixed = parameters.len().saturating_sub(is_spread.into());
        let rest = format!("${}", fixed + 1);
        let only_ends_calls = template.matches(&rest).count()
            == ["(", ", "].iter().map(|before| template.matches(&format!("{before}{rest})")).count()).sum::<usize>();
        if arguments.len() < fixed || is_spread && !only_ends_calls {
            return Err(refusal("its varargs are not given as an array"));
        }
        text = with_casts(&text, |place| {
            let (wanted, has) =
                (Primitive::named(parameters[place])?, self.resolver.type_of(*arguments.get(place)?).ok()?);
            (has.primitive() != Some(wanted)).then_some(parameters[place])
        });
        captures.extend(
            arguments[..fixed].iter().zip(1..).map(|(&argument, place)| (format!("ARG{place}"), argument.into())),
        );
        captures.extend(is_spread.then(|| (format!("ARG{}", fixed + 1), Value::Nodes(arguments[fixed..].to_vec()))));
        let captures: Vec<_> = captures.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        filled(self.context.project(), site, &text, &captures)
    }

    fn inherits_owner(&self, rule: &MemberRule, site: Node) -> bool {
        let class = self.resolver.enclosing_class(site);
        class.is_some_and(|class| rule.owners.iter().any(|it| self.resolver.inherits(&class, it) == Answer::Yes))
    }
}

/// Turns each `$1` into the capture `$ARG1`. An `int` that was passed for a `double` is cast, since it would
/// otherwise divide differently or choose another overload.
fn with_casts<'c>(template: &str, cast_of: impl Fn(usize) -> Option<&'c str>) -> String {
    let replaced = ARGUMENT.replace_all(template, |found: &regex::Captures| {
        let (number, whole) = (&found[1], found.get_match());
        let is_argument = template[..whole.start()].trim_end().ends_with(['(', ','])
            && template[whole.end()..].trim_start().starts_with([')', ',']);
        match number.parse::<usize>().ok().and_then(|place| cast_of(place - 1)) {
            Some(cast) if is_argument => format!("({cast}) $ARG{number}"),
            Some(cast) => format!("(({cast}) $ARG{number})"),
            None => format!("$ARG{number}"),
        }
    });
    replaced.into_owned()
}
