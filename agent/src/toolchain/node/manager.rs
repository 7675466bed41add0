//! The project's package manager: which it is, and its commands.

use serde_json::Value;

use crate::text::regex;
use crate::workspace::Workspace;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Npm,
    Pnpm,
    Yarn,
    /// Yarn 2 and later, which is another program.
    Berry,
}

/// In the order in which they count, where a project has several and does not say.
const LOCK_FILES: [(&str, &str); 4] =
    [("pnpm-lock.yaml", "pnpm"), ("yarn.lock", "yarn"), ("npm-shrinkwrap.json", "npm"), ("package-lock.json", "npm")];

#[derive(Debug)]
pub struct Manager {
    kind: Kind,
    version: String,
    /// Its path and its text.
    lock: Option<(&'static str, String)>,
}

pub fn manifest(workspace: &Workspace) -> Value {
    let text = workspace.read("package.json").unwrap_or_default();
    serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default()
}

impl Manager {
    pub fn of(workspace: &Workspace) -> Self {
        Self::from(manifest(workspace)["packageManager"].as_str(), |path| workspace.read(path))
    }

    fn from(stated: Option<&str>, read: impl Fn(&str) -> Option<String>) -> Self {
        // Anything else after the `@` could make npm fetch from any address.
        let stated = stated.and_then(|stated| regex(r"^(npm|pnpm|yarn)@(\d+\.\d+\.\d+(?:-[\w.]+)?)").captures(stated));
        let stated = stated.map(|found| found.extract::<2>().1);
        let mut locks = LOCK_FILES.into_iter().filter(|(_, owner)| stated.is_none_or(|[name, _]| name == *owner));
        let lock = locks.find_map(|(path, owner)| Some((path, owner, read(path)?)));
        let [name, version] = stated.unwrap_or_else(|| match &lock {
            Some((_, owner, text)) => [owner, version_for_lock(owner, text)],
            None => ["npm", ""],
        });
        let kind = match name {
            "pnpm" => Kind::Pnpm,
            "yarn" if version.split('.').next() == Some("1") => Kind::Yarn,
            "yarn" => Kind::Berry,
            _ => Kind::Npm,
        };
        Self { kind, version: version.to_owned(), lock: lock.map(|(path, _, text)| (path, text)) }
    }

    pub fn program(&self) -> &'static str {
        match self.kind {
            Kind::Npm => "npm",
            Kind::Pnpm => "pnpm",
            Kind::Yarn | Kind::Berry => "yarn",
        }
    }

    /// The npm package that has the program. npm itself comes with Node.
    pub fn package(&self) -> Option<String> {
        let name = if self.kind == Kind::Berry { "@yarnpkg/cli-dist" } else { self.program() };
        (self.kind != Kind::Npm).then(|| format!("{name}@{}", self.version))
    }

    pub fn lock_file(&self) -> Option<&'static str> {
        self.lock.as_ref().map(|(path, _)| *path)
    }

    /// Fails if the lock file does not match, as the project's CI would.
    pub fn install(&self) -> &'static str {
        match (self.kind, self.lock.is_some()) {
            (Kind::Npm, true) => "npm ci --prefer-offline",
            (Kind::Npm, false) => "npm install --prefer-offline --no-package-lock",
            (Kind::Pnpm, true) => "pnpm install --prefer-offline --frozen-lockfile",
            (Kind::Pnpm, false) => "pnpm install --prefer-offline --no-frozen-lockfile",
            (Kind::Yarn, true) => "yarn install --prefer-offline --non-interactive --frozen-lockfile",
            (Kind::Yarn, false) => "yarn install --prefer-offline --non-interactive",
            (Kind::Berry, true) => "yarn install --immutable",
            (Kind::Berry, false) => "yarn install --no-immutable",
        }
    }

    /// Makes the lock file match the manifests, in the form that it has, and runs no script.
    pub fn update_lock(&self) -> String {
        match self.kind {
            Kind::Npm => {
                let text = self.lock.as_ref().map_or("", |(_, text)| text);
                let format = regex(r#""lockfileVersion":\s*([123])"#)
                    .captures(text)
                    .map_or("3", |found| found.extract::<1>().1[0]);
                let omit =
                    if text.contains("\"resolved\": \"http") { "" } else { " --omit-lockfile-registry-resolved" };
                format!("npm install --package-lock-only --ignore-scripts --lockfile-version={format}{omit}")
            }
            Kind::Pnpm => "pnpm install --lockfile-only --no-frozen-lockfile --ignore-scripts".to_owned(),
            Kind::Yarn => "yarn install --ignore-scripts --ignore-engines --non-interactive".to_owned(),
            Kind::Berry => "yarn install --mode=update-lockfile".to_owned(),
        }
    }

    /// What runs a program of one of the project's packages.
    pub fn exec(&self) -> &'static str {
        match self.kind {
            Kind::Npm => "npm exec --no --",
            Kind::Pnpm => "pnpm exec",
            Kind::Yarn | Kind::Berry => "yarn run",
        }
    }
}

/// The major version of the program that writes a lock file like this one.
fn version_for_lock(owner: &str, text: &str) -> &'static str {
    let format = regex(r#"(?m)^(?:lockfileVersion: |__metadata:\s+version: )['"]?(\d+)"#).captures(text);
    match (owner, format.and_then(|found| found[1].parse::<u32>().ok())) {
        ("pnpm", Some(..=5)) => "7",
        ("pnpm", Some(6)) => "8",
        ("pnpm", _) => "9",
        ("yarn", None) => "1",
        ("yarn", Some(..=6)) => "3",
        ("yarn", _) => "4",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::Manager;

    fn package(stated: Option<&str>, files: &[(&str, &str)]) -> Option<String> {
        let read = |path: &str| files.iter().find(|(name, _)| *name == path).map(|(_, text)| (*text).to_owned());
        Manager::from(stated, read).package()
    }

    #[test]
    fn the_manifest_decides_and_then_the_lock_file() {
        let pnpm = [("pnpm-lock.yaml", "lockfileVersion: '6.0'\n")];
        assert_eq!(package(None, &pnpm).unwrap(), "pnpm@8");
        assert_eq!(package(Some("yarn@1.22.19+sha1.abc"), &pnpm).unwrap(), "yarn@1.22.19");
        assert_eq!(package(Some("pnpm@file:other"), &pnpm).unwrap(), "pnpm@8");
        assert_eq!(package(None, &[("yarn.lock", "# yarn lockfile v1\n")]).unwrap(), "yarn@1");
        assert_eq!(package(None, &[("yarn.lock", "__metadata:\n  version: 8\n")]).unwrap(), "@yarnpkg/cli-dist@4");
        assert_eq!(package(None, &[("package-lock.json", "{}")]), None);
    }
}
