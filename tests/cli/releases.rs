//! What each release stored or printed, in `tests/releases`. Files there are added, and never changed.
//! `STORE_EXAMPLES=1 cargo test --test cli releases` adds the outputs that are missing.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::common::{Folder, Ran, checkout};
use crate::scripted::{Scripted, text};
use crate::server::Server;

/// The kinds of file that a project holds.
const STORED: [(&str, &str); 12] = [
    ("settings", "portwright.toml"),
    ("lock", "portwright.lock"),
    ("journal", ".portwright-journal"),
    ("pack", "pack/pack.yml"),
    ("rule", "pack/size.yml"),
    ("locate-request", "requests.jsonl"),
    ("run", "results/shop/repairs/run.json"),
    ("result", "results/shop/repairs/result.json"),
    ("trace", "results/shop/repairs/trace.json"),
    ("spent", "results/shop/repairs/spent.json"),
    ("published", "results/shop/repairs/published.json"),
    ("parity", "results/shop/2to3/parity.json"),
];

const PRINTED: [(&str, &str); 16] = [
    ("plan-list", "plan list.csv --format json"),
    ("plan", "plan --target python3 --format json"),
    ("scan", "scan --format json"),
    ("rewrite", "rewrite --format json"),
    ("rule-list", "rule list --pack pack --format json"),
    ("rule-test", "rule test --pack pack --format json"),
    ("rule-explain", "rule explain size old.py:2 --format json"),
    ("jump", "jump old.py settle --format json"),
    ("doctor", "doctor --target node22 --sandbox none --format json"),
    ("batch", "batch list.csv --out out --cache cache --sandbox none --min-free-disk 0 --format json"),
    ("publish", "publish results --draft --dry-run --format json"),
    ("report", "report results --format json"),
    ("locate", "locate . --issue issue.txt --format json"),
    ("locate-scores", "locate score rows.jsonl --repos clones --format json"),
    ("locate-rollouts", "locate rollouts rows.jsonl --repos clones --group 2 --jobs 1 --model local --base-url URL"),
    ("locate-response", "locate serve rows.jsonl --repos clones"),
];

fn releases() -> impl Iterator<Item = (PathBuf, Folder)> {
    std::fs::read_dir(checkout("tests/releases")).unwrap().map(|entry| {
        let release = entry.unwrap().path();
        let project = Folder::new(crate::common::contents(&release.join("project")));
        (release, project)
    })
}

/// The places in `old` that `new` lacks, or where it has a value that `is_kept` does not take for the old one.
fn lost(old: &Value, new: Option<&Value>, place: &str, is_kept: fn(&Value, &Value) -> bool) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Some(Value::Object(new))) => {
            old.iter().flat_map(|(key, value)| lost(value, new.get(key), &format!("{place}.{key}"), is_kept)).collect()
        }
        (Value::Array(old), Some(Value::Array(new))) => {
            let from_nearest = |(index, item): (usize, &Value)| {
                let place = format!("{place}[{index}]");
                new.iter()
                    .map(|other| lost(item, Some(other), &place, is_kept))
                    .min_by_key(Vec::len)
                    .unwrap_or(vec![place])
            };
            old.iter().enumerate().flat_map(from_nearest).collect()
        }
        (_, Some(new)) if is_kept(old, new) => Vec::new(),
        _ => vec![place.to_owned()],
    }
}

fn has_same_type(old: &Value, new: &Value) -> bool {
    old.is_null() || std::mem::discriminant(old) == std::mem::discriminant(new)
}

#[test]
fn a_lost_key_or_value_is_noticed() {
    let old = json!({ "a": [{ "b": 1, "d": null }, { "c": "" }], "e": 1 });
    let new = json!({ "a": [{ "b": "", "d": 1, "f": 1 }], "e": 2 });
    assert_eq!(lost(&old, Some(&new), "", has_same_type), [".a[0].b", ".a[1].c"]);
    assert_eq!(lost(&old, Some(&new), "", Value::eq), [".a[0].b", ".a[0].d", ".a[1].c", ".e"]);
}

/// Each line of a release's list is a name, a colon, and words.
fn listed(release: &std::path::Path, list: &str) -> Vec<(String, Vec<String>)> {
    let text = std::fs::read_to_string(release.join(list)).unwrap();
    let rows = text.lines().map(|line| line.split_once(':').unwrap());
    rows.map(|(name, words)| (name.to_owned(), words.split_whitespace().map(str::to_owned).collect())).collect()
}

#[test]
fn every_command_still_takes_its_flags() {
    for (release, project) in releases() {
        for (command, mut flags) in listed(&release, "flags.txt") {
            let help = project.portwright(&format!("{command} --help")).exits(0).text();
            let entries = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
            let offered: Vec<_> = entries.flat_map(|line| line.split([' ', ',', '[']).take(3)).collect();
            flags.retain(|flag| !offered.contains(&flag.as_str()));
            assert_eq!(flags, [""; 0], "`{command}` has lost these");
        }
    }
}

#[test]
fn every_pack_still_has_its_rules() {
    for (release, project) in releases() {
        for (pack, mut ids) in listed(&release, "rules.txt") {
            let now = project.portwright(&format!("rule list --pack {pack} --format json")).exits(0).json();
            ids.retain(|id| now["rules"].as_array().unwrap().iter().all(|rule| rule["id"] != **id));
            assert_eq!(ids, [""; 0], "{pack} has lost these");
        }
    }
}

