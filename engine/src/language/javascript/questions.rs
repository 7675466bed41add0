//! What a rule's `where` may ask of JavaScript and TypeScript.

use rustc_hash::{FxHashMap, FxHashSet};

use super::resolver::{Resolver, Target, holds_for, shown};
use super::types::{self, Types};
use super::{modules, names};
use crate::base::Answer;
use crate::project::Project;
use crate::syntax::javascript::nodes;
use crate::syntax::javascript::nodes::{FUNCTIONS, call_of, callee, entry_of, member_of, unwrapped};
use crate::syntax::{Node, NodeId};

pub(super) const ALL: &[&str] =
    &["resolves", "type", "may-be", "made-by", "sets", "enables", "may-equal", "is", "probes", "depends-on"];

pub(super) fn ask(project: &Project, node: Node, question: &str, argument: &str) -> Answer {
    let resolver = Resolver::new(project);
    match (question, argument) {
        ("resolves", _) => resolver.resolves(node, argument),
        ("type" | "may-be", _) => {
            let Some(asked) = Types::named(argument) else {
                let known: Vec<_> = types::NAMES.iter().map(|(name, _)| *name).collect();
                return Answer::Unknown(format!("unknown type `{argument}`, expected one of {}", known.join(", ")));
            };
            let found = types::of(&resolver, node);
            match question {
                "may-be" => found.meets(asked).into(),
                _ if found.is_within(asked) => Answer::Yes,
                _ if found.is_known() && !found.meets(asked) => Answer::No,
                _ => Answer::Unknown(format!("whether `{}` has the type {argument} is not known", shown(node))),
            }
        }
        ("made-by", _) => holds_for(node, resolver.origins(node), &format!("come from {argument}"), |target| {
            value(target).and_then(callee).is_some_and(|function| resolver.resolves(function, argument) == Answer::Yes)
        }),
        ("sets", _) if is_assigned_property(&resolver, node, argument) => Answer::Yes,
        ("sets", _) => holds_for(node, resolver.origins(node), &format!("set `{argument}`"), |target| {
            value(target).is_some_and(|object| sets(&resolver, object, argument, 0))
        }),
        ("enables", _) => match ask(project, node, "sets", argument) {
            Answer::Yes if !always_enables(&resolver, node, argument) => {
                Answer::Unknown(format!("`{argument}` of `{}` may be true, and may be false", shown(node)))
            }
            answer => answer,
        },
        ("may-equal", _) => resolver.origins(node).iter().any(|target| may_equal(&resolver, target, argument)).into(),
        ("is", "typed") => types::of(&resolver, node).is_known().into(),
        ("is", "written") => nodes::is_written(node).into(),
        ("is", "reference") => is_reference(&resolver, node).into(),
        ("is", "async") => holds_for(node, resolver.origins(node), "be async", |target| {
            value(target)
                .is_some_and(|value| FUNCTIONS.contains(&value.kind()) && value.child_of_kind("async").is_some())
        }),
        ("is", "global") => resolver.scopes(node).variable(node).is_none().into(),
        ("is", _) => match Types::named(argument) {
            Some(asked) => types::of(&resolver, node).is_within(asked).into(),
            None => Answer::Unknown(format!(
                "unknown `is: {argument}`, expected a type, typed, written, reference, async or global"
            )),
        },
        ("probes", _) => is_under_probe(&resolver, node, argument).into(),
        ("depends-on", _) => {
            let mut manifests = modules::manifests(project, project.file(node.file()));
            let lists = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
            manifests.any(|manifest| lists.iter().any(|list| manifest[list].get(argument).is_some())).into()
        }
        _ => Answer::Unknown(format!("`{question}` cannot be asked of JavaScript")),
    }
}

fn value<'p>(target: &Target<'p>) -> Option<Node<'p>> {
    match target {
        Target::Value(value) => Some(*value),
        _ => None,
    }
}

/// Whether what the expression `object` makes has `property` of its own, with a value that may be true.
fn sets<'p>(resolver: &Resolver<'p>, object: Node<'p>, property: &str, depth: usize) -> bool {
    const MAX_DEPTH: usize = 4;
    let merges = |source: Node<'p>| {
        depth < MAX_DEPTH
            && resolver.origins(source).iter().filter_map(value).any(|inner| sets(resolver, inner, property, depth + 1))
    };
    match (object.kind(), callee(object)) {
        ("object", _) => object.named_children().any(|entry| match entry_of(entry) {
            Some((key, value)) => key == property && !matches!(value.kind(), "false" | "null" | "undefined"),
            None => entry.named_child(0).is_some_and(merges),
        }),
        ("new_expression", Some(class)) => {
            resolver.targets(class).iter().filter_map(value).flat_map(Node::descendants).any(|part| {
                let field =
                    part.field("property").or(part.field("name")).filter(|_| part.kind().ends_with("field_definition"));
                field.is_some_and(|name| name.text() == property)
                    || (member_of(part).is_some_and(|(owner, name)| owner.kind() == "this" && name == property)
                        && nodes::is_written(part))
            })
        }
        (_, Some(function)) => {
            resolver.resolves(function, "globalThis.Object.assign") == Answer::Yes
                && nodes::arguments(object).any(merges)
        }
        _ => false,
    }
}

/// Whether `options` is always an object literal whose `property` is `true`, and stays so.
fn always_enables<'p>(resolver: &Resolver<'p>, options: Node<'p>, property: &str) -> bool {
    let always = |node: Node<'p>, test: &dyn Fn(Node<'p>) -> bool| {
        let origins = resolver.origins(node);
        !origins.is_empty() && origins.iter().all(|target| value(target).is_some_and(test))
    };
    let enables = |object: Node<'p>| {
        // A later spread may bring another value.
        let last = object.named_children().map(entry_of).filter(|it| it.is_none_or(|(key, _)| key == property)).last();
        last.flatten().is_some_and(|(_, flag)| always(flag, &|flag| flag.kind() == "true"))
    };
    !is_assigned_property(resolver, options, property) && always(options, &enables)
}

