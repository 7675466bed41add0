//! New lines for scripts, laid out as their neighbours are.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::script::{Script, Statement};
use crate::build::plan::Plan;

/// A script's top level, or one of its blocks.
#[derive(Clone)]
pub(super) struct Block {
    pub script: Arc<Script>,
    pub statement: Option<Statement>,
}

impl Block {
    pub fn of(statement: &Statement) -> Self {
        Self { script: statement.script.clone(), statement: Some(statement.clone()) }
    }

    pub fn children(&self) -> Vec<Statement> {
        match &self.statement {
            Some(block) => block.children().collect(),
            None => self.script.statements().filter(|statement| statement.parent().is_none()).collect(),
        }
    }

    /// `name 'argument'` in Groovy, and `name("argument")` in Kotlin.
    pub fn call(&self, name: &str, argument: &str) -> String {
        let quote = self.script.quote();
        let mut argument = argument.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
        if quote == '"' {
            argument = argument.replace('$', "\\$");
        }
        if self.script.is_kotlin {
            format!("{name}({quote}{argument}{quote})")
        } else {
            format!("{name} {quote}{argument}{quote}")
        }
    }
}

/// The file, the block and the header of the new block, if there is one, that lines go into.
type Destination = (usize, Option<usize>, String);

#[derive(Default)]
pub(in crate::build) struct Additions(BTreeMap<Destination, (Block, Vec<String>)>);

impl Additions {
    /// Adds a line at the end of `block` or, if there is a `header`, in a new block there.
    pub(super) fn add(&mut self, block: Block, header: &str, line: String) {
        let key =
            (block.script.file.index(), block.statement.as_ref().map(|statement| statement.index), header.to_owned());
        let (_, lines) = self.0.entry(key).or_insert((block, Vec::new()));
        if !lines.contains(&line) {
            lines.push(line);
        }
    }

    pub fn write(self, plan: &mut Plan) {
        for ((_, _, header), (block, lines)) in self.0 {
            let Script { file, text, .. } = &*block.script;
            let body = block.statement.as_ref().and_then(Statement::body).unwrap_or(0..text.len());
            let end = body.start + text[body.clone()].trim_end().len();
            let (newline, unit) = (text.newline(end), text.indent_unit());
            let outer = block.statement.as_ref().map(|statement| text.indentation(statement.range().start));
            let sibling =
                block.children().pop().map(|last| last.range().start).filter(|&start| text.starts_line(start));
            let indentation = match (sibling, outer) {
                (Some(start), _) => text.indentation(start).to_owned(),
                (None, outer) => outer.map_or(String::new(), |outer| format!("{outer}{unit}")),
            };
            let line = format!("{newline}{indentation}");
            let mut new: String =
                lines.iter().map(|new| format!("{line}{}{new}", if header.is_empty() { "" } else { unit })).collect();
            if !header.is_empty() {
                new = format!("{newline}{line}{header} {{{new}{line}}}");
            }
            if let Some(outer) = outer.filter(|_| !text.starts_line(body.end)) {
                new += &format!("{newline}{outer}");
            }
            plan.insert(*file, text, end, if end == 0 { new.trim_start().to_owned() + newline } else { new });
        }
    }
}
