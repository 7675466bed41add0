//! The settings of pip and uv.

use std::path::{Path, PathBuf};

use super::{Found, variables_like};
use crate::files::{self, read_lossy};
use crate::registry::hosts::Pattern;
use crate::text::regex;

const VARIABLES: &str = "^(PIP_(DEFAULT_TIMEOUT|NO_INDEX)|UV_(INDEX.*|DEFAULT_INDEX|EXTRA_INDEX_URL|INSECURE_HOST|HTTP_TIMEOUT|FIND_LINKS))$";
/// pip's options, and uv's variables for the same. uv does not read pip's settings.
const OPTIONS: [(&str, &str); 4] = [
    ("index-url", "UV_INDEX_URL"),
    ("extra-index-url", "UV_EXTRA_INDEX_URL"),
    ("trusted-host", "UV_INSECURE_HOST"),
    ("find-links", "UV_FIND_LINKS"),
];

pub(super) fn read(found: &mut Found) -> anyhow::Result<()> {
    for (name, value) in variables_like(VARIABLES) {
        let value = if name.ends_with("_PASSWORD") { found.withhold(&value) } else { found.add_registries_in(&value) };
        found.tools.variables.insert(name, value);
    }
    let (own, home) = (files::variable("PIP_CONFIG_FILE").map(PathBuf::from), files::home());
    let usual = [home.join(".config/pip/pip.conf"), home.join(".pip/pip.conf"), "/etc/pip.conf".into()];
    let written = own.into_iter().chain(usual).filter_map(|file| files::read_if_present(file).transpose());
    let written = written.collect::<anyhow::Result<Vec<_>>>()?.join("\n");
    let variable_of = |option: &str| format!("PIP_{}", option.to_uppercase().replace('-', "_"));
    let value_of = |option: &str| {
        let entry = regex(&format!(r"(?m)^{}[ \t]*[=:](.*(?:\n[ \t]+\S.*)*)", option.replace('-', "[-_]")));
        let in_file = entry.captures(&written).map(|found| found[1].split_whitespace().collect::<Vec<_>>().join(" "));
        files::variable(&variable_of(option)).or(in_file)
    };
    for (option, for_uv) in OPTIONS {
        let Some(value) = value_of(option) else { continue };
        let mut value = found.add_registries_in(&value);
        if option == "find-links" {
            let exists = |place: &&str| place.contains("://") || Path::new(place).is_dir();
            let places: Vec<_> = value.split_whitespace().filter(exists).collect();
            found.tools.readable.extend(places.iter().filter(|place| place.starts_with('/')).map(PathBuf::from));
            value = places.join(" ");
        }
        if !value.is_empty() {
            let separator = if option == "find-links" { "," } else { " " };
            found.tools.variables.entry(for_uv.to_owned()).or_insert(value.replace(' ', separator));
        }
        found.tools.variables.insert(variable_of(option), value);
    }
    let lists = ["PIP_TRUSTED_HOST", "UV_INSECURE_HOST"].iter().filter_map(|name| found.tools.variables.get(*name));
    for host in lists.flat_map(|list| list.split_whitespace()) {
        // Without a port, pip trusts every port of the host.
        let registries = found.hosts.registries.iter().filter(|registry| registry.host_str() == Some(host));
        let hosts = registries.map(|registry| registry.origin().ascii_serialization()).chain([host.to_owned()]);
        found.upstream.unchecked.extend(hosts.filter_map(|host| Pattern::parse(&host).ok()));
    }
    value_of("cert").and_then(read_lossy).inspect(|bundle| found.upstream.certificates.add_pem(bundle));
    value_of("proxy").inspect(|address| found.add_proxy(address, None, ""));
    Ok(())
}
