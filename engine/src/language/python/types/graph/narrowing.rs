//! What `isinstance` tests say of a variable.

use crate::language::python::scopes::leaves;
use crate::language::python::types::kinds::Filter;
use crate::language::python::types::{Kinds, call_on, call_taking, last_name, library, positional};
use crate::language::python::{Binding, Resolver, Target, Variable};
use crate::syntax::Node;

/// `isinstance(subject, classes)`, or `type(subject) is classes` and the like.
#[derive(Clone, Copy)]
pub struct TypeTest<'t> {
    pub node: Node<'t>,
    pub subject: Node<'t>,
    pub classes: Node<'t>,
    pub is_negated: bool,
}

impl<'t> TypeTest<'t> {
    pub fn of_subject(subject: Node<'t>) -> Option<Self> {
        let call = call_taking(subject).filter(|&call| positional(call).next() == Some(subject))?;
        match call.field("function")?.text() {
            "isinstance" => Some(Self { node: call, subject, classes: positional(call).nth(1)?, is_negated: false }),
            "type" => {
                let node = call.parent().filter(|parent| parent.kind() == "comparison_operator")?;
                let is_negated = matches!(node.field("operators")?.kind(), "!=" | "<>" | "is not" | "not in");
                Some(Self { node, subject, classes: call.next_named_sibling()?, is_negated })
            }
            _ => None,
        }
    }

    /// The test that lists this class.
    pub fn naming(class: Node<'t>) -> Option<Self> {
        let classes = class.parent().filter(|parent| matches!(parent.kind(), "tuple" | "list")).unwrap_or(class);
        let first = classes.previous_named_sibling()?;
        let subject = if classes.parent()?.kind() == "comparison_operator" { positional(first).next()? } else { first };
        Self::of_subject(subject).filter(|test| test.classes == classes)
    }

    pub fn listed(self) -> Vec<Node<'t>> {
        match self.classes.kind() {
            "tuple" | "list" | "parenthesized_expression" => self.classes.named_children().collect(),
            _ => vec![self.classes],
        }
    }

    /// Whether its `str` stands for bytes as against text: the subject is decoded, or is tested for `unicode` too.
    pub fn str_means_bytes(self) -> bool {
        let statement =
            self.node.ancestor(&["if_statement", "conditional_expression", "function_definition", "module"]);
        let mentions = statement
            .into_iter()
            .flat_map(Node::descendants)
            .filter(|node| node.is_named() && node.range().len() == self.subject.range().len());
        let names_unicode = |test: Self| test.listed().iter().any(|class| class.text() == "unicode");
        !names_unicode(self)
            && mentions.filter(|node| node.text() == self.subject.text()).any(|mention| {
                let decoder = call_on(mention).filter(|&call| last_name(call) == "decode").or_else(|| {
                    call_taking(mention).filter(|&call| last_name(call) == "unicode" && positional(call).count() > 1)
                });
                let is_near = statement.is_some_and(|statement| statement.kind() == "if_statement");
                (decoder.is_some() && self.outcome_at(mention, None) == Some(true))
                    || (is_near && Self::of_subject(mention).is_some_and(names_unicode) && self.listed().len() == 1)
            })
    }

    /// Whether the subject is an instance when `site` runs, if that is known.
    pub fn outcome_at(self, site: Node, variable: Option<Variable>) -> Option<bool> {
        // What is known of the subject when the expression so far is true, and when it is false.
        let (mut if_true, mut if_false) = (Some(!self.is_negated), Some(self.is_negated));
        let mut inner = self.node;
        for outer in self.node.ancestors() {
            let follows = outer.contains(site) && site.start() >= inner.end();
            match outer.kind() {
                "parenthesized_expression" => {}
                "not_operator" => (if_true, if_false) = (if_false, if_true),
                "boolean_operator" => match (outer.child_of_kind("and").is_some(), follows) {
                    (true, true) => return if_true,
                    (false, true) => return if_false,
                    (true, false) => if_false = None,
                    (false, false) => if_true = None,
                },
                "conditional_expression" if outer.named_child(1) == Some(inner) && outer.contains(site) => {
                    return if follows { if_false } else { if_true.filter(|_| !inner.contains(site)) };
                }
                "assert_statement" => return if_true.filter(|_| comes_after(outer, site)),
                "if_statement" | "elif_clause" => return branch_outcome(outer, site, variable, if_true, if_false),
                _ => return None,
            }
            inner = outer;
        }
        None
    }

    /// The kinds that pass the test after the port, and whether those are all.
    fn kinds(self, resolver: Resolver<'t>) -> (Kinds, bool) {
        let mut all = (Kinds::EMPTY, true);
        for target in self.listed().into_iter().flat_map(|class| resolver.targets(class)) {
            let name = if let Target::External(name) = &target { name.as_str() } else { "" };
            let kinds = match name {
                "builtins.basestring" | "types.StringTypes" => Kinds::STRINGS,
                "builtins.str" | "types.StringType" if self.str_means_bytes() => Kinds::BYTES,
                "builtins.str" | "types.StringType" => Kinds::STRINGS,
                "builtins.unicode" | "types.UnicodeType" | "six.text_type" => Kinds::TEXT,
                "" if crate::language::python::Class::of_target(resolver, &target).is_some() => Kinds::OBJECT,
                name => library::function(name).map_or(Kinds::EMPTY, |constructor| constructor.result()),
            };
            all = (all.0 | kinds, all.1 && !kinds.is_empty());
        }
        all
    }
}

