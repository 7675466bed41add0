//! Plugins and libraries that cannot read the new class files, or that reach into the JDK. The table is `versions.toml`.

use std::sync::LazyLock;

use portwright_engine::base::version;
use portwright_engine::build::{Action, Build, Coordinates, Dependency, Module, Plugin, Scope, Spot, Tool};
use portwright_engine::rule::example::Example;
use portwright_engine::{Context, Meta, Project, Safety};
use serde::Deserialize;

use super::rule::{Check, ReleaseRule, pom};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    jdks: Vec<Jdk>,
    plugins: Vec<Row>,
    processors: Vec<Row>,
    libraries: Vec<Row>,
}

/// `versions.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::java17) struct Jdk {
    java: u32,
    gradle: String,
    pub temurin: (String, String),
    pub temurin_variants: Vec<String>,
    pub corretto_variants: Vec<String>,
    pub maven_variants: Vec<String>,
    pub tomcat_lines: Vec<String>,
    pub tomcat_variants: Vec<String>,
    pub distroless: String,
    pub spring_boot: SpringLine,
    pub removed_flags: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::java17) struct SpringLine {
    pub from: String,
    pub boot: String,
    pub spring: String,
}

/// `versions.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    #[serde(default)]
    names: Vec<Coordinates>,
    java: u32,
    from: Option<String>,
    below: Option<String>,
    with: Option<Vec<String>>,
    without: Option<String>,
    marker: Option<(String, String)>,
    #[serde(default)]
    stated: bool,
    raise: Option<String>,
    #[serde(default)]
    then: Vec<Action>,
    #[serde(default)]
    when_raised: Vec<Action>,
    #[serde(default)]
    classifiers: Vec<String>,
    #[serde(default)]
    ended: Vec<Coordinates>,
    problem: Option<String>,
    spring_boot: Option<SpringBoot>,
    #[expect(dead_code, reason = "it is for the table's readers, and no row may be without it")]
    source: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpringBoot {
    property: String,
    below: String,
}

static TABLE: LazyLock<Table> =
    LazyLock::new(|| toml::from_str(include_str!("versions.toml")).expect("the table is fixed"));

pub(super) fn jdks_up_to(release: u32) -> impl Iterator<Item = &'static Jdk> {
    TABLE.jdks.iter().filter(move |jdk| jdk.java <= release)
}

/// The row of this release, or of the last before it.
pub(in crate::java17) fn jdk(release: u32) -> &'static Jdk {
    jdks_up_to(release).last().expect("the table has a row for the oldest release")
}

/// The first Gradle that runs on this release of Java. `0` stands for any.
pub fn gradle_for(release: u32) -> &'static str {
    jdks_up_to(release).last().map_or("0", |jdk| &jdk.gradle)
}

