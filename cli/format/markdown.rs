//! A pack's reference page, made from its rules.

use std::io::{self, Write};

use portwright_engine::rule::example::Expected;
use portwright_engine::{Meta, Pack};

use super::text;

/// Prose from a rule, in which only code spans are Markdown.
fn prose(text: &str) -> String {
    let escaped = |(index, part): (usize, &str)| match index % 2 {
        0 => part
            .chars()
            .flat_map(|character| "\\*_<[".contains(character).then_some('\\').into_iter().chain([character]))
            .collect(),
        _ => part.to_owned(),
    };
    text::one_line(text).split('`').enumerate().map(escaped).collect::<Vec<_>>().join("`")
}

pub fn pack(out: &mut dyn Write, pack: &Pack) -> io::Result<()> {
    let mut rules: Vec<_> = pack.rules.iter().map(|rule| rule.meta()).collect();
    rules.sort_by_key(|rule| &rule.id);
    rules.dedup_by_key(|rule| &rule.id);
    writeln!(
        out,
        "# The `{}` pack\n\n{}. `portwright rule list --format markdown` makes this page from the rules.\n",
        pack.name,
        prose(pack.description.trim_end_matches('.'))
    )?;
    writeln!(out, "| Rule | Safety |\n|---|---|")?;
    rules.iter().try_for_each(|rule| writeln!(out, "| [{0}](#{0}) | {1} |", rule.id, text::grade(rule)))?;
    rules.into_iter().try_for_each(|rule| section(out, rule))
}

fn section(out: &mut dyn Write, rule: &Meta) -> io::Result<()> {
    writeln!(out, "\n## {}\n\n{}\n\nSafety: {}.", rule.id, prose(&rule.message), text::grade(rule))?;
    rule.on
        .iter()
        .try_for_each(|_| writeln!(out, "It is a repair, which only `migrate` runs, after a build has failed."))?;
    rule.corner.iter().try_for_each(|corner| writeln!(out, "Caveat: {}", prose(corner)))?;
    let rewritten = rule.examples.iter().find_map(|example| match &example.expected {
        Expected::After(after) => Some((example, after)),
        _ => None,
    });
    let (language, body) =
        match (rewritten, rule.examples.iter().find(|example| example.expected == Expected::Leftover)) {
            (Some((example, after)), _) => (
                "diff",
                portwright_engine::authoring::diff("", &example.before, after)
                    .lines()
                    .skip(3)
                    .collect::<Vec<_>>()
                    .join("\n"),
            ),
            (None, Some(example)) => {
                (rule.language.map_or("text", |language| language.name()), example.before.trim_end().to_owned())
            }
            (None, None) => return Ok(()),
        };
    let longest_run = body.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    writeln!(out, "\n{0}{language}\n{body}\n{0}", "`".repeat(longest_run.max(2) + 1))
}
