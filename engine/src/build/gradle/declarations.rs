//! Reads dependencies and plugins from statements.

use super::catalog::Catalogs;
use super::script::Statement;
use super::tokens::Kind;
use super::variables::Variables;
use crate::build::{Scope, Spot};

#[derive(Clone)]
pub(super) enum Version {
    Absent,
    /// Computed in a way that only Gradle can follow.
    Unknown,
    Literal(Spot),
    /// Marked `strictly`.
    Pinned(Spot),
}

impl Version {
    fn of(content: Option<Spot>, variables: &Variables) -> Self {
        content.and_then(|content| variables.resolve(&content)).map_or(Self::Unknown, Self::Literal)
    }

    pub fn literal(&self) -> Option<&Spot> {
        match self {
            Self::Literal(literal) | Self::Pinned(literal) => Some(literal),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<String> {
        self.literal().map(|literal| literal.content().trim_end_matches("!!").to_owned())
    }
}

/// Coordinates, each part where it is written.
#[derive(Clone)]
pub(super) struct Notation {
    pub group: Spot,
    pub artifact: Spot,
    pub version: Version,
    pub classifier: Option<String>,
}

impl Notation {
    pub fn new(group: Spot, artifact: Spot, version: Version) -> Self {
        Self { group, artifact, version, classifier: None }
    }

    pub fn plugin(id: Spot, version: Version) -> Self {
        Self::new(Spot { range: id.range.start..id.range.start, ..id.clone() }, id, version)
    }

    /// From the content of a string such as `group:artifact:$version:classifier@jar`.
    pub fn parse(whole: &Spot, variables: &Variables) -> Option<Self> {
        let mut at = whole.range.start;
        let mut parts = whole.content().split('@').next()?.split(':').map(|part| {
            let range = at..at + part.len();
            at = range.end + 1;
            Spot { range, ..whole.clone() }
        });
        let (group, artifact) = (variables.resolve(&parts.next()?)?, variables.resolve(&parts.next()?)?);
        let version = parts.next().map_or(Version::Absent, |part| Version::of(Some(part), variables));
        Some(Self { group, artifact, version, classifier: parts.next().map(|part| part.content().to_owned()) })
    }

    pub fn is(&self, group: &str, artifact: &str) -> bool {
        self.artifact.content() == artifact && self.group.content() == group
    }
}

pub(super) enum Target {
    Library(Notation),
    Platform(Notation),
    Project(String),
    /// Files, or an expression that only Gradle can follow.
    Unknown,
}

/// Maven's scope for a configuration that code is compiled or run with.
pub(super) fn scope_of(configuration: &str) -> Option<Scope> {
    Some(match configuration {
        "api" | "implementation" | "compile" => Scope::Compile,
        "compileOnly" | "compileOnlyApi" | "providedCompile" | "provided" => Scope::Provided,
        "runtimeOnly" | "runtime" | "providedRuntime" => Scope::Runtime,
        "testRuntimeOnly" | "testRuntime" => Scope::TestRuntime,
        _ if ["Implementation", "Compile", "CompileOnly", "Api"]
            .iter()
            .any(|ending| configuration.ends_with(ending)) =>
        {
            Scope::Test
        }
        _ => return None,
    })
}

/// What reading a statement may refer to.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub variables: &'a Variables,
    pub catalogs: &'a Catalogs,
}

impl Reader<'_> {
    fn argument(self, statement: &Statement, key: &str) -> Option<Option<Spot>> {
        let is_key = |&nth: &usize| statement.at(nth) == key && matches!(statement.at(nth + 1), ":" | "=");
        (1..statement.tokens().len()).find(is_key).map(|nth| self.variables.operand(statement, nth + 2))
    }

    /// The words joined by dots that start at a token.
    fn accessor(statement: &Statement, nth: usize) -> String {
        let is_part = |&at: &usize| {
            if (at - nth).is_multiple_of(2) {
                statement.kind_at(at) == Some(Kind::Word)
            } else {
                statement.at(at) == "."
            }
        };
        (nth..).take_while(is_part).map(|at| statement.at(at)).collect()
    }

