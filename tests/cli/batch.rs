//! `batch`, as far as it goes without a runtime.

use crate::common::Folder;

const LISTED: &str = "https://github.com/acme/shop.git at 0a1b2c3 to java17 (repairs)\n\
                      https://git.example.com/café.git at HEAD to java17 (repairs) max_minutes=\"2.5\"\n";

fn planned(manifest: impl AsRef<[u8]>, flags: &str) -> crate::common::Ran {
    Folder::new([("list", manifest)]).portwright(&format!("batch list --target java17 --out out --dry-run {flags}"))
}

#[test]
fn a_manifest_gives_the_same_batch_however_it_was_saved() {
    let plain = "repo,base_commit,license,max_minutes\nacme/shop,0a1b2c3,MIT,\nhttps://git.example.com/café.git,,\"a, b\",2.5\n";
    let tabs = plain.replace(',', "\t");
    let utf16 = format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        plain.to_owned(),
        tabs,
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace('\n', "\r"),
        format!("sep=;\n{}", plain.replace(',', ";")),
        format!("Our repositories,,,\n\n{plain},,,\n\n"),
        plain.replace("repo,base_commit", "\"Repo\", Base Commit ").replace("acme/shop", " acme/shop\u{a0}"),
        format!("{plain}{plain}"),
        format!("```csv\n{plain}```\n"),
        "# Ours\n{\"repo\":\"acme/shop\",\"base_commit\":\"0a1b2c3\",\"stars\":[1]}\n\n\
         {\"repo\":\"https://me:secret@git.example.com/café.git\",\"base_commit\":null,\"max-minutes\":\"2.5\"}"
            .to_owned(),
    ];
    let latin1 = plain.chars().map(|character| character as u8).collect();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(planned(&bytes, "").exits(0).text(), LISTED, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn every_bad_row_is_named_by_its_line() {
    let manifest = "repo,base_commit,timeout,target,note\na/fine,,,,\"two\nlines\"\n\n,abc\na/b,1.23E+39\na/c,,\"1,200\"\n\
                    a/d,,,cobol\na/e,,,,,more\n--upload-pack=x\na/fine,,9\n";
    let said = planned(manifest, "").exits(2).stderr;
    for expected in [
        "line 5: `repo` is empty",
        "line 6: a spreadsheet has turned the commit into the number",
        "line 7: `timeout` must be a whole number",
        "line 8: the targets are",
        "line 9: has 6 cells",
        "line 10: \"--upload-pack=x\" cannot be a repository",
        "line 11: repeats line 2 with other settings",
    ] {
        assert!(said.contains(expected), "{expected} is not in:\n{said}");
    }
    assert!(planned("{\"repo\":\"a/b\"}\n{\"repo\":", "").exits(2).stderr.contains("line 2: is no whole JSON object"));
    assert!(planned("name\na/b\n", "").exits(2).stderr.contains("no header with the column `repo`"));
    assert!(
        planned("repo\na/b\nTotal\n", "").exits(0).stderr.contains("line 3: Total is neither a folder nor a git URL")
    );
    assert!(planned("repo\n", "").exits(2).stderr.contains("lists no repository"));
}

#[test]
fn shards_counted_from_0_or_from_1_cover_each_row_once() {
    let manifest = "repo\na/1\na/2\na/3\na/4\na/5\n";
    let whole = planned(manifest, "").exits(0).text();
    for indices in [0..3, 1..4] {
        let parts: String =
            indices.map(|index| planned(manifest, &format!("--shard {index}/3")).exits(0).text()).collect();
        let mut lines: Vec<_> = parts.lines().collect();
        lines.sort_unstable();
        assert_eq!(lines, Vec::from_iter(whole.lines()));
    }
    planned(manifest, "--shard 4/3").exits(2);
}

#[test]
fn an_arm_that_cannot_run_is_refused_before_any_repository() {
    assert!(planned("repo\na/b\n", "--arm agent").exits(2).stderr.contains("needs a model"));
    assert!(planned("repo\na/b\n", "--arm 2to3").exits(2).stderr.contains("cannot migrate to Java 17"));
}

#[test]
fn without_free_disk_nothing_starts_and_the_report_says_what_is_missing() {
    let folder = Folder::new([("list", "repo\n./gone\n")]);
    let batch = "batch list --target java17 --out out --cache cache --sandbox none --exit-zero";
    assert!(
        folder
            .portwright(&format!("{batch} --min-free-disk 999999999999"))
            .exits(1)
            .text()
            .contains("MiB of disk are free")
    );
    assert!(
        folder
            .portwright("report out")
            .exits(0)
            .stderr
            .contains("runs that have not finished, and count in no figure: 1")
    );
    let summary = folder.portwright(&format!("{batch} --min-free-disk 0 --format json")).exits(0).json();
    assert_eq!(summary["runs"][0]["error"], "line 2: ./gone is neither a folder nor a git URL");
}

#[test]
fn kubernetes_puts_no_secret_in_its_objects() {
    let job = |row: &str, flags: &str| {
        let folder = Folder::new([("list.csv", format!("repo,env,setup\nacme/shop,{row}\n"))]);
        folder.portwright(&format!("kubernetes list.csv --shards 1 --image i --claim c -- --target python3 {flags}"))
    };
    for (row, flags) in [
        ("DB=HIDDEN,", ""),
        (",pip install -i http://u:HIDDEN@index.test six", ""),
        (",", "--env DB=HIDDEN"),
        (",", "--registry=https://u:HIDDEN@index.test"),
    ] {
        let refused = job(row, flags).exits(2);
        assert!(refused.stderr.contains("Secret") && !(refused.text() + &refused.stderr).contains("HIDDEN"));
    }
    assert!(job("DB CI=1,", "--env TOKEN").exits(0).text().contains("DB CI=1"));
}

#[test]
fn a_library_or_a_parent_runs_before_its_users_and_a_circle_stops_nothing() {
    let pom = |inner: &str| format!("<project><groupId>acme</groupId>{inner}</project>");
    let child = pom(
        "<artifactId>shop</artifactId><parent><groupId>acme</groupId><artifactId>base</artifactId><version>1</version></parent>",
    );
    let projects = [
        ("shop", "pom.xml", &*child),
        ("site", "package.json", r#"{ "dependencies": { "left": "1" } }"#),
        ("tool", "requirements.txt", "Acme_Core==1.0\n"),
        ("left", "package.json", r#"{ "name": "left", "dependencies": { "right": "1" } }"#),
        ("right", "package.json", r#"{ "name": "right", "dependencies": { "left": "1" } }"#),
        ("base", "pom.xml", &pom("<artifactId>base</artifactId><version>1</version>")),
        ("core", "pyproject.toml", "[project]\nname = \"acme-core\"\n"),
    ];
    let (folder, mut list) = (Folder::new::<&str, &str>([]), "repo\n".to_owned());
    for (name, path, text) in projects {
        folder.write(format!("{name}/{path}"), text);
        // Each run ends at once.
        folder.write(format!("{name}/portwright.toml"), "!");
        ["init -q", "add -A", "commit -q -m start"]
            .iter()
            .for_each(|step| _ = folder.git(&format!("-C {name} {step}")));
        list +=
            &if name == "base" { format!("file://{}/base\n", folder.path().display()) } else { format!("./{name}\n") };
    }
    folder.write("list", list);
    let flags = "--target java17 --out out --cache cache --sandbox none --jobs 1 --min-free-disk 0";
    let said = folder.portwright(&format!("batch list {flags}")).exits(1).stderr;
    let ended: Vec<_> = said.lines().filter_map(|line| line.split_once(" (repairs)")?.0.rsplit('/').next()).collect();
    assert_eq!(ended, ["base", "shop", "core", "tool", "left", "site", "right"], "{said}");
}
