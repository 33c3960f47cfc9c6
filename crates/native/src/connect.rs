//! Opening a WebSocket to a mailbox: the race of IPv6 and IPv4, TLS, and why it failed.

use std::{
    io,
    net::SocketAddr,
    sync::{Arc, LazyLock},
    time::{Duration, SystemTime},
};

use futures::{FutureExt, future::select_ok};
use rustls::{
    CertificateError,
    pki_types::{CertificateDer, pem::PemObject},
};
use tokio::{
    net::{TcpStream, lookup_host},
    time::sleep,
};
use tokio_tungstenite::{
    Connector, MaybeTlsStream, WebSocketStream, client_async_tls_with_config,
    tungstenite::{
        ClientRequestBuilder, Error,
        error::UrlError,
        handshake::client::Response,
        http::{Uri, header::DATE},
        protocol::WebSocketConfig,
    },
};
use uttt_mail::{MAX_FRAME_BYTES, SocketEvent};
use uttt_protocol::Mailbox;

const READ_BUFFER_BYTES: usize = 8 << 10;
/// Of the family that the resolver puts first, as in RFC 8305.
const HEAD_START: Duration = Duration::from_millis(250);

/// The roots are built in, since Android's own can be reached only through JNI.
static TLS: LazyLock<Arc<rustls::ClientConfig>> = LazyLock::new(|| {
    let mut roots = rustls::RootCertStore { roots: webpki_roots::TLS_SERVER_ROOTS.into() };
    if let Some(file) = std::env::var_os("UTTT_CA_FILE") {
        let certificates = CertificateDer::pem_file_iter(&file).into_iter().flatten().flatten();
        if roots.add_parsable_certificates(certificates).0 == 0 {
            tracing::warn!(?file, "UTTT_CA_FILE has no certificate that can be read");
        }
    }
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let builder = rustls::ClientConfig::builder_with_provider(provider).with_safe_default_protocol_versions();
    let builder = builder.expect("the default provider has the default versions");
    Arc::new(builder.with_root_certificates(roots).with_no_client_auth())
});

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

/// Also gives the server's date, if its answer had one.
pub(crate) async fn open(mailbox: &Mailbox) -> Result<(Socket, Option<i64>), Error> {
    let uri: Uri = mailbox.as_str().parse()?;
    let host = uri.host().ok_or(UrlError::NoHostName)?.trim_matches(['[', ']']);
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("wss") { 443 } else { 80 });
    let addresses = lookup_host((host, port)).await?.collect();
    let stream = race_families(addresses, TcpStream::connect).await?;
    stream.set_nodelay(true)?;
    // Some front ends turn away a request that names no client.
    let request = ClientRequestBuilder::new(uri).with_header("User-Agent", "uttt");
    let limits = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(Some(MAX_FRAME_BYTES))
        .max_message_size(Some(MAX_FRAME_BYTES));
    let tls = Connector::Rustls(TLS.clone());
    let (socket, response) = client_async_tls_with_config(request, stream, Some(limits), Some(tls)).await?;
    Ok((socket, date_of(&response)))
}

/// Each family's addresses are tried in order, and the two side by side. So a dead route in one costs little.
async fn race_families<T, F>(addresses: Vec<SocketAddr>, connect: fn(SocketAddr) -> F) -> io::Result<T>
where
    F: Future<Output = io::Result<T>> + Send,
    T: Send,
{
    let is_first_ipv6 = addresses.first().is_some_and(SocketAddr::is_ipv6);
    let (first, second) = addresses.into_iter().partition(|address| address.is_ipv6() == is_first_ipv6);
    let in_order = async |family: Vec<SocketAddr>, delay: Duration| {
        let mut failure = io::Error::new(io::ErrorKind::NotFound, "no address answered");
        if !family.is_empty() && !delay.is_zero() {
            sleep(delay).await;
        }
        for address in family {
            match connect(address).await {
                Ok(stream) => return Ok(stream),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    };
    let (stream, _) =
        select_ok([in_order(first, Duration::ZERO).boxed(), in_order(second, HEAD_START).boxed()]).await?;
    Ok(stream)
}

fn date_of(response: &Response) -> Option<i64> {
    let date = httpdate::parse_http_date(response.headers().get(DATE)?.to_str().ok()?).ok()?;
    date.duration_since(SystemTime::UNIX_EPOCH).ok()?.as_secs().try_into().ok()
}

/// What the core is told of a socket that ended with `error`.
pub(crate) fn failure(error: &Error) -> SocketEvent {
    use CertificateError::{Expired, ExpiredContext, NotValidYet, NotValidYetContext};
    let Error::Io(error) = error else { return SocketEvent::Closed };
    match error.get_ref().and_then(|inner| inner.downcast_ref()) {
        Some(rustls::Error::InvalidCertificate(
            Expired | ExpiredContext { .. } | NotValidYet | NotValidYetContext { .. },
        )) => SocketEvent::WrongDate,
        Some(rustls::Error::InvalidCertificate(_)) => SocketEvent::BadCertificate,
        _ => SocketEvent::Closed,
    }
}

#[cfg(test)]
mod tests {
    use std::{net::TcpListener, thread};

    use rustls::pki_types::PrivateKeyDer;

    use super::*;

    /// How opening fails against a server whose own certificate holds from one year to another.
    async fn failure_with_certificate(from: i32, until: i32) -> SocketEvent {
        let key = rcgen::KeyPair::generate().unwrap();
        let mut terms = rcgen::CertificateParams::new(["localhost".to_owned()]).unwrap();
        terms.not_before = rcgen::date_time_ymd(from, 1, 1);
        terms.not_after = rcgen::date_time_ymd(until, 1, 1);
        let chain = vec![terms.self_signed(&key).unwrap().der().clone()];
        let config = rustls::ServerConfig::builder_with_provider(TLS.crypto_provider().clone())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(chain, PrivateKeyDer::Pkcs8(key.serialize_der().into()))
            .unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("wss://127.0.0.1:{}", listener.local_addr().unwrap().port());
        thread::spawn(move || {
            let mut server = rustls::ServerConnection::new(Arc::new(config)).unwrap();
            server.complete_io(&mut listener.accept().unwrap().0)
        });
        failure(&open(&url.parse().unwrap()).await.unwrap_err())
    }

    #[tokio::test]
    async fn a_certificate_that_fails_on_its_dates_is_told_from_one_that_is_not_trusted() {
        assert_eq!(failure_with_certificate(2000, 2001).await, SocketEvent::WrongDate);
        assert_eq!(failure_with_certificate(3000, 3001).await, SocketEvent::WrongDate);
        assert_eq!(failure_with_certificate(2000, 3000).await, SocketEvent::BadCertificate);
    }

    #[tokio::test]
    async fn a_family_whose_route_is_dead_does_not_hold_up_the_other() {
        let addresses =
            ["[::1]:1", "[::1]:2", "127.0.0.1:3", "127.0.0.1:4"].map(|text| text.parse().unwrap());
        let connect = |address: SocketAddr| async move {
            match address.port() {
                3 => Err(io::ErrorKind::ConnectionRefused.into()),
                4 => Ok(address),
                _ => std::future::pending().await,
            }
        };
        let winner = tokio::time::timeout(Duration::from_secs(5), race_families(addresses.into(), connect));
        assert_eq!(winner.await.unwrap().unwrap(), addresses[3]);
    }
}
