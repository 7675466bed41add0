use portwright_agent::Settings;
use portwright_agent::host::sandbox;
use portwright_agent::migration::Request;
use portwright_agent::packs::OfRepository;
use portwright_agent::secrets::Secrets;
use portwright_agent::workspace::{Source, Workspace};

use crate::repository::Repository;

pub fn clone_of(repository: &Repository) -> Workspace {
    Workspace::new(Source::named(&repository.name()).unwrap(), None, &repository.beside("work")).unwrap()
}

pub fn commit_in(workspace: &Workspace, path: &str, text: &str) -> String {
    std::fs::write(workspace.project().join(path), text).unwrap();
    workspace.commit(&[path.to_owned()], "Change").unwrap()
}

fn refusal(repository: &Repository, name: &str, change: impl FnOnce(&mut Settings)) -> String {
    let mut settings =
        Settings { cache: repository.beside("cache"), sandbox: Some(sandbox::Kind::None), ..Settings::default() };
    change(&mut settings);
    let request = Request { repository: name.to_owned(), target: "java17".parse().unwrap(), base: None, settings };
    format!("{:#}", portwright_agent::migrate(request, &|_, _| {}).unwrap_err())
}

#[track_caller]
fn assert_says(message: String, advice: &str) {
    assert!(message.contains(advice), "{message}");
}

#[test]
fn bad_input_is_told_what_to_do() {
    let repository = Repository::new(&[("service/pom.xml", "<project/>")]);
    let refused = || refusal(&repository, &repository.name(), |_| {});
    assert_says(refusal(&repository, "no/such/folder", |_| {}), "neither a folder nor a git URL");
    std::fs::create_dir(repository.beside("plain")).unwrap();
    assert_says(refusal(&repository, repository.beside("plain").to_str().unwrap(), |_| {}), "git init");
    assert_says(refused(), "try --folder service");
    assert_says(
        refusal(&repository, &repository.name(), |settings| settings.folder = Some("../x".into())),
        "inside the repository",
    );
    assert_says(
        refusal(&repository, &repository.name(), |settings| settings.folder = Some("gone".into())),
        "has no folder gone",
    );
    assert_says(
        refusal(&repository, &repository.name(), |settings| settings.packs = vec!["junit9".into()]),
        "the packs are",
    );
    assert_says(
        refusal(&repository, &repository.name(), |settings| settings.branch = Some("a..b".into())),
        "name of a branch",
    );

    repository.git("branch portwright/java17");
    assert_says(refused(), "name another with --branch");
    repository.write("service/pom.xml", "<project></project>");
    assert_says(refused(), "commit or stash");
}

#[test]
fn the_branch_comes_back_and_the_checkout_stays_as_it_was() {
    let repository = Repository::new(&[("a.txt", "one\n"), (".gitignore", "*.lock\n")]);
    repository.write("untracked.txt", "mine");
    let state = || {
        (
            std::fs::read(repository.path().join(".git/index")).unwrap(),
            repository.git("symbolic-ref HEAD"),
            repository.git("rev-parse HEAD"),
        )
    };
    let before = state();
    for text in ["first run", "second run"] {
        let workspace = clone_of(&repository);
        workspace.refresh_copy().unwrap();
        std::fs::write(workspace.copied_project().join("a.txt"), "build output").unwrap();
        let head = commit_in(&workspace, "ignored.lock", text);
        workspace.bundle("portwright/java17", &repository.beside("branch.bundle")).unwrap();
        workspace.deliver("portwright/java17", &repository.beside("branch.bundle")).unwrap();
        assert_eq!(repository.git("rev-parse portwright/java17"), head);
        assert_eq!(repository.git("diff --name-only main portwright/java17"), "ignored.lock");
    }
    assert_eq!(state(), before);
    assert_eq!(repository.git("status --short"), "?? untracked.txt");
    assert!(!repository.beside("work").exists());
}

#[test]
fn a_branch_that_a_person_has_worked_on_is_not_replaced() {
    let repository = Repository::new(&[("a.txt", "one\n")]);
    let workspace = clone_of(&repository);
    commit_in(&workspace, "a.txt", "two\n");
    workspace.bundle("portwright/java17", &repository.beside("branch.bundle")).unwrap();
    let deliver = || workspace.deliver("portwright/java17", &repository.beside("branch.bundle"));
    deliver().unwrap();
    repository.git("switch -q portwright/java17");
    assert_says(deliver().unwrap_err().to_string(), "checked out");
    repository.commit(&[("b.txt", "mine")]);
    repository.git("switch -q main");
    assert_says(deliver().unwrap_err().to_string(), "not Portwright's");
    assert_eq!(repository.git("show portwright/java17:b.txt"), "mine");
}

