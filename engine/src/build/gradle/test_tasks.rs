//! The actions on a Gradle project's `Test` tasks and test suites.

use super::additions::Block;
use super::dependencies::write;
use super::model::Model;
use super::script::Statement;
use crate::base::{Refusal, version};
use crate::build::plan::Plan;
use crate::build::{Coordinates, Scope};

const PLATFORM: &str = "useJUnitPlatform";
const JUPITER: &str = "useJUnitJupiter";

/// Whether the statement, or a block round it, has this word or string.
fn is_under(statement: &Statement, name: &str) -> bool {
    statement.names().contains(&name) || statement.ancestors().any(|block| block.names().contains(&name))
}

/// Whether it declares a task of the type `Test`, in any of Groovy's and Kotlin's ways.
fn declares_test_task(statement: &Statement) -> bool {
    let verbs = ["task", "register", "registering", "create", "creating"];
    statement.position("Test").is_some() && verbs.iter().any(|verb| statement.position(verb).is_some())
}

fn is_for_all_test_tasks(statement: &Statement) -> bool {
    is_under(statement, "withType") && is_under(statement, "Test")
}

/// Whether it configures a suite of `testing.suites`, which has other methods than a task.
fn is_for_suite(statement: &Statement) -> bool {
    is_under(statement, "suites") && !is_under(statement, "testTask")
}

impl Model {
    fn configure_tests(&self, line: impl FnOnce(&Block) -> String, plan: &mut Plan) -> Result<(), Refusal> {
        let home = self.home()?;
        let header = match (home.script.is_kotlin, &home.statement) {
            (false, _) => "test",
            (true, None) => "tasks.test",
            (true, Some(_)) => "tasks.withType<Test>",
        };
        let is_test_task = |block: &Statement| match block.names()[..] {
            ["test"] => !block.is_inside("sourceSets") && !block.is_inside("suites"),
            ["tasks", "test"]
            | ["tasks", "named" | "getByName", .., "test"]
            | [.., "withType", "Test"]
            | [.., "withType", "Test", "configureEach"] => true,
            _ => false,
        };
        let line = line(&home);
        self.set_in(home, header, is_test_task, line, plan);
        Ok(())
    }

    fn saying<'a>(&'a self, word: &'a str) -> impl Iterator<Item = &'a Statement> {
        self.statements.iter().filter(move |statement| statement.position(word).is_some())
    }

    /// Puts every test task on the Platform. One that is left out would pass without finding a test.
    pub(super) fn use_junit_platform(&self, plan: &mut Plan) -> Result<(), Refusal> {
        let choices: Vec<_> = [PLATFORM, JUPITER, "useJUnit"].iter().flat_map(|word| self.saying(word)).collect();
        let is_all_chosen = choices.iter().any(|choice| is_for_all_test_tasks(choice));
        let has_choice = |task: &Statement| {
            task.children().any(|line| line.position("useTestNG").is_some())
                || choices.iter().any(|choice| choice.ancestors().any(|block| block == *task))
        };
        let other_tasks: Vec<_> =
            self.statements.iter().filter(|it| !is_all_chosen && declares_test_task(it) && !has_choice(it)).collect();
        let is_test_chosen = choices.iter().any(|choice| {
            !choice.ancestors().any(|block| declares_test_task(&block))
                && (!is_for_suite(choice) || is_under(choice, "test") || is_under(choice, "configureEach"))
        });
        if is_test_chosen && other_tasks.is_empty() && self.saying("useJUnit").next().is_none() {
            return Ok(());
        }
        self.check_can_use_platform()?;
        for old in self.saying("useJUnit") {
            leave_junit4(old, plan)?;
        }
        let call = format!("{PLATFORM}()");
        if other_tasks.iter().any(|task| task.body().is_none()) {
            let home = self.home()?;
            let header = if home.script.is_kotlin { "tasks.withType<Test>" } else { "tasks.withType(Test)" };
            plan.lines.add(home, header, call);
        } else {
            other_tasks.iter().for_each(|task| plan.lines.add(Block::of(task), "", call.clone()));
            if !is_test_chosen {
                self.configure_tests(|_| call, plan)?;
            }
        }
        // Gradle 9 no longer brings the launcher. Jupiter's own metadata gives it a version.
        if self.wrapper_version().is_some_and(|wrapper| !version::is_below(wrapper.content(), "8")) {
            let launcher = Coordinates::new("org.junit.platform", "junit-platform-launcher");
            self.add_dependency(&launcher, Scope::TestRuntime, plan)?;
        }
        Ok(())
    }

    fn check_can_use_platform(&self) -> Result<(), Refusal> {
        if self.saying("useTestNG").next().is_some() {
            return Err(Refusal::new("other-test-framework", "the build runs its tests with TestNG"));
        }
        if let Some(wrapper) = self.wrapper_version().filter(|wrapper| version::is_below(wrapper.content(), "4.6")) {
            let reason = format!("the JUnit Platform needs Gradle 4.6, and the wrapper has {}", wrapper.content());
            return Err(Refusal::new("old-gradle", reason));
        }
        // Engines are added to the source set `test`, and would not reach one with a JUnit of its own.
        let is_of_other_set = |configuration: &&str| {
            let set = ["Implementation", "Compile"].iter().find_map(|end| configuration.strip_suffix(end));
            set.is_some_and(|set| !matches!(set, "test" | "testFixtures"))
        };
        match self.notations("junit", "junit").map(|(it, _)| it.statement.at(0)).find(is_of_other_set) {
            Some(configuration) => Err(Refusal::new(
                "other-source-set",
                format!("`{configuration}` has its own JUnit 4, and needs its own engine and launcher"),
            )),
            None => Ok(()),
        }
    }

    pub(super) fn add_test_arguments(&self, arguments: &[String], plan: &mut Plan) -> Result<(), Refusal> {
        let present: Vec<_> = self
            .statements
            .iter()
            .filter(|statement| statement.position("jvmArgs").is_some())
            .flat_map(Statement::names)
            .collect();
        let present = format!(" {} ", present.join(" ").replace('=', " "));
        let mut missing =
            arguments.iter().filter(|argument| !present.contains(&format!(" {} ", argument.replace('=', " "))));
        missing.try_for_each(|argument| self.configure_tests(|home| home.call("jvmArgs", argument), plan))
    }
}

/// Replaces a call of `useJUnit`.
fn leave_junit4(call: &Statement, plan: &mut Plan) -> Result<(), Refusal> {
    let Some(name) = call.position("useJUnit").map(|nth| call.spot_at(nth)) else { return Ok(()) };
    if call.body().is_some() {
        return Err(Refusal::new("test-filter", "the options of `useJUnit` must become tags of `useJUnitPlatform`"));
    }
    if !is_for_suite(call) {
        write(&name, PLATFORM, plan);
    } else if is_under(call, "test") {
        // Its argument is a version of JUnit 4.
        plan.replace(name.file, name.range.start..call.range().end, &format!("{JUPITER}()"));
    } else {
        let reason = "a test suite other than `test` uses JUnit 4, and needs its own engine and launcher";
        return Err(Refusal::new("other-source-set", reason));
    }
    Ok(())
}
