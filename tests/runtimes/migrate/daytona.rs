//! A stand-in for Daytona, with the routes and fields of its published API clients. Its sandbox is a bubblewrap
//! with a disk of its own, whose `mamba` links to the runtimes of the test suite.

use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use super::server::{self, Answer, Request, Server};
use super::{Case, GREETS};

const MAMBA: &str = r#"#!/bin/sh
while [ "$1" != --prefix ]; do shift; done
case $3 in python=2.7) runtime=py27 ;; *) runtime=py312 ;; esac
mkdir -p "$2" && ln -s "RUNTIMES/$runtime/bin" "$2/bin"
"#;

fn execute(disk: &Path, is_blocked: bool, command_line: &str) -> Answer {
    let mut command = Command::new("bwrap");
    command
        .args(["--die-with-parent", "--bind"])
        .arg(disk)
        .args(["/", "--dev", "/dev", "--proc", "/proc"])
        .args(is_blocked.then_some("--unshare-net"));
    let runtimes = ["py27", "py312"].map(crate::runtime);
    for folder in ["/usr", "/bin", "/lib", "/lib64", "/etc"]
        .map(Path::new)
        .into_iter()
        .chain(runtimes.iter().map(|path| path.as_path()))
    {
        command.arg("--ro-bind-try").arg(folder).arg(folder);
    }
    let output = command.args(command_line.split(' ')).output().unwrap();
    server::json(
        200,
        json!({ "exitCode": output.status.code(), "result": String::from_utf8_lossy(&[output.stderr, output.stdout].concat()) }),
    )
}

fn answer(disk: &Path, is_blocked: &mut bool, request: &Request) -> Answer {
    let (route, path) = request.path.split_once("?path=/").unwrap_or((&request.path, ""));
    let sandbox = |state: &str| json!({ "id": "s1", "state": state, "toolboxProxyUrl": format!("http://{}/toolbox", request.headers["host"]) });
    match (request.method.as_str(), route) {
        _ if request.authorization() != "Bearer daytona-key" => (401, Vec::new()),
        ("POST", "/sandbox") => server::json(200, sandbox("pending_build")),
        ("GET" | "DELETE", "/sandbox/s1") => server::json(200, sandbox("started")),
        ("POST", "/sandbox/s1/network-settings") => {
            *is_blocked = request.json()["networkBlockAll"].as_bool().unwrap();
            server::json(200, sandbox("started"))
        }
        ("POST", "/toolbox/s1/files/upload-v2") => {
            let boundary = request.headers["content-type"].split_once("boundary=").unwrap().1;
            let start = request.body.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
            std::fs::write(
                disk.join(path),
                request.body[start..].strip_suffix(format!("\r\n--{boundary}--\r\n").as_bytes()).unwrap(),
            )
            .unwrap();
            (200, Vec::new())
        }
        ("GET", "/toolbox/s1/files/download") => {
            std::fs::read(disk.join(path)).map_or((404, Vec::new()), |bytes| (200, bytes))
        }
        ("POST", "/toolbox/s1/process/execute") => {
            execute(disk, *is_blocked, request.json()["command"].as_str().unwrap())
        }
        _ => (404, Vec::new()),
    }
}

/// A stand-in for an account that may switch the network, or for one that may not.
fn stand_in(may_switch: bool) -> (Server, tempfile::TempDir) {
    let disk = tempfile::tempdir().unwrap();
    let root = disk.path().to_owned();
    ["tmp", "opt/conda/bin"].iter().for_each(|folder| std::fs::create_dir_all(root.join(folder)).unwrap());
    let mamba = root.join("opt/conda/bin/mamba");
    std::fs::write(&mamba, MAMBA.replace("RUNTIMES", crate::runtime("py27").parent().unwrap().to_str().unwrap()))
        .unwrap();
    std::fs::set_permissions(&mamba, std::fs::Permissions::from_mode(0o755)).unwrap();
    let mut is_blocked = false;
    let daytona = Server::start(move |request| match request.path.ends_with("network-settings") && !may_switch {
        true => (400, b"Network access is restricted".to_vec()),
        false => answer(&root, &mut is_blocked, request),
    });
    (daytona, disk)
}

fn migrate_in(daytona: &Server, case: &Case) -> Command {
    let mut command = case
        .command("migrate", &["--sandbox", "daytona", "--cache", case.scratch.path().join("cache").to_str().unwrap()]);
    command.env("DAYTONA_API_URL", daytona.url()).env("DAYTONA_API_KEY", "daytona-key");
    command
}

#[test]
fn an_account_that_may_not_switch_the_network_is_told_what_to_do() {
    let ((daytona, _disk), case) = (stand_in(false), Case::python(GREETS, &[]));
    let refused = crate::common::Ran::of(&mut migrate_in(&daytona, &case)).exits(2).stderr;
    assert!(refused.contains("tiers 1 and 2") && refused.contains("--network"), "{refused}");
    case.ends(migrate_in(&daytona, &case).arg("--network"), None);
}

#[test]
fn a_migration_runs_in_a_remote_sandbox_that_is_then_deleted() {
    let ((daytona, _disk), case) = (stand_in(true), Case::python(GREETS, &[]));
    let result = case.ends(&mut migrate_in(&daytona, &case), None);
    assert_eq!((&result["tests"]["passing"], &result["coverage"]["after"]), (&json!(1), &json!(100.0)));

    let requests = daytona.requests();
    assert_eq!(requests.last().unwrap().method, "DELETE");
    let mut was_blocked = false;
    for request in &requests {
        let body = String::from_utf8_lossy(&request.body);
        if request.path.ends_with("network-settings") {
            assert_ne!(request.json()["networkBlockAll"], was_blocked, "it asked for the state that it had");
            was_blocked = !was_blocked;
        }
        assert!(!body.contains("daytona-key") && (was_blocked || !body.contains("-m pytest")), "{body}");
    }
}
