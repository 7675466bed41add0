//! Output formats. Results go to stdout, and everything else to stderr.

pub mod json;
pub mod markdown;
pub mod sarif;
pub mod text;

use std::io::{self, BufWriter, Write};
use std::sync::LazyLock;

#[derive(clap::ValueEnum, serde::Deserialize, Clone, Copy, PartialEq, Eq, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Text,
    Json,
    /// Only for `scan`
    Sarif,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum TextOrJson {
    Text,
    Json,
}

/// Writes to stdout. A reader that has seen enough is no error, and does not change the exit status.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// A line on stderr.
pub fn note(label: &str, message: impl AsRef<str>) {
    static IS_COLOURED: LazyLock<bool> = LazyLock::new(|| text::is_coloured(&io::stderr()));
    let bold = if *IS_COLOURED { anstyle::Style::new().bold() } else { anstyle::Style::new() };
    let lines: Vec<_> = message.as_ref().lines().map(text::printable).collect();
    // In one write, since there may be thousands. There is nowhere left to report that stderr is closed.
    let _ = io::stderr().write_all(format!("{bold}{label}:{bold:#} {}\n", lines.join("\n")).as_bytes());
}
