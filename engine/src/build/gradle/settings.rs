//! The actions on a Gradle project's language level, properties and wrapper.

use super::additions::Block;
use super::dependencies::write;
use super::model::Model;
use super::script::Statement;
use super::tokens::Kind;
use crate::base::version::java_level;
use crate::base::{Refusal, version};
use crate::build::plan::Plan;
use crate::build::{Spot, join};

/// The words after which a level stands. The first three decide that of the main code, in this order.
const LEVELS: [&str; 6] =
    ["release", "sourceCompatibility", "JavaLanguageVersion", "jvmToolchain", "targetCompatibility", "jvmTarget"];

/// What can stand between such a word and the level.
const FILLERS: [&str; 13] = [
    "=",
    "(",
    ".",
    "set",
    "of",
    "JavaVersion",
    "JvmTarget",
    "toVersion",
    "project",
    "java",
    "sourceCompatibility",
    "targetCompatibility",
    "JavaLanguageVersion",
];

/// The prefix of a constant such as `VERSION_1_8`, and the level in a literal.
fn level_in(literal: &Spot) -> Option<(&str, u32)> {
    let prefix = ["VERSION_", "JVM_"].into_iter().find(|prefix| literal.content().starts_with(prefix)).unwrap_or("");
    Some((prefix, java_level(&literal.content()[prefix.len()..])?))
}

impl Model {
    /// The literals that follow `word`, each `None` if it is computed.
    fn levels(&self, word: &str) -> Vec<Option<Spot>> {
        let level = |statement: &Statement| {
            let nth = statement.position(word).filter(|_| statement.body().is_none() && statement.at(0) != "import")?;
            if word == "release" && !statement.names().contains(&"options") && !statement.is_inside("options") {
                return None;
            }
            let value = (nth + 1..statement.tokens().len()).find(|&nth| !FILLERS.contains(&statement.at(nth)))?;
            let constant = Some(statement.spot_at(value)).filter(|constant| level_in(constant).is_some());
            let literal = constant.or_else(|| self.variables.resolve(&self.variables.operand(statement, value)?));
            // Anything else only reads the setting.
            (literal.is_some() || statement.at(nth + 1) == "=" || statement.at(nth + 2) == "of").then_some(literal)
        };
        self.statements.iter().filter_map(level).collect()
    }

    pub(super) fn level(&self) -> Option<u32> {
        let last = LEVELS[..4].iter().find_map(|word| self.levels(word).pop())??;
        level_in(&last).map(|(_, level)| level)
    }

    /// The compiler's `options.encoding` or `-encoding`, else the default of the JVM that Gradle runs in.
    pub(super) fn encoding(&self) -> Option<String> {
        let of_compiler = |statement: &Statement| {
            let nth =
                (0..statement.tokens().len()).find(|&nth| matches!(statement.at(nth), "encoding" | "-encoding"))?;
            let value = (nth + 1..statement.tokens().len()).find(|&nth| statement.kind_at(nth) != Some(Kind::Mark))?;
            let says = |start: &str| {
                let blocks = std::iter::once(statement.clone()).chain(statement.ancestors());
                blocks.into_iter().any(|block| block.names().iter().any(|name| name.starts_with(start)))
            };
            let is_for_java =
                says("compileJava") || says("JavaCompile") || says("AbstractCompile") || says("compileOptions");
            let literal = self.variables.resolve(&self.variables.operand(statement, value).filter(|_| is_for_java)?)?;
            Some(literal.content().to_owned())
        };
        let of_jvm = || {
            let arguments = self.variables.get("org.gradle.jvmargs")?.content();
            arguments.split_whitespace().find_map(|it| it.strip_prefix("-Dfile.encoding=")).map(str::to_owned)
        };
        self.statements.iter().rev().find_map(of_compiler).or_else(of_jvm)
    }

    pub(super) fn raise_level(&self, level: u32, plan: &mut Plan) -> Result<(), Refusal> {
        for word in LEVELS {
            for literal in self.levels(word) {
                let Some((literal, (prefix, present))) =
                    literal.as_ref().and_then(|literal| Some((literal, level_in(literal)?)))
                else {
                    return Err(Refusal::new(
                        "unknown-level",
                        format!("only Gradle can compute `{word}`; it must be {level}"),
                    ));
                };
                if present < level {
                    write(literal, &format!("{prefix}{level}"), plan);
                }
            }
        }
        if self.java_plugin().is_some() && LEVELS[..4].iter().all(|word| self.levels(word).is_empty()) {
            let home = self.home()?;
            let header = if home.script.is_kotlin && home.statement.is_some() {
                "configure<JavaPluginExtension>"
            } else {
                "java"
            };
            self.set_in(
                home,
                header,
                |block| block.names() == ["java"],
                format!("sourceCompatibility = JavaVersion.VERSION_{level}"),
                plan,
            );
        }
        Ok(())
    }

    /// Adds a line to the last block that `fits`, or to a new one in `home`.
    pub(super) fn set_in(
        &self,
        home: Block,
        header: &str,
        fits: impl Fn(&Statement) -> bool,
        line: String,
        plan: &mut Plan,
    ) {
        match self
            .statements
            .iter()
            .rfind(|block| block.body().is_some() && fits(block) && block.script.is_kotlin == home.script.is_kotlin)
        {
            Some(block) => plan.lines.add(Block::of(block), "", line),
            None => plan.lines.add(home, header, line),
        }
    }

    pub(super) fn set_property(&self, name: &str, value: &str, plan: &mut Plan) {
        let line = format!("{name}={}", value.replace('\\', "\\\\"));
        match (self.variables.get(name), &self.properties) {
            (Some(literal), _) => write(literal, value, plan),
            (None, Some((file, text))) if text.is_empty() || text.ends_with('\n') => {
                plan.insert(*file, text, text.len(), line + text.newline(text.len()))
            }
            (None, Some((file, text))) => {
                plan.insert(*file, text, text.len(), format!("{}{line}", text.newline(text.len())))
            }
            (None, None) => {
                let lines =
                    plan.new_files.entry(join(&self.root, "gradle.properties").unwrap_or_default()).or_default();
                lines.insert(line + "\n");
            }
        }
    }

    pub(super) fn raise_wrapper(&self, wanted: &str, plan: &mut Plan) -> Result<(), Refusal> {
        if let Some(present) = self.wrapper_version().filter(|present| version::is_below(present.content(), wanted)) {
            if self.wrapper.get("distributionSha256Sum").is_some() {
                let reason = format!(
                    "the wrapper pins the checksum of Gradle {}; run `gradle wrapper --gradle-version {wanted}` with the new one",
                    present.content()
                );
                return Err(Refusal::new("pinned-version", reason));
            }
            write(&present, wanted, plan);
            // The `wrapper` task would write the old version again.
            for statement in self
                .statements
                .iter()
                .filter(|statement| statement.at(0) == "gradleVersion" && statement.kind_at(2) == Some(Kind::String))
            {
                write(&statement.spot_at(2), wanted, plan);
            }
        }
        self.replace_removed(wanted, plan)
    }
}
