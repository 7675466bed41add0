//! The rules in Rust of the packs `spring-boot3` and `spring-boot4`, whose other rules are in their own folders.
//!
//! Sources change in phases 0 and 1, while the old jars are on the class path. Then artifacts are renamed (2), Spring Boot
//! is raised (3), what is missing is added (4), and versions are left to Spring Boot (5).

mod code;
mod factories;
mod security;
mod springfox;

use std::sync::Arc;

use portwright_engine::base::version;
use portwright_engine::build::Build;
use portwright_engine::rule::{Around, Wrapped};
use portwright_engine::{Context, File, Meta, Pack, Project, Rule};

use crate::Source;
use crate::jakarta::{self, versions_of};

const BOOT: &str = "org.springframework.boot";

pub fn boot3(source: &Source) -> Pack {
    let libraries =
        Meta::detector("spring-boot3-javax-library", "This library did not move to jakarta with Spring Boot.")
            .examples(include_str!("javax_library.examples.yml"));
    let (adapter, chain) = (security::adapter::rule(), security::chain::rule("spring-boot3-security-dsl"));
    let others = vec![factories::rule(), jakarta::still_on_javax(libraries)];
    pack(source, "4", [vec![adapter, chain, security::matchers::rule()], springfox::rules(), others].concat())
}

pub fn boot4(source: &Source) -> Pack {
    pack(source, "5", vec![security::chain::rule("spring-boot4-security-dsl")])
}

fn pack(source: &Source, below: &'static str, in_rust: Vec<Arc<dyn Rule>>) -> Pack {
    let mut pack = source.pack(in_rust);
    // A repair runs when a later pack may have raised Spring Boot further.
    let guarded = |rule: Arc<dyn Rule>| match rule.meta().on {
        Some(_) => rule,
        None => Wrapped::shared(rule, OnBoot { below, applies: true }),
    };
    pack.rules = pack.rules.into_iter().map(guarded).collect();
    pack
}

/// Keeps a rule from a build that is without Spring Boot, or on a later one.
#[derive(Clone)]
struct OnBoot {
    below: &'static str,
    applies: bool,
}

struct BootVersions(Vec<Option<String>>);

impl Around for OnBoot {
    fn for_project(&self, project: &Project) -> Option<Self> {
        let BootVersions(versions) = project.memo(|| BootVersions(versions_of(project, BOOT).collect()));
        let mut known = versions.iter().flatten().peekable();
        let is_later = known.peek().is_some() && known.all(|own| !version::is_below(own, self.below));
        let is_without = versions.is_empty() && !Build::of(project).modules().is_empty();
        (is_later || is_without).then_some(Self { applies: false, ..*self })
    }

    fn around(&self, _: Option<&File>, context: &mut Context, check: impl FnOnce(&mut Context)) {
        if self.applies {
            check(context);
        }
    }
}
