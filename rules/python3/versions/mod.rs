//! Where a project on Python 3 states its versions. An application moves to the new one, and a library gains it.

mod lists;
mod range;

use std::sync::Arc;

use portwright_engine::ecosystem::{Ecosystem, Role, statements};
use portwright_engine::language::python::aim;
use portwright_engine::{Project, Rule};

use super::aim::minor_of;
use super::dialect::is_port;

/// What the rules write that an earlier Python lacks, each with the minor version that brought it.
const NEEDS: [(&str, u32); 21] = [
    ("codebytes", 1),
    ("getfullargspec", 1),
    ("assertCountEqual", 2),
    ("assertRaisesRegex(", 2),
    ("assertRegex(", 2),
    ("html.escape", 2),
    ("read_file", 2),
    ("collections.abc", 3),
    ("process_time", 3),
    ("shlex", 3),
    ("shutil.which", 3),
    ("html.unescape", 4),
    ("importlib.util", 5),
    ("async def", 5),
    ("math.gcd", 5),
    ("math import gcd", 5),
    ("asyncio.all_tasks", 7),
    ("asyncio.current_task", 7),
    ("re.Pattern", 7),
    ("ast.Constant", 8),
    ("ast import Constant", 8),
];

/// Ported code keeps no claim to a Python 3 before this one, on which we run nothing.
const FIRST_OF_PORTS: u32 = 6;

pub(super) fn rules(to: u32) -> Vec<Arc<dyn Rule>> {
    vec![range::rule(to), lists::rule(to), range::unstated(to)]
}

/// Supplied to a project, it is the lowest minor version of Python 3 on which a library's requirements can be installed.
pub struct LowestMinor(pub u32);

impl LowestMinor {
    /// The rules that read it.
    pub const READERS: [&str; 3] = ["required-python", "listed-pythons", "unstated-python"];
}

/// The minor versions of Python 3 that the project must run on afterwards. Python 2 counts as 3.0.
#[derive(Clone, Copy)]
struct Wanted {
    /// It is 0 for a library that keeps all its versions.
    lowest: u32,
    new: u32,
}

impl Wanted {
    fn of(project: &Project) -> Self {
        struct Needed(u32);
        let new = aim(project);
        let lowest = || match Role::of(project.input()) {
            Role::Library => lowest_of_library(project),
            Role::Application => new,
        };
        Self { lowest: project.memo(|| Needed(lowest())).0, new }
    }
}

/// One that loses Python 2 starts at the first Python 3 that it names, and not at one that it never ran on.
fn lowest_of_library(project: &Project) -> u32 {
    let needed = needed_by_edits(project).max(project.supplied().map_or(0, |LowestMinor(minor)| *minor));
    let named = statements(project.input(), Ecosystem::Python);
    let first_from = |least: u32| {
        named.iter().filter_map(|it| minor_of(&it.version)).filter(|it| (least..aim(project)).contains(it)).min()
    };
    match needed {
        _ if is_port(project) => first_from(FIRST_OF_PORTS).unwrap_or(aim(project)).max(needed),
        0 => 0,
        _ => first_from(0).map_or(needed, |first| first.max(needed)),
    }
}

fn needed_by_edits(project: &Project) -> u32 {
    let edited = project.files().filter(|file| super::is_python(file) && !file.is_old_dialect());
    let texts = edited.filter_map(|file| Some((project.input().find(file.path())?.text().ok()?, file.text().ok()?)));
    let needs = texts.filter(|(before, after)| before[..] != after[..]).flat_map(|(before, after)| {
        NEEDS.iter().filter(move |(code, _)| after.matches(code).count() > before.matches(code).count())
    });
    needs.map(|(_, minor)| *minor).max().unwrap_or(0)
}

fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the pattern is fixed")
}
