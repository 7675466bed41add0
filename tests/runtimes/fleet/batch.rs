use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use super::{Fleet, tiny, verdicts};
use crate::Background;
use crate::common::{Folder, Ran};
use crate::migrate::scripted::{Scripted, call};

fn failing() -> Folder {
    let project = tiny();
    project.write("test_more.py", "def test_halves():\n    assert eval('7 / 2') == 3\n");
    project
}

#[test]
fn our_samples_give_the_same_results_in_three_shards_as_when_killed_and_resumed() {
    let sample = |name, target| (name, target, Folder::copy_of(&format!("corpus/samples/{name}")));
    let samples =
        [sample("python2", "python3"), sample("java8-maven", "java17"), sample("node18-javascript", "node22")];
    let fleet = Fleet::new([("halves", "python3", failing())].into_iter().chain(samples));

    let mut killed = Background::of(fleet.batch("resumed", &["--jobs=2"]).stderr(Stdio::piped()));
    let mut progress = BufReader::new(killed.0.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(progress.any(|line| line.starts_with("1/4:")));
    drop(killed);
    let resumed = Ran::of(&mut fleet.batch("resumed", &["--jobs=2"])).exits(1);
    assert_eq!(verdicts(&resumed), ["behaviour_change", "passed", "passed", "passed"]);
    assert!(
        !resumed.stderr.contains(" 0 finished earlier") && !resumed.stderr.contains(" 0 runs"),
        "{}",
        resumed.stderr
    );

    for shard in 1..=3 {
        Ran::of(&mut fleet.batch(&format!("shards/{shard}"), &[&format!("--shard={shard}/3"), "--exit-zero"])).exits(0);
    }
    assert_eq!(fleet.reported("shards/1 shards/2 shards/3"), fleet.reported("resumed"));
    for (row, run) in resumed.json()["runs"].as_array().unwrap().iter().enumerate() {
        assert_eq!(
            fleet.file(&format!("shards/{}", row % 3 + 1), run, "diff.patch"),
            fleet.file("resumed", run, "diff.patch")
        );
    }
    assert!(fleet.folder.portwright("report shards/1 shards/3").stderr.contains("only 2 of 3 shards"));
    assert_eq!(fleet.folder.git("-C python2 branch").text(), "* main\n");

    let due = |flags: &[&str]| verdicts(&Ran::of(fleet.batch("resumed", flags).arg("--dry-run")).exits(0)).len();
    let flags: [&[&str]; 5] = [&[], &["--retry=failed"], &["--retry=test_flake"], &["--timeout=9"], &["--style"]];
    assert_eq!(flags.map(due), [0, 1, 0, 0, 4]);
}

/// The batch runs on a disk of 200 MiB, with a `git` that misbehaves when it clones some of the repositories.
#[test]
fn a_crash_a_hang_and_a_filling_disk_cost_only_their_own_repository() {
    let fleet = Fleet::of_tiny(&["crashes", "hangs", "fills", "after"]);
    let git = Ran::of(Command::new("sh").args(["-c", "command -v git"])).text();
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in\n\
         *clone*/crashes\\ *) kill -KILL $PPID ;;\n\
         *clone*/hangs\\ *) sleep 600 ;;\n\
         *clone*/fills\\ *) head -c 190M /dev/zero >large; sleep 2 ;;\n\
         esac\nexec {} \"$@\"\n",
        git.trim()
    );
    fleet.folder.write("bin/git", script);
    std::fs::set_permissions(fleet.folder.path().join("bin/git"), std::fs::Permissions::from_mode(0o755)).unwrap();
    let script =
        r#"mkdir cache && mount -t tmpfs -o size=200m tmpfs cache && PATH=$PWD/bin:$PATH "$@"; ls cache/work >left"#;
    let mut command = fleet.command("unshare");
    command.args(["--map-root-user", "--mount", "sh", "-c", script, "sh", env!("CARGO_BIN_EXE_portwright")]);
    command.args("batch list.csv --out out --format json --cache cache --sandbox none --jobs 2".split(' '));
    // With no pom, a repository that is cloned ends without a build.
    fleet.folder.write("list.csv", fleet.folder.text("list.csv").replace("python3", "java17"));
    let ended =
        verdicts(&Ran::of(command.args(["--min-free-disk=100", "--min-free-memory=0", "--max-run-minutes=0.2"])));
    for (verdict, reason) in
        ended.iter().zip(["crashed", "stopped after 0.2 minutes", "the disk was filling", "has no pom.xml"])
    {
        assert!(verdict.contains(reason), "{ended:#?}");
    }
    assert_eq!((ended.len(), fleet.folder.text("left").as_str()), (4, ""));
}

#[test]
fn the_total_cost_holds_over_repositories_and_attempts() {
    let fleet = Fleet::new(["one", "two", "three"].map(|name| (name, "python3", failing())));
    let model = Scripted::new([call("jump", serde_json::json!({ "symbol": "greet", "file_path": "test_shop.py" }))]);
    // Each call costs a dollar, and each repository makes two.
    let flags = "--model=local --price=0,10000 --max-reply-tokens=100 --max-turns=2 --max-cost=4 --max-total-cost=3.5";
    for _ in 0..2 {
        let ran = Ran::of(fleet.batch("out", &["--base-url", &model.url()]).args(flags.split(' '))).exits(1);
        assert_eq!(verdicts(&ran), ["budget_exhausted", "pending", "pending"]);
        assert_eq!([0, 1, 2].map(|run| ran.json()["runs"][run]["cost_usd"].clone()), [2.0, 1.0, 0.0]);
        assert_eq!(model.requests().len(), 3);
    }
}
