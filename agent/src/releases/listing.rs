//! Reads each kind of registry's list of a component's releases.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::registry::Page;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub version: String,
    pub is_prerelease: bool,
    /// Why it was yanked from PyPI. The reason may be empty.
    pub yanked: Option<String>,
    /// npm's notice. Such a release still installs.
    pub deprecated: Option<String>,
    /// `requires-python`, or `engines.node`.
    pub requires: Option<String>,
    /// When its first file was uploaded, in ISO 8601. Only PyPI's JSON gives it.
    pub published: Option<String>,
    /// Its wheels and sdists, or its tarball. Maven's lists name no files.
    pub files: Vec<Published>,
    /// npm's `dependencies`, as ranges by name.
    pub dependencies: BTreeMap<String, String>,
    /// npm's `peerDependencies`.
    pub peers: BTreeMap<String, String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Published {
    pub name: String,
    pub url: String,
    pub sha256: Option<String>,
}

/// From `maven-metadata.xml`.
pub(super) fn maven(page: &Page) -> Result<Vec<Release>> {
    let text = String::from_utf8_lossy(&page.body);
    let document = roxmltree::Document::parse(&text).context("it is not XML")?;
    let listed = document.descendants().filter(|node| node.parent().is_some_and(|it| it.has_tag_name("versions")));
    let versions = listed.filter(|node| node.is_element()).filter_map(|node| node.text());
    Ok(versions.map(|version| Release { version: version.trim().to_owned(), ..Release::default() }).collect())
}

/// From a packument. Old releases have values of any shape, so nothing is required of them.
pub(super) fn npm(page: &Page) -> Result<Vec<Release>> {
    #[derive(Deserialize)]
    struct Packument {
        #[serde(default)]
        versions: BTreeMap<String, Manifest>,
        #[serde(default, rename = "dist-tags")]
        tags: Value,
    }
    #[derive(Deserialize, Default)]
    #[serde(default, rename_all = "camelCase")]
    struct Manifest {
        dist: Value,
        deprecated: Value,
        engines: Value,
        dependencies: Value,
        peer_dependencies: Value,
    }
    let text = |value: &Value| value.as_str().filter(|text| !text.is_empty()).map(str::to_owned);
    let ranges = |value: &Value| {
        let entries = value.as_object().into_iter().flatten();
        entries.filter_map(|(name, range)| Some((name.clone(), range.as_str()?.to_owned()))).collect()
    };
    let file = |url: String| Published { name: crate::files::file_name(&url).to_owned(), url, sha256: None };
    let packument: Packument = serde_json::from_slice(&page.body).context("it is not npm's JSON")?;
    let parsed = |version: &str| nodejs_semver::Version::parse(version).ok();
    let latest = packument.tags["latest"].as_str().and_then(parsed);
    let release = |(version, manifest): (String, Manifest)| Release {
        // Its makers do not offer it yet, or published it by mistake.
        is_prerelease: latest.is_some() && parsed(&version) > latest,
        version,
        deprecated: text(&manifest.deprecated),
        requires: text(&manifest.engines["node"]),
        files: text(&manifest.dist["tarball"]).map(file).into_iter().collect(),
        dependencies: ranges(&manifest.dependencies),
        peers: ranges(&manifest.peer_dependencies),
        ..Release::default()
    };
    Ok(packument.versions.into_iter().map(release).collect())
}

/// One file of the simple index, as PEP 691 has it.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "kebab-case")]
struct IndexFile {
    filename: String,
    url: String,
    hashes: BTreeMap<String, String>,
    requires_python: Option<String>,
    upload_time: Option<String>,
    /// A flag, or the reason.
    yanked: Value,
}

/// From the simple index, in JSON or in HTML. `name` is normalised.
pub(super) fn python(page: &Page, name: &str) -> Result<Vec<Release>> {
    #[derive(Deserialize)]
    struct Index {
        files: Vec<IndexFile>,
    }
    let files = match page.body.trim_ascii_start().starts_with(b"{") {
        true => serde_json::from_slice::<Index>(&page.body).context("it is not the simple index's JSON")?.files,
        false => links(&String::from_utf8_lossy(&page.body))?,
    };
    let mut releases = BTreeMap::<pep440_rs::Version, Release>::new();
    for file in files {
        let Some((version, url)) = version_of(&file.filename, name).zip(page.url.join(&file.url).ok()) else {
            continue;
        };
        let yanked = file.yanked.as_str().or((file.yanked == true).then_some("")).map(str::to_owned);
        let first = Release { version: version.to_string(), yanked: yanked.clone(), ..Release::default() };
        let release = releases.entry(version).or_insert(first);
        // A release is yanked if all its files are.
        release.yanked = release.yanked.take().and(yanked);
        release.requires = release.requires.take().or(file.requires_python.filter(|range| !range.is_empty()));
        release.published = [release.published.take(), file.upload_time].into_iter().flatten().min();
        let in_fragment = url.fragment().and_then(|fragment| fragment.strip_prefix("sha256="));
        let sha256 = file.hashes.get("sha256").map(String::as_str).or(in_fragment).map(str::to_lowercase);
        release.files.push(Published { name: file.filename, url: url.into(), sha256 });
    }
    Ok(releases.into_values().collect())
}

fn links(html: &str) -> Result<Vec<IndexFile>> {
    let document = tl::parse(html, tl::ParserOptions::default()).context("it is not HTML")?;
    let anchors = document.nodes().iter().filter_map(tl::Node::as_tag).filter(|tag| tag.name() == "a");
    let file = |anchor: &tl::HTMLTag| {
        let attribute = |name: &'static str| {
            let value = anchor.attributes().get(name)?.map(|value| value.as_utf8_str()).unwrap_or_default();
            Some(html_escape::decode_html_entities(&value).into_owned())
        };
        Some(IndexFile {
            filename: anchor.inner_text(document.parser()).trim().to_owned(),
            url: attribute("href")?,
            requires_python: attribute("data-requires-python"),
            yanked: attribute("data-yanked").into(),
            ..IndexFile::default()
        })
    };
    Ok(anchors.filter_map(file).collect())
}

fn version_of(file: &str, name: &str) -> Option<pep440_rs::Version> {
    if let Some(stem) = file.strip_suffix(".whl") {
        return stem.split('-').nth(1)?.parse().ok();
    }
    // An old sdist has hyphens in its name too.
    let stem = [".tar.gz", ".tgz", ".zip", ".tar.bz2"].iter().find_map(|end| file.strip_suffix(end))?;
    stem.get(name.len()..)?.strip_prefix('-')?.parse().ok()
}
