//! The parts of a failed build's log that the page shows: that around the first error, and the end.

use std::ops::Range;
use std::sync::LazyLock;

use portwright_agent::diagnosis::Diagnostic;
use portwright_agent::text::regex;
use regex::Regex;
use serde::Serialize;

const LONGEST_LINE: usize = 1000;
/// A diagnostic's message may be cut, or joined from several lines, so only its start is searched for.
const SEARCHED: usize = 40;

#[derive(Serialize)]
pub struct Log {
    /// From the run's folder.
    file: String,
    lines: usize,
    /// Lines count from 1.
    error_line: Option<usize>,
    parts: Vec<Part>,
}

#[derive(Serialize)]
struct Part {
    line: usize,
    lines: Vec<String>,
}

/// It holds about `room` bytes of `text`.
pub fn excerpt(file: &str, text: &str, causes: &[Diagnostic], room: usize) -> Log {
    static ERROR: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^\[ERROR\]|^E {3}|^Traceback |^npm (ERR!|error)|^\s*not ok |\berror: |\bFAILED\b"));
    let lines: Vec<_> =
        text.lines().map(|line| &line[..line.floor_char_boundary(LONGEST_LINE.min(room / 4))]).collect();
    let place_of = |cause: &Diagnostic| {
        let start = &cause.message[..cause.message.floor_char_boundary(SEARCHED)];
        lines.iter().position(|line| !start.is_empty() && line.contains(start))
    };
    let error = causes.first().and_then(place_of).or_else(|| lines.iter().position(|line| ERROR.is_match(line)));
    let fitting = |lines: &mut dyn Iterator<Item = &&str>, room: usize| {
        let sizes = lines.scan(0, |size, line| Some(*size + line.len() + 1).inspect(|sum| *size = *sum));
        sizes.take_while(|size| *size <= room).count()
    };
    let around = error.filter(|_| text.len() > room).map_or(0..0, |at| {
        at - fitting(&mut lines[..at].iter().rev(), room / 6)..at + fitting(&mut lines[at..].iter(), room / 2)
    });
    let end = lines.len() - fitting(&mut lines.iter().rev(), if around.is_empty() { room + 1 } else { room / 3 });
    let ranges: [Range<usize>; 2] =
        if end <= around.end { [0..0, around.start.min(end)..lines.len()] } else { [around, end..lines.len()] };
    let parts = ranges.into_iter().filter(|range| !range.is_empty());
    let parts = parts
        .map(|range| Part { line: range.start + 1, lines: lines[range].iter().map(|&it| it.to_owned()).collect() });
    Log { file: file.to_owned(), lines: lines.len(), error_line: error.map(|at| at + 1), parts: parts.collect() }
}
