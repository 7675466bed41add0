use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Resolver;
use portwright_engine::{Answer, Change, Context, Edit, Literals, Meta, Native, Node, Refusal, Rule, Safety};

use super::definitions::is_library_member;
use super::entry::runs_only_on_2;
use crate::python3::aim::new_version;
use crate::python3::writing::{arguments, call_of, is_positional, rename, resolve};

enum Becomes {
    Method(&'static str),
    /// With `$O` for the object, and `$A` and `$B` for the arguments.
    Code(&'static str),
}

use Becomes::{Code, Method};

/// Each method, a word that its file must hold (as the name alone is too common), and what it becomes.
const METHODS: &[(&str, &str, Becomes)] = &[
    ("assertEquals", "", Method("assertEqual")),
    ("assertNotEquals", "", Method("assertNotEqual")),
    ("assertAlmostEquals", "", Method("assertAlmostEqual")),
    ("assertNotAlmostEquals", "", Method("assertNotAlmostEqual")),
    ("assert_", "self.assert_", Method("assertTrue")),
    ("assertItemsEqual", "", Method("assertCountEqual")),
    ("assertRaisesRegexp", "", Method("assertRaisesRegex")),
    ("assertRegexpMatches", "", Method("assertRegex")),
    ("assertNotRegexpMatches", "", Method("assertNotRegex")),
    ("assertDictContainsSubset", "", Code("$O.assertLessEqual($A.items(), $B.items())")),
    ("failIf", "", Method("assertFalse")),
    ("failIfEqual", "", Method("assertNotEqual")),
    ("failIfAlmostEqual", "", Method("assertNotAlmostEqual")),
    ("failUnless", "", Method("assertTrue")),
    ("failUnlessEqual", "", Method("assertEqual")),
    ("failUnlessAlmostEqual", "", Method("assertAlmostEqual")),
    ("failUnlessRaises", "", Method("assertRaises")),
    ("readfp", "onfig", Method("read_file")),
    ("isAlive", "hread", Method("is_alive")),
    ("tostring", "array", Method("tobytes")),
    ("fromstring", "import array", Method("frombytes")),
    ("getiterator", "", Method("iter")),
    ("getchildren", "ElementTree", Code("list($O)")),
    ("xreadlines", "", Code("$O")),
    ("unescape", "HTMLParser()", Code("{{html.unescape}}($A)")),
];

pub(super) fn handles(method: &str) -> bool {
    METHODS.iter().any(|(old, ..)| *old == method)
}

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "The standard library no longer has this method under its old name.";
    let meta = Meta::new("removed-methods", Safety::Safe, message).examples(include_str!("methods.examples.yml"));
    Native::on_nodes(meta, &[PYTHON], &["identifier"], Literals::any_word(METHODS.iter().map(|(name, ..)| name)), check)
        .shared()
}

fn check(name: Node, context: &mut Context) {
    let Some((old, clue, becomes)) = METHODS.iter().find(|(old, ..)| *old == name.text()) else { return };
    let Some((resolver, name)) = resolve(context, name).filter(|_| name.field_name() == "attribute") else { return };
    let Some((method, object)) = name.parent().and_then(|method| Some((method, method.field("object")?))) else {
        return;
    };
    if !name.tree().text().contains(clue) || is_of_module(resolver, object) || runs_only_on_2(resolver, name) {
        return;
    }
    let outcome = match (is_library_member(resolver, object, old), becomes) {
        (Answer::No, _) => return,
        (Answer::Unknown(reason), _) => Err(Refusal::new("unknown", format!("{reason}; the library's is gone"))),
        (Answer::Yes, Method(new)) => Ok(rename(name, *new).into()),
        (Answer::Yes, Code(code)) => called(method, object, code, context),
    };
    context.report(name, outcome);
}

/// Whether this is a function of a module, such as `saxutils.unescape`.
fn is_of_module(resolver: Resolver, object: Node) -> bool {
    resolver.full_name(object).is_some_and(|name| {
        !name.starts_with("builtins.") && !name.starts_with("sys.std") && !name.ends_with("TestCase")
    }) && resolver.variable(object).is_none_or(|variable| {
        variable.first_binding().kind == portwright_engine::language::python::BindingKind::Import
    })
}

fn called(method: Node, object: Node, code: &str, context: &Context) -> Result<Change, Refusal> {
    let wanted = ["$A", "$B"].iter().filter(|hole| code.contains(**hole)).count();
    let given = call_of(method).map(|call| (call, arguments(call)));
    let Some((call, given)) =
        given.filter(|(_, given)| given.len() == wanted && given.iter().all(|each| is_positional(*each)))
    else {
        return Err(Refusal::new(
            "removed-name",
            format!("this method is not in Python {}; write `{code}`", new_version(context.project())),
        ));
    };
    if code == "$O" {
        return Ok(Edit::new(call.file(), object.end()..call.end(), []).into());
    }
    let captures: Vec<_> = ["O", "A", "B"].into_iter().zip([object].into_iter().chain(given).map(Into::into)).collect();
    context
        .fill(call, code, &captures)
        .map(|change| if code.contains("$O") { change } else { change.releasing_names_in(object) })
}
