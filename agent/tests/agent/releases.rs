//! Versions and files, from registries on the loopback.

use portwright_agent::releases::{Component, Missing, Options, Part, Releases};
use serde_json::json;
use tempfile::TempDir;

use crate::server::{self, Server};

/// The server is Maven's only mirror, and the first registry for the others.
fn releases(server: &Server, cache: &TempDir) -> Releases {
    let (settings, url) = (cache.path().join("settings.xml"), server.url());
    let mirror = format!("<mirror><id>m</id><mirrorOf>*</mirrorOf><url>{url}</url></mirror>");
    let login = "<server><id>m</id><username>ann</username><password>made-up</password></server>";
    let text = format!("<settings><mirrors>{mirror}</mirrors><servers>{login}</servers></settings>");
    std::fs::write(&settings, text).unwrap();
    let (cache, maven_settings) = (cache.path(), Some(settings.as_path()));
    Releases::of_user(Options { cache, allowed_hosts: &[], registries: &[url], maven_settings }).unwrap()
}

fn listed(releases: &Releases, component: &Component) -> Vec<String> {
    releases.versions(component).unwrap().iter().map(|release| release.version.clone()).collect()
}

#[test]
fn maven_files_come_once_from_the_mirror_with_its_login() {
    let server = Server::start(|request| match request.path.as_str() {
        _ if request.authorization().is_empty() => (401, Vec::new()),
        "/a/b/c/maven-metadata.xml" => {
            let versions = ["1.10", "2.0-M1", "1.9"].map(|it| format!("<version>{it}</version>")).join("\n");
            (200, format!("<metadata><versioning><versions>{versions}</versions></versioning></metadata>").into())
        }
        "/a/b/c/1.9/c-1.9.jar" => (200, b"classes".into()),
        _ => (404, Vec::new()),
    });
    let (cache, component) = (TempDir::new().unwrap(), Component::maven("a.b:c").unwrap());
    for _ in 0..2 {
        let releases = releases(&server, &cache);
        assert_eq!(listed(&releases, &component), ["1.9", "1.10", "2.0-M1"]);
        assert_eq!(releases.newest(&component).unwrap().version, "1.10");
        assert_eq!(releases.bytes(&component, "1.9", Part::Code).unwrap(), b"classes");
    }
    assert_eq!(server.requests().len(), 2);

    let releases = releases(&server, &cache);
    for (version, part, message) in [
        ("1.9", Part::Sources, "a.b:c 1.9 has no sources jar"),
        ("1.9.5", Part::Code, "a.b:c has no release 1.9.5; nearest to it: 1.9 and 1.10"),
    ] {
        let error = releases.file(&component, version, part).unwrap_err();
        assert_eq!((error.to_string().as_str(), error.is::<Missing>()), (message, true));
    }
    assert!(releases.versions(&Component::maven("a.b:none").unwrap()).unwrap_err().is::<Missing>());
}

#[test]
fn a_python_index_in_html_gives_flags_and_checked_files() {
    let server = Server::start(|request| match request.path.as_str() {
        "/my-lib/" => (
            200,
            br#"<html><a href="../f/my-lib-1.0.tar.gz">my-lib-1.0.tar.gz</a>
            <a href="../f/my_lib-1.0-py3-none-any.whl" data-requires-python="&gt;=3.8">my_lib-1.0-py3-none-any.whl</a>
            <a href="../f/my_lib-2.0rc1.tar.gz#sha256=00">my_lib-2.0rc1.tar.gz</a>
            <a href="../f/my_lib-1.1.tar.gz" data-yanked="broken">my_lib-1.1.tar.gz</a></html>"#
                .into(),
        ),
        path => (200, path.into()),
    });
    let (cache, component) = (TempDir::new().unwrap(), Component::python("My_Lib").unwrap());
    let releases = releases(&server, &cache);
    assert_eq!(listed(&releases, &component), ["1.0", "1.1", "2.0rc1"]);
    assert_eq!(releases.newest(&component).unwrap().requires.as_deref(), Some(">=3.8"));
    assert_eq!(releases.release(&component, "1.1").unwrap().yanked.as_deref(), Some("broken"));
    assert_eq!(releases.bytes(&component, "1.0.0", Part::Code).unwrap(), b"/f/my_lib-1.0-py3-none-any.whl");
    assert!(releases.file(&component, "2.0rc1", Part::Code).unwrap_err().to_string().contains("SHA-256"));
}

#[test]
fn npm_gives_engines_and_a_failing_registry_is_not_passed_over() {
    let server = Server::start(|request| match request.path.as_str() {
        "/@a/b" => server::json(
            200,
            json!({ "dist-tags": { "latest": "1.10.0" }, "versions": {
                "99.0.0": {}, "1.10.0": { "engines": { "node": ">=18" } }, "1.9.0": { "engines": ["node"] }, "2.0.0-next.1": {},
            } }),
        ),
        _ => (500, Vec::new()),
    });
    let (cache, component) = (TempDir::new().unwrap(), Component::npm("@a/b").unwrap());
    let releases = releases(&server, &cache);
    assert_eq!(listed(&releases, &component), ["1.9.0", "1.10.0", "2.0.0-next.1", "99.0.0"]);
    assert_eq!(releases.newest(&component).unwrap().requires.as_deref(), Some(">=18"));
    let error = releases.versions(&Component::npm("other").unwrap()).unwrap_err();
    assert!(!error.is::<Missing>() && format!("{error:#}").contains("answered 500"), "{error:#}");
    assert!(Component::npm("../x").is_err() && Component::maven("a/b:c").is_err());
}
