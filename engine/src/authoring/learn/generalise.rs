//! The most specific pattern that several nodes fit, and the fix that gives what each became.

use std::ops::Range;

use super::difference::{Pair, code_children, is_argument_list, tokens};
use crate::syntax::Node;

/// A capture, with the code that it stands for at each site.
struct Hole<'t> {
    name: String,
    code: Vec<Vec<&'t str>>,
}

/// Text of the first site, as the ranges to replace in it.
#[derive(Default, Clone)]
pub(super) struct Outline<'t> {
    pub replaced: Vec<(Range<usize>, String)>,
    /// The largest nodes that are the same at every site.
    pub constants: Vec<Node<'t>>,
}

impl Outline<'_> {
    /// The text of `node`, with its later lines indented as if its first were not.
    pub fn text(&self, node: Node) -> String {
        let file = node.tree().text();
        let mut replaced: Vec<_> = self.replaced.iter().collect();
        replaced.sort_by_key(|(range, _)| range.start);
        let (mut text, mut from) = (String::new(), node.start());
        for (range, with) in replaced {
            text.extend([&file[from..range.start], with]);
            from = range.end;
        }
        (text + &file[from..node.end()])
            .replace("\r\n", "\n")
            .replace(&format!("\n{}", file.indentation(node.start())), "\n")
    }
}

pub(super) struct Generalised<'t> {
    pub pattern: Outline<'t>,
    pub fix: Outline<'t>,
}

/// In argument lists of different lengths, the first `leading` arguments get captures of their own.
/// `None` if what the sites became does not follow from what they were.
pub(super) fn generalise<'t>(sites: &[Pair<'t>], leading: usize) -> Option<Generalised<'t>> {
    let (before, after): (Vec<_>, Vec<_>) =
        sites.iter().map(|&(before, after)| (before, unwrapped(after, before))).unzip();
    let mut learner = Learner {
        after: &after,
        leading,
        holes: Vec::new(),
        result: Generalised { pattern: Outline::default(), fix: Outline::default() },
    };
    if !(all_same(&before) || same_shape(&before)) {
        return None;
    }
    learner.pattern(&before, true);
    learner.fix(&after)?;
    // A pattern with no word of its own would match nearly anything.
    learner
        .result
        .pattern
        .constants
        .iter()
        .any(|node| !matches!(node.text(), "(" | ")" | "," | "." | ";"))
        .then_some(learner.result)
}

/// `after` without parentheses that `before` did not have, since the fixer adds those that are needed.
pub(super) fn unwrapped<'t>(after: Node<'t>, before: Node) -> Node<'t> {
    if before.kind() == after.kind() { after } else { bare(after) }
}

fn bare(node: Node<'_>) -> Node<'_> {
    node.named_child(0).filter(|_| node.kind() == "parenthesized_expression").map_or(node, bare)
}

fn all_same(nodes: &[Node]) -> bool {
    nodes.windows(2).all(|pair| tokens(pair[0]) == tokens(pair[1]))
}

fn same_shape(nodes: &[Node]) -> bool {
    let shape = |node: Node| {
        (
            node.kind(),
            code_children(node).iter().map(|child| (!child.is_named()).then(|| child.kind())).collect::<Vec<_>>(),
        )
    };
    !shape(nodes[0]).1.is_empty() && nodes.iter().all(|&node| shape(node) == shape(nodes[0]))
}

/// For each position, the child there of each node. The nodes have the same shape.
fn columns<'t>(nodes: &[Node<'t>]) -> Vec<Vec<Node<'t>>> {
    let children: Vec<_> = nodes.iter().map(|&node| code_children(node)).collect();
    (0..children[0].len()).map(|at| children.iter().map(|row| row[at]).collect()).collect()
}

/// Argument lists of different lengths: the columns that all have at the start and the end, and what each has between.
struct Lists<'t> {
    fixed: Vec<Vec<Node<'t>>>,
    rest: Vec<Vec<&'t str>>,
    /// Where the rest stands in the first list, and the text before and after a capture there.
    place: (Range<usize>, &'static str, &'static str),
}

