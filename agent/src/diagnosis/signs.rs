//! The messages that we know, with root causes before what follows from them.
//!
//! A group named `path`, `line` or `message` fills that field of the diagnostic, and any other becomes a detail.

use std::sync::LazyLock;

use regex::Regex;

use crate::outcome::Class::{self, *};
use crate::text::regex;
use crate::toolchain::jvm::lint;

/// Where a sign means what it says. A test that finds no network, say, tells nothing of the registry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Anywhere,
    /// In the output of a step that failed.
    Build,
    /// In the output of a step that had the network.
    Online,
}

pub struct Sign {
    pub code: &'static str,
    pub class: Class,
    pub scope: Scope,
    pub pattern: Regex,
    /// Whether a traceback stands before it.
    pub is_python: bool,
    /// Whether the first frame after it that is not the JDK's is the culprit.
    pub names_library: bool,
    /// Frameworks catch it, log it, and fail later with something else.
    pub is_swallowed: bool,
    /// The same error on another line has a cause of its own.
    pub is_local: bool,
    /// It counts even on a line that another sign has.
    pub shares_line: bool,
}

impl Sign {
    fn swallowed(self) -> Self {
        Self { is_swallowed: true, ..self }
    }

    fn local(self) -> Self {
        Self { is_local: true, ..self }
    }
}

pub fn named(code: &str) -> Option<&'static Sign> {
    SIGNS.iter().find(|sign| sign.code == code)
}

fn sign(code: &'static str, class: Class, scope: Scope, pattern: &str) -> Sign {
    let pattern = regex(&format!("(?m){pattern}"));
    Sign {
        code,
        class,
        scope,
        pattern,
        is_python: false,
        names_library: false,
        is_swallowed: false,
        is_local: false,
        shares_line: false,
    }
}

fn java_exception(code: &'static str, class: Class, pattern: &str) -> Sign {
    Sign { names_library: true, ..sign(code, class, Scope::Anywhere, pattern) }
}

fn python_exception(code: &'static str, class: Class, pattern: &str) -> Sign {
    Sign { is_python: true, ..sign(code, class, Scope::Anywhere, &format!(r"^(?:E +| +)?{pattern}")) }
}

/// javac's errors, as Maven and as Gradle print them.
fn javac(code: &'static str, class: Class, message: &str) -> Sign {
    let place = r"^(?:\[ERROR\] | *)(?<path>[^\s\[][^:\n]*\.java):\[?(?<line>\d+)(?:,\d+\](?: error:)?|: error:)";
    sign(code, class, Scope::Build, &format!("{place} (?<message>{message})"))
}