#[test]
fn every_schema_has_an_example() {
    let release = checkout("tests/releases").join(env!("CARGO_PKG_VERSION"));
    for kind in crate::generated::schema_kinds() {
        let stored = STORED.iter().find(|(name, _)| *name == kind).map(|(_, path)| format!("project/{path}"));
        assert!(release.join(stored.unwrap_or(format!("printed/{kind}.json"))).is_file(), "{kind} has none");
    }
}

#[test]
fn every_key_that_was_printed_still_is() {
    for (release, project) in releases() {
        project.commit();
        project.git("clone -q --bare . clones/acme/shop");
        let server = Scripted::new([text("money.py::settle"), text("No idea.")]);
        for (kind, command) in PRINTED {
            let mut portwright = project.command(env!("CARGO_BIN_EXE_portwright"));
            portwright.args(command.replace("URL", &server.url()).split(' '));
            let now =
                Ran::of(portwright.stdin(std::fs::File::open(project.path().join("requests.jsonl")).unwrap())).json();
            check_printed(&release, kind, &now);
        }
    }
}

fn check_printed(release: &std::path::Path, kind: &str, now: &Value) {
    let file = release.join(format!("printed/{kind}.json"));
    if std::env::var_os("STORE_EXAMPLES").is_some() && !file.exists() {
        std::fs::write(&file, format!("{now:#}\n")).unwrap();
    }
    let old: Value = serde_json::from_slice(&std::fs::read(&file).expect(kind)).unwrap();
    assert_eq!(old["version"], 1, "{kind}");
    assert_eq!(lost(&old, Some(now), kind, has_same_type), [""; 0]);
}

#[test]
fn every_key_that_was_derived_still_is() {
    let fresh = "def fresh(a): return 1\n";
    let old = format!("def old(a):\n    return fresh(a)\ndef lost(): ...\n{fresh}");
    let library = Folder::new([("lib-1/lib.py", &*old), ("lib-2/lib.py", fresh)]);
    let index = ["lib-1", "lib-2"].map(|name| {
        Ran::of(library.command("tar").args(["czf", &format!("{name}.tar.gz"), name])).exits(0);
        format!(r#"<a href="/{name}.tar.gz">{name}.tar.gz</a>"#)
    });
    let (root, index) = (library.path().to_owned(), format!("<html>{}", index.concat()));
    let registry = Server::start(move |request| {
        (200, std::fs::read(root.join(&request.path[1..])).unwrap_or(index.clone().into()))
    });
    for (release, project) in releases() {
        let command =
            format!("rule derive pypi:lib 1 2 --out derived --cache cache --format json --registry {}", registry.url());
        check_printed(&release, "rule-derive", &project.portwright(&command).exits(0).json());
    }
}

#[test]
fn settings_packs_locks_and_journals_still_work() {
    for (_, project) in releases() {
        let ran = project.portwright("rewrite --write").exits(0);
        assert!(ran.stderr.contains("finished an interrupted write of 1 file"), "{}", ran.stderr);
        assert_eq!(project.text("half.py"), "print('whole')\n");
        assert_eq!(project.text("old.py"), "from money import settle\nprint(settle(size([1])))\n");
        assert_eq!(project.text("new.py"), "print(1, 7 / 2)\n");
    }
}

#[test]
fn results_still_open_whole() {
    use portwright_corpus::results::read;
    fn again<T: serde::Serialize + serde::de::DeserializeOwned>(file: &std::path::Path) -> Value {
        json!(read::<T>(file).unwrap())
    }
    for (_, project) in releases() {
        for (kind, path) in STORED.into_iter().filter(|(_, path)| path.starts_with("results/")) {
            let reread = match kind {
                "run" => again::<portwright_corpus::results::Run>,
                "result" => again::<portwright_agent::Outcome>,
                "trace" => again::<portwright_agent::trace::Record>,
                "spent" => again::<portwright_agent::outcome::SpentSoFar>,
                "published" => again::<portwright_corpus::publish::Receipt>,
                _ => again::<portwright_corpus::oracle::Comparison>,
            };
            let old = serde_json::from_slice(&project.bytes(path)).unwrap();
            assert_eq!(lost(&old, Some(&reread(&project.path().join(path))), kind, Value::eq), [""; 0]);
        }
        assert_eq!(project.portwright("report results --out page.html").exits(0).stderr.matches("left out").count(), 0);
    }
}

#[test]
fn a_later_format_is_refused_by_its_version() {
    let (_, project) = releases().next().unwrap();
    for (path, command) in [
        ("results/shop/repairs/result.json", "report results"),
        ("portwright.lock", "scan"),
        ("pack/pack.yml", "scan"),
        ("portwright.toml", "scan"),
    ] {
        let text = project.text(path);
        let at = text.find("version").unwrap();
        project.write(path, format!("{}{}", &text[..at], text[at..].replacen('1', "9", 1)));
        let said = project.portwright(command).stderr;
        assert!(said.contains("format 9") && said.contains(path.rsplit('/').next().unwrap()), "{path}: {said}");
    }
}
