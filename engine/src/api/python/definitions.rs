//! Reads functions and classes: their parameters, their notices, and what they only forward to.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use regex::Regex;
use xxhash_rust::xxh3::Xxh3;

use super::constants::{Value, children};
use super::model::{Class, Entry, Function, Kind, Parameter, Reference};
use super::module::Reader;
use crate::api::{last_part, notice, only, regex};
use crate::syntax::Node;

/// Sphinx's directive with its paragraph. In the list of parameters it is indented further, and is about one of them.
static DIRECTIVE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^([ \t]*)\.\. deprecated::.*\n(?:[ \t]*\n)?((?:[ \t]*\S.*\n?)*)"));
static ANNOUNCES: LazyLock<Regex> = LazyLock::new(|| regex("(?i)deprecat|futurewarning|removedin|renamed|be removed"));
static ABOUT_KEYWORDS: LazyLock<Regex> = LazyLock::new(|| regex("(?i)arg|param|keyword|kw|positional|option"));
/// Decorators that change nothing of a call.
const NEUTRAL: &str = "staticmethod classmethod property overload final wraps set_module doc Appender Substitution \
                       array_function_dispatch abstractmethod";
/// In statements.
const LONGEST_WRAPPER: usize = 8;
/// A shorter body could be any function's.
const TELLING_TOKENS: usize = 14;

/// The text of a name with dots.
pub fn dotted(node: Node<'_>) -> Option<&str> {
    let is_name = node.text().chars().all(|letter| letter.is_alphanumeric() || ['_', '.'].contains(&letter));
    (["identifier", "attribute"].contains(&node.kind()) && is_name).then(|| node.text())
}

/// A hash of the tokens, in which each of `parameters` is only its place.
pub fn fingerprint<'t>(
    nodes: impl IntoIterator<Item = Node<'t>>,
    parameters: &[Parameter],
    fewest: usize,
) -> Option<u64> {
    let (mut hasher, mut count) = (Xxh3::new(), 0);
    for node in nodes.into_iter().flat_map(Node::descendants) {
        if (node.is_leaf() || node.kind() == "string_content") && !node.is_comment() {
            let place = parameters.iter().position(|it| it.0 == node.text());
            match place.filter(|_| !["attribute", "name"].contains(&node.field_name())) {
                Some(place) => place.hash(&mut hasher),
                None => node.text().hash(&mut hasher),
            }
            count += 1;
        }
    }
    (count >= fewest).then(|| hasher.finish())
}

