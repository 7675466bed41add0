//! The JSON that programs read. Keys are only ever added.

use std::io::{self, Write};

use portwright_agent::leftovers::Report;
use portwright_engine::run::{Edited, Leftover, Match, Rewrite, Scan, Skipped};
use schemars::JsonSchema;
use serde::Serialize;

use crate::paths::Paths;

pub const VERSION: u32 = 1;

pub fn line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

#[derive(Serialize, JsonSchema)]
pub struct Scanned<'a> {
    version: u32,
    matches: &'a [Match],
    skipped: &'a [Skipped],
}

#[derive(Serialize, JsonSchema)]
pub struct Rewritten<'a> {
    version: u32,
    edits: &'a [Edited],
    /// The files that are deleted. Their edits take out all their text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    removed: Vec<String>,
    leftovers: &'a [Leftover],
    skipped: &'a [Skipped],
    #[serde(skip_serializing_if = "Option::is_none")]
    model: Option<&'a Report>,
}

pub fn scan(out: &mut dyn Write, Scan { matches, skipped }: &Scan) -> io::Result<()> {
    line(out, &Scanned { version: VERSION, matches, skipped })
}

pub fn rewrite(out: &mut dyn Write, rewrite: &Rewrite, paths: &Paths, model: Option<&Report>) -> io::Result<()> {
    let Rewrite { edits, leftovers, skipped, files, .. } = rewrite;
    let removed = files.iter().filter(|file| file.is_removed).map(|file| paths.shown(&file.path)).collect();
    line(out, &Rewritten { version: VERSION, edits, removed, leftovers, skipped, model })
}
