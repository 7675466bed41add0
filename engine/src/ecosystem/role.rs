//! Whether others install a project, and so depend on the runtimes that it claims.

use serde::{Deserialize, Serialize};

use super::{Ecosystem, npm, regex, text_of};
use crate::project::Project;

/// [Supply](Project::supply) one to overrule what the project's files show.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A published Python or npm package.
    Library,
    Application,
}

impl std::str::FromStr for Role {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(text.into())
    }
}

impl std::fmt::Display for Role {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

impl Role {
    pub fn of(project: &Project) -> Self {
        *project.supplied().unwrap_or_else(|| {
            project.memo(|| {
                let is_library = match Ecosystem::of(project).into_iter().find(|&found| found != Ecosystem::Maven) {
                    Some(Ecosystem::Python) => is_python_package(project),
                    _ => is_npm_package(project),
                };
                if is_library { Self::Library } else { Self::Application }
            })
        })
    }
}

fn is_deployed(project: &Project) -> bool {
    ["Dockerfile", "Procfile", "manage.py", "app.yaml"].iter().any(|name| project.find(name).is_some())
}

fn is_python_package(project: &Project) -> bool {
    let files = ["setup.py", "setup.cfg", "pyproject.toml"].map(|name| text_of(project, name).unwrap_or(""));
    let says = |pattern: &str| regex(pattern).is_match(&files.join("\n"));
    says(r"(?m)\bsetup\s*\(|^\[(?:metadata|build-system)\]")
        && !says(r"(?m)Private ::|^package(?:-mode)?\s*=\s*false")
        && (!is_deployed(project) || says("Programming Language ::"))
}

fn is_npm_package(project: &Project) -> bool {
    npm::manifests(project).map(npm::parsed).any(|manifest| {
        let has = |keys: &[&str]| keys.iter().any(|key| manifest.pointer(key).is_some());
        let is_packed = has(&["/files", "/exports", "/types", "/typings", "/publishConfig", "/scripts/prepublishOnly"])
            || project.find(".npmignore").is_some();
        // `npm init` writes a `main` for every project.
        let is_run = has(&["/scripts/start"]) || is_deployed(project);
        manifest["private"] != true && has(&["/name"]) && (is_packed || (has(&["/main", "/bin"]) && !is_run))
    })
}
