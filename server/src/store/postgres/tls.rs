//! TLS to the database, and checking its certificate.

use std::path::Path;
use std::sync::Arc;

use anyhow::Context;
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls13_signature_with_raw_key};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;
use x509_cert::der::oid::AssociatedOid;
use x509_cert::der::oid::db::rfc4519::COMMON_NAME;
use x509_cert::der::{Decode, Encode};
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::{Certificate, TbsCertificate, Version};

const CURE_FOR_VERSION_1: &str = "the server's certificate is of version 1, whose issuer can't be checked; name that \
    certificate itself in sslrootcert, or sign it again with a subjectAltName (openssl x509 -req -extfile)";

/// What must be true of the server's certificate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    Nothing,
    Issuer,
    IssuerAndName,
}

/// With no file of `roots`, the system's are trusted.
pub fn connector(check: Check, roots: Option<&Path>) -> anyhow::Result<MakeRustlsConnect> {
    let (mut trusted, mut named) = (RootCertStore::empty(), Vec::new());
    if check != Check::Nothing {
        if let Some(path) = roots {
            named = CertificateDer::pem_file_iter(path)
                .and_then(Iterator::collect)
                .with_context(|| format!("cannot read sslrootcert {}", path.display()))?;
        }
        let system = || rustls_native_certs::load_native_certs().certs;
        trusted.add_parsable_certificates(if roots.is_some() { named.clone() } else { system() });
        anyhow::ensure!(!trusted.is_empty(), "found no certificate to trust; name a PEM file with sslrootcert");
    }
    #[allow(deprecated, reason = "it has no post-quantum key exchange, but builds in a fraction of aws-lc's time")]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let verifier = Verifier { check, trusted, named, algorithms: provider.signature_verification_algorithms };
    let config = ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions()?;
    let config = config.dangerous().with_custom_certificate_verifier(Arc::new(verifier)).with_no_client_auth();
    Ok(MakeRustlsConnect::new(config))
}

#[derive(Debug)]
struct Verifier {
    check: Check,
    trusted: RootCertStore,
    /// The certificates in `sslrootcert`.
    named: Vec<CertificateDer<'static>>,
    algorithms: WebPkiSupportedAlgorithms,
}

/// Reads a certificate of any version. Rustls reads only version 3, and PostgreSQL's manual makes version 1.
fn parse(certificate: &CertificateDer<'_>) -> Result<TbsCertificate, Error> {
    Ok(Certificate::from_der(certificate).map_err(|_| CertificateError::BadEncoding)?.tbs_certificate)
}

impl Verifier {
    fn check_issuer(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        now: UnixTime,
    ) -> Result<(), Error> {
        let TbsCertificate { version, validity, .. } = parse(certificate)?;
        // The host has named this very certificate, as for one that is self-signed.
        if self.named.iter().any(|named| named == certificate) {
            let [from, until] = [validity.not_before, validity.not_after].map(|time| time.to_unix_duration().as_secs());
            return match now.as_secs() {
                now if now < from => Err(CertificateError::NotValidYet.into()),
                now if now > until => Err(CertificateError::Expired.into()),
                _ => Ok(()),
            };
        }
        if version == Version::V1 {
            return Err(Error::General(CURE_FOR_VERSION_1.into()));
        }
        let certificate = ParsedCertificate::try_from(certificate)?;
        verify_server_cert_signed_by_trust_anchor(&certificate, &self.trusted, chain, now, self.algorithms.all)
    }

    /// As for `psql`, the common name counts where a host's own certificate has no other names.
    fn check_name(&self, certificate: &CertificateDer<'_>, name: &ServerName<'_>) -> Result<(), Error> {
        let TbsCertificate { subject, extensions, .. } = parse(certificate)?;
        if self.named.is_empty() || extensions.iter().flatten().any(|it| it.extn_id == SubjectAltName::OID) {
            return verify_server_name(&ParsedCertificate::try_from(certificate)?, name);
        }
        let common_name = subject.0.iter().flat_map(|part| part.0.iter()).find(|part| part.oid == COMMON_NAME);
        let matches = common_name.is_some_and(|it| it.value.value().eq_ignore_ascii_case(name.to_str().as_bytes()));
        if matches { Ok(()) } else { Err(CertificateError::NotValidForName.into()) }
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if self.check != Check::Nothing {
            self.check_issuer(certificate, chain, now)?;
        }
        if self.check == Check::IssuerAndName {
            self.check_name(certificate, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = parse(certificate)?.subject_public_key_info.subject_public_key;
        let schemes = self.algorithms.mapping.iter().filter(|(scheme, _)| *scheme == signature.scheme);
        let mut algorithms = schemes.flat_map(|(_, algorithms)| algorithms.iter());
        let is_signed =
            algorithms.any(|it| it.verify_signature(key.raw_bytes(), message, signature.signature()).is_ok());
        is_signed.then(HandshakeSignatureValid::assertion).ok_or(CertificateError::BadSignature.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        let key = parse(certificate)?.subject_public_key_info.to_der().map_err(|_| CertificateError::BadEncoding)?;
        verify_tls13_signature_with_raw_key(message, &key.into(), signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
