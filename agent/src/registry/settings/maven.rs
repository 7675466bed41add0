//! The user's `settings.xml`.

use std::path::Path;

use anyhow::{Context, Result};
use hyper::header::HeaderName;
use roxmltree::{Document, Node};
use url::Url;

use super::{Found, maven_password};
use crate::files;
use crate::secrets::without_url_credentials;
use crate::text::regex;

pub(super) fn read(found: &mut Found, named: Option<&Path>) -> Result<()> {
    if let Some(address) = files::variable("MVNW_REPOURL") {
        let address = found.add_registries_in(&address);
        let login = files::variable("MVNW_USERNAME").zip(files::variable("MVNW_PASSWORD"));
        if let (Ok(url), Some((user, password))) = (Url::parse(&address), login) {
            found.add_login(url, &user, &password);
        }
        found.tools.variables.insert("MVNW_REPOURL".to_owned(), address);
    }
    let usual = files::home().join(".m2/settings.xml");
    let Some(file) = named.or(usual.exists().then_some(&usual)) else { return Ok(()) };
    let master = || {
        let text = xml_text(&files::home().join(".m2/settings-security.xml")).ok()?;
        Some(text_in(Document::parse(&text).ok()?.root_element(), "master")?.to_owned())
    };
    let taken = xml_text(file).and_then(|text| take(found, &text, &files::variable, master().as_deref()));
    taken.with_context(|| format!("cannot read {}", file.display()))
}

/// In the encoding that the file declares.
fn xml_text(file: &Path) -> Result<String> {
    let bytes = std::fs::read(file)?;
    let declaration = regex::bytes::Regex::new(r#"^<\?xml[^>]*encoding\s*=\s*["']([\w-]+)"#)?.captures(&bytes);
    let declared = declaration.and_then(|found| encoding_rs::Encoding::for_label(&found[1]));
    Ok(declared.unwrap_or(encoding_rs::UTF_8).decode(&bytes).0.into_owned())
}

fn text_in<'d>(node: Node<'d, '_>, name: &str) -> Option<&'d str> {
    node.children().find(|child| child.has_tag_name(name))?.text().map(str::trim)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn take(found: &mut Found, text: &str, variable: &dyn Fn(&str) -> Option<String>, master: Option<&str>) -> Result<()> {
    let filled = |named: &regex::Captures| variable(&named[1]).map_or(named[0].to_owned(), |value| escaped(&value));
    let text = regex(r"\$\{env\.(\w+)\}").replace_all(text, filled);
    let document = Document::parse(&text)?;
    let all = |names: &'static [&str]| document.descendants().filter(|node| names.contains(&node.tag_name().name()));
    let password = |node: Node| text_in(node, "password").map(|written| maven_password::plain(written, master));

    let mut registries = Vec::new();
    for node in all(&["mirror", "repository", "pluginRepository"]) {
        let address = found.add_registries_in(text_in(node, "url").unwrap_or_default());
        registries.extend(text_in(node, "id").zip(Url::parse(&address).ok()));
    }
    let mut servers = String::new();
    for server in all(&["server"]) {
        let (id, user) = (text_in(server, "id").unwrap_or_default(), text_in(server, "username").unwrap_or_default());
        let own: Vec<_> = registries.iter().filter(|(name, _)| *name == id).map(|(_, url)| url).collect();
        // A pom may name a repository by this id, so the sandbox gets the server too, with placeholders.
        servers += &format!("<server><id>{}</id>", escaped(id));
        if let Some(password) = password(server) {
            own.iter().for_each(|&url| found.add_login(url.clone(), user, &password));
            servers +=
                &format!("<username>{}</username><password>{}</password>", escaped(user), found.withhold(&password));
        }
        let mut headers = String::new();
        for header in server.descendants().filter(|node| node.parent().is_some_and(|it| it.has_tag_name("httpHeaders")))
        {
            let name = text_in(header, "name").and_then(|name| name.parse::<HeaderName>().ok());
            let Some((name, value)) = name.zip(text_in(header, "value")) else { continue };
            own.iter().for_each(|&url| found.credentials.add(url.clone(), name.clone(), value.to_owned()));
            headers += &format!(
                "<property><name>{}</name><value>{}</value></property>",
                escaped(name.as_str()),
                found.withhold(value)
            );
        }
        if !headers.is_empty() {
            servers += &format!("<configuration><httpHeaders>{headers}</httpHeaders></configuration>");
        }
        servers += "</server>";
    }
    for proxy in all(&["proxy"]).filter(|&proxy| text_in(proxy, "active") != Some("false")) {
        let Some(host) = text_in(proxy, "host") else { continue };
        let (address, password) = (format!("{host}:{}", text_in(proxy, "port").unwrap_or("8080")), password(proxy));
        let login = text_in(proxy, "username").zip(password.as_deref());
        found.add_proxy(&address, login, text_in(proxy, "nonProxyHosts").unwrap_or_default());
    }

    let section = |name: &str| {
        let node = document.root_element().children().find(|node| node.has_tag_name(name));
        node.map_or("", |node| &text[node.range()])
    };
    let public = ["mirrors", "profiles", "activeProfiles", "pluginGroups"].map(section).concat();
    // A profile's properties are where signing keys and other services' tokens are kept.
    let public = regex(r"(?s)<!--.*?-->|<properties\b[^>/]*>.*?</properties>").replace_all(&public, "");
    found.tools.maven = format!("{}<servers>{servers}</servers>", without_url_credentials(&public));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::http::basic_authorization;
    use crate::secrets::Secrets;

    #[test]
    fn a_server_s_password_goes_to_its_mirror_and_not_into_the_sandbox() {
        let text = "<settings><mirrors><mirror><id>corp</id><url>${env.URL}</url></mirror></mirrors><servers><server>\
                    <id>corp</id><username>ann</username><password>${env.PASS}</password></server></servers><profiles>\
                    <profile><properties><gpg.key>made-up-key</gpg.key></properties></profile></profiles></settings>";
        let mut secrets = Secrets::default();
        let mut found = Found::new(&mut secrets);
        let variable = |name: &str| Some(if name == "URL" { "https://nexus.test/all" } else { "made-up<&" }.to_owned());
        take(&mut found, text, &variable, None).unwrap();
        assert_eq!(found.login_for("https://nexus.test/all/a.pom"), basic_authorization("ann", "made-up<&"));
        assert!(found.tools.maven.contains("https://nexus.test/all") && !found.tools.maven.contains("made-up"));
    }

    #[test]
    fn the_file_is_read_in_the_encoding_that_it_declares() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, b"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?><settings>f\xfcr</settings>").unwrap();
        assert_eq!(Document::parse(&xml_text(file.path()).unwrap()).unwrap().root_element().text(), Some("für"));
    }
}
