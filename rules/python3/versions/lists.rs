//! Lists of versions: classifiers, tox's and nox's environments, and the matrices of CI.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use portwright_engine::language::PYTHON;
use portwright_engine::{Change, Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety, Text};
use regex::{Captures, Regex};

use super::{Wanted, pattern};
use crate::python3::aim::for_version;
use crate::python3::dialect::is_on_3;
use crate::python3::packaging::{delete_item, is_metadata, site};

/// The places of one list's entries.
type List = Vec<Range<usize>>;
/// A minor version of Python 3, or 0 for Python 2, and where it is listed.
type Entry = (u32, Range<usize>);

/// A version as `3.8`, `3.8.2`, `py38` or, inside tox's braces, `38`. PyPy's do not match.
static VERSION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?<start>^["'\s-]*(?:py)?|:: |: *py)(?<major>[23])(?<dot>\.?)(?<minor>\d\d?)(?:\.\d+)?\b"#)
});

pub(super) fn rule(to: u32) -> Arc<dyn Rule> {
    let message = "Python <<to>> joins the versions that the project lists.";
    let meta = Meta::new("listed-pythons", Safety::Safe, message)
        .corner("Versions that the project no longer runs on are dropped here. A required check that is named after one must be renamed.")
        .phase(1)
        .examples(include_str!("lists.examples.yml"));
    let files = |file: &File| is_metadata(file) || is_ci(file) || matches!(file.name(), "tox.ini" | "noxfile.py");
    Native::on_files(for_version(meta, to).language(PYTHON), files, Literals::none(), check).shared()
}

fn is_ci(file: &File) -> bool {
    let places = [".github/", ".gitea/", ".forgejo/", ".circleci/", ".travis.", ".gitlab-ci."];
    [".yml", ".yaml"].iter().any(|end| file.name().ends_with(end)) && places.iter().any(|it| file.path().contains(it))
}

fn check(file: &File, context: &mut Context) {
    let Ok(text) = file.text() else { return };
    let lists = match file.name() {
        _ if is_ci(file) => {
            file.tree().map_or(Vec::new(), |tree| tree.root().descendants().filter_map(matrix).collect())
        }
        "noxfile.py" => of_nox(text),
        _ => [vec![classifiers(text)], of_tox(text, Wanted::of(context.project()))].concat(),
    };
    // A port from Python 2 has rules of its own for tox and the classifiers, and none for CI.
    let is_port = !is_on_3(context.project());
    let counts_2 = !is_port || is_ci(file);
    let mut wanted = Wanted::of(context.project());
    wanted.lowest = wanted.lowest.max(u32::from(is_port));
    for list in lists {
        let entries = list.iter().filter_map(|entry| Some((minor_in(&text[entry.clone()], counts_2)?, entry.clone())));
        let entries: Vec<_> = entries.collect();
        let model = model(&entries, wanted);
        let is_dropped = |entry: &&Range<usize>| {
            let spelled = &text[(*entry).clone()];
            let is_old = minor_in(spelled, counts_2).or_else(|| reach(spelled)).is_some_and(|it| it < wanted.lowest);
            is_old && model.is_none_or(|(_, place)| place != *entry)
        };
        let mut edits = deleted(file, text, &Vec::from_iter(list.iter().filter(is_dropped)));
        let drops = !edits.is_empty() || model.is_some_and(|(minor, _)| *minor < wanted.lowest);
        edits.extend(
            model.into_iter().flat_map(|model| renewed(file, text, model, wanted, lists_new(&entries, wanted))),
        );
        if let (Some((_, first)), false) = (entries.first(), edits.is_empty()) {
            let change = Change::from_iter(edits).graded(if drops { Safety::Review } else { Safety::Safe });
            context.rewrite(site(file, text, first.clone()), change);
        }
    }
}

fn minor_in(entry: &str, counts_2: bool) -> Option<u32> {
    let found = VERSION.captures(entry)?;
    if &found["major"] == "2" { counts_2.then_some(0) } else { found["minor"].parse().ok() }
}

