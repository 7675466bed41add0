//! One language's node rules behind one search for their literals.

use std::cell::Cell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Literals;
use super::anchors::Anchors;
use crate::matching::Reach;
use crate::project::{File, Project, embedded};
use crate::source::{Text, Unreadable};
use crate::syntax::skeleton::{self, Stretch};
use crate::syntax::{Lang, Node, Tree};

pub(crate) struct NodeRule {
    /// The caller's number for the rule.
    pub index: usize,
    pub kinds: Vec<u16>,
    pub literals: Literals,
    pub reach: Reach,
    pub reads_project: bool,
}

pub(crate) struct Gate {
    language: Lang,
    /// Whether the language's resolver needs the very trees that rules see.
    keeps_whole_trees: bool,
    rules: Vec<NodeRule>,
    by_kind: FxHashMap<u16, Vec<usize>>,
    anchors: Anchors,
    /// For each rule, whether it matches only the package line and imports.
    is_for_header: Vec<bool>,
    /// The keywords of those lines, which the grammar also takes among statements.
    header_words: Literals,
}

/// An occurrence of a rule's anchor.
#[derive(Clone, Copy)]
struct Hit {
    start: usize,
    rule: usize,
    is_word: bool,
}

/// The hits of the rules that can match in one file.
struct Hits {
    /// By position.
    all: Vec<Hit>,
    /// For each rule that can match, its own positions; empty for one that has no literals.
    by_rule: Vec<Option<Vec<usize>>>,
}

impl Hits {
    fn within(&self, range: Range<usize>) -> impl Iterator<Item = &Hit> {
        self.all[self.all.partition_point(|hit| hit.start < range.start)..]
            .iter()
            .take_while(move |hit| hit.start < range.end)
    }
}

impl Gate {
    pub fn new(language: Lang, keeps_whole_trees: bool, rules: Vec<NodeRule>) -> Self {
        let mut by_kind = FxHashMap::<_, Vec<_>>::default();
        let mut anchors = Vec::new();
        for (position, rule) in rules.iter().enumerate() {
            rule.kinds.iter().for_each(|&kind| by_kind.entry(kind).or_default().push(position));
            anchors.extend(rule.literals.anchor().iter().map(|literal| (literal.clone(), position)));
        }
        let is_header = |&kind: &u16| language.header_kinds().contains(&language.grammar().kind_name(kind));
        let is_for_header = rules.iter().map(|rule| rule.kinds.iter().all(is_header)).collect();
        let header_words =
            Literals::any_word(language.header_kinds().iter().filter_map(|kind| language.token_of(kind)));
        Self {
            language,
            keeps_whole_trees,
            rules,
            by_kind,
            anchors: Anchors::new(anchors),
            is_for_header,
            header_words,
        }
    }

    pub fn language(&self) -> Lang {
        self.language
    }

