//! Renames Java's methods, fields and attributes, and changes the arguments of calls.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::java::Visit;
use super::moves::last_part;
use super::written::MemberName;
use super::{Found, REMOVED};
use crate::base::{Answer, Refusal};
use crate::edit::{Change, Edit, Part};
use crate::syntax::Node;

/// An old argument by its number, or a symbol.
static HOLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$(\d+)|\{\{([\w$.]+)\}\}").expect("the pattern is fixed"));
const CONSTRUCTOR: &str = "new";
const EFFECTS: [&str; 4] =
    ["method_invocation", "object_creation_expression", "assignment_expression", "update_expression"];

pub enum Action {
    Method(String),
    Field(String),
    Attribute(String),
    Inline(String),
    /// With the reason.
    Removed(String),
    Arguments {
        /// The new arguments, with holes.
        template: String,
        /// The old argument of each hole that is one, from 0.
        order: Vec<usize>,
        count: usize,
    },
}

pub struct MemberRule {
    /// The owner as it was written, and as it was called before a move.
    pub owners: Vec<String>,
    pub member: MemberName,
    pub action: Action,
}

impl Action {
    pub fn arguments(member: &MemberName, template: &str) -> Result<Self, String> {
        let count = member.each_parameter()?.len();
        let place = |number: regex::Match| {
            let place = number.as_str().parse::<usize>().ok().filter(|place| (1..=count).contains(place));
            place.map(|place| place - 1).ok_or_else(|| format!("`${}` is no argument of {count}", number.as_str()))
        };
        let order = HOLE.captures_iter(template).filter_map(|hole| hole.get(1)).map(place).collect::<Result<_, _>>()?;
        Ok(Self::Arguments { template: template.to_owned(), order, count })
    }
}

impl MemberRule {
    /// Whether a use can do without the member's name.
    fn is_implied(&self) -> bool {
        self.member.name == CONSTRUCTOR || matches!(self.action, Action::Attribute(_))
    }

    /// Each file that uses the member holds one of these.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.owners.iter().map(|owner| if self.is_implied() { last_part(owner) } else { &self.member.name })
    }
}

