//! What a project states of its runtime and its dependencies.

use portwright_engine::Project;
use portwright_engine::ecosystem::Ecosystem::{self, Maven, Npm, Python};
use portwright_engine::ecosystem::{Role, lowest_runtime, statements};

fn pom(level: &str, rest: &str) -> String {
    format!(
        "<project><artifactId>a{level}</artifactId><properties><maven.compiler.source>{level}</maven.compiler.source></properties>{rest}</project>"
    )
}

#[test]
fn each_kind_of_file_states_a_runtime() {
    let workflow = ".github/workflows/ci.yml";
    for (ecosystem, path, text, versions) in [
        (Maven, ".sdkmanrc", "maven=3.9.1\njava=17.0.2-tem\n", "17"),
        (Maven, ".tool-versions", "nodejs 20.1.0\njava temurin-11.0.2+9\n", "11"),
        (Maven, ".java-version", "1.8\r\n", "8"),
        (Maven, ".travis.yml", "jdk:\n  - oraclejdk8\n  - openjdk11\nscript: mvn\n", "8 11"),
        (Maven, workflow, "java: [ '11', 17 ]\njava-version: ${{ matrix.java }}\n# java: 6\n", "11 17"),
        (Maven, "Dockerfile", "FROM maven:3.8-eclipse-temurin-17 AS b\nFROM openjdk:11-jre\n", "17 11"),
        (Python, "pyproject.toml", "[project]\nrequires-python = \">=3.8.1,<4\"\n", "3.8"),
        (Python, "pyproject.toml", "[tool.poetry.dependencies]\npython = \"^3.9\"\n", "3.9"),
        (Python, "setup.py", "setup(python_requires='>=2.7, !=3.0.*', classifiers=[':: Python :: 3.7'])", "2.7 3.7"),
        (Python, "tox.ini", "[tox]\nenvlist = py{38,310}-a,\n  py27, pypy3\n", "3.8 3.10 2.7"),
        (Python, workflow, "python-version:\r\n  - '3.10'\r\n  - pypy-3.7\r\n  - 3.11\r\n", "3.10 3.11"),
        (Python, "runtime.txt", "python-3.9.7", "3.9"),
        (Npm, "package.json", r#"{"engines": {"node": "^18.17 || >=20"}, "volta": {"node": "20.1.0"}}"#, "18 20"),
        (Npm, ".nvmrc", "lts/iron\n", "20"),
        (Npm, "Dockerfile", "FROM --platform=linux/amd64 node:22-alpine\n", "22"),
        (Npm, "examples/Dockerfile", "FROM node:8\n", ""),
    ] {
        let found = statements(&Project::in_memory([(path, text)]), ecosystem);
        assert_eq!(Vec::from_iter(found.into_iter().map(|it| it.version)).join(" "), versions, "{text}");
    }
}

#[test]
fn the_lowest_runtime_builds_every_module_that_the_build_takes_in() {
    let (root, inner, stray) = (pom("1.8", "<modules><module>b</module></modules>"), pom("11", ""), pom("21", ""));
    let files = [("pom.xml", &*root), ("b/pom.xml", &inner), ("c/pom.xml", &stray), (".java-version", "17")];
    assert_eq!(lowest_runtime(&Project::in_memory(files), Maven).unwrap(), "11");
}

fn raised(ecosystem: Ecosystem, path: &str, text: &str) -> String {
    let found = ecosystem.requirements(&Project::in_memory([(path, text)]));
    let edit = found.iter().find(|it| it.name == "my-lib").expect(text).raise("2.3.1").unwrap();
    edit.map_or(text.to_owned(), |edit| {
        format!("{}{}{}", &text[..edit.range.start], edit.replacement(text), &text[edit.range.end..])
    })
}

#[test]
fn a_range_is_raised_in_its_own_style() {
    for (path, frame, before, after) in [
        ("requirements.txt", "a\r\nMy_Lib§  # why\r\n", "==1.2", "==2.3.1"),
        ("requirements/dev.txt", "my-lib[x]§; python_version>'3'\n", "", ">=2.3.1"),
        ("requirements.txt", "my-lib§\n", " >= 1.2, < 2, !=1.5", " >= 2.3.1, < 3"),
        ("requirements.txt", "my-lib§\n", "~=1.2", "~=2.3"),
        ("requirements.txt", "my-lib§\n", ">=2.4", ">=2.4"),
        ("setup.py", "REQUIRES = ['my.lib§']\nsetup(name='my-lib', install_requires=REQUIRES)\n", "<2", ">=2.3.1,<3"),
        ("setup.cfg", "[options]\ninstall_requires =\n  a\n  my-lib§\n", ">1,<5", ">=2.3.1,<5"),
        ("pyproject.toml", "[project]\ndependencies = [\"my-lib (§)\"]\n", "==1.*", "==2.*"),
        ("pyproject.toml", "[tool.poetry.dependencies]\nmy-lib = { version = \"§\" }\n", "^1.2", "^2.3.1"),
        ("Pipfile", "[packages]\nmy-lib = \"§\"\n", "*", ">=2.3.1"),
        ("package.json", r#"{"devDependencies": {"my-lib": "§"}}"#, "~1.2.0", "~2.3.1"),
        ("package.json", r#"{"dependencies": {"my-lib": "§"}}"#, "^0.9 || ^1", "^2.3.1"),
    ] {
        let ecosystem = if path == "package.json" { Npm } else { Python };
        assert_eq!(raised(ecosystem, path, &frame.replace('§', before)), frame.replace('§', after));
    }
}

#[test]
fn a_lock_gives_the_release() {
    let (npm, poetry) = (r#"{"dependencies": {"a": "^1.0.0"}}"#, "[tool.poetry.dependencies]\nA = \"^1\"\n");
    for (ecosystem, manifest, lock) in [
        (
            Npm,
            ("package.json", npm),
            ("package-lock.json", r#"{"packages": {"node_modules/a": {"version": "1.4.0"}}}"#),
        ),
        (
            Npm,
            ("package.json", npm),
            ("yarn.lock", "a@^0.1.0:\n  version \"0.1.0\"\n\na@^1.0.0, a@^1.1.0:\n  version \"1.4.0\"\n"),
        ),
        (
            Npm,
            ("package.json", npm),
            ("pnpm-lock.yaml", "dependencies:\n  a:\n    specifier: ^1.0.0\n    version: 1.4.0(b@2.0.0)\n"),
        ),
        (Python, ("pyproject.toml", poetry), ("poetry.lock", "[[package]]\nname = \"a\"\nversion = \"1.4.0\"\n")),
    ] {
        let found = ecosystem.requirements(&Project::in_memory([manifest, lock]));
        assert_eq!(found[0].version.as_deref(), Some("1.4.0"), "{}", lock.0);
    }
}

#[test]
fn a_published_package_is_a_library() {
    for (path, text, role) in [
        ("package.json", r#"{"name": "a", "main": "a.js"}"#, Role::Library),
        ("package.json", r#"{"name": "a", "main": "a.js", "scripts": {"start": "node ."}}"#, Role::Application),
        ("package.json", r#"{"name": "a", "files": [], "private": true}"#, Role::Application),
        ("setup.py", "setup(name='a')", Role::Library),
        ("setup.py", "setup(classifiers=['Private :: Do Not Upload'])", Role::Application),
        ("a.py", "", Role::Application),
    ] {
        assert_eq!(Role::of(&Project::in_memory([(path, text)])), role, "{text}");
    }
}
