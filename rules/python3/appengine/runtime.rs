use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::Scopes;
use portwright_engine::language::python::aim;
use portwright_engine::project::Access;
use portwright_engine::{Change, Context, Edit, Meta, Native, Project, Refusal, Rule, Safety};

use super::config::{self, Service, Setting};
use super::{imported, modules};
use crate::python3::aim::for_version;
use crate::python3::packaging::requirements::{on_python3, package};
use crate::python3::writing::{called_name, separator};

const SDK: &str = "google.appengine";

pub(super) fn rule(to: u32) -> Arc<dyn Rule> {
    let message = "A `python27` service moves to `python<<digits>>`: its `app.yaml`, its requirements, and the middleware of the bundled services.";
    let meta = Meta::new("appengine-runtime", Safety::Review, message)
        .corner("Libraries come from `requirements.txt` in their newest versions, and the project and version are given to `gcloud`.")
        // It looks at what the app imports once that is on Flask.
        .phase(2).examples(include_str!("runtime.examples.yml"));
    Native::on_project(for_version(meta, to).language(PYTHON), check).shared()
}

fn check(context: &mut Context) {
    for file in config::candidates(context.project()).filter(|file| config::is_broken(file)) {
        if let Some(error) = file.tree().ok().and_then(|tree| tree.errors().last()) {
            context.leftover(error, "syntax-error", "this is not valid YAML, so its runtime is not changed");
        }
    }
    for service in Service::all(context.project()) {
        let outcome = port(&service, context);
        context.report(service.runtime.node, outcome);
    }
}

fn port(service: &Service, context: &mut Context) -> Result<Change, Refusal> {
    let (project, file) = (context.project(), service.file);
    if service.settings.iter().filter(|setting| setting.key.text() == "runtime").count() > 1 {
        return Err(Refusal::new("app-yaml", "`runtime` is set more than once; keep one"));
    }
    let scripts: Vec<_> = service.listed("handlers", "script").collect();
    let mut own: Vec<_> =
        scripts.iter().map(|script| script.text()).filter(|script| !script.starts_with(SDK)).collect();
    own.sort_unstable();
    own.dedup();
    let entry = match own[..] {
        [] => None,
        [script] if !script.ends_with(".py") => script.rsplit_once('.'),
        _ => {
            return Err(Refusal::new(
                "several-apps",
                format!("a service now has one WSGI app, which must serve all of {}", own.join(", ")),
            ));
        }
    };
    let imports = |prefix: &str| {
        let mut found = modules(project, file.folder(), prefix.split('.').next().unwrap_or("")).into_iter();
        found.any(|(_, scopes)| imported(scopes).any(|(_, name)| name.starts_with(prefix)))
    };
    let defers = imports("google.appengine.ext.deferred")
        || service.listed("builtins", "deferred").any(|builtin| !builtin.is_off());
    let uses_services = defers || imports(SDK);

    let mut change: Change = scripts.iter().map(|script| Edit::replace(script.value, "auto")).collect();
    let mut runtime = vec![format!("python3{}", aim(project))];
    if uses_services || service.listed("handlers", "login").next().is_some() {
        runtime.push("app_engine_apis: true".to_owned());
    }
    // Without an entrypoint, `main:app` is served by several threads.
    let is_single = service.get("threadsafe").is_some_and(Setting::is_off);
    let entrypoint = entry.filter(|&entry| is_single || entry != ("main", "app"));
    runtime.extend(entrypoint.map(|(module, app)| format!("entrypoint: gunicorn -b :$PORT {module}:{app}")));
    change.edits.push(Edit::replace(service.runtime.value, runtime.join(&separator(service.runtime.node))));
    for setting in service.settings.iter().copied().chain(service.listed("handlers", "application_readable")) {
        match setting.key.text() {
            "module" => change.edits.push(Edit::replace(setting.key, "service")),
            "api_version" | "threadsafe" | "application" | "version" | "libraries" | "application_readable" => {
                change.edits.push(Edit::new(file.id(), setting.lines(), []));
            }
            "builtins" if setting.inner().all(|builtin| builtin.key.text() == "deferred" || builtin.is_off()) => {
                change.edits.push(Edit::new(file.id(), setting.lines(), []));
            }
            "builtins" | "includes" => context.leftover(
                setting.key,
                "app-yaml",
                format!("this runtime has no `{}`; drop it", setting.key.text()),
            ),
            "skip_files" => context.leftover(
                setting.key,
                "app-yaml",
                "write these patterns as globs in `.gcloudignore`, and drop `skip_files`",
            ),
            _ => {}
        }
    }
    if let Some(entry) = entry.filter(|_| uses_services) {
        change.edits.extend(with_middleware(service, entry, defers, context)?);
    }

    let libraries =
        service.listed("libraries", "name").filter_map(|library| on_pypi(library.text())).map(str::to_owned);
    let added =
        [(imports("flask"), "Flask"), (uses_services, "appengine-python-standard"), (entrypoint.is_some(), "gunicorn")];
    let added = added.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, name)| name.to_owned());
    let wanted = added.chain(libraries).chain(installed(project, file.folder()));
    Ok(change.and(requiring(project, &service.beside("requirements.txt"), wanted)))
}