    /// What one line of a `dependencies` block declares.
    pub fn targets(self, statement: &Statement) -> Vec<Target> {
        let names = statement.names();
        if let Some(project) = statement.position("project").filter(|&nth| statement.at(nth + 1) == "(") {
            let path = (project..statement.tokens().len()).find(|&nth| statement.kind_at(nth) == Some(Kind::String));
            return vec![path.map_or(Target::Unknown, |nth| {
                Target::Project(format!(":{}", statement.at(nth).trim_start_matches(':')))
            })];
        }
        let is_platform = names.iter().any(|name| matches!(*name, "platform" | "enforcedPlatform" | "mavenBom"));
        let mut notations = self.notations(statement);
        let strictly = statement
            .children()
            .flat_map(|child| child.children().collect::<Vec<_>>())
            .find(|inner| inner.at(0) == "strictly");
        if let Some(pin) = strictly.and_then(|inner| self.variables.operand(&inner, inner.value_from(1))) {
            notations.iter_mut().for_each(|notation| notation.version = Version::Pinned(pin.clone()));
        }
        if notations.is_empty() {
            return vec![Target::Unknown];
        }
        notations.into_iter().map(if is_platform { Target::Platform } else { Target::Library }).collect()
    }

    fn notations(self, statement: &Statement) -> Vec<Notation> {
        let literal = |key| self.variables.resolve(&self.argument(statement, key)??);
        if let (Some(group), Some(artifact)) = (literal("group"), literal("name")) {
            let version = self
                .argument(statement, "version")
                .map_or(Version::Absent, |content| Version::of(content, self.variables));
            let classifier = literal("classifier").map(|classifier| classifier.content().to_owned());
            return vec![Notation { group, artifact, version, classifier }];
        }
        let mut found = Vec::new();
        for nth in
            (1..statement.tokens().len()).filter(|&nth| nth == 1 || matches!(statement.at(nth - 1), "(" | "," | "["))
        {
            if let Some(entries) = self.catalogs.get(&Self::accessor(statement, nth)) {
                found.extend_from_slice(entries);
            } else if let Some(mut notation) =
                self.variables.operand(statement, nth).and_then(|whole| Notation::parse(&whole, self.variables))
            {
                if statement.at(nth + 1) == "+" {
                    notation.version = Version::of(self.variables.operand(statement, nth + 2), self.variables);
                }
                found.push(notation);
            }
        }
        found
    }

    /// The plugin that a statement applies or gives a version, by its id.
    pub fn plugin(self, statement: &Statement) -> Option<(String, Version)> {
        let in_plugins = statement.parent().is_some_and(|block| block.at(0) == "plugins");
        let id = match statement.names()[..] {
            ["apply", "plugin", id] => id.to_owned(),
            ["id", id, ..] if in_plugins => id.to_owned(),
            ["kotlin", id, ..] if in_plugins => format!("org.jetbrains.kotlin.{id}"),
            ["alias", ..] if in_plugins => {
                let entry = self.catalogs.get(&Self::accessor(statement, statement.value_from(1)))?.first()?;
                return Some((entry.artifact.content().to_owned(), entry.version.clone()));
            }
            [id] if in_plugins => id.to_owned(),
            _ => return None,
        };
        let version =
            statement.position("version").map(|nth| self.variables.operand(statement, statement.value_from(nth + 1)));
        Some((id, version.map_or(Version::Absent, |content| Version::of(content, self.variables))))
    }

    /// A core plugin such as `jacoco` has the version of its tool.
    pub fn tool_version(self, statement: &Statement) -> Option<(String, Version)> {
        let nth = statement.position("toolVersion")?;
        let id = if nth >= 2 { statement.at(nth - 2).to_owned() } else { statement.parent()?.at(0).to_owned() };
        let value = statement.value_from(if statement.at(nth + 1) == "." { nth + 3 } else { nth + 1 });
        Some((id, Version::of(self.variables.operand(statement, value), self.variables)))
    }
}
