//! Looks in the places where installers put runtimes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use portwright_engine::base::version::is_below;

use super::Options;
use super::{Need, Runtime, gradle_line};
use crate::files;
use crate::host::process;

const IN_HOME: &str = ".sdkman/candidates/java .sdkman/candidates/maven .sdkman/candidates/gradle .jdks .gradle/jdks \
    .pyenv/versions .asdf/installs/java .asdf/installs/python .local/share/mise/installs/java \
    .local/share/mise/installs/python .local/share/uv/python \
    .nvm/versions/node .nodenv/versions .volta/tools/image/node .asdf/installs/nodejs .local/share/mise/installs/node";
const IN_SYSTEM: [&str; 3] = ["/usr/lib/jvm", "/usr/java", "/Library/Java/JavaVirtualMachines"];

pub fn find(need: Need, options: &Options) -> Option<Runtime> {
    let (named, others) = (named_folders(options), other_folders(options));
    [named, others].iter().find_map(|folders| {
        let files = need.programs().into_iter().flat_map(|name| folders.iter().map(move |folder| folder.join(&name)));
        files.filter_map(|file| file.canonicalize().ok()).find(|program| meets(need, program)).map(|program| Runtime {
            need,
            files: files_of(need, &program),
            program,
        })
    })
}

fn bin_folders(homes: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    homes.into_iter().flat_map(|home| [home.join("bin"), home.join("Contents/Home/bin")]).collect()
}

fn named_folders(options: &Options) -> Vec<PathBuf> {
    bin_folders(options.folders.iter().flat_map(|folder| [vec![folder.clone()], files::children(folder)].concat()))
}

fn other_folders(options: &Options) -> Vec<PathBuf> {
    // CI images set JAVA_HOME_8_X64 and the like.
    let java_homes = std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("JAVA_HOME"));
    let collections = IN_HOME.split_whitespace().map(|folder| files::home().join(folder));
    let collections = collections.chain(IN_SYSTEM.map(PathBuf::from));
    // A version manager's shim would need the manager and the user's home in the sandbox.
    let on_path = files::path_folders().into_iter().filter(|folder| !folder.ends_with("shims"));
    let installed = files::children(&super::install::folder(options, true));
    let installed = installed.into_iter().filter(|prefix| prefix.join(super::install::COMPLETE).exists());
    [
        bin_folders(java_homes.map(|(_, home)| PathBuf::from(home))),
        on_path.collect(),
        bin_folders(collections.flat_map(|folder| files::children(&folder)).chain(installed)),
    ]
    .concat()
}

fn meets(need: Need, program: &Path) -> bool {
    match need {
        Need::Jdk(release) => java_release(program) == Some(release),
        Need::Python2 => process::ask(program, &["-c", "import pkgutil; assert pkgutil.find_loader('pip')"]).is_some(),
        Need::Node(major) => {
            process::ask(program, &["--version"]).is_some_and(|said| said.starts_with(&format!("v{major}.")))
        }
        Need::Gradle(least) => gradle_version(program)
            .is_none_or(|own| !is_below(&own, least) && is_below(&own, &(gradle_line(least) + 1).to_string())),
        _ => program.is_file(),
    }
}

/// Read from a jar's name, since Gradle takes seconds to say it.
fn gradle_version(program: &Path) -> Option<String> {
    files::children(&program.parent()?.parent()?.join("lib")).iter().find_map(|jar| {
        Some(jar.file_name()?.to_str()?.strip_prefix("gradle-launcher-")?.strip_suffix(".jar")?.to_owned())
    })
}

fn java_release(javac: &Path) -> Option<u16> {
    let stated = std::fs::read_to_string(javac.parent()?.parent()?.join("release")).ok();
    let stated = stated.and_then(|text| Some(text.split_once("JAVA_VERSION=")?.1.to_owned()));
    let text = stated.or_else(|| asked_version(javac))?;
    let version = text.trim_start_matches('"');
    version
        .strip_prefix("1.")
        .unwrap_or(version)
        .split(|character: char| !character.is_ascii_digit())
        .next()?
        .parse()
        .ok()
}

/// Each search passes the same JDKs, and to start one takes a tenth of a second.
fn asked_version(javac: &Path) -> Option<String> {
    static ANSWERS: Mutex<BTreeMap<PathBuf, String>> = Mutex::new(BTreeMap::new());
    let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
    if !answers.contains_key(javac) {
        let said = process::ask(javac.with_file_name("java"), &["-version"])?;
        answers.insert(javac.to_owned(), said.split_once("version ")?.1.to_owned());
    }
    answers.get(javac).cloned()
}

fn files_of(need: Need, program: &Path) -> PathBuf {
    let home = program.ancestors().nth(2).unwrap_or(program);
    // conda keeps the libraries that its programs load in the prefix.
    let root = program.ancestors().find(|folder| folder.join("conda-meta").is_dir()).unwrap_or(home);
    let holds_user_files = files::home().join(".local").starts_with(root);
    if need == Need::Uv || holds_user_files { program } else { root }.to_owned()
}
