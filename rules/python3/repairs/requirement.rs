use std::sync::{Arc, LazyLock};

use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::ecosystem::Ecosystem;
use portwright_engine::language::python::types::{keyword, last_name};
use portwright_engine::language::{PYTHON, TOML};
use portwright_engine::rule::example::Example;
use portwright_engine::syntax::Tree;
use portwright_engine::{Context, Edit, File, Literals, Meta, Native, Node, Project, Rule, Safety, Text};
use regex::Regex;

use crate::python3::aim::may_use;
use crate::python3::library::left_in;
use crate::python3::packaging::site;

/// Modules that no longer come with Python, each with the package that carries it on and its range.
const PACKAGES: [(&str, &str, &str); 22] = [
    ("aifc", "standard-aifc", ""),
    ("asynchat", "pyasynchat", ""),
    ("asyncore", "pyasyncore", ""),
    ("audioop", "audioop-lts", ""),
    ("cgi", "legacy-cgi", ""),
    ("cgitb", "legacy-cgi", ""),
    ("chunk", "standard-chunk", ""),
    ("crypt", "standard-crypt", ""),
    ("distutils", "setuptools", ""),
    ("imghdr", "standard-imghdr", ""),
    ("mailcap", "standard-mailcap", ""),
    ("nntplib", "standard-nntplib", ""),
    ("pipes", "standard-pipes", ""),
    ("pkg_resources", "setuptools", "<81"),
    ("setuptools", "setuptools", ""),
    ("sgmllib", "sgmllib3k", ""),
    ("smtpd", "standard-smtpd", ""),
    ("sndhdr", "standard-sndhdr", ""),
    ("sunau", "standard-sunau", ""),
    ("telnetlib", "standard-telnetlib", ""),
    ("uu", "standard-uu", ""),
    ("xdrlib", "standard-xdrlib", ""),
];
const CODE: &str = "missing-module";

/// Whether the project's users get the requirements in the file at `path`, and not only its developers.
pub fn is_for_users(path: &str) -> bool {
    !["dev", "test", "doc", "tox"].iter().any(|word| path.contains(word))
}

/// Whether the project requires the package that carries a module on.
pub(in crate::python3) fn is_carried(project: &Project, module: &str) -> bool {
    struct ForUsers(Vec<String>);
    let for_users = || {
        let all = Ecosystem::Python.requirements(project).into_iter();
        ForUsers(all.filter(|it| is_for_users(project.file(it.spot.file).path())).map(|it| it.name).collect())
    };
    let carrier = PACKAGES.iter().find(|(old, ..)| *old == module);
    carrier.is_some_and(|(_, package, _)| project.memo(for_users).0.iter().any(|name| name == package))
}

pub(super) fn rule() -> Arc<dyn Rule> {
    let failing = |path, before, after| {
        let details = [("module".to_owned(), "sgmllib".to_owned())].into();
        Example::rewrites(before, after).at(path).reported(Diagnostic {
            code: CODE.into(),
            details,
            ..Default::default()
        })
    };
    let message = "Require the package that carries on a module of the old standard library.";
    let meta = Meta::new("repair-missing-module", Safety::Review, message)
        .corner("The project gains a dependency, where it could move to another module.")
        .on(On::code(CODE))
        .example(failing(
            "setup.py",
            "setup(\n    name='a',\n)\n",
            "setup(\n    name='a',\n    install_requires=['sgmllib3k'],\n)\n",
        ))
        .example(failing("setup.py", "setup(install_requires=['b'])\n", "setup(install_requires=['b', 'sgmllib3k'])\n"))
        .example(failing("requirements.txt", "b\n", "b\nsgmllib3k\n"))
        .example(failing(
            "setup.cfg",
            "[options]\ninstall_requires =\n  b\n",
            "[options]\ninstall_requires =\n  b\n  sgmllib3k\n",
        ))
        .example(failing(
            "pyproject.toml",
            "[project]\ndependencies = [\"b\"]\n",
            "[project]\ndependencies = [\"b\", \"sgmllib3k\"]\n",
        ))
        .example(failing("Pipfile", "[packages]\nb = \"*\"\n", "[packages]\nb = \"*\"\nsgmllib3k = \"*\"\n"));
    Native::on_files(meta.language(PYTHON), lists_requirements, Literals::none(), check).shared()
}

