//! The project's own rules, `ErrorCollector`, and the rules that Jupiter has nothing for.

use std::sync::Arc;

use portwright_engine::{Change, Context, Edit, Meta, Node, Refusal, Rule, Safety};

use super::{REWRITTEN, RuleField};
use crate::junit5::groups::is_rule;
use crate::junit5::model::names::{self, ERROR_COLLECTOR, EXTERNAL_RESOURCE, VERIFIER};
use crate::junit5::model::{Source, TestClass, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

/// The methods that a rule overrides, and when Jupiter must call them.
const HOOKS: [(&str, &str, &str); 3] =
    [("before", "before", "Before"), ("after", "after", "After"), ("verify", "after", "After")];

pub fn rule() -> Arc<dyn Rule> {
    let message = "A subclass of `ExternalResource` or `Verifier` implements Jupiter's callbacks, and its fields get \
        `@RegisterExtension`. For `ErrorCollector`, and for a resource that is anonymous, extended or called by hand, \
        a small extension is written into the project. Any other rule keeps its class hierarchy on JUnit 4.";
    let meta = Meta::new("junit5-rules", Safety::Review, message)
        .corner("Jupiter calls `afterEach` even if `beforeEach` or the test has failed.")
        .examples(include_str!("resources.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for declaration in RuleField::declarations(source) {
        match RuleField::at(source, declaration) {
            Some(field) if REWRITTEN.contains(&field.kind().as_str()) => {}
            Some(field) => context.report(declaration, register(field)),
            None => context.leftover(
                declaration,
                "rule-usage",
                "Jupiter registers an extension only from a field of its own",
            ),
        }
    }
    for class in source.classes().filter(|class| becomes_callbacks(*class)) {
        context.report(class.site(), implement_callbacks(class));
    }
}

/// The project's class that `field` holds, if that is a resource or a verifier.
fn own_rule(field: RuleField<'_>) -> Option<TestClass<'_>> {
    let source = field.class.source;
    let class = source.java().class_of(field.written_type).ok()?;
    let definition = class.definition()?;
    Source::involved(source.project, definition.file)?
        .classes()
        .find(|it| it.site().range() == definition.name && is_rule(*it))
}

fn is_resource(field: RuleField) -> bool {
    own_rule(field).is_some() || field.kind() == EXTERNAL_RESOURCE
}

fn register(field: RuleField) -> Outcome {
    let (source, kind) = (field.class.source, field.kind());
    let made = field.value.and_then(|value| source.java().type_of(value).ok());
    let is_own = made.as_ref().and_then(|made| made.class()).is_some_and(|class| class.definition().is_some());
    let becomes_extension = match kind.as_str() {
        ERROR_COLLECTOR => field.is_plainly_made() && !field.is_for_class(),
        EXTERNAL_RESOURCE => is_own,
        _ => own_rule(field).is_some(),
    };
    if !becomes_extension {
        let reason = format!("Jupiter cannot run the rule {kind}; it needs an extension in its place");
        return Err(Refusal::new("unknown-rule", reason));
    }
    field.check_is_single()?;
    let mut template = "@{{org.junit.jupiter.api.extension.RegisterExtension}}".to_owned();
    if let Some(rank) = rank(field) {
        template += &format!("{}@{{{{org.junit.jupiter.api.Order}}}}({rank})", write::separator(field.annotation));
    }
    write::replace(source, field.annotation, &template, &[])
}

/// Its place among the resources of its class, if there are several. JUnit 4 sorts fields by name, those of a
/// subclass first, and puts the last outermost unless `order` says otherwise.
fn rank(field: RuleField) -> Option<usize> {
    let fields = field.class.members("field_declaration").filter_map(|it| RuleField::at(field.class.source, it));
    let mut peers: Vec<_> = fields.filter(|it| is_resource(*it) && it.is_for_class() == field.is_for_class()).collect();
    let order = |it: &RuleField| syntax::element(it.annotation, "order").and_then(syntax::integer).unwrap_or(-1);
    peers.sort_by_key(|it| (order(it), std::cmp::Reverse(it.name.text())));
    peers.iter().position(|it| it.declaration == field.declaration).filter(|_| peers.len() > 1).map(|at| at + 1)
}

fn fields_of(rule: TestClass<'_>) -> impl Iterator<Item = RuleField<'_>> {
    let fields = Source::all(rule.source.project).flat_map(|source| {
        RuleField::declarations(source).filter_map(move |declaration| RuleField::at(source, declaration))
    });
    fields.filter(move |field| own_rule(*field) == Some(rule))
}

fn hooks(rule: TestClass<'_>) -> impl Iterator<Item = (Node<'_>, &'static str, &'static str)> {
    HOOKS.into_iter().filter_map(move |(old, method, callback)| {
        let is_verifier = rule.outside_base() == Some(VERIFIER);
        Some((rule.method(old).filter(|_| is_verifier == (old == "verify"))?, method, callback))
    })
}

/// Whether only JUnit calls the class's hooks, and always for the same span, so that they can be renamed.
pub fn becomes_callbacks(rule: TestClass) -> bool {
    if !is_rule(rule) || rule.parent().is_some() || rule.family().len() > 1 || hooks(rule).next().is_none() {
        return false;
    }
    let java = rule.source.java();
    let fields: Vec<_> = fields_of(rule).collect();
    let is_hook = |call: Node| {
        hooks(rule).any(|(hook, ..)| syntax::name(hook) == syntax::name(call)) && syntax::arguments(call).is_empty()
    };
    let throws_anything =
        |call: Node| java.checked_exceptions(call).is_ok_and(|all| all.iter().any(|it| it.is("java.lang.Throwable")));
    // One that is made elsewhere may be used as an `ExternalResource`, and one with a body extends it.
    let homes: Vec<_> = fields.iter().map(|field| field.declaration).chain([rule.node()]).collect();
    let is_other_use = |node: Node| {
        let is_at_home = || homes.iter().any(|home| home.file() == node.file() && home.contains(node));
        node.kind() == "object_creation_expression"
            && node.field("type").is_some_and(|made| names::simple(made.text()) == rule.name())
            && (node.child_of_kind("class_body").is_some() || !is_at_home())
    };
    fields.windows(2).all(|pair| pair[0].is_for_class() == pair[1].is_for_class())
        && hooks(rule).all(|(hook, ..)| syntax::is(hook, "protected") && !syntax::calls(hook).any(throws_anything))
        && !syntax::calls(rule.node()).any(is_hook)
        && !fields.iter().flat_map(|field| field.uses()).filter_map(syntax::call_on).any(is_hook)
        && !Source::all(rule.source.project).flat_map(|source| source.root().descendants()).any(is_other_use)
}

fn implement_callbacks(rule: TestClass) -> Outcome {
    let source = rule.source;
    let span = if fields_of(rule).any(RuleField::is_for_class) { "All" } else { "Each" };
    let (mut change, mut interfaces) = (Change::default(), Vec::new());
    for (hook, method, callback) in hooks(rule) {
        interfaces.push(format!("{{{{org.junit.jupiter.api.extension.{callback}{span}Callback}}}}"));
        let context =
            if syntax::words(hook.text()).any(|word| word == "context") { "extensionContext" } else { "context" };
        let parameters = "({{org.junit.jupiter.api.extension.ExtensionContext}} $0)";
        let list =
            hook.field("parameters").map(|list| write::replace(source, list, parameters, &[context])).transpose()?;
        let throwable =
            hook.child_of_kind("throws").and_then(|clause| clause.named_children().find(|it| it.text() == "Throwable"));
        let edits = [
            syntax::modifier(hook, "protected").map(|it| Edit::replace(it, "public")),
            hook.field("name").map(|it| Edit::replace(it, format!("{method}{span}"))),
            throwable.map(|it| Edit::replace(it, "Exception")),
        ];
        change = change.and(Change::from_iter(edits.into_iter().flatten())).and(list.unwrap_or_default());
    }
    let clause = rule.node().field("superclass").unwrap_or(rule.site());
    let others = rule.node().field("interfaces").and_then(|interfaces| interfaces.named_child(0));
    let template = format!("implements {}{}", interfaces.join(", "), if others.is_some() { ", " } else { "" });
    let range = clause.start()..others.map_or(clause.end(), Node::start);
    Ok(change
        .and(Edit::new(clause.file(), range, write::code(source, clause, &template, &[])?))
        .releasing_names_in(clause))
}
