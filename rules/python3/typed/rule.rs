//! The shape that these rules share.

use std::sync::Arc;

use portwright_engine::fix::Value;
use portwright_engine::language::PYTHON;
use portwright_engine::language::python::types::{Step, Types, call_of};
use portwright_engine::language::python::{Only, Resolver, Scopes};
use portwright_engine::{Change, Context, Edit, Literals, Meta, Native, Node, Part, Refusal, Rule};

use crate::python3::{is_python, writing};

/// `None` where nothing needs doing.
pub(super) type Outcome = Option<Result<Change, Refusal>>;

pub(super) fn change(change: impl Into<Change>) -> Outcome {
    Some(Ok(change.into()))
}

pub(super) fn leftover(code: &str, reason: impl Into<String>) -> Outcome {
    Some(Err(Refusal::new(code, reason)))
}

/// What a rule may ask.
#[derive(Clone, Copy)]
pub(super) struct View<'c, 'p> {
    pub context: &'c Context<'p>,
    pub resolver: Resolver<'p>,
    pub types: Types<'p>,
}

impl<'c, 'p> View<'c, 'p> {
    fn new(context: &'c Context<'p>) -> Self {
        Self { context, resolver: Resolver::new(context.project()), types: Types::new(context.project()) }
    }

    pub fn symbol(self, site: Node, name: &str) -> Result<Part, Refusal> {
        writing::symbol(self.context, site, name)
    }

    /// `function(node)`.
    pub fn call(self, function: &str, node: Node) -> Result<Change, Refusal> {
        Ok(around(node, [self.symbol(node, function)?, "(".into()], ")").into())
    }

    /// Rewrites `site` by a template, whose captures are `$A`, `$B` and so on.
    pub fn fill(self, site: Node<'p>, template: &str, nodes: &[Node<'p>]) -> Result<Change, Refusal> {
        let captures: Vec<_> =
            ["A", "B", "C", "D"].into_iter().zip(nodes.iter().map(|&node| Value::Node(node))).collect();
        self.context.fill(site, template, &captures)
    }

    /// The call of a builtin, from its name.
    pub fn builtin_call(self, name: Node<'p>) -> Option<Node<'p>> {
        call_of(name).filter(|_| self.resolver.is_builtin(name))
    }

    /// A leftover that the types of these expressions would decide.
    pub fn undecided(self, nodes: &[Node], code: &str, reason: impl Into<String>) -> Outcome {
        nodes.iter().for_each(|&node| self.types.note_undecided(node));
        leftover(code, reason)
    }
}

/// Puts text round an expression, so that the whole binds as tightly as a call.
pub(super) fn around(node: Node, before: impl IntoIterator<Item = Part>, after: impl Into<Part>) -> Edit {
    let text = node.tree().text();
    let joins_word =
        text[..node.start()].ends_with(|last: char| last.is_alphanumeric()) && !text[..node.start()].ends_with("print");
    let parts = joins_word.then(|| " ".into()).into_iter().chain(before).chain([node.into(), after.into()]);
    Edit::new(node.file(), node.range(), parts).enclosing().keeping_shape()
}

/// `node.suffix`, with the parentheses that it needs.
pub(in crate::python3) fn suffixed(node: Node, suffix: &str) -> Edit {
    match PYTHON.is_primary(node) && node.kind() != "concatenated_string" {
        true => around(node, [], suffix),
        false => around(node, ["(".into()], format!("){suffix}")),
    }
}

/// `site if test else other`, in parentheses unless it stands alone.
pub(in crate::python3) fn conditional(site: Node, after: String) -> Edit {
    let parent = site.parent().map_or("", Node::kind);
    let stands_alone = matches!(
        parent,
        "assignment" | "return_statement" | "argument_list" | "keyword_argument" | "parenthesized_expression"
    );
    let (open, close) = if stands_alone { ("", "") } else { ("(", ")") };
    around(site, [Part::from(open)], format!("{after}{close}"))
}

/// Adds an argument at the end of a call.
pub(super) fn appended(call: Node, argument: &str) -> Option<Edit> {
    let list = call.field("arguments").filter(|list| list.kind() == "argument_list")?;
    let (at, comma) = list.named_children().last().map_or((list.start() + 1, ""), |last| (last.end(), ", "));
    Some(Edit::text(call.file(), at..at, format!("{comma}{argument}")))
}

/// For the `name` of `object.name`: the object and the attribute.
pub(super) fn as_attribute(name: Node) -> Option<(Node, Node)> {
    let attribute = name.parent().filter(|_| name.field_name() == "attribute")?;
    Some((attribute.field("object")?, attribute))
}

