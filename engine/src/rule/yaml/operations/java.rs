//! Moves Java's types and packages: in imports, in full and simple names, and in Javadoc.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::java_members::{Action, MemberRule};
use super::moves::{Moves, last_part};
use super::written::{MemberName, is_dotted};
use super::{Found, REMOVED, mentions};
use crate::base::Refusal;
use crate::edit::{Change, Edit};
use crate::language::java::Resolver;
use crate::project::File;
use crate::rule::Context;
use crate::syntax::{JAVA, Node};

/// The class and the member that a Javadoc tag refers to.
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"@(?:link|linkplain|see|throws|exception|value)\s+(?<class>[\w$.]*)(?:#(?<member>[\w$]+))?")
        .expect("the pattern is fixed")
});
const QUALIFIED: [&str; 3] = ["scoped_identifier", "scoped_type_identifier", "field_access"];

#[derive(Default)]
pub struct Operations {
    pub moves: Moves,
    /// Types and packages, each with its reason.
    removed: Moves,
    /// The packages that have lost a class. A wildcard import of one may bring it.
    sources: FxHashSet<String>,
    /// By the old name of the member, which is `new` for a constructor.
    pub members: FxHashMap<String, Vec<MemberRule>>,
    /// A file that uses one of `members` holds one of these.
    member_words: FxHashSet<String>,
}

/// One file's check.
pub struct Visit<'v> {
    pub operations: &'v Operations,
    pub context: &'v Context<'v>,
    pub resolver: Resolver<'v>,
    pub file: &'v File,
    /// The full names of the classes that the file imports one by one, by their simple names.
    imported: FxHashMap<&'v str, String>,
    /// The file's own package, and those that it imports whole.
    open_packages: Vec<String>,
}

impl Operations {
    pub fn move_types(&mut self, rows: Vec<(String, String)>) -> Result<(), String> {
        for (from, _) in &rows {
            let (package, _) = from.rsplit_once('.').ok_or_else(|| format!("`{from}` lacks its package"))?;
            if !self.sources.contains(package) {
                self.sources.insert(package.to_owned());
            }
        }
        self.moves.add(rows)
    }

    /// The owner may be written as it is called after the moves so far.
    pub fn add_member(&mut self, member: MemberName, action: Action) {
        let owners = self.moves.sources_of(&member.owner).chain([member.owner.clone()]).collect();
        let rule = MemberRule { owners, member, action };
        self.member_words.extend(rule.words().map(str::to_owned));
        self.members.entry(rule.member.name.clone()).or_default().push(rule);
    }

    /// `name` is a type's or a package's, or a member's after a blank.
    pub fn remove(&mut self, name: &str, reason: String) -> Result<(), String> {
        if name.contains([' ', '(']) {
            return MemberName::parse(name).map(|member| self.add_member(member, Action::Removed(reason)));
        }
        let name = name.strip_suffix(".*").unwrap_or(name);
        let package = name.rsplit_once('.').filter(|_| is_dotted(name));
        self.sources.insert(package.ok_or_else(|| format!("`{name}` is not a full name with dots"))?.0.to_owned());
        self.removed.add([(name.to_owned(), reason)])
    }

