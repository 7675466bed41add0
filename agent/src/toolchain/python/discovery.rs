//! Which tests a project has, and which its own runner runs.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::code::{self, modules};
use crate::files::file_name;
use crate::host::process::shell_line;
use crate::text::regex;
use crate::toolchain::source_files::Source;
use crate::workspace::Workspace;

/// What unittest and nose find by name, which is more than pytest does.
const NAMES: &str = "test*.py Test*.py *_test.py *_tests.py *Test.py *Tests.py";

/// The files that say how the tests are run. Each has a pattern for the block of its commands.
const COMMAND_FILES: [(&str, &str); 3] = [
    ("tox.ini", r"(?ms)^\[testenv\]\r?$(?:\n[^\[\n][^\n]*|\n)*?\ncommands\s*=([^\n]*(?:\n[ \t]+[^\n]*)*)"),
    (".travis.yml", r"(?m)^script:([^\n]*(?:\n[ \t-][^\n]*)*)"),
    ("Makefile", r"(?m)^(?:tests?|check|doctests?)\s*:[^\n]*((?:\n\t[^\n]*)*)"),
];

/// pytest's `python_files` option. setuptools' `test_suite` also finds a module of any name in a package of tests.
pub fn test_files(sources: &[Source]) -> String {
    static NAMED: LazyLock<Regex> = LazyLock::new(|| regex(r"(?:^|/)[Tt]est[^/]*$|(?:_t|T)ests?\.py$"));
    static TEST: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^[ \t]*def test"));
    let missed = sources
        .iter()
        .filter(|Source { path, text, .. }| code::is_test_path(path) && !NAMED.is_match(path) && TEST.is_match(text));
    format!("python_files={NAMES} {}", shell_line(missed.map(|source| &source.path)))
}

/// The functions that build a suite for unittest or setuptools, each with its file.
pub fn suites(sources: &[Source]) -> Vec<(&str, &str)> {
    let builder = regex(r"(?m)^def (load_tests)\(|^def (additional_tests|\w*[sS]uite|all_?tests)\(\s*\)");
    let builds = regex(r"TestSuite|makeSuite|TestLoader|Doc(?:Test|File)Suite|addTests?\(");
    let mut suites = Vec::new();
    for Source { path, text, .. } in
        sources.iter().filter(|source| source.path.ends_with(".py") && builds.is_match(&source.text))
    {
        let names = builder.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)));
        let is_tests =
            code::is_test_path(path) || (file_name(path) == "__init__.py" && text.contains("def load_tests"));
        suites.extend(names.filter(|_| is_tests).map(|name| (path.as_str(), name.as_str())));
    }
    suites
}

/// The files that can be imported without running a script: those of packages, and modules at the top.
pub fn modules(sources: &[Source]) -> Vec<&str> {
    let paths: BTreeSet<_> = sources.iter().map(|source| source.path.as_str()).collect();
    let is_module = |Source { path, text, .. }: &&Source| {
        let folder = &path[..path.len() - file_name(path).len()];
        let is_in_package = paths.contains(&*format!("{folder}__init__.py"));
        let is_at_top = ["", "src/", "lib/"].contains(&folder) && !text.starts_with("#!");
        (is_in_package || is_at_top)
            && path.ends_with(".py")
            && !code::is_test_path(path)
            && !modules::is_script(path, text)
    };
    sources.iter().filter(is_module).map(|source| source.path.as_str()).collect()
}

/// What tox, Travis or make run beside the tests that pytest finds by itself.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct OwnRunner {
    /// More options for pytest.
    pub options: BTreeSet<String>,
    /// The files and folders that are named to pytest or nose.
    pub paths: BTreeSet<String>,
    /// Those that run as they are, and that are judged by their status.
    pub commands: BTreeSet<String>,
}

impl OwnRunner {
    /// As the base has it, so that a branch cannot drop a command.
    pub fn of(workspace: &Workspace) -> Self {
        let read = |path: &str| Some(code::decode(workspace.bytes_at(&workspace.base, path)?)?.0);
        Self::read(read, |path| workspace.project().join(path).exists())
    }

