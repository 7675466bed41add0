//! Code that asks which Python runs it.

use std::sync::atomic::{AtomicU32, Ordering};

use super::scopes::leaves;
use super::{Resolver, Target};
use crate::project::Project;
use crate::syntax::Node;

/// How many variables a version test is followed through.
const MAX_DEPTH: usize = 4;

/// A version test is looked for in so many parts of an `if`, so that a long chain does not cost its square.
const MAX_BRANCHES: usize = 8;

/// The one version on which guarded code runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Only {
    Python2,
    Python3,
    /// Neither 2.7 nor the Python 3 that is [aimed at](aim).
    Neither,
}

/// Whether a test holds on 2.7 and on the Python 3 that is aimed at.
type Outcomes = [bool; 2];

const USUAL_AIM: u32 = 12;

/// Each pack of a run sets it anew.
struct Aim(AtomicU32);

/// Says which minor version of Python 3 the project's code is being changed for.
pub fn aim_at(project: &Project, minor: u32) {
    project.supply(Aim(AtomicU32::new(minor)));
    project.supplied().inspect(|Aim(aim)| aim.store(minor, Ordering::Relaxed));
}

pub fn aim(project: &Project) -> u32 {
    project.supplied().map_or(USUAL_AIM, |Aim(aim)| aim.load(Ordering::Relaxed))
}

impl<'p> Resolver<'p> {
    /// The version that alone runs `node`, if it stands under a test such as `if PY3:` or `sys.version_info < (3,)`.
    pub fn only_on(self, node: Node<'p>) -> Option<Only> {
        let mut runs = [true; 2];
        let mut require = |condition: Option<Node<'p>>, wanted: bool| {
            if let Some(outcomes) = condition.and_then(|condition| self.outcomes(condition, 0)) {
                runs = [0, 1].map(|version| runs[version] && outcomes[version] == wanted);
            }
        };
        let mut inner = node;
        for outer in node.ancestors() {
            match outer.kind() {
                "if_statement" | "elif_clause" if inner.field_name() != "condition" => {
                    require(outer.field("condition"), inner.field_name() == "consequence");
                    let earlier =
                        outer.named_children().take(MAX_BRANCHES).take_while(|clause| clause.start() < inner.start());
                    let earlier = earlier.filter(|clause| clause.kind() == "elif_clause");
                    earlier.for_each(|clause| require(clause.field("condition"), false));
                }
                "conditional_expression" if outer.named_child(1) != Some(inner) => {
                    require(outer.named_child(1), inner.start() == outer.start());
                }
                "boolean_operator" if inner.field_name() == "right" => {
                    require(outer.field("left"), outer.child_of_kind("and").is_some());
                }
                "block" => {
                    let exit = inner.previous_named_sibling().filter(|previous| previous.kind() == "if_statement");
                    let exit = exit.filter(|exit| exit.field("consequence").is_some_and(leaves));
                    require(exit.and_then(|exit| exit.field("condition")), false);
                }
                _ => {}
            }
            inner = outer;
        }
        match runs {
            [true, true] => None,
            [true, false] => Some(Only::Python2),
            [false, true] => Some(Only::Python3),
            [false, false] => Some(Only::Neither),
        }
    }

    /// Whether `node` is in a short `try` that catches one of these errors, so that it is expected to fail.
    pub fn is_probe(self, node: Node, errors: &[&str]) -> bool {
        let Some(block) = node.ancestor(&["block"]).filter(|block| block.named_child(3).is_none()) else {
            return false;
        };
        let handlers =
            block.parent().filter(|owner| owner.kind() == "try_statement").into_iter().flat_map(Node::children);
        let caught =
            handlers.filter(|clause| clause.kind() == "except_clause").filter_map(|clause| clause.field("value"));
        caught.flat_map(Node::descendants).any(|name| errors.contains(&name.text()))
    }

    fn outcomes(self, test: Node<'p>, depth: usize) -> Option<Outcomes> {
        let (first, second) = (test.named_child(0), test.named_child(1));
        match test.kind() {
            "parenthesized_expression" => self.outcomes(first?, depth),
            "not_operator" => Some(self.outcomes(first?, depth)?.map(|holds| !holds)),
            "comparison_operator" if test.named_child(2).is_none() => {
                let (left, operator, right) = (first?, test.field("operators")?.kind(), second?);
                if matches!((left.text(), right.text()), ("str", "bytes") | ("bytes", "str")) {
                    let same = matches!(operator, "is" | "==");
                    return Some([same, !same]);
                }
                let wanted = numbers(right)?;
                let (parts, is_item) = self.version_parts(left, depth)?;
                let holds = |version: [u32; 3]| {
                    let order = version.get(parts.clone())?.cmp(&wanted[..if is_item { 1 } else { wanted.len() }]);
                    Some(match operator {
                        "<" => order.is_lt(),
                        "<=" => order.is_le(),
                        ">" => order.is_gt(),
                        ">=" => order.is_ge(),
                        "==" | "is" => order.is_eq(),
                        "!=" | "<>" => order.is_ne(),
                        _ => return None,
                    })
                };
                Some([holds([2, 7, 18])?, holds([3, aim(self.project()), 0])?])
            }
            "identifier" | "attribute" if depth < MAX_DEPTH => {
                let name = test.field("attribute").unwrap_or(test).text();
                if !name.contains(['2', '3']) {
                    return None;
                }
                match &self.targets(test)[..] {
                    [Target::Binding(binding)] => self.outcomes(binding.value()?, depth + 1),
                    _ if name.to_ascii_lowercase().contains("py") => Some([name.contains('2'), name.contains('3')]),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Which parts of the version an expression gives, and whether as one number.
    fn version_parts(self, node: Node<'p>, depth: usize) -> Option<(std::ops::Range<usize>, bool)> {
        let text = node.text().strip_prefix("sys.").unwrap_or(node.text());
        match text {
            "version_info" | "version" | "version_info[:3]" | "version_info[0:3]" => Some((0..3, false)),
            "version_info[:2]" | "version_info[0:2]" | "version[:3]" => Some((0..2, false)),
            "version_info[0]" | "version_info.major" | "version[0]" => Some((0..1, true)),
            _ if node.kind() == "identifier" && depth < MAX_DEPTH && text.to_ascii_lowercase().contains("ver") => {
                self.version_parts(self.variable(node)?.first_binding().value()?, depth + 1)
            }
            _ => None,
        }
    }
}

/// `3`, `(2, 6)` or `"2.6"`.
fn numbers(node: Node) -> Option<Vec<u32>> {
    let text = matches!(node.kind(), "integer" | "tuple" | "string").then(|| node.text())?;
    let parts = text.split(['(', ')', ',', '.', ' ', '"', '\'']).filter(|part| !part.is_empty());
    parts.map(|part| part.parse().ok()).collect::<Option<Vec<_>>>().filter(|parts| !parts.is_empty())
}
