//! Tests that run migrated code on real runtimes. `scripts/test` installs those and turns these tests on.

mod apis;
mod ast_grep;
#[path = "../common/mod.rs"]
mod common;
mod derive;
mod example_packs;
mod fixer;
mod fleet;
mod guides;
mod java_sources;
mod junit5;
mod migrate;
mod python_samples;
mod resolver;
mod samples;
mod spring;
mod traps;
mod versions;

use std::path::{Path, PathBuf};
use std::process::{Child, Command};

/// A process that is killed when this is dropped.
struct Background(Child);

impl Background {
    fn of(command: &mut Command) -> Self {
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {:?}: {error}", command.get_program())))
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The folder of a runtime that `scripts/test` installed, such as `jdk8`, `jdk17` or `py312`.
fn runtime(name: &str) -> PathBuf {
    let all =
        std::env::var_os("PORTWRIGHT_TEST_RUNTIMES").expect("PORTWRIGHT_TEST_RUNTIMES is not set; run scripts/test");
    let folder = PathBuf::from(all).join(name);
    assert!(folder.is_dir(), "{} is missing; run scripts/test", folder.display());
    folder
}

/// A program of one of the runtimes.
fn program(runtime_name: &str, name: &str) -> PathBuf {
    runtime(runtime_name).join("bin").join(name)
}

/// What `JAVA_HOME` must be for one of the JDKs.
fn java_home(name: &str) -> PathBuf {
    let nested = runtime(name).join("lib/jvm");
    if nested.is_dir() { nested } else { runtime(name) }
}

/// Gives a command our binary, the tests' runtimes and cache, and a folder in which it finds no user's settings.
fn use_runtimes<'c>(command: &'c mut Command, settings: &Path) -> &'c mut Command {
    let binaries = Path::new(env!("CARGO_BIN_EXE_portwright")).parent().unwrap();
    command.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
    command.env("PORTWRIGHT_CACHE", &*migrate::CACHE).env("XDG_CONFIG_HOME", settings);
    command.env("PORTWRIGHT_RUNTIMES", runtime("jdk8").parent().unwrap())
}
