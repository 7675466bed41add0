//! What each module's sources use, once the tests have moved.

use std::sync::LazyLock;

use portwright_engine::build::{Action, Build, Module, Tool};
use portwright_engine::{File, FileId, Project};
use regex::{Regex, RegexSet};

use super::surefire::{FAILSAFE, SUREFIRE};
use crate::junit5::groups::{Groups, is_other_language};
use crate::junit5::model::{is_java_code, uses_old_junit};

/// Text that only a later Jupiter has, with the first release that has it, from JUnit's release notes.
const FEATURES: [(&str, &str); 8] = [
    (r"jupiter\.params\.ParameterizedClass", "5.13.0"),
    (r"suite\.api\.(Before|After)Suite", "5.11.0"),
    (r"SEPARATE_THREAD", "5.9.0"),
    (r"jupiter\.api\.io\.TempDir", "5.8.0"),
    (r"platform\.suite\.api\.Suite", "5.8.0"),
    (r"MethodOrderer\.MethodName", "5.7.0"),
    (r"jupiter\.api\.(Timeout|extension\.InvocationInterceptor)", "5.5.0"),
    (r"org\.junit\.jupiter", "5.4.0"),
];

pub struct Usage<'a> {
    pub module: &'a Module,
    pub moved: Vec<FileId>,
    /// The least Jupiter that the moved files compile with.
    pub least_jupiter: Option<&'static str>,
    /// Whether a Gradle project without moved tests goes to the Platform, by a block that it shares with one that has.
    pub is_taken_along: bool,
    has_test_sources: bool,
    pub had_old_tests: bool,
    /// Whether any code still needs JUnit 3 or 4.
    pub needs_old: bool,
    /// Whether any test still may.
    pub has_old_tests: bool,
    pub uses_hamcrest: bool,
    pub uses_mockito_extension: bool,
    pub uses_suites: bool,
    pub uses_lambdas: bool,
    /// The tests that were on Jupiter already.
    pub jupiter_tests: Vec<&'a str>,
    /// The tests whose names end in `Tests`, which only later versions of Surefire pick up.
    pub plural_tests: Vec<&'a str>,
}

impl<'a> Usage<'a> {
    pub fn of_modules(project: &'a Project) -> Vec<Self> {
        let (build, groups) = (Build::of(project), Groups::of(project));
        let moved: Vec<_> = groups.moved(project).collect();
        let new = |module| Self {
            module,
            moved: Vec::new(),
            least_jupiter: None,
            is_taken_along: false,
            has_test_sources: false,
            had_old_tests: false,
            needs_old: false,
            has_old_tests: false,
            uses_hamcrest: false,
            uses_mockito_extension: false,
            uses_suites: false,
            uses_lambdas: false,
            jupiter_tests: Vec::new(),
            plural_tests: Vec::new(),
        };
        let mut usages: Vec<_> = build.modules().iter().map(new).collect();
        let places = |file: &File| -> Vec<usize> {
            build
                .modules_of(file)
                .filter_map(|module| build.modules().iter().position(|it| std::ptr::eq(it, module)))
                .collect()
        };
        for file in project.files().filter(|file| is_java_code(file) || is_other_language(file)) {
            let has_moved = file.is_new() || moved.binary_search(&file.id()).is_ok();
            places(file).into_iter().for_each(|at| usages[at].note(project, file, has_moved));
        }
        for (file, text) in groups.originals() {
            let is_test = ["org.junit.Test", "org.junit.*", "extends TestCase"].iter().any(|mark| text.contains(mark));
            places(project.file(file)).into_iter().for_each(|at| usages[at].had_old_tests |= is_test);
        }
        (0..usages.len()).for_each(|at| Self::note_borrowed_tests(project, &mut usages, at));
        let sharers: Vec<_> =
            usages.iter().filter(|usage| !usage.moved.is_empty()).filter_map(|it| shared_folder(it.module)).collect();
        for usage in usages.iter_mut().filter(|it| it.module.tool() == Tool::Gradle && it.moved.is_empty()) {
            usage.is_taken_along =
                usage.has_test_sources && sharers.iter().any(|folder| usage.module.folder().starts_with(folder));
        }
        usages
    }

    /// A module that runs the test classes of other modules or of jars needs the engines of those.
    fn note_borrowed_tests(project: &Project, usages: &mut [Self], at: usize) {
        let lists = borrowed_tests(project, usages[at].module);
        let is_listed = |module: &Module| {
            let mut words = lists.split(|it: char| !it.is_alphanumeric() && !"-_.*".contains(it));
            let name = module.coordinates().artifact.rsplit(':').next().unwrap_or("");
            words.any(|word| !word.is_empty() && word.split_once('*').map_or(word == name, |it| name.starts_with(it.0)))
        };
        if lists.is_empty() {
            return;
        }
        let lenders = usages.iter().enumerate().filter(|(other, usage)| *other != at && is_listed(usage.module));
        let lent: Vec<_> = lenders.map(|(_, usage)| (usage.moved.clone(), usage.least_jupiter)).collect();
        let usage = &mut usages[at];
        (usage.needs_old, usage.has_old_tests, usage.had_old_tests) = (true, true, true);
        for (moved, least) in lent {
            usage.moved.extend(moved);
            usage.least_jupiter = later_release(usage.least_jupiter, least);
        }
    }

