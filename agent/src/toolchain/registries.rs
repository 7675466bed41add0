//! The user's mirrors, proxies, certificates and registry credentials, picked out of their settings.
//!
//! A step that resolves gets them. A test gets the mirrors' names, by which Maven and Gradle know their caches.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Access;
use super::certificates::{CERTIFICATE_VARIABLES, Certificates};
use crate::files::{self, read_lossy, text_of};
use crate::sandbox::Job;
use crate::secrets::{Secrets, without_url_credentials};
use crate::settings::Settings;
use crate::text::regex;

const PROXY_VARIABLES: [&str; 4] = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY"];
const REGISTRY_VARIABLES: &str = "^(PIP_(INDEX_URL|EXTRA_INDEX_URL|TRUSTED_HOST|DEFAULT_TIMEOUT|NO_INDEX|FIND_LINKS)\
    |UV_(INDEX.*|DEFAULT_INDEX|EXTRA_INDEX_URL|INSECURE_HOST|HTTP_TIMEOUT|FIND_LINKS)|MVNW_(REPOURL|USERNAME|PASSWORD))$";
/// pip's options, and uv's variables for the same. uv does not read pip's settings.
const PIP_OPTIONS: [(&str, &str); 5] = [
    ("index-url", "UV_INDEX_URL"),
    ("extra-index-url", "UV_EXTRA_INDEX_URL"),
    ("trusted-host", "UV_INSECURE_HOST"),
    ("find-links", "UV_FIND_LINKS"),
    ("cert", ""),
];
const TRUST_STORE: &str = "certificates.jks";

#[derive(Default)]
pub struct Registries {
    resolve: Provisions,
    test: Provisions,
    java_options: Vec<String>,
}

#[derive(Default)]
struct Provisions {
    /// By their paths from the home.
    files: BTreeMap<String, Vec<u8>>,
    variables: BTreeMap<String, String>,
    readable: Vec<PathBuf>,
}

pub fn proxy_variables() -> impl Iterator<Item = (String, String)> {
    let names = PROXY_VARIABLES.into_iter().flat_map(|name| [name.to_owned(), name.to_lowercase()]);
    names.filter_map(|name| Some((name.clone(), files::variable(&name)?)))
}

impl Registries {
    pub fn of_user(settings: &Settings, secrets: &mut Secrets) -> Result<Self> {
        let mut all = Self::default();
        let wanted = regex(REGISTRY_VARIABLES);
        let own =
            std::env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
        all.resolve.variables = own.filter(|(name, _)| wanted.is_match(name)).chain(proxy_variables()).collect();
        all.add_pip(secrets);
        let npmrc = super::node::Npmrc::of_user(secrets);
        all.resolve.files.insert(".npmrc".into(), npmrc.text.into_bytes());
        all.resolve.variables.extend(npmrc.variables);
        all.add_certificates();
        all.add_java_options(secrets);
        all.add_gradle(secrets);
        let default = files::home().join(".m2/settings.xml");
        let file = settings.maven_settings.as_ref().or(default.exists().then_some(&default));
        let mut add_maven = |file: &PathBuf| all.add_maven(&std::fs::read_to_string(file)?, secrets);
        file.map_or(Ok(()), |file| add_maven(file).with_context(|| format!("cannot read {}", file.display())))?;
        all.test
            .files
            .entry(".m2/settings.xml".into())
            .or_insert("<settings><offline>true</offline></settings>".into());
        Ok(all)
    }

    pub fn lay_out(&self, home: &Path, access: Access, job: &mut Job) -> Result<()> {
        let provisions = if access == Access::Resolve { &self.resolve } else { &self.test };
        provisions.files.iter().try_for_each(|(path, bytes)| files::write(&home.join(path), bytes))?;
        job.variables.extend(provisions.variables.clone());
        job.readable.extend(provisions.readable.iter().cloned());
        if provisions.files.contains_key("certificates.pem") {
            let bundle = text_of(&home.join("certificates.pem"));
            job.variables.extend(CERTIFICATE_VARIABLES.map(|name| (name.to_owned(), bundle.clone())));
        }
        Ok(())
    }

    /// Options that make a JVM use the user's proxy and certificates.
    pub fn java_options(&self, home: &Path) -> Vec<String> {
        let store = [
            format!("-Djavax.net.ssl.trustStore={}", home.join(TRUST_STORE).display()),
            "-Djavax.net.ssl.trustStoreType=JKS".into(),
        ];
        store
            .into_iter()
            .filter(|_| self.resolve.files.contains_key(TRUST_STORE))
            .chain(self.java_options.clone())
            .collect()
    }

    /// The user's Gradle init scripts, by their paths from the home.
    pub fn gradle_scripts(&self) -> impl Iterator<Item = &String> {
        self.test.files.keys().filter(|path| path.starts_with("gradle-init/"))
    }