/// False only for what is sure not to be the string `text`.
fn may_equal<'p>(resolver: &Resolver<'p>, target: &Target<'p>, text: &str) -> bool {
    let Some(value) = value(target) else { return target.name().is_none_or(|it| !it.starts_with("globalThis.Symbol")) };
    let is_symbol =
        || callee(value).and_then(|it| resolver.full_name(it)).is_some_and(|it| it.starts_with("globalThis.Symbol"));
    let mut pieces = match value.kind() {
        "template_string" | "binary_expression" => value.named_children().collect::<Vec<_>>().into_iter(),
        _ => return nodes::string_value(value).map_or(value.kind() != "number" && !is_symbol(), |it| it == text),
    };
    pieces.all(|piece| match piece.kind() {
        "string_fragment" => text.contains(piece.text()),
        _ => nodes::string_value(piece).is_none_or(|it| text.contains(it)),
    })
}

/// Whether the file has `NAME.property = …`.
fn is_assigned_property(resolver: &Resolver, name: Node, property: &str) -> bool {
    /// Each variable, by its first declaration, with the properties that are assigned to.
    struct Assigned(FxHashSet<(NodeId, String)>);
    let declaration = |name: Node| Some(resolver.scopes(name).variable(name)?.declarations[0]);
    let Assigned(assigned) = name.tree().memo(|| {
        let members = name.tree().root().descendants().filter_map(|it| member_of(it).filter(|_| nodes::is_written(it)));
        Assigned(members.filter_map(|(object, property)| Some((declaration(object)?, property.to_owned()))).collect())
    });
    declaration(name).is_some_and(|variable| assigned.contains(&(variable, property.to_owned())))
}

/// Whether `node` reads something and is the place to replace it. In `const f = util.f; f()` that is `util.f`,
/// and in `const { f } = util; f()` it is the `f` that is called.
pub fn is_reference<'p>(resolver: &Resolver<'p>, node: Node<'p>) -> bool {
    let scopes = resolver.scopes(node);
    let is_read = match scopes.variable(node) {
        Some(variable) => !variable.declarations.contains(&node.id()),
        None => node.kind() != "identifier" || scopes.global_uses(node.text()).binary_search(&node.id()).is_ok(),
    };
    let takes_it_here = |target: Target| match target {
        Target::Named { at, .. } if at == node => true,
        Target::Named { at, .. } => member_of(at).is_none() && !is_alias(resolver, node),
        _ => true,
    };
    is_read
        && node.parent().is_some_and(|parent| !matches!(parent.kind(), "export_specifier" | "type_query"))
        && !nodes::is_written(node)
        && resolver.targets(node).into_iter().all(takes_it_here)
}

/// Whether `name` is a variable that is declared alone, with a value.
fn is_alias(resolver: &Resolver, name: Node) -> bool {
    let declared = resolver.scopes(name).variable(name).map(|variable| name.tree().node(variable.declarations[0]));
    declared.and_then(Node::parent).is_some_and(|owner| owner.kind() == "variable_declarator")
}

/// Whether a test that looks at `name`, without calling it, decides if `node` runs.
fn is_under_probe<'p>(resolver: &Resolver<'p>, node: Node<'p>, name: &str) -> bool {
    let Some(word) = names::last_member(name) else { return false };
    let mentions = |test: Node<'p>| {
        let named = test.descendants().filter(|&part| member_of(part).map_or(part.text(), |(_, name)| name) == word);
        named.filter(|&part| call_of(part).is_none()).any(|part| resolver.resolves(part, name) == Answer::Yes)
    };
    // `const isModern = typeof Buffer.from === 'function'`
    let looks = |test: Node<'p>| {
        let flag = unwrapped(unwrapped(test).field("argument").unwrap_or(test));
        mentions(test) || (flag.is_leaf() && resolver.targets(flag).iter().filter_map(value).any(mentions))
    };
    let outwards = std::iter::once(node).chain(node.ancestors());
    outwards.take_while(|inner| inner.parent().is_some()).any(|inner| {
        let outer = inner.parent().unwrap_or(inner);
        let test = match nodes::operator(outer) {
            "&&" | "||" | "??" => outer.field("left"),
            _ => outer.field("condition"),
        };
        let guards = guards(outer).iter().take_while(|&&guard| guard < inner.id());
        test.filter(|&test| test != inner).into_iter().chain(guards.map(|&guard| node.tree().node(guard))).any(looks)
    })
}

/// The conditions on which a block returns early, as far as they may test for a feature: its first few.
fn guards(block: Node<'_>) -> &[NodeId] {
    const MAX_GUARDS: usize = 50;
    struct Guards(FxHashMap<NodeId, Vec<NodeId>>);
    let Guards(by_block) = block.tree().memo(|| {
        let mut by_block = FxHashMap::<_, Vec<_>>::default();
        for statement in block.tree().root().descendants().filter(|node| node.kind() == "if_statement") {
            let branch = statement.field("consequence");
            let last = branch.and_then(|branch| branch.named_children().last());
            let returns = [branch, last].into_iter().flatten().any(|it| it.kind() == "return_statement");
            if let Some(block) = statement.parent().filter(|block| returns && block.kind() == "statement_block") {
                by_block.entry(block.id()).or_default().extend(statement.field("condition").map(Node::id));
            }
        }
        Guards(by_block)
    });
    by_block.get(&block.id()).map_or(&[], |all| &all[..all.len().min(MAX_GUARDS)])
}
