//! The rule `ExpectedException`.

use std::sync::Arc;

use portwright_engine::language::java::Meaning;
use portwright_engine::{Answer, Change, Context, Edit, Meta, Node, Part, Refusal, Rule, Safety};

use super::RuleField;
use crate::junit5::model::names::{EXPECTED_EXCEPTION, TEST};
use crate::junit5::model::{Source, syntax};
use crate::junit5::source_rule::source_rule;
use crate::junit5::write::{self, Expectation, Outcome};
use crate::junit5::{extensions, types};

const METHODS: [&str; 3] = ["expect", "expectMessage", "expectCause"];
const ASSERT_TRUE: &str = "{{org.junit.jupiter.api.Assertions.assertTrue}}";
const ASSERT_THAT: &str = "{{org.hamcrest.MatcherAssert.assertThat}}";

pub fn rule() -> Arc<dyn Rule> {
    let message = "What follows a test's expectations goes into `assertThrows`. Where a helper, a fixture or a branch \
        sets them, a small extension is written into the project to take the rule's place.";
    let meta = Meta::new("junit5-expected-exception", Safety::Review, message)
        .corner(
            "An expected message is now computed after the exception, and an exception from a fixture no \
            longer counts.",
        )
        .examples(include_str!("expected_exception.examples.yml"));
    source_rule(meta, |source: Source, context: &mut Context| {
        RuleField::rewrite_each(source, EXPECTED_EXCEPTION, context, rewrite);
    })
}

fn rewrite(field: RuleField) -> Outcome {
    let value = field.value.filter(|value| syntax::name(*value) == "none" && !field.is_for_class());
    let value = value.ok_or_else(|| field.refusal("is not made by `none()` alone"))?;
    let uses = field.uses();
    let mut calls = uses.iter().filter_map(|used| syntax::call_on(*used));
    if let Some(other) = calls.find(|call| !METHODS.contains(&syntax::name(*call))) {
        return Err(field.refusal(&format!("is asked for `{}`, which Jupiter has nothing for", syntax::name(other))));
    }
    let method_of = |node: &Node| node.ancestor(&["method_declaration"]).map(|method| (method.file(), method.id()));
    let tests = uses.chunk_by(|one, next| method_of(one) == method_of(next)).map(|uses| Test::read(field, uses));
    let (mut change, mut needs_extension) = (Change::default(), false);
    let tests: Vec<_> = tests.collect();
    // What a fixture or a helper expects adds to what the test does, so those tests cannot be told apart.
    let is_elsewhere = |used: &Node| {
        used.ancestor(&["method_declaration"]).is_none_or(|it| field.class.source.annotation(it, TEST).is_none())
    };
    let helpers: Vec<_> =
        uses.iter().filter(|used| is_elsewhere(used)).map(|used| used.ancestor(&["method_declaration"])).collect();
    for test in tests {
        match test.filter(|test| !helpers.iter().any(|helper| test.may_run(*helper))) {
            Some(test) => change = change.and(test.rewrite()?),
            None => needs_extension = true,
        }
    }
    if !needs_extension {
        return Ok(change.and(write::delete_member(field.declaration)));
    }
    let source = field.class.source;
    Ok(change
        .and(write::replace(source, field.annotation, "@{{org.junit.jupiter.api.extension.RegisterExtension}}", &[])?)
        .and(extensions::replace(source, field.written_type, EXPECTED_EXCEPTION, "$EXTENSION")?)
        .and(extensions::replace(source, value, EXPECTED_EXCEPTION, "new $EXTENSION()")?))
}

/// What one call expects.
enum Expected<'a> {
    Class(Node<'a>),
    MessagePart(Node<'a>),
    /// A matcher, and what is asked of the exception to get its subject.
    Matching(Node<'a>, &'static str),
}

/// A test whose expectations are statements of its body, and stand together.
struct Test<'a> {
    source: Source<'a>,
    method: Node<'a>,
    expecting: Vec<Node<'a>>,
    expected: Vec<Expected<'a>>,
    covered: Vec<Node<'a>>,
}

