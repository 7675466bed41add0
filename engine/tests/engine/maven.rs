//! The model of poms, and the actions on them.

use std::fs;

use indoc::indoc;
use portwright_engine::base::version;
use portwright_engine::build::{Build, Repositories, Scope};
use portwright_engine::{Project, run};

use crate::{build, check_build, codes, pack, rewrite};

/// `artifact` or `artifact:version`, of the group `g`.
fn names(coordinates: &str) -> String {
    let (artifact, version) =
        coordinates.split_once(':').map_or((coordinates, String::new()), |(artifact, version)| {
            (artifact, format!("<version>{version}</version>"))
        });
    format!("<groupId>g</groupId><artifactId>{artifact}</artifactId>{version}")
}

fn pom(coordinates: &str, rest: &str) -> String {
    format!("<project>{}{rest}</project>", names(coordinates))
}

fn parent(coordinates: &str) -> String {
    format!("<parent>{}</parent>", names(coordinates))
}

/// Each entry is coordinates, and after a blank more elements.
fn uses(entries: &[&str]) -> String {
    let entry = |entry: &&str| {
        let (coordinates, rest) = entry.split_once(' ').unwrap_or((entry, ""));
        format!("<dependency>{}{rest}</dependency>", names(coordinates))
    };
    format!("<dependencies>{}</dependencies>", entries.iter().map(entry).collect::<String>())
}

fn manages(entries: &[&str]) -> String {
    format!("<dependencyManagement>{}</dependencyManagement>", uses(entries))
}

/// A project of one pom, with a local repository of these poms, each of which has a jar.
fn with_repository(own: &str, outside: &[(&str, String)]) -> (Project, tempfile::TempDir) {
    let repository = tempfile::tempdir().unwrap();
    for (coordinates, rest) in outside {
        let stem = repository.path().join("g").join(coordinates.replace(':', "/")).join(coordinates.replace(':', "-"));
        fs::create_dir_all(stem.parent().unwrap()).unwrap();
        fs::write(format!("{}.pom", stem.display()), pom(coordinates, rest)).unwrap();
        fs::write(format!("{}.jar", stem.display()), "").unwrap();
    }
    let project = Project::in_memory([("pom.xml", own)]);
    project.supply(Repositories::new(vec![repository.path().to_owned()], Vec::new()));
    (project, repository)
}

fn after(actions: &str, project: &Project) -> String {
    let rules = pack(&format!("{{ id: build, language: build, build: {actions} }}"));
    run::rewrite(project, &[rules], &run::Options::default()).text_of("pom.xml").unwrap().to_string()
}

#[test]
fn versions_are_ordered_as_maven_does() {
    let rising = [
        "1.0-alpha-2",
        "1.0-beta",
        "1.0-M5",
        "1.0-RC1",
        "1.0-SNAPSHOT",
        "1",
        "1.0-sp1",
        "1.0.1",
        "1.9",
        "1.10.0.RELEASE",
    ];
    assert!(rising.windows(2).all(|pair| version::is_below(pair[0], pair[1]) && !version::is_below(pair[1], pair[0])));
    assert!(version::compare("3.24.0-GA", "3.24").is_eq());
    for (range, is_below) in
        [("[1,2)", true), ("[1,2]", false), ("[1,)", false), ("1.+", true), ("2.+", false), ("LATEST", false)]
    {
        assert_eq!(version::is_below(range, "2.0"), is_below, "{range}");
    }
}

#[test]
fn the_classpath_follows_parents_boms_scopes_and_exclusions() {
    let excludes = format!("a <exclusions><exclusion>{}</exclusion></exclusions>", names("excluded"));
    let own = pom("own:1", &(parent("base:1") + &uses(&[&excludes, "t:1 <scope>test</scope>"])));
    let outside = [
        ("base:1", manages(&["bom:${v} <scope>import</scope>"]) + "<properties><v>1</v></properties>"),
        ("bom:1", manages(&["a:${project.version}", "b:2"])),
        ("a:1", uses(&["b:1", "excluded:1", "optional:1 <optional>true</optional>", "hidden:1 <scope>test</scope>"])),
        ("b:2", uses(&["a:9"])),
        ("t:1", uses(&["absent:1"])),
    ];
    let (project, _repository) = with_repository(&own, &outside);
    let build = Build::of(&project);
    let classpath = build.modules()[0].classpath(build);
    let found = classpath.artifacts.iter().map(|found| {
        (
            &*found.dependency.artifact,
            found.dependency.version.as_deref().unwrap(),
            found.dependency.scope,
            found.jar.is_some(),
        )
    });
    let expected = [
        ("a", "1", Scope::Compile, true),
        ("t", "1", Scope::Test, true),
        ("b", "2", Scope::Compile, true),
        ("absent", "1", Scope::Test, false),
    ];
    assert_eq!(found.collect::<Vec<_>>(), expected);
    assert_eq!(classpath.gaps, ["g:absent:1 is not in the local repositories"]);
}

