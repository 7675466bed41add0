//! Rows that rewrite an expression by a template, or that report a name: `replace`, and for Python and JavaScript
//! what has moved or is removed.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Found;
use super::shape::{self, Shape};
use crate::base::{Answer, Refusal};
use crate::edit::{Change, Edit, Part};
use crate::fix::{Template, Value};
use crate::language::python::Resolver;
use crate::project::{File, Project};
use crate::rule::Context;
use crate::syntax::{JAVA, Lang, Node, PYTHON, javascript};

/// Java takes no other expression as a statement.
const STATEMENTS: [&str; 4] =
    ["method_invocation", "object_creation_expression", "assignment_expression", "update_expression"];
const WRITES: [&str; 4] =
    ["assignment_expression", "augmented_assignment_expression", "update_expression", "named_expression"];

enum Row {
    Replace(Box<Shape>, String),
    Move { from: String, to: String },
    Removed { name: String, reason: String },
}

/// The rows for one language.
#[derive(Default)]
pub struct Templates {
    rows: Vec<Row>,
    /// A file is tried only with the rows whose word it holds.
    by_word: FxHashMap<String, Vec<usize>>,
}

impl Templates {
    pub fn replace(&mut self, language: Lang, from: &str, to: String) -> Result<(), String> {
        let shape = Shape::parse(language, from)?;
        let template = Template::new(language, &to);
        if let Some(name) = template.captures().find(|name| !shape.has_capture(name)) {
            return Err(format!("`{to}` writes ${name}, which is not captured"));
        }
        if template.expression_kind().is_none() {
            return Err(format!("`{to}` is not one expression of {}", language.name()));
        }
        self.add(shape.word().to_owned(), Row::Replace(Box::new(shape), to));
        Ok(())
    }

    pub fn move_name(&mut self, from: String, to: String) {
        self.add(shape::word_of(&from).to_owned(), Row::Move { from, to });
    }

    pub fn remove(&mut self, name: String, reason: String) {
        self.add(shape::word_of(&name).to_owned(), Row::Removed { name, reason });
    }

    fn add(&mut self, word: String, row: Row) {
        self.by_word.entry(word).or_default().push(self.rows.len());
        self.rows.push(row);
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.by_word.keys().map(String::as_str)
    }

    pub fn check(&self, file: &File, text: &str, context: &Context, found: &mut Found) {
        if self.is_empty() {
            return;
        }
        let words = shape::words(text).chain([""]);
        let rows: BTreeSet<_> = words.filter_map(|word| self.by_word.get(word)).flatten().collect();
        let Some(Ok(tree)) = (!rows.is_empty()).then(|| file.tree()) else { return };
        let is_code = |node: Node| !node.kind().starts_with("import_") && node.kind() != "package_declaration";
        for node in tree.root().descendants_where(is_code).filter(|node| node.is_named()) {
            let mut outcomes = rows.iter().filter_map(|&&index| self.rows[index].at(node, context));
            let Some(first) = outcomes.next() else { continue };
            // A row that is in doubt gives way to one that surely fits.
            match if first.is_ok() { first } else { outcomes.find(Result::is_ok).unwrap_or(first) } {
                Ok(change) => found.rewrite(node.range(), change),
                Err(refusal) => found.leftovers.push((node.range(), refusal)),
            }
        }
    }
}

impl Row {
    fn at(&self, node: Node, context: &Context) -> Option<Result<Change, Refusal>> {
        let project = context.project();
        let (answer, captures) = match self {
            Self::Replace(shape, _) => {
                let matched = shape.matches(node).filter(|_| !shape::is_reference(node) || is_use(project, node))?;
                (matched.answer(project), matched.captures)
            }
            Self::Move { from: name, .. } | Self::Removed { name, .. } if shape::is_reference(node) => {
                let answer = node.tree().language().semantics().ask(project, node, "resolves", name);
                (Some(answer).filter(|answer| *answer != Answer::No && is_use(project, node))?, Vec::new())
            }
            _ => return None,
        };
        Some(match (answer, self) {
            (Answer::No, _) => return None,
            (Answer::Unknown(why), Self::Removed { reason, .. }) => {
                Err(Refusal::new("unknown", format!("{reason} ({why})")))
            }
            (Answer::Unknown(why), _) => Err(Refusal::new("unknown", why)),
            (_, Self::Removed { reason, .. }) => Err(Refusal::new(super::REMOVED, reason)),
            (_, Self::Replace(_, to)) => filled(project, node, to, &captures),
            (_, Self::Move { to, .. }) => context.symbol(node, to).map(|symbol| {
                let key = (node.kind() == "shorthand_property_identifier").then(|| format!("{}: ", node.text()));
                let edit = Edit::new(node.file(), node.range(), key.map(Part::Text).into_iter().chain([symbol]));
                Change::from(edit.keeping_shape()).releasing_names_in(node)
            }),
        })
    }
}