/// The expression that a statement only consists of.
fn expression_of(statement: Node<'_>) -> Option<Node<'_>> {
    children(statement).next().filter(|_| ["expression_statement", "return_statement"].contains(&statement.kind()))
}

fn docstring(body: Node<'_>) -> Option<Node<'_>> {
    children(body)
        .next()
        .filter(|it| it.kind() == "expression_statement")
        .and_then(expression_of)
        .filter(|it| it.kind() == "string")
}

fn directive(body: Node) -> Option<String> {
    let docstring = docstring(body)?;
    let indentation = docstring.tree().text().indentation(docstring.start());
    let text = docstring.text().trim_end_matches(['"', '\'']);
    let found =
        text.contains(".. deprecated").then(|| DIRECTIVE.captures_iter(text).find(|it| &it[1] == indentation))??;
    // One that follows a `:param` field at the same depth is about a parameter too.
    let is_about_keyword = ["parameter", "argument", "keyword"].iter().any(|word| found[2].contains(word));
    (!is_about_keyword).then(|| notice::plain(&found[2]))
}

fn parameters(function: Node, is_method: bool) -> Vec<Parameter> {
    let parameter = |node: Node| {
        let name = node.field("name").or(children(node).next().filter(|_| node.kind() == "typed_parameter"));
        let default = node.field("value").map(|value| value.text().replace('"', "'").chars().take(40).collect());
        Parameter(name.unwrap_or(node).text().to_owned(), default)
    };
    let all = function.field("parameters").into_iter().flat_map(children).map(parameter).filter(|it| it.0 != "/");
    all.enumerate().filter(|(place, it)| !is_method || *place > 0 || it.0.starts_with('*')).map(|(_, it)| it).collect()
}

/// Whether the call passes each parameter on as it came, and nothing else.
fn passes_on(call: Node, parameters: &[Parameter]) -> bool {
    let arguments = call.field("arguments").filter(|it| it.kind() == "argument_list").into_iter().flat_map(children);
    let passed = arguments.map(|argument| match argument.field("name").zip(argument.field("value")) {
        Some((name, value)) if name.text() == value.text() => name.text(),
        _ => argument.text(),
    });
    passed.eq(parameters.iter().map(|it| it.0.as_str()).filter(|name| *name != "*"))
}

/// Whether a statement does no more than copy one variable to another, perhaps on some condition.
fn only_copies(statement: Node) -> bool {
    match statement.field("consequence").filter(|_| statement.field("alternative").is_none()) {
        Some(block) => children(block).all(only_copies),
        None => expression_of(statement).and_then(|it| it.field("right")).and_then(dotted).is_some(),
    }
}

impl<'t> Reader<'t> {
    /// The message, if `node` is a call that announces a deprecation.
    pub fn warning(&mut self, node: Node<'t>) -> Option<String> {
        let function = node.field("function").filter(|_| node.kind() == "call").and_then(dotted)?;
        let warns = function.contains("warn") || function.contains("deprecat");
        (warns && ANNOUNCES.is_match(node.text())).then(|| self.notice_in(node).unwrap_or_default())
    }

    /// What the strings among a call's arguments say.
    pub fn notice_in(&mut self, call: Node<'t>) -> Option<String> {
        let mut sentences = Vec::new();
        for argument in children(call.field("arguments")?) {
            let Some(text) = self.constants.text(argument.field("value").unwrap_or(argument)) else { continue };
            match argument.field("name").map(Node::text) {
                Some("alternative" | "new_name" | "replacement" | "instead" | "use_instead") if !text.contains(' ') => {
                    sentences.push(format!("Use `{}` instead.", text.trim_matches('`')));
                }
                _ if text.contains(' ') => sentences.push(text),
                _ => {}
            }
        }
        (!sentences.is_empty()).then(|| notice::plain(&sentences.join(" ")))
    }

    /// What a name means in `body`, which may import it.
    pub fn reference(&self, name: Node<'t>, body: Node<'t>) -> Option<Reference> {
        let written = dotted(name)?;
        let (first, rest) = written.split_at(written.find('.').unwrap_or(written.len()));
        if ["self", "cls"].contains(&first) {
            return rest.strip_prefix('.').filter(|it| !it.contains('.')).map(|it| Reference::Member(it.to_owned()));
        }
        let mut imports = children(body).filter(|it| it.kind().starts_with("import")).flat_map(|it| self.imported(it));
        let is_local = || body.descendants().any(|it| it.field_name() == "left" && it.text() == first);
        match imports.find(|(bound, ..)| *bound == first) {
            Some((_, full, _)) => Some(Reference::Imported(full + rest)),
            None => (!is_local()).then(|| Reference::Global(written.to_owned())),
        }
    }

    pub fn definition(&mut self, statement: Node<'t>, is_in_class: bool) -> Option<(&'t str, Entry)> {
        let definition = statement.field("definition").unwrap_or(statement);
        let (name, body) = (definition.field("name")?.text(), definition.field("body")?);
        let decorators =
            statement.named_children().filter(|it| it.kind() == "decorator").filter_map(|it| it.named_child(0));
        let decorators: Vec<_> =
            decorators.map(|it| (last_part(it.field("function").unwrap_or(it).text()), it)).collect();
        let has = |wanted: &str| decorators.iter().any(|(name, _)| name.ends_with(wanted));
        if has("setter") || has("deleter") {
            return None;
        }
        let mut entry = match definition.kind() {
            "class_definition" => self.class(definition, body),
            _ => self.function(definition, body, is_in_class && !has("staticmethod")),
        };
        let mut stated = None;
        for &(name, decorator) in &decorators {
            let is_notice = ["deprecat", "renam"]
                .iter()
                .any(|word| decorator.field("function").unwrap_or(decorator).text().to_lowercase().contains(word));
            match &mut entry.kind {
                Kind::Function(function) if is_notice && ABOUT_KEYWORDS.is_match(name) => {
                    function.renames.extend(self.renamed_keywords(decorator));
                }
                // One overload's notice says nothing of the others.
                _ if is_notice && !has("overload") => stated = self.notice_in(decorator).or(Some(String::new())),
                Kind::Function(function) if name.ends_with("property") => function.is_property = true,
                Kind::Function(function) => function.is_wrapped |= !NEUTRAL.split(' ').any(|it| it == name),
                _ => {}
            }
        }
        let notices = [stated, entry.notice.take(), directive(body)].into_iter().flatten();
        entry.notice = notices.rev().max_by_key(|text| (notice::successor(text).is_some(), !text.is_empty()));
        Some((name, entry))
    }

    /// From `@renamed("old", "new")`, with or without keywords and a version, or from `@renamed(old="new")`.
    fn renamed_keywords(&mut self, decorator: Node<'t>) -> Vec<(String, String)> {
        let (mut names, mut pairs) = (Vec::new(), Vec::new());
        for argument in decorator.field("arguments").into_iter().flat_map(children) {
            let value = self.constants.value(argument.field("value").unwrap_or(argument));
            let key = argument.field("name").map_or("", Node::text);
            // The old keyword's values are translated too.
            if key == "mapping" {
                return Vec::new();
            }
            pairs.extend(value.table().into_iter().flat_map(|table| table.rows));
            // A list of names says which arguments the decorator is about, and renames none.
            let Value::Text(_) = value else { continue };
            let is_name = |text: &&str| text.starts_with(char::is_alphabetic) && !text.contains([' ', '.']);
            if let Some(text) = value.text().filter(is_name) {
                pairs.push((key.to_owned(), text.to_owned()));
                names.push(text.to_owned());
            }
        }
        if let [old, new] = &names[..] {
            pairs.push((old.clone(), new.clone()));
        }
        pairs
    }

    /// The statements that do something but warn, import or document.
    fn effective(&mut self, body: Node<'t>) -> (Vec<Node<'t>>, Option<String>) {
        let (mut statements, mut notice) = (Vec::new(), None);
        for statement in children(body).skip(docstring(body).is_some().into()) {
            match expression_of(statement)
                .filter(|_| statement.kind() != "return_statement")
                .and_then(|it| self.warning(it))
            {
                Some(text) => notice = notice.or(Some(text)),
                None if statement.kind().starts_with("import") || statement.kind() == "pass_statement" => {}
                None => statements.push(statement),
            }
        }
        (statements, notice)
    }

    fn function(&mut self, definition: Node<'t>, body: Node<'t>, is_method: bool) -> Entry {
        let (parameters, (statements, notice)) = (parameters(definition, is_method), self.effective(body));
        let rest = parameters.last().filter(|it| it.0.starts_with("**"));
        let hands_up =
            |it: &Node| it.text().contains(".__init__(") && rest.is_some_and(|rest| it.text().contains(&rest.0));
        let mut function = Function { passes_up: statements.iter().any(hands_up), ..Function::default() };
        let result =
            only(&statements).and_then(|it| expression_of(*it)).filter(|_| !definition.text().starts_with("async"));
        // `yield from items()` gives what `items()` does, and a call that stands alone is made for its effect.
        let result = result.map(|it| it.child_of_kind("from").and(it.named_child(0)).unwrap_or(it));
        if let Some(call) = result.filter(|it| it.kind() == "call" && passes_on(*it, &parameters)) {
            let target = call
                .field("function")
                .filter(|it| parameters.iter().all(|own| it.text().split('.').next() != Some(&own.0)));
            function.forward = target.and_then(|target| self.reference(target, body));
        }
        function.expression = result.and_then(|value| super::expression::read(self, value, body, &parameters));
        if statements.len() <= LONGEST_WRAPPER {
            let calls =
                statements.iter().flat_map(|statement| statement.descendants()).filter(|it| it.kind() == "call");
            let does_more = |call: &Node| {
                statements.len() > 1 || call.parent() != statements.first().copied() || !passes_on(*call, &parameters)
            };
            function.calls = calls
                .filter(does_more)
                .filter_map(|call| Some(last_part(call.field("function")?.text()).to_owned()))
                .collect();
        }
        if ANNOUNCES.is_match(body.text()) {
            let nodes = statements.iter().flat_map(|statement| statement.descendants());
            for node in nodes {
                let Some(text) = self.warning(node).filter(|text| !text.is_empty()) else { continue };
                let beside = node.ancestor(&["block"]).map(|block| self.effective(block).0).unwrap_or_default();
                let copy =
                    |it: Node| Some((dotted(it.field("right")?)?.to_owned(), dotted(it.field("left")?)?.to_owned()));
                function.copies.extend(
                    beside
                        .iter()
                        .flat_map(|it| it.descendants())
                        .filter(|it| it.kind() == "assignment")
                        .filter_map(copy),
                );
                function.conversions.extend((!beside.into_iter().all(only_copies)).then(|| text.clone()));
                function.remarks.push(text);
            }
        }
        let body = fingerprint(
            statements.into_iter().filter(|it| it.kind() != "raise_statement"),
            &parameters,
            TELLING_TOKENS,
        );
        Entry { notice, body, ..Entry::of(Kind::Function(Function { parameters, ..function })) }
    }

    fn class(&mut self, definition: Node<'t>, body: Node<'t>) -> Entry {
        let bases = definition
            .field("superclasses")
            .into_iter()
            .flat_map(children)
            .filter(|it| it.kind() != "keyword_argument");
        let base =
            |node: Node| dotted(node.field("value").unwrap_or(node)).map(|name| Reference::Global(name.to_owned()));
        let mut class = Class { bases: bases.map(base).collect(), ..Class::default() };
        let (statements, _) = self.effective(body);
        class.is_shell = class.bases.len() == 1 && statements.iter().all(|it| self.only_calls_super(*it));
        let holds_members = |node: Node| !node.kind().ends_with("_definition") && node.kind() != "expression_statement";
        let inner = |node: Node<'t>| if holds_members(node) { children(node).collect() } else { Vec::new() };
        let mut pending: Vec<_> = statements.into_iter().rev().collect();
        while let Some(statement) = pending.pop() {
            pending.extend(inner(statement).into_iter().rev());
            if statement.kind().ends_with("_definition") {
                class.members.extend(self.definition(statement, true).map(|(name, entry)| (name.to_owned(), entry)));
            }
            let first = expression_of(statement).filter(|it| it.kind() == "assignment");
            for assignment in
                std::iter::successors(first, |it| it.field("right").filter(|it| it.kind() == "assignment"))
            {
                let mut entry = assignment.field("right").map_or_else(Entry::default, |value| self.assigned(value));
                if let Kind::Alias(Reference::Global(name)) = &entry.kind {
                    let is_member = class.members.contains_key(name);
                    entry.kind = if is_member { Kind::Alias(Reference::Member(name.clone())) } else { Kind::Value };
                }
                class.members.extend(assignment.field("left").and_then(dotted).map(|name| (name.to_owned(), entry)));
            }
        }
        let set = body.descendants().filter(|it| it.kind() == "attribute" && it.field_name() == "left");
        for name in
            set.filter_map(|it| it.text().strip_prefix("self.")).filter(|it| !it.starts_with('_') && !it.contains('.'))
        {
            class.members.entry(name.to_owned()).or_insert(Entry { is_incidental: true, ..Entry::default() });
        }
        let notice = ["__init__", "__new__"].iter().find_map(|name| class.members.get(*name)?.notice.clone());
        Entry { notice, ..Entry::of(Kind::Class(class)) }
    }

    /// Whether it is a constructor that warns, and passes its arguments to its base's.
    fn only_calls_super(&mut self, statement: Node<'t>) -> bool {
        let Some(body) = statement.field("body").filter(|_| statement.kind() == "function_definition") else {
            return false;
        };
        let (statements, notice) = self.effective(body);
        let (&[only], Some(_)) = (&statements[..], notice) else { return false };
        let name = statement.field("name").map_or("", Node::text);
        expression_of(only).is_some_and(|call| {
            let function = call.field("function").map_or("", Node::text);
            function.starts_with("super(")
                && last_part(function) == name
                && passes_on(call, &parameters(statement, name != "__new__"))
        })
    }
}
