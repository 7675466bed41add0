//! The lines that an answer may change: a leftover's function, else its statement.

use std::ops::Range;

use portwright_engine::navigation::{self, Definition, Destination};
use portwright_engine::run::Leftover;
use portwright_engine::{File, Node, Project, Text};

use crate::text::clipped;
use crate::tools::{as_data, edit};

/// In bytes.
const LONGEST: usize = 5000;
const CONTEXT: usize = 800;
const MOST_DEFINITIONS: usize = 4;
const DEFINITION_ROOM: usize = 700;

const FUNCTIONS: [&str; 7] = [
    "function_definition",
    "decorated_definition",
    "method_declaration",
    "constructor_declaration",
    "function_declaration",
    "generator_function_declaration",
    "method_definition",
];
/// The user ruled these out, or they wait for another leftover.
const NOT_FOR_MODELS: [&str; 5] =
    ["unknown-version", "outside-paths", "needs-skipped-rule", "needs-review", "held-back"];

pub(super) struct Region<'a> {
    pub file: &'a File,
    pub text: &'a Text,
    /// Whole lines.
    pub range: Range<usize>,
    /// Each leftover, and where its first line starts.
    pub sites: Vec<(&'a Leftover, usize)>,
    is_function: bool,
}

/// The bytes of each line, with its end.
pub(super) fn lines(text: &Text) -> impl Iterator<Item = Range<usize>> {
    let line = move |start: usize| (start < text.len()).then(|| start..text.next_line(start));
    std::iter::successors(line(0), move |previous| line(previous.end))
}

/// The regions of these leftovers. None overlaps another.
pub(super) fn all<'a>(project: &'a Project, leftovers: &[(&'a Leftover, usize)]) -> Vec<Region<'a>> {
    let mut regions: Vec<_> =
        leftovers.iter().filter_map(|&(leftover, line)| Region::of(project, leftover, line)).collect();
    regions.sort_by_key(|region| (region.file.id(), region.range.start, std::cmp::Reverse(region.range.end)));
    regions.dedup_by(|later, earlier| {
        let overlaps = later.file.id() == earlier.file.id() && later.range.start < earlier.range.end;
        if overlaps {
            earlier.range.end = earlier.range.end.max(later.range.end);
            earlier.sites.append(&mut later.sites);
        }
        overlaps
    });
    regions
}

impl<'a> Region<'a> {
    fn of(project: &'a Project, leftover: &'a Leftover, line: usize) -> Option<Self> {
        let file = project.find(&leftover.path).filter(|file| file.protection().is_none())?;
        let text = file.text().ok().filter(|_| !NOT_FOR_MODELS.contains(&leftover.code.as_str()))?;
        edit::check_path(project, file.path()).ok()?;
        let own: Vec<_> =
            lines(text).skip(line.saturating_sub(1)).take(1 + leftover.end_line - leftover.line).collect();
        let own = own.first()?.start..own.last()?.end;
        let whole_lines = |node: Node| text.line_start(node.start())..text.next_line(node.end());
        let holders: Vec<_> = file.tree().map_or(Vec::new(), |tree| {
            let node = tree.covering(trimmed(text, own.clone()));
            let below_root = [node].into_iter().chain(node.ancestors()).filter(|node| node.parent().is_some());
            below_root.filter(|&node| node.range().len() <= LONGEST && text.starts_line(node.start())).collect()
        });
        let function = holders.iter().rfind(|node| FUNCTIONS.contains(&node.kind()));
        let is_statement =
            |node: &&Node| ["statement", "declaration", "definition"].iter().any(|end| node.kind().ends_with(end));
        let range = function.or(holders.iter().find(is_statement)).map_or(own.clone(), |&node| whole_lines(node));
        let sites = vec![(leftover, own.start)];
        (range.len() <= 2 * LONGEST).then_some(Self { file, text, range, sites, is_function: function.is_some() })
    }

    pub fn code(&self) -> &str {
        &self.text[self.range.clone()]
    }

    pub fn first_line(&self) -> usize {
        self.text.position(self.range.start).line
    }

    pub fn is_at_leftover(&self, line: usize) -> bool {
        self.sites.iter().any(|&(leftover, start)| {
            let first = self.text.position(start).line;
            (first..=first + leftover.end_line - leftover.line).contains(&line)
        })
    }

    pub fn numbered_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (self.first_line()..).zip(self.code().lines())
    }

    /// `shown` is its code as the model is to see it.
    pub fn question(&self, project: &Project, id: usize, shown: &str) -> String {
        let Self { file, text, range, .. } = self;
        let reasons = self.sites.iter().map(|&(leftover, start)| {
            format!("- {}\n  at: {}", leftover.reason, clipped(text[start..text.line_end(start)].trim(), 300))
        });
        let first = self.first_line();
        let about = format!("{}, from line {first}\n{}", file.path(), reasons.collect::<Vec<_>>().join("\n"));
        let mut parts = vec![format!("# Region {id}\n{}", as_data(&about))];
        let mut add = |title: &str, code: &str| {
            parts.extend((!code.trim().is_empty()).then(|| format!("{title}:\n{}", as_data(code))));
        };
        add("Definitions that it uses", &self.definitions(project).join("\n\n"));
        if !self.is_function {
            let from = text.ceil_char_boundary(range.start.saturating_sub(CONTEXT));
            let to = text.floor_char_boundary(range.end + CONTEXT);
            add("The code before it", &text[from..range.start]);
            add("The code after it", &text[range.end..to]);
        }
        add("Its text", shown);
        parts.join("\n")
    }

    /// Those of the names on the leftovers' own lines come first.
    fn definitions(&self, project: &Project) -> Vec<String> {
        let Ok(tree) = self.file.tree() else { return Vec::new() };
        let ranges = self.sites.iter().map(|&(_, start)| start..self.text.line_end(start)).chain([self.range.clone()]);
        let names = ranges.flat_map(|range| navigation::names(tree, range));
        let mut places = Vec::new();
        for destination in names.flat_map(|name| navigation::destinations(project, name)) {
            let Destination::Project(place) = destination else { continue };
            // A module is defined at its start, and its members say more.
            let is_shown = place.file == self.file.id() && self.range.contains(&place.name);
            if !is_shown && (place.name > 0 || place.range.len() < DEFINITION_ROOM) && !places.contains(&place) {
                places.push(place);
            }
            if places.len() == MOST_DEFINITIONS {
                break;
            }
        }
        places.iter().map(|place| Definition::at(project, place).excerpt(project, DEFINITION_ROOM)).collect()
    }
}

/// `range` without the white space at its ends.
pub(super) fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_start().len();
    start..start + text[range].trim().len()
}
