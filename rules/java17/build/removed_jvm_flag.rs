//! Options with which the new JVM does not start. Each of them was given to the JDKs to see that.

use std::ops::Range;
use std::sync::LazyLock;

use portwright_engine::rule::example::Example;
use portwright_engine::{Edit, File, Literals, Meta, Refusal, Safety, Text};
use regex::Regex;

use super::old_versions::jdks_up_to;
use super::rule::{Check, FileVisit, ReleaseRule, is_comment};

static FLAG: LazyLock<Regex> = LazyLock::new(|| {
    let value = r"(?:=(?:\$\{[-\w.:]*\}|[-\w.%$])*)?";
    let others = r"-(?<option>Xincgc|Xconcgc|d64|Xnoagent|Xfuture|noasyncgc)\b|(?<paths>-Xbootclasspath/p:|-Djava\.(?:endorsed|ext)\.dirs=)";
    let modules = r"--add-modules[= ](?:,?java\.(?:xml\.bind|xml\.ws(?:\.annotation)?|activation|corba|transaction|se\.ee))+(?<more>,)?";
    Regex::new(&format!(r"(?-u)(?:-J)?(?:-XX:[+-]?(?<name>\w+){value}|{others}|{modules})"))
        .expect("the pattern is fixed")
});

pub(super) fn rule(release: u32) -> ReleaseRule {
    let meta =
        Meta::new("removed-jvm-flag", Safety::Review, &format!("Java {release} does not start with this option."))
            .corner("The JVM then uses its default collector, and `-Xlog` must say what a removed logging option said.")
            .phase(super::PHASE)
            .example(
                Example::rewrites(
                    "java -XX:MaxPermSize=256m -Xmx1g \\\n  -XX:+UseConcMarkSweepGC \\\n  -jar app.jar",
                    "java -Xmx1g \\\n  -jar app.jar",
                )
                .at("run.sh"),
            )
            .example(
                Example::rewrites(
                    "test {\n  jvmArgs '-ea', '-XX:PermSize=64m', '-XX:+UseParNewGC'\n  jvmArgs '-d64'\n}",
                    "test {\n  jvmArgs '-ea'\n}",
                )
                .at("build.gradle"),
            )
            .example(
                Example::rewrites(
                    "<a>\n  <jvmArg>-Xincgc</jvmArg>\n  <argLine>-XX:+AggressiveOpts -ea</argLine>\n</a>",
                    "<a>\n  <argLine>-ea</argLine>\n</a>",
                )
                .at("pom.xml"),
            )
            .example(
                Example::rewrites(
                    "CMD [\"java\", \"-XX:+UseParallelOldGC\", \"App\"]",
                    "CMD [\"java\", \"-XX:+UseParallelGC\", \"App\"]",
                )
                .at("Dockerfile"),
            )
            .example(Example::unchanged("# -XX:MaxPermSize=256m\njava -XX:+UseG1GC App").at("run.sh"))
            .example(Example::leftover("java -Djava.ext.dirs=lib App").at("run.sh"));
    let literals = Literals::any_text([
        "-XX:",
        "-Xincgc",
        "-Xconcgc",
        "-d64",
        "-Xnoagent",
        "-Xfuture",
        "-noasyncgc",
        "-Xbootclasspath/p",
        "-Djava.e",
        "--add-modules",
    ]);
    ReleaseRule { meta, release, check: Check::Files { applies, literals, check } }
}

fn applies(file: &File) -> bool {
    const ENDINGS: [&str; 13] = [
        ".sh",
        ".bash",
        ".bat",
        ".cmd",
        ".ps1",
        ".yml",
        ".yaml",
        ".gradle",
        ".gradle.kts",
        ".conf",
        ".service",
        ".vmoptions",
        ".env",
    ];
    const NAMES: [&str; 9] = [
        "pom.xml",
        "build.xml",
        "gradle.properties",
        "jvm.config",
        "jvm.options",
        ".jvmopts",
        "Procfile",
        "Jenkinsfile",
        "Makefile",
    ];
    NAMES.contains(&file.name())
        || ENDINGS.iter().any(|ending| file.name().ends_with(ending))
        || super::docker_image::is_dockerfile(file)
}

