//! Requests to one server: redirects, retries, and one reply for each read.

mod credentials;
mod lenient;
mod limits;
mod reply;
mod transport;

pub use lenient::UNREAD_STATUS;
#[cfg(any(test, fuzzing))]
pub use lenient::read_reply;
pub use limits::Paging;
pub use reply::Reply;

use super::{Access, Address};
use crate::logging::REQUESTS;
use crate::model::HashMap;
use crate::model::subject::Subject;
use crate::model::words::shorten;
use crate::registry::RegistryError;
use anyhow::{Result, ensure};
use credentials::Credentials;
use parking_lot::Mutex;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
pub use reqwest::Method;
use reqwest::Url;
use std::any::{Any, TypeId};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use transport::{Fault, Transport};

const RETRIES: u32 = 3;
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
const MOST_REDIRECTS: usize = 8;
/// In a message. A name in it may come from the server.
const LONGEST_URL: usize = 600;

/// A name as one segment of a path, or as a value in a query.
pub fn segment(name: &str) -> Result<String> {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
    // URLs resolve these away, however they are escaped.
    ensure!(!["", ".", ".."].contains(&name), "`{name}` cannot be a name in a URL; choose another");
    Ok(utf8_percent_encode(name, RESERVED).to_string())
}

#[derive(Clone)]
pub struct Request {
    method: Method,
    /// After the base, with its query.
    path: String,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
    pub repeat: Repeat,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    Safe,
    /// Safe, but status 500 is an answer.
    Unless500,
    /// Only if the server cannot have acted on it.
    Never,
}

impl Request {
    pub fn new(method: Method, path: impl Into<String>) -> Self {
        let repeat = if method == Method::GET { Repeat::Safe } else { Repeat::Never };
        Self { method, path: path.into(), headers: Vec::new(), body: Vec::new(), repeat }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    pub fn body(self, media_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..self.header("Content-Type", media_type) }
    }

    pub fn json(self, body: &serde_json::Value) -> Self {
        self.body("application/json", body.to_string())
    }

    pub fn repeatable(self) -> Self {
        Self { repeat: Repeat::Safe, ..self }
    }
}

/// A failure is its text, and whether it is the server's.
type Slot = Arc<OnceLock<Result<Arc<Reply>, (Option<RegistryError>, String)>>>;

type Digests = HashMap<(TypeId, Subject), Arc<dyn Any + Send + Sync>>;

pub struct Http {
    /// The URL as it was given, less its credentials.
    pub label: String,
    /// What paths follow.
    pub base: String,
    accept: &'static str,
    /// The server may send a status of five digits.
    is_lenient: bool,
    home: Url,
    trusted: Vec<String>,
    credentials: Credentials,
    transport: Transport,
    known: Mutex<HashMap<String, Slot>>,
    digests: Mutex<Digests>,
}

impl Http {
    pub fn new(address: &Address, access: &Access) -> Result<Self> {
        Ok(Self {
            label: address.base().into(),
            base: address.base().into(),
            accept: "*/*",
            is_lenient: false,
            home: address.url.clone(),
            trusted: access.trust.iter().map(|host| host.to_lowercase()).collect(),
            credentials: Credentials::new(access)?,
            transport: Transport::new(access)?,
            known: Mutex::default(),
            digests: Mutex::default(),
        })
    }

    pub fn accepting(self, accept: &'static str) -> Self {
        Self { accept, ..self }
    }

    pub fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    /// Asks once, however many threads want the reply, until something is written.
    pub fn get(&self, path: &str) -> Result<Arc<Reply>> {
        let url = format!("{}{path}", self.base);
        let slot = Arc::clone(self.known.lock().entry(url).or_default());
        // A failure is kept too, or each waiting thread would sit out its own time-out.
        let outcome = slot.get_or_init(|| {
            self.ask(&Request::new(Method::GET, path))
                .map(Arc::new)
                .map_err(|error| (error.downcast_ref::<RegistryError>().cloned(), format!("{error:#}")))
        });
        outcome.clone().map_err(|(kind, message)| match kind {
            Some(RegistryError::Unreachable(_)) => RegistryError::Unreachable(message).into(),
            Some(_) => RegistryError::Failed(message).into(),
            None => anyhow::anyhow!(message),
        })
    }

    /// Keeps what `make` reads from a subject's replies for as long as those are kept, one value of each type. A list
    /// of versions is needed once for each version in it.
    pub fn digest<T: Any + Send + Sync>(&self, subject: &Subject, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
        let digests = || self.digests.lock();
        let key = (TypeId::of::<T>(), subject.clone());
        if let Some(known) = digests().get(&key).and_then(|known| Arc::clone(known).downcast().ok()) {
            return Ok(known);
        }
        let made = Arc::new(make()?);
        digests().insert(key, made.clone());
        Ok(made)
    }

