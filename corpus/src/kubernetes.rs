//! A batch as an Indexed Job, with one shard for each index.

use anyhow::{Context, Result};
use portwright_agent::Settings;
use portwright_agent::host::sandbox;
use portwright_agent::secrets::{is_trivial, without_url_credentials};
use serde_json::{Map, Value, json};

use crate::manifest::Row;

/// Where the pods have the manifest, and the volume for the results.
pub const MANIFEST: &str = "/manifest/repositories.jsonl";
pub const RESULTS: &str = "/results";
/// What a ConfigMap holds.
const LARGEST_MANIFEST: usize = 1 << 20;
/// That of the Dockerfile.
const USER: u32 = 10001;

pub struct Job {
    pub name: String,
    pub image: String,
    /// The PersistentVolumeClaim that all pods write their results to.
    pub claim: String,
    /// Their keys become the pods' variables.
    pub secrets: Vec<String>,
    pub shards: u32,
    pub parallelism: Option<u32>,
    pub cpu: String,
    pub memory: String,
    pub privileged: bool,
    /// The one that `flags` name.
    pub sandbox: Option<sandbox::Kind>,
    /// For `batch`, beside the manifest, `--out` and `--shard`.
    pub flags: Vec<String>,
}

impl Job {
    /// The folder of its results in the pods.
    pub fn out(&self) -> String {
        format!("{RESULTS}/{}", self.name)
    }

    /// A ConfigMap and the Job, as one list for `kubectl create`.
    pub fn objects(&self, rows: &[Row]) -> Result<Value> {
        let is_plain = |character: char| matches!(character, 'a'..='z' | '0'..='9' | '-');
        anyhow::ensure!(
            (1..=56).contains(&self.name.len())
                && self.name.chars().all(is_plain)
                && self.name.trim_matches('-') == self.name,
            "a Job's name has at most 56 small letters, digits and inner hyphens, unlike `{}`",
            self.name
        );
        let manifest = rows.iter().map(line_of).collect::<Result<String>>()?;
        anyhow::ensure!(
            manifest.len() < LARGEST_MANIFEST,
            "the list is larger than the 1 MiB that a ConfigMap holds; split it, and make a Job of each part"
        );
        let metadata = json!({ "name": self.name, "labels": { "app.kubernetes.io/name": "portwright" } });
        let (folder, file) = MANIFEST.rsplit_once('/').unwrap_or_default();
        let list = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": { file: manifest } });
        let spec = json!({
            "completionMode": "Indexed",
            "completions": self.shards,
            "parallelism": self.parallelism.unwrap_or(self.shards),
            // A pod that is lost carries on where it was, and the others are not given up with it.
            "backoffLimitPerIndex": 3,
            // A preemption or an eviction is no fault of the shard's, and does not count.
            "podFailurePolicy": { "rules": [{ "action": "Ignore", "onPodConditions": [{ "type": "DisruptionTarget", "status": "True" }] }] },
            "podReplacementPolicy": "Failed",
            "template": { "metadata": { "labels": metadata["labels"] }, "spec": self.pod(folder) },
        });
        let job = json!({ "apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": spec });
        Ok(json!({ "apiVersion": "v1", "kind": "List", "items": [list, job] }))
    }

    fn pod(&self, manifest_folder: &str) -> Value {
        let own = ["batch", MANIFEST, "--exit-zero", "--out", &self.out()].map(str::to_owned);
        // Kubernetes expands `$(NAME)`, and reads `$$` as `$`.
        let flags = self.flags.iter().map(|flag| flag.replace('$', "$$"));
        let shard = format!("--shard=$(SHARD)/{}", self.shards);
        let index = "metadata.annotations['batch.kubernetes.io/job-completion-index']";
        let makes_namespaces = !matches!(self.sandbox, Some(sandbox::Kind::None | sandbox::Kind::Daytona));
        let rights = if self.privileged {
            json!({ "privileged": true })
        } else if makes_namespaces {
            // Bubblewrap makes namespaces and mounts /proc, which the default profiles forbid.
            let unconfined = json!({ "type": "Unconfined" });
            json!({ "procMount": "Unmasked", "seccompProfile": unconfined, "appArmorProfile": unconfined })
        } else {
            // What the Pod Security Standard `restricted` asks for.
            json!({
                "runAsNonRoot": true,
                "allowPrivilegeEscalation": false,
                "capabilities": { "drop": ["ALL"] },
                "seccompProfile": { "type": "RuntimeDefault" },
            })
        };
        json!({
            "restartPolicy": "Never",
            "automountServiceAccountToken": false,
            "hostUsers": self.privileged || !makes_namespaces,
            "securityContext": { "runAsUser": USER, "runAsGroup": USER, "fsGroup": USER, "fsGroupChangePolicy": "OnRootMismatch" },
            "containers": [{
                "name": "batch",
                "image": self.image,
                "command": ["portwright"],
                "args": own.into_iter().chain([shard]).chain(flags).collect::<Vec<_>>(),
                "env": [{ "name": "SHARD", "valueFrom": { "fieldRef": { "fieldPath": index } } }],
                "envFrom": self.secrets.iter().map(|name| json!({ "secretRef": { "name": name } })).collect::<Vec<_>>(),
                "resources": { "limits": { "cpu": self.cpu, "memory": self.memory } },
                "securityContext": rights,
                "volumeMounts": [
                    { "name": "manifest", "mountPath": manifest_folder, "readOnly": true },
                    { "name": "results", "mountPath": RESULTS },
                    { "name": "cache", "mountPath": "/cache" },
                ],
            }],
            "volumes": [
                { "name": "manifest", "configMap": { "name": self.name } },
                { "name": "results", "persistentVolumeClaim": { "claimName": self.claim } },
                { "name": "cache", "emptyDir": {} },
            ],
        })
    }
}

/// Everyone who may read the ConfigMap or the Job would see it.
pub fn check_no_secret<'t>(texts: impl IntoIterator<Item = &'t String>, variables: &[String]) -> Result<()> {
    anyhow::ensure!(
        texts.into_iter().all(|text| without_url_credentials(text) == *text),
        "an address holds a password, which a ConfigMap or a Job would show; put it in a Secret"
    );
    let mut values = variables.iter().filter_map(|variable| variable.split_once('='));
    match values.find(|(name, value)| !is_trivial(name, value)) {
        Some((name, _)) => anyhow::bail!(
            "a ConfigMap or a Job would show the value of {name}; put it in a Secret, name that with --secret, and give \
             `env` only the name"
        ),
        None => Ok(()),
    }
}

fn line_of(row: &Row) -> Result<String> {
    let mut settings = Settings::default();
    row.overrides.lay_over(&mut settings)?;
    let commands = [&settings.setup, &settings.build, &settings.test].into_iter().flatten();
    check_no_secret(commands.chain([&row.location]), &settings.env).with_context(|| format!("line {}", row.line))?;
    let repo = if row.is_folder() { &row.location } else { &row.name };
    let own = [
        ("repo", Some(repo.as_str())),
        ("base_commit", row.base.as_deref()),
        ("base_branch", row.base_branch.as_deref()),
        ("target", Some(row.target.source())),
    ];
    let own = own.into_iter().filter_map(|(column, cell)| Some((column.to_owned(), cell?.into())));
    Ok(format!("{}\n", Value::from(own.chain(row.overrides.cells()).collect::<Map<_, _>>())))
}