    fn read(read: impl Fn(&str) -> Option<String>, exists: impl Fn(&str) -> bool) -> Self {
        let (mut runner, mut all_commands) = (Self::default(), String::new());
        let filler = regex(r#"\{posargs(?::([^}]*))?\}|\[\]|\{toxinidir\}/|\{envbindir\}/|^[\s@-]+|["']"#);
        let python = regex(
            r"^(?:\{envpython\}|\$[({]PYTHON[)}]|python[\d.]*(?: -m coverage run)?|coverage run)(?: +(?:--source[ =]\S+|--?[a-ln-zA-Z]\S*))* |^\./(\S+\.py)",
        );
        for (name, block) in COMMAND_FILES {
            let text = read(name).unwrap_or_default();
            let blocks: Vec<_> = regex(block).captures_iter(&text).map(|found| found[1].to_owned()).collect();
            all_commands += &blocks.concat();
            for line in blocks.iter().flat_map(|block| block.lines()).filter(|line| !line.contains("cd ")) {
                for command in filler.replace_all(line, "$1").split("&&").flat_map(|part| part.split(';')) {
                    runner.add(&python.replace(command.trim(), "python $1"), &exists);
                }
            }
        }
        let runs_nose =
            all_commands.contains("nose") || read("setup.py").is_some_and(|text| text.contains("nose.collector"));
        if !all_commands.is_empty() && !runs_nose {
            return runner;
        }
        let nose = ["setup.cfg", ".noserc", "nose.cfg"].map(|name| read(name).unwrap_or_default()).join("\n");
        for setting in
            regex(r"(?m)^(with-doctest)\s*=\s*(?:1|[Tt]rue)|^(doctest-extension)\s*=\s*(\S+)").captures_iter(&nose)
        {
            runner.add_option(&format!("--{}", setting[0].replace(' ', "")));
        }
        runner
    }

    fn add(&mut self, command: &str, exists: impl Fn(&str) -> bool) {
        let words: Vec<_> = command.split_whitespace().collect();
        let is_own = |path: &str| !path.starts_with(['-', '/']) && !path.contains("..") && exists(path);
        match words.as_slice() {
            _ if command.contains(['$', '{', '|', '<', '>', '`', '\\']) => {}
            ["pytest" | "py.test" | "nosetests", rest @ ..]
            | ["python", "-m", "pytest" | "nose", rest @ ..]
            | ["python", "setup.py", "nosetests", rest @ ..] => {
                rest.iter().for_each(|word| self.add_option(word));
                let can_hold_tests = |path: &str| {
                    Path::new(path).extension().is_none_or(|end| ["py", "rst", "txt"].iter().any(|known| end == *known))
                };
                // A word after an option may be its value.
                let follows_option =
                    |at: usize| at > 0 && rest[at - 1].starts_with("--") && !rest[at - 1].contains('=');
                let paths = rest
                    .iter()
                    .enumerate()
                    .filter(|&(at, word)| is_own(word) && can_hold_tests(word) && !follows_option(at));
                self.paths.extend(paths.map(|(_, path)| (*path).to_owned()));
            }
            ["python", "-m", "doctest", ..] => _ = self.commands.insert(words.join(" ")),
            ["python", script, ..] if script.ends_with(".py") && *script != "setup.py" && is_own(script) => {
                self.commands.insert(words.join(" "));
            }
            _ => {}
        }
    }

    fn add_option(&mut self, word: &str) {
        self.options.extend(match word.split_once('=').unwrap_or((word, "")) {
            ("--with-doctest" | "--doctest-modules", _) => Some("--doctest-modules".to_owned()),
            ("--doctest-extension", extension) if !extension.is_empty() => {
                Some(format!("--doctest-glob=*.{}", extension.trim_start_matches('.')))
            }
            ("--doctest-glob", glob) if !glob.is_empty() => Some(word.to_owned()),
            _ => None,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_commands_of_tox_travis_and_make_are_read() {
        let read = |name: &str| {
            let text = match name {
                "tox.ini" => {
                    "[testenv]\ndeps = pytest\n\ncommands =\n  py.test --ignore old {posargs:checks}\n  {envpython} -m doctest README.rst\n  flake8\n[testenv:docs]\ncommands = python docs.py"
                }
                ".travis.yml" => {
                    "script:\n- coverage run --source shop ./smoke.py && python setup.py test\nafter_success: python upload.py"
                }
                "Makefile" => {
                    "test: all\n\t@nosetests --with-doctest\n\tpython $(SCRIPT).py\nrelease:\n\tpython release.py"
                }
                _ => "[nosetests]\ndoctest-extension = rst",
            };
            Some(text.to_owned())
        };
        let found = OwnRunner::read(read, |_| true);
        assert_eq!(Vec::from_iter(found.options), ["--doctest-glob=*.rst", "--doctest-modules"]);
        assert_eq!(Vec::from_iter(found.paths), ["checks"]);
        assert_eq!(Vec::from_iter(found.commands), ["python -m doctest README.rst", "python ./smoke.py"]);
    }
}
