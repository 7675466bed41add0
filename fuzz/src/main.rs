//! One target under libFuzzer. `scripts/fuzz` builds and runs it.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use portwright_fuzz::Target;

static TARGET: LazyLock<&Target> =
    LazyLock::new(|| portwright_fuzz::target(&std::env::var("FUZZ_TARGET").unwrap_or_default()));
static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| portwright_fuzz::pool(1));

fn write_seeds(folder: &Path) {
    for (number, seed) in POOL.install(TARGET.seeds).iter().enumerate() {
        std::fs::write(folder.join(format!("seed-{number}")), seed).expect("the folder of inputs can be written");
    }
}

libfuzzer_sys::fuzz_target!(
    init: std::env::var_os("FUZZ_INPUTS").iter().for_each(|folder| write_seeds(folder.as_ref())),
    |bytes: &[u8]| POOL.install(|| (TARGET.check)(&String::from_utf8_lossy(bytes)))
);
