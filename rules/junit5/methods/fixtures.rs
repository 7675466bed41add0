//! `@Before`, `@After`, `@BeforeClass` and `@AfterClass`.

use std::sync::Arc;

use portwright_engine::{Context, Meta, Node, Refusal, Rule, Safety};

use crate::junit5::model::names::{self, AFTER_CLASS, BEFORE, BEFORE_CLASS, FIX_METHOD_ORDER};
use crate::junit5::model::{Runner, Source, TestClass, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Outcome};

#[derive(Clone, Copy)]
struct Kind {
    old: &'static str,
    new: &'static str,
    /// What takes its place in a suite. Only those that are static have one.
    in_suite: Option<&'static str>,
    /// The name of a method that calls several in order.
    caller: &'static str,
}

const KINDS: [Kind; 4] = [
    Kind { old: BEFORE, new: "BeforeEach", in_suite: None, caller: "setUpInOrder" },
    Kind { old: names::AFTER, new: "AfterEach", in_suite: None, caller: "tearDownInOrder" },
    Kind { old: BEFORE_CLASS, new: "BeforeAll", in_suite: Some("BeforeSuite"), caller: "setUpAllInOrder" },
    Kind { old: AFTER_CLASS, new: "AfterAll", in_suite: Some("AfterSuite"), caller: "tearDownAllInOrder" },
];

pub fn rule() -> Arc<dyn Rule> {
    let message = "Fixtures get Jupiter's annotations, and so do their overrides. Where Jupiter would run them in \
        another order, one new fixture calls them in the old one.";
    let meta = Meta::new("junit5-fixtures", Safety::Safe, message).examples(include_str!("fixtures.examples.yml"));
    source_rule(meta, check)
}

fn check(source: Source, context: &mut Context) {
    for class in source.classes().filter(|class| !class.is_junit3()) {
        for kind in KINDS {
            let own = class.methods_with(kind.old);
            // Under `Enclosed` the outer class is never made, so these never ran.
            let is_idle = class.runner() == Some(Runner::Enclosed) && kind.in_suite.is_none();
            let has_caller = !is_idle && kind.needs_caller(class);
            if has_caller {
                context.report(own[0], kind.add_caller(class, &own));
            }
            for annotation in own.iter().filter_map(|method| source.annotation(*method, kind.old)) {
                let rename = || write::rename_annotation(source, annotation, &kind.annotation(class));
                context
                    .report(annotation, if is_idle || has_caller { Ok(write::delete(annotation)) } else { rename() });
            }
            for method in class.methods() {
                if let Some(outcome) = kind.check_override(class, method) {
                    context.report(method, outcome);
                }
            }
        }
    }
}

impl Kind {
    fn annotation(self, class: TestClass) -> String {
        match self.in_suite.filter(|_| class.runner() == Some(Runner::Suite)) {
            Some(name) => format!("org.junit.platform.suite.api.{name}"),
            None => format!("org.junit.jupiter.api.{}", self.new),
        }
    }

    fn is_setup(self) -> bool {
        matches!(self.old, BEFORE | BEFORE_CLASS)
    }

    /// Both sort a class's fixtures by the hash of their names, but JUnit 4 then reverses those that set up.
    /// And an override that bears no annotation ran in the place of the method that it overrides.
    fn needs_caller(self, class: TestClass) -> bool {
        let own = class.methods_with(self.old);
        let moves = |below: &TestClass| {
            let is_bare = |method: Node| below.source.annotation(method, self.old).is_none();
            let overrides = below.methods().filter(|method| is_bare(*method));
            let mut overridden = overrides.filter_map(|method| below.inherited(method, self.old));
            let mut between = below.lineage().take_while(|other| *other != class);
            overridden.any(|(owner, _)| owner == class)
                && (own.len() > 1 || between.any(|other| !other.methods_with(self.old).is_empty()))
        };
        match own.len() {
            0 => false,
            2.. if self.is_setup() || is_sorted_by_name(class) => true,
            _ => self.in_suite.is_none() && class.family()[1..].iter().any(moves),
        }
    }

    fn add_caller(self, class: TestClass, fixtures: &[Node]) -> Outcome {
        if !self.is_setup() && fixtures.len() > 1 {
            let reason = "Jupiter would run these in another order, and each must run even if another fails";
            return Err(Refusal::new("fixture-order", reason));
        }
        let mut names: Vec<_> = fixtures.iter().map(|method| syntax::name(*method)).collect();
        names
            .sort_by_key(|name| std::cmp::Reverse((if is_sorted_by_name(class) { 0 } else { hash_code(name) }, *name)));
        let clauses = fixtures.iter().filter_map(|method| method.child_of_kind("throws"));
        let mut thrown: Vec<_> = clauses.flat_map(Node::named_children).map(Node::text).collect();
        thrown.sort_unstable();
        thrown.dedup();
        let throws = if thrown.is_empty() { String::new() } else { format!(" throws {}", thrown.join(", ")) };
        let name = class.free_name(self.caller, |above| self.needs_caller(above));
        let modifiers = if self.in_suite.is_some() { "public static" } else { "public" };
        let calls: String = names.iter().map(|name| format!("\n\t{name}();")).collect();
        let template = format!("@{{{{{}}}}}\n{modifiers} void {name}(){throws} {{{calls}\n}}", self.annotation(class));
        write::add_before(class.source, fixtures[0], &template, &[])
    }

    fn check_override<'a>(self, class: TestClass<'a>, method: Node<'a>) -> Option<Outcome> {
        let (above, _) = class.inherited(method, self.old)?;
        let (name, owner) = (syntax::name(method), above.name());
        let is_annotated = class.source.annotation(method, self.old).is_some();
        let refuse = |code, reason: String| Some(Err(Refusal::new(code, reason)));
        match (is_annotated, self.needs_caller(above)) {
            (true, _) if self.in_suite.is_some() => refuse(
                "hidden-fixture",
                format!("`{name}` hides a static fixture of {owner}, which Jupiter would run too"),
            ),
            (true, true) => refuse(
                "fixture-order",
                format!(
                    "`{name}` takes one of the fixtures of {owner} out of their order; merge those into one method"
                ),
            ),
            (false, false) if self.in_suite.is_none() => {
                Some(write::annotate(class.source, method, &format!("@{{{{{}}}}}", self.annotation(class)), &[]))
            }
            _ => None,
        }
    }
}

/// `@FixMethodOrder` sorts fixtures too.
fn is_sorted_by_name(class: TestClass) -> bool {
    let order = class.lineage().find_map(|class| class.source.annotation(class.node(), FIX_METHOD_ORDER));
    order.is_some_and(|order| order.text().contains("NAME_ASCENDING"))
}

/// Java's `String.hashCode`.
fn hash_code(text: &str) -> i32 {
    text.encode_utf16().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}
