//! The certificate authorities that the user trusts. A JDK from conda-forge or a vendor knows none that the system was given.

use std::collections::BTreeSet;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::files;

pub(super) const CERTIFICATE_VARIABLES: [&str; 5] =
    ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT"];
const SYSTEM_BUNDLES: [&str; 3] =
    ["/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"];

/// Each certificate's Base64, with the line ends around it.
pub struct Certificates(BTreeSet<String>);

impl Certificates {
    /// Those of the system, of the usual variables and of the file `extra_bundle`; `None` if there are none.
    pub fn of_user(extra_bundle: Option<String>) -> Option<Self> {
        let named = CERTIFICATE_VARIABLES.into_iter().filter_map(files::variable).chain(extra_bundle);
        let paths: BTreeSet<_> = named.chain(SYSTEM_BUNDLES.map(str::to_owned)).collect();
        let bundles: String = paths.iter().filter_map(files::read_lossy).collect();
        let blocks: BTreeSet<_> = bundles
            .split("-----BEGIN CERTIFICATE-----")
            .skip(1)
            .filter_map(|rest| Some(rest.split_once("-----END")?.0.to_owned()))
            .collect();
        (!blocks.is_empty()).then_some(Self(blocks))
    }

    pub fn pem(&self) -> String {
        self.0.iter().map(|block| format!("-----BEGIN CERTIFICATE-----{block}-----END CERTIFICATE-----\n")).collect()
    }

    /// In Java's JKS format. A JVM checks the closing digest only if it is given a password.
    pub fn java_key_store(&self) -> Vec<u8> {
        const MAGIC: u32 = 0xFEED_FEED;
        const VERSION: u32 = 2;
        const TRUSTED_CERTIFICATE: u32 = 2;
        let decode = |block: &String| BASE64_STANDARD.decode(block.split_whitespace().collect::<String>()).ok();
        let certificates: Vec<_> = self.0.iter().filter_map(decode).collect();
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
