//! Where a project states its runtime: the build, version files, CI and images.

use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use super::{Ecosystem, is_own, npm, regex};
use crate::base::version::{self, java_level};
use crate::build::Build;
use crate::project::{File, Project};

/// [Supply](Project::supply) it to say which version of a runtime the project is on, whatever its files state.
#[derive(Debug, Clone)]
pub struct RunsOn(pub Ecosystem, pub String);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    /// A line of releases: `17`, `3.9` or `20`.
    pub version: String,
    pub path: String,
    /// Whether the project cannot be built on less. If not, this is only a version that it is run on.
    pub is_floor: bool,
}

/// The lowest version that is stated, and on which the whole project can be built.
pub fn lowest_runtime(project: &Project, ecosystem: Ecosystem) -> Option<String> {
    match project.supplied() {
        Some(RunsOn(own, version)) if *own == ecosystem => Some(version.clone()),
        _ => {
            struct Lowest([OnceLock<Option<String>>; 3]);
            let find = || Some(Statement::plausible(&statements(project, ecosystem)).first()?.version.clone());
            project.memo(|| Lowest(Default::default())).0[ecosystem as usize].get_or_init(find).clone()
        }
    }
}

impl Statement {
    /// Those that no floor rules out, from the lowest.
    pub fn plausible(all: &[Self]) -> Vec<&Self> {
        let is_ruled_out =
            |one: &Self| all.iter().any(|it| it.is_floor && version::is_below(&one.version, &it.version));
        let mut plausible: Vec<_> = all.iter().filter(|one| !is_ruled_out(one)).collect();
        plausible.sort_by(|a, b| version::compare(&a.version, &b.version));
        plausible
    }
}

/// The floors come first.
pub fn statements(project: &Project, ecosystem: Ecosystem) -> Vec<Statement> {
    let mut all = Vec::new();
    let mut add = |file: &File, written: &str, is_floor| {
        let Some(version) = line_of(ecosystem, written) else { return };
        if !all.iter().any(|known: &Statement| known.version == version && known.path == file.path()) {
            all.push(Statement { version, path: file.path().to_owned(), is_floor });
        }
    };
    floors(project, ecosystem).iter().for_each(|(file, version)| add(file, version, true));
    for file in project.files().filter(|file| is_own(file)) {
        versions_in(file, ecosystem).iter().for_each(|version| add(file, version, false));
    }
    all
}

fn line_of(ecosystem: Ecosystem, version: &str) -> Option<String> {
    let mut numbers = version.split(|letter: char| !letter.is_ascii_digit()).map(str::parse::<u32>);
    match (ecosystem, numbers.next()?.ok()?) {
        (Ecosystem::Maven, _) => java_level(version).map(|level| level.to_string()),
        (Ecosystem::Npm, major) => Some(major.to_string()),
        (Ecosystem::Python, 2) => Some("2.7".to_owned()),
        (Ecosystem::Python, 3) => Some(format!("3.{}", numbers.next()?.ok()?)),
        (Ecosystem::Python, _) => None,
    }
}

fn floors(project: &Project, ecosystem: Ecosystem) -> Vec<(&File, String)> {
    static PYTHON: LazyLock<Regex> = LazyLock::new(|| {
        regex(
            r#"(?mR)(?:\bpython_requires|\bREQUIRES_PYTHON|^requires-python)["']?\s*[=:]\s*["']?([<>=~!][^"'\r\n]*)|^python\s*=\s*["']([^"']+)"#,
        )
    });
    static ENFORCER: LazyLock<Regex> =
        LazyLock::new(|| regex(r"(?s)<requireJavaVersion>\s*(?:<message>[^<]*</message>\s*)?<version>\s*\[?([\d.]+)"));
    let lowest = |range: &str, mut lines: Box<dyn Iterator<Item = String>>| {
        lines.find(|line| ecosystem.admits_line(range, line) == Some(true))
    };
    match ecosystem {
        Ecosystem::Maven => {
            let modules = Build::of(project).modules_in_use().into_iter();
            let of_module = |module: &crate::build::Module| {
                let file = project.file(module.file());
                let enforced = file.text().ok().and_then(|text| Some(ENFORCER.captures(text)?[1].to_owned()));
                let level = module.java_level().map(|level| level.to_string());
                // What the enforcer asks of the JDK says nothing of the level, where that is stated.
                Some((file, level.or(enforced)?))
            };
            modules.filter_map(of_module).collect()
        }
        Ecosystem::Python => {
            let files = ["pyproject.toml", "setup.cfg", "setup.py"].into_iter().filter_map(|name| project.find(name));
            let of_file = |file: &File| {
                let found = PYTHON.captures(file.text().ok()?)?;
                let lines = ["2.7".to_owned()].into_iter().chain((0..50).map(|minor| format!("3.{minor}")));
                lowest(found.get(1).or(found.get(2))?.as_str().trim(), Box::new(lines))
            };
            files.filter_map(|file| Some((file, of_file(file)?))).collect()
        }
        Ecosystem::Npm => {
            let of_file = |file: &File| {
                let majors = (0..100).map(|major: u32| major.to_string());
                lowest(npm::parsed(file)["engines"]["node"].as_str().filter(|range| *range != "*")?, Box::new(majors))
            };
            npm::manifests(project).filter_map(|file| Some((file, of_file(file)?))).collect()
        }
    }
}

