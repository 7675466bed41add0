//! The actions on a Gradle project's dependencies and plugins.

use super::additions::Block;
use super::declarations::{Version, scope_of};
use super::model::{Declaration, Model};
use super::script::Statement;
use crate::base::{Refusal, version};
use crate::build::module::Definition;
use crate::build::plan::Plan;
use crate::build::{Coordinates, Scope, Spot};

pub(super) fn write(literal: &Spot, value: &str, plan: &mut Plan) {
    if literal.content() != value {
        plan.replace(literal.file, literal.range.clone(), value);
    }
}

fn delete(statement: &Statement, plan: &mut Plan) {
    plan.delete(statement.script.file, &statement.script.text, statement.range());
}

pub(super) fn raise(present: &Version, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
    let (Some(bound), artifact) = (&wanted.version, &wanted.artifact) else { return Ok(()) };
    match (present, present.text()) {
        (Version::Unknown, _) => Err(Refusal::new(
            "unknown-version",
            format!("{artifact} must be {bound} or later, and only Gradle can compute its version"),
        )),
        (_, Some(text)) if !version::is_below(&text, bound) => Ok(()),
        (Version::Literal(literal), _) if version::is_plain(literal.content()) || literal.content().ends_with('+') => {
            write(literal, bound, plan);
            Ok(())
        }
        (_, Some(text)) => {
            Err(Refusal::new("pinned-version", format!("{artifact} is pinned to {text}, and must be {bound} or later")))
        }
        (_, None) => Ok(()),
    }
}

impl Model {
    /// Where what is for this project alone goes, if it has a script.
    fn own_block(&self) -> Option<Block> {
        self.script.clone().map(|script| Block { script, statement: None })
    }

    /// The block that makes this a Java project, such as `subprojects`, or else its own script.
    pub(super) fn home(&self) -> Result<Block, Refusal> {
        let shared = self.java_plugin().map(|plugin| Block {
            script: plugin.statement.script.clone(),
            statement: plugin.statement.parent().filter(|block| block.at(0) != "plugins"),
        });
        shared.or(self.own_block()).ok_or_else(|| {
            Refusal::new("no-build-script", format!("the Gradle project {} has no script to change", self.path))
        })
    }