#[test]
fn a_file_belongs_to_the_module_that_compiles_it() {
    let moved = pom("b:1", "<build><testSourceDirectory>${basedir}/../checks</testSourceDirectory></build>");
    let (root, inner) = (pom("root:1", ""), pom("a:1", ""));
    let sources = [
        ("a/src/main/java/A.java", "a", false),
        ("ab/src/B.java", "root", false),
        ("checks/C.java", "b", true),
        ("a/src/test/java/D.java", "a", true),
    ];
    let poms = [("pom.xml", &*root), ("a/pom.xml", &inner), ("b/pom.xml", &moved)];
    let project = Project::in_memory(poms.into_iter().chain(sources.map(|(path, ..)| (path, ""))));
    for (path, artifact, is_test) in sources {
        let file = project.find(path).unwrap();
        let module = Build::of(&project).module_of(file).unwrap();
        assert_eq!((&*module.coordinates().artifact, module.is_test(file)), (artifact, is_test), "{path}");
    }
}

#[test]
fn loops_of_parents_boms_and_properties_end() {
    let looping = parent("own:1")
        + "<properties><v>${v}x</v></properties>"
        + &manages(&["own:1 <scope>import</scope>"])
        + &uses(&["a:${v}"]);
    let project = Project::in_memory([("pom.xml", &*pom("own:1", &looping))]);
    assert_eq!(Build::of(&project).modules()[0].dependencies()[0].version, None);
}

#[test]
fn a_version_is_raised_where_it_is_defined() {
    let top = pom(
        "top:1",
        &(manages(&["a:${a.version}"])
            + "<properties><a.version>${base}</a.version><base> 1 <!-- old --></base></properties>"),
    );
    let child = pom("child", &(parent("top:1") + &uses(&["a", "b:3"])));
    let result = build(
        "[raise-dependency: g:a:2, raise-dependency: g:b:2, raise-dependency: g:c:2]",
        &[("pom.xml", &top), ("child/pom.xml", &child)],
    );
    assert_eq!(result.text_of("pom.xml").unwrap(), top.replace("> 1 <", "> 2 <"));
    assert_eq!(result.text_of("child/pom.xml").unwrap(), child);
}

#[test]
fn a_property_that_another_group_uses_stays() {
    let stranger = "<build><plugins><plugin><artifactId>p</artifactId><version>${v}</version></plugin></plugins></build><properties><v>1</v></properties>";
    check_build(
        "[raise-dependency: g:a:2]",
        "pom.xml",
        &pom("x:1", &(uses(&["a:${v}"]) + stranger)),
        &pom("x:1", &(uses(&["a:2"]) + stranger)),
    );
}

#[test]
fn pins_and_unknown_versions_are_leftovers() {
    for (rest, code) in
        [(uses(&["a:[1.0]"]), "pinned-version"), (parent("absent:1") + &uses(&["a"]), "unknown-version")]
    {
        let result = build("[raise-dependency: g:a:2]", &[("pom.xml", &pom("x:1", &rest))]);
        assert_eq!((codes(&result), result.edits.len()), (vec![code], 0));
    }
}

#[test]
fn an_outside_parent_is_overridden_by_its_property_and_a_bom_by_a_version() {
    let outside = [("base:1", manages(&["a:${a.version}"]) + "<properties><a.version>1</a.version></properties>")];
    let (project, _repository) = with_repository(&pom("x", &(parent("base:1") + &uses(&["a"]))), &outside);
    let expected = parent("base:1") + "<properties><a.version>2</a.version></properties>" + &uses(&["a"]);
    assert_eq!(after("[raise-dependency: g:a:2]", &project), pom("x", &expected));

    let import = manages(&["base:1 <scope>import</scope>"]);
    let (project, _repository) = with_repository(&pom("x:1", &(import.clone() + &uses(&["a"]))), &outside);
    assert_eq!(after("[raise-dependency: g:a:2]", &project), pom("x:1", &(import + &uses(&["a:2"]))));
}

#[test]
fn a_level_in_an_outside_parents_execution_is_not_half_overridden() {
    let execution =
        "<execution><id>default-compile</id><configuration><release>9</release></configuration></execution>";
    let plugin = format!("<artifactId>maven-compiler-plugin</artifactId><executions>{execution}</executions>");
    let outside = [("base:1", format!("<build><plugins><plugin>{plugin}</plugin></plugins></build>"))];
    let own = pom("x", &parent("base:1"));
    let (project, _repository) = with_repository(&own, &outside);
    assert_eq!(after("[raise-java-level: 17]", &project), own);
}

#[test]
fn an_added_dependency_keeps_what_the_build_says() {
    let before = manages(&["managed:1"]) + &uses(&["kept:1", "narrow:1 <scope>test</scope>"]);
    let after = manages(&["managed:1"]) + &uses(&["kept:1", "narrow:1 <scope>compile</scope>", "managed"]);
    let actions = "[add-dependency: g:kept:2 test, add-dependency: g:narrow:2, add-dependency: g:managed:2]";
    check_build(actions, "pom.xml", &pom("x:1", &before), &pom("x:1", &after));
}

