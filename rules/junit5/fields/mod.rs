//! The fields that bear `@Rule` or `@ClassRule`.

mod expected_exception;
mod output_capture;
mod resources;
mod temporary_folder;
mod test_name;
mod timeout;

use std::sync::Arc;

use portwright_engine::language::java::Meaning;
use portwright_engine::{Change, Context, Edit, Node, Refusal, Rule};

pub use resources::becomes_callbacks;

use super::model::names::{self, CLASS_RULE, RULE};
use super::model::{Runner, Source, TestClass, syntax};
use super::write::{self, Outcome};

const OUTPUT_CAPTURE: &str = "org.springframework.boot.test.system.OutputCaptureRule";

/// The rules whose whole declaration is written anew.
const REWRITTEN: [&str; 6] = [
    names::EXPECTED_EXCEPTION,
    names::TEMPORARY_FOLDER,
    names::TEST_NAME,
    names::TIMEOUT,
    names::MOCKITO_RULE,
    OUTPUT_CAPTURE,
];

pub fn rules() -> Vec<Arc<dyn Rule>> {
    vec![
        expected_exception::rule(),
        temporary_folder::rule(),
        test_name::rule(),
        timeout::rule(),
        output_capture::rule(),
        resources::rule(),
    ]
}

pub fn rewrites_whole<'a>(source: Source<'a>, declaration: Node<'a>) -> bool {
    RuleField::at(source, declaration).is_some_and(|field| REWRITTEN.contains(&field.kind().as_str()))
}

#[derive(Clone, Copy)]
pub struct RuleField<'a> {
    pub class: TestClass<'a>,
    pub declaration: Node<'a>,
    annotation: Node<'a>,
    written_type: Node<'a>,
    name: Node<'a>,
    pub value: Option<Node<'a>>,
}

impl<'a> RuleField<'a> {
    /// `None` for a method, and for a declaration of several fields.
    fn at(source: Source<'a>, declaration: Node<'a>) -> Option<Self> {
        let declarator = declaration.field("declarator").filter(|_| declaration.fields("declarator").count() == 1)?;
        Some(Self {
            class: source.class_holding(declaration)?,
            declaration,
            annotation: source.rule_annotation(declaration)?,
            written_type: declaration.field("type")?,
            name: declarator.field("name")?,
            value: declarator.field("value"),
        })
    }

    fn declarations(source: Source<'a>) -> impl Iterator<Item = Node<'a>> {
        source.annotated(RULE).chain(source.annotated(CLASS_RULE)).map(|(_, declaration)| declaration)
    }

    /// Reports what `rewrite` makes of each rule in `source` whose type has the full name `kind`.
    pub fn rewrite_each(source: Source<'a>, kind: &str, context: &mut Context, rewrite: impl Fn(Self) -> Outcome) {
        let fields = Self::declarations(source).filter_map(|declaration| Self::at(source, declaration));
        for field in fields.filter(|field| field.kind() == kind) {
            context.report(field.declaration, field.check_is_single().and_then(|()| rewrite(field)));
        }
    }

    /// The full name of its type.
    fn kind(self) -> String {
        let class = self.class.source.java().class_of(self.written_type);
        class.map_or_else(|_| self.written_type.text().to_owned(), |class| class.name().to_owned())
    }

    fn is_for_class(self) -> bool {
        self.class.source.annotation(self.declaration, CLASS_RULE).is_some()
    }

    fn check_is_single(self) -> Result<(), Refusal> {
        let is_for_test = self.class.source.annotation(self.declaration, RULE).is_some();
        if is_for_test && syntax::is(self.declaration, "static") {
            return Err(self.refusal("is static, and yet applies to each test"));
        }
        if self.class.is_junit3() || self.class.runner() == Some(Runner::Suite) {
            return Err(self.refusal("is in a TestCase or a suite, where Jupiter would treat it otherwise"));
        }
        Ok(())
    }

    pub fn refusal(self, predicate: &str) -> Refusal {
        Refusal::new("rule-usage", format!("the rule `{}` {predicate}", self.name.text()))
    }

    /// The expressions that read it, in its class and the subclasses.
    pub fn uses(self) -> Vec<Node<'a>> {
        let is_it = |node: &Node| match self.class.source.java().meaning(*node) {
            Ok(Meaning::Member(member)) => {
                member.definition().is_some_and(|it| it.file == self.name.file() && it.name == self.name.range())
            }
            Ok(_) => false,
            Err(_) => true,
        };
        let is_namesake =
            |node: &Node| node.kind() == "identifier" && node.field_name() != "name" && node.text() == self.name.text();
        let whole = |node: Node<'a>| node.parent().filter(|_| node.field_name() == "field").unwrap_or(node);
        let nodes = self.class.family_sources().into_iter().flat_map(|source| source.root().descendants());
        nodes.filter(is_namesake).map(whole).filter(is_it).collect()
    }

    /// Whether its value is `new` without arguments or a body.
    fn is_plainly_made(self) -> bool {
        self.value.is_some_and(|value| {
            value.kind() == "object_creation_expression"
                && syntax::arguments(value).is_empty()
                && value.child_of_kind("class_body").is_none()
        })
    }

    /// Gives it another type, and takes its value and `final` away.
    fn retype(self, template: &str) -> Outcome {
        let value = self.value.map(|value| {
            Change::from(Edit::new(value.file(), self.name.end()..value.end(), [])).releasing_names_in(value)
        });
        let fixed = syntax::modifier(self.declaration, "final").map(write::delete);
        let change = write::replace(self.class.source, self.written_type, template, &[])?;
        Ok(change.and(value.unwrap_or_default()).and(fixed.unwrap_or_default()))
    }
}
