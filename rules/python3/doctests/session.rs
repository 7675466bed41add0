//! The examples of one docstring or text file.

use std::ops::Range;

use portwright_engine::Text;
use portwright_engine::syntax::python::lines;

/// Stands before each example in the program that is made of a session.
const MARK: &str = "#>>>\n";

pub(super) struct Example {
    /// From its first prompt to the end of its last line of code.
    pub code: Range<usize>,
    /// The code without prompts, with a line end after each line.
    pub source: String,
    pub output: Range<usize>,
}

pub(super) fn examples(text: &Text, within: Range<usize>) -> Vec<Example> {
    let line = |start: usize| &text[start..text.line_end(start).min(within.end).max(start)];
    let after_prompt = |start: usize, prompt: &str| {
        let rest = line(start).trim_start().strip_prefix(prompt)?;
        rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))
    };
    let (mut found, mut at) = (Vec::new(), within.start);
    while at < within.end {
        let Some(first) = after_prompt(at, ">>>") else {
            at = text.next_line(at);
            continue;
        };
        let start = at + line(at).len() - line(at).trim_start().len();
        let (mut source, mut end) = (format!("{first}\n"), at + line(at).len());
        at = text.next_line(at);
        while let Some(more) = (at < within.end).then(|| after_prompt(at, "...")).flatten() {
            source.extend([more, "\n"]);
            end = at + line(at).len();
            at = text.next_line(at);
        }
        let mut output = at.min(within.end)..at.min(within.end);
        while at < within.end && !line(at).trim().is_empty() && after_prompt(at, ">>>").is_none() {
            output.end = at + line(at).len();
            at = text.next_line(at);
        }
        // What is no statement is prose, or meant to fail.
        if lines::logical(&source)
            .is_some_and(|lines| lines.first().is_some_and(|first| first.code == first.range.start))
        {
            found.push(Example { code: start..end, source, output });
        }
    }
    found
}

/// A session as one program, after `prelude`.
pub(super) fn program(prelude: &str, examples: &[Example]) -> String {
    examples.iter().fold(prelude.to_owned(), |program, example| program + MARK + &example.source)
}

/// The source of each example in a ported program. Imports that were added before them go to the first.
pub(super) fn sources(prelude: &str, ported: &str) -> Vec<String> {
    let mut parts = ported.split(MARK);
    let added =
        parts.next().unwrap_or("").split_inclusive('\n').filter(|line| line.trim() != "" && !prelude.contains(line));
    let mut sources: Vec<_> = parts.map(str::to_owned).collect();
    if let Some(first) = sources.first_mut() {
        first.insert_str(0, &added.collect::<String>());
    }
    sources
}

/// The index of the example that a line of a program is in.
pub(super) fn index_at(program: &str, line: usize) -> Option<usize> {
    program.split_inclusive('\n').take(line).filter(|line| *line == MARK).count().checked_sub(1)
}

/// `source` with its prompts, where `line_break` ends a line and indents the next.
pub(super) fn prompted(source: &str, line_break: &str) -> String {
    let continues = |code: &str| ["else", "elif", "except", "finally"].iter().any(|word| code.starts_with(word));
    let logical = lines::logical(source).unwrap_or_default();
    let mut starts = Vec::new();
    let mut is_decorated = false;
    for line in logical.iter().filter(|line| line.code == line.range.start) {
        let code = &source[line.code..];
        starts.extend((!is_decorated && !continues(code)).then_some(line.code));
        is_decorated = code.starts_with('@');
    }
    let (mut at, mut written) = (0, Vec::new());
    for line in source.split_inclusive('\n') {
        let (code, is_start) = (line.trim_end_matches('\n'), at == 0 || starts.contains(&at));
        at += line.len();
        if !code.is_empty() {
            written.push(format!("{} {code}", if is_start { ">>>" } else { "..." }));
        } else if !starts.contains(&at) {
            written.push("...".to_owned());
        }
    }
    written.join(line_break)
}
