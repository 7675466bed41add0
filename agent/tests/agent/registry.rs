//! The registry proxy, between a client and servers that are started here.

use portwright_agent::files;
use portwright_agent::host::sandbox::Job;
use portwright_agent::registry::store::Store;
use portwright_agent::registry::{Address, Options, Reach, Registries, Route, TroubleKind};
use portwright_agent::secrets::Secrets;
use reqwest::Method;

use crate::server::Server;

const JAR: &str = "/org/a/1.0/a-1.0.jar";

struct Run {
    registries: Registries,
    folder: tempfile::TempDir,
}

impl Run {
    fn new(registries: &[String], allowed_hosts: &[String]) -> Self {
        Self::sharing(None, registries, allowed_hosts)
    }

    fn sharing(earlier: Option<&Self>, registries: &[String], allowed_hosts: &[String]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let shared = earlier.map_or(Store::at(folder.path().join("shared")), |run| run.registries.store().clone());
        let options =
            Options { allowed_hosts, registries, java: None, shared, of_run: Store::at(folder.path().join("run")) };
        Self { registries: Registries::of_user(options, &mut Secrets::default()).unwrap(), folder }
    }

    /// One step with one request. Gives the status, the body and the step's troubles.
    fn ask(&self, reach: Reach, method: Method, url: &str) -> (u16, String, Vec<TroubleKind>) {
        let door = self.registries.open(reach, true).unwrap();
        let Address::Port(port) = door.address else { panic!("it is not on the loopback") };
        let mut job = Job::default();
        self.registries.lay_out(self.folder.path(), Route::Proxy(port), &mut job).unwrap();
        let trusted = reqwest::Certificate::from_pem_bundle(&std::fs::read(&job.variables["SSL_CERT_FILE"]).unwrap());
        #[expect(deprecated, reason = "the product uses it too")]
        let _ = tokio_rustls::rustls::crypto::ring::default_provider().install_default();
        let client =
            reqwest::blocking::Client::builder().proxy(reqwest::Proxy::all(&job.variables["HTTPS_PROXY"]).unwrap());
        let client = client.tls_certs_only(trusted.unwrap()).build().unwrap();
        let answer = client.request(method, url).header("X-HTTP-Method-Override", "DELETE").send().unwrap();
        let (status, text) = (answer.status().as_u16(), answer.text().unwrap());
        (status, text, door.close().iter().map(|trouble| trouble.kind).collect())
    }

    fn get(&self, url: &str) -> (u16, String, Vec<TroubleKind>) {
        self.ask(Reach::AllowedHosts, Method::GET, url)
    }
}

fn serving(text: &'static str) -> Server {
    Server::start(move |_| (200, text.into()))
}

#[test]
fn a_host_that_is_not_named_is_refused_with_the_flag_to_pass() {
    let (registry, database) = (serving("jar"), serving("rows"));
    for allowed in [vec![], vec!["*".to_owned()]] {
        let run = Run::new(&[registry.url()], &allowed);
        for host in ["127.0.0.1", "localhost", "127.1"] {
            // Over HTTPS the refusal comes from inside the tunnel.
            for scheme in ["http", "https"] {
                let (status, text, troubles) = run.get(&format!("{scheme}://{host}:{}/", database.port));
                assert_eq!((status, troubles), (403, vec![TroubleKind::HostRefused]));
                assert!(text.contains("--allow-host") && text.contains(&format!(":{}", database.port)), "{text}");
            }
        }
    }
    assert!(database.requests().is_empty());
}

#[test]
fn a_redirect_opens_no_private_address_and_carries_no_password_elsewhere() {
    let other = serving("jar");
    let target = other.url() + JAR;
    let registry = Server::start(move |_| (302, target.clone().into()));
    let own = [registry.url().replace("//", "//ann:made-up@")];
    assert_eq!(Run::new(&own, &[]).get(&(registry.url() + JAR)).0, 403);
    assert!(other.requests().is_empty());
    assert_eq!(Run::new(&own, &[other.url()]).get(&(registry.url() + JAR)).1, "jar");
    assert_eq!(
        (registry.requests()[0].authorization(), other.requests()[0].authorization()),
        ("Basic YW5uOm1hZGUtdXA=", "")
    );
}

#[test]
fn it_only_reads() {
    let registry = serving("done");
    let (run, url) = (Run::new(&[registry.url()], &[]), registry.url() + JAR);
    for method in [Method::PUT, Method::POST, Method::DELETE, Method::PATCH] {
        assert_eq!(run.ask(Reach::Anything, method, &url).0, 405);
    }
    let git = |reach, service: &str| run.ask(reach, Method::POST, &format!("{}/a.git/{service}", registry.url())).0;
    assert_eq!([git(Reach::AllowedHosts, "git-receive-pack"), git(Reach::Registries, "git-upload-pack")], [405, 405]);
    assert!(registry.requests().is_empty());
    assert_eq!(git(Reach::AllowedHosts, "git-upload-pack"), 200);
    assert!(!registry.requests()[0].headers.contains_key("x-http-method-override"));
}

#[test]
fn a_step_with_tests_gets_from_another_host_only_what_was_fetched_before() {
    let forge = serving("tool");
    let (run, url) = (Run::new(&[], &[forge.url()]), forge.url() + "/tool");
    let in_tests = || run.ask(Reach::Registries, Method::GET, &url);
    assert_eq!((in_tests().2, forge.requests().len()), (vec![TroubleKind::Deferred], 0));
    assert_eq!(run.get(&url).1, "tool");
    assert_eq!((in_tests().1.as_str(), forge.requests().len()), ("tool", 1));
}

#[test]
fn a_release_is_fetched_once_for_a_login_and_again_when_it_is_damaged() {
    let registry =
        Server::start(|request| if request.authorization().is_empty() { (401, vec![]) } else { (200, "jar".into()) });
    let (own, url) = ([registry.url().replace("//", "//ann:made-up@")], registry.url() + JAR);
    let first = Run::new(&own, &[]);
    let again = || (Run::sharing(Some(&first), &own, &[]).get(&url).1, registry.requests().len());
    assert_eq!([again(), again()], [("jar".to_owned(), 1), ("jar".to_owned(), 1)]);
    let stored = first.folder.path().join("shared/files");
    files::list(&stored).iter().for_each(|path| std::fs::write(stored.join(path), "jam").unwrap());
    assert_eq!(again(), ("jar".to_owned(), 2));
    assert_eq!(Run::sharing(Some(&first), &[registry.url()], &[]).get(&url).2, [TroubleKind::Denied]);

    for changing in ["/org/a/maven-metadata.xml", "/org/a/1-SNAPSHOT/a-1-SNAPSHOT.jar", "/simple/a/"] {
        let before = registry.requests().len();
        (0..2).for_each(|_| _ = first.get(&(registry.url() + changing)));
        assert_eq!(registry.requests().len(), before + 2, "{changing}");
    }
}

#[test]
fn an_outage_is_noted_and_never_stored() {
    let mut statuses = [503, 200].into_iter();
    let registry = Server::start(move |_| (statuses.next().unwrap(), "jar".into()));
    let (run, url) = (Run::new(&[registry.url()], &[]), registry.url() + JAR);
    assert_eq!([run.get(&url).2, run.get(&url).2], [vec![TroubleKind::RegistryDown], vec![]]);
}
