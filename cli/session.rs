//! What `scan` and `rewrite` set up before they run: settings, threads, rules and the project.

mod one_off;

use std::path::PathBuf;

use anyhow::Context;
use portwright_engine::base::Limits;
use portwright_engine::build::Repositories;
use portwright_engine::project::{self, SETTINGS_FILE};
use portwright_engine::rule::Choice;
use portwright_engine::{Pack, Project, output, run};
use portwright_rules::python3;

use crate::format::{self, Format};
use crate::packs;
use crate::paths::Paths;
use crate::progress::Bar;
use crate::settings::{SafetyLimit, Settings};
use one_off::OneOff;

#[derive(clap::Args)]
pub struct Arguments {
    /// The files and folders to work on. The rest of their project is read, but not edited
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,

    #[command(flatten)]
    pub settings: Settings,

    #[command(flatten)]
    pub one_off: OneOff,
}

pub struct Session {
    pub root: PathBuf,
    pub paths: Paths,
    pub packs: Vec<Pack>,
    pub format: Format,
    choice: Choice,
    from: Option<python3::Version>,
    files: project::Options,
}

/// Starts rayon's pool, with the stack that deep trees need. For 0 `jobs` it has a thread for each core.
pub fn start_threads(jobs: usize, limits: Limits) -> anyhow::Result<()> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).stack_size(run::stack_size(limits));
    pool.build_global().context("cannot start the threads; try fewer --jobs or a lower --max-depth")
}

impl Session {
    pub fn new(arguments: Arguments) -> anyhow::Result<Self> {
        Self::with_defaults(arguments, Settings::default())
    }

    /// `defaults` fill what neither the flags nor the project's settings say.
    pub fn with_defaults(arguments: Arguments, defaults: Settings) -> anyhow::Result<Self> {
        let Arguments { paths, settings: flags, one_off } = arguments;
        let one_off = one_off.pack()?;
        let is_one_off_alone = one_off.is_some() && flags.names_no_rules();
        let root = project::find_root(&paths)?;
        let shown = Paths::new(&root, &paths)?;
        let skip_flags = flags.skip.clone();
        let names_rules = !flags.names_no_rules() || one_off.is_some();
        let settings = flags.or(Settings::read(shown.shown(SETTINGS_FILE).as_ref())?.or(defaults));
        let limits = Limits::default();
        let limits = Limits {
            file_size: settings.max_file_size.unwrap_or(limits.file_size),
            depth: settings.max_depth.unwrap_or(limits.depth),
        };
        start_threads(settings.jobs.map_or(0, usize::from), limits)?;

        let mut packs = match is_one_off_alone {
            true => Vec::new(),
            false => packs::load(&settings.packs, &settings.rules, &settings.parameters)?.packs,
        };
        packs.extend(one_off);
        anyhow::ensure!(
            !packs.is_empty(),
            "no rules to run: give --pack NAME ({}) or --rules PATH, or set them in {SETTINGS_FILE}",
            packs::builtin_names()
        );
        let safe_only = settings.safety == Some(SafetyLimit::Safe);
        let choice = Choice { only: settings.only, skip: settings.skip, style: settings.style, safe_only };
        // The file may skip rules of packs that the flags have replaced.
        Choice { skip: if names_rules { skip_flags } else { choice.skip.clone() }, ..choice.clone() }.check(&packs)?;
        let files = project::Options {
            paths,
            include: settings.include,
            exclude: settings.exclude,
            paths_only: !packs.iter().any(Pack::reads_project),
            no_ignore: settings.no_ignore,
            edit_generated: settings.edit_generated,
            limits,
        };
        Ok(Self {
            root,
            paths: shown,
            packs,
            format: settings.format.unwrap_or(Format::Text),
            choice,
            from: settings.from,
            files,
        })
    }

    pub fn open(&self) -> anyhow::Result<Project> {
        let project = Project::open(&self.root, &self.files)?;
        project.supply(Repositories::of_user());
        self.from.inspect(|&version| project.supply(version));
        if self.packs.iter().any(|pack| pack.dialect.is_some()) {
            python3::check_lock(&project)?;
        }
        Ok(project)
    }

    /// Spells out all that [`open`](Self::open) is told, but for the user's repositories.
    pub fn project_settings(&self) -> String {
        format!("{:?} {:?} {:?}", self.files, self.from, std::env::current_dir())
    }

    /// Runs `work` on the pool, whose threads have the stack for it.
    pub fn with_progress<T: Send>(&self, work: impl FnOnce(&run::Options) -> T + Send) -> T {
        let bar = Bar::new();
        rayon::scope(|_| {
            work(&run::Options { choice: self.choice.clone(), progress: Some(&bar), ..Default::default() })
        })
    }

    pub fn warn_if_interrupted(&self) {
        if output::is_interrupted(&self.root) {
            format::note("warning", "a write to this project was interrupted; `rewrite --write` finishes it");
        }
    }
}
