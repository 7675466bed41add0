//! Installs a runtime from conda-forge into our cache.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::Options;
use super::{Need, Runtime, gradle_line};
use crate::files::{self, text_of};
use crate::host::process;
use crate::host::sandbox::{Job, Sandbox, Store};
use crate::{registry, secrets};

/// Written last, so that an interrupted installation is not taken for a runtime.
pub(super) const COMPLETE: &str = ".complete";
const INSTALLERS: [&str; 3] = ["micromamba", "mamba", "conda"];

const SCRIPT: &str = r#"installer=$1 prefix=$2 mark=$3; shift 3
[ -e "$prefix/$mark" ] && exit
rm -rf "$prefix"
"$installer" create --yes --quiet --override-channels --channel conda-forge --prefix "$prefix" "$@" && touch "$prefix/$mark""#;

pub(super) fn folder(options: &Options, for_host: bool) -> PathBuf {
    options.cache.join(if for_host { "runtimes" } else { "sandbox-runtimes" })
}

pub fn installer() -> Option<PathBuf> {
    INSTALLERS.into_iter().find_map(files::on_path)
}

/// What to ask conda-forge for, and where its program then is.
fn package(need: Need) -> (Vec<String>, &'static str) {
    let (packages, program) = match need {
        Need::Jdk(8) => ("openjdk=8".to_owned(), "bin/javac"),
        Need::Jdk(release) => (format!("openjdk={release}"), "lib/jvm/bin/javac"),
        Need::Python2 => ("python=2.7 pip".to_owned(), "bin/python2.7"),
        Need::Python(minor) => (format!("python=3.{minor}"), "bin/python3"),
        Need::Maven => ("maven=3 --no-deps".to_owned(), "bin/mvn"),
        Need::Gradle(least) => (format!("gradle={} --no-deps", gradle_line(least)), "bin/gradle"),
        Need::Uv => ("uv".to_owned(), "bin/uv"),
        Need::Node(major) => (format!("nodejs={major}"), "bin/node"),
    };
    (packages.split(' ').map(str::to_owned).collect(), program)
}

pub fn install(need: Need, options: &Options, sandbox: &dyn Sandbox) -> Result<Runtime> {
    let for_host = sandbox.runs_host_programs();
    let all = folder(options, for_host);
    files::create_folder(&all)?;
    let lock = std::fs::File::create(all.join(".lock"))?;
    lock.lock()?;
    let prefix = all.join(match need {
        Need::Gradle(least) => format!("gradle-{}", gradle_line(least)),
        _ => need.to_string().to_lowercase().replace(' ', "-"),
    });
    let (packages, program) = package(need);
    let installer = match for_host {
        true => text_of(
            &installer().with_context(|| format!("installing {need} takes micromamba, mamba or conda; install one"))?,
        ),
        false => "mamba".to_owned(),
    };
    let words = ["sh", "-c", SCRIPT, "sh", &installer, &text_of(&prefix), COMPLETE].map(str::to_owned);
    let words = [words.to_vec(), packages].concat();
    // These keep the user's own package cache and list of environments out of it.
    let own = [
        ("CONDA_PKGS_DIRS", ".packages"),
        ("MAMBA_ROOT_PREFIX", ".root"),
        ("XDG_CACHE_HOME", ".cache"),
        ("HOME", ".home"),
    ];
    let mut variables: Vec<_> =
        own.iter().map(|(name, folder)| (name.to_string(), text_of(&all.join(folder)))).collect();
    let finished = if for_host {
        let user_settings = files::home().join(".condarc");
        if user_settings.exists() && files::variable("CONDARC").is_none() {
            variables.push(("CONDARC".into(), text_of(&user_settings)));
        }
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(variables);
        process::run(command, options.limits)?
    } else {
        variables.push(("PATH".into(), "/opt/conda/bin:/usr/local/bin:/usr/bin:/bin".into()));
        let proxies = registry::proxy_variables().map(|(name, value)| (name, secrets::without_url_credentials(&value)));
        let variables = variables.into_iter().chain(proxies).collect();
        let stores = vec![Store { path: all.clone(), is_writable: true }];
        sandbox.run(&Job { words, folder: all, variables, stores, network: true, ..Job::default() }, options.limits)?
    };
    let complaint = secrets::Secrets::of_environment().mask(finished.output.trim());
    anyhow::ensure!(finished.succeeded(), "cannot install {need} from conda-forge: {complaint}");
    let program = prefix.join(program);
    Ok(Runtime { need, program: program.canonicalize().unwrap_or(program), files: prefix })
}
