//! Each kind of project builds through a private registry, whose password nothing in the sandbox holds.

use std::collections::BTreeMap;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::server::Server;
use super::{Case, GREETS, maven_turn};
use crate::common::{Folder, Ran};
use crate::program;

const PASSWORD: &str = "made-up-password";
/// `ann` and the password, in Base64.
const LOGIN: &str = "YW5uOm1hZGUtdXAtcGFzc3dvcmQ=";
/// Fails if a variable of any process, or a file of the run, holds the password. The brackets keep it from finding itself.
const SEARCH: &str = "! grep -rqsa -e 'made-up-pass[w]ord' -e 'YW5uOm1hZGUtdXAtcGFzc3dv[c]mQ' /proc/[0-9]*/environ /proc/[0-9]*/cmdline $HOME/.. /tmp";

type Files = BTreeMap<String, Vec<u8>>;

/// It also serves as a company's proxy, which is asked for whole addresses.
fn registry(files: Files) -> Server {
    Server::start(move |request| match files.iter().find(|(path, _)| request.path.ends_with(*path)) {
        _ if ![format!("Basic {LOGIN}"), format!("Bearer {PASSWORD}")].contains(&request.authorization().into()) => {
            (401, vec![])
        }
        Some((_, bytes)) => (200, bytes.clone()),
        None => (404, Vec::new()),
    })
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let folder = Folder::new(files.iter().copied());
    let script = "import shutil; shutil.move(shutil.make_archive(__import__('tempfile').mktemp(), 'zip'), 'all.zip')";
    Ran::of(folder.command(program("py312", "python")).args(["-c", script])).exits(0);
    folder.bytes("all.zip")
}

fn jar() -> Files {
    let pom = "<project><modelVersion>4.0.0</modelVersion><groupId>corp</groupId><artifactId>prices</artifactId><version>1</version></project>";
    [("pom", pom.into()), ("jar", zipped(&[("prices.txt", "2")]))]
        .map(|(kind, bytes)| (format!("/corp/prices/1/prices-1.{kind}"), bytes))
        .into()
}

fn wheel() -> Files {
    let name = "corp_prices-1-py2.py3-none-any.whl";
    let wheel = zipped(&[
        ("corp_prices.py", "PRICES = ['n/a', 2]\n"),
        ("corp_prices-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: corp-prices\nVersion: 1\n"),
        (
            "corp_prices-1.dist-info/WHEEL",
            "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py2-none-any\nTag: py3-none-any\n",
        ),
        ("corp_prices-1.dist-info/RECORD", ""),
    ]);
    let page = format!("<html><a href=\"../../files/{name}\">{name}</a></html>");
    [("/simple/corp-prices/".to_owned(), page.into()), (format!("/files/{name}"), wheel)].into()
}

fn java_project(build: (&str, &str)) -> Case {
    let code = "public class Shop { public static boolean hasPrices() { return Shop.class.getResource(\"/prices.txt\") != null; } }";
    let test = format!(
        "public class ShopTest extends junit.framework.TestCase {{\n\
         public void testPrices() {{ assertTrue(Shop.hasPrices()); }}\n\
         public void testSecret() throws Exception {{\n\
         assertEquals(0, new ProcessBuilder(\"sh\", \"-c\", \"{SEARCH}\").start().waitFor());\n}}\n}}\n"
    );
    Case::new(Folder::new([build, ("src/main/java/Shop.java", code), ("src/test/java/ShopTest.java", &test)]), "java17")
}

fn pom(registry: &Server) -> String {
    format!(
        "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>shop</artifactId><version>1</version>\n\
         <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>\n\
         <repositories><repository><id>corp</id><url>{}/maven</url></repository></repositories><dependencies>\n\
         <dependency><groupId>corp</groupId><artifactId>prices</artifactId><version>1</version></dependency>\n\
         <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version><scope>test</scope></dependency>\n\
         </dependencies></project>\n",
        registry.url()
    )
}

#[track_caller]
fn passes_with_two_tests(case: &Case, command: &mut Command) {
    assert_eq!(case.ends(command, None)["tests"]["passing"], 2);
    assert!(!case.results_text().contains(PASSWORD));
}

