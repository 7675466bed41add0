//! Output for people.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use portwright_engine::project::LOCK_FILE;
use portwright_engine::run::ChangedFile;
use portwright_engine::run::{Rewrite, Scan, Skipped};
use portwright_engine::{Meta, Pack, Safety, output};
use rayon::prelude::*;

use super::note;
use crate::paths::Paths;

/// Text from a repository, with the characters that would command a terminal spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_command = |character: char| character.is_control() && character != '\t';
    if !text.contains(is_command) {
        return text.into();
    }
    text.chars()
        .map(|character| if is_command(character) { character.escape_default().to_string() } else { character.into() })
        .collect()
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn grade(rule: &Meta) -> &'static str {
    rule.safety.map_or("detector", Safety::name)
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn is_coloured(stream: &impl anstream::stream::RawStream) -> bool {
    anstream::AutoStream::choice(stream) != anstream::ColorChoice::Never
}

/// `style` if stdout takes colours.
fn styler() -> impl Fn(Style) -> Style {
    let is_coloured = is_coloured(&io::stdout());
    move |style| if is_coloured { style } else { Style::new() }
}

fn report_skipped(skipped: &[Skipped]) {
    skipped.iter().for_each(|Skipped { path, reason }| note("skipped", format!("{} {reason}", printable(path))));
}

pub fn scan(out: &mut dyn Write, scan: &Scan) -> io::Result<()> {
    let [bold, yellow] = [Style::new().bold(), AnsiColor::Yellow.on_default()].map(styler());
    for found in &scan.matches {
        let message = one_line(&found.message);
        let (path, rule, separator) =
            (printable(&found.path), printable(&found.rule), if message.is_empty() { "" } else { ": " });
        writeln!(
            out,
            "{bold}{path}:{}:{}:{bold:#} {yellow}{rule}{yellow:#}{separator}{}",
            found.line,
            found.column,
            printable(&message)
        )?;
        writeln!(out, "    {}", printable(found.excerpt.trim()))?;
    }
    out.flush()?;
    report_skipped(&scan.skipped);
    let files = scan.matches.chunk_by(|a, b| a.path == b.path).count();
    note("found", format!("{} in {}", count(scan.matches.len(), "site"), count(files, "file")));
    Ok(())
}

pub fn diff(out: &mut dyn Write, rewrite: &Rewrite, paths: &Paths) -> io::Result<()> {
    // `git apply` takes no path that leaves the folder where it runs.
    let is_here = |file: &&ChangedFile| paths.is_below_working_folder(&file.path);
    let from_here = rewrite.files.iter().all(|file| is_here(&file) || file.path == LOCK_FILE);
    let files: Vec<_> = rewrite.files.iter().filter(|file| !from_here || is_here(file)).collect();
    if !from_here {
        note("note", format!("the paths of this diff start at {}", paths.root().display()));
    } else if files.len() < rewrite.files.len() {
        let lock = paths.shown(LOCK_FILE);
        note("note", format!("this diff lacks {lock}, which keeps files from being ported twice; --write writes it"));
    }
    let name = |path: &str| if from_here { paths.shown(path) } else { path.to_owned() };
    let diffs: Vec<_> = files.par_iter().map(|file| output::diff(file, &name(&file.path))).collect();
    if !io::stdout().is_terminal() {
        return diffs.iter().try_for_each(|diff| out.write_all(diff));
    }
    let styled = styler();
    for diff in diffs {
        for (number, line) in String::from_utf8_lossy(&diff).lines().enumerate() {
            let style = styled(match line.chars().next() {
                _ if number < 2 => Style::new().bold(),
                Some('@') => AnsiColor::Cyan.on_default(),
                Some('-') => AnsiColor::Red.on_default(),
                Some('+') => AnsiColor::Green.on_default(),
                _ => Style::new(),
            });
            writeln!(out, "{style}{}{style:#}", printable(line))?;
        }
    }
    Ok(())
}

/// What is left to do and to review, on stderr.
pub fn summary(rewrite: &Rewrite, packs: &[Pack], is_written: bool) {
    let mut to_review = BTreeMap::<_, Vec<_>>::new();
    for edit in rewrite.edits.iter().filter(|edit| edit.safety == Safety::Review) {
        to_review.entry(&edit.rule).or_default().push(edit);
    }
    for (rule, edits) in to_review {
        let corner = packs
            .iter()
            .flat_map(|pack| &pack.rules)
            .map(|rule| rule.meta())
            .find(|meta| meta.id == *rule)
            .and_then(|meta| meta.corner.as_ref());
        let corner = corner.map_or(String::new(), |corner| format!(": {}", corner.trim()));
        let place = format!("{}:{}", printable(&edits[0].path), edits[0].line);
        note("review", format!("{rule}, {} from {place}{corner}", count(edits.len(), "edit")));
    }
    for leftover in &rewrite.leftovers {
        note(
            "leftover",
            format!(
                "{}:{}:{}: {} [{}]",
                printable(&leftover.path),
                leftover.line,
                leftover.column,
                leftover.reason,
                leftover.rule
            ),
        );
    }
    report_skipped(&rewrite.skipped);
    let files = rewrite.edits.chunk_by(|a, b| a.path == b.path).count();
    let totals = format!(
        "{} in {}, {}",
        count(rewrite.edits.len(), "edit"),
        count(files, "file"),
        count(rewrite.leftovers.len(), "leftover")
    );
    match (is_written, rewrite.files.is_empty()) {
        (true, _) | (_, true) => note("done", totals),
        (false, false) => note("dry run", format!("{totals}; add --write to apply")),
    }
}