pub static SIGNS: LazyLock<Vec<Sign>> = LazyLock::new(|| {
    use Scope::{Anywhere, Build, Online};
    let goal = r"Failed to execute goal (?<group>[\w.-]+):(?<artifact>[\w.-]+):(?<version>[\w.-]+):(?<goal>[\w-]+)";
    vec![
        sign("disk-full", Environment, Anywhere, "No space left on device|Disk quota exceeded").swallowed(),
        sign("registry-unreachable", Environment, Online, r"^\[registry proxy\] \S+ (?:did not answer|answered (?:429|5\d\d)|broke off)"),
        sign("host-refused", Environment, Online, r"^\[registry proxy\] (?<host>\S+) is not an allowed host"),
        sign(
            "registry-refused",
            Environment,
            Online,
            r"(?i)(?:status(?: code)?:? |Return code is: |HTTP (?:error |response code: )?)40[137]\b|\(40[137]\)|\b40[137] (?:Unauthorized|Forbidden|Proxy)|Not authorized|User for \S+:",
        ),
        sign(
            "registry-unreachable",
            Environment,
            Online,
            r"(?i)(?:status(?: code)?:? |Return code is: |HTTP (?:error |response code: )?)(?:429|5\d\d)\b|\((?:429|5\d\d)(?:\)| [A-Z]\w\w)|too many 5\d\d error|Unknown ?host|Connection (?:refused|reset)|timed out|Name or service not known|failure in name resolution|No address associated|dns error|Network is unreachable|PKIX path|CERTIFICATE_VERIFY_FAILED|invalid peer certificate|^\[ERROR\].*Could not transfer artifact \S+ from/to \S+ \(https:",
        ),
        sign(
            "bad-build-file",
            BuildToolDrift,
            Build,
            r"(?:Non-parseable|Malformed) POM (?<path>[^\s:]+): .*",
        ),
        sign(
            "bad-build-file",
            BuildToolDrift,
            Build,
            r"The project \S* ?\((?<path>[^)]+)\) has \d+ errors?\n\[ERROR\] +(?<message>'[\w.]+' .*)",
        ),
        sign(
            "old-gradle",
            BuildToolDrift,
            Build,
            r"Could not determine java version from|Could not initialize class org\.codehaus\.groovy|BUG! exception in phase .* Unsupported class file|General error during \w+(?: \w+)?: Unsupported class file",
        ),
        sign(
            "level-unsupported",
            BuildToolDrift,
            Build,
            r"(?:Source|Target) option (?<level>[\d.]+) is no longer supported",
        ),
        sign(
            "level-unsupported",
            BuildToolDrift,
            Build,
            r"(?:invalid (?:target|source) release: |release version )(?<level>[\d.]+)",
        ),
        sign(
            "old-lombok",
            DepUpgradeRequired,
            Build,
            r"class lombok\.\S+ \(in unnamed module|NoSuchFieldError: .*JCTree\$JCImport",
        ),
        sign(
            "processor-failed",
            CustomAnnotation,
            Build,
            r"class (?<class>\S+) (?:\(in unnamed module \S+\) )?cannot access class com\.sun\.tools\.javac",
        ),
        sign("processor-failed", CustomAnnotation, Build, r"Annotation processor '(?<class>[\w.$]+)' not found"),
        sign(
            "processor-failed",
            CustomAnnotation,
            Build,
            r"annotation processor threw an uncaught exception|while constructing Processor object|^\s+at \S*JavacProcessingEnvironment\.callProcessor",
        ),
        sign(
            "old-jacoco",
            BuildToolDrift,
            Anywhere,
            r"Error while instrumenting|Class java/\w+/\w+ could not be instrumented|Error while (?:creating report: Error while )?analyzing \S+\.class|NoSuchFieldException: \$jacocoAccess",
        ),
        sign(
            "old-byte-buddy",
            DepUpgradeRequired,
            Anywhere,
            r"is not supported by the current version of Byte Buddy|Unknown Java version: \d+|Mockito cannot mock this class",
        ),
        java_exception(
            "class-version",
            DepUpgradeRequired,
            r"Unsupported class file major version (?<major>\d+)|ASM ClassReader failed to parse class file",
        ).swallowed(),
        java_exception(
            "closed-package",
            DepUpgradeRequired,
            r#"module (?<module>[\w.]+) does not "opens (?<package>[\w.]+)" to unnamed module"#,
        ).swallowed(),
        java_exception(
            "unexported-package",
            DepUpgradeRequired,
            r#"module (?<module>[\w.]+) does not (?:export |"exports )(?<package>[\w.]+)"? to unnamed module"#,
        ).swallowed(),
        sign(
            "self-attach",
            DepUpgradeRequired,
            Anywhere,
            r"Can not attach to current VM|-Djdk\.attach\.allowAttachSelf",
        ),
        sign(
            "missing-artifact",
            DepUpgradeRequired,
            Build,
            r"(?:Could not find artifact|Failure to find|the artifact|Could not find|No cached version of) (?<group>[\w.-]+):(?<artifact>[\w.-]+):",
        ),
        sign(
            "missing-requirement",
            DepUpgradeRequired,
            Online,
            r"(?:No matching distribution found for|Failed to (?:download and )?build `|Because (?:there is no version of |you require )?) ?(?<requirement>[\w.-]+)",
        ),
        sign("missing-requirement", DepUpgradeRequired, Online, "The build backend returned an error"),
        javac(
            "javadoc-html",
            SyntaxEdgeCase,
            r"(?<fault>unexpected heading|heading used out|(?:tag|attribute) not supported|no caption).*",
        ),
        javac("captured-type", SyntaxEdgeCase, r"incompatible types: .+ cannot be converted to capture#\d+ of \? extends (?<bound>[^\r\n]+)"),
        javac("missing-package", DepUpgradeRequired, r"package (?<package>[\w.]+) does not exist"),
        javac("hidden-package", SyntaxEdgeCase, r"package (?<package>[\w.]+) is not visible"),
        javac("compile-error", SyntaxEdgeCase, r".+(?:(?:\n.*\n *\^)?\n.*symbol: +\w+ (?<symbol>\w+).*)?"),
        java_exception(
            "missing-class",
            DepUpgradeRequired,
            r"(?:NoClassDefFoundError: |ClassNotFoundException: |A required class was missing while executing \S+ )L?(?<class>\w+(?:[./][\w$]+)+)",
        ),
        sign(
            "clock-precision",
            BehaviourChange,
            Anywhere,
            r"[Ee]xpect(?:ed|ing)[^\n]*(?:\n[^\n]*){0,3}?T\d\d:\d\d:\d\d\.\d{3}\[?\d{3}",
        ),
        sign(
            "test-stuck",
            BehaviourChange,
            Anywhere,
            r"(?<message>[^\n\x22]*? (?:hangs, and was stopped after \d+ s|took more than \d+ MiB of memory, and was stopped|ended Python before it was done))",
        ),
        python_exception("syntax-error", SyntaxEdgeCase, r"(?:Syntax|Indentation|Tab)Error: "),
        python_exception(
            "missing-module",
            SyntaxEdgeCase,
            r"(?:ModuleNotFound|Import)Error: No module named '?(?<module>[\w.]+)",
        ),
        python_exception(
            "missing-name",
            SyntaxEdgeCase,
            r"(?:ImportError: cannot import name|NameError: name|AttributeError: module '[\w.]+' has no attribute) '(?<name>\w+)'",
        ),
        python_exception(
            "unordered-types",
            BehaviourChange,
            r"TypeError: '(?<operator>[<>]=?)' not supported between instances of '(?<left>[\w.]+)' and '(?<right>[\w.]+)'",
        ).local(),
        python_exception(
            "decodes-text",
            BehaviourChange,
            "(?:AttributeError: 'str' object has no attribute 'decode'|TypeError: decoding str is not supported)",
        ).local(),
        python_exception(
            "ord-of-int",
            BehaviourChange,
            r"TypeError: ord\(\) expected string of length 1, but int found",
        ).local(),
        python_exception(
            "needs-bytes",
            BehaviourChange,
            "TypeError: (?:a bytes-like object is required, not 'str'|(?:starts|ends)with first arg must be bytes|Strings must be encoded|key: expected bytes|cannot use a str to initialize an array)",
        ).local(),
        sign(
            "stale-lock-file",
            DepUpgradeRequired,
            Build,
            r"can only install packages when your package\.json and|ERR_PNPM_OUTDATED_LOCKFILE.*|Your lockfile needs to be updated|The lockfile would have been modified",
        ),
        sign(
            "old-engine",
            DepUpgradeRequired,
            Build,
            r#"(?<requirement>[\w@/.-]+)@\S+: The engine "node" is incompatible"#,
        ),
        sign(
            "native-addon",
            DepUpgradeRequired,
            Anywhere,
            r"gyp ERR! (?:build|configure) error|compiled against a different Node\.js version",
        ),
        sign(
            "compile-error",
            SyntaxEdgeCase,
            Build,
            r"^(?<path>[^\s(]+\.[cm]?tsx?)\((?<line>\d+),\d+\): error (?<message>TS\d+: .+)",
        ),
        sign(
            "lint",
            LintRegression,
            Build,
            lint::CHECKSTYLE,
        ),
        sign(
            "lint",
            LintRegression,
            Build,
            lint::CHECKSTYLE_PLUGIN,
        ),
        sign(
            "lint",
            LintRegression,
            Build,
            lint::SPOTLESS,
        ),
        sign(
            "linter-failed",
            LintRegression,
            Build,
            r"The following files had format violations|You have [1-9]\d* Checkstyle violation|Checkstyle rule violations were found",
        ),
        sign(
            "fork-failed",
            BuildToolDrift,
            Anywhere,
            r"(?<message>There was an error in the forked process\n.+|The forked VM terminated without.+)",
        ).swallowed(),
        sign(
            "scope-check",
            BuildToolDrift,
            Build,
            r"(?<message>Non-test scoped test only dependencies found)(?s:.*?)Dependency problems found",
        ),
        // Maven tells a plugin's failure and its cause on one line, and a repair may need either.
        Sign { shares_line: true, ..sign("plugin-failed", BuildToolDrift, Build, goal) },
        sign("gradle-failed", BuildToolDrift, Build, r"^\* What went wrong:\n(?<message>.+(?:\n *> .+)*)"),
    ]
});
