//! The Java resolver against javac, and against a real jar.

#[path = "../../benches/resolver/agreement.rs"]
mod agreement;

use agreement::Verdict;
use portwright_engine::Project;
use portwright_engine::build::Repositories;
use portwright_engine::project::Options;

use crate::common::{Folder, Ran};
use crate::{java_home, program};

/// Every call of the folder gets javac's target, and there are at least `least` of them.
#[track_caller]
fn check_agreement(folder: &Folder, repositories: Repositories, jdk: &str, least: usize) {
    let root = folder.path().canonicalize().unwrap();
    let project = Project::open(&root, &Options { paths: vec![root.clone()], ..Options::default() }).unwrap();
    project.supply(repositories);
    let calls = agreement::compare(&project, &agreement::ask_javac(&project, &java_home(jdk)).unwrap()).unwrap();
    let faults = calls.iter().filter_map(|call| match &call.verdict {
        Verdict::Agrees => None,
        Verdict::Differs(ours) | Verdict::Unknown(ours) => Some(format!("{}: {ours}, not {}", call.place, call.javac)),
        Verdict::Unjudged => Some(format!("{}: does not compile", call.place)),
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
    assert!(calls.len() >= least, "only {} calls", calls.len());
}

#[test]
fn the_corners_of_the_language_resolve_as_in_javac() {
    check_agreement(&Folder::copy_of("tests/runtimes/resolver"), Repositories::default(), "jdk8", 90);
}

#[test]
fn a_dependency_resolves_from_its_jar() {
    let library = "package lib; public class Shelf<T> {
        public class Slot { public Slot(int at) {} public Slot(String name) {} public T item() { return null; } }
        public static <T> Shelf<T> of(T item) { return null; }
        public T find(long at) throws java.io.IOException { return null; }
        public T find(Object key) { return null; } }";
    let cache = Folder::new([("Shelf.java", library), ("lib/shelf/1/shelf-1.pom", "<project/>")]);
    Ran::of(cache.command(program("jdk8", "javac")).args(["-d", ".", "Shelf.java"])).exits(0);
    let classes = ["lib/Shelf.class", "lib/Shelf$Slot.class"];
    Ran::of(cache.command(program("jdk8", "jar")).args(["cf", "lib/shelf/1/shelf-1.jar"]).args(classes)).exits(0);

    let pom =
        "<project><groupId>app</groupId><artifactId>app</artifactId><version>1</version><dependencies><dependency>
        <groupId>lib</groupId><artifactId>shelf</artifactId><version>1</version></dependency></dependencies></project>";
    let source = "import lib.*; class App { void run() throws Exception {
        Shelf.of(\"a\").find(1).length(); Shelf.of(1).new Slot(2); } }";
    let project = Folder::new([("pom.xml", pom), ("src/main/java/App.java", source)]);
    check_agreement(&project, Repositories::new(vec![cache.path().into()], Vec::new()), "jdk8", 5);
}
