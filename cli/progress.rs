//! A progress bar on stderr, drawn only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use portwright_engine::run::Progress;

pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style =
            ProgressStyle::with_template("{msg:8} {wide_bar} {pos}/{len} files").expect("the template is fixed");
        Self(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear))
    }
}

impl Progress for Bar {
    fn begin(&self, pack: &str, files: usize) {
        self.0.update(|state| {
            state.set_pos(0);
            state.set_len(files as u64);
        });
        self.0.set_message(pack.to_owned());
    }

    fn file_done(&self) {
        self.0.inc(1);
    }
}
