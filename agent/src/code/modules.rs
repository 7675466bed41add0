//! Which files are safe to import, and which are meant for the old runtime alone.

use std::collections::{BTreeSet, HashMap};
use std::sync::LazyLock;

use portwright_engine::Node;
use regex::Regex;

use super::assertions::{called, last_name};
use super::guards::{self, is_function};
use super::{Family, spelling, with_tree};
use crate::files::file_name;
use crate::text::regex;

static VERSION_TEST: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?i)\b_*(?:is_?)?py(?:thon)?_?[23]k?\d?\b|version_info|python_version|sys\.(?:hex)?version|\bstr is (?:not )?bytes|\bbytes is (?:not )?str|process\.version|node_?(?:major|version)",
    )
});
static OLD_NAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)(?:^|[/_.-])py(?:thon)?_?2[4-7x]?[/_.-]|/(?:java|jdk)-?(?:1\.)?[5-8]/"));
static SCRIPT_PATH: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?:^|/)(?:__main__|setup|manage|conf|fabfile|\w+_setup|[gG]ulpfile|Gruntfile|[\w.-]+\.conf(?:ig)?)\.\w+$|(?:^|/)(?:bin|scripts?|examples?|docs?|bench\w*)/",
    )
});
/// Calls by which a module describes itself to Python, Node or a library, and that leave nothing behind them.
static DECLARES: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^_*(?:register\w*|add[A-Z_]\w*|add|append|extend|insert|update|setdefault|setattr|set[A-Z]\w*|sort|filterwarnings|simplefilter|warn|basicConfig|install_aliases|declare_namespace|require|inherits|assign|freeze|define[A-Z]\w*|push|exportStar)$",
    )
});
/// Calls that act on the world, or start a program, even where their result is kept.
static ACTS: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"^(?:main|run|start|input|raw_input|parse_args|system|[pP]open|call|check_call|check_output|exec(?:File)?(?:Sync)?|spawn(?:Sync)?|fork|connect|create_?[cC]onnection|urlopen|fetch|post|listen|write\w*|remove|unlink\w*|rmtree|rmSync|execute|send\w*)$",
    )
});

/// Whether importing the file would do a job, and not only define things. In doubt it is a script.
pub fn is_script(path: &str, text: &str) -> bool {
    let acts = |node: Node| {
        let is_alone = || {
            node.ancestors()
                .find(|outer| !outer.kind().starts_with("await"))
                .is_some_and(|it| it.kind() == "expression_statement")
        };
        let opens_to_write = || {
            let mut arguments = node.field("arguments").into_iter().flat_map(Node::named_children);
            arguments.nth(1).is_some_and(|mode| mode.text().contains(['w', 'a', '+']))
        };
        match called(node).map(last_name) {
            Some("open") => opens_to_write(),
            Some(name) => ACTS.is_match(name) || (is_alone() && !DECLARES.is_match(name)),
            None => {
                ["print_statement", "while_statement"].contains(&node.kind())
                    || (node.is_leaf() && node.text() == "argv")
            }
        }
    };
    let is_main_guard = |node: Node| {
        let condition = node.field("condition").filter(|_| node.kind() == "if_statement").map_or("", Node::text);
        ["__main__", "require.main", "module.parent", "import.meta"].iter().any(|sign| condition.contains(sign))
    };
    let runs_on_import = |node: Node| !is_function(node) && !is_main_guard(node);
    SCRIPT_PATH.is_match(path)
        || !file_name(path).contains('.')
        || with_tree(path, text, |tree, _| tree.root().descendants_where(runs_on_import).any(acts)).unwrap_or(true)
}

/// Code for both versions names `unicode` and its like where only Python 2 comes.
pub fn is_behind_version_test(path: &str, text: &str, line: usize) -> bool {
    let found = with_tree(path, text, |tree, _| {
        let lines = |node: Node| tree.text().position(node.start()).line..=tree.text().position(node.end()).line;
        tree.root().descendants().any(|node| tests_version(node) && lines(node).contains(&line))
    });
    found.unwrap_or(false)
}

fn tests_version(node: Node) -> bool {
    let condition = match node.kind() {
        "if_statement" | "ternary_expression" => node.field("condition"),
        "conditional_expression" => node.named_child(1),
        _ => None,
    };
    condition.is_some_and(|condition| VERSION_TEST.is_match(condition.text()))
}

/// How a project's files import each other, by the names in their imports.
#[derive(Default)]
pub struct Imports {
    /// By name: each file that imports it, and whether that import depends on the runtime's version.
    uses: HashMap<String, Vec<(String, bool)>>,
    /// The files that raise an error on purpose on some versions.
    refusing: BTreeSet<String>,
}

impl Imports {
    /// Of (path, text) pairs.
    pub fn of(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut imports = Self::default();
        for (path, text) in files {
            with_tree(&path, &text, |tree, family| {
                for node in tree.root().descendants() {
                    for name in imported_names(node, family) {
                        imports.uses.entry(name.to_owned()).or_default().push((path.clone(), depends_on_version(node)));
                    }
                    let raises = guards::RAISES.contains(&node.kind());
                    if raises && !node.ancestors().any(is_function) && node.ancestors().any(tests_version) {
                        imports.refusing.insert(path.clone());
                    }
                }
            });
        }
        imports
    }

    /// Whether the project loads this file only on some versions of the runtime.
    pub fn is_version_guarded(&self, path: &str) -> bool {
        self.is_guarded(path, &mut BTreeSet::new())
    }

    fn is_guarded(&self, path: &str, asked: &mut BTreeSet<String>) -> bool {
        if !asked.insert(path.to_owned()) {
            return false;
        }
        let mut parts = path.split_once('.').map_or(path, |(stem, _)| stem).rsplit('/');
        let name = parts.find(|part| !["__init__", "index"].contains(part)).unwrap_or("");
        let uses: Vec<_> = self.uses.get(name).into_iter().flatten().filter(|(from, _)| from != path).collect();
        let is_guarded = match uses.as_slice() {
            _ if self.refusing.contains(path) => true,
            [] => OLD_NAME.is_match(path),
            _ => uses.iter().all(|(from, is_guarded)| *is_guarded || self.is_guarded(from, asked)),
        };
        if is_guarded {
            asked.remove(path);
        }
        is_guarded
    }
}

fn imported_names(node: Node<'_>, family: Family) -> Vec<&str> {
    let specifier = match node.kind() {
        "import_statement" | "import_from_statement" if family == Family::Python => {
            return guards::names_in(node).collect();
        }
        "import_statement" | "export_statement" => node.field("source"),
        _ => called(node)
            .filter(|&name| ["require", "import", "import_module", "__import__"].contains(&last_name(name)))
            .and_then(|_| node.field("arguments")?.named_child(0)),
    };
    let specifier = specifier.filter(|&specifier| spelling::is_string(specifier));
    specifier.map_or(Vec::new(), |specifier| specifier.text().split(['/', '.', '\'', '"']).collect())
}

/// Under a test of the version, as the fallback of another import, or ready for syntax that the runtime lacks.
fn depends_on_version(import: Node) -> bool {
    let catches_syntax = |clause: Node| {
        clause.kind() == "except_clause" && clause.named_child(0).is_some_and(|it| it.text().contains("SyntaxError"))
    };
    import.ancestors().any(|outer| {
        tests_version(outer)
            || ["except_clause", "catch_clause"].contains(&outer.kind())
            || (outer.kind() == "try_statement" && outer.named_children().any(catches_syntax))
    })
}
