//! Each target on its seeds after a few edits, the same ones in every run, and on all that fuzzing has found.

use std::cell::Cell;
use std::panic::catch_unwind;
use std::path::Path;

use portwright_fuzz::{TARGETS, files, invariants, packs_of, pool, target};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

const CASES: u32 = 400;

/// Repeats, drops or borrows a line, or puts one word in the place of another.
fn edited(seed: &str, other: &str, edits: &[(u8, Index, Index)]) -> String {
    let mut lines: Vec<_> = seed.lines().map(str::to_owned).collect();
    let borrowed: Vec<_> = other.lines().collect();
    let words: Vec<_> = seed.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    for (kind, first, second) in edits {
        let at = first.index(lines.len());
        match kind {
            0 => lines.insert(at, lines[at].clone()),
            1 => lines[at].clear(),
            2 => lines.insert(at + 1, (*second.get(&borrowed)).to_owned()),
            3 => lines[at] = lines[at].replacen(words[first.index(words.len())], words[second.index(words.len())], 1),
            _ => lines.iter_mut().for_each(|line| *line = line.replace("    ", "\t")),
        }
    }
    lines.join("\n") + "\n"
}

fn for_edited_seeds(name: &str, check: impl Fn(&str)) {
    let seeds = (target(name).seeds)();
    let edits = prop::collection::vec((0..5_u8, any::<Index>(), any::<Index>()), 0..4);
    let inputs = (select(seeds.clone()), select(seeds), edits, select(["\n", "\r\n"].as_slice()));
    let inputs = inputs.prop_map(|(seed, other, edits, newline)| edited(&seed, &other, &edits).replace('\n', newline));
    let cases = std::env::var("PROPTEST_CASES").map_or(CASES, |cases| cases.parse().unwrap());
    let config = Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&inputs, |input| {
        check(&input);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{name}: {failure}"));
}

fn check_packs(name: &str) {
    let (packs, one, many, changed) = (packs_of(name), pool(1), pool(3), Cell::new(0));
    for_edited_seeds(name, |input| {
        let files = files::split(input);
        let [result, other] = [&one, &many].map(|pool| pool.install(|| invariants::rewrite(packs, &files)));
        assert_eq!((&result.edits, &result.leftovers), (&other.edits, &other.leftovers));
        invariants::keeps_line_ends(&result);
        if !result.edits.is_empty() {
            one.install(|| invariants::is_final(packs, &files, &result));
            changed.set(changed.get() + 1);
        }
    });
    assert!(changed.get() > CASES / 8, "{changed:?} changed projects prove too little");
}

#[test]
fn the_invariants_hold_for_python() {
    check_packs("python2");
}

#[test]
fn the_invariants_hold_for_java() {
    check_packs("java");
}

#[test]
fn the_invariants_hold_for_builds() {
    check_packs("builds");
}

#[test]
fn the_invariants_hold_for_node() {
    check_packs("node");
}

#[test]
fn the_other_targets_hold() {
    let pool = pool(1);
    for target in TARGETS.iter().filter(|target| packs_of(target.name).is_empty()) {
        for_edited_seeds(target.name, |input| pool.install(|| (target.check)(input)));
    }
}

#[test]
fn what_fuzzing_has_found_stays_mended() {
    let entries = |folder: &Path| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let (pool, findings) = (pool(1), Path::new(env!("CARGO_MANIFEST_DIR")).join("findings"));
    let fails = |file: &std::path::PathBuf| {
        let target = target(file.parent().unwrap().file_name().unwrap().to_str().unwrap());
        let input = String::from_utf8_lossy(&std::fs::read(file).unwrap()).into_owned();
        pool.install(|| catch_unwind(|| (target.check)(&input)).is_err())
    };
    let failing: Vec<_> = entries(&findings).flat_map(|folder| entries(&folder)).filter(fails).collect();
    assert!(failing.is_empty(), "{failing:?}");
}
