use portwright_engine::{output, run};

use crate::Status;
use crate::format::{self, Format, json, text};
use crate::session::{Arguments, Session};

/// Apply the rules and print the diff, or with --write change the files
#[derive(clap::Args)]
pub struct Rewrite {
    #[command(flatten)]
    arguments: Arguments,

    /// Change the files instead of printing a diff
    #[arg(long)]
    write: bool,
}

impl Rewrite {
    pub fn run(self) -> anyhow::Result<Status> {
        let session = Session::new(self.arguments)?;
        anyhow::ensure!(
            session.format != Format::Sarif,
            "only `scan` has the format sarif; `rewrite` has text and json"
        );
        if self.write {
            let finished = output::recover(&session.root)?;
            if !finished.is_empty() {
                format::note(
                    "note",
                    format!("finished an interrupted write of {}", text::count(finished.len(), "file")),
                );
            }
        } else {
            session.warn_if_interrupted();
        }
        let project = session.open()?;
        let mut rewrite = session.with_progress(|options| run::rewrite(&project, &session.packs, options));
        if self.write {
            output::write(&mut rewrite)?;
        }
        let paths = rewrite.edits.iter_mut().map(|edit| &mut edit.path);
        let paths = paths.chain(rewrite.leftovers.iter_mut().map(|leftover| &mut leftover.path));
        paths
            .chain(rewrite.skipped.iter_mut().map(|skipped| &mut skipped.path))
            .for_each(|path| *path = session.paths.shown(path));
        format::print(|out| match session.format {
            Format::Json => json::rewrite(out, &rewrite),
            _ if self.write => Ok(()),
            _ => text::diff(out, &rewrite, &session.paths),
        })?;
        if session.format == Format::Text {
            text::summary(&rewrite, &session.packs, self.write);
        }
        let status = if rewrite.skipped.is_empty() { Status::Done } else { Status::NeedsAttention };
        // Freeing every tree one by one would only delay the exit.
        std::mem::forget((rewrite, project));
        Ok(status)
    }
}