impl<'a> Test<'a> {
    fn read(field: RuleField<'a>, uses: &[Node<'a>]) -> Option<Self> {
        let (source, method) = (field.class.source.of(uses[0]), uses[0].ancestor(&["method_declaration"])?);
        let annotation = source.annotation(method, TEST)?;
        if syntax::element(annotation, "expected").is_some() || source.class_holding(method)?.calls(method) {
            return None;
        }
        let calls = uses.iter().map(|used| syntax::call_on(*used)).collect::<Option<Vec<_>>>()?;
        let expecting = calls.iter().map(|call| syntax::statement_of(*call)).collect::<Option<Vec<_>>>()?;
        let statements = syntax::statements(method);
        let places =
            expecting.iter().map(|it| statements.iter().position(|other| other == it)).collect::<Option<Vec<_>>>()?;
        let (between, covered) = statements[places[0]..].split_at(places[places.len() - 1] + 1 - places[0]);
        let stands_together =
            between.iter().all(|it| expecting.contains(it) || it.kind() == "local_variable_declaration");
        let expected = calls.iter().map(|call| Expected::read(source, *call)).collect::<Option<_>>()?;
        let test = Self { source, method, expecting, expected, covered: covered.to_vec() };
        let changes_local = test.covered_nodes().filter_map(syntax::assigned).any(|target| test.is_outer_local(target));
        (stands_together && !changes_local).then_some(test)
    }

    /// Whether `helper`, a method that is no test or else an initializer, may run during the test.
    fn may_run(&self, helper: Option<Node<'a>>) -> bool {
        let is_private_helper = |helper: &Node<'a>| {
            let is_call = |call: &Node| syntax::name(*call) == syntax::name(*helper);
            let mut calls = syntax::calls(helper.tree().root()).filter(is_call);
            let is_in_other_test = |call: Node<'a>| {
                call.ancestor(&["method_declaration"])
                    .is_some_and(|it| it != self.method && self.source.annotation(it, TEST).is_some())
            };
            syntax::is(*helper, "private") && calls.all(is_in_other_test)
        };
        !helper.is_some_and(|helper| is_private_helper(&helper))
    }

    fn covered_nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.covered.iter().flat_map(|statement| statement.descendants())
    }

    /// Whether `node` names a variable of the test that is declared before the covered statements.
    fn is_outer_local(&self, node: Node) -> bool {
        let is_before = |at: usize| self.covered.first().is_some_and(|first| at < first.start());
        let is_outer = |meaning| matches!(meaning, Meaning::Local(local) if is_before(local.definition.name.start));
        node.kind() == "identifier" && self.source.java().meaning(node).is_ok_and(is_outer)
    }

    fn free_name(&self, candidates: &[&str]) -> String {
        let is_free = |name: &String| !syntax::words(self.method.text()).any(|word| word == name);
        let numbered = (2..).map(|number| format!("{}{number}", candidates[0]));
        candidates.iter().map(|name| (*name).to_owned()).chain(numbered).find(is_free).unwrap_or_default()
    }

    fn rewrite(&self) -> Outcome {
        let (source, site) = (self.source, self.covered.first().copied().unwrap_or(self.expecting[0]));
        let runs = self.expecting.chunk_by(|one, next| one.next_sibling() == Some(*next));
        let deleted: Change = runs.map(|run| write::delete_lines(run[0], run[run.len() - 1])).collect();
        let (mut before, renamed) = self.copy_changed_locals(site)?;
        let main = self.expected.iter().position(|expected| matches!(expected, Expected::Class(_)));
        let class = match main.map(|at| &self.expected[at]) {
            Some(Expected::Class(literal)) => types::class_literal(source, *literal)?,
            _ => vec!["Throwable.class".into()],
        };
        let (name, mut after) = (self.free_name(&["e", "failure"]), Vec::new());
        for (_, expected) in self.expected.iter().enumerate().filter(|(at, _)| Some(*at) != main) {
            after.extend(expected.check(source, site, &name)?);
        }
        if !after.is_empty() {
            let declared = match &class[..] {
                [Part::Text(literal)] => literal.strip_suffix(".class"),
                _ => None,
            };
            before.push(format!("{} {name} = ", declared.unwrap_or("Throwable")).into());
        }
        if self.covered.is_empty() && !after.is_empty() {
            return Err(Refusal::new("always-fails", "nothing follows the expectation, so nothing can meet it"));
        }
        let body = self.method.field("body").unwrap_or(self.method);
        Ok(Expectation { before, class, after }.wrap(source, body, &self.covered)?.and(deleted).and(renamed))
    }

    /// A lambda can use only variables that never change, so it gets copies of the others.
    fn copy_changed_locals(&self, site: Node) -> Result<(Vec<Part>, Change), Refusal> {
        let changed =
            self.method.descendants().filter_map(syntax::assigned).filter(|target| self.is_outer_local(*target));
        let mut names: Vec<_> = changed.map(Node::text).collect();
        names.sort_unstable();
        names.dedup();
        let (mut declarations, mut edits) = (Vec::new(), Vec::new());
        for name in names {
            let uses: Vec<_> =
                self.covered_nodes().filter(|node| node.text() == name && self.is_outer_local(*node)).collect();
            let Some(&first) = uses.first() else { continue };
            let Meaning::Local(local) = self.source.java().meaning(first)? else { continue };
            let declarator = first.tree().covering(local.definition.name).parent().unwrap_or(first);
            let written =
                declarator.parent().and_then(|declaration| declaration.field("type")).map_or("var", Node::text);
            let dimensions = declarator.field("dimensions").map_or("", Node::text);
            let (initial, rest) = name.split_at(name.ceil_char_boundary(1));
            let copy = self.free_name(&[&format!("final{}{rest}", initial.to_uppercase())]);
            declarations.extend(write::code(
                self.source,
                site,
                "$0$1 $2 = $3;\n",
                &[written, dimensions, &copy, name],
            )?);
            edits.extend(uses.into_iter().map(|used| Edit::replace(used, copy.as_str())));
        }
        Ok((declarations, edits.into_iter().collect()))
    }
}

