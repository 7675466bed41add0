//! The functions of test files, with what each asserts.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use portwright_engine::Node;
use rayon::prelude::*;

use super::assertions::{self, Assertion, called, last_name};
use super::guards::{self, is_function};
use super::spelling::{self, Spelling};
use super::{Family, callbacks, is_test_path, with_tree};
use crate::text::one_line;

const CLASSES: [&str; 2] = ["class_declaration", "class_definition"];
const EXITS: [&str; 3] = ["return_statement", "break_statement", "continue_statement"];
const LONGEST_SHOWN: usize = 120;

/// A function's class and name. In JavaScript these are the titles of its suites and its own.
/// Both are empty for the code of a file that is in no function.
pub type Key = (String, String);

/// A value that is given to a variable.
#[derive(Debug, Clone)]
pub struct Value {
    pub name: String,
    pub literals: Spelling,
    /// Whether it is made of literals alone.
    pub is_constant: bool,
    pub shown: String,
}

/// With the functions inside it. Overloads, and tests of one title, count as one.
#[derive(Debug, Clone)]
pub struct Function {
    pub family: Family,
    pub line: usize,
    /// Each with its place among those of the file.
    pub assertions: Vec<(usize, Assertion)>,
    /// The names in its assertions and their guards.
    pub names: BTreeSet<String>,
    /// Those that are given to these names.
    pub values: Vec<Value>,
    pub is_empty: bool,
    /// The names that it uses, each with whether a condition stands round that use.
    pub uses: BTreeSet<(String, bool)>,
}

#[derive(Debug, Clone, Default)]
pub struct SourceFile {
    /// Empty unless it is a test file.
    pub functions: BTreeMap<Key, Function>,
    /// The names that it gives a meaning to, if they look like those of assertions. Each has its line and its text.
    pub definitions: Vec<(String, usize, String)>,
}

/// Source files by their paths.
#[derive(Debug, Clone, Default)]
pub struct Suite(pub BTreeMap<String, SourceFile>);

impl Suite {
    /// Of (path, text) pairs.
    pub fn of(files: &[(String, String)]) -> Self {
        Self(files.par_iter().filter_map(|(path, text)| Some((path.clone(), SourceFile::of(path, text)?))).collect())
    }

    pub fn functions(&self) -> impl Iterator<Item = (&String, &Key, &Function)> {
        self.0.iter().flat_map(|(path, file)| file.functions.iter().map(move |(key, function)| (path, key, function)))
    }

    pub fn function(&self, path: &str, key: &Key) -> Option<&Function> {
        self.0.get(path)?.functions.get(key)
    }
}

impl SourceFile {
    pub fn of(path: &str, text: &str) -> Option<Self> {
        with_tree(path, text, |tree, family| Self {
            functions: if is_test_path(path) { functions(tree.root(), family) } else { BTreeMap::new() },
            definitions: tree.root().descendants().filter_map(|node| definition(node, family)).collect(),
        })
    }

    /// Each with its place among those of the file.
    pub fn assertions(&self) -> impl Iterator<Item = &(usize, Assertion)> {
        self.functions.values().flat_map(|function| &function.assertions)
    }
}

/// The nodes of one function, or of the code outside all functions, by what they are to its assertions.
#[derive(Default)]
struct Parts<'t> {
    owner: Option<Node<'t>>,
    assertions: Vec<(usize, Node<'t>)>,
    exits: Vec<Node<'t>>,
    uses: BTreeSet<(String, bool)>,
}

fn functions(root: Node, family: Family) -> BTreeMap<Key, Function> {
    let mut all = vec![Parts::default()];
    // By name, each with the place in `all` of the only function that sees it.
    let mut values = HashMap::<_, Vec<(Option<usize>, Value)>>::new();
    let (mut count, mut last_assertion) = (0, None::<Node>);
    let helpers = helpers(root);
    for node in root.descendants() {
        let is_inside = |parts: &Parts| parts.owner.is_some_and(|owner| owner.contains(node));
        if !all.last().is_some_and(is_inside) && is_owner(node) {
            all.push(Parts { owner: Some(node), ..Parts::default() });
        }
        let at = if all.last().is_some_and(is_inside) { all.len() - 1 } else { 0 };
        let asserts = assertions::starts_assertion(node) || assertions::hands_over(node, &helpers);
        if asserts && !last_assertion.is_some_and(|outer| is_part_of(node, outer)) {
            all[at].assertions.push((count, node));
            (count, last_assertion) = (count + 1, Some(assertions::whole(node)));
        } else if EXITS.contains(&node.kind()) || guards::RAISES.contains(&node.kind()) {
            all[at].exits.push(node);
        } else if node.is_leaf() && node.kind().ends_with("identifier") && !names_its_parent(node) {
            all[at].uses.insert((node.text().to_owned(), guards::is_conditional(node)));
        } else if let Some((target, value)) = assignment(node) {
            let is_set_up = all[at].owner.is_some_and(|owner| key_of(owner).1.to_lowercase().starts_with("set"));
            let is_shared = at == 0 || (is_set_up && last_name(target) != target.text());
            let value = Value::of(last_name(target), value, node);
            values.entry(last_name(target)).or_default().push(((!is_shared).then_some(at), value));
        }
    }

    let mut functions = BTreeMap::<Key, Function>::new();
    for (at, Parts { owner, assertions, exits, uses }) in all.into_iter().enumerate() {
        let key = owner.map(key_of).unwrap_or_default();
        let line = owner.map_or(1, |owner| owner.tree().text().position(owner.start()).line);
        let function = functions.entry(key).or_insert_with(|| Function {
            family,
            line,
            assertions: Vec::new(),
            names: BTreeSet::new(),
            values: Vec::new(),
            is_empty: owner.is_some(),
            uses: BTreeSet::new(),
        });
        function.is_empty &= owner.is_some_and(is_empty);
        function.uses.extend(uses);
        let mut named = BTreeSet::new();
        for (place, node) in assertions {
            let guards = [guards::around(node, owner), guards::exits_before(node, &exits)].concat();
            named.extend(guards::names_in(assertions::whole(node)).map(str::to_owned));
            named.extend(guards.iter().flat_map(|guard| guard.names.iter().cloned()));
            function.assertions.push((place, Assertion::at(node, guards, family)));
        }
        let visible = named.iter().filter_map(|name| values.get(name.as_str())).flatten();
        let visible = visible.filter(|(only, _)| only.is_none_or(|only| only == at));
        function.values.extend(visible.map(|(_, value)| value.clone()));
        function.names.extend(named);
    }
    functions
}

