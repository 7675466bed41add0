//! The actions on a pom's dependencies.

use super::Model;
use super::additions::New;
use super::model::DEPENDENCY;
use super::values::{delete, write};
use crate::base::Refusal;
use crate::build::plan::Plan;
use crate::build::xml::Element;
use crate::build::{Coordinates, Scope};

fn scope_name(scope: Scope) -> &'static str {
    match scope {
        Scope::Compile => "compile",
        Scope::Provided => "provided",
        Scope::Runtime => "runtime",
        Scope::Test | Scope::TestRuntime => "test",
    }
}

fn entry(wanted: &Coordinates, version: Option<&str>, scope: Option<Scope>) -> New {
    let names = [New::leaf("groupId", &wanted.group), New::leaf("artifactId", &wanted.artifact)];
    let rest = [
        version.map(|version| New::leaf("version", version)),
        scope.map(|scope| New::leaf("scope", scope_name(scope))),
    ];
    New::parent("dependency", names.into_iter().chain(rest.into_iter().flatten()))
}

impl Model {
    /// Wherever the module's poms name an artifact: in any profile, in management, for a plugin or as a processor.
    fn mentions(&self, wanted: &Coordinates) -> Vec<Element<'_>> {
        let all = self.project_poms().flat_map(|pom| pom.mentions(&wanted.artifact));
        all.filter(|element| {
            !matches!(element.name(), "plugin" | "parent") && self.is_of_group(*element, &wanted.group)
        })
        .collect()
    }

    pub(super) fn add_dependency(&self, wanted: &Coordinates, scope: Scope, plan: &mut Plan) -> Result<(), Refusal> {
        let Coordinates { group, artifact, version } = wanted;
        let present =
            self.dependencies().iter().find(|present| present.is(group, artifact) && present.classifier.is_none());
        if present.is_some_and(|present| present.scope.covers(scope)) {
            return Ok(());
        }
        let scope = if present.is_some_and(|present| present.scope == Scope::Runtime) { Scope::Compile } else { scope };
        if let Some(declared) = self.own().active(DEPENDENCY, artifact).find(|entry| self.is_of_group(*entry, group)) {
            match declared.get("scope") {
                Some(narrow) => write(narrow, scope_name(scope), plan),
                None => self.add(declared, "", New::leaf("scope", scope_name(scope)), plan),
            }
            return Ok(());
        }
        let managed = self.managed(group, artifact);
        let inherited = present.and_then(|present| present.version.as_ref());
        let version = inherited.or(version.as_ref()).filter(|_| managed.is_none());
        if version.is_none() && managed.is_none() && self.gaps().is_empty() {
            return Err(Refusal::new("no-version", format!("{wanted} needs a version, since the build manages none")));
        }
        let says_scope = scope != Scope::Compile || managed.is_some_and(|(_, entry)| entry.get("scope").is_some());
        self.add(
            self.own().root(),
            "dependencies",
            entry(wanted, version.map(String::as_str), says_scope.then_some(scope)),
            plan,
        );
        Ok(())
    }

    pub(super) fn add_beside(&self, present: &Coordinates, wanted: &Coordinates, plan: &mut Plan) {
        let known = self.mentions(wanted);
        for neighbour in self.mentions(present) {
            let is_used = neighbour.name() != "exclusion"
                && neighbour.ancestors().all(|outer| outer.name() != "dependencyManagement");
            let list = neighbour.parent().filter(|list| is_used && known.iter().all(|it| it.parent() != Some(*list)));
            let Some(list) = list else { continue };
            let values = [
                ("groupId", Some(&*wanted.group)),
                ("artifactId", Some(&*wanted.artifact)),
                ("version", wanted.version.as_deref()),
                ("scope", neighbour.value_of("scope")),
                ("optional", neighbour.value_of("optional")),
            ];
            let leaves = values.into_iter().filter_map(|(name, value)| Some(New::leaf(name, value?)));
            self.add(list, "", New::parent(neighbour.name(), leaves), plan);
        }
    }

    pub(super) fn remove_dependency(&self, unwanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        self.check_is_ours(unwanted)?;
        self.entries(DEPENDENCY, &unwanted.group, &unwanted.artifact).for_each(|entry| delete(entry, plan));
        Ok(())
    }

    fn check_is_ours(&self, dependency: &Coordinates) -> Result<(), Refusal> {
        match self.entries(DEPENDENCY, &dependency.group, &dependency.artifact).all(Element::is_in_project) {
            true => Ok(()),
            false => Err(Refusal::new(
                "outside-parent",
                format!("{dependency} is declared by a parent pom outside the project"),
            )),
        }
    }

    pub(super) fn replace_dependency(
        &self,
        old: &Coordinates,
        new: &Coordinates,
        plan: &mut Plan,
    ) -> Result<(), Refusal> {
        self.check_is_ours(old)?;
        let is_managed = self.managed(&old.group, &old.artifact).is_some_and(|(_, entry)| entry.is_in_project())
            || self.managed(&new.group, &new.artifact).is_some();
        let successors = self.mentions(new);
        // A plugin still needs the old one.
        let is_ours = |entry: &Element| entry.name() != "dependency" || !super::platform::is_of_plugin(*entry);
        for entry in self.mentions(old).into_iter().filter(is_ours) {
            let present = successors.iter().copied().find(|successor| successor.parent() == entry.parent());
            // Of two that become the same, the first stays.
            let successor = present.or_else(|| {
                let first = plan.first_to_become(new, (entry.document.file, entry.parent()?.index), entry.index);
                (first != entry.index).then(|| entry.document.element(first))
            });
            if let Some(successor) = successor {
                let breadth = |scope| ["compile", "provided", "runtime", "test"].iter().position(|it| *it == scope);
                let own = entry.value_of("scope").unwrap_or("compile");
                if let Some(narrow) = successor.get("scope").filter(|it| breadth(own) < breadth(it.value())) {
                    write(narrow, own, plan);
                }
                delete(entry, plan);
                continue;
            }
            for (key, value) in [("groupId", &new.group), ("artifactId", &new.artifact)] {
                entry.get(key).inspect(|element| write(*element, value, plan));
            }
            match (entry.get("version"), &new.version) {
                (Some(present), Some(version))
                    if old.group == new.group && !self.is_shared_with_strangers(present, new) =>
                {
                    self.raise(present, &new.clone().at(version), plan)?;
                }
                (Some(present), Some(version)) => write(present, version, plan),
                (None, Some(version)) if !is_managed => self.add(entry, "", New::leaf("version", version), plan),
                _ => {}
            }
        }
        Ok(())
    }

    /// Writes the version at each declaration that has one, so that a property stays as it is for the others.
    pub(super) fn state_version(&self, wanted: &Coordinates, plan: &mut Plan) {
        let stated = self.mentions(wanted).into_iter().filter_map(|mention| mention.get("version"));
        for (element, version) in stated.filter_map(|element| Some((element, wanted.version.as_ref()?))) {
            write(element, version, plan);
        }
    }

    pub(super) fn manage_dependency(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        if self.managed(&wanted.group, &wanted.artifact).is_none() {
            let managed = entry(wanted, wanted.version.as_deref(), None);
            self.add(self.top().root(), "dependencyManagement/dependencies", managed, plan);
        }
        self.raise_dependency(wanted, plan)
    }

    pub(super) fn raise_dependency(&self, wanted: &Coordinates, plan: &mut Plan) -> Result<(), Refusal> {
        let Some(bound) = &wanted.version else { return Ok(()) };
        let parents = self.project_poms().filter_map(|pom| pom.root().get("parent"));
        let is_wanted = |parent: &Element| {
            parent.value_of("artifactId") == Some(&wanted.artifact) && self.is_of_group(*parent, &wanted.group)
        };
        let mentions = self.mentions(wanted).into_iter().chain(parents.filter(is_wanted));
        for version in mentions.filter_map(|mention| mention.get("version")) {
            self.raise(version, wanted, plan)?;
        }
        let declared = self.entries(DEPENDENCY, &wanted.group, &wanted.artifact).next();
        if let Some(version) = declared.and_then(|declared| declared.get("version")) {
            if !self.raise(version, wanted, plan)? {
                let scope = self
                    .dependencies()
                    .iter()
                    .find(|present| present.is(&wanted.group, &wanted.artifact))
                    .map(|present| present.scope);
                self.add(self.top().root(), "dependencies", entry(wanted, Some(bound), scope), plan);
            }
            return Ok(());
        }
        let is_settled = match self
            .managed(&wanted.group, &wanted.artifact)
            .and_then(|(model, entry)| Some((model, entry.get("version")?)))
        {
            // A BOM's properties are its own, so one that is imported cannot be overridden.
            Some((model, version)) if std::ptr::eq(model, self) || version.is_in_project() => {
                model.raise(version, wanted, plan)?
            }
            Some((model, version)) => !model.is_too_low(version, wanted)?,
            None if declared.is_some() && !self.gaps().is_empty() => return Err(self.unknown_version(wanted)),
            None => true,
        };
        match declared.filter(|declared| declared.is_in_project()) {
            _ if is_settled => {}
            Some(declared) => self.add(declared, "", New::leaf("version", bound), plan),
            None => {
                self.add(self.top().root(), "dependencyManagement/dependencies", entry(wanted, Some(bound), None), plan)
            }
        }
        Ok(())
    }
}
