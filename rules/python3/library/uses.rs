//! One use of a library name that changed.

use portwright_engine::fix::Value;
use portwright_engine::language::python::Resolver;
use portwright_engine::{Change, Context, Edit, Node, Refusal, Safety};

use super::entry::runs_only_on_2;
use super::table::{self, Fate, Replacement, Table};
use crate::python3::typed::with_helper;
use crate::python3::writing::{self, arguments, call_of, is_positional, is_target, rename};

type Captures<'t> = Vec<(&'static str, Value<'t>)>;

/// A variable with the attributes after it, as far as they make a name that changed.
pub(super) struct Use<'t> {
    /// The variable.
    pub root: Node<'t>,
    pub node: Node<'t>,
    /// The full name of `node` on the old Python.
    pub name: String,
    pub change: &'static table::Change,
}

fn with_attribute(object: Node) -> Option<(Node, Node)> {
    let parent = object.parent().filter(|parent| parent.kind() == "attribute" && object.field_name() == "object")?;
    Some((parent, parent.field("attribute")?))
}

impl<'t> Use<'t> {
    /// `root` is a use of a variable that is the module or member `meaning`.
    pub fn of(table: &'static Table, root: Node<'t>, meaning: &str) -> Option<Self> {
        let (mut name, mut chain) = (meaning.to_owned(), vec![(root, meaning.len())]);
        while let Some((outer, attribute)) = with_attribute(chain[chain.len() - 1].0) {
            name.extend([".", attribute.text()]);
            chain.push((outer, name.len()));
        }
        let (change, rest) = table.find(&name)?;
        // Of a module that moved, the use is that of its member.
        let end = name.len() - rest.len() + usize::from(matches!(change.replacement(), Some(Replacement::Modules(_))));
        let &(node, end) = chain.iter().find(|&&(_, length)| length >= end).or(chain.last())?;
        name.truncate(end);
        Some(Self { root, node, name, change })
    }

    pub fn is_dead(&self, resolver: Resolver<'t>) -> bool {
        runs_only_on_2(resolver, self.root)
    }

    /// Whether the code first asks if the name exists.
    fn is_probed(&self, resolver: Resolver) -> bool {
        let member = writing::last_name(self.node);
        let asks = |test: Node| {
            ["hasattr", "getattr"].iter().any(|word| test.text().contains(word)) && test.text().contains(member)
        };
        (call_of(self.node).is_none() && resolver.is_probe(self.node, &["AttributeError"]))
            || self.node.ancestors().filter_map(|outer| outer.field("condition")).any(asks)
    }

    fn call(&self) -> Option<(Node<'t>, &'static Fate, Captures<'t>)> {
        let call = call_of(self.node)?;
        let given = arguments(call);
        self.change.calls.iter().find_map(|(parameters, fate)| Some((call, fate, bind(parameters, &given)?)))
    }

    /// The change that ports it; `None` if it needs none.
    pub fn port(&self, context: &Context) -> Option<Result<Change, Refusal>> {
        let resolver = Resolver::new(context.project());
        let table = Table::of(context.project());
        let (site, fate, captures) =
            self.call().or(self.change.plain.as_ref().map(|fate| (self.node, fate, Vec::new())))?;
        let is_statement = site
            .parent()
            .is_some_and(|parent| parent.kind() == "expression_statement" && parent.range() == site.range());
        let change = match &fate.replacement {
            Replacement::Name(new) => self.renamed(context, new),
            Replacement::Modules(_) => self.renamed(context, &table.new_name(&self.name)?),
            _ if is_target(self.node) => return None,
            Replacement::OwnRule => return None,
            Replacement::Helper(name) => {
                with_helper(context, self.node, name).map(|change| change.and(rename(self.node, *name)))
            }
            Replacement::Code(template) => template.rewrite(context.project(), site, &captures),
            Replacement::Nothing if is_statement => Ok(Change::from(Edit::delete(site)).releasing_names_in(site)),
            _ if self.is_probed(resolver) => return None,
            Replacement::Nothing => Err(Refusal::new("removed-name", table.gone(&self.name, "drop the call"))),
            Replacement::Gone(advice) => Err(Refusal::new("removed-name", table.gone(&self.name, advice))),
        };
        Some(change.map(|change| if fate.needs_review { change.graded(Safety::Review) } else { change }))
    }

    fn renamed(&self, context: &Context, new: &str) -> Result<Change, Refusal> {
        let module = |name: &str| name.rsplit_once('.').map(|(module, _)| module.to_owned());
        if let Some(attribute) = self.node.field("attribute").filter(|_| module(&self.name) == module(new)) {
            return Ok(Edit::replace(attribute, new.rsplit('.').next().unwrap_or(new)).into());
        }
        // What was imported by its name is so again.
        let by_name = new.rsplit_once('.').filter(|(module, _)| {
            self.node == self.root && *module != "builtins" && !self.name.starts_with("builtins.")
        });
        let symbol = by_name.map_or_else(|| new.to_owned(), |(module, member)| format!("{module}#{member}"));
        Ok(rename(self.node, writing::symbol(context, self.node, &symbol)?).into())
    }
}

fn bind<'t>(parameters: &[&'static str], given: &[Node<'t>]) -> Option<Vec<(&'static str, Value<'t>)>> {
    let mut captures = Vec::new();
    for (index, parameter) in parameters.iter().enumerate() {
        if let Some(name) = parameter.strip_prefix("$$$") {
            let siblings = std::iter::successors(given.get(index).copied(), |node| node.next_sibling());
            let rest = siblings.take_while(|node| given.last().is_some_and(|last| node.end() <= last.end()));
            captures.push((name, Value::Nodes(rest.collect())));
            return Some(captures);
        }
        let argument =
            *given.get(index).filter(|argument| is_positional(**argument) || argument.text() == *parameter)?;
        match parameter.strip_prefix('$') {
            Some(name) => captures.push((name, argument.into())),
            None => (argument.text() == *parameter).then_some(())?,
        }
    }
    (given.len() == parameters.len()).then_some(captures)
}
