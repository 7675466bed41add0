use std::path::PathBuf;

use clap::Parser;
use portwright_corpus::kubernetes::{self, Job};
use portwright_corpus::manifest::Manifest;

use super::Batch;
use crate::format::text::count;
use crate::{Status, format};

/// Print a Kubernetes Indexed Job that runs `batch` in shards, for `kubectl create -f -`
#[derive(clap::Args)]
pub struct Kubernetes {
    /// The list of repositories, as for `batch`
    manifest: PathBuf,

    /// How many pods share the list
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    shards: u32,

    /// An image built from Portwright's Dockerfile
    #[arg(long)]
    image: String,

    /// The PersistentVolumeClaim for the results, which all pods can write to
    #[arg(long, value_name = "NAME")]
    claim: String,

    /// Of the Job, and of its folder on the volume
    #[arg(long, default_value = "portwright")]
    name: String,

    /// A Secret whose keys become variables, such as a model's key
    #[arg(long = "secret", value_name = "NAME")]
    secrets: Vec<String>,

    /// How many pods run at once [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    parallelism: Option<u32>,

    /// For each pod
    #[arg(long, value_name = "QUANTITY", default_value = "4")]
    cpu: String,

    /// For each pod
    #[arg(long, value_name = "QUANTITY", default_value = "16Gi")]
    memory: String,

    /// Run privileged pods, for a cluster or a volume that cannot do user namespaces
    #[arg(long)]
    privileged: bool,

    /// For `batch`, such as --target java17
    #[arg(last = true)]
    flags: Vec<String>,
}

impl Kubernetes {
    pub fn run(self) -> anyhow::Result<Status> {
        let Self { manifest, shards, image, claim, name, secrets, parallelism, cpu, memory, privileged, flags } = self;
        let sandbox = values_of("--sandbox", &flags).pop().and_then(|name| name.parse().ok());
        let job = Job { name, image, claim, secrets, shards, parallelism, cpu, memory, privileged, sandbox, flags };
        // A wrong flag is found here, and not in every pod.
        let own = ["portwright batch", kubernetes::MANIFEST, "--exit-zero", "--out", &job.out()].map(str::to_owned);
        let batch = Batch::parse_from(own.iter().chain(&job.flags));
        anyhow::ensure!(batch.shard.is_none(), "the Job gives each pod its --shard");
        kubernetes::check_no_secret(&job.flags, &values_of("--env", &job.flags))?;
        let manifest = Manifest::read(&manifest, batch.goal.target())?;
        manifest.notes.iter().for_each(|note| format::note("manifest", note));
        let folders = manifest.rows.iter().filter(|row| row.is_folder()).count();
        if folders > 0 {
            format::note(
                "warning",
                format!("the pods must have {} of this machine at the same path", count(folders, "folder")),
            );
        }
        let objects = job.objects(&manifest.rows)?;
        format::print(|out| writeln!(out, "{objects:#}"))?;
        Ok(Status::Done)
    }
}

fn values_of(name: &str, flags: &[String]) -> Vec<String> {
    let apart = flags.windows(2).filter(|pair| pair[0] == name).map(|pair| pair[1].as_str());
    let joined = flags.iter().filter_map(|flag| flag.strip_prefix(name)?.strip_prefix('='));
    apart.chain(joined).map(str::to_owned).collect()
}