/// A rule that adds a package to the project's requirements. `range` is such as `>=1.2`.
pub fn requiring(meta: Meta, package: String, range: String) -> Arc<dyn Rule> {
    Native::on_files(meta.language(PYTHON), lists_requirements, Literals::none(), move |file, context| {
        add(file, &[Wanted { package: &package, range: &range, from: None }], context);
    })
    .shared()
}

fn lists_requirements(file: &File) -> bool {
    ["setup.py", "setup.cfg", "pyproject.toml", "Pipfile", "requirements.txt", "requirements.in"].contains(&file.path())
}

struct Wanted<'a> {
    package: &'a str,
    range: &'a str,
    /// For a library that also runs where Python has the module, the first minor version that lacks it.
    from: Option<u32>,
}

impl Wanted<'_> {
    fn requirement(&self) -> String {
        let marker = self.from.map(|minor| format!("; python_version >= \"3.{minor}\""));
        format!("{}{}{}", self.package, self.range, marker.unwrap_or_default())
    }

    fn quoted(&self, quote: char) -> String {
        format!("{quote}{}{quote}", self.requirement().replace(quote, "'"))
    }

    /// As a line of Poetry's or Pipenv's table.
    fn entry(&self) -> String {
        let range = if self.range.is_empty() { "*" } else { self.range };
        match self.from {
            Some(minor) => {
                format!("{} = {{ version = \"{range}\", markers = \"python_version >= '3.{minor}'\" }}", self.package)
            }
            None => format!("{} = \"{range}\"", self.package),
        }
    }
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let (project, on) = (context.project(), On::code(CODE));
    let Ok(text) = file.text() else { return };
    let is_missing = |module| on.find(project).any(|cause| cause.field("module") == Some(module));
    // A `setup.py` names setuptools anyway.
    let is_there = |package: &str, range: &str| {
        text.contains(&format!("{package}{range}")) && (package != "setuptools" || is_carried(project, package))
    };
    let mut wanted = Vec::<Wanted>::new();
    for &(module, package, range) in
        PACKAGES.iter().filter(|(module, package, range)| is_missing(*module) && !is_there(package, range))
    {
        wanted.retain(|it| it.package != package || !it.range.is_empty());
        if wanted.iter().all(|it| it.package != package) {
            wanted.push(Wanted { package, range, from: left_in(module).filter(|&minor| !may_use(project, minor)) });
        }
    }
    add(file, &wanted, context);
}

fn add<'p>(file: &'p File, wanted: &[Wanted], context: &mut Context<'p>) {
    let (project, Ok(text)) = (context.project(), file.text()) else { return };
    let has =
        |path: &str, words: &str| project.find(path).is_some_and(|it| it.text().is_ok_and(|text| text.contains(words)));
    let addition = match file.name() {
        _ if wanted.is_empty() => None,
        // pbr reads requirements.txt.
        "setup.py"
            if has("setup.py", "pbr=")
                || has("setup.cfg", "install_requires")
                || has("pyproject.toml", "[project]") =>
        {
            None
        }
        "setup.py" => {
            file.tree().ok().and_then(|tree| tree.root().descendants().find_map(|node| in_setup(node, wanted)))
        }
        "setup.cfg" => in_ini(text, wanted),
        "pyproject.toml" | "Pipfile" => {
            Tree::parse(TOML, text.to_string()).ok().and_then(|tree| in_toml(tree.root(), wanted))
        }
        "requirements.txt" if project.find("requirements.in").is_some() => None,
        _ => {
            let (newline, lines) = (text.newline(0), Vec::from_iter(wanted.iter().map(Wanted::requirement)));
            let gap = if text.is_empty() || text.ends_with('\n') { "" } else { newline };
            Some((text.len(), format!("{gap}{}{newline}", lines.join(newline))))
        }
    };
    if let Some((at, added)) = addition {
        context.rewrite(site(file, text, at..at), Edit::text(file.id(), at..at, added));
    }
}

