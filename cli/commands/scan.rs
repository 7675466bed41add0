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
}

impl Scan {
    pub fn run(self) -> anyhow::Result<Status> {
        let session = Session::new(self.arguments)?;
        session.warn_if_interrupted();
        let project = session.open()?;
        let earlier = self.since.map(|revision| since::Earlier::read(&project, &revision)).transpose()?;
        let mut scan = session.with_progress(|options| {
            let mut scan = run::scan(&project, &session.packs, options);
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
        Ok(if passes { Status::Done } else { Status::NeedsAttention })
    }
}
