//! Packs from folders and from git.

use crate::common::{Folder, Ran};

fn rule(from: &str, to: &str) -> String {
    format!("{{id: {from}, language: py, rule: {{pattern: {from}()}}, fix: \"{to}()\"}}")
}

#[test]
fn a_pack_includes_others_orders_its_rules_and_takes_parameters() {
    let folder = Folder::new([
        ("base/pack.yml", "parameters:\n  name: { description: What a becomes }\n".to_owned()),
        ("base/rule.yml", rule("a", "<<name>>")),
        ("top/pack.yml", "include: [{ pack: ../base, with: { name: b } }]\nrules: [z.yml, y.yml]\nparameters:\n  end: { default: c }\n".to_owned()),
        ("top/y.yml", rule("b", "loses").replace("id: b", "id: later")),
        ("top/z.yml", rule("b", "<<end>>")),
        ("code.py", "a()\n".to_owned()),
    ]);
    assert!(folder.portwright("rewrite --pack top").exits(0).text().ends_with("-a()\n+c()\n"));
    assert!(folder.portwright("rewrite --rules top --set end=d").exits(0).text().ends_with("+d()\n"));
    assert!(folder.portwright("rewrite --pack base").exits(2).stderr.contains("--set name=VALUE. What a becomes"));
    assert!(
        folder
            .portwright("rewrite --pack top --set nmae=x")
            .exits(2)
            .stderr
            .contains("no pack has the parameter `nmae`")
    );
    folder.write("portwright.toml", "packs = ['base']\n[parameters]\nname = 'e'\n");
    assert!(folder.portwright("rewrite").exits(0).text().ends_with("+e()\n"));
}

#[test]
fn a_pack_that_extends_another_takes_its_rules_to_its_own_version() {
    let manifest = |to: &str, base: &str| format!("upgrade: {{ component: node, to: {to} }}\nextends: [{base}]\n");
    let note = |id: &str, fix: &str| {
        format!("{{id: {id}, language: text, files: ['**/NOTES'], rule: {{regex: '{id} <<older>>$'}}, fix: '{fix}'}}")
    };
    let folder = Folder::new([
        ("next/pack.yml", manifest("26", "node24")),
        ("next/rules.yml", format!("{}\n---\n{}", note("kept", "kept <<to>>"), note("replaced", "old"))),
        ("last/pack.yml", manifest("28", "../next")),
        ("last/rules.yml", note("replaced", "new")),
        ("java/pack.yml", "upgrade: { component: java, to: 29 }\nextends: [java25]\n".to_owned()),
        ("app/.nvmrc", "26\n".to_owned()),
        ("app/.java-version", "25\n".to_owned()),
        ("app/NOTES", "kept 27\nkept 30\nreplaced 9\n".to_owned()),
    ]);
    let diff = folder.portwright("rewrite app --pack last --pack java").exits(0).text();
    let added: Vec<_> =
        diff.lines().filter_map(|line| line.strip_prefix('+')).filter(|line| !line.starts_with('+')).collect();
    assert_eq!(added, ["29", "28", "kept 28", "new"]);
}

#[test]
fn a_broken_manifest_names_its_cause() {
    for (manifest, cause) in [
        ("include: [.]", "includes itself"),
        ("name: a\nincludes: []", "pack.yml:2"),
        ("extends: [java17]", "needs an `upgrade`"),
        ("upgrade: { component: java, to: 17 }\nextends: [java21]", "cannot be extended"),
        ("upgrade: { component: java, to: 30 }\nextends: [node22]", "cannot be extended"),
        ("upgrade: { component: java, to: 30 }\nextends: [.]", "includes itself"),
        ("version: 3", "format 3"),
        ("upgrade: { component: python, to: 3.10 }", "in quotes"),
        ("runtimes: { jdk: '>=17' }", "`jdk` is no runtime"),
        ("rules: [../x.yml]", "inside the pack"),
    ] {
        let folder = Folder::new([("pack/pack.yml", manifest), ("pack/rule.yml", &rule("a", "b"))]);
        let stderr = folder.portwright("scan --pack pack").exits(2).stderr;
        assert!(stderr.contains(cause), "{manifest}: {stderr}");
    }
}

#[test]
fn a_pack_from_git_is_pinned_and_cached() {
    let origin = Folder::new([("good/rule.yml", &*rule("a", "b")), ("prying/pack.yml", "include: [../..]")]);
    origin.commit();
    let pinned = format!("file://{}#{}", origin.path().display(), origin.git("rev-parse HEAD").text().trim());
    origin.write("good/rule.yml", rule("a", "moved"));
    origin.commit();
    let (folder, cache) = (Folder::new([("code.py", "a()\n")]), Folder::new::<&str, &str>([]));
    let run = |pack: &str| {
        Ran::of(
            folder
                .command(env!("CARGO_BIN_EXE_portwright"))
                .env("XDG_CACHE_HOME", cache.path())
                .args(["rewrite", "--pack", pack]),
        )
    };
    let unknown = format!("file://{}#{}", origin.path().display(), "0".repeat(40));
    assert!(run(&unknown).exits(2).stderr.contains("no commit"));
    assert!(run(&format!("{pinned}:good")).exits(0).text().ends_with("+b()\n"));
    drop(origin);
    assert!(run(&format!("{pinned}:good")).exits(0).text().ends_with("+b()\n"));
    assert!(run(&format!("{pinned}:prying")).exits(2).stderr.contains("outside its repository"));
    let stderr = run("https://me:secret@example.invalid/pack.git#main").exits(2).stderr;
    assert!(stderr.contains("must be pinned") && !stderr.contains("secret"), "{stderr}");
}

#[test]
fn a_pack_takes_single_rules_of_others_with_arguments() {
    let rules = "{ id: rename, language: python, rule: { pattern: <<old>>() }, fix: new() }\n---\n\
        { id: other, language: python, rule: { pattern: kept() }, fix: lost() }";
    let manifest = |id: &str| {
        let taken = |old: &str| format!("{{ pack: ../shared, only: [{id}], with: {{ old: {old} }} }}");
        format!("include: [{}, {}, {{ pack: python3, only: [not-equal] }}]", taken("a"), taken("b"))
    };
    let folder = Folder::new([
        ("shared/pack.yml", "parameters: { old: {} }"),
        ("shared/rules.yml", rules),
        ("mine/pack.yml", &manifest("rename")),
        ("wrong/pack.yml", &manifest("renam")),
        ("code/a.py", "x = a() <> b(), kept(), 0777\n"),
    ]);
    folder.portwright("rewrite code --pack mine --write").exits(0);
    assert_eq!(folder.text("code/a.py"), "x = new() != new(), kept(), 0777\n");
    assert!(folder.portwright("rewrite code --pack wrong").exits(2).stderr.contains("did you mean `rename`"));
}
