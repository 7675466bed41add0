//! Follows an expression through variables, destructuring, imports and exports to what it may be.

use std::cell::{Cell, RefCell};

use super::binding::Binding;
use super::modules::{self, Export};
use super::names::{self, GLOBAL};
use super::scopes::Scopes;
use crate::base::{Answer, FileId};
use crate::project::Project;
use crate::syntax::Node;
use crate::syntax::javascript::nodes;
use crate::syntax::javascript::nodes::{
    FUNCTIONS, arguments, call_of, entry_of, key_name, member_of, string_value, unwrapped,
};

/// Past these an expression is [`Target::Unknown`].
const MAX_DEPTH: usize = 64;
const MAX_STEPS: usize = 4000;
/// Of a variable that is assigned more often, the later values are unknown.
const MAX_VALUES: usize = 100;

/// What compilers wrap a `require` in.
const INTEROP: &[&str] =
    &["__importDefault", "__importStar", "_interopRequireDefault", "_interopRequireWildcard", "__toESM"];

const REQUIRE: &str = "globalThis.require";

#[derive(Debug, Clone, PartialEq)]
pub enum Target<'p> {
    /// Something outside the project, by its full name, and the node that takes the last part of that name.
    Named {
        name: String,
        at: Node<'p>,
    },
    /// The exports of one of the project's files.
    Module(FileId),
    /// An expression or declaration of the project, or the name of a parameter.
    Value(Node<'p>),
    Unknown,
}

impl Target<'_> {
    /// `let fs = null` only waits for its value.
    fn is_nullish(&self) -> bool {
        matches!(self, Self::Value(value) if matches!(value.kind(), "null" | "undefined"))
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Named { name, .. } => Some(name),
            _ => None,
        }
    }
}

type Targets<'p> = Vec<Target<'p>>;

/// Cheap to make, so make one for each question.
pub struct Resolver<'p> {
    project: &'p Project,
    visiting: RefCell<Vec<Node<'p>>>,
    steps: Cell<usize>,
}