impl<'a> Expected<'a> {
    /// `None` if the overload cannot be told.
    fn read(source: Source, call: Node<'a>) -> Option<Self> {
        let [argument] = syntax::arguments(call)[..] else { return None };
        let java = source.java();
        let is = |name| match java.type_of(argument) {
            Ok(found) => Some(found.is(name)),
            Err(_) => is_from_hamcrest(source, argument).then_some(false),
        };
        Some(match syntax::name(call) {
            "expect" if argument.kind() == "class_literal" || is("java.lang.Class")? => Self::Class(argument),
            "expect" => Self::Matching(argument, ""),
            "expectMessage" if is("java.lang.String")? => Self::MessagePart(argument),
            "expectMessage" => Self::Matching(argument, ".getMessage()"),
            _ => Self::Matching(argument, ".getCause()"),
        })
    }

    /// The statement that checks it of the exception in `variable`.
    fn check(&self, source: Source, site: Node, variable: &str) -> Result<Vec<Part>, Refusal> {
        let (argument, statement) = match *self {
            Self::Class(class) => (class, format!("{ASSERT_TRUE}($1.isInstance($0))")),
            Self::MessagePart(part) => (part, format!("{ASSERT_TRUE}($0.getMessage().contains($1))")),
            // `assertThat` takes only a matcher of the subject's own type, and the rule took any.
            Self::Matching(matcher, subject) if subject == ".getMessage()" || syntax::name(matcher) == "instanceOf" => {
                (matcher, format!("{ASSERT_THAT}($0{subject}, $1)"))
            }
            Self::Matching(matcher, subject) if matcher.tree().language().is_primary(matcher) => {
                (matcher, format!("{ASSERT_TRUE}($1.matches($0{subject}))"))
            }
            Self::Matching(matcher, subject) => (matcher, format!("{ASSERT_TRUE}(($1).matches($0{subject}))")),
        };
        write::code(source, site, &format!("\n{statement};"), &[variable, argument.text()])
    }
}

fn is_from_hamcrest(source: Source, value: Node) -> bool {
    let name = syntax::name(value);
    let is_imported = |import: Node| {
        let imported = syntax::imported(import);
        let first = value.field("object").or(value.field("type")).map_or(name, Node::text);
        imported.starts_with("org.hamcrest.") && imported.rsplit('.').next() == Some(first)
    };
    source.imports().any(is_imported) || source.java().resolves(value, "org.hamcrest.**") == Answer::Yes
}
