//! A Gradle script as statements and the blocks that hold them.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use super::tokens::{Kind, Token, tokenize};
use crate::base::FileId;
use crate::build::Spot;
use crate::project::File;
use crate::source::Text;

/// Blocks inside blocks: deeper than this, it is no script that a person wrote.
const MAX_DEPTH: usize = 100;

pub(super) struct Script {
    pub file: FileId,
    pub text: Text,
    pub is_kotlin: bool,
    /// Without line ends.
    tokens: Vec<Token>,
    entries: Vec<Entry>,
}

struct Entry {
    /// Its tokens before its block.
    head: Range<usize>,
    range: Range<usize>,
    /// What is between its braces.
    body: Option<Range<usize>>,
    parent: Option<usize>,
}

impl Script {
    pub fn parse(file: &File) -> Result<Arc<Self>, String> {
        let text = file.text().map_err(ToString::to_string)?.clone();
        let is_kotlin = file.name().ends_with(".kts");
        let fault = |what: &str, at| format!("has {what} on line {}", text.position(at).line);
        let all = tokenize(&text, is_kotlin).map_err(|at| fault("a string or comment that does not end", at))?;
        let (mut tokens, mut entries) = (Vec::<Token>::new(), Vec::<Entry>::new());
        let (mut block, mut current, mut brackets) = (None::<usize>, None::<usize>, 0usize);
        let mut depth = 0;
        let mark = |token: &Token| if token.kind == Kind::Mark { &text[token.range.clone()] } else { "" };
        for (position, token) in all.iter().enumerate() {
            if token.kind == Kind::LineEnd {
                // A run of blank lines is judged once, at its first.
                if position > 0 && all[position - 1].kind == Kind::LineEnd {
                    continue;
                }
                let next = || all[position..].iter().find(|next| next.kind != Kind::LineEnd).map_or("", mark);
                let goes_on = || {
                    matches!(tokens.last().map_or("", mark), "," | "=" | "+" | "." | ":" | "&" | "|")
                        || matches!(next(), "." | "{")
                };
                current = current.filter(|_| brackets > 0 || goes_on());
                continue;
            }
            match (mark(token), brackets) {
                (";", 0) => current = None,
                ("}", 0) => {
                    let entry = &mut entries[block.ok_or_else(|| fault("a stray `}`", token.range.start))?];
                    entry.body = Some(entry.range.end..token.range.start);
                    (entry.range.end, block, current) = (token.range.end, entry.parent, None);
                    depth -= 1;
                }
                (symbol, _) => {
                    let index = *current.get_or_insert_with(|| {
                        entries.push(Entry {
                            head: tokens.len()..tokens.len(),
                            range: token.range.clone(),
                            body: None,
                            parent: block,
                        });
                        entries.len() - 1
                    });
                    entries[index].range.end = token.range.end;
                    match symbol {
                        "{" if brackets == 0 => {
                            (block, current, depth) = (Some(index), None, depth + 1);
                            if depth > MAX_DEPTH {
                                let what = format!("blocks nested more than {MAX_DEPTH} levels deep");
                                return Err(fault(&what, token.range.start));
                            }
                            continue;
                        }
                        "(" | "[" | "{" => brackets += 1,
                        ")" | "]" | "}" => brackets = brackets.saturating_sub(1),
                        _ => {}
                    }
                    tokens.push(token.clone());
                    entries[index].head.end = tokens.len();
                }
            }
        }
        match block.or(current.filter(|_| brackets > 0)) {
            Some(open) => Err(fault("a bracket that is not closed", entries[open].range.start)),
            None => Ok(Arc::new(Self { file: file.id(), text: text.clone(), is_kotlin, tokens, entries })),
        }
    }

    /// At any depth, in source order.
    pub fn statements(self: &Arc<Self>) -> impl Iterator<Item = Statement> {
        (0..self.entries.len()).map(|index| Statement { script: self.clone(), index })
    }

    pub fn spot(&self, range: Range<usize>) -> Spot {
        Spot { file: self.file, text: self.text.clone(), range }
    }

    /// The quote that most of its strings have.
    pub fn quote(&self) -> char {
        let count =
            |quote| self.tokens.iter().filter(|token| self.text[token.range.clone()].starts_with(quote)).count();
        if self.is_kotlin || count('"') > count('\'') { '"' } else { '\'' }
    }
}

#[derive(Clone)]
pub(super) struct Statement {
    pub script: Arc<Script>,
    pub index: usize,
}

impl PartialEq for Statement {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.script.file == other.script.file
    }
}

impl Statement {
    fn entry(&self) -> &Entry {
        &self.script.entries[self.index]
    }

    pub fn tokens(&self) -> &[Token] {
        &self.script.tokens[self.entry().head.clone()]
    }

    /// The content of its nth token, or nothing.
    pub fn at(&self, nth: usize) -> &str {
        self.tokens().get(nth).map_or("", |token| &self.script.text[token.content.clone()])
    }

    pub fn kind_at(&self, nth: usize) -> Option<Kind> {
        self.tokens().get(nth).map(|token| token.kind)
    }

    pub fn spot_at(&self, nth: usize) -> Spot {
        self.script.spot(self.tokens()[nth].content.clone())
    }

    /// Its words and strings.
    pub fn names(&self) -> Vec<&str> {
        (0..self.tokens().len()).filter(|&nth| self.kind_at(nth) != Some(Kind::Mark)).map(|nth| self.at(nth)).collect()
    }

    pub fn position(&self, word: &str) -> Option<usize> {
        (0..self.tokens().len()).find(|&nth| self.kind_at(nth) == Some(Kind::Word) && self.at(nth) == word)
    }

    /// The first token from `nth` on that is not `=`, `:` or `(`.
    pub fn value_from(&self, nth: usize) -> usize {
        (nth..)
            .find(|&nth| self.kind_at(nth) != Some(Kind::Mark) || !matches!(self.at(nth), "=" | ":" | "("))
            .unwrap_or(nth)
    }

    pub fn range(&self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub fn spot(&self) -> Spot {
        self.script.spot(self.range())
    }

    pub fn body(&self) -> Option<Range<usize>> {
        self.entry().body.clone()
    }

    pub fn parent(&self) -> Option<Self> {
        self.entry().parent.map(|index| Self { script: self.script.clone(), index })
    }

    pub fn ancestors(&self) -> impl Iterator<Item = Self> {
        successors(self.parent(), Self::parent)
    }

    pub fn is_inside(&self, block: &str) -> bool {
        self.ancestors().any(|outer| outer.at(0) == block)
    }

    pub fn children(&self) -> impl Iterator<Item = Self> {
        let later =
            (self.index + 1..self.script.entries.len()).map(|index| Self { script: self.script.clone(), index });
        let inside = later.take_while(|next| next.range().start < self.range().end);
        inside.filter(|next| next.entry().parent == Some(self.index))
    }
}