impl<'t> Lists<'t> {
    fn split(lists: &[Node<'t>], leading: usize, trailing: usize) -> Self {
        let rows: Vec<Vec<_>> = lists.iter().map(|list| list.named_children().collect()).collect();
        let column = |at: &dyn Fn(usize) -> usize| rows.iter().map(|row| row[at(row.len())]).collect::<Vec<_>>();
        let fixed = (0..leading)
            .map(|at| column(&|_| at))
            .chain((0..trailing).rev().map(|back| column(&|length| length - 1 - back)));
        let rest = rows
            .iter()
            .map(|row| row[leading..row.len() - trailing].iter().flat_map(|&node| tokens(node)).collect())
            .collect();
        let (first, list) = (&rows[0], lists[0]);
        let start = leading.checked_sub(1).map_or(list.start() + 1, |last| first[last].end());
        let end = first.get(first.len() - trailing).map_or(list.end() - 1, |next| next.start());
        let comma = |count: usize| if count > 0 { ", " } else { "" };
        Self { fixed: fixed.collect(), rest, place: (start..end, comma(leading), comma(trailing)) }
    }

    fn replacement(&self, name: &str) -> (Range<usize>, String) {
        (self.place.0.clone(), [self.place.1, name, self.place.2].concat())
    }
}

fn shortest(lists: &[Node]) -> usize {
    lists.iter().map(|list| list.named_children().count()).min().unwrap_or(0)
}

struct Learner<'a, 't> {
    after: &'a [Node<'t>],
    leading: usize,
    holes: Vec<Hole<'t>>,
    result: Generalised<'t>,
}

impl<'t> Learner<'_, 't> {
    /// Whether each node stands whole in what its site became.
    fn is_carried(&self, nodes: &[Node]) -> bool {
        let holds = |(node, after): (&Node, &Node)| {
            after.descendants().any(|inner| inner.kind() == node.kind() && tokens(inner) == tokens(*node))
        };
        nodes.iter().zip(self.after).all(holds)
    }

    fn hole(&mut self, sigil: &str, code: Vec<Vec<&'t str>>) -> String {
        if let Some(known) = self.holes.iter().find(|hole| hole.code == code) {
            return known.name.clone();
        }
        let count = self.holes.len();
        let name = format!("{sigil}{}{}", char::from(b'A' + (count % 26) as u8), "_".repeat(count / 26));
        self.holes.push(Hole { name: name.clone(), code });
        name
    }

    fn pattern(&mut self, nodes: &[Node<'t>], is_root: bool) {
        let (first, language) = (nodes[0], nodes[0].tree().language());
        let is_operand = language.is_expression(first) && first.field_name() != "function";
        if all_same(nodes) {
            self.result.pattern.constants.push(first);
        } else if same_shape(nodes) && (is_root || !is_operand || !self.is_carried(nodes)) {
            columns(nodes).iter().for_each(|column| self.pattern(column, false));
        } else if nodes.iter().all(|&node| is_argument_list(node) && node.kind() == first.kind()) {
            let candidates = Lists::split(nodes, shortest(nodes).saturating_sub(1), 0).fixed;
            let constant = candidates.iter().take_while(|column| all_same(column)).count();
            let lists = Lists::split(nodes, constant.max(self.leading).min(shortest(nodes)), 0);
            lists.fixed.iter().for_each(|column| self.pattern(column, false));
            let name = self.hole("$$$", lists.rest.clone());
            self.result.pattern.replaced.push(lists.replacement(&name));
        } else {
            let name = self.hole("$", nodes.iter().map(|&node| tokens(bare(node))).collect());
            self.result.pattern.replaced.push((first.range(), name));
        }
    }

    fn named(&self, code: &[Vec<&str>], is_list: bool) -> Option<String> {
        self.holes
            .iter()
            .find(|hole| hole.code == code && hole.name.starts_with("$$$") == is_list)
            .map(|hole| hole.name.clone())
    }

    fn fix(&mut self, nodes: &[Node<'t>]) -> Option<()> {
        if let Some(name) = self.named(&nodes.iter().map(|&node| tokens(bare(node))).collect::<Vec<_>>(), false) {
            self.result.fix.replaced.push((nodes[0].range(), name));
        } else if all_same(nodes) {
            self.result.fix.constants.push(nodes[0]);
        } else if same_shape(nodes) {
            columns(nodes).iter().try_for_each(|column| self.fix(column))?;
        } else {
            let count = shortest(nodes);
            let splits = (0..=count).flat_map(|leading| (0..=count - leading).map(move |trailing| (leading, trailing)));
            let mut splits = splits
                .filter(|_| nodes.iter().all(|node| node.text().starts_with(['(', '['])))
                .map(|(leading, trailing)| Lists::split(nodes, leading, trailing));
            let (lists, name) = splits.find_map(|lists| self.named(&lists.rest, true).map(|name| (lists, name)))?;
            self.result.fix.replaced.push(lists.replacement(&name));
            lists.fixed.iter().try_for_each(|column| self.fix(column))?;
        }
        Some(())
    }
}
