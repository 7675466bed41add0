//! What main code needs of the JDK's closed packages goes into the manifest of each jar that can be started.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use portwright_engine::build::{Action, Build, Coordinates, Module, Scope, Tool};
use portwright_engine::diagnostic::{Diagnostic, On};
use portwright_engine::{Change, Context, Edit, File, Meta, Native, Project, Rule, Safety};

use crate::java17::build::PHASE;

pub(super) const ID: &str = "start-options";
const JAR_PLUGIN: &str = "maven-jar-plugin";
/// The packages of libraries that only tests use.
const FOR_TESTS: &str = "org.mockito net.bytebuddy org.powermock org.easymock mockit org.junit junit org.testng org.assertj \
                         org.spockframework nl.jqno org.jmock com.github.stefanbirkner org.junitpioneer org.springframework.test";

pub(super) fn rule() -> Arc<dyn Rule> {
    let message = "Open the JDK's packages that main code reaches into, also where the application starts.";
    let meta = Meta::new(ID, Safety::Review, message)
        .corner("Only `java -jar` reads the manifest. Any other way to start needs `--add-opens`.")
        .phase(PHASE)
        .examples(include_str!("start_options.examples.yml"));
    Native::on_project(meta, check).shared()
}

fn main_sources(project: &Project) -> impl Iterator<Item = (&Module, &File)> {
    let sources = project.files().filter(|file| file.name().ends_with(".java"));
    sources.filter_map(|file| Some((Build::of(project).module_of(file).filter(|module| !module.is_test(file))?, file)))
}

/// Whether the code that was refused can run outside the tests. In doubt it can.
fn is_of_main_code(project: &Project, cause: &Diagnostic) -> bool {
    let package = cause.field("library").unwrap_or("");
    let folder = format!("/{}/", package.replace('.', "/"));
    let is_in_it = |file: &File| file.path().strip_suffix(file.name()).is_some_and(|start| start.ends_with(&folder));
    match project.files().any(is_in_it) {
        true => main_sources(project)
            .any(|(_, file)| is_in_it(file) && file.text().is_ok_and(|it| it.contains("Accessible"))),
        false => !FOR_TESTS.split_whitespace().any(|start| package.starts_with(start)),
    }
}

fn check(context: &mut Context) {
    let (project, on) = (context.project(), On::code("closed-package|unexported-package"));
    let mut wanted = BTreeMap::<_, BTreeSet<_>>::new();
    for cause in on.find(project).filter(|cause| is_of_main_code(project, cause)) {
        let attribute = if cause.code == "closed-package" { "Add-Opens" } else { "Add-Exports" };
        let place = cause.field("module").zip(cause.field("package"));
        wanted.entry(attribute).or_default().extend(place.map(|(module, package)| format!("{module}/{package}")));
    }
    // No release of cglib works without it.
    let mut declared = Build::of(project).modules().iter().flat_map(Module::dependencies);
    if declared.any(|it| it.group == "cglib" && it.scope != Scope::Test) {
        wanted.entry("Add-Opens").or_default().insert("java.base/java.lang".to_owned());
    }
    if wanted.is_empty() {
        return;
    }
    let has_main = |(_, file): &(_, &File)| file.text().is_ok_and(|text| text.contains(" void main("));
    let startable: BTreeMap<_, _> = main_sources(project).filter(has_main).map(|(it, _)| (it.file(), it)).collect();
    for module in startable.into_values() {
        for (attribute, packages) in &wanted {
            match module.tool() {
                Tool::Maven => {
                    Build::report(context, [(module, module.spot().clone(), in_pom(module, attribute, packages))])
                }
                _ => in_script(context, module, attribute, packages),
            }
        }
    }
}

fn in_pom(module: &Module, attribute: &str, packages: &BTreeSet<String>) -> Action {
    let key = format!("archive/manifestEntries/{attribute}");
    let present = module.plugin_setting(JAR_PLUGIN, &key).unwrap_or_default();
    let mut all: Vec<_> = present.split_whitespace().collect();
    all.extend(packages.iter().map(String::as_str).filter(|it| !present.split_whitespace().any(|own| own == *it)));
    let plugin = Coordinates::new("org.apache.maven.plugins", JAR_PLUGIN).at("3.4.2");
    Action::ConfigurePlugin { plugin, key, value: all.join(" ") }
}

fn in_script(context: &mut Context, module: &Module, attribute: &str, packages: &BTreeSet<String>) {
    let file = context.project().file(module.file());
    let Ok(text) = file.text() else { return };
    let value = text.find(attribute).and_then(|at| {
        let start = at + attribute.len() + 1;
        let start = start + text.get(start..)?.find(['"', '\''])? + 1;
        Some(start..start + text[start..].find(['"', '\''])?)
    });
    let present = value.clone().map_or("", |value| &text[value]);
    let missing =
        Vec::from_iter(packages.iter().map(String::as_str).filter(|it| !present.split(' ').any(|own| own == *it)));
    let (missing, line) = (missing.join(" "), text.newline(0));
    let (at, added) = match value {
        _ if missing.is_empty() => return,
        Some(value) => (value.end, format!(" {missing}")),
        None if file.name().ends_with(".kts") => {
            let entry = format!("manifest.attributes[\"{attribute}\"] = \"{missing}\"");
            (text.len(), format!("{line}tasks.withType<Jar>().configureEach {{ {entry} }}{line}"))
        }
        None => {
            let entry = format!("manifest.attributes('{attribute}': '{missing}')");
            (text.len(), format!("{line}tasks.withType(Jar).configureEach {{ {entry} }}{line}"))
        }
    };
    context.rewrite(module.spot(), Change::from(Edit::text(file.id(), at..at, added)));
}
