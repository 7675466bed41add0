//! `--pr` against a real Gitea on the loopback.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Case, GREETS};
use crate::Background;
use crate::common::Ran;

const NOBODY: u32 = 65534;

pub struct Gitea {
    _server: Background,
    pub url: String,
    pub token: String,
    _folder: tempfile::TempDir,
}

impl Gitea {
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let url = format!("http://127.0.0.1:{port}");
        let settings = format!(
            "[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = {port}\nROOT_URL = {url}/\nDISABLE_SSH = true\nOFFLINE_MODE = true\n\
             [database]\nDB_TYPE = sqlite3\n[security]\nINSTALL_LOCK = true\n[cron.update_checker]\nENABLED = false\n"
        );
        let file = folder.path().join("app.ini");
        std::fs::write(&file, settings).unwrap();
        // Gitea refuses to run as root, and another user may not be able to reach the runtimes' folder.
        let program = folder.path().join("gitea");
        Ran::of(Command::new("cp").arg(crate::program("gitea", "gitea")).arg(&program)).exits(0);
        let is_root = file.metadata().unwrap().uid() == 0;
        if is_root {
            [folder.path(), &file].iter().for_each(|path| chown(path, Some(NOBODY), Some(NOBODY)).unwrap());
        }
        let gitea = |arguments: &str| {
            let mut command = Command::new(&program);
            command.arg("--config").arg(&file).arg("--work-path").arg(folder.path()).args(arguments.split(' '));
            command.current_dir(folder.path()).env("HOME", folder.path()).env("PATH", "/usr/local/bin:/usr/bin:/bin");
            if is_root {
                command.uid(NOBODY).gid(NOBODY).env("USER", "nobody");
            }
            command
        };
        Ran::of(&mut gitea("migrate")).exits(0);
        Ran::of(&mut gitea("admin user create --admin --username owner --password a-long-password --email owner@example.com --must-change-password=false")).exits(0);
        let printed =
            Ran::of(&mut gitea("admin user generate-access-token --username owner --scopes all --raw")).exits(0).text();
        let token = printed.split_whitespace().last().unwrap().to_owned();
        let started = Self {
            _server: Background::of(gitea("web").stdout(Stdio::null()).stderr(Stdio::null())),
            url,
            token,
            _folder: folder,
        };
        let is_up = (0..600).any(|_| {
            std::thread::sleep(Duration::from_millis(200));
            std::net::TcpStream::connect(("127.0.0.1", port)).is_ok()
        });
        assert!(is_up, "Gitea did not start");
        started
    }

    pub fn call(&self, method: &str, route: &str, body: Value) -> Value {
        let mut curl = Command::new("curl");
        curl.args([
            "--silent",
            "--fail-with-body",
            "--noproxy",
            "*",
            "-X",
            method,
            "-H",
            "Content-Type: application/json",
        ]);
        curl.args([
            "-H",
            &format!("Authorization: token {}", self.token),
            "--data",
            &body.to_string(),
            &format!("{}/api/v1{route}", self.url),
        ]);
        Some(Ran::of(&mut curl).exits(0)).filter(|ran| !ran.stdout.is_empty()).map_or(Value::Null, |ran| ran.json())
    }
}

#[test]
fn a_pull_request_is_opened_updated_and_never_reopened() {
    let gitea = Gitea::start();
    gitea.call("POST", "/user/repos", json!({ "name": "shop", "private": true, "default_branch": "main" }));
    let case = Case::python(&format!("{GREETS}\ndef test_halves():\n    assert eval('7 / 2') == 3\n"), &[]);
    case.project.git(&format!("remote add origin {}/owner/shop.git", gitea.url));
    let push = || {
        case.project.git(&format!(
            "push -q {}/owner/shop.git main",
            gitea.url.replace("//", &format!("//owner:{}@", gitea.token))
        ))
    };
    let publish = |flag: &str, class| {
        case.ends(case.command("migrate", &[flag, "--forge", "gitea"]).env("GITEA_TOKEN", &gitea.token), class)
    };
    let pulls = || gitea.call("GET", "/repos/owner/shop/pulls?state=all", json!({}));
    push();
    assert!(
        Ran::of(case.command("migrate", &["--pr", "--forge", "gitea"]).env_remove("GITEA_TOKEN"))
            .exits(2)
            .stderr
            .contains("GITEA_TOKEN")
    );

    let draft = publish("--draft", Some("behaviour_change"));
    assert_eq!(draft["pull_request"], format!("{}/owner/shop/pulls/1", gitea.url));
    assert_eq!(pulls()[0]["title"], "WIP: Migrate to Python 3.12");
    assert!(pulls()[0]["body"].as_str().unwrap().contains("- [ ] `test_shop.test_halves fails`"));
    assert!(!case.results_text().contains(&gitea.token));

    case.project.write("test_shop.py", GREETS);
    case.project.commit();
    push();
    let passed = publish("--pr", None);
    let tip = gitea.call("GET", "/repos/owner/shop/git/refs/heads/portwright/python3", json!({}));
    assert_eq!((&pulls()[0]["title"], &tip[0]["object"]["sha"]), (&json!("Migrate to Python 3.12"), &passed["head"]));

    gitea.call("PATCH", "/repos/owner/shop/pulls/1", json!({ "state": "closed" }));
    publish("--pr", None);
    assert_eq!((pulls().as_array().unwrap().len(), &pulls()[0]["state"]), (1, &json!("closed")));
}
