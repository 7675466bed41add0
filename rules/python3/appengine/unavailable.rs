use std::sync::Arc;

use portwright_engine::language::PYTHON;
use portwright_engine::language::python::{Scopes, modules};
use portwright_engine::{Context, File, Literals, Meta, Native, Rule};

use crate::python3::is_python;

/// What `appengine-python-standard` has of each package of the old SDK.
#[rustfmt::skip]
const BUNDLED: [(&str, &[&str]); 2] = [
    ("google.appengine.ext.", &["blobstore", "db", "deferred", "gql", "key_range", "ndb", "remote_api", "testbed"]),
    ("google.appengine.api.", &[
        "apiproxy", "app_identity", "appinfo", "background_thread", "blobstore", "capabilities", "datastore", "images",
        "lib_config", "mail", "memcache", "modules", "namespace_manager", "oauth", "runtime", "search", "system",
        "taskqueue", "urlfetch", "user", "validation", "wrap_wsgi_app", "yaml",
    ]),
];

pub(super) fn rule() -> Arc<dyn Rule> {
    let meta = Meta::detector(
        "appengine-unavailable",
        "A framework or a service that App Engine's Python 3 runtime does not have.",
    )
    .examples(include_str!("unavailable.examples.yml"));
    Native::on_files(meta.language(PYTHON), is_python, Literals::any_text(["appengine", "webapp2", "protorpc"]), check)
        .shared()
}

fn check<'p>(file: &'p File, context: &mut Context<'p>) {
    let Some(scopes) = Scopes::of(file) else { return };
    let project = context.project();
    for (node, name) in super::imported(scopes) {
        let package = name.split('.').next().unwrap_or("");
        let is_missing = |(prefix, present): &(&str, &[&str])| {
            name.strip_prefix(prefix).is_some_and(|rest| !present.iter().any(|known| rest.starts_with(known)))
        };
        let is_framework = matches!(package, "webapp2" | "webapp2_extras" | "protorpc")
            && modules::top_level(project, file, package).is_none();
        if is_framework || BUNDLED.iter().any(is_missing) {
            context.leftover(
                node,
                "appengine-unavailable",
                format!("`{name}` is not part of the Python 3 runtime or of its bundled services"),
            );
        }
    }
}
