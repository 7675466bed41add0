use portwright_engine::cache::{Cache, Reuse};
use portwright_engine::run;

use crate::format::{self, Format, json, sarif, text};
use crate::session::{Arguments, Session};
use crate::{Status, since};

/// List every site that the rules match, and change nothing
#[derive(clap::Args)]
pub struct Scan {
    #[command(flatten)]
    arguments: Arguments,

    /// List only the sites that this git revision does not have
    #[arg(long, value_name = "REF")]
    since: Option<String>,

    /// Neither use nor keep the results of an earlier scan
    #[arg(long)]
    no_cache: bool,
}

impl Scan {
    pub fn run(self) -> anyhow::Result<Status> {
        let session = Session::new(self.arguments)?;
        session.warn_if_interrupted();
        let project = session.open()?;
        let earlier = self.since.map(|revision| since::Earlier::read(&project, &revision)).transpose()?;
        let (folder, settings) =
            (portwright_agent::Settings::default().cache.join("scans"), session.project_settings());
        let program = std::env::current_exe().ok().filter(|_| !self.no_cache);
        let mut scan = session.with_progress(|options| {
            let (mut scan, reuse) = match &program {
                Some(program) => {
                    Cache { folder: &folder, program, settings: &settings }.scan(&project, &session.packs, options)
                }
                None => (run::scan(&project, &session.packs, options), Reuse::Nothing),
            };
            if let Reuse::AllBut(files) = reuse {
                tracing::debug!("reused the last scan, and scanned {} again", text::count(files, "file"));
            }
            if let Some(earlier) = earlier {
                earlier.keep_new(&mut scan, &project, |project| run::scan(project, &session.packs, options));
            }
            scan
        });
        let paths = scan.matches.iter_mut().map(|found| &mut found.path);
        paths
            .chain(scan.skipped.iter_mut().map(|skipped| &mut skipped.path))
            .for_each(|path| *path = session.paths.shown(path));
        format::print(|out| match session.format {
            Format::Text => text::scan(out, &scan),
            Format::Json => json::scan(out, &scan),
            Format::Sarif => sarif::scan(out, &scan, &session.packs),
        })?;
        let passes = scan.matches.iter().all(|found| found.is_advice) && scan.skipped.is_empty();
        // Freeing every tree one by one would only delay the exit.
        std::mem::forget((scan, project));
        Ok(if passes { Status::Done } else { Status::NeedsAttention })
    }
}
