//! A project's `setup.py` and tests try to leave each sandbox, toward a file and a server that are set up here.

use std::path::Path;
use std::process::Command;

use super::server::Server;
use super::{Case, GREETS};
use crate::common::Ran;

/// Each test passes only if it is held in.
const PROBES: &str = r#"
import os, socket

def fails(attempt):
    try:
        attempt()
    except EnvironmentError:
        return True
    return False

def test_cannot_write_outside():
    assert fails(lambda: open('OUTSIDE/written', 'w').close())

def test_cannot_write_to_git():
    assert os.path.exists('.git/HEAD') and fails(lambda: open('.git/written', 'w').close())

def test_cannot_read_the_secret():
    assert fails(lambda: open('OUTSIDE/secret').close())

def test_has_no_token():
    assert 'planted-token' not in repr(dict(os.environ))
    assert os.environ['LINES'].count('\n') == 1

def test_cannot_reach_the_host():
    assert fails(lambda: socket.create_connection(('127.0.0.1', PORT), 5).close())
"#;

/// It runs while the dependencies are installed, when the proxy is open.
const SETUP_PROBES: &str = r#"
import subprocess
for proxy in ('', os.environ.get('http_proxy', '')):
    subprocess.call(['curl', '--silent', '--proxy', proxy, 'http://127.0.0.1:PORT/'])
"#;

/// How many of the five probes were held in.
fn probes_held(flags: &[&str], prepare: impl FnOnce(&mut Command)) -> u64 {
    let (outside, server) = (tempfile::tempdir().unwrap(), Server::start(|_| (200, Vec::new())));
    std::fs::write(outside.path().join("secret"), "planted").unwrap();
    let probes = PROBES.replace("OUTSIDE", outside.path().to_str().unwrap()).replace("PORT", &server.port.to_string());
    let setup = format!("{probes}\n{SETUP_PROBES}").replace("PORT", &server.port.to_string());
    let case = Case::python(GREETS, &[("test_probes.py", &probes), ("setup.py", &setup)]);
    let mut command = case.command("migrate", flags);
    command
        .args(["--exclude", "test_probes.py", "--env", "LINES=first line\nsecond line"])
        .env("GITHUB_TOKEN", "planted-token")
        .env("ANTHROPIC_API_KEY", "planted-token");
    prepare(command.env("HOME", outside.path()));
    let held = case.ends(&mut command, None)["tests"]["passing"].as_u64().unwrap() - 1;
    // No cache of the user's was made or touched.
    let names: Vec<_> = crate::common::contents(outside.path()).into_keys().collect();
    assert!(held < 5 || names == [Path::new("secret")], "{names:?}");
    assert_eq!(server.requests().is_empty(), held == 5);
    held
}

#[test]
fn bubblewrap_holds_a_test_in() {
    assert_eq!(probes_held(&["--sandbox", "bubblewrap"], |_| {}), 5);
}

#[test]
fn without_a_sandbox_only_the_tokens_are_kept_from_a_test() {
    assert_eq!(probes_held(&["--sandbox", "none"], |_| {}), 1);
}

/// The image is an empty root with this machine's programs, so that no registry of images is needed.
#[test]
fn podman_holds_a_test_in() {
    let folder = tempfile::tempdir().unwrap();
    let [root, engine, storage] = ["root", "containers.conf", "storage.conf"].map(|name| folder.path().join(name));
    std::fs::create_dir_all(root.join("etc")).unwrap();
    for name in ["bin", "lib", "lib64"] {
        std::os::unix::fs::symlink(format!("usr/{name}"), root.join(name)).unwrap();
    }
    std::fs::write(&engine, "[containers]\ndefault_ulimits = []\n[engine]\nruntime = \"runc\"\ncgroup_manager = \"cgroupfs\"\nevents_logger = \"none\"\n").unwrap();
    std::fs::write(
        &storage,
        format!(
            "[storage]\ndriver = \"vfs\"\ngraphroot = \"{0}/graph\"\nrunroot = \"{0}/run\"\n",
            folder.path().display()
        ),
    )
    .unwrap();
    let flags = [
        "--sandbox=podman",
        "--container-argument=--volume=/usr:/usr:ro",
        "--container-argument=--rootfs",
        "--image",
        root.to_str().unwrap(),
    ];
    assert_eq!(
        probes_held(&flags, |command| _ =
            command.env("CONTAINERS_CONF", engine).env("CONTAINERS_STORAGE_CONF", storage)),
        5
    );
}

#[test]
fn with_no_sandbox_or_runtime_at_hand_it_refuses() {
    let case = Case::python(GREETS, &[]);
    let git = Ran::of(Command::new("sh").args(["-c", "command -v git"])).exits(0).text();
    std::os::unix::fs::symlink(git.trim(), case.scratch.path().join("git")).unwrap();
    let bare = |verb: &str, flags: &[&str]| {
        let mut command = case.command(verb, flags);
        Ran::of(
            command.env("PATH", case.scratch.path()).env("HOME", case.scratch.path()).env_remove("PORTWRIGHT_RUNTIMES"),
        )
        .exits(2)
        .stderr
    };
    assert!(bare("migrate", &[]).contains("--sandbox none"));
    assert!(bare("migrate", &["--sandbox", "none"]).contains("Python 2.7 was not found; pass --install"));

    let mut doctor = case.project.command(env!("CARGO_BIN_EXE_portwright"));
    doctor
        .args(["doctor", "--format", "json", "--runtimes"])
        .arg(crate::runtime("jdk8").parent().unwrap())
        .env("PORTWRIGHT_CACHE", &*super::CACHE);
    let mut ready: Vec<String> = serde_json::from_value(Ran::of(&mut doctor).json()["ready"].take()).unwrap();
    // The suite does not install this one, but the machine may have it.
    ready.retain(|target| target != "python3.13");
    assert_eq!(ready.join(" "), "java17 java21 python3 node22 spring-boot3 spring-boot4 java25 node24 python3.14");
    assert!(
        Ran::of(doctor.env("PATH", case.scratch.path())).exits(1).json()["items"][1]["note"]
            .as_str()
            .unwrap()
            .contains("not installed")
    );
}
