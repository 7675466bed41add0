//! The certificate authorities that the user trusts. A JDK from conda-forge or a vendor knows none that the system was given.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;

use crate::files;

pub(super) const CERTIFICATE_VARIABLES: [&str; 6] =
    ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT", "GIT_SSL_CAINFO"];
const SYSTEM_BUNDLES: [&str; 3] =
    ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];

/// Each in DER.
#[derive(Clone, Default)]
pub struct Certificates(BTreeSet<Vec<u8>>);

impl Certificates {
    /// Those of the system, and of the usual variables.
    pub fn of_user() -> Self {
        let named = CERTIFICATE_VARIABLES.into_iter().filter_map(files::variable);
        let paths: BTreeSet<_> = named.chain(SYSTEM_BUNDLES.map(str::to_owned)).collect();
        let mut all = Self::default();
        paths.iter().filter_map(files::read_lossy).for_each(|bundle| all.add_pem(&bundle));
        all
    }

    pub(super) fn add_pem(&mut self, bundle: &str) {
        self.0.extend(CertificateDer::pem_slice_iter(bundle.as_bytes()).flatten().map(|der| der.to_vec()));
    }

    pub(super) fn add_der(&mut self, certificate: &[u8]) {
        self.0.insert(certificate.to_owned());
    }

    pub(super) fn der(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(Vec::as_slice)
    }

    pub(super) fn pem(&self) -> String {
        let block = |der: &[u8]| {
            let lines: String = der.chunks(48).map(|line| BASE64_STANDARD.encode(line) + "\n").collect();
            format!("-----BEGIN CERTIFICATE-----\n{lines}-----END CERTIFICATE-----\n")
        };
        self.der().map(block).collect()
    }

    /// In Java's JKS format. A JVM checks the closing digest only if it is given a password.
    pub fn java_key_store(&self) -> Vec<u8> {
        const MAGIC: u32 = 0xFEED_FEED;
        const VERSION: u32 = 2;
        const TRUSTED_CERTIFICATE: u32 = 2;
        let certificates = &self.0;
        let text = |text: &str| [&(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
        let mut store = [MAGIC, VERSION, certificates.len() as u32].map(u32::to_be_bytes).concat();
        for (alias, certificate) in certificates.iter().enumerate() {
            let (date, length) = (0u64.to_be_bytes(), (certificate.len() as u32).to_be_bytes());
            let entry: [&[u8]; 6] = [
                &TRUSTED_CERTIFICATE.to_be_bytes(),
                &text(&alias.to_string()),
                &date,
                &text("X.509"),
                &length,
                certificate,
            ];
            store.extend(entry.concat());
        }
        store.extend([0; 20]);
        store
    }
}
