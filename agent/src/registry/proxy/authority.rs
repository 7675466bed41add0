//! The certificate authority of one run, with which the proxy reads a command's HTTPS. Its key is never written down.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use rcgen::{
    BasicConstraints, CertificateParams, CertifiedIssuer, DnType, ExtendedKeyUsagePurpose, IsCa, KeyPair,
    KeyUsagePurpose,
};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

/// A command can ask for any number of hosts.
const MOST_KEPT: usize = 256;

pub struct Authority {
    issuer: CertifiedIssuer<'static, KeyPair>,
    by_host: Mutex<HashMap<String, TlsAcceptor>>,
}

impl Authority {
    pub fn new() -> Result<Self> {
        let mut own = CertificateParams::default();
        own.distinguished_name.push(DnType::CommonName, "Portwright's registry proxy");
        own.is_ca = IsCa::Ca(BasicConstraints::Constrained(0));
        own.key_usages = vec![KeyUsagePurpose::KeyCertSign, KeyUsagePurpose::CrlSign];
        Ok(Self { issuer: CertifiedIssuer::self_signed(own, KeyPair::generate()?)?, by_host: Mutex::default() })
    }

    /// In DER.
    pub fn certificate(&self) -> &[u8] {
        self.issuer.der()
    }

    pub(super) fn acceptor(&self, host: &str) -> Result<TlsAcceptor> {
        let mut by_host = self.by_host.lock().expect("no panic holds the lock");
        if let Some(known) = by_host.get(host) {
            return Ok(known.clone());
        }
        let name = host.trim_matches(['[', ']']);
        let mut wanted = CertificateParams::new([name.to_owned()])?;
        wanted.distinguished_name.push(DnType::CommonName, name);
        wanted.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
        wanted.use_authority_key_identifier_extension = true;
        let key = KeyPair::generate()?;
        let certificate = wanted.signed_by(&key, &self.issuer)?;
        let settings = ServerConfig::builder_with_provider(Arc::new(crate::http::cryptography()))
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![certificate.into()], PrivatePkcs8KeyDer::from(key.serialize_der()).into())?;
        let acceptor = TlsAcceptor::from(Arc::new(settings));
        if by_host.len() < MOST_KEPT {
            by_host.insert(host.to_owned(), acceptor.clone());
        }
        Ok(acceptor)
    }
}