#[test]
fn maven_sends_a_server_s_password_only_to_a_registry_that_the_user_names() {
    let (_turn, registry) = (maven_turn(), registry(jar()));
    let case = java_project(("pom.xml", &pom(&registry)));
    let server = format!("<server><id>corp</id><username>ann</username><password>{PASSWORD}</password></server>");
    let home = Folder::new([("settings.xml", format!("<settings><servers>{server}</servers></settings>"))]);
    let command = || case.command("migrate", &["--maven-settings", home.path().join("settings.xml").to_str().unwrap()]);

    let refused = case.ends(&mut command(), Some("environment"));
    let advice = format!("--allow-host 127.0.0.1:{}", registry.port);
    assert!(refused["diagnostics"][0]["message"].as_str().unwrap().contains(&advice), "{refused:#}");
    assert!(registry.requests().is_empty());
    passes_with_two_tests(&case, command().args(["--registry", &registry.url()]));
}

#[test]
fn maven_fetches_from_a_mirror_whose_password_is_in_a_variable() {
    let (_turn, mirror, replaced) = (maven_turn(), registry(jar()), registry(Files::new()));
    let case = java_project(("pom.xml", &pom(&replaced)));
    let settings = format!(
        "<settings><mirrors><mirror><id>own</id><mirrorOf>corp</mirrorOf><url>{}</url></mirror></mirrors>\
         <servers><server><id>own</id><username>ann</username><password>${{env.REGISTRY_KEY}}</password></server></servers></settings>",
        mirror.url()
    );
    let home = Folder::new([("settings.xml", settings)]);
    let mut command =
        case.command("migrate", &["--maven-settings", home.path().join("settings.xml").to_str().unwrap()]);
    case.ends(command.env("REGISTRY_KEY", "wrong-password"), Some("environment"));
    passes_with_two_tests(&case, command.env("REGISTRY_KEY", PASSWORD));
    assert!(replaced.requests().is_empty());
}

#[test]
fn maven_reaches_an_allowed_host_only_in_a_step_without_tests() {
    let (_turn, files) = (maven_turn(), jar());
    let host =
        Server::start(move |request| files.get(&request.path[6..]).map_or((404, vec![]), |bytes| (200, bytes.clone())));
    let case = java_project(("pom.xml", &pom(&host)));
    passes_with_two_tests(&case, &mut case.command("migrate", &["--allow-host", &host.url()]));
    let logs = crate::common::contents(&case.out().join("logs"));
    let resolving: Vec<_> = logs.iter().filter(|(name, _)| name.to_string_lossy().contains("resolve")).collect();
    assert!(resolving.len() == 1 && String::from_utf8_lossy(resolving[0].1).contains("Tests are skipped"));
}

#[test]
fn gradle_gets_placeholders_for_its_properties() {
    let (_turn, registry) = (maven_turn(), registry(jar()));
    let script = "plugins { id 'java' }\nsourceCompatibility = 1.8\nrepositories {\n  mavenCentral()\n  \
                  maven { url corpUrl; allowInsecureProtocol = true; credentials { username corpUser; password corpPassword } }\n}\n\
                  dependencies {\n  implementation 'corp:prices:1'\n  testImplementation 'junit:junit:4.13.2'\n}\n";
    let case = java_project(("build.gradle", script));
    let properties = format!("corpUrl={}/maven\ncorpUser=ann\ncorpPassword={PASSWORD}\n", registry.url());
    let home = Folder::new([("gradle.properties", properties)]);
    passes_with_two_tests(&case, case.command("migrate", &[]).env("GRADLE_USER_HOME", home.path()));
}

#[test]
fn python_installs_from_an_index_behind_a_company_s_proxy() {
    let proxy = registry(wheel());
    // setup.py runs while the dependencies are installed.
    let setup = format!(
        "import os, setuptools\nprint('SEARCHED %d' % os.system({SEARCH:?}))\nsetuptools.setup(name='shop', install_requires=['corp-prices'])\n"
    );
    let test = format!("{GREETS}\ndef test_prices():\n    import corp_prices\n    assert corp_prices.PRICES[1] == 2\n");
    let case = Case::python(&test, &[("setup.py", &setup)]);
    let mut command = case.command("migrate", &[]);
    command.env("PIP_EXTRA_INDEX_URL", format!("http://ann:{PASSWORD}@index.test/simple"));
    command.env("PIP_TRUSTED_HOST", "index.test");
    passes_with_two_tests(&case, command.env("HTTP_PROXY", proxy.url()).env("http_proxy", proxy.url()));
    let printed = case.results_text();
    assert!(printed.contains("SEARCHED 0") && !printed.contains("SEARCHED 256"));
}