/// Whether evaluating an expression twice does no harm.
pub(in crate::python3) fn is_simple(node: Node) -> bool {
    node.descendants().all(|part| !PYTHON.has_effect(part) && !part.text().starts_with('`'))
        && !node.text().contains(['\n', '\r'])
}

/// An expression as a leftover's reason quotes it.
pub(super) fn quoted(node: Node) -> String {
    const LONGEST: usize = 48;
    let line = node.text().lines().next().unwrap_or("");
    let shown = &line[..line.floor_char_boundary(LONGEST)];
    format!("`{shown}{}`", if shown.len() < node.text().len() { "…" } else { "" })
}

type CheckNode = for<'c, 'p> fn(Node<'p>, View<'c, 'p>) -> Outcome;
type CheckStep = for<'c, 'p> fn(Node<'p>, Step, View<'c, 'p>) -> Outcome;

/// Looks at the identifiers that are one of these words.
pub(super) fn on_names(meta: Meta, words: &[&str], check: CheckNode) -> Arc<dyn Rule> {
    on_nodes(meta, &["identifier"], Literals::any_word(words), check)
}

/// For names that Python 3 lacks, which are wrong in a file of any dialect.
pub(super) fn on_removed(meta: Meta, kinds: &[&'static str], words: &[&str], check: CheckNode) -> Arc<dyn Rule> {
    in_any_dialect(meta, kinds, Literals::any_word(words), check)
}

pub(super) fn on_nodes(meta: Meta, kinds: &[&'static str], literals: Literals, check: CheckNode) -> Arc<dyn Rule> {
    in_any_dialect(meta.old_dialect_only(), kinds, literals, check)
}

pub(super) fn in_any_dialect(
    meta: Meta,
    kinds: &[&'static str],
    literals: Literals,
    check: CheckNode,
) -> Arc<dyn Rule> {
    let check = move |node: Node, context: &mut Context| {
        if let Some(scopes) = Resolver::new(context.project()).scopes(node) {
            check_unless_new(scopes.own(node), check, context);
        }
    };
    Native::on_nodes(meta, &[PYTHON], kinds, literals, check).preparing(Types::prepare).shared()
}

/// What this run has written is Python 3 already.
fn check_unless_new<'p>(node: Node<'p>, check: CheckNode, context: &mut Context<'p>) {
    let view = View::new(context);
    let is_new =
        context.written_by(node.field("operator").unwrap_or(node)).is_some() || view.types.original(node).is_none();
    if !is_new && !node.has_error() {
        report(node, check(node, view), context);
    }
}

/// Like [`on_nodes`], for a detector. It first asks the input, which is parsed already, and so spares most edited files a parse.
pub(super) fn detecting(meta: Meta, kinds: &'static [&'static str], words: &[&str], check: CheckNode) -> Arc<dyn Rule> {
    let meta = meta.language(PYTHON).old_dialect_only();
    let rule = Native::on_files(meta, is_python, Literals::any_word(words), move |file, context| {
        let nodes = |file| {
            let all = Scopes::of(file).into_iter().flat_map(|scopes| scopes.tree().root().descendants());
            all.filter(|node| kinds.contains(&node.kind()))
        };
        let input = context.project().input();
        let view = View { resolver: Resolver::new(input), ..View::new(context) };
        if input.files().nth(file.id().index()).is_some_and(|before| nodes(before).any(|it| check(it, view).is_some()))
        {
            nodes(file).for_each(|node| check_unless_new(node, check, context));
        }
    });
    rule.shared()
}

/// Looks at the expressions where bytes and text must be kept apart.
pub(super) fn on_steps(meta: Meta, check: CheckStep) -> Arc<dyn Rule> {
    let meta = meta.language(PYTHON).old_dialect_only();
    let rule = Native::on_files(meta, is_python, Literals::none(), move |file, context| {
        let Some(scopes) = Scopes::of(file) else { return };
        for (node, step) in Types::new(context.project()).steps_in(scopes) {
            report(node, check(node, *step, View::new(context)), context);
        }
    });
    rule.preparing(Types::prepare).shared()
}

fn report<'p>(node: Node<'p>, outcome: Outcome, context: &mut Context<'p>) {
    let Some(outcome) = outcome else { return };
    match (Resolver::new(context.project()).only_on(node), &outcome) {
        // Python 3 never runs this, so only its undefined names are worth an edit.
        (Some(Only::Python2 | Only::Neither), Ok(_))
            if matches!(node.text(), "unicode" | "basestring" | "unichr" | "xrange")
                && context.project().file(node.file()).is_old_dialect() => {}
        (Some(_), _) => return,
        (None, _) => {}
    }
    context.report(node, outcome);
}