    fn add_pip(&mut self, secrets: &mut Secrets) {
        let home = files::home();
        let own = files::variable("PIP_CONFIG_FILE").map(PathBuf::from);
        let places = own.into_iter().chain([
            home.join(".config/pip/pip.conf"),
            home.join(".pip/pip.conf"),
            "/etc/pip.conf".into(),
        ]);
        let written = places.filter_map(read_lossy).collect::<Vec<_>>().join("\n");
        let variables = &mut self.resolve.variables;
        for (option, for_uv) in PIP_OPTIONS {
            let for_pip = format!("PIP_{}", option.to_uppercase().replace('-', "_"));
            let entry = regex(&format!(r"(?m)^{}[ \t]*[=:](.*(?:\n[ \t]+\S.*)*)", option.replace('-', "[-_]")));
            let in_file =
                entry.captures(&written).map(|found| found[1].split_whitespace().collect::<Vec<_>>().join(" "));
            let Some(mut value) = files::variable(&for_pip).or(in_file) else { continue };
            secrets.add_urls_in(&value);
            if option == "find-links" {
                let places: Vec<_> = value
                    .split_whitespace()
                    .filter(|place| place.contains("://") || Path::new(place).is_dir())
                    .collect();
                self.resolve.readable.extend(places.iter().filter(|place| place.starts_with('/')).map(PathBuf::from));
                value = places.join(" ");
            }
            if !for_uv.is_empty() && !value.is_empty() {
                let separator = if option == "find-links" { "," } else { " " };
                variables.entry(for_uv.to_owned()).or_insert(value.replace(' ', separator));
            }
            variables.insert(for_pip, value);
        }
        // The rest of .netrc may open the user's forge.
        let indexes = variables
            .iter()
            .filter(|(name, _)| name.contains("INDEX"))
            .map(|(_, urls)| urls.as_str())
            .collect::<Vec<_>>()
            .join(" ");
        let hosts: Vec<_> =
            regex(r"://(?:[^/\s]*@)?([^/:\s]+)").captures_iter(&indexes).map(|found| found[1].to_owned()).collect();
        let netrc = read_lossy(files::variable("NETRC").map_or(home.join(".netrc"), PathBuf::from)).unwrap_or_default();
        let mut kept = String::new();
        for entry in regex(r"machine\s+(\S+)((?:\s+(?:login|password|account)\s+\S+)+)").captures_iter(&netrc) {
            if hosts.iter().any(|host| *host == entry[1]) {
                regex(r"password\s+(\S+)").captures_iter(&entry[2]).for_each(|password| secrets.add(&password[1]));
                kept += &format!("{}\n", &entry[0]);
            }
        }
        self.resolve.files.extend((!kept.is_empty()).then(|| (".netrc".to_owned(), kept.into_bytes())));
    }

    fn add_certificates(&mut self) {
        let Some(certificates) = Certificates::of_user(self.resolve.variables.remove("PIP_CERT")) else { return };
        self.resolve.files.insert(TRUST_STORE.into(), certificates.java_key_store());
        self.resolve.files.insert("certificates.pem".into(), certificates.pem().into_bytes());
    }

    fn add_java_options(&mut self, secrets: &mut Secrets) {
        let proxy = regex(r"^(?:\w+://)?(?:([^:@/]*):([^@/]*)@)?([^:/]+)(?::(\d+))?");
        let variable = |name: &str| files::variable(name).or_else(|| files::variable(&name.to_uppercase()));
        for scheme in ["http", "https"] {
            let address = variable(&format!("{scheme}_proxy")).unwrap_or_default();
            let Some(parts) = proxy.captures(&address) else { continue };
            for (name, part) in ["User", "Password", "Host", "Port"].into_iter().zip(parts.iter().skip(1)) {
                let value = part.map(|part| percent_encoding::percent_decode_str(part.as_str()).decode_utf8_lossy());
                value.iter().for_each(|value| secrets.add_setting(name, value));
                self.java_options.extend(value.map(|value| format!("-D{scheme}.proxy{name}={value}")));
            }
        }
        if let Some(exempt) = variable("no_proxy") {
            let patterns = exempt
                .split(',')
                .map(|host| host.trim().trim_start_matches(['*', '.']))
                .filter(|host| !host.is_empty());
            let patterns: Vec<_> = patterns.map(|host| format!("{host}|*.{host}")).collect();
            self.java_options.push(format!("-Dhttp.nonProxyHosts={}", patterns.join("|")));
        }
        let own = ["JAVA_TOOL_OPTIONS", "MAVEN_OPTS", "GRADLE_OPTS"]
            .into_iter()
            .filter_map(files::variable)
            .collect::<Vec<_>>()
            .join(" ");
        for option in regex(r"-D((?:https?\.(?:proxy|nonProxy)|javax\.net\.ssl\.)\w+)=(\S+)").captures_iter(&own) {
            self.add_java_property(&option[1], &option[2], secrets);
        }
    }