#[test]
fn dependencies_are_removed_and_replaced() {
    let (before, after) =
        (uses(&["gone:1", "old:1 <scope>test</scope>"]), uses(&["new:2 <scope>test</scope>", "added:1"]));
    let actions =
        "[remove-dependency: g:gone, replace-dependency: { from: g:old, to: g:new:2 }, add-dependency: g:added:1]";
    check_build(actions, "pom.xml", &pom("x:1", &before), &pom("x:1", &after));
}

#[test]
fn a_dependency_that_replaces_itself_stays_and_gets_the_version() {
    let (before, after) = (uses(&["one:${shared}", "two:${shared}"]), uses(&["one:2", "two:${shared}"]));
    let actions = "[replace-dependency: { from: g:one, to: g:one:2 }]";
    check_build(actions, "pom.xml", &pom("x:1", &before), &pom("x:1", &after));
}

#[test]
fn new_elements_follow_the_layout_whether_one_change_asks_or_many() {
    let before = "<project>\n  <artifactId>x</artifactId> <!-- us -->\n  <dependencies/>\n</project>\n";
    let after = indoc! {"
        <project>
          <artifactId>x</artifactId> <!-- us -->
          <properties>
            <a>1 &amp; 2</a>
            <argLine>-ea</argLine>
          </properties>
          <dependencies>
            <dependency>
              <groupId>g</groupId>
              <artifactId>a</artifactId>
              <version>1</version>
            </dependency>
          </dependencies>
          <build>
            <plugins>
              <plugin>
                <groupId>g</groupId>
                <artifactId>p</artifactId>
                <version>1</version>
                <configuration>
                  <archive>
                    <index>true</index>
                  </archive>
                </configuration>
              </plugin>
            </plugins>
          </build>
        </project>
    "};
    let actions = [
        "set-property: { name: a, value: 1 & 2 }",
        "add-test-jvm-arguments: [-ea]",
        "add-dependency: g:a:1",
        "add-dependency: g:a:1",
        "add-plugin: g:p:1",
        "configure-plugin: { plugin: g:p, key: archive/index, value: true }",
    ];
    let windows = |text: &str| text.replace('\n', "\r\n").replace("  ", "\t");
    check_build(&format!("[{}]", actions.join(", ")), "pom.xml", &windows(before), &windows(after));
    let rules: String = actions
        .iter()
        .enumerate()
        .map(|(id, action)| format!("{{ id: r{id}, language: build, build: [{action}] }}\n---\n"))
        .collect();
    assert_eq!(rewrite(pack(&rules), &[("pom.xml", before)]).text_of("pom.xml").unwrap(), after);
}

fn surefire(inside: &str) -> String {
    pom(
        "x:1",
        &format!(
            "<build><plugins><plugin><artifactId>maven-surefire-plugin</artifactId>{inside}</plugin></plugins></build>"
        ),
    )
}

#[test]
fn jvm_arguments_join_those_that_are_there() {
    let line = |line: &str| surefire(&format!("<configuration><argLine>{line}</argLine></configuration>"));
    let actions = "[add-test-jvm-arguments: [--add-opens=a/b=ALL-UNNAMED, -ea]]";
    check_build(
        actions,
        "pom.xml",
        &line("@{argLine} --add-opens a/b=ALL-UNNAMED"),
        &line("@{argLine} --add-opens a/b=ALL-UNNAMED -ea"),
    );
}

#[test]
fn the_junit_platform_needs_a_later_surefire_without_a_provider() {
    let before = surefire(&format!("<version>2.18</version>{}", uses(&["surefire-junit47:2.18"])));
    check_build("[use-junit-platform]", "pom.xml", &before, &surefire("<version>2.22.2</version>"));
    check_build("[use-junit-platform]", "pom.xml", &surefire(""), &surefire("<version>2.22.2</version>"));
    check_build(
        "[use-junit-platform]",
        "pom.xml",
        &surefire("<version>2.22.0</version>"),
        &surefire("<version>2.22.0</version>"),
    );
}

#[test]
fn the_level_is_raised_in_every_profile_that_can_be_active() {
    let profile = |jdk: &str, level: &str| {
        format!(
            "<profile><activation><jdk>{jdk}</jdk></activation><properties><maven.compiler.release>{level}</maven.compiler.release></properties></profile>"
        )
    };
    let with =
        |modern| pom("x:1", &format!("<profiles>{}{}</profiles>", profile("[9,11)", "8"), profile("[11,)", modern)));
    check_build("[raise-java-level: 17]", "pom.xml", &with("8"), &with("17"));
    check_build("[raise-java-level: 17]", "pom.xml", &with("21"), &with("21"));
}