/// The version to which `artifact` is raised, for examples.
fn bound(rows: &'static [Row], artifact: &str, release: u32) -> &'static str {
    let named = rows.iter().filter(|row| row.java <= release && row.names.iter().any(|name| name.artifact == artifact));
    named.filter_map(|row| row.raise.as_deref()).next_back().expect("the table has the examples' artifacts")
}

pub(super) fn plugins(release: u32) -> ReleaseRule {
    let surefire = |version: &str| {
        pom(&format!(
            "<build><plugins><plugin>\n  <artifactId>maven-surefire-plugin</artifactId>\n  <version>{version}</version>\n</plugin></plugins></build>"
        ))
    };
    let meta = Meta::new(
        "old-plugin",
        Safety::Review,
        &format!("This version of the plugin does not work with Java {release}."),
    )
    .corner("The later version may have other defaults.")
    .phase(super::PHASE)
    .example(Example::rewrites(&surefire("2.20.1"), &surefire("2.22.2")).at("pom.xml"))
    .example(Example::unchanged(&surefire("3.2.5")).at("pom.xml"))
    .example(Example::unchanged(&surefire("0.6.1").replace("maven-surefire-plugin", "maven")).at("pom.xml"))
    .example(Example::leftover(&surefire("[2.20.1]")).at("pom.xml"));
    let check =
        |release, context: &mut Context| check(&TABLE.plugins, release, Present::plugin, Action::RaisePlugin, context);
    ReleaseRule { meta, release, check: Check::Project(check) }
}

pub(super) fn processors(release: u32) -> ReleaseRule {
    let boot = |version: &str| {
        let parent = "<groupId>org.springframework.boot</groupId><artifactId>spring-boot-starter-parent</artifactId><version>2.7.10</version>";
        let lombok = "<groupId>org.projectlombok</groupId><artifactId>lombok</artifactId>";
        pom(&format!(
            "<parent>{parent}</parent>\n<properties><lombok.version>{version}</lombok.version></properties>\n<dependencies><dependency>{lombok}</dependency></dependencies>"
        ))
    };
    let lombok = bound(&TABLE.processors, "lombok", release);
    let message = format!("This version of the annotation processor does not run in Java {release}'s compiler.");
    let meta = Meta::new("old-processor", Safety::Review, &message)
        .corner("The later version may generate other code.")
        .phase(super::PHASE)
        .example(Example::rewrites(&boot("1.18.2"), &boot(lombok)).at("pom.xml"));
    let check = |release, context: &mut Context| {
        check(&TABLE.processors, release, Present::library, Action::RaiseDependency, context)
    };
    ReleaseRule { meta, release, check: Check::Project(check) }
}

pub(super) fn libraries(release: u32) -> ReleaseRule {
    let uses = |library: &str| format!("dependencies {{\n    testImplementation '{library}'\n}}\n");
    let asm = bound(&TABLE.libraries, "asm", release);
    let mockito = uses("org.mockito:mockito-all:1.10.19");
    let meta = Meta::new("old-library", Safety::Review, &format!("This version of the library does not work with Java {release} as it is set up."))
        .corner("`--add-opens`: Mockito 1, EasyMock 4 and cglib define classes by reflection, and only the tests get the option that allows it. A program needs it too if it uses cglib.")
        .precaution()
        .phase(super::PHASE)
        .example(Example::rewrites(&uses("org.ow2.asm:asm:5.2"), &uses(&format!("org.ow2.asm:asm:{asm}"))).at("build.gradle"))
        .example(Example::rewrites(&mockito, &format!("{mockito}\ntest {{\n    jvmArgs '--add-opens=java.base/java.lang=ALL-UNNAMED'\n}}")).at("build.gradle"))
        .example(Example::unchanged(&uses("org.ow2.asm:asm:19.0")).at("build.gradle"))
        .example(Example::leftover(&uses("org.springframework:spring-core:5.1.5.RELEASE")).at("build.gradle"));
    let check = |release, context: &mut Context| {
        check(&TABLE.libraries, release, Present::library, Action::RaiseDependency, context)
    };
    ReleaseRule { meta, release, check: Check::Project(check) }
}

/// What a module has of a plugin or library.
struct Present {
    version: Option<String>,
    is_stated: bool,
    /// Where the project names it.
    spot: Option<Spot>,
}

impl Present {
    /// Something for any plugin of the module's tool, since Maven runs some that no pom names.
    fn plugin(module: &Module, name: &Coordinates) -> Option<Self> {
        if name.group.is_empty() != (module.tool() == Tool::Gradle) {
            return None;
        }
        Some(match module.plugin(&name.artifact) {
            Some(Plugin { version, is_stated, spot }) => Self { version, is_stated, spot },
            None => Self { version: None, is_stated: false, spot: module.mention_of(name) },
        })
    }

    fn library(module: &Module, name: &Coordinates) -> Option<Self> {
        let Coordinates { group, artifact, .. } = name;
        let (declared, spot) = (module.dependency(group, artifact), module.mention_of(name));
        if declared.is_none() && spot.is_none() {
            return None;
        }
        let parent = || {
            module.parents().into_iter().find(|parent| parent.group == *group && parent.artifact == *artifact)?.version
        };
        let version =
            declared.and_then(|declared| declared.version.clone()).or_else(|| module.managed_version(group, artifact));
        Some(Self { version: version.or_else(parent), is_stated: spot.is_some(), spot })
    }
}

fn check(
    rows: &[Row],
    release: u32,
    find: fn(&Module, &Coordinates) -> Option<Present>,
    raise: fn(Coordinates) -> Action,
    context: &mut Context,
) {
    let project = context.project();
    let mut requests = Vec::new();
    for row in rows.iter().filter(|row| row.java <= release) {
        let mut reported = Vec::new();
        let modules = row.modules(project);
        if let Some((spot, reason)) = modules.iter().find_map(|module| row.unpublished(module)) {
            context.leftover(spot, "needs-upgrade", reason);
            continue;
        }
        for (module, name) in modules.into_iter().flat_map(|module| row.names.iter().map(move |name| (module, name))) {
            let Some(Present { version, spot, .. }) = find(module, name).filter(|present| row.covers(present)) else {
                continue;
            };
            let spot = spot.unwrap_or_else(|| module.spot().clone());
            // A module that is on the row's Java already works there as it is, unless that is the one to go to.
            let is_due = row.java == jdk(release).java || module.java_level().is_none_or(|level| level < row.java);
            if let Some(actions) = row.override_spring_boot(module).filter(|_| version.is_none()) {
                requests.extend(
                    row.completed(module, actions).filter(|_| is_due).map(|action| (module, spot.clone(), action)),
                );
                continue;
            }
            // One leftover for each version is enough, however many modules and artifacts have it.
            if let Some(problem) = row.problem.as_ref().filter(|_| !reported.contains(&version)) {
                let shown = version.as_ref().map_or(String::new(), |version| format!(" {version}"));
                context.leftover(&spot, "needs-upgrade", format!("{}{shown} {problem}", name.artifact));
                reported.push(version);
            }
            let declared = module.dependency(&name.group, &name.artifact);
            let follows = declared.iter().flat_map(|declared| {
                row.then.iter().map(|action| match action {
                    Action::AddDependency(wanted, _) if declared.scope.is_test() => {
                        Action::AddDependency(wanted.clone(), Scope::TestRuntime)
                    }
                    _ => action.clone(),
                })
            });
            let raised = row.completed(module, row.raise.iter().map(|bound| raise(name.clone().at(bound))).collect());
            requests.extend(raised.chain(follows).filter(|_| is_due).map(|action| (module, spot.clone(), action)));
        }
    }
    Build::report(context, requests);
}

impl Row {
    fn modules<'p>(&self, project: &'p Project) -> Vec<&'p Module> {
        let build = Build::of(project);
        let Some((name, word)) = &self.marker else { return build.modules().iter().collect() };
        let markers =
            project.files().filter(|file| file.name() == name && file.text().is_ok_and(|text| text.contains(word)));
        markers.flat_map(|file| build.modules_of(file)).collect()
    }

    /// `raising`, and what must come with it if it changes anything.
    fn completed(&self, module: &Module, raising: Vec<Action>) -> impl Iterator<Item = Action> {
        let is_raised = !self.when_raised.is_empty() && module.apply(&raising).is_ok_and(|change| !change.is_empty());
        raising.into_iter().chain(self.when_raised.iter().filter(move |_| is_raised).cloned())
    }

    /// A dependency that the raise would take to a release that lacks it, and the reason to give.
    fn unpublished<'m>(&self, module: &'m Module) -> Option<(&'m Spot, String)> {
        let bound = self.raise.as_ref()?;
        let is_among =
            |names: &[Coordinates], it: &Dependency| names.iter().any(|name| it.is(&name.group, &name.artifact));
        let is_raised = |it: &&Dependency| {
            let present = Present { version: it.version.clone(), is_stated: true, spot: None };
            is_among(&self.names, it)
                && it.version.as_ref().is_some_and(|own| version::is_below(own, bound))
                && self.covers(&present)
        };
        let raised: Vec<_> = module.dependencies().iter().filter(is_raised).collect();
        let variant = raised.iter().find_map(|it| {
            let classifier = it.classifier.as_ref().filter(|classifier| !self.classifiers.contains(classifier))?;
            Some((*it, format!("its variant `{classifier}`")))
        });
        // One property often gives both their version.
        let sibling = || {
            let shares_version = |it: &Dependency| raised.iter().any(|other| other.version == it.version);
            let ended = module.dependencies().iter().find(|it| is_among(&self.ended, it) && shares_version(it))?;
            Some((ended, ended.artifact.clone()))
        };
        let (dependency, what) = variant.or_else(sibling)?;
        let reason = format!("{} must be {bound} or later, which is not known to have {what}", raised[0].artifact);
        Some((dependency.spot.as_ref().unwrap_or(module.spot()), reason))
    }

    /// What to do where the version comes from Spring Boot's parent, if that can be told without its pom.
    fn override_spring_boot(&self, module: &Module) -> Option<Vec<Action>> {
        let (SpringBoot { property, below }, bound) = (self.spring_boot.as_ref()?, self.raise.as_ref()?);
        let boot = module.parents().pop().filter(|parent| parent.artifact == "spring-boot-starter-parent")?.version?;
        let is_too_old = match module.property(property) {
            Some(own) => version::is_below(&own, self.below.as_ref().unwrap_or(bound)),
            None => version::is_below(&boot, below).then_some(true)?,
        };
        Some(Vec::from_iter(is_too_old.then(|| Action::SetProperty { name: property.clone(), value: bound.clone() })))
    }

    fn covers(&self, Present { version, is_stated, spot }: &Present) -> bool {
        let says = |word: &String| spot.as_ref().is_some_and(|spot| spot.content().contains(word));
        let is_in_range = match version {
            Some(version) => {
                self.from.as_ref().is_none_or(|from| !version::is_below(version, from))
                    && self.below.as_ref().is_none_or(|below| version::is_below(version, below))
            }
            // The action knows what a missing version means, and refuses where it is unknown.
            None => self.from.is_none() && (self.raise.is_some() || (self.below.is_none() && spot.is_some())),
        };
        is_in_range
            && (*is_stated || !self.stated)
            && self.with.as_ref().is_none_or(|words| words.iter().any(says))
            && !self.without.as_ref().is_some_and(says)
    }
}