fn listed(wanted: &[Wanted], quote: char) -> String {
    Vec::from_iter(wanted.iter().map(|it| it.quoted(quote))).join(", ")
}

/// What to insert for one more entry of a list in Python or TOML, and where.
fn appended(list: Node, entry: String) -> (usize, String) {
    let text = list.tree().text();
    match list.named_children().filter(|it| !it.is_comment()).last() {
        None => (list.start() + 1, entry),
        Some(last) if text.starts_line(last.start()) => {
            (last.end(), format!(",{}{}{entry}", text.newline(last.start()), text.indentation(last.start())))
        }
        Some(last) => (last.end(), format!(", {entry}")),
    }
}

fn in_setup(call: Node, wanted: &[Wanted]) -> Option<(usize, String)> {
    let arguments = call.field("arguments").filter(|_| last_name(call) == "setup")?;
    let listed = listed(wanted, arguments.text().chars().find(|mark| matches!(mark, '"' | '\'')).unwrap_or('"'));
    match keyword(call, "install_requires") {
        Some(list) if list.kind() == "list" => Some(appended(list, listed)),
        // A list that is read from requirements.txt gains it there.
        Some(name) if name.kind() == "identifier" => {
            let assignments = call.tree().root().named_children().filter_map(|statement| statement.named_child(0));
            let mut own = assignments.filter(|it| it.field("left").is_some_and(|left| left.text() == name.text()));
            Some(appended(own.find_map(|it| it.field("right").filter(|list| list.kind() == "list"))?, listed))
        }
        Some(_) => None,
        None => Some(appended(arguments, format!("install_requires=[{listed}]"))),
    }
}

fn in_ini(text: &Text, wanted: &[Wanted]) -> Option<(usize, String)> {
    static LIST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^install_requires *=[ \t]*(?:\r?\n([ \t]+)\S[^\r\n]*)*").expect("the pattern is fixed")
    });
    let found = LIST.captures(text)?;
    let (end, indentation) = (text.line_end(found.get_match().end()), found.get(1).map_or("    ", |it| it.as_str()));
    Some((end, wanted.iter().map(|it| format!("{}{indentation}{}", text.newline(end), it.requirement())).collect()))
}

fn in_toml(root: Node, wanted: &[Wanted]) -> Option<(usize, String)> {
    let text = root.tree().text();
    let named = |holder: Node<'_>, name: &str| holder.named_child(0).is_some_and(|key| key.text() == name);
    let table = |name: &str| root.named_children().find(|table| named(*table, name));
    let after = |table: Node, lines: Vec<String>| {
        let last = table.named_children().filter(|it| it.kind() == "pair").last().or(table.named_child(0))?;
        let end = text.line_end(last.start() + last.text().trim_end().len());
        Some((end, lines.iter().map(|line| format!("{}{line}", text.newline(end))).collect()))
    };
    let list = table("project").and_then(|it| it.named_children().find(|pair| named(*pair, "dependencies")));
    match (list, table("tool.poetry.dependencies").or(table("packages"))) {
        (Some(pair), _) => Some(appended(pair.child_of_kind("array")?, listed(wanted, '"'))),
        (None, Some(table)) => {
            let is_new = |it: &&Wanted| !table.named_children().any(|pair| named(pair, it.package));
            after(table, wanted.iter().filter(is_new).map(Wanted::entry).collect())
        }
        (None, None) => {
            let project = table("project").filter(|it| !it.text().contains("\"dependencies\""))?;
            after(project, vec![format!("dependencies = [{}]", listed(wanted, '"'))])
        }
    }
}
