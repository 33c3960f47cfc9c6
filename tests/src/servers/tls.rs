//! TLS in front of a mailbox, with a certificate from an authority that the test makes.

use std::{fs, path::PathBuf, sync::Arc};

use data_encoding::BASE64;
use rcgen::{BasicConstraints, Certificate, CertificateParams, DnType, IsCa, KeyPair};
use tempfile::TempDir;
use tokio::{
    io::copy_bidirectional,
    net::{TcpListener, TcpStream},
    task::{JoinHandle, JoinSet},
};
use tokio_rustls::{
    TlsAcceptor,
    rustls::{ServerConfig, crypto::aws_lc_rs, pki_types::PrivateKeyDer},
};
use uttt_protocol::Digest;

pub struct Authority {
    key: KeyPair,
    certificate: Certificate,
    folder: TempDir,
}

impl Default for Authority {
    fn default() -> Self {
        let key = KeyPair::generate().unwrap();
        let mut terms = CertificateParams::default();
        terms.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
        terms.distinguished_name.push(DnType::CommonName, format!("Test authority {}", fastrand::u32(..)));
        let certificate = terms.self_signed(&key).unwrap();
        let authority = Self { key, certificate, folder: tempfile::tempdir().unwrap() };
        fs::write(authority.file(), authority.certificate.pem()).unwrap();
        authority
    }
}

impl Authority {
    /// For `UTTT_CA_FILE`.
    pub fn file(&self) -> PathBuf {
        self.folder.path().join("authority.pem")
    }

    /// Serves the mailbox at that port, with a certificate that holds until the start of `year`.
    pub async fn in_front_of(&self, behind: u16, year: i32) -> TlsFront {
        let key = KeyPair::generate().unwrap();
        let mut terms = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
        terms.not_after = rcgen::date_time_ymd(year, 1, 1);
        let chain = vec![terms.signed_by(&key, &self.certificate, &self.key).unwrap().der().clone()];
        let config = ServerConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()))
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, PrivateKeyDer::Pkcs8(key.serialize_der().into()))
            .unwrap();
        let acceptor = TlsAcceptor::from(Arc::new(config));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("wss://{}", listener.local_addr().unwrap());
        let task = tokio::spawn(async move {
            let mut clients = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                clients.spawn(carry(acceptor.clone(), client, behind));
            }
        });
        TlsFront { url, key_hash: Digest::of(&[&key.public_key_der()]), task }
    }
}

pub struct TlsFront {
    pub url: String,
    key_hash: Digest,
    task: JoinHandle<()>,
}

impl TlsFront {
    pub fn flag(&self) -> String {
        format!("--mailbox={}", self.url)
    }

    /// Chromium takes no authority from a file, but can be told to trust this one key.
    pub fn chromium_flag(&self) -> String {
        format!("--ignore-certificate-errors-spki-list={}", BASE64.encode(&self.key_hash.0))
    }
}

impl Drop for TlsFront {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn carry(acceptor: TlsAcceptor, near: TcpStream, behind: u16) -> std::io::Result<()> {
    near.set_nodelay(true)?;
    let mut near = acceptor.accept(near).await?;
    let mut far = TcpStream::connect(("127.0.0.1", behind)).await?;
    far.set_nodelay(true)?;
    copy_bidirectional(&mut near, &mut far).await.map(drop)
}