impl<'p> Resolver<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self { project, visiting: RefCell::default(), steps: Cell::default() }
    }

    pub fn scopes(&self, node: Node) -> &'p Scopes {
        Scopes::of(self.project, node)
    }

    /// Whether `node` is what has this full name, which may end in `*`.
    pub fn resolves(&self, node: Node<'p>, name: &str) -> Answer {
        let pattern = names::normal(name);
        let is_it = |target: &Target| target.name().is_some_and(|name| names::matches(&pattern, name));
        holds_for(node, self.targets(node), &format!("be {name}"), is_it)
    }

    /// The full name of `node`, if it is certain.
    pub fn full_name(&self, node: Node<'p>) -> Option<String> {
        let targets = self.targets(node);
        let name = targets.iter().find_map(Target::name)?.to_owned();
        targets.iter().all(|target| target.name() == Some(&name) || target.is_nullish()).then_some(name)
    }

    /// Where the project defines what `node` names: what it leads to in any file, else its own declaration.
    pub fn definitions(&self, node: Node<'p>) -> Vec<Node<'p>> {
        let node = node.parent().filter(|_| node.field_name() == "property").unwrap_or(node);
        let definition = |target| match target {
            Target::Value(value) => Some(value.parent().filter(|_| value.field_name() == "value").unwrap_or(value)),
            Target::Module(file) => modules::root_of(self.project.file(file)),
            _ => None,
        };
        let found: Vec<_> = self.targets(node).into_iter().filter_map(definition).collect();
        match self.scopes(node).variable(node) {
            Some(variable) if found.is_empty() => {
                variable.declarations.iter().map(|&id| node.tree().node(id)).collect()
            }
            _ => found,
        }
    }

    /// All that `node` may be. The order in which code runs is not considered.
    pub fn targets(&self, node: Node<'p>) -> Targets<'p> {
        let node = unwrapped(node);
        let mut targets = self.guarded(node, || self.evaluate(node));
        targets.dedup();
        targets
    }

    /// Runs `work` unless it is under way for `node` already, in which case it adds nothing.
    fn guarded(&self, node: Node<'p>, work: impl FnOnce() -> Targets<'p>) -> Targets<'p> {
        let depth = self.visiting.borrow().len();
        self.steps.set(if depth == 0 { 0 } else { self.steps.get() + 1 });
        if self.visiting.borrow().contains(&node) {
            return Vec::new();
        }
        if depth > MAX_DEPTH || self.steps.get() > MAX_STEPS {
            return vec![Target::Unknown];
        }
        self.visiting.borrow_mut().push(node);
        let targets = work();
        self.visiting.borrow_mut().pop();
        targets
    }

    fn of_fields(&self, node: Node<'p>, fields: &[&str]) -> Targets<'p> {
        fields.iter().filter_map(|field| node.field(field)).flat_map(|value| self.targets(value)).collect()
    }

    fn evaluate(&self, node: Node<'p>) -> Targets<'p> {
        if let Some((object, name)) = member_of(node) {
            let found = self.members(self.targets(object), name, node);
            let is_opaque = found.iter().all(|target| *target == Target::Unknown);
            return if is_opaque { vec![Target::Value(node)] } else { found };
        }
        let found = match (node.kind(), nodes::operator(node)) {
            ("identifier" | "type_identifier", _) => Some(self.of_name(node)),
            (kind, _) if kind.starts_with("shorthand_property_identifier") => Some(self.of_name(node)),
            ("assignment_expression", _) => Some(self.of_fields(node, &["right"])),
            ("ternary_expression", _) => Some(self.of_fields(node, &["consequence", "alternative"])),
            ("binary_expression", "||" | "??" | "&&") => Some(self.of_fields(node, &["left", "right"])),
            ("augmented_assignment_expression", "||=" | "??=" | "&&=") => {
                Some(self.of_fields(node, &["left", "right"]))
            }
            ("await_expression", _) => node.named_child(0).and_then(|promise| self.imported_lazily(promise)),
            ("call_expression", _) => self.of_call(node),
            _ => None,
        };
        found.unwrap_or_else(|| vec![Target::Value(node)])
    }

    fn of_name(&self, name: Node<'p>) -> Targets<'p> {
        let scopes = self.scopes(name);
        let mut targets = match scopes.variable(name) {
            Some(variable) => {
                let given = variable.declarations.iter().chain(&variable.writes).map(|&id| name.tree().node(id));
                // The variable's own node stands for it, so that `a = b; b = a` ends.
                let first = name.tree().node(variable.declarations[0]);
                let rest =
                    (variable.declarations.len() + variable.writes.len() > MAX_VALUES).then_some(Target::Unknown);
                let work = || given.take(MAX_VALUES).flat_map(|given| self.given_to(given)).chain(rest).collect();
                if first == name { work() } else { self.guarded(first, work) }
            }
            None => vec![Target::Named { name: names::of_member(GLOBAL, name.text()), at: name }],
        };
        targets.extend(scopes.is_under_with(name).then_some(Target::Unknown));
        targets
    }

    /// What `name` gets where it is declared or assigned.
    fn given_to(&self, name: Node<'p>) -> Targets<'p> {
        let binding = Binding::of(name);
        let Some(owner) = binding.pattern.parent() else { return Vec::new() };
        let source = || owner.ancestor(&["import_statement"]).and_then(|statement| statement.field("source"));
        let imported = |name| source().map_or(Vec::new(), |source| self.imported(source, name, owner));
        let whole = match owner.kind() {
            "import_clause" => imported(Some("default")),
            "namespace_import" => imported(None),
            "import_specifier" => imported(owner.field("name").and_then(key_name)),
            "import_require_clause" => owner.field("source").map_or(Vec::new(), |source| self.required(source)),
            "import_alias" => owner.named_child(1).map_or(Vec::new(), |value| self.targets(value)),
            "variable_declarator" => self.of_fields(owner, &["value"]),
            "assignment_expression" => self.of_fields(owner, &["right"]),
            "augmented_assignment_expression" => self.targets(owner),
            "for_in_statement" | "catch_clause" => return vec![Target::Value(name)],
            _ => match binding.parameter().map(|(function, position)| self.passed_in_place(function, position)) {
                Some(Some(passed)) => passed,
                Some(None) => return vec![Target::Value(name)],
                None => return vec![Target::Value(owner)],
            },
        };
        let Some(path) = binding.path else { return vec![Target::Value(name)] };
        let mut targets = path.into_iter().fold(whole, |owners, key| self.members(owners, key, name));
        // What Node exports is there, so a default beside it is not used.
        if targets.is_empty() || targets.iter().any(|target| target.name().is_none()) {
            targets.extend(binding.default.into_iter().flat_map(|default| self.targets(default)));
        }
        targets
    }

    /// The argument of a function that is called where it is written, or that `import(…).then` calls.
    fn passed_in_place(&self, function: Node<'p>, position: usize) -> Option<Targets<'p>> {
        if let Some(call) = call_of(function).filter(|_| function.field("name").is_none()) {
            let mut plain = arguments(call).take_while(|argument| argument.kind() != "spread_element");
            return Some(self.targets(plain.nth(position)?));
        }
        let call =
            function.parent()?.parent().filter(|&call| position == 0 && arguments(call).next() == Some(function))?;
        let (promise, method) = member_of(call.field("function")?)?;
        self.imported_lazily(promise).filter(|_| method == "then")
    }

    fn imported_lazily(&self, promise: Node<'p>) -> Option<Targets<'p>> {
        let call = unwrapped(promise);
        call.field("function").filter(|function| function.kind() == "import")?;
        Some(self.imported(arguments(call).next()?, None, call))
    }

    fn of_call(&self, call: Node<'p>) -> Option<Targets<'p>> {
        let (function, first) = (call.field("function")?, arguments(call).next()?);
        if INTEROP.contains(&member_of(function).map_or(function.text(), |(_, name)| name)) {
            return Some(self.targets(first));
        }
        match self.full_name(function)?.as_str() {
            REQUIRE | "process.getBuiltinModule" => Some(self.required(first)),
            "module.createRequire" | "module.Module.createRequire" => {
                Some(vec![Target::Named { name: REQUIRE.to_owned(), at: call }])
            }
            "globalThis.Object.freeze" => Some(self.targets(first)),
            _ => None,
        }
    }

    /// The module that the expression `source` names.
    fn module(&self, source: Node<'p>) -> Target<'p> {
        let specifier = match self.targets(source)[..] {
            [Target::Value(value)] => string_value(value),
            _ => None,
        };
        match specifier {
            Some(specifier) if modules::is_relative(specifier) => {
                let file = modules::find_module(self.project, self.project.file(source.file()), specifier);
                file.map_or(Target::Unknown, |file| Target::Module(file.id()))
            }
            Some(specifier) => Target::Named { name: names::of_module(specifier), at: source },
            None => Target::Unknown,
        }
    }

    fn required(&self, source: Node<'p>) -> Targets<'p> {
        self.whole(self.module(source))
    }

    /// What `module.exports` is. A function or class there stands for the module, whose file may add to it.
    fn whole(&self, module: Target<'p>) -> Targets<'p> {
        let assigned = match module {
            Target::Module(file) => modules::root_of(self.project.file(file))
                .map_or(Vec::new(), |root| modules::assigned_exports(root, self.scopes(root), None)),
            _ => Vec::new(),
        };
        let values: Vec<_> = assigned.into_iter().flat_map(|value| self.targets(value)).collect();
        let is_plain = values.iter().all(|value| matches!(value, Target::Value(value) if value.kind() == "object"));
        if is_plain { vec![module] } else { values }
    }

    fn imported(&self, source: Node<'p>, name: Option<&str>, at: Node<'p>) -> Targets<'p> {
        let module = vec![self.module(source)];
        match name {
            Some(name) => self.members(module, name, at),
            None => module,
        }
    }

    fn members(&self, owners: Targets<'p>, name: &str, at: Node<'p>) -> Targets<'p> {
        let of_owner = |owner| match owner {
            Target::Named { name: owner, .. } => vec![Target::Named { name: names::of_member(&owner, name), at }],
            Target::Module(file) => self.exported(file, name).unwrap_or_else(|| vec![Target::Unknown]),
            owner if owner.is_nullish() => Vec::new(),
            Target::Value(value) => self.property(value, name),
            Target::Unknown => vec![Target::Unknown],
        };
        owners.into_iter().flat_map(of_owner).collect()
    }

    /// A property of an object literal, or a method of `this`, of a class or of its instance.
    fn property(&self, owner: Node<'p>, name: &str) -> Targets<'p> {
        let holder = match owner.kind() {
            "this" => owner.ancestor(&["class_body"]),
            "new_expression" => match owner.field("constructor").map(|class| self.targets(class)).as_deref() {
                Some([Target::Value(class)]) => class.child_of_kind("class_body"),
                _ => None,
            },
            "object" => Some(owner),
            _ => owner.child_of_kind("class_body"),
        };
        let entries = holder.into_iter().flat_map(Node::named_children).filter_map(entry_of);
        let value = entries.filter(|(key, _)| *key == name).last();
        let mut targets = value.map_or(vec![Target::Unknown], |(_, value)| self.targets(value));
        // Data in an object may be changed by anyone who gets hold of it.
        let is_data = |target: &Target| matches!(target, Target::Value(value) if !FUNCTIONS.contains(&value.kind()));
        targets.extend(targets.iter().any(is_data).then_some(Target::Unknown));
        targets
    }

    fn exported(&self, file: FileId, name: &str) -> Option<Targets<'p>> {
        let root = modules::root_of(self.project.file(file))?;
        let scopes = self.scopes(root);
        match modules::declared_export(root, scopes, name) {
            Some(Export::Here(node)) => return Some(self.targets(node)),
            Some(Export::From { source, name, at }) => {
                return Some(self.guarded(at, || self.imported(source, name, at)));
            }
            None => {}
        }
        let values =
            |name| modules::assigned_exports(root, scopes, name).into_iter().flat_map(|value| self.targets(value));
        let mut found: Vec<_> = values(Some(name)).collect();
        if found.is_empty() && name == "default" {
            return Some(self.whole(Target::Module(file)));
        }
        if found.is_empty() {
            found = self.guarded(root, || self.members(values(None).collect(), name, root));
        }
        // What a module outside the project exports is not known, so those in the project are asked first.
        let mut stars: Vec<_> = modules::star_sources(root).map(|source| (self.module(source), source)).collect();
        stars.sort_by_key(|(module, _)| module.name().is_some());
        for (module, source) in stars {
            if found.iter().all(|target| *target == Target::Unknown) {
                found = self.guarded(source.parent()?, || self.members(vec![module], name, source));
            }
        }
        (!found.is_empty()).then_some(found)
    }
}

/// Yes if `test` holds for all of the `targets` of `node`, and no if it holds for none.
pub(super) fn holds_for<'p>(
    node: Node,
    mut targets: Targets<'p>,
    what: &str,
    test: impl Fn(&Target<'p>) -> bool,
) -> Answer {
    targets.retain(|target| !target.is_nullish());
    match targets.iter().filter(|&target| test(target)).count() {
        0 => Answer::No,
        all if all == targets.len() => Answer::Yes,
        _ => Answer::Unknown(format!("`{}` may {what}, and may be something else", shown(node))),
    }
}

/// The start of a node's text, for a reason.
pub(super) fn shown(node: Node<'_>) -> &str {
    let line = node.text().lines().next().unwrap_or("");
    &line[..line.floor_char_boundary(60)]
}
