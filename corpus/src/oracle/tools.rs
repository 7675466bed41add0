//! How each oracle is installed and run. Both happen in the sandbox.

use std::str::FromStr;

use anyhow::{Context, Result};
use portwright_agent::files::text_of;
use portwright_agent::host::process::{quoted, shell_line};
use portwright_agent::runtime::{self, Need};
use portwright_agent::toolchain::{Access, Ran, Runner, Step};
use portwright_agent::{Migration, Target};

use super::check;
use crate::Arm;

const REWRITE_PLUGIN: &str = "org.openrewrite.maven:rewrite-maven-plugin:6.46.1";
const REWRITE_RECIPES: &str = "org.openrewrite.recipe:rewrite-migrate-java:3.42.1";
const DOWNLOAD: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:get";
const FISSIX: &str = "fissix==24.4.24";
const LIBCST: &str = "libcst==1.9.0";
const PARSE_WITH_LIBCST: &str = include_str!("portwright_libcst.py");

#[derive(Debug, Clone, Default, Hash)]
pub struct Options {
    /// OpenRewrite's, in the place of the target's upgrade.
    pub recipes: Vec<String>,
    /// The Maven coordinates of more recipes.
    pub recipe_artifacts: Vec<String>,
    pub codemods: Vec<Codemod>,
}

/// One of libcst's, and the rule of ours that has the same purpose.
#[derive(Debug, Clone, Hash)]
pub struct Codemod {
    pub rule: String,
    /// Its name and arguments.
    words: Vec<String>,
}

impl FromStr for Codemod {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (rule, command) = text.split_once('=').unwrap_or_default();
        let words: Vec<_> = command.split_whitespace().map(str::to_owned).collect();
        if rule.is_empty() || words.is_empty() {
            return Err("expected RULE=CODEMOD, with the codemod's arguments after it");
        }
        Ok(Self { rule: rule.to_owned(), words })
    }
}

pub struct Tool {
    pub name: String,
    rewrite: Step,
    /// Names each file of the copy that the tool cannot parse.
    parse: Option<Step>,
}

impl Tool {
    /// Downloads it, so that this is not timed.
    pub fn prepare(arm: Arm, target: &Target, options: &Options, migration: &Migration) -> Result<Self> {
        let runner = migration.runner();
        runner.workspace.refresh_copy()?;
        runner.without_deadline(|| match target.java_release() {
            Some(release) => open_rewrite(release, options, migration),
            None => for_python(arm, options, runner),
        })
    }

    pub fn rewrite(&self) -> Step {
        self.rewrite.clone()
    }

    /// The files of the clone that it cannot parse, if it is a tool that must parse them.
    pub fn check_ours(&self, runner: &Runner) -> Result<Vec<String>> {
        let Some(parse) = &self.parse else { return Ok(Vec::new()) };
        runner.workspace.refresh_copy()?;
        let ran = runner.without_deadline(|| runner.run(parse.clone()))?;
        check(&ran, &self.name)?;
        Ok(self.unparsed(&ran))
    }

    pub fn unparsed(&self, ran: &Ran) -> Vec<String> {
        let named = ran.output.lines().filter_map(|line| line.split_once("Can't parse ")?.1.split(": ").next());
        let mut paths: Vec<_> = named.map(|path| path.trim_start_matches("./").to_owned()).collect();
        paths.sort_unstable();
        paths.dedup();
        paths
    }
}

fn open_rewrite(release: u16, options: &Options, migration: &Migration) -> Result<Tool> {
    let version = |coordinates: &'static str| coordinates.rsplit(':').next().unwrap_or_default();
    let name = format!("OpenRewrite (plugin {}, recipes {})", version(REWRITE_PLUGIN), version(REWRITE_RECIPES));
    // Its recipes look up versions while they run, so they reach the registries. No test runs.
    let maven =
        |name| migration.maven(name)?.context("OpenRewrite is run through Maven, and the project has no pom.xml");
    let artifacts = [&[REWRITE_RECIPES.to_owned()], &*options.recipe_artifacts].concat();
    for artifact in artifacts.iter().map(String::as_str).chain([REWRITE_PLUGIN]) {
        let download = maven("tools")?.words(["--non-recursive", DOWNLOAD, &format!("-Dartifact={artifact}")]);
        check(&migration.runner().run(download)?, &name)?;
    }
    let upgrade = [format!("org.openrewrite.java.migrate.UpgradeToJava{release}")];
    let recipes = if options.recipes.is_empty() { &upgrade } else { &*options.recipes };
    // Our builds turn off the optimising compiler, which a long run of this kind needs.
    let rewrite = maven("oracle")?.variable("MAVEN_OPTS", "").words([
        format!("{REWRITE_PLUGIN}:run"),
        format!("-Drewrite.recipeArtifactCoordinates={}", artifacts.join(",")),
        format!("-Drewrite.activeRecipes={}", recipes.join(",")),
    ]);
    Ok(Tool { name, rewrite, parse: None })
}

fn for_python(arm: Arm, options: &Options, runner: &Runner) -> Result<Tool> {
    let provide = |need| runtime::provide(need, &runner.settings.for_runtimes(), &*runner.sandbox, &|_| ());
    let (python, uv) = (provide(Need::Python(12))?, provide(Need::Uv)?);
    let (packages, program) = (runner.workspace.scratch("oracle"), text_of(&python.program));
    let step = |name, access| {
        Step::new(name, access, &[&python, &uv]).store(packages.clone()).variable("PYTHONPATH", text_of(&packages))
    };
    let install = |package: &str| -> Result<String> {
        let (cache, name) = (runner.downloads("uv"), package.replace("==", " "));
        let words =
            ["uv", "pip", "install", "--compile-bytecode", "--python", &program, "--target", &text_of(&packages)];
        let step = step("tools", Access::Resolve).store(cache.clone()).variable("UV_CACHE_DIR", text_of(&cache));
        check(&runner.run(step.words(words).words([package]))?, &name).map(|()| name)
    };
    // With -P, no module of the project takes the place of one of the tool's.
    let python = |name| step(name, Access::Test).words([&program, "-P"]);
    let port = |name, module| Tool {
        name,
        rewrite: python("oracle").words(["-m", module, "--write", "--nobackups", "--no-diffs", "."]),
        parse: None,
    };
    Ok(match arm {
        Arm::Fissix => port(install(FISSIX)?, "fissix"),
        Arm::Libcst => {
            let parse = python("parse").words(["-c", PARSE_WITH_LIBCST]);
            let run = |codemod: &Codemod| {
                let (program, codemod) = (quoted(&program), shell_line(&codemod.words));
                format!("{program} -P -m libcst.tool codemod {codemod} --no-format --hide-progress --jobs=1 .")
            };
            let script = options.codemods.iter().map(run).collect::<Vec<_>>().join(" && ");
            let rewrite = if script.is_empty() { parse.clone() } else { step("oracle", Access::Test).script(&script) };
            Tool { name: install(LIBCST)?, rewrite, parse: Some(parse) }
        }
        _ => port("2to3".to_owned(), "lib2to3"),
    })
}