    fn note(&mut self, project: &Project, file: &'a File, has_moved: bool) {
        static USED: LazyLock<RegexSet> =
            LazyLock::new(|| RegexSet::new(FEATURES.map(|(text, _)| text)).expect("the patterns are fixed"));
        let is_test = self.module.is_test(file);
        self.has_test_sources |= is_test;
        let Ok(source) = file.read() else {
            self.needs_old = true;
            self.has_old_tests |= is_test;
            return;
        };
        let text = &*source.text;
        let is_code = |line: &str| !line.trim_start().starts_with(['*', '/']);
        let is_old = (uses_old_junit(text) && text.lines().filter(|line| is_code(line)).any(uses_old_junit))
            || (is_other_language(file)
                && is_test
                && ["spock.", "GroovyTestCase"].iter().any(|mark| text.contains(mark)))
            || (is_test && !has_moved && inherits_unseen_tests(project, file, text));
        self.needs_old |= is_old;
        self.has_old_tests |= is_old && is_test;
        self.uses_hamcrest |= ["org.hamcrest", "MockMvcResultMatchers"].iter().any(|mark| text.contains(mark));
        let stem = file.name().trim_end_matches(".java");
        if is_test
            && stem.ends_with("Tests")
            && !stem.starts_with("Test")
            && text.contains("junit")
            && !text.contains(&format!("abstract class {stem}"))
        {
            self.plural_tests.push(stem);
        }
        if is_test && !has_moved && text.contains("org.junit.jupiter.api.Test") {
            self.jupiter_tests.push(stem);
        }
        if has_moved {
            self.uses_lambdas |= text.contains("->");
            self.moved.extend((!file.is_new()).then_some(file.id()));
            self.uses_mockito_extension |= text.contains("org.mockito.junit.jupiter");
            self.uses_suites |= text.contains("org.junit.platform.suite");
            let first = USED.matches(text).into_iter().next().unwrap_or(FEATURES.len() - 1);
            self.least_jupiter = later_release(self.least_jupiter, Some(FEATURES[first].1));
        }
    }
}

fn later_release(a: Option<&str>, b: Option<&str>) -> Option<&'static str> {
    FEATURES.iter().map(|(_, release)| *release).find(|release| [a, b].contains(&Some(release)))
}

/// The folder of the other Gradle projects that may go to the Platform together with this one, if any may.
fn shared_folder(module: &Module) -> Option<&str> {
    let change = module.apply(&[Action::UseJunitPlatform]).ok().filter(|_| module.tool() == Tool::Gradle)?;
    let is_own = change.edits.iter().all(|edit| edit.file == module.file());
    (!change.is_empty()).then(|| if is_own { module.folder() } else { "" })
}

/// The settings by which the module runs test classes that are not its own.
fn borrowed_tests(project: &Project, module: &Module) -> String {
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        let maven = r"<dependenciesToScan>(?s:.*?)</dependenciesToScan>";
        let gradle = r"testClassesDirs?\b.*(?:zipTree|project\(|configurations).*";
        Regex::new(&format!("{maven}|{gradle}")).expect("the pattern is fixed")
    });
    let own = project.file(module.file()).text().map_or("", |text| text);
    let own = SETTING.find_iter(own).map(|found| found.as_str().to_owned());
    let inherited = [SUREFIRE, FAILSAFE].into_iter().filter_map(|it| module.plugin_setting(it, "dependenciesToScan"));
    own.chain(inherited).chain(module.property("dependenciesToScan")).collect::<Vec<_>>().join(" ")
}

/// Whether a class that is named like a test, and shows none of Jupiter, extends one that this run did not move.
/// Its tests may all come from a jar or another module.
fn inherits_unseen_tests(project: &Project, file: &File, text: &str) -> bool {
    static EXTENDS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)class\s+(\w+)\s+extends\s+([\w.]+)").expect("the pattern is fixed"));
    let stem = file.name().trim_end_matches(".java");
    if !["Test", "Tests", "TestCase", "IT"].iter().any(|end| stem.ends_with(end)) || text.contains("org.junit.jupiter")
    {
        return false;
    }
    let Some(found) = EXTENDS.captures_iter(text).find(|found| &found[1] == stem) else { return false };
    let parent = format!("{}.java", crate::junit5::model::names::simple(&found[2]));
    match project.files().find(|other| other.name() == parent && other.id() != file.id()) {
        Some(other) => {
            other.read().is_ok_and(|source| uses_old_junit(&source.text))
                || Groups::of(project).stays(project, file.id())
        }
        None => true,
    }
}