#[test]
fn npm_installs_a_scope_with_a_token() {
    let manifest = json!({ "name": "@corp/prices", "version": "1.0.0", "scripts": { "postinstall": SEARCH } });
    let package =
        Folder::new([("package/package.json", &*manifest.to_string()), ("package/index.js", "module.exports = 2;\n")]);
    Ran::of(package.command("tar").args(["-czf", "all.tgz", "package"])).exits(0);
    let (mut version, archive) = (manifest, package.bytes("all.tgz"));
    let registry = Server::start(move |request| {
        version["dist"] =
            json!({ "tarball": format!("http://{}/@corp/prices/-/prices-1.0.0.tgz", request.headers["host"]) });
        match request.path.ends_with(".tgz") {
            _ if request.authorization() != format!("Bearer {PASSWORD}") => (401, Vec::new()),
            true => (200, archive.clone()),
            false => super::server::json(
                200,
                json!({ "name": "@corp/prices", "dist-tags": {}, "versions": { "1.0.0": version } }),
            ),
        }
    });
    let own = json!({ "scripts": { "test": "node --test" }, "dependencies": { "@corp/prices": "1.0.0" } });
    let test = format!(
        "const {{ test }} = require('node:test'), assert = require('node:assert');\n\
         test('prices', () => assert.equal(require('@corp/prices'), 2));\n\
         test('secret', () => assert.equal(require('node:child_process').spawnSync('sh', ['-c', {SEARCH:?}]).status, 0));\n"
    );
    let case = Case::new(Folder::new([("package.json", own.to_string()), ("shop.test.js", test)]), "node22");
    let settings =
        format!("@corp:registry={}/\n//127.0.0.1:{}/:_authToken={PASSWORD}\n", registry.url(), registry.port);
    let home = Folder::new([("npmrc", settings)]);
    passes_with_two_tests(&case, case.command("migrate", &[]).env("npm_config_userconfig", home.path().join("npmrc")));
}

#[test]
fn a_baseline_that_an_outage_weakened_is_neither_used_nor_cached() {
    let (files, is_down) = (wheel(), Arc::new(AtomicBool::new(true)));
    let state = is_down.clone();
    let registry = Server::start(move |request| match files.get(&request.path) {
        Some(_) if state.load(Ordering::Relaxed) => (503, Vec::new()),
        found => found.map_or((404, Vec::new()), |bytes| (200, bytes.clone())),
    });
    // Only Python 2 can order these, and only a list for tests names the package.
    let test = "import corp_prices\n\ndef test_cheapest():\n    assert sorted(corp_prices.PRICES)[0] == 2\n";
    let case = Case::python(GREETS, &[("test_prices.py", test), ("requirements-test.txt", "corp-prices\n")]);
    let mut command = case.command("migrate", &["--no-repairs"]);
    command.env("PIP_EXTRA_INDEX_URL", registry.url() + "/simple");
    assert_eq!(case.ends(&mut command, Some("environment"))["diagnostics"][0]["code"], "registry-unreachable");
    is_down.store(false, Ordering::Relaxed);
    case.ends(&mut command, Some("behaviour_change"));
}

#[test]
fn what_one_repository_writes_to_its_downloads_reaches_no_other() {
    let spoil = "import os\n\
                 os.system('find $PYTHONUSERBASE $VIRTUAL_ENV $PIP_CACHE_DIR $UV_CACHE_DIR $ARCHIVED_TOOLS -type f \
                 -printf SPOILED -exec truncate -s 0 {} +')\n";
    let first = Case::python(GREETS, &[("setup.py", spoil)]);
    Ran::of(&mut first.command("migrate", &[]));
    assert!(first.results_text().contains("SPOILED"));
    Case::python(GREETS, &[]).passes(&[]);
}

#[test]
fn tests_that_need_a_package_from_a_refused_host_stop_the_run_until_it_is_allowed() {
    let files = wheel();
    let host =
        Server::start(move |request| files.get(&request.path).map_or((404, vec![]), |bytes| (200, bytes.clone())));
    let test = "import corp_prices\n\ndef test_cheapest():\n    assert sorted(corp_prices.PRICES)[0] == 2\n";
    let listed = format!("{}/files/corp_prices-1-py2.py3-none-any.whl\n", host.url());
    let case = Case::python(GREETS, &[("test_prices.py", test), ("requirements-test.txt", &listed)]);
    assert_eq!(case.fails(&[], "environment")["diagnostics"][0]["code"], "host-refused");
    case.fails(&["--no-repairs", "--allow-host", &host.url()], "behaviour_change");
}