    /// A file that an operation concerns holds one of these.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        // The second part of a package tells more than `org` or `com`, and the last may stand in a wildcard's place.
        let packages = self.moves.rows().chain(self.removed.rows()).map(|(from, _)| {
            let parts: Vec<_> = from.splitn(3, '.').collect();
            parts[usize::from(parts.len() > 2)]
        });
        packages.chain(self.member_words.iter().map(String::as_str))
    }

    pub fn reads(&self, file: &File) -> bool {
        match file.language() == Some(JAVA) {
            true => !self.moves.is_empty() || !self.members.is_empty() || !self.removed.is_empty(),
            false => !self.moves.is_empty() && mentions::can_name_classes(file),
        }
    }

    fn may_concern(&self, text: &str) -> bool {
        let is_meant = |name: &str| {
            let dotted = if name.contains('/') { Cow::from(name.replace('/', ".")) } else { name.into() };
            self.moves.find(&dotted).is_some()
                || dotted.strip_prefix('L').is_some_and(|rest| self.moves.find(rest).is_some())
                || self.removed.find(name).is_some()
                || self.sources.contains(name)
                || name.split('.').any(|part| self.member_words.contains(part))
        };
        mentions::names(text).any(|(_, name)| is_meant(name))
    }

    pub fn check(&self, file: &File, text: &str, context: &Context, found: &mut Found) {
        if file.language() != Some(JAVA) {
            return mentions::check(&self.moves, file, text, 0..text.len(), found);
        }
        let Some(Ok(tree)) = self.may_concern(text).then(|| file.tree()) else { return };
        let (resolver, root) = (Resolver::new(context.project()), tree.root());
        let mut visit = Visit {
            operations: self,
            context,
            resolver,
            file,
            imported: Default::default(),
            open_packages: Vec::new(),
        };
        root.named_children().for_each(|node| visit.read_directive(node, found));
        let is_code = |node: Node| !["import_declaration", "package_declaration"].contains(&node.kind());
        for node in root.descendants_where(is_code) {
            if node.is_comment() {
                visit.check_links(node, found);
            }
            if node.is_comment() || node.kind() == "string_literal" {
                mentions::check(&self.moves, file, text, node.range(), found);
            } else if ["identifier", "type_identifier"].contains(&node.kind()) {
                visit.check_name(node, found);
            }
            visit.check_member(node, found);
        }
    }
}

