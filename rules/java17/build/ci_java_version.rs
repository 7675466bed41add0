//! The JDKs that CI installs: GitHub Actions, Travis, JitPack, Azure Pipelines and CodeBuild.

use std::ops::Range;

use portwright_engine::base::version::java_level;
use portwright_engine::language::YAML;
use portwright_engine::rule::example::Example;
use portwright_engine::{Change, Edit, File, Literals, Meta, Node, Refusal, Safety};

use super::rule::{Check, FileVisit, ReleaseRule};

/// In lower case, and without `-` and `_`.
const KEYS: [&str; 5] = ["java", "jdk", "javaversion", "jdkversion", "jdkversionoption"];

/// Sources of JDKs that have no later one, or where the step names the very file.
const ENDED: [&str; 5] = ["adopt-openj9", "jdkfile", "jdkFile", "LocalDirectory", "AzureStorage"];

pub(super) fn rule(release: u32) -> ReleaseRule {
    let step = |level: &str| {
        format!(
            "steps:\n  - name: Set up JDK {level}\n    uses: actions/setup-java@v4\n    with:\n      java-version: '{level}'"
        )
    };
    let workflow = ".github/workflows/build.yml";
    let meta = Meta::new("ci-java-version", Safety::Review, &format!("CI must build with Java {release}."))
        .corner("CI must offer this JDK. It no longer builds with older ones, which cannot compile the code.")
        .phase(super::PHASE)
        .example(Example::rewrites(&step("1.8"), &step(&release.to_string())).at(workflow))
        .example(
            Example::rewrites("matrix:\n  java: [8, 11, 40]", &format!("matrix:\n  java: [{release}, 40]"))
                .at(workflow),
        )
        .example(
            Example::rewrites(
                "jdk:\n  - oraclejdk8\n  - openjdk11\nscript: mvn test",
                &format!("jdk:\n  - openjdk{release}\nscript: mvn test"),
            )
            .at(".travis.yml"),
        )
        .example(Example::rewrites("java: openjdk8", &format!("java: corretto{release}")).at("buildspec.yml"))
        .example(Example::leftover("with:\n  distribution: adopt-openj9\n  java-version: 8").at(workflow))
        .example(Example::leftover("test-8:\n  java-version: 8\ntest-11:\n  java-version: 11").at(workflow))
        .example(Example::unchanged("java-version: ${{ matrix.java }}").at(workflow))
        .example(Example::leftover("with:\n\tjava-version: [8").at(workflow))
        .example(Example::leftover("java: [8, 11]\nif: matrix.java == '8'").at(workflow));
    ReleaseRule {
        meta,
        release,
        check: Check::Files {
            applies,
            literals: Literals::any_text(["java", "jdk", "JAVA", "JDK", "JavaTool"]),
            check,
        },
    }
}

fn applies(file: &File) -> bool {
    let is_ci =
        [".github/workflows/", ".github/actions/", ".circleci/"].iter().any(|folder| file.path().contains(folder))
            || ["travis", "jitpack", "azure-pipelines", "buildspec", "gitlab-ci"]
                .iter()
                .any(|word| file.name().contains(word));
    is_ci && file.language() == Some(YAML)
}

/// One JDK, such as `'1.8'` or `oraclejdk8`.
struct Jdk<'t> {
    /// The value, or the entry of a list.
    node: Node<'t>,
    /// Without quotes.
    range: Range<usize>,
    vendor: &'static str,
    level: u32,
}

impl<'t> Jdk<'t> {
    fn read(node: Node<'t>) -> Option<Self> {
        let scalar = if node.kind() == "block_sequence_item" { node.named_child(0)? } else { node };
        let content = scalar.text().trim_matches(['"', '\'']);
        let start = scalar.start() + (scalar.text().len() - content.len()) / 2;
        let vendor =
            ["oraclejdk", "openjdk", "corretto"].into_iter().find(|vendor| content.starts_with(vendor)).unwrap_or("");
        let level = java_level(&content[vendor.len()..]).filter(|_| !content.contains([':', ' ', '\n']))?;
        Some(Self { node, range: start..start + content.len(), vendor, level })
    }
}

