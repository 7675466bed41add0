use std::ops::Range;
use std::sync::{Arc, LazyLock};

use portwright_engine::language::PYTHON;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Rule, Safety, Text};
use regex::Regex;

use super::{delete_item, is_metadata, site};
use crate::python3::dialect::is_on_3;
use crate::python3::literal::Literal;

/// What Python 3.12 has built in, under a name that the pack's other rules write.
#[rustfmt::skip]
const BACKPORTS: &[&str] = &[
    "argparse", "configparser", "enum", "enum34", "faulthandler", "functools32", "futures", "hashlib", "importlib",
    "ipaddress", "multiprocessing", "ordereddict", "pathlib", "pathlib2", "ssl", "statistics", "subprocess32",
    "typing", "unittest2", "uuid", "wsgiref",
];

/// Packages that never reached 3.12, each with one that has the same modules.
const SUCCESSORS: &[(&str, &str)] = &[
    ("distribute", "setuptools"),
    ("mysql-python", "mysqlclient"),
    ("nose", "pynose"),
    ("pil", "Pillow"),
    ("pycrypto", "pycryptodome"),
];

const DEAD_ENDS: &[(&str, &str)] = &[
    ("beautifulsoup", "beautifulsoup4"),
    ("googleappenginecloudstorageclient", "google-cloud-storage"),
    ("python-openid", "python3-openid"),
    ("trollius", "asyncio"),
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "A backport is no longer needed, and a package that ended with Python 2 gives way to its successor.";
    let meta = Meta::new("requirements", Safety::Safe, message)
        .corner("A successor may differ from the package that it replaces. Such edits are graded review.")
        .needs("moved-names")
        .examples(include_str!("requirements.examples.yml"));
    Native::on_files(meta.language(PYTHON), may_list, Literals::none(), check).shared()
}

pub(in crate::python3) fn may_list(file: &File) -> bool {
    is_list(file) || is_metadata(file) || file.name() == "tox.ini"
}

fn is_list(file: &File) -> bool {
    let is_named = file.name().contains("requirements") || file.folder().rsplit('/').next() == Some("requirements");
    is_named && [".txt", ".in", ".pip"].iter().any(|extension| file.name().ends_with(extension))
}

/// The package that a requirement names, in the form in which names are compared.
pub(in crate::python3) fn package(requirement: &str) -> String {
    let name =
        requirement.trim_start().split(|next: char| !next.is_ascii_alphanumeric() && !"-_.".contains(next)).next();
    name.unwrap_or("").to_ascii_lowercase().replace(['_', '.'], "-")
}

/// What to require on 3.12 in place of a package, if anything.
pub(in crate::python3) fn on_python3(name: &str) -> Option<&str> {
    let key = package(name);
    let successor = SUCCESSORS.iter().find(|(old, _)| *old == key).map(|(_, new)| *new);
    (!BACKPORTS.contains(&&*key)).then_some(successor.unwrap_or(name))
}

/// A requirement: its text, and that with any quotes.
type Found = (Range<usize>, Range<usize>);

pub(in crate::python3) fn listed_in(file: &File, text: &Text) -> Vec<Found> {
    match file.tree() {
        Ok(tree) => tree.root().descendants().filter_map(in_list_of_strings).collect(),
        Err(_) if is_list(file) => in_lines(text, 0..text.len()),
        Err(_) => in_ini(text),
    }
}

fn check(file: &File, context: &mut Context) {
    let Ok(text) = file.text() else { return };
    for (requirement, item) in listed_in(file, text) {
        let (name, at) = (package(&text[requirement.clone()]), site(file, text, item.clone()));
        // On Python 3 a backport is there for a reason, or behind a marker.
        let wanted = on_python3(&name).or(is_on_3(context.project()).then_some(&name));
        match (wanted, DEAD_ENDS.iter().find(|(old, _)| *old == name)) {
            (None, _) => context.rewrite(at, delete_item(file, text, item)),
            (Some(new), _) if new != name => {
                context.rewrite(
                    at,
                    portwright_engine::Change::from(Edit::text(file.id(), requirement, new)).graded(Safety::Review),
                );
            }
            (_, Some((_, new))) => {
                context.leftover(at, "python2-package", format!("`{name}` does not run on Python 3; move to `{new}`"))
            }
            _ => {}
        }
    }
}

/// A string of Python or TOML in a list whose name says that it holds requirements.
fn in_list_of_strings(string: Node) -> Option<Found> {
    let list = string.parent().filter(|list| string.kind() == "string" && matches!(list.kind(), "list" | "array"))?;
    let is_named = |owner: Node| {
        let name = owner.named_child(0).filter(|name| !name.contains(list)).map_or("", Node::text).to_ascii_lowercase();
        name.len() < 50 && (name.contains("require") || name.contains("dependencies"))
    };
    let mut owners = list.ancestors().filter(|owner| {
        owner.kind().ends_with("assignment") || matches!(owner.kind(), "keyword_argument" | "pair" | "table")
    });
    let inside = Literal::of(string)
        .map_or(string.start() + 1..string.end() - 1, |literal| literal.place(0..literal.body.len()));
    owners.any(is_named).then(|| (inside, string.range()))
}

fn in_lines(text: &Text, range: Range<usize>) -> Vec<Found> {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?mR)^[ \t]*([A-Za-z](?:\\\r?\n|[^#\r\n])*?)[ \t]*(?:#.*)?$").expect("the pattern is fixed")
    });
    let found = LINE.captures_iter(&text[range.clone()]).filter_map(|line| line.get(1));
    found.map(|line| range.start + line.start()..range.start + line.end()).map(|line| (line.clone(), line)).collect()
}

fn in_ini(text: &Text) -> Vec<Found> {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?mR)^(?:deps|install_requires|setup_requires|tests_require)[ \t]*=(.*(?:(?:\r\n?|\n)[ \t]+\S.*)*)",
        )
        .expect("the pattern is fixed")
    });
    VALUE.captures_iter(text).filter_map(|found| found.get(1)).flat_map(|value| in_lines(text, value.range())).collect()
}
