//! The Python samples do on 3.12 what they did on 2.7.

use std::fs;

use crate::common::{Folder, Ran, checkout};
use crate::program;

fn python(runtime: &str, folder: &Folder, arguments: &[&str]) -> Ran {
    Ran::of(folder.command(program(runtime, "python")).arg("-B").args(arguments)).exits(0)
}

fn port(folder: &Folder) {
    let report = folder.portwright("rewrite --write --format json").exits(0).json();
    assert_eq!(report["leftovers"], serde_json::json!([]));
}

#[test]
fn the_library_passes_its_tests() {
    let folder = Folder::copy_of("corpus/samples/python2");
    let test = |runtime| python(runtime, &folder, &["-m", "unittest", "discover"]).stderr;
    assert!(test("py27").contains("Ran 5 tests"));
    port(&folder);
    assert!(test("py312").contains("Ran 5 tests"));
}

#[test]
fn the_app_engine_app_gives_the_same_responses() {
    let (app, packages) = (Folder::copy_of("corpus/samples/appengine"), tempfile::tempdir().unwrap());
    let [old, new] = ["old", "new"].map(|name| packages.path().join(name).display().to_string());
    let client = checkout("tests/runtimes/appengine_client.py").display().to_string();
    let old_packages = ["webapp2==2.5.2", "WebOb==1.2.3", "Jinja2==2.11.3"];
    python("py27", &app, &[&["-m", "pip", "install", "--quiet", "--target", &old], &old_packages[..]].concat());
    let before = python("py27", &app, &[&client, &old]).text();

    port(&app);
    let mut install = app.command(program("py312", "uv"));
    install.args(["pip", "install", "--quiet", "--requirement", "requirements.txt", "--target", &new, "--python"]);
    Ran::of(install.arg(program("py312", "python"))).exits(0);
    assert_eq!(python("py312", &app, &[&client, &new]).text(), before);
    assert!(before.contains("1. caf\\u00e9 &lt;open&gt;"), "{before}");
    assert!(fs::read_to_string(app.path().join("app.yaml")).unwrap().starts_with("runtime: python312\n"));
}

#[test]
fn generated_programs_behave_the_same_or_have_a_leftover() {
    let mut script = std::process::Command::new(program("py312", "python"));
    script.arg(checkout("scripts/python_differential.py")).args(["--portwright", env!("CARGO_BIN_EXE_portwright")]);
    let ran = Ran::of(script.arg("--python27").arg(program("py27", "python")));
    assert_eq!(ran.status, Some(0), "{}{}", ran.text(), ran.stderr);
}

#[test]
fn the_table_of_removed_names_is_that_of_the_interpreters() {
    let mut script = std::process::Command::new(program("py312", "python"));
    Ran::of(script.arg(checkout("scripts/python_library.py")).arg(program("py27", "python")).arg("--check")).exits(0);
}
