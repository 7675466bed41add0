//! A pom's plugins, and the actions on them.

use super::Model;
use super::additions::New;
use super::values::{delete, write};
use crate::base::Refusal;
use crate::build::Coordinates;
use crate::build::plan::Plan;
use crate::build::xml::Element;

pub(super) const APACHE: &str = "org.apache.maven.plugins";
const PLUGIN: &str = "build/plugins/plugin";
const MANAGED_PLUGIN: &str = "build/pluginManagement/plugins/plugin";
const SUREFIRE: &str = "maven-surefire-plugin";
const FAILSAFE: &str = "maven-failsafe-plugin";

/// Surefire and Failsafe find the JUnit Platform by themselves from 2.22.0 on; this is the last of that line.
const PLATFORM_SUREFIRE: &str = "2.22.2";

/// What every build runs, in a version that comes with Maven unless a pom names one.
const BOUND_BY_DEFAULT: [&str; 5] =
    [SUREFIRE, "maven-compiler-plugin", "maven-jar-plugin", "maven-resources-plugin", "maven-war-plugin"];

fn declaration(plugin: &Coordinates, rest: impl IntoIterator<Item = New>) -> New {
    New::parent(
        "plugin",
        [New::leaf("groupId", &plugin.group), New::leaf("artifactId", &plugin.artifact)].into_iter().chain(rest),
    )
}

