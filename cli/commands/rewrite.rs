use portwright_agent::{Settings, leftovers};
use portwright_engine::output::{self, Recovery, WriteError};
use portwright_engine::run;

use crate::Status;
use crate::format::{self, Format, json, text};
use crate::model::ModelFlags;
use crate::session::{Arguments, Session};

/// Apply the rules and print the diff, or with --write change the files
#[derive(clap::Args)]
pub struct Rewrite {
    #[command(flatten)]
    arguments: Arguments,

    /// Change the files instead of printing a diff
    #[arg(long)]
    write: bool,

    #[command(flatten)]
    model: ModelFlags,

    /// The most calls for leftovers [default: 20]
    #[arg(long, value_name = "N", help_heading = "Model", requires = "model")]
    max_leftover_calls: Option<u32>,

    /// Make no call after this long [default: 30]
    #[arg(long, value_name = "N", help_heading = "Model", requires = "model")]
    max_minutes: Option<f64>,
}

impl Rewrite {
    pub fn run(self) -> anyhow::Result<Status> {
        // Only the flag sends source to a model: this command also runs in hooks and editors.
        let mut settings = if self.model.model.is_some() { Settings::of_user(None)? } else { Settings::default() };
        self.model.lay_over(&mut settings);
        settings.max_leftover_calls = self.max_leftover_calls.unwrap_or(settings.max_leftover_calls);
        settings.max_minutes = self.max_minutes.unwrap_or(settings.max_minutes);
        let client = settings.model_client()?;
        let session = Session::new(self.arguments)?;
        anyhow::ensure!(
            session.format != Format::Sarif,
            "only `scan` has the format sarif; `rewrite` has text and json"
        );
        if self.write {
            tell_of(output::recover(&session.root)?);
        } else {
            session.warn_if_interrupted();
        }
        let project = session.open()?;
        let mut rewrite = session.with_progress(|options| run::rewrite(&project, &session.packs, options));
        let mut report = None;
        if let Some(mut client) = client {
            let amended = leftovers::amend(rewrite, &session.packs, &settings, &mut client);
            format::note("model", amended.1.to_string());
            (rewrite, report) = (amended.0, Some(amended.1));
        }
        if self.write {
            match output::write(&mut rewrite) {
                Err(error @ WriteError::Interrupted { .. }) => return Ok(failed_after_writing(error.into())),
                written => written?,
            }
        }
        let paths = rewrite.edits.iter_mut().map(|edit| &mut edit.path);
        let paths = paths.chain(rewrite.leftovers.iter_mut().map(|leftover| &mut leftover.path));
        paths
            .chain(rewrite.skipped.iter_mut().map(|skipped| &mut skipped.path))
            .for_each(|path| *path = session.paths.shown(path));
        let printed = format::print(|out| match session.format {
            Format::Json => json::rewrite(out, &rewrite, &session.paths, report.as_ref()),
            _ if self.write => Ok(()),
            _ => text::diff(out, &rewrite, &session.paths),
        });
        match printed {
            Err(error) if self.write => {
                let error = anyhow::Error::from(error).context("the files were written, but not the report");
                return Ok(failed_after_writing(error));
            }
            printed => printed?,
        }
        if session.format == Format::Text {
            text::summary(&rewrite, &session.packs, self.write);
        }
        let is_whole = rewrite.skipped.is_empty() && report.is_none_or(|report| report.stopped.is_none());
        let status = if is_whole { Status::Done } else { Status::NeedsAttention };
        // Freeing every tree one by one would only delay the exit.
        std::mem::forget((rewrite, project));
        Ok(status)
    }
}

/// The status of an error promises that nothing was written.
fn failed_after_writing(error: anyhow::Error) -> Status {
    format::note("error", format!("{error:#}"));
    Status::NeedsAttention
}

fn tell_of(Recovery { finished, taken_back }: Recovery) {
    if !finished.is_empty() {
        format::note("note", format!("finished an interrupted write of {}", text::count(finished.len(), "file")));
    }
    for (path, reason) in taken_back {
        format::note("note", format!("took back an interrupted write: {} {reason}", path.display()));
    }
}