/// For each ecosystem: its name as a key of CI files, and how images and version files give its version.
const SPELLINGS: [[&str; 3]; 3] = [
    [
        r"(?:java|jdk)(?:[-_]?versions?)?",
        r"\b(?:openjdk|java|jdk|jre|temurin|corretto|zulu|sapmachine)[:-]?(\d+(?:\.\d+)?)",
        r"^(?:java(?:\.runtime\.version)?\s*[= ]\s*)?\W?(?:[a-z][a-z-]*(?:64)?-)?(\d[\d.]*)",
    ],
    [r"python(?:[-_.]?versions?)?", r"\bpython:(\d+(?:\.\d+)?)", r"^(?:python\s*[-= ]\s*)?\W?(\d[\d.]*)"],
    [r"node(?:_?js)?(?:[-_]?versions?)?", r"\bnode(?:js)?[:-](\d+)", r"^(?:node(?:js)?\s*[= ]\s*)?\W?v?(\d[\d.]*)"],
];
/// npm's and Docker's names for the lines of Node with long-term support.
const NODE_NAMES: [(&str, &str); 6] =
    [("fermium", "14"), ("gallium", "16"), ("hydrogen", "18"), ("iron", "20"), ("jod", "22"), ("krypton", "24")];

fn versions_in(file: &File, ecosystem: Ecosystem) -> Vec<String> {
    let [key, image, pin] = SPELLINGS[ecosystem as usize];
    let all = |pattern: &str, text: &str| -> Vec<String> {
        regex(&format!("(?mi){pattern}")).captures_iter(text).map(|found| found[1].to_owned()).collect()
    };
    let text = || {
        let text = file.text().map_or("", |text| text);
        let text = regex(r"(?m)(?:^|\s)#.*").replace_all(text, "").into_owned();
        let named = NODE_NAMES.iter().filter(|_| ecosystem == Ecosystem::Npm);
        named.fold(text, |text, (name, major)| {
            text.replace(&format!("lts/{name}"), major).replace(&format!("node:{name}"), &format!("node:{major}"))
        })
    };
    let of_images = |text: &str| {
        all(r"^\W*(?:FROM|image:|container:)\s(.+)", text).iter().flat_map(|line| all(image, line)).collect()
    };
    let is_yaml = file.name().ends_with(".yml") || file.name().ends_with(".yaml");
    let is_ci = [".github/workflows/", ".circleci/", ".travis", ".gitlab-ci", "azure-pipelines", "bitbucket-pipelines"];
    match (ecosystem, file.path()) {
        (Ecosystem::Maven, ".java-version")
        | (Ecosystem::Python, ".python-version" | "runtime.txt")
        | (Ecosystem::Npm, ".nvmrc" | ".node-version") => all(pin, &text()),
        (_, ".tool-versions" | ".sdkmanrc" | "system.properties" | "mise.toml" | ".mise.toml") => {
            let own = all(&format!(r"^({}.*)", ecosystem.runtime()), &text());
            own.iter().flat_map(|line| all(pin, line)).collect()
        }
        (Ecosystem::Python, "Pipfile") => all(r"^python(?:_full)?_version\s*=\s*\W([\d.]+)", &text()),
        (Ecosystem::Python, "environment.yml") => all(r"-\s*python\s*=+\s*([\d.]+)", &text()),
        (Ecosystem::Python, "setup.py" | "setup.cfg" | "pyproject.toml") => all(r":: Python :: (\d\.\d+)", &text()),
        (Ecosystem::Python, "tox.ini") => {
            let list = all(r"^env_?list\s*=(.*(?:\n[ \t]+.*)*)", &text()).concat();
            let names = all(r"\bpy(\{[\d,. ]+\}|[\d.]+)", &list).join(",").replace('.', "");
            all(r"\b([23]\d+)", &names).iter().map(|digits| format!("{}.{}", &digits[..1], &digits[1..])).collect()
        }
        (Ecosystem::Npm, "package.json") => {
            Vec::from_iter(npm::parsed(file)["volta"]["node"].as_str().map(str::to_owned))
        }
        (_, path) if is_yaml && is_ci.iter().any(|start| path.starts_with(start)) => {
            let text = text();
            let values = all(&format!(r"^[ \t-]*{key}:(.*(?:\n[ \t]*-[ \t]*[^:\s]+[ \t\r]*$)*)"), &text);
            let words =
                values.iter().flat_map(|value| value.split([',', ' ', '\n'])).filter(|word| !word.contains("py"));
            // A word is a version if digits follow a maker's name at most, as in `openjdk11` and `adopt@1.11`.
            let words = Vec::from_iter(words).join("\n");
            [all(r"^\W*(?:v|[a-z]*jdk|[a-z]+@)?(\d[\d.]*)", &words), of_images(&text)].concat()
        }
        (_, path) if file.name().contains("Dockerfile") && path.matches('/').count() < 4 => of_images(&text()),
        _ => Vec::new(),
    }
}