/// The latest minor version that an entry stands for, if it is PyPy's or says only "Python 2". No new entry is modelled on it.
fn reach(entry: &str) -> Option<u32> {
    /// A bare `pypy3` is taken for the latest Python that PyPy implements.
    const OF_PYPY3: u32 = 11;
    static OTHER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r#"^["'\s-]*pypy(?:-?(?<three>3)\.?(?<minor>\d+)?|-?2[.\d]*)?\b|:: 2(?: :: Only)?["']?$"#)
    });
    let found = OTHER.captures(entry)?;
    let minor = found.name("minor").and_then(|minor| minor.as_str().parse().ok());
    Some(if found.name("three").is_some() { minor.unwrap_or(OF_PYPY3) } else { 0 })
}

/// The highest old entry, if the list lacks the new version, or would be left without a library's lowest.
fn model(entries: &[Entry], wanted: Wanted) -> Option<&Entry> {
    let highest = entries.iter().filter(|(minor, _)| *minor < wanted.new).max_by_key(|(minor, _)| *minor);
    highest.filter(|(minor, _)| !lists_new(entries, wanted) || is_raised_to_lowest(*minor, wanted))
}

fn lists_new(entries: &[Entry], wanted: Wanted) -> bool {
    entries.iter().any(|(minor, _)| *minor == wanted.new)
}

fn is_raised_to_lowest(minor: u32, wanted: Wanted) -> bool {
    (1..wanted.lowest).contains(&minor) && wanted.lowest < wanted.new
}

/// Puts the new version in the place of this entry or after it.
/// A library that would be left with no other entry lists its lowest version there too.
fn renewed(file: &File, text: &Text, (minor, place): &Entry, wanted: Wanted, has_new: bool) -> Vec<Edit> {
    let spelled = |minor: u32| {
        VERSION.replace_all(&text[place.clone()], |it: &Captures| format!("{}3{}{minor}", &it["start"], &it["dot"]))
    };
    let replaced = |minor| Edit::text(file.id(), place.clone(), spelled(minor));
    let new_after = || added(file, text, place, &spelled(wanted.new));
    match *minor < wanted.lowest {
        true if has_new => vec![replaced(wanted.lowest)],
        true if is_raised_to_lowest(*minor, wanted) => vec![replaced(wanted.lowest), new_after()],
        true => vec![replaced(wanted.new)],
        false => vec![new_after()],
    }
}

/// Each goes with the comma after it. Where none follows the last, the comma before its run goes.
fn deleted(file: &File, text: &Text, entries: &[&Range<usize>]) -> Vec<Edit> {
    let of_run = |run: &[&Range<usize>]| {
        let (start, end) = (run[0].start, run[run.len() - 1].end);
        match text[..start].trim_end_matches(' ').strip_suffix(',') {
            Some(kept) if !text[end..].trim_start_matches(' ').starts_with(',') => {
                Edit::new(file.id(), kept.len()..end, [])
            }
            _ => delete_item(file, text, start..end),
        }
    };
    entries.chunk_by(|a, b| text[a.end..b.start].trim_matches(' ') == ",").map(of_run).collect()
}

fn added(file: &File, text: &Text, after: &Range<usize>, new: &str) -> Edit {
    let insert = |at: usize, new: String| Edit::text(file.id(), at..at, new);
    let (end, rest) = (text.line_end(after.end), text[after.end..text.line_end(after.end)].trim_start());
    let line = format!("{}{}{new}", text.newline(after.start), text.indentation(after.start));
    let is_last = |rest: &str| rest.is_empty() || rest.starts_with('#');
    match rest.strip_prefix(',').map(str::trim_start) {
        Some(rest) if text.starts_line(after.start) && is_last(rest) => insert(end, format!("{line},")),
        None if text.starts_line(after.start) && new.starts_with(['"', '\'']) => insert(after.end, format!(",{line}")),
        None if text.starts_line(after.start) && is_last(rest) => insert(end, line),
        _ if text[..after.start].ends_with([',', '{']) => insert(after.end, format!(",{new}")),
        _ => insert(after.end, format!(", {new}")),
    }
}