/// Whether a name is read here, and is not being declared or only the last part of a longer one.
fn is_use(project: &Project, name: Node) -> bool {
    let language = name.tree().language();
    match javascript::LANGUAGES.contains(&language) {
        true if name.parent().is_some_and(|outer| outer.kind() == "type_query") => true,
        true => language.semantics().ask(project, name, "is", "reference") == Answer::Yes,
        // After `low = np.NINF` it is the assignment that uses the library's name, and not each `low`.
        false if language == PYTHON && is_assigned_here(project, name) => false,
        false => !["name", "attribute", "field"].contains(&name.field_name()),
    }
}

fn is_assigned_here(project: &Project, name: Node) -> bool {
    let is_assigned = |bound: Node| bound.parent().is_some_and(|outer| outer.kind() == "assignment");
    Resolver::new(project).variable(name).is_some_and(|it| it.bindings().all(|each| is_assigned(each.name)))
}

/// Whether `site` is assigned to, counted up or down, or deleted.
pub fn is_written(site: Node) -> bool {
    let is_transparent = |outer: &Node| {
        ["parenthesized_expression", "expression_list", "pattern_list", "tuple_pattern"].contains(&outer.kind())
    };
    let whole = site.ancestors().take_while(is_transparent).last().unwrap_or(site);
    whole.parent().is_some_and(|outer| match outer.kind() {
        "update_expression" | "delete_statement" => true,
        kind => whole.field_name() == "left" && (kind.contains("assignment") || kind.starts_with("for_")),
    })
}

/// `site` rewritten by `template`, unless that changes which calls run or their order. `captures` are in the code's order.
pub fn filled<'t>(
    project: &Project,
    site: Node<'t>,
    template: &str,
    captures: &[(&str, Value<'t>)],
) -> Result<Change, Refusal> {
    let language = site.tree().language();
    let template = Template::new(language, template);
    if site.has_error() {
        return Err(Refusal::new("syntax-error", "the code here does not parse"));
    }
    if is_written(site) && !template.expression_kind().is_some_and(|kind| shape::REFERENCES.contains(&kind)) {
        return Err(Refusal::new("does-not-fit", "this is written to, and its replacement can only be read"));
    }
    let holds = |value: &Value, test: &dyn Fn(Node) -> bool| value.nodes().iter().any(|it| it.descendants().any(test));
    // In `f(i, i++)` even the plain name must keep its place.
    let has_write = captures.iter().any(|(_, value)| holds(value, &|node| WRITES.contains(&node.kind())));
    let is_ordered = |(_, value): &&(&str, Value)| has_write || holds(value, &|node| language.has_effect(node));
    let ordered: Vec<_> = captures.iter().filter(is_ordered).map(|(name, _)| *name).collect();
    if !template.captures().filter(|name| ordered.contains(name)).eq(ordered.iter().copied()) {
        return Err(Refusal::new(
            "side-effects",
            "code with a call in it would be dropped, repeated or run in another order",
        ));
    }
    let is_statement = language == JAVA && site.parent().is_some_and(|outer| outer.kind() == "expression_statement");
    if is_statement && !template.expression_kind().is_some_and(|kind| STATEMENTS.contains(&kind)) {
        return Err(Refusal::new("does-not-fit", "the replacement is only a value, and cannot stand as a statement"));
    }
    Ok(template.rewrite(project, site, captures)?.releasing_names_in(site))
}