/// The names of a file's functions that hold an assertion, but for those that set a test up or tear it down.
fn helpers(root: Node<'_>) -> BTreeSet<&str> {
    let holders = root.descendants().filter(|&node| assertions::starts_assertion(node)).flat_map(Node::ancestors);
    let named = holders
        .filter(|&node| is_function(node))
        .filter_map(|it| if it.field_name() == "value" { it.parent() } else { Some(it) });
    let names = named.filter_map(|it| it.field("name")).map(Node::text);
    names.filter(|name| !["setup", "teardown"].iter().any(|start| name.to_lowercase().starts_with(start))).collect()
}

fn is_owner(node: Node) -> bool {
    callbacks::test_title(node).is_some()
        || (is_function(node) && node.field("name").is_some() && node.kind() != "function_expression")
}

fn key_of(owner: Node) -> Key {
    let name_of = |node: Node| node.field("name").map_or("", Node::text).to_owned();
    (
        owner.ancestor(&CLASSES).map_or_else(|| callbacks::suite_titles(owner), name_of),
        callbacks::test_title(owner).map_or_else(|| name_of(owner), str::to_owned),
    )
}

/// Whether a name is that of the function that it stands in, and so no use of it.
fn names_its_parent(name: Node) -> bool {
    name.field_name() == "name" && name.parent().is_some_and(is_function)
}

/// Whether `inner` is evaluated as a part of the assertion `outer`, and not in a function that it passes on.
fn is_part_of(inner: Node, outer: Node) -> bool {
    outer.contains(inner) && !inner.ancestors().take_while(|&node| outer.contains(node)).any(is_function)
}

/// The target and the value.
fn assignment(node: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    match node.kind() {
        "assignment" | "assignment_expression" => node.field("left").zip(node.field("right")),
        "variable_declarator" => node.field("name").zip(node.field("value")),
        _ => None,
    }
}

impl Value {
    fn of(name: &str, value: Node, statement: Node) -> Self {
        // Java spells a list as a call.
        let is_plain =
            |name: &str| ["Arrays", "asList", "List", "of", "Collections", "emptyList", "String"].contains(&name);
        Self {
            name: name.to_owned(),
            literals: Spelling::literals(value),
            is_constant: guards::names_in(value).all(is_plain) && !value.descendants().any(is_function),
            shown: one_line(statement.text(), LONGEST_SHOWN),
        }
    }
}

fn is_empty(function: Node) -> bool {
    let does_nothing = |statement: &Node| {
        let is_inert = |node: Node| matches!(node.kind(), "string" | "ellipsis");
        statement.is_comment()
            || statement.kind() == "pass_statement"
            || (statement.kind() == "expression_statement" && statement.named_children().all(is_inert))
    };
    let statements = function.field("body").into_iter().flat_map(Node::named_children);
    let first = statements.into_iter().find(|statement| !does_nothing(statement));
    first.is_none_or(|first| first.kind() == "return_statement" && first.named_child(0).is_none())
}

/// A function, an assignment or a patch that could take the place of a library's assertion.
fn definition(node: Node, family: Family) -> Option<(String, usize, String)> {
    const PATCHES: [&str; 7] = ["setattr", "patch", "object", "stub", "spyOn", "method", "defineProperty"];
    let name = if let Some((target, value)) = assignment(node) {
        let (name, source) = (last_name(target), last_name(value));
        let is_alias =
            name == source || spelling::is_rename(family, name, source) || spelling::is_rename(family, source, name);
        let is_library = value.text().starts_with("require(") && !value.text().contains("./");
        Some(name).filter(|_| !is_alias && !is_library)?
    } else if is_function(node) {
        node.field("name")?.text()
    } else {
        called(node).filter(|&name| PATCHES.contains(&last_name(name)))?;
        let string = node.field("arguments")?.named_children().find(|&argument| spelling::is_string(argument))?;
        string.text().trim_end_matches(['\'', '"']).rsplit(['.', '\'', '"']).next()?
    };
    let is_asserting = assertions::is_asserting_name(name) || name.to_lowercase().ends_with("equal");
    is_asserting.then(|| {
        let shown = one_line(node.text(), LONGEST_SHOWN);
        (name.to_owned(), node.tree().text().position(node.start()).line, shown)
    })
}
