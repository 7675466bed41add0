//! A class that a rule adds to the project: once in a module, beside code that uses it.

use portwright_engine::build::Build;
use portwright_engine::{Change, Context, Edit, File, FileId, Node, Part, Project, Refusal};

use super::syntax;

/// In a helper's source, the members after this line are written only where some user needs them.
const RARER_MEMBERS: &str = "\n    // Rarer members follow.\n";

pub struct HelperClass {
    pub name: &'static str,
    /// With no package line, and indented by four spaces.
    pub source: &'static str,
}

/// A file that needs a helper.
#[derive(Clone, Copy)]
pub struct User {
    pub file: FileId,
    pub needs_rarer_members: bool,
}

/// The files that are compiled together.
#[derive(PartialEq, Eq)]
pub struct SourceSet<'p> {
    pub module: &'p str,
    /// The folder under `src` in the usual layout, such as `test`.
    name: &'p str,
}

impl<'p> SourceSet<'p> {
    pub fn of(project: &'p Project, file: &'p File) -> Self {
        let built = Build::of(project).module_of(file);
        let path = file.path();
        let usual =
            path.match_indices("src/").filter(|(at, _)| *at == 0 || path[..*at].ends_with('/')).find_map(|(at, _)| {
                let (name, rest) = path[at + "src/".len()..].split_once('/')?;
                rest.starts_with("java/").then_some(Self { module: &path[..at], name })
            });
        usual.unwrap_or_else(|| {
            let is_test = built.is_some_and(|module| module.is_test(file));
            Self { module: built.map_or("", |module| module.folder()), name: if is_test { "test" } else { "main" } }
        })
    }

    pub fn is_main(&self) -> bool {
        self.name == "main"
    }

    fn sees(&self, other: &Self) -> bool {
        self.module == other.module && (self.name == other.name || other.is_main())
    }
}

fn package_of(file: &File) -> String {
    file.tree().map(|tree| syntax::package(tree.root())).unwrap_or_default()
}

impl HelperClass {
    /// Replaces `site` with the class's name, and creates the class if the site sees none.
    /// `users` are those of the whole project.
    pub fn replace(&self, context: &Context, site: Node, suffix: &str, users: &[User]) -> Result<Change, Refusal> {
        let project = context.project();
        let file = project.file(site.file());
        let own_set = SourceSet::of(project, file);
        let own_package = package_of(file);
        // A class in no package cannot be imported.
        let is_seen = |other: &&File| {
            own_set.sees(&SourceSet::of(project, other)) && (own_package.is_empty() || !package_of(other).is_empty())
        };
        let file_name = format!("{}.java", self.name);
        let existing = project.files().filter(|other| other.name() == file_name).filter(is_seen);
        let existing = existing.min_by_key(|other| other.path());
        let neighbours = users.iter().map(|user| project.file(user.file)).filter(|user| user.protection().is_none());
        let rank = |user: &&File| {
            let package = package_of(user);
            (!SourceSet::of(project, user).is_main(), package.is_empty(), package.split('.').count(), user.id())
        };
        let host = existing.or_else(|| neighbours.filter(is_seen).min_by_key(rank)).unwrap_or(file);
        let package = package_of(host);
        let name = match package.as_str() {
            "" => Part::from(self.name),
            package => context.symbol(site, &format!("{package}.{}", self.name))?,
        };
        let change = Change::from(Edit::new(site.file(), site.range(), [name, suffix.into()]));
        if existing.is_some_and(|existing| self.is_declared_in(existing)) {
            return Ok(change);
        }
        let host_set = SourceSet::of(project, host);
        let mut served = users.iter().filter(|user| SourceSet::of(project, project.file(user.file)).sees(&host_set));
        let text = self.text(host, &package, served.any(|user| user.needs_rarer_members));
        Ok(change.creating([host.folder(), &file_name].join("/").trim_start_matches('/'), text))
    }

    /// Whether the file is ours, and not another of the same name.
    fn is_declared_in(&self, file: &File) -> bool {
        let summary = self.source.lines().find(|line| line.starts_with(" * ") || line.starts_with("/** "));
        file.text().is_ok_and(|text| summary.is_some_and(|summary| text.contains(summary)))
    }

    /// The source, with the indentation and the line ends of `host`.
    fn text(&self, host: &File, package: &str, with_rarer_members: bool) -> String {
        let source = self.source.replace("\r\n", "\n");
        let source = match source.split_once(RARER_MEMBERS) {
            Some((usual, rarer)) if with_rarer_members => [usual, rarer].concat(),
            Some((usual, _)) => format!("{usual}}}\n"),
            None => source,
        };
        let is_needed = |line: &&str| {
            let imported = line.strip_prefix("import ").and_then(|name| name.trim_end_matches(';').rsplit('.').next());
            imported.is_none_or(|name| {
                source.split(|it: char| !it.is_alphanumeric()).filter(|word| *word == name).count() > 1
            })
        };
        let (unit, newline) = host.text().map_or(("    ", "\n"), |text| (text.indent_unit(), text.newline(0)));
        let header = if package.is_empty() { String::new() } else { format!("package {package};{newline}{newline}") };
        let lines = source.lines().filter(is_needed).map(|line| {
            let depth = (line.len() - line.trim_start().len()) / 4;
            [&unit.repeat(depth), &line[depth * 4..], newline].concat()
        });
        std::iter::once(header).chain(lines).collect()
    }
}