    pub fn forget(&self) {
        self.digests.lock().clear();
        self.known.lock().clear();
    }

    pub fn write(&self, request: &Request) -> Result<Reply> {
        let reply = self.ask(request);
        self.forget();
        reply
    }

    /// A reply of any status. An error means that none came.
    pub fn ask(&self, request: &Request) -> Result<Reply> {
        let url = Url::parse(&format!("{}{}", self.base, request.path))?;
        let mut request = request.clone().header("Accept", self.accept);
        let (mut hop, mut has_renewed) = (url.clone(), false);
        for _ in 0..MOST_REDIRECTS {
            let is_trusted = self.trusts(&hop);
            let mut sent = request.clone();
            if is_trusted {
                sent.headers.extend(
                    self.credentials
                        .headers(|url, token_request| self.retrying(url, token_request, &without_query(url)))?,
                );
            }
            // Only the first URL's query is known to hold no secret.
            let shown =
                if hop == url { url.to_string() } else { format!("{url} (redirected to {})", without_query(&hop)) };
            let mut reply = self.retrying(&hop, &sent, &shown)?;
            match reply.status {
                401 if is_trusted && !has_renewed && self.credentials.discard_token(&sent) => has_renewed = true,
                301..=303 | 307 | 308
                    if let Some(mut next) = reply.header("location").and_then(|next| hop.join(next).ok()) =>
                {
                    let _ = (next.set_username(""), next.set_password(None));
                    if reply.status == 303 {
                        request = Request::new(Method::GET, "").header("Accept", self.accept);
                    }
                    hop = next;
                }
                _ => {
                    reply.denial = self.credentials.denial(is_trusted);
                    return Ok(reply);
                }
            }
        }
        Err(RegistryError::Failed(format!(
            "{} {url}: too many redirects; check the URL and any proxy before it",
            request.method
        ))
        .into())
    }

    fn trusts(&self, url: &Url) -> bool {
        let host = url.host_str().unwrap_or_default();
        let with_port = format!("{host}:{}", url.port_or_known_default().unwrap_or_default());
        let is_downgrade = self.home.scheme() == "https" && url.scheme() != "https";
        url.origin() == self.home.origin()
            || (!is_downgrade && self.trusted.iter().any(|trusted| trusted == host || *trusted == with_port))
    }

    fn retrying(&self, url: &Url, request: &Request, shown: &str) -> Result<Reply> {
        let asked = shorten(&self.credentials.secrets().hide(&format!("{} {shown}", request.method)), LONGEST_URL);
        let mut attempt = 0;
        loop {
            let started = Instant::now();
            let mut outcome = self.transport.send(url, request, self.is_lenient)?;
            if let Ok(reply) = &mut outcome {
                (reply.asked, reply.secrets) = (asked.clone(), self.credentials.secrets());
            }
            if log::log_enabled!(target: REQUESTS, log::Level::Info) {
                let status = outcome.as_ref().map_or("no reply".into(), |reply| reply.status.to_string());
                log::info!(target: REQUESTS, "{asked}: {status} in {} ms", started.elapsed().as_millis());
            }
            let pause = pause_after(&outcome, request.repeat, attempt);
            match (pause, outcome) {
                (Some(pause), _) => std::thread::sleep(pause),
                (None, Ok(reply)) => return Ok(reply),
                (None, Err(fault)) => {
                    let doubt = if request.repeat == Repeat::Never && fault.was_sent {
                        "; the server may still have acted on it"
                    } else {
                        ""
                    };
                    let message = self.credentials.secrets().hide(&format!("{asked}: {}{doubt}", fault.cause));
                    return Err(RegistryError::Unreachable(message).into());
                }
            }
            attempt += 1;
        }
    }
}

fn without_query(url: &Url) -> String {
    url.origin().ascii_serialization() + url.path()
}

/// `None` if there is to be no further attempt.
fn pause_after(outcome: &Result<Reply, Fault>, repeat: Repeat, attempt: u32) -> Option<Duration> {
    let may_pass = match outcome {
        Err(fault) => fault.may_pass && (repeat != Repeat::Never || !fault.was_sent),
        Ok(reply) => match reply.status {
            429 => true,
            408 | 502..=504 => repeat != Repeat::Never,
            500 => repeat == Repeat::Safe,
            _ => false,
        },
    };
    let jittered = (FIRST_PAUSE * (1 << attempt)).mul_f64(0.5 + fastrand::f64() / 2.0);
    let asked = outcome.as_ref().ok().and_then(Reply::retry_after).unwrap_or_default();
    (may_pass && attempt < RETRIES && asked <= LONGEST_PAUSE).then(|| asked + jittered)
}