    /// Calls `visit` with each rule that `applies` and each node that it might match, outer nodes first.
    pub fn candidates<'t>(
        &self,
        project: &Project,
        file: &File,
        text: impl FnOnce() -> Result<&'t Text, Unreadable>,
        applies: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, Node),
    ) -> Result<(), Unreadable> {
        let applies: Vec<_> = self.rules.iter().map(|rule| applies(rule.index)).collect();
        if !applies.contains(&true) {
            return Ok(());
        }
        let text = text()?;
        let hits = self.search(project, file, text, &applies);
        let trees = match file.language() {
            Some(_) => Vec::from_iter(self.parse(file, text, &hits)?),
            None if hits.by_rule.iter().all(Option::is_none) => Vec::new(),
            None => embedded::trees(file, text)?,
        };
        trees.iter().filter(|it| it.language() == self.language).for_each(|tree| self.descend(tree, &hits, &mut visit));
        Ok(())
    }

    fn descend(&self, tree: &Tree, hits: &Hits, visit: &mut impl FnMut(usize, Node)) {
        let everywhere = hits.by_rule.iter().flatten().any(Vec::is_empty);
        let mut ahead = &hits.all[..];
        let holds_hit = |node: Node| {
            ahead = &ahead[ahead.iter().take_while(|hit| hit.start < node.start()).count()..];
            everywhere || ahead.first().is_some_and(|hit| hit.start < node.end())
        };
        for node in tree.root().descendants_where(holds_hit) {
            for &position in self.by_kind.get(&node.kind_id()).into_iter().flatten() {
                let Some(starts) = &hits.by_rule[position] else { continue };
                let first = starts.get(starts.partition_point(|&start| start < node.start()));
                if starts.is_empty() || first.is_some_and(|&start| start < node.end()) {
                    visit(self.rules[position].index, node);
                }
            }
        }
    }

    fn search(&self, project: &Project, file: &File, text: &str, applies: &[bool]) -> Hits {
        let mut all = Vec::new();
        self.anchors.find(text.as_bytes(), |start, literal, rule| {
            let counts = applies[rule] && self.rules[rule].literals.counts(project, file, text, start);
            all.extend(counts.then_some(Hit { start, rule, is_word: literal.is_word }));
        });
        let mut by_rule = vec![Vec::new(); self.rules.len()];
        all.iter().for_each(|hit| by_rule[hit.rule].push(hit.start));
        let by_rule = by_rule.into_iter().zip(&self.rules).zip(applies).map(|((starts, rule), &applies)| {
            let is_anchored = !starts.is_empty() || rule.literals.anchor().is_empty();
            (applies && is_anchored && rule.literals.rest_occur_in_file(file, text)).then_some(starts)
        });
        let by_rule: Vec<_> = by_rule.collect();
        all.retain(|hit| by_rule[hit.rule].is_some());
        Hits { all, by_rule }
    }

    /// As much of the tree as the rules that can match need; `None` if that is nothing.
    fn parse(&self, file: &File, text: &Text, hits: &Hits) -> Result<Option<Tree>, Unreadable> {
        let live = || self.rules.iter().zip(&hits.by_rule).filter(|(_, starts)| starts.is_some()).map(|(rule, _)| rule);
        let reach = live().map(|rule| if rule.literals.anchor().is_empty() { Reach::File } else { rule.reach }).max();
        let Some(reach) = reach else { return Ok(None) };
        if file.kept_tree().is_some() || (self.keeps_whole_trees && live().any(|rule| rule.reads_project)) {
            return file.tree().cloned().map(Some).map_err(Clone::clone);
        }
        if reach == Reach::File {
            return file.whole_tree(text).map(Some);
        }
        let parse = file.parse(text)?;
        let Some(members) = self.language.members(parse.masked()) else { return parse.whole().map(Some) };
        let grammar = self.language.grammar();
        let needed = |Stretch { member, range, is_compound }: Stretch| {
            let may_match_whole = |rule: &NodeRule| {
                rule.reach > Reach::Statement
                    || rule.kinds.iter().any(|&kind| member.compound_kinds.contains(&grammar.kind_name(kind)))
            };
            let may_hold_header =
                || member.is_header || (!member.is_comment && self.header_words.may_occur_in(&text[range.clone()]));
            let mut tried = Vec::new();
            hits.within(range.clone()).filter(|hit| !(hit.is_word && member.is_comment)).any(|hit| {
                let (rule, is_new) = (&self.rules[hit.rule], !tried.contains(&hit.rule));
                tried.extend(is_new.then_some(hit.rule));
                is_new
                    && (!self.is_for_header[hit.rule] || may_hold_header())
                    && (!is_compound || may_match_whole(rule))
                    && rule.literals.rest_occur_in(text, member.range.clone())
            })
        };
        let needs_code = Cell::new(false);
        let noted = |stretch: Stretch| {
            let (is_code, is_needed) = (!stretch.member.is_header, needed(stretch));
            needs_code.set(needs_code.get() || (is_code && is_needed));
            is_needed
        };
        let Some(mut kept) = skeleton::members(parse.masked(), &members, noted) else { return Ok(None) };
        if reach == Reach::Declarations {
            kept = if needs_code.get() { skeleton::declarations(&members, needed) } else { skeleton::header(&members) };
        }
        let tree = skeleton::parse_or_whole(&parse, Some(kept))?;
        if reach == Reach::Declarations && needs_code.get() {
            file.lend_outline(&tree);
        }
        Ok(Some(tree))
    }
}
