//! Downloads that end whole or not at all.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, SyncSender};
use std::thread;
use std::time::Duration;

use ureq::ResponseExt;
use ureq::tls::{Certificate, RootCerts, TlsConfig};

use crate::{AtomicFile, Error};

const CHUNK: usize = 1 << 16;
/// Far above any file that mnet can use; it stops a server that never does.
const MOST_BYTES: u64 = 50 << 30;

/// How patient a download is.
#[derive(Clone, Copy, Debug)]
pub struct Downloader {
    /// The longest silence from the server, at any stage.
    pub timeout: Duration,
    pub attempts: u32,
    /// The wait before the second attempt. It doubles each time, up to 32 times this.
    pub first_pause: Duration,
}

impl Default for Downloader {
    fn default() -> Self {
        Self { timeout: Duration::from_secs(60), attempts: 4, first_pause: Duration::from_secs(1) }
    }
}

/// What a download is doing.
#[derive(Clone, Debug, PartialEq)]
pub enum DownloadEvent {
    Received { bytes: u64, total: Option<u64> },
    Retrying { cause: String },
}

/// Where a file came from in the end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    /// The address after redirects.
    pub url: String,
    pub last_modified: Option<String>,
}

enum Message {
    Head(Origin, Option<u64>),
    Bytes(Vec<u8>),
    End,
}

enum Failure {
    /// Worth another attempt.
    Passing(String),
    Lasting(String),
    Local(Error),
}

impl Downloader {
    /// Saves `url` as `path`, which is left as it was unless the whole file arrives and passes `check`.
    pub fn download(
        &self,
        url: &str,
        path: &Path,
        check: &mut dyn FnMut(&Path) -> Result<(), String>,
        report: &mut dyn FnMut(DownloadEvent),
    ) -> Result<Origin, Error> {
        let failed = |reason| Error::Download { url: url.into(), reason };
        let agent = agent(url, self.timeout).map_err(failed)?;
        let mut attempt = 1;
        loop {
            let mut file = AtomicFile::create(path)?;
            match self.receive(&agent, url, &mut file, report) {
                Ok(origin) => {
                    check(file.written_so_far()?).map_err(failed)?;
                    return file.commit().map(|()| origin);
                }
                Err(Failure::Passing(cause)) if attempt < self.attempts => {
                    report(DownloadEvent::Retrying { cause })
                }
                Err(Failure::Passing(cause)) => {
                    return Err(failed(format!("{cause} (attempt {attempt} of {attempt})")));
                }
                Err(Failure::Lasting(cause)) => return Err(failed(cause)),
                Err(Failure::Local(error)) => return Err(error),
            }
            drop(file);
            thread::sleep(self.first_pause * (1 << (attempt - 1).min(5)));
            attempt += 1;
        }
    }

    fn receive(
        &self,
        agent: &ureq::Agent,
        url: &str,
        file: &mut AtomicFile,
        report: &mut dyn FnMut(DownloadEvent),
    ) -> Result<Origin, Failure> {
        // ureq can limit a body's whole time but not a silence within it, so another thread does the waiting.
        let (sender, receiver) = mpsc::sync_channel(16);
        let (agent, address) = (agent.clone(), url.to_owned());
        thread::spawn(move || {
            let outcome = request(&agent, &address, &sender);
            // Nobody listens any more if this attempt was given up.
            sender.send(outcome.map(|()| Message::End)).ok();
        });
        let (mut origin, mut bytes, mut total) = (Origin::default(), 0, None);
        loop {
            let silence = |_| Failure::Passing(format!("the server sent nothing for {:?}", self.timeout));
            match receiver.recv_timeout(self.timeout).map_err(silence)?.map_err(classify)? {
                Message::Head(from, length) => (origin, total) = (from, length),
                Message::Bytes(chunk) => {
                    bytes += chunk.len() as u64;
                    file.write_all(&chunk).map_err(|cause| Failure::Local(file.error(cause)))?;
                }
                Message::End => return Ok(origin),
            }
            if bytes.max(total.unwrap_or(0)) > MOST_BYTES {
                return Err(Failure::Lasting(format!("it is past the limit of {MOST_BYTES} bytes")));
            }
            report(DownloadEvent::Received { bytes, total });
        }
    }
}

/// Trusts the system's certificates, or those that `SSL_CERT_FILE` and `SSL_CERT_DIR` name, and uses the proxy
/// that the environment names.
fn agent(url: &str, timeout: Duration) -> Result<ureq::Agent, String> {
    let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
    // ureq would pass over a proxy that it cannot parse, and connect directly. The value may hold a password.
    let proxies = ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
    if let Some((name, value)) = proxies.into_iter().find_map(|name| Some((name, variable(name)?)))
        && value.to_str().is_none_or(|address| ureq::Proxy::new(address).is_err())
    {
        return Err(format!(
            "{name} is set, but not to a proxy's address such as http://host:3128; correct or unset it"
        ));
    }
    let found = rustls_native_certs::load_native_certs().certs;
    let roots = match ["SSL_CERT_FILE", "SSL_CERT_DIR"].into_iter().find(|name| variable(name).is_some()) {
        Some(name) if found.is_empty() && url.starts_with("https:") => {
            return Err(format!("{name} is set, but no certificate can be read there"));
        }
        // Mozilla's, for a system that has none.
        _ if found.is_empty() => RootCerts::WebPki,
        _ => found.iter().map(|der| Certificate::from_der(der).to_owned()).into(),
    };
    let config = ureq::Agent::config_builder()
        .user_agent(concat!("mnet/", env!("CARGO_PKG_VERSION")))
        .tls_config(TlsConfig::builder().root_certs(roots).build())
        .https_only(url.starts_with("https:"))
        .timeout_connect(Some(2 * timeout))
        .timeout_recv_response(Some(2 * timeout));
    Ok(config.build().new_agent())
}

fn request(
    agent: &ureq::Agent,
    url: &str,
    sender: &SyncSender<Result<Message, ureq::Error>>,
) -> Result<(), ureq::Error> {
    let response = agent.get(url).call()?;
    if response.status() != 200 {
        return Err(ureq::Error::StatusCode(response.status().as_u16()));
    }
    let last_modified =
        response.headers().get("last-modified").and_then(|value| value.to_str().ok()).map(String::from);
    let origin = Origin { url: response.get_uri().to_string(), last_modified };
    let mut message = Message::Head(origin, response.body().content_length());
    let mut body = response.into_body().into_reader();
    while sender.send(Ok(message)).is_ok() {
        let mut chunk = vec![0; CHUNK];
        match body.read(&mut chunk)? {
            0 => break,
            length => chunk.truncate(length),
        }
        message = Message::Bytes(chunk);
    }
    Ok(())
}

fn classify(error: ureq::Error) -> Failure {
    use ureq::Error::{ConnectionFailed, HostNotFound, Io, Protocol, StatusCode, Timeout};
    match error {
        StatusCode(status @ (408 | 429 | 500..)) => Failure::Passing(format!("the server answered {status}")),
        StatusCode(status) => Failure::Lasting(format!("the server answered {status}")),
        Io(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => {
            Failure::Passing("the transfer was cut off".into())
        }
        Io(_) | Timeout(_) | HostNotFound | ConnectionFailed | Protocol(_) => {
            Failure::Passing(error.to_string())
        }
        _ => Failure::Lasting(error.to_string()),
    }
}