    fn add_java_property(&mut self, name: &str, value: &str, secrets: &mut Secrets) {
        secrets.add_setting(name, value);
        if name.ends_with("Store") && Path::new(value).is_file() {
            self.resolve.readable.push(value.into());
        }
        self.java_options.push(format!("-D{name}={value}"));
    }

    fn add_gradle(&mut self, secrets: &mut Secrets) {
        let home = files::variable("GRADLE_USER_HOME").map_or(files::home().join(".gradle"), PathBuf::from);
        let for_registry = regex(r"(?i)^\w*(user|username|password|url)$");
        let properties = read_lossy(home.join("gradle.properties")).unwrap_or_default();
        let written = properties
            .lines()
            .filter_map(|line| line.split_once('='))
            .map(|(name, value)| (name.trim().to_owned(), value.trim().to_owned()));
        let set = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.to_str()?.strip_prefix("ORG_GRADLE_PROJECT_")?.to_owned(), value.into_string().ok()?))
        });
        for (name, value) in written.chain(set) {
            if let Some(property) = name.strip_prefix("systemProp.") {
                self.add_java_property(property, &value, secrets);
            } else if for_registry.is_match(&name) && !name.starts_with("signing") {
                secrets.add_setting(&name, &value);
                // A script that names a property fails without it, even offline.
                let harmless = if name.to_lowercase().ends_with("url") {
                    without_url_credentials(&value)
                } else {
                    "withheld".into()
                };
                self.test.variables.insert(format!("ORG_GRADLE_PROJECT_{name}"), harmless);
                self.resolve.variables.insert(format!("ORG_GRADLE_PROJECT_{name}"), value);
            }
        }
        let password = regex(r#"(?i)((?:password|token|secret|\bvalue)\w*\s*[=(]?\s*["'])([^"'\n]+)"#);
        for script in
            [vec![home.join("init.gradle"), home.join("init.gradle.kts")], files::children(&home.join("init.d"))]
                .concat()
        {
            let Some(text) = read_lossy(&script).filter(|_| text_of(&script).contains(".gradle")) else { continue };
            let path = format!("gradle-init/{}", script.file_name().unwrap_or_default().display());
            password.captures_iter(&text).for_each(|found| secrets.add(&found[2]));
            secrets.add_urls_in(&text);
            self.test.files.insert(
                path.clone(),
                without_url_credentials(&password.replace_all(&text, "${1}withheld")).into_bytes(),
            );
            self.resolve.files.insert(path, text.into_bytes());
        }
    }

    fn add_maven(&mut self, text: &str, secrets: &mut Secrets) -> Result<()> {
        let text = text.trim_start_matches('\u{feff}');
        let document = roxmltree::Document::parse(text)?;
        // A profile's properties are where signing keys and other services' tokens are kept.
        let section = |name: &str| {
            let node = document.root_element().children().find(|node| node.has_tag_name(name));
            let written = node.map_or("", |node| &text[node.range()]);
            regex(r"(?s)<!--.*?-->|<properties>.*?</properties>").replace_all(written, "").into_owned()
        };
        let public = ["mirrors", "profiles", "activeProfiles", "pluginGroups"].map(section).concat();
        let private = ["servers", "proxies"].map(section).concat();
        secrets.add_urls_in(&public);
        let is_secret = |node: &roxmltree::Node| ["password", "passphrase", "value"].contains(&node.tag_name().name());
        document
            .descendants()
            .filter(is_secret)
            .filter_map(|node| node.text())
            .for_each(|value| secrets.add(value.trim()));
        for (section, is_private) in [(&public, false), (&private, true)] {
            for found in regex(r"\$\{env\.(\w+)\}").captures_iter(section) {
                let Some(value) = files::variable(&found[1]) else { continue };
                if is_private {
                    secrets.add(&value);
                } else {
                    self.test.variables.insert(found[1].to_owned(), without_url_credentials(&value));
                }
                self.resolve.variables.insert(found[1].to_owned(), value);
            }
        }
        let offline = format!("<settings><offline>true</offline>{}</settings>", without_url_credentials(&public));
        self.test.files.insert(".m2/settings.xml".into(), offline.into_bytes());
        self.resolve
            .files
            .insert(".m2/settings.xml".into(), format!("<settings>{public}{private}</settings>").into_bytes());
        let master = ".m2/settings-security.xml";
        self.resolve
            .files
            .extend(read_lossy(files::home().join(master)).map(|text| (master.to_owned(), text.into_bytes())));
        Ok(())
    }
}