fn check(visit: &mut FileVisit) {
    let Ok(tree) = visit.file.tree() else { return };
    let (release, text, file) = (visit.release, visit.text, visit.file.id());
    if let Some(error) = tree.errors().next() {
        let reason = format!("this is not valid YAML, so see for yourself that it installs Java {release}");
        return visit.report(error.start()..error.start(), Err(Refusal::new("syntax-error", reason)));
    }
    for pair in tree.root().descendants().filter(|node| matches!(node.kind(), "block_mapping_pair" | "flow_pair")) {
        let (Some(key), Some(value)) = (pair.field("key"), pair.field("value")) else { continue };
        let name = key.text().to_ascii_lowercase().replace(['-', '_'], "");
        let is_of_azure =
            name == "versionspec" && step_of(pair).is_some_and(|step| step.text().contains("JavaToolInstaller"));
        if !KEYS.contains(&&*name) && !is_of_azure {
            continue;
        }
        let list = value.named_child(0).filter(|list| list.kind().ends_with("_sequence"));
        let jdks: Vec<_> = list
            .map_or(vec![value], |list| list.named_children().collect())
            .into_iter()
            .filter_map(Jdk::read)
            .collect();
        let mut old: Vec<_> = jdks.iter().filter(|jdk| jdk.level < release).collect();
        let Some(first) = old.first().copied() else { continue };
        if let Some(line) = condition(text, key.text(), &old) {
            let reason = format!("`{line}` depends on an old JDK; change it together with this, to {release}");
            visit.report(value.range(), Err(Refusal::new("ci-condition", reason)));
            continue;
        }
        if let Some(variant) = ENDED.iter().find(|variant| pair.parent().is_some_and(|it| it.text().contains(*variant)))
        {
            let reason = format!("`{variant}` has no Java {release}; choose a distribution that has");
            visit.report(value.range(), Err(Refusal::new("ci-distribution", reason)));
            continue;
        }
        let mut change = Change::default();
        if jdks.iter().all(|jdk| jdk.level != release) {
            let vendor = match first.vendor {
                // Azure counts from 1, CodeBuild has only Corretto this late, and Travis no Oracle JDK.
                _ if name == "jdkversionoption" => "1.",
                "openjdk" if visit.file.name().contains("buildspec") => "corretto",
                "oraclejdk" => "openjdk",
                vendor => vendor,
            };
            change = change.and(Edit::text(file, first.range.clone(), format!("{vendor}{release}")));
            change = change.and(Change::from_iter(step_title(pair, first.level, release)));
            old.remove(0);
        }
        let dropped: Vec<_> = old.iter().map(|jdk| jdk.node).collect();
        change.edits.extend(match list.map(Node::kind) {
            Some("flow_sequence") => Edit::delete_from_list(&dropped),
            _ => dropped
                .iter()
                .map(|item| Edit::text(file, text.line_start(item.start())..text.next_line(item.start()), ""))
                .collect(),
        });
        visit.report(value.range(), Ok(change));
    }
}

/// A line that compares the matrix's JDK with one of `old`, and would silently never hold again.
fn condition<'t>(text: &'t str, key: &str, old: &[&Jdk]) -> Option<&'t str> {
    let names_old = |line: &str| {
        let words = line.split(|character: char| !character.is_ascii_alphanumeric() && character != '.');
        words.into_iter().any(|word| old.iter().any(|jdk| word == &text[jdk.range.clone()]))
    };
    let reads_key = |line: &str| line.contains(&format!("matrix.{key}")) || line.contains("TRAVIS_JDK_VERSION");
    text.lines().map(str::trim).find(|line| reads_key(line) && names_old(line))
}

/// The step among whose `with` or `inputs` this pair is.
fn step_of(pair: Node<'_>) -> Option<Node<'_>> {
    pair.ancestor(&["block_mapping_pair"])?.parent()
}

/// Keeps a step's `name: Set up JDK 8` true.
fn step_title(pair: Node, old: u32, release: u32) -> Option<Edit> {
    let step = step_of(pair)?;
    let title =
        step.named_children().find(|pair| pair.field("key").is_some_and(|key| key.text() == "name"))?.field("value")?;
    let start = title.text().find(|character: char| character.is_ascii_digit())?;
    let number =
        title.text()[start..].split(|character: char| !character.is_ascii_digit() && character != '.').next()?;
    let start = title.start() + start;
    (java_level(number) == Some(old)).then(|| Edit::text(pair.file(), start..start + number.len(), release.to_string()))
}