fn check(visit: &mut FileVisit) {
    let text = visit.text;
    for found in FLAG.captures_iter(text) {
        let (range, name) = (found.get_match().range(), found.name("name").or(found.name("option")));
        let is_listed = |name: &str| {
            jdks_up_to(visit.release).any(|jdk| jdk.removed_flags.split_whitespace().any(|gone| gone == name))
        };
        let is_gone = name.is_none_or(|name| name.as_str().contains("CMS") || is_listed(name.as_str()));
        let is_word = !text[..range.start].ends_with(char::is_alphanumeric);
        if !is_gone || !is_word || is_comment(visit.text, range.start) {
            continue;
        }
        let flag = &text[range.clone()];
        if found.name("paths").or(found.name("more")).is_some() {
            let reason = format!("the JVM no longer takes `{flag}…`; put what it names on the classpath");
            visit.report(range, Err(Refusal::new("removed-jvm-flag", reason)));
        } else if flag.ends_with("+UseParallelOldGC") && !text.contains("+UseParallelGC") {
            visit.replace(range, Ok(flag.replace("Old", "")));
        } else if let Some((start, fraction)) = flag.split_once("RAMFraction=") {
            let share = fraction.parse::<u8>().ok().filter(|&parts| parts > 0).map(|parts| 100.0 / f32::from(parts));
            let refusal =
                || Refusal::new("removed-jvm-flag", format!("the JVM no longer takes `{flag}`; give a RAMPercentage"));
            visit.replace(range, share.map(|share| format!("{start}RAMPercentage={share:.1}")).ok_or_else(refusal));
        } else {
            // Taking one entry from a list changes how its neighbour must be taken, so that waits for the next pass.
            let line = text.line_start(range.start)..text.next_line(range.end);
            let edit = Edit::text(visit.file.id(), extent(text, range.clone()), "").claiming(line);
            visit.report(range, Ok(edit.into()));
        }
    }
}

/// The flag with what is there only for it: its quotes, comma, element or line.
fn extent(text: &Text, mut range: Range<usize>) -> Range<usize> {
    static ALONE: LazyLock<Regex> = LazyLock::new(|| {
        let element = r"<(?:jvmArg|jvmFlag|arg|argument|compilerArg|option)></\w+>|<jvmarg value= */>";
        Regex::new(&format!(r"(?-u)^(?:-|\\|\^|,|{element}|jvmArgs(?:\(\)| \+?= \[\])?)?$"))
            .expect("the pattern is fixed")
    });
    let blanks = [' ', '\t'];
    let is_quoted =
        ['"', '\''].iter().any(|&quote| text[..range.start].ends_with(quote) && text[range.end..].starts_with(quote));
    let outer = if is_quoted { range.start - 1..range.end + 1 } else { range.clone() };
    let (start, end) = (text.line_start(range.start), text.line_end(range.end));
    let (before, after) =
        (text[start..outer.start].trim_end_matches(blanks), text[outer.end..end].trim_start_matches(blanks));
    let rest = format!("{}{}", before.trim_start(), after.trim_end());
    let previous = text[..start].trim_end();
    match previous.strip_suffix(['\\', '^', ',']) {
        // It ends a command or a list, so the line before must now do so.
        Some(kept) if rest.is_empty() => return kept.trim_end_matches(blanks).len()..end,
        _ if ALONE.is_match(&rest) => return start..text.next_line(end),
        _ => {}
    }
    if is_quoted {
        match (after.strip_prefix(','), before.strip_suffix(',')) {
            (Some(next), _) => return outer.start..end - next.trim_start_matches(blanks).len(),
            (None, Some(earlier)) => return start + earlier.len()..outer.end,
            // A string that is assigned must stay, if empty.
            (None, None) if before.ends_with(['=', ':']) || before.trim().is_empty() => return range,
            (None, None) => range = outer,
        }
    }
    match text[range.end..end].trim_start_matches(blanks) {
        next if next.len() < end - range.end => range.start..end - next.len(),
        _ => text[..range.start].trim_end_matches(blanks).len().max(start)..range.end,
    }
}