/// The first group of each match, within `range`.
fn places(pattern: &Regex, text: &str, range: Range<usize>) -> List {
    let found = pattern.captures_iter(&text[range.clone()]).filter_map(|found| found.iter().skip(1).flatten().next());
    found.map(|found| range.start + found.start()..range.start + found.end()).collect()
}

fn classifiers(text: &Text) -> List {
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| {
        let classifier = r"Programming Language :: Python :: (?:\d\.\d+|2(?: :: Only)?)";
        pattern(&format!(r#"(?mR)("{classifier}"|'{classifier}')|^[ \t]*({classifier})[ \t]*$"#))
    });
    let is_live = |entry: &Range<usize>| !text[text.line_start(entry.start)..entry.start].contains('#');
    places(&ENTRY, text, 0..text.len()).into_iter().filter(is_live).collect()
}

fn of_nox(text: &Text) -> Vec<List> {
    static LIST: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)python\w* *= *\[([^\]]*)\]"));
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(["'][\d.]+["'])"#));
    places(&LIST, text, 0..text.len()).into_iter().map(|list| places(&ENTRY, text, list)).collect()
}

fn of_tox(text: &Text, wanted: Wanted) -> Vec<List> {
    static LIST: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^env_?list[ \t]*=(.*(?:\n[ \t]+\S.*)*)"));
    static ENTRY: LazyLock<Regex> = LazyLock::new(|| pattern(r"#.*|((?:\{[^}]*\}|[^\s,\[\]#])+)"));
    static GROUP: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bpy\{([^}]*)\}|\{(py[^}]*)\}"));
    static ACTIONS: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?m)^\[gh(?:-actions)?\]\s*python *=(.*(?:\n[ \t]+\S.*)*)"));
    static PYTHON_FACTOR: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^["']?py(?:py[.\d]*|[.\d]{2,})\b"#));
    static MAPPED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?mR)^[ \t]+(\d\.\d+: *py\d.*)"));
    let mut lists = Vec::<List>::new();
    for list in places(&LIST, text, 0..text.len()) {
        let groups = places(&GROUP, text, list.clone()).into_iter().map(|group| places(&ENTRY, text, group));
        // Environments that differ only in their Python are one list.
        let factors = |entry: &Range<usize>| PYTHON_FACTOR.replace(&text[entry.clone()], "").into_owned();
        let mut plain = places(&ENTRY, text, list);
        plain.sort_by_key(factors);
        lists.extend(plain.chunk_by(|a, b| factors(a) == factors(b)).map(<[_]>::to_vec).chain(groups));
    }
    // A library gains the new version only beside its newest: the other lists are for old releases of something.
    let newest = |list: &List| list.iter().filter_map(|entry| minor_in(&text[entry.clone()], false)).max();
    let newest_of_all = lists.iter().filter_map(newest).max();
    lists.retain(|list| newest(list) == newest_of_all || wanted.lowest > 0);
    lists.extend(places(&ACTIONS, text, 0..text.len()).into_iter().map(|list| places(&MAPPED, text, list)));
    lists
}

/// The entries of a YAML list under a key such as `python-version`.
fn matrix(pair: Node) -> Option<List> {
    static KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^py(?:thon)?(?:[-_.]?ver(?:sions?)?)?$"));
    let is_excluded = || pair.ancestors().any(|outer| outer.field("key").is_some_and(|key| key.text() == "exclude"));
    let value = pair.field("value").filter(|_| pair.field("key").is_some_and(|key| KEY.is_match(key.text())))?;
    let list = value.named_children().find(|list| list.kind().ends_with("_sequence")).filter(|_| !is_excluded())?;
    // An entry's node may take in the comment and the line end after it.
    let place = |entry: Node| Some(entry.start()..entry.descendants().find(|it| it.kind() == "flow_node")?.end());
    Some(list.named_children().filter(|entry| !entry.text().contains(": ")).filter_map(place).collect())
}
