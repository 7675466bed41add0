//! The proxy and the trust store that the user gives their JVMs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Found;
use crate::files;
use crate::host::process;
use crate::text::regex;

pub(super) fn read(
    found: &mut Found,
    mut properties: BTreeMap<String, String>,
    keytool: &dyn Fn() -> Option<PathBuf>,
) -> Result<()> {
    let options = ["JAVA_TOOL_OPTIONS", "MAVEN_OPTS", "GRADLE_OPTS"].into_iter().filter_map(files::variable);
    let options = options.collect::<Vec<_>>().join(" ");
    properties.extend(regex(r"-D([\w.]+)=(\S+)").captures_iter(&options).map(|set| (set[1].into(), set[2].into())));
    properties.iter().for_each(|(name, value)| found.secrets.add_setting(name, value));
    let get = |name: &str| properties.get(name).map(String::as_str);

    for (scheme, port) in [("https", "443"), ("http", "80")] {
        let part = |name: &str| get(&format!("{scheme}.proxy{name}"));
        let Some(host) = part("Host") else { continue };
        let (address, login) = (format!("{host}:{}", part("Port").unwrap_or(port)), part("User").zip(part("Password")));
        found.add_proxy(&address, login, get("http.nonProxyHosts").unwrap_or_default());
    }
    if let Some(store) = get("javax.net.ssl.trustStore").filter(|store| std::path::Path::new(store).is_file()) {
        let password = get("javax.net.ssl.trustStorePassword").map(|password| ["-storepass", password]);
        let arguments: Vec<_> =
            ["-list", "-rfc", "-keystore", store].into_iter().chain(password.into_iter().flatten()).collect();
        let listed = keytool().and_then(|keytool| process::ask(keytool, &arguments));
        let listed = listed
            .with_context(|| format!("a JDK's keytool cannot list {store}, which javax.net.ssl.trustStore names"))?;
        found.upstream.certificates.add_pem(&listed);
    }
    Ok(())
}