#[test]
fn submodules_and_inner_folders_are_cloned() {
    let library = Repository::new(&[("shared.txt", "shared")]);
    let repository = Repository::new(&[("app/main.txt", "main")]);
    repository.git(&format!("submodule add -q {} app/library", library.name()));
    repository.commit(&[]);
    let source = Source::named(&format!("{}/app", repository.name())).unwrap();
    let workspace = Workspace::new(source, None, &repository.beside("work")).unwrap();
    workspace.refresh_copy().unwrap();
    assert_eq!(std::fs::read_to_string(workspace.copied_project().join("library/shared.txt")).unwrap(), "shared");
    assert_eq!(workspace.tracked().unwrap(), ["library/shared.txt", "main.txt"]);
    let head = commit_in(&workspace, "main.txt", "changed");
    assert_eq!(workspace.changed_paths(&workspace.base, &head).unwrap(), ["main.txt"]);
}

#[test]
fn a_submodule_that_cannot_be_fetched_is_left_empty_and_named() {
    let repository = Repository::new(&[("main.txt", "main")]);
    let modules = format!("[submodule \"theme\"]\npath = theme\nurl = {}\n", repository.beside("gone").display());
    repository.commit(&[(".gitmodules", &modules)]);
    repository.git(&format!("update-index --add --cacheinfo 160000,{},theme", "1".repeat(40)));
    repository.git("commit -q -m theme");
    let workspace =
        Workspace::new(Source::named(&repository.name()).unwrap(), None, &repository.beside("work")).unwrap();
    commit_in(&workspace, "main.txt", "changed");
    workspace.switch(&workspace.base).unwrap();
    assert!(workspace.tracked().unwrap().contains(&"main.txt".to_owned()));
    assert_says(workspace.missing_submodules().concat(), "the submodule theme is left empty: git submodule failed");
}

#[test]
fn a_url_is_cloned_at_any_branch() {
    let repository = Repository::new(&[("a.txt", "main")]);
    repository.git("switch -q -c release");
    repository.commit(&[("a.txt", "release")]);
    repository.git("switch -q main");
    for (base, text) in [(None, "main"), (Some("release"), "release")] {
        let source = Source::named(&format!("file://{}", repository.name())).unwrap();
        let workspace = Workspace::new(source, base, &repository.beside("work")).unwrap();
        assert_eq!((workspace.read("a.txt").as_deref(), workspace.base_branch.as_deref()), (Some(text), Some(text)));
    }
}

#[test]
fn a_repository_chooses_its_build_and_nothing_else() {
    let written = indoc::indoc! {r#"
        packs = "junit5"
        [migrate]
        test = "make check"
        build = "make"
        sandbox = "none"
        network = true
        env = ["GITHUB_TOKEN"]
        pr = true
        max-minutes = 900
        trace-endpoint = "http://127.0.0.1:1"
    "#};
    let mut settings = Settings { build: Some("mine".into()), ..Settings::default() };
    let mut ignored = settings.take_from_repository(format!("\u{feff}{}", written.replace('\n', "\r\n"))).unwrap();
    ignored.sort();
    assert_eq!(ignored, ["env", "max-minutes", "network", "pr", "sandbox", "trace-endpoint"]);
    let expected = Settings {
        build: Some("mine".into()),
        test: Some("make check".into()),
        repository_packs: OfRepository { packs: vec!["junit5".into()], ..Default::default() },
        ..Settings::default()
    };
    assert_eq!(format!("{settings:?}"), format!("{expected:?}"));
}

#[test]
fn secrets_are_masked_by_name_and_in_urls() {
    let mut secrets = Secrets::default();
    secrets.add_setting("NEXUS_PASSWORD", "correct-horse");
    secrets.add_setting("PIP_INDEX_URL", "https://me:battery-staple@index.example/simple");
    secrets.add_setting("EDITOR", "ordinary");
    assert_eq!(
        secrets.mask("correct-horse battery-staple bWU6YmF0dGVyeS1zdGFwbGU= http://a:b@c/d ordinary"),
        "*** *** *** http://***@c/d ordinary"
    );
}