impl Model {
    /// In the order in which they override each other.
    pub(super) fn plugin_declarations(&self, artifact: &str) -> Vec<Element<'_>> {
        let at = |path| self.poms.iter().flat_map(move |pom| pom.active(path, artifact));
        at(PLUGIN).chain(at(MANAGED_PLUGIN)).collect()
    }

    pub(super) fn setting(&self, artifact: &str, key: &str) -> Option<Element<'_>> {
        self.plugin_declarations(artifact).into_iter().find_map(|plugin| plugin.get("configuration")?.get(key))
    }

    /// Its declarations in the project, in any profile and for reports too.
    pub(super) fn plugin_mentions<'a>(&'a self, artifact: &str) -> impl Iterator<Item = Element<'a>> {
        self.project_poms().flat_map(move |pom| pom.mentions(artifact)).filter(|element| element.name() == "plugin")
    }

    /// The outermost declaration in the project, where an addition serves most modules.
    fn home_of(&self, artifact: &str) -> Option<Element<'_>> {
        let homes = self
            .project_poms()
            .filter_map(|pom| pom.active(PLUGIN, artifact).chain(pom.active(MANAGED_PLUGIN, artifact)).next());
        homes.last()
    }

    pub(super) fn raise_plugin(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        let Some(bound) = &wanted.version else { return Ok(()) };
        let is_wanted = |plugin: &Element| plugin.get("groupId").is_none() || self.is_of_group(*plugin, &wanted.group);
        for version in
            self.plugin_mentions(&wanted.artifact).filter(is_wanted).filter_map(|plugin| plugin.get("version"))
        {
            self.raise(version, wanted, plan)?;
        }
        let mut declarations = self.plugin_declarations(&wanted.artifact);
        declarations.retain(is_wanted);
        let runs_by_default = BOUND_BY_DEFAULT.contains(&&*wanted.artifact);
        let is_war = self.own().root().value_of("packaging") == Some("war");
        let runs = declarations.iter().any(|plugin| plugin.above(PLUGIN).is_some())
            || (runs_by_default && (is_war || wanted.artifact != "maven-war-plugin"));
        let is_settled = match declarations.iter().find_map(|plugin| plugin.get("version")) {
            _ if !runs => true,
            Some(version) => self.raise(version, wanted, plan)?,
            None if declarations.is_empty() && !(is_war && wanted.artifact == "maven-war-plugin") => true,
            None if self.missing_parent.is_some() => return Err(self.unknown_version(wanted)),
            // For any other plugin without a version Maven takes the newest.
            None => !runs_by_default,
        };
        if !is_settled {
            self.extend_plugin(wanted, "", New::leaf("version", bound), plan);
        }
        Ok(())
    }

    fn extend_plugin(&self, plugin: &Coordinates, path: &str, new: New, plan: &mut Plan) {
        match self.home_of(&plugin.artifact) {
            Some(home) => self.add(home, path, new, plan),
            None => {
                let new = path
                    .rsplit('/')
                    .filter(|name| !name.is_empty())
                    .fold(new, |inner, name| New::parent(name, [inner]));
                self.add(self.top().root(), "build/plugins", declaration(plugin, [new]), plan);
            }
        }
    }

    pub(super) fn add_plugin(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        let declarations = self.plugin_declarations(&wanted.artifact);
        let runs_by_default = BOUND_BY_DEFAULT.contains(&&*wanted.artifact);
        if declarations.iter().any(|plugin| runs_by_default || plugin.above(PLUGIN).is_some()) {
            return self.raise_plugin(wanted, plan);
        }
        if runs_by_default && self.missing_parent.is_some() {
            return Err(self.unknown_version(wanted));
        }
        let managed = declarations.iter().find_map(|plugin| plugin.get("version"));
        let is_settled = managed.map_or(Ok(false), |version| self.raise(version, wanted, plan))?;
        let version = wanted.version.as_ref().filter(|_| !is_settled).map(|version| New::leaf("version", version));
        let pom = if runs_by_default { self.top() } else { self.own() };
        self.add(pom.root(), "build/plugins", declaration(wanted, version), plan);
        Ok(())
    }

    pub(super) fn remove_plugin(&self, unwanted: &Coordinates, plan: &mut Plan) {
        self.plugin_mentions(&unwanted.artifact).for_each(|plugin| delete(plugin, plan));
    }

    pub(super) fn configure_plugin(&self, plugin: &Coordinates, key: &str, value: &str, plan: &mut Plan) {
        match self.setting(&plugin.artifact, key) {
            Some(setting) if self.expand(setting.value()).as_deref() == Some(value) => {}
            Some(setting) if setting.is_in_project() => write(setting, value, plan),
            _ => {
                let path = format!("configuration/{key}");
                let (path, name) = path.rsplit_once('/').unwrap_or_default();
                self.extend_plugin(plugin, path, New::leaf(name, value), plan);
            }
        }
    }

    pub(super) fn add_test_arguments(&self, arguments: &[String], plan: &mut Plan) {
        for artifact in [SUREFIRE, FAILSAFE] {
            if artifact == FAILSAFE && self.home_of(artifact).is_none() {
                continue;
            }
            let configured = self.setting(artifact, "argLine");
            // Without a configuration the plugins read this property, to which JaCoCo adds its agent.
            let line = configured.or_else(|| self.definition("argLine"));
            let present = line.map_or("", Element::value);
            let known = self.expand(&present.replace("@{", "${")).unwrap_or_else(|| present.to_owned());
            let words =
                |text: &str| format!(" {} ", text.replace('=', " ").split_whitespace().collect::<Vec<_>>().join(" "));
            let missing: Vec<_> = arguments
                .iter()
                .map(String::as_str)
                .filter(|argument| !words(&known).contains(&words(argument)))
                .collect();
            if missing.is_empty() {
                continue;
            }
            let whole = format!("{present} {}", missing.join(" "));
            match line.filter(|line| line.is_in_project()) {
                Some(line) => match line.value_range() {
                    Some(range) => missing.iter().for_each(|argument| {
                        let new = format!(" {}", quick_xml::escape::partial_escape(*argument));
                        plan.insert(line.document.file, &line.document.text, range.end, new);
                    }),
                    None => write(line, whole.trim(), plan),
                },
                None if configured.is_some() => {
                    self.configure_plugin(&Coordinates::new(APACHE, artifact), "argLine", &whole, plan)
                }
                None => self.set_property("argLine", whole.trim(), plan),
            }
        }
    }

    pub(super) fn use_junit_platform(&self, plan: &mut Plan) -> Result<(), Refusal> {
        for artifact in [SUREFIRE, FAILSAFE] {
            let wanted = Coordinates::new(APACHE, artifact).at(PLATFORM_SUREFIRE);
            let declarations = self.plugin_declarations(artifact);
            let version = declarations.iter().find_map(|plugin| plugin.get("version"));
            match version {
                Some(version) if !self.is_too_low(version, &wanted.clone().at("2.22.0"))? => {}
                _ if artifact == SUREFIRE => self.add_plugin(&wanted, plan)?,
                _ => self.raise_plugin(&wanted, plan)?,
            }
            // A provider that is named is the only one to run.
            let is_provider = |entry: &Element| {
                entry.value_of("artifactId").is_some_and(|id| {
                    id.starts_with("surefire-junit4")
                        || id == "surefire-junit3"
                        || id == "junit-platform-surefire-provider"
                })
            };
            for list in declarations
                .iter()
                .filter_map(|plugin| plugin.get("dependencies"))
                .filter(|list| list.children().any(|entry| is_provider(&entry)))
            {
                if !list.is_in_project() {
                    return Err(Refusal::new(
                        "outside-parent",
                        format!("a parent pom outside the project makes {artifact} run JUnit 4 only"),
                    ));
                } else if list.children().all(|entry| is_provider(&entry)) {
                    delete(list, plan);
                } else {
                    list.children().filter(is_provider).for_each(|entry| delete(entry, plan));
                }
            }
        }
        Ok(())
    }
}