    /// Gradle has `implementation` from 3.4 on, but a script that says `compile` goes on saying so.
    fn configuration(&self, scope: Scope) -> &'static str {
        let is_old = self
            .declarations
            .iter()
            .any(|declaration| matches!(declaration.statement.at(0), "compile" | "testCompile"))
            || self.wrapper_version().is_some_and(|wrapper| version::is_below(wrapper.content(), "3.4"));
        let (old, new) = match scope {
            Scope::Compile => ("compile", "implementation"),
            Scope::Provided => ("compileOnly", "compileOnly"),
            Scope::Runtime => ("runtime", "runtimeOnly"),
            Scope::Test => ("testCompile", "testImplementation"),
            Scope::TestRuntime => ("testRuntime", "testRuntimeOnly"),
        };
        if is_old { old } else { new }
    }

    pub(super) fn declare(&self, configuration: &str, coordinates: &str, plan: &mut Plan) -> Result<(), Refusal> {
        let home = self.own_block().map_or_else(|| self.home(), Ok)?;
        let list =
            home.children().into_iter().rfind(|block| block.names() == ["dependencies"] && block.body().is_some());
        // Kotlin has no accessors for what a `subprojects` block applies.
        let name = if home.script.is_kotlin && home.statement.is_some() {
            format!("\"{configuration}\"")
        } else {
            configuration.to_owned()
        };
        let mut line = home.call(&name, coordinates);
        if !home.script.is_kotlin
            && list
                .iter()
                .flat_map(Statement::children)
                .last()
                .is_some_and(|last| last.at(1) == "(" && last.body().is_none())
        {
            line = format!("{})", line.replacen(' ', "(", 1));
        }
        match list {
            Some(list) => plan.lines.add(Block::of(&list), "", line),
            None => plan.lines.add(home, "dependencies", line),
        }
        Ok(())
    }

    pub(super) fn add_dependency(&self, wanted: &Coordinates, scope: Scope, plan: &mut Plan) -> Result<(), Refusal> {
        let present: Vec<_> =
            self.dependencies.iter().filter(|present| present.is(&wanted.group, &wanted.artifact)).collect();
        // Unlike Maven's `provided`, `compileOnly` does not reach the tests.
        let covers = |present: Scope| present.covers(scope) && (present != Scope::Provided || !scope.is_test());
        if present.iter().any(|present| covers(present.scope)) {
            return Ok(());
        }
        let version = present.iter().find_map(|present| present.version.clone()).or(wanted.version.clone());
        let version = version.filter(|_| self.managed_version(&wanted.group, &wanted.artifact).is_none());
        self.declare(self.configuration(scope), &Coordinates { version, ..wanted.clone() }.to_string(), plan)
    }

    pub(super) fn add_beside(&self, present: &Coordinates, wanted: &Coordinates, plan: &mut Plan) {
        for (Declaration { statement, .. }, _) in
            self.notations(&present.group, &present.artifact).filter(|(declaration, _)| declaration.is_used())
        {
            let mut known = self.notations(&wanted.group, &wanted.artifact);
            let is_missing = known.all(|(other, _)| other.statement.at(0) != statement.at(0));
            if let Some(list) = statement.parent().filter(|_| is_missing).as_ref().map(Block::of) {
                let configuration = &statement.script.text[statement.tokens()[0].range.clone()];
                let line = list.call(configuration, &wanted.to_string());
                plan.lines.add(list, "", line);
            }
        }
    }

    pub(super) fn remove_dependency(&self, unwanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        for (declaration, _) in
            self.notations(&unwanted.group, &unwanted.artifact).filter(|(declaration, _)| declaration.is_used())
        {
            if self.declarations.iter().filter(|other| other.statement == declaration.statement).count() > 1 {
                return Err(Refusal::new(
                    "shared-declaration",
                    format!("{unwanted} is declared together with others, in a list or a bundle"),
                ));
            }
            delete(&declaration.statement, plan);
        }
        Ok(())
    }

    pub(super) fn replace_dependency(
        &self,
        old: &Coordinates,
        new: &Coordinates,
        plan: &mut Plan,
    ) -> Result<(), Refusal> {
        let configurations = |of: &Coordinates| {
            let used = self.notations(&of.group, &of.artifact).filter(|(declaration, _)| declaration.is_used());
            used.map(|(declaration, _)| declaration.statement.at(0)).collect::<Vec<_>>()
        };
        let present = configurations(new);
        let is_covered = |own: &&str| present.iter().any(|it| it == own || scope_of(it) == Some(Scope::Compile));
        if !present.is_empty() && configurations(old).iter().all(is_covered) {
            return self.remove_dependency(old, plan);
        }
        // The script's own class path serves its plugins, which still need the old one.
        let notations = self.notations(&old.group, &old.artifact);
        for (_, notation) in notations.filter(|(declaration, _)| !declaration.statement.is_inside("buildscript")) {
            write(&notation.group, &new.group, plan);
            write(&notation.artifact, &new.artifact, plan);
            match (&notation.version, &new.version) {
                (Version::Literal(literal), Some(version)) if old.group != new.group => write(literal, version, plan),
                (version, _) => raise(version, new, plan)?,
            }
        }
        Ok(())
    }

    pub(super) fn raise_dependency(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        let Some(bound) = &wanted.version else { return Ok(()) };
        if wanted.artifact.strip_suffix(".gradle.plugin") == Some(&wanted.group) {
            return self.raise_plugin(&Coordinates::new("", &wanted.group).at(bound), plan);
        }
        let managed = self.managed_version(&wanted.group, &wanted.artifact);
        for (declaration, notation) in self.notations(&wanted.group, &wanted.artifact) {
            let Spot { file, text, range } = &notation.artifact;
            let is_in_one_string =
                notation.group.range.end + 1 == range.start && scope_of(declaration.statement.at(0)).is_some();
            match (&notation.version, &managed) {
                (Version::Absent, Some(managed))
                    if version::is_below(managed, bound)
                        && (is_in_one_string || text[..range.start].ends_with(':')) =>
                {
                    plan.insert(*file, text, range.end, format!(":{bound}"));
                }
                (Version::Absent, Some(managed)) if version::is_below(managed, bound) => {
                    raise(&Version::Unknown, wanted, plan)?
                }
                (Version::Absent, None) if !self.gaps.is_empty() => raise(&Version::Unknown, wanted, plan)?,
                (version, _) => raise(version, wanted, plan)?,
            }
        }
        Ok(())
    }

    pub(super) fn raise_plugin(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        self.uses(&wanted.artifact).try_for_each(|plugin| raise(&plugin.version, wanted, plan))?;
        // Without a `toolVersion` JaCoCo is as old as Gradle, which may be older than is wanted.
        let is_unset =
            self.is_applied("jacoco") && self.uses("jacoco").all(|plugin| matches!(plugin.version, Version::Absent));
        if let Some(bound) = wanted.version.as_ref().filter(|bound| {
            wanted.artifact == "jacoco"
                && is_unset
                && self.bundled_jacoco().is_some_and(|bundled| version::is_below(bundled, bound))
        }) {
            let home = self.own_block().map_or_else(|| self.home(), Ok)?;
            let quote = home.script.quote();
            plan.lines.add(home, "jacoco", format!("toolVersion = {quote}{bound}{quote}"));
        }
        Ok(())
    }

    /// The least that the wrapper's Gradle comes with.
    fn bundled_jacoco(&self) -> Option<&'static str> {
        let wrapper = self.wrapper_version()?;
        let since =
            [("9.0", "0.8.13"), ("8.6", "0.8.11"), ("8.2", "0.8.9"), ("7.5", "0.8.8"), ("7.1", "0.8.7"), ("0", "0")];
        since.into_iter().find(|(gradle, _)| !version::is_below(wrapper.content(), gradle)).map(|(_, jacoco)| jacoco)
    }

    pub(super) fn add_plugin(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        // One with a group is Maven's.
        if !wanted.group.is_empty() || self.is_applied(&wanted.artifact) {
            return self.raise_plugin(wanted, plan);
        }
        let own = self.own_block().map_or_else(|| self.home(), Ok)?;
        let quote = own.script.quote();
        let has_version = self.uses(&wanted.artifact).any(|plugin| plugin.version.literal().is_some());
        let version = wanted
            .version
            .as_ref()
            .filter(|_| !has_version)
            .map_or(String::new(), |version| format!(" version {quote}{version}{quote}"));
        let line = own.call("id", &wanted.artifact) + &version;
        let top = own.children();
        if own.statement.is_some() {
            return Err(Refusal::new(
                "no-build-script",
                format!("the Gradle project {} has no script for a `plugins` block", self.path),
            ));
        } else if let Some(block) = top.iter().find(|block| block.at(0) == "plugins" && block.body().is_some()) {
            plan.lines.add(Block::of(block), "", line);
        } else {
            let text = &own.script.text;
            let at = top
                .iter()
                .find(|first| !matches!(first.at(0), "import" | "buildscript"))
                .map_or(text.len(), |first| first.range().start);
            let (newline, unit) = (text.newline(at), text.indent_unit());
            plan.insert(
                own.script.file,
                text,
                at,
                format!("plugins {{{newline}{unit}{line}{newline}}}{newline}{newline}"),
            );
        }
        Ok(())
    }

    pub(super) fn remove_plugin(&self, unwanted: &Coordinates, plan: &mut Plan) {
        self.uses(&unwanted.artifact)
            .filter(|plugin| plugin.is_applied)
            .for_each(|plugin| delete(&plugin.statement, plan));
    }
}
