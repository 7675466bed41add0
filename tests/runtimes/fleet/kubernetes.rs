//! A real API server takes the Job, and its real controller makes the pods. No kubelet runs, so the test plays that.

use std::net::TcpListener;
use std::process::Stdio;
use std::time::Duration;

use serde_json::{Value, json};

use super::Fleet;
use crate::common::{Folder, Ran};
use crate::{Background, program};

struct Cluster {
    servers: Vec<Background>,
    folder: Folder,
}

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let held = (0..360).any(|_| {
        std::thread::sleep(Duration::from_millis(500));
        holds()
    });
    assert!(held, "waited in vain for {what}");
}

impl Cluster {
    fn start() -> Self {
        let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [client, peer, api] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let access = json!({
            "apiVersion": "v1", "kind": "Config", "current-context": "test",
            "clusters": [{ "name": "test", "cluster": { "server": format!("https://127.0.0.1:{api}"), "insecure-skip-tls-verify": true } }],
            "users": [{ "name": "test", "user": { "token": "the-token" } }],
            "contexts": [{ "name": "test", "context": { "cluster": "test", "user": "test" } }],
        });
        let folder =
            Folder::new([("access", access.to_string()), ("tokens", "the-token,test,1,system:masters\n".into())]);
        Ran::of(folder.command("openssl").args(["genrsa", "-out", "key", "2048"])).exits(0);
        let mut cluster = Self { servers: Vec::new(), folder };
        let (client, peer) = (format!("http://127.0.0.1:{client}"), format!("http://127.0.0.1:{peer}"));
        cluster.serve(
            "etcd",
            &format!(
                "--unsafe-no-fsync --listen-client-urls={client} --advertise-client-urls={client} --listen-peer-urls={peer} \
                 --initial-advertise-peer-urls={peer} --initial-cluster=default={peer}"
            ),
        );
        cluster.serve(
            "kube-apiserver",
            &format!(
                "--etcd-servers={client} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port={api} \
                 --endpoint-reconciler-type=none --cert-dir=. --token-auth-file=tokens --allow-privileged \
                 --service-account-key-file=key --service-account-signing-key-file=key --service-account-issuer=test"
            ),
        );
        eventually("the API server", || cluster.kubectl("get namespace default").status == Some(0));
        let controllers = "--controllers=job-controller,serviceaccount-controller";
        cluster.serve(
            "kube-controller-manager",
            &format!("--kubeconfig=access --secure-port=0 --leader-elect=false {controllers}"),
        );
        eventually("the controllers", || cluster.kubectl("get serviceaccount default").status == Some(0));
        cluster
    }

    fn serve(&mut self, name: &str, arguments: &str) {
        let mut command = self.folder.command(program("kubernetes", name));
        self.servers
            .push(Background::of(command.args(arguments.split(' ')).stdout(Stdio::null()).stderr(Stdio::null())));
    }

    fn pods_of(&self, job: &str, at_least: usize) -> Vec<Value> {
        let mut pods = Vec::new();
        eventually("the pods", || {
            let listed =
                self.kubectl(&format!("get pods --selector job-name={job} -o json")).exits(0).json()["items"].take();
            pods = serde_json::from_value(listed).unwrap();
            pods.len() >= at_least
        });
        pods
    }

    fn kubectl(&self, arguments: &str) -> Ran {
        let mut command = self.folder.command(program("kubernetes", "kubectl"));
        Ran::of(command.args(["--kubeconfig=access", "--cache-dir=cache"]).args(arguments.split(' ')))
    }
}

#[test]
fn the_api_server_takes_the_job_and_each_pods_command_runs_its_shard() {
    let (cluster, fleet) = (Cluster::start(), Fleet::of_tiny(&["one", "two", "three"]));
    let create = |flags: &str| {
        let job = fleet
            .folder
            .portwright(&format!("kubernetes list.csv --shards 3 --image pw --claim results {flags}"))
            .exits(0);
        cluster.folder.write("job.json", job.stdout);
        assert_eq!(cluster.kubectl("create --validate=strict -f job.json").exits(0).stderr, "");
    };
    create("--name other --privileged --parallelism 1 --secret keys");
    create("-- --arm rules --exclude PRICE=$(SHARD)");
    let pods = cluster.pods_of("portwright", 3);
    assert_eq!(pods[0]["spec"]["hostUsers"], false);

    // Without a sandbox of its own, a pod needs no user namespace and meets the strictest standard.
    cluster.kubectl("label namespace default pod-security.kubernetes.io/warn=restricted").exits(0);
    create("--name plain -- --sandbox none");
    let plain = cluster.pods_of("plain", 3).remove(0);
    assert_eq!(plain["spec"]["hostUsers"], true);
    let status =
        json!({ "status": { "phase": "Failed", "conditions": [{ "type": "DisruptionTarget", "status": "True" }] } });
    let name = plain["metadata"]["name"].as_str().unwrap();
    cluster.kubectl(&format!("patch pod {name} --subresource=status --patch={status}")).exits(0);

    let manifest = cluster.kubectl("get configmap portwright -o json").exits(0).json();
    for (name, text) in manifest["data"].as_object().unwrap() {
        fleet.folder.write(format!("manifest/{name}"), text.as_str().unwrap());
    }

    for pod in &pods {
        let container = &pod["spec"]["containers"][0];
        let variable = &container["env"][0];
        let annotation = variable["valueFrom"]["fieldRef"]["fieldPath"].as_str().unwrap().split('\'').nth(1).unwrap();
        let (name, value) =
            (variable["name"].as_str().unwrap(), pod["metadata"]["annotations"][annotation].as_str().unwrap());
        let mounts = container["volumeMounts"].as_array().unwrap();
        let as_in_pod = |word: &Value| {
            let parts = word.as_str().unwrap().split("$$").map(|part| part.replace(&format!("$({name})"), value));
            let word = parts.collect::<Vec<_>>().join("$");
            let is_mounted = mounts.iter().any(|mount| word.starts_with(mount["mountPath"].as_str().unwrap()));
            if is_mounted { format!(".{word}") } else { word }
        };
        let words: Vec<_> = container["args"].as_array().unwrap().iter().map(as_in_pod).collect();
        assert_eq!((&container["command"], &*words[words.len() - 1]), (&json!(["portwright"]), "PRICE=$(SHARD)"));
        assert!(
            Ran::of(fleet.command(env!("CARGO_BIN_EXE_portwright")).args(words))
                .exits(0)
                .text()
                .contains("1 of 1 passed")
        );
    }
    assert_eq!(fleet.reported("results").len(), 3);

    let is_successor = |pod: &Value| {
        let count = |name: &str| &pod["metadata"]["annotations"][format!("batch.kubernetes.io/job-index-{name}-count")];
        count("ignored-failure") == "1" && count("failure") == "0"
    };
    assert!(cluster.pods_of("plain", 4).iter().any(is_successor), "a preemption must not count as a failure");
}