/// The package of a library that the old runtime had built in.
fn on_pypi(library: &str) -> Option<&str> {
    match library {
        "yaml" => Some("PyYAML"),
        "MySQLdb" => Some("mysqlclient"),
        "webapp2" | "endpoints" | "protorpc" | "setuptools" => None,
        other => on_python3(other),
    }
}

/// Calls of the bundled services only work inside their middleware.
fn with_middleware(
    service: &Service,
    (module, app): (&str, &str),
    defers: bool,
    context: &Context,
) -> Result<Option<Edit>, Refusal> {
    let path = service.beside(&module.replace('.', "/"));
    let file = [".py", "/__init__.py"].iter().find_map(|ending| context.project().find(&format!("{path}{ending}")));
    let binding = file.and_then(Scopes::of).and_then(|scopes| scopes.module().get(app)?.bindings().next_back());
    let statement =
        binding.and_then(|binding| binding.name.ancestor(&["expression_statement", "import_from_statement"]));
    let (Some(binding), Some(statement)) = (binding, statement) else {
        return Err(Refusal::new("app-not-found", format!("the WSGI app `{module}.{app}` is not in the project")));
    };
    let text = statement.tree().text();
    if text.contains("wrap_wsgi_app") {
        return Ok(None);
    }
    let is_flask = binding.value().is_some_and(|value| called_name(value) == "Flask");
    let target = if is_flask { format!("{app}.wsgi_app") } else { app.to_owned() };
    // Another kind of app is wrapped last, since the wrapper is only a function.
    let after = if is_flask { statement } else { statement.tree().root().named_children().last().unwrap_or(statement) };
    let parts = [
        format!("{}{target} = ", separator(after)).into(),
        context.symbol(statement, "google.appengine.api#wrap_wsgi_app")?,
        format!("({target}{})", if defers { ", use_deferred=True" } else { "" }).into(),
    ];
    let end = text.line_end(after.end());
    Ok(Some(Edit::new(statement.file(), end..end, parts).shared()))
}

/// Adds to a requirements file the packages that it lacks.
fn requiring(project: &Project, path: &str, wanted: impl Iterator<Item = String>) -> Change {
    let present = project.find(path).and_then(|file| Some((file.id(), file.text().ok()?)));
    let mut known: Vec<_> = present.iter().flat_map(|(_, text)| text.lines()).map(package).collect();
    let newline = present.map_or("\n", |(_, text)| text.newline(text.len()));
    let mut lines = String::new();
    for name in wanted {
        if !known.contains(&package(&name)) {
            known.push(package(&name));
            lines.extend([&name, newline]);
        }
    }
    match present {
        _ if lines.is_empty() => Change::default(),
        Some((file, text)) => {
            let open_line = if text.starts_line(text.len()) { "" } else { newline };
            Edit::text(file, text.len()..text.len(), format!("{open_line}{lines}")).shared().into()
        }
        None => Change::default().creating(path, lines),
    }
}

/// The packages that pip installed under an app's folder, as Python 3 needs them.
fn installed(project: &Project, folder: &str) -> Vec<String> {
    let files = project.files().filter(|file| file.access() == Access::Vendored && file.path().starts_with(folder));
    let records = files.filter_map(|file| file.folder().rsplit('/').next()).filter(|name| name.ends_with("-info"));
    records.filter_map(|record| on_python3(record.split('-').next()?)).map(str::to_owned).collect()
}