/// What `name` belongs to if it is a method's: a call, a method reference or a declaration.
fn method_of(name: Node<'_>) -> Option<Node<'_>> {
    let parent = name.parent()?;
    match parent.kind() {
        "method_invocation" | "method_declaration" => (name.field_name() == "name").then_some(parent),
        "method_reference" => (name.end() == parent.end()).then_some(parent),
        _ => None,
    }
}

impl Visit<'_> {
    fn rules_for(&self, name: &str) -> impl Iterator<Item = &MemberRule> {
        self.operations.members.get(name).into_iter().flatten()
    }

    /// Whether `node` is what `pattern` makes of one of the rule's owners. If that is unknown, it is a leftover.
    fn is_meant(&self, rule: &MemberRule, node: Node, pattern: impl Fn(&str) -> String, found: &mut Found) -> bool {
        let answers: Vec<_> = rule.owners.iter().map(|owner| self.resolver.resolves(node, &pattern(owner))).collect();
        let is_meant = answers.contains(&Answer::Yes);
        let doubt =
            answers.into_iter().find_map(|answer| if let Answer::Unknown(why) = answer { Some(why) } else { None });
        if let Some(reason) = doubt.filter(|_| !is_meant) {
            let advice = if let Action::Removed(advice) = &rule.action {
                format!("; if it is gone: {advice}")
            } else {
                String::new()
            };
            found.leave(node.range(), "unknown-type", reason + &advice);
        }
        is_meant
    }

    pub fn check_member(&self, node: Node, found: &mut Found) {
        let is_constructor = node.kind() == "explicit_constructor_invocation" || node.kind() == CONSTRUCTOR;
        let name = match node.kind() {
            "identifier" => node.text(),
            "annotation" => return self.check_unnamed_attribute(node, found),
            "superclass" => return self.check_implied_super(node, found),
            _ if is_constructor => CONSTRUCTOR,
            _ => return,
        };
        let user = match node.kind() {
            "identifier" => method_of(node),
            CONSTRUCTOR => node.parent().filter(|parent| parent.kind() != "array_creation_expression"),
            _ => Some(node),
        };
        let is_key =
            node.parent().is_some_and(|pair| pair.kind() == "element_value_pair") && node.field_name() == "key";
        // All constructors have one name, so their classes must tell a long table's rows apart.
        let made = user.filter(|_| node.kind() == CONSTRUCTOR).and_then(|it| it.field("type").or(it.named_child(0)));
        let may_make = |rule: &&MemberRule| made.is_none_or(|it| rule.words().any(|word| it.text().contains(word)));
        let earlier = found.edits.len();
        for rule in self.rules_for(name).filter(may_make) {
            // The rows of a method and of one that it overrides both fit, and two edits of one name would clash.
            if found.edits.len() > earlier {
                break;
            }
            let MemberName { name, parameters, .. } = &rule.member;
            let member = |owner: &str| format!("{owner}.{name}{parameters}");
            let annotation = node.ancestor(&["annotation"]).filter(|_| is_key);
            match (&rule.action, user, annotation) {
                (Action::Method(to), Some(user), _) if self.is_meant(rule, user, member, found) => {
                    found.add(node.range(), self.renamed(rule, node, user, to));
                }
                (Action::Arguments { .. }, Some(user), _) if self.is_meant(rule, user, member, found) => {
                    found.add(node.range(), self.with_new_arguments(&rule.action, user));
                }
                (Action::Field(to), None, None) if self.is_meant(rule, node, member, found) => {
                    found.add(node.range(), self.renamed(rule, node, node, to));
                }
                (Action::Inline(template), _, None)
                    if user.is_none() == parameters.is_empty()
                        && self.is_meant(rule, user.unwrap_or(node), member, found) =>
                {
                    let site = user.or(node.parent().filter(|_| node.field_name() == "field")).unwrap_or(node);
                    match self.inlined(rule, site, template) {
                        Ok(change) => found.rewrite(site.range(), change),
                        Err(refusal) => found.leftovers.push((node.range(), refusal)),
                    }
                }
                (Action::Removed(reason), _, None)
                    if (user.is_some() || parameters.is_empty())
                        && self.is_meant(rule, user.unwrap_or(node), member, found) =>
                {
                    found.leave(node.range(), REMOVED, reason);
                }
                (Action::Removed(reason), _, Some(annotation))
                    if self.is_meant(rule, annotation, str::to_owned, found) =>
                {
                    found.leave(node.range(), REMOVED, reason);
                }
                (Action::Attribute(to), _, Some(annotation))
                    if self.is_meant(rule, annotation, str::to_owned, found) =>
                {
                    found.edit(node.range(), Edit::replace(node, to.as_str()));
                }
                _ => {}
            }
        }
    }

    /// A constructor that calls no other calls `super()`, and so does a class without constructors.
    fn check_implied_super(&self, superclass: Node, found: &mut Found) {
        let body = superclass.parent().and_then(|class| class.field("body"));
        let Some((parent, body)) = superclass.named_child(0).zip(body) else { return };
        let constructors = body.named_children().filter(|member| member.kind() == "constructor_declaration");
        let blocks: Vec<_> = constructors.filter_map(|constructor| constructor.field("body")).collect();
        let silent: Vec<_> =
            blocks.iter().filter(|block| block.child_of_kind("explicit_constructor_invocation").is_none()).collect();
        let is_parent = |owner: &String| self.resolver.resolves(parent, owner) == Answer::Yes;
        let mut rules = self.rules_for(CONSTRUCTOR).filter(|rule| rule.member.parameters == "()");
        let Some(rule) = rules.find(|rule| rule.owners.iter().any(is_parent)) else { return };
        match &rule.action {
            _ if silent.is_empty() && !blocks.is_empty() => {}
            Action::Removed(reason) => found.leave(parent.range(), REMOVED, reason),
            Action::Arguments { template, .. } if !blocks.is_empty() => {
                silent
                    .into_iter()
                    .for_each(|block| found.add(block.start()..block.start() + 1, self.with_super(*block, template)));
            }
            _ => {
                let reason =
                    format!("this class calls `super()` unwritten, and {} has other constructors now", parent.text());
                found.leave(parent.range(), "changed-signature", reason);
            }
        }
    }

    /// Starts a constructor's block with a call of `super`, whose `arguments` may hold symbols.
    fn with_super(&self, block: Node, arguments: &str) -> Result<Edit, Refusal> {
        let (text, start) = (block.tree().text(), block.start() + 1);
        let lead = match block.text().contains('\n') {
            true => format!("{}{}{}", text.newline(start), text.indentation(block.end() - 1), text.indent_unit()),
            false => " ".to_owned(),
        };
        let (mut parts, mut done) = (vec![Part::from(format!("{{{lead}super("))], 0);
        for hole in HOLE.captures_iter(arguments) {
            parts.extend([arguments[done..hole.get_match().start()].into(), self.context.symbol(block, &hole[2])?]);
            done = hole.get_match().end();
        }
        parts.push(format!("{});", &arguments[done..]).into());
        Ok(Edit::new(block.file(), block.start()..start, parts))
    }

    /// `@A("x")` gives the attribute `value`.
    fn check_unnamed_attribute(&self, annotation: Node, found: &mut Found) {
        let given = annotation.field("arguments").and_then(|list| list.named_child(0));
        let Some(given) = given.filter(|given| given.kind() != "element_value_pair") else { return };
        for rule in self.rules_for("value") {
            if let Action::Attribute(to) = &rule.action
                && self.is_meant(rule, annotation, str::to_owned, found)
            {
                found.edit(given.range(), Edit::insert_before(given, format!("{to} = ")));
            }
        }
    }

    /// `user` is the call, the declaration or the name itself.
    fn renamed(&self, rule: &MemberRule, name: Node, user: Node, to: &str) -> Result<Change, Refusal> {
        let is_method = matches!(rule.action, Action::Method(_));
        let in_scope = |simple: &str| match is_method {
            true => self
                .resolver
                .methods_in_scope(simple, name)
                .is_ok_and(|all| all.iter().any(|it| it.definition().is_some())),
            false => matches!(self.resolver.variable_in_scope(simple, name), Ok(Some(it)) if it.definition().is_some()),
        };
        let is_qualified =
            name.previous_sibling().is_some_and(|before| [".", "::", "type_arguments"].contains(&before.kind()));
        if is_qualified {
            return Ok(Edit::replace(name, to).into());
        }
        let is_label = name.parent().is_some_and(|parent| parent.kind() == "switch_label");
        let is_declared = name.field_name() == "name" && user.kind() != "method_invocation";
        let imports = name.tree().root().named_children().filter(|node| node.kind() == "import_declaration");
        let mut imports = imports.filter_map(|import| import.child_of_kind("scoped_identifier"));
        let import = imports.find(|path| path.field("name").is_some_and(|last| last.text() == name.text()));
        match import.and_then(|path| path.field("scope")).filter(|_| !is_label && !is_declared) {
            Some(owner) => {
                let owner = self.new_name(owner.text(), name).unwrap_or(owner.text().to_owned());
                let symbol = self.context.symbol(name, &format!("{owner}.{to}"))?;
                Ok(Change::from(Edit::replace(name, symbol)).releasing(name.file(), name.text()))
            }
            None if !is_label && in_scope(to) => Err(Refusal::new(
                "name-clash",
                format!("`{}` is now `{to}`, which this class already declares", name.text()),
            )),
            None => Ok(Edit::replace(name, to).into()),
        }
    }

    fn with_new_arguments(&self, action: &Action, user: Node) -> Result<Change, Refusal> {
        let list = user.field("arguments");
        let old: Vec<_> = list.iter().flat_map(|list| list.named_children()).collect();
        let (Action::Arguments { template, order, count }, Some(list)) = (action, list) else {
            return Err(Refusal::new(
                "changed-signature",
                "the method has other parameters now, and this is no call of it",
            ));
        };
        if old.len() != *count || list.children().any(Node::is_comment) {
            return Err(Refusal::new(
                "changed-signature",
                "the arguments must change, and they hold comments or varargs",
            ));
        }
        let has_effects = |place: &usize| old[*place].descendants().any(|node| EFFECTS.contains(&node.kind()));
        if !order.iter().copied().filter(has_effects).eq((0..old.len()).filter(has_effects)) {
            return Err(Refusal::new(
                "side-effects",
                "an argument with a call in it would be dropped, repeated or run in another order",
            ));
        }
        let (mut parts, mut done, mut order) = (vec![Part::from("(")], 0, order.iter());
        for hole in HOLE.captures_iter(template) {
            let (before, after) = (&template[..hole.get_match().start()], &template[hole.get_match().end()..]);
            parts.push(before[done..].into());
            done = template.len() - after.len();
            let Some(argument) = hole.get(1).and_then(|_| order.next()).map(|place| old[*place]) else {
                parts.push(self.context.symbol(user, &hole[2])?);
                continue;
            };
            let stands_alone = before.trim_end().chars().next_back().is_none_or(|last| ['(', ','].contains(&last))
                && after.trim_start().chars().next().is_none_or(|next| [')', ','].contains(&next));
            let (open, close) =
                if stands_alone || !argument.kind().ends_with("_expression") { ("", "") } else { ("(", ")") };
            parts.extend([open.into(), Part::Kept(argument.range()), close.into()]);
        }
        parts.push(format!("{})", &template[done..]).into());
        let dropped = old.iter().fold(Change::default(), |change, &argument| change.releasing_names_in(argument));
        Ok(dropped.and(Edit::new(user.file(), list.range(), parts).enclosing()))
    }

    pub fn check_linked_member(&self, comment: Node, class: &str, name: Range<usize>, found: &mut Found) {
        let text = comment.tree().text();
        for rule in self.rules_for(&text[name.clone()]) {
            let (Action::Method(to) | Action::Field(to)) = &rule.action else { continue };
            let linked = match class {
                "" => self.resolver.enclosing_class(comment).map(|class| class.name().to_owned()),
                _ => self.class_meant(class, comment).or(Some(class.to_owned())),
            };
            let Some(linked) = linked else { continue };
            let inherits = |owner: &String| {
                let class = self.resolver.class_named(&linked, comment);
                *owner == linked || class.is_ok_and(|class| self.resolver.inherits(&class, owner) == Answer::Yes)
            };
            // A link that gives parameters may mean an overload that keeps its name.
            let given = text[name.end..].strip_prefix('(').and_then(|rest| rest.split_once(')')).map(|(list, _)| list);
            let wanted = &rule.member.parameters;
            let size = |list: &str| list.trim_matches(['(', ')']).split(',').filter(|it| !it.trim().is_empty()).count();
            let fits =
                wanted.is_empty() || wanted.contains("..") || given.is_none_or(|list| size(list) == size(wanted));
            if fits && rule.owners.iter().any(inherits) {
                return found.edit(name.clone(), Edit::text(comment.file(), name, to));
            }
        }
    }
}