/// The identifiers of a name with dots, however it is laid out; `None` if it is more than a name.
fn parts(node: Node<'_>) -> Option<Vec<Node<'_>>> {
    let is_name = |node: &Node| ["identifier", "type_identifier"].contains(&node.kind());
    let is_plain =
        |node: Node| is_name(&node) || QUALIFIED.contains(&node.kind()) || !node.is_named() || node.is_comment();
    node.descendants().all(is_plain).then(|| node.descendants().filter(is_name).collect())
}

fn joined(parts: &[Node]) -> String {
    parts.iter().map(|part| part.text()).collect::<Vec<_>>().join(".")
}

impl<'v> Visit<'v> {
    /// The new name of a class or member, unless the project itself declares it.
    pub fn new_name(&self, name: &str, site: Node) -> Option<String> {
        let new = self.operations.moves.apply(name)?;
        let mut starts = name.match_indices('.').map(|(at, _)| &name[..at]).chain([name]);
        (!starts.any(|start| self.resolver.is_own(start, site.file()))).then_some(new)
    }

    /// Rewrites the start of a full name.
    fn move_in_place(&self, parts: &[Node], found: &mut Found) {
        let name = joined(parts);
        let Some(moved) = self.operations.moves.find(&name).filter(|_| self.new_name(&name, parts[0]).is_some()) else {
            return;
        };
        let range = parts[0].start()..parts[moved.from.matches('.').count()].end();
        found.edit(range.clone(), Edit::text(self.file.id(), range, moved.to));
    }

    fn check_removed(&self, name: &str, site: Node, found: &mut Found) {
        let Operations { moves, removed, .. } = self.operations;
        let Some(gone) = removed.find(name) else { return };
        // A class may be moved out of a package that is removed.
        if moves.find(name).is_none_or(|moved| moved.from.len() < gone.from.len())
            && !self.resolver.is_own(name, site.file())
        {
            found.leave(site.range(), REMOVED, gone.to);
        }
    }

    fn read_directive(&mut self, node: Node<'v>, found: &mut Found) {
        let is_import = node.kind() == "import_declaration";
        let named = node.named_children().find(|child| ["scoped_identifier", "identifier"].contains(&child.kind()));
        let Some(parts) = named.filter(|_| is_import || node.kind() == "package_declaration").and_then(parts) else {
            return;
        };
        let (name, simple) = (joined(&parts), parts[parts.len() - 1].text());
        if !is_import {
            if let Some(new) = self.operations.moves.apply(&name) {
                let reason =
                    format!("this file is in the package that is now {new}; move it if it uses that package's classes");
                found.leave(node.range(), "in-moved-package", reason);
            }
            return self.open_packages.push(name);
        }
        self.check_removed(&name, node, found);
        if node.child_of_kind("asterisk").is_some() {
            self.move_in_place(&parts, found);
            return self.open_packages.push(name);
        }
        match self.new_name(&name, node) {
            // Its uses import the new name, which may clash with another.
            Some(new) if last_part(&new) != simple => found.edit(node.range(), Edit::delete(node)),
            _ => self.move_in_place(&parts, found),
        }
        self.imported.insert(simple, name);
    }

    /// The class of this simple name, where it may be one that has moved.
    pub fn class_meant(&self, simple: &str, site: Node) -> Option<String> {
        let known = self.resolver.class_in_scope(simple, site).ok().flatten().map(|class| class.name().to_owned());
        // Without the jar, the table itself says which package has the class.
        let tables = [&self.operations.moves, &self.operations.removed];
        let listed = |name: &String| tables.iter().any(|table| table.find(name).is_some_and(|row| row.from == name));
        let by_table = || self.open_packages.iter().map(|package| format!("{package}.{simple}")).find(listed);
        known.or_else(|| self.imported.get(simple).cloned()).or_else(by_table)
    }

    /// What to write for a simple name; `None` if it stays, or if its import moves for it.
    fn respelled(&self, simple: &str, site: Node, range: Range<usize>) -> Option<Result<Change, Refusal>> {
        let moves = &self.operations.moves;
        let is_listed = |name: &str| moves.find(name).is_some_and(|moved| moved.from == name);
        let is_candidate = match self.imported.get(simple) {
            Some(name) => moves.apply(name).is_some_and(|new| last_part(&new) != simple),
            None => self.open_packages.iter().any(|package| is_listed(&format!("{package}.{simple}"))),
        };
        let new = self.new_name(&is_candidate.then(|| self.class_meant(simple, site))??, site)?;
        let edit = |symbol| Change::from(Edit::new(self.file.id(), range, [symbol])).releasing(self.file.id(), simple);
        Some(self.context.symbol(site, &new).map(edit))
    }

    fn check_name(&self, node: Node, found: &mut Found) {
        let Some(parent) = node.parent() else { return };
        let is_qualified = QUALIFIED.contains(&parent.kind());
        if is_qualified && parent.start() != node.start() {
            return;
        }
        let is_variable = || matches!(self.resolver.variable_in_scope(node.text(), node), Ok(Some(_)));
        if is_qualified {
            let starts_here = |outer: &Node| outer.start() == node.start() && QUALIFIED.contains(&outer.kind());
            let whole = node.ancestors().take_while(starts_here).map_while(parts).last().unwrap_or(vec![node]);
            let name = joined(&whole);
            if self.operations.moves.find(&name).or(self.operations.removed.find(&name)).is_some() {
                if node.kind() == "type_identifier" || !is_variable() {
                    self.check_removed(&name, node, found);
                    self.move_in_place(&whole, found);
                }
                return;
            }
        }
        let can_be_class = node.kind() == "type_identifier"
            || ["annotation", "marker_annotation"].contains(&parent.kind())
            || parent.start() == node.start()
                && (is_qualified || node.field_name() == "object" || parent.kind() == "method_reference");
        if can_be_class
            && !self.operations.removed.is_empty()
            && let Some(class) = self.class_meant(node.text(), node)
            && (node.kind() == "type_identifier" || !is_variable())
        {
            self.check_removed(&class, node, found);
        }
        if let Some(outcome) = can_be_class.then(|| self.respelled(node.text(), node, node.range())).flatten()
            && (node.kind() == "type_identifier" || !is_variable())
        {
            found.add(node.range(), outcome);
        }
    }

    fn check_links(&self, comment: Node, found: &mut Found) {
        let place = |part: regex::Match| comment.start() + part.start()..comment.start() + part.end();
        if !comment.text().starts_with("/**") {
            return;
        }
        for link in LINK.captures_iter(comment.text()) {
            let Some(class) = link.name("class") else { continue };
            let simple = class.as_str().split('.').next().unwrap_or_default();
            let range = place(class).start..place(class).start + simple.len();
            if let Some(outcome) = self.respelled(simple, comment, range.clone()) {
                found.add(range, outcome);
            }
            if let Some(member) = link.name("member") {
                self.check_linked_member(comment, class.as_str(), place(member), found);
            }
        }
    }
}