fn comes_after(statement: Node, site: Node) -> bool {
    site.start() >= statement.end() && statement.parent().is_some_and(|block| block.contains(site))
}

fn branch_outcome(
    clause: Node,
    site: Node,
    variable: Option<Variable>,
    if_true: Option<bool>,
    if_false: Option<bool>,
) -> Option<bool> {
    let statement = if clause.kind() == "if_statement" { clause } else { clause.parent()? };
    let body = clause.field("consequence")?;
    if statement.contains(site) {
        return if body.contains(site) { if_true } else { if_false.filter(|_| site.start() >= body.end()) };
    }
    // A value that is left behind in a branch does not come out of it.
    let ends_value = |block: Node| {
        let rebinds = |binding: Binding| binding.name.ancestor(&["block"]) == Some(block);
        leaves(block) || variable.is_some_and(|variable| variable.bindings().any(rebinds))
    };
    let parts = statement.named_children().skip(1).map(|part| part.child_of_kind("block").unwrap_or(part));
    let has_else = statement.child_of_kind("else_clause").is_some();
    match comes_after(statement, site) {
        true if parts.clone().take_while(|block| block.start() <= body.start()).all(ends_value) => if_false,
        true if has_else && parts.filter(|block| *block != body).all(ends_value) => if_true,
        _ => None,
    }
}

/// The tests of a variable among its last uses before `site`.
pub(super) fn tests<'t>(variable: Variable<'t>, site: Node<'t>) -> Vec<TypeTest<'t>> {
    const MAX_USES: usize = 96;
    // The test of `a if test else b` comes after `a`.
    let end = site
        .ancestors()
        .take_while(|outer| outer.kind() != "block")
        .filter(|outer| outer.kind() == "conditional_expression")
        .last();
    let uses = variable.uses_within(0..end.unwrap_or(site).end()).rev().take(MAX_USES);
    let arguments = uses.filter(|name| name.parent().is_some_and(|list| list.kind() == "argument_list"));
    let mut found: Vec<_> = arguments.filter_map(TypeTest::of_subject).collect();
    found.reverse();
    found
}

/// What the tests between a binding and a use let through.
pub(super) fn filter<'p>(
    resolver: Resolver<'p>,
    tests: &[TypeTest<'p>],
    binding: Binding<'p>,
    name: Node<'p>,
) -> Filter {
    let mut filter = Filter::ANY;
    for test in tests.iter().filter(|test| binding.name.start() < test.node.start()) {
        let Some(passes) = test.outcome_at(name, resolver.variable(name)) else { continue };
        match test.kinds(resolver) {
            (kinds, true) if passes && !kinds.meets(Kinds::OBJECT) => {
                filter.only = filter.only & (kinds | Kinds::OBJECT);
                filter.assumed = if kinds == Kinds::STRINGS { Kinds::STRING } else { kinds & !Kinds::NATIVE };
            }
            (kinds, true) if passes => filter.only = filter.only & kinds,
            (kinds, _) if !passes => {
                filter.only = filter.only & !(kinds & !(Kinds::OBJECT | Kinds::OTHER | Kinds::MOMENT))
            }
            _ => {}
        }
    }
    filter
}
