//! A server's reply, and what to tell the user when it is not the one that was wanted.

use super::credentials::Secrets;
use super::limits::{MAX_VALUES, has_too_many_values};
use crate::model::words::shorten;
use crate::registry::{RegistryError, refused};
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::time::{Duration, SystemTime};

const MAX_QUOTE_LENGTH: usize = 600;

#[derive(Default)]
pub struct Reply {
    pub status: u32,
    /// The status line's words, where they are not the usual ones.
    pub reason: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
    /// The method and the URL, without secrets.
    pub(super) request_line: String,
    /// The likely cause of a 401.
    pub(super) unauthorized_hint: &'static str,
    pub(super) secrets: Secrets,
}

impl Reply {
    pub fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    pub fn is_html(&self) -> bool {
        let start = self.body.trim_ascii_start().iter().take(14).map(u8::to_ascii_lowercase).collect::<Vec<_>>();
        self.header("content-type").is_some_and(|kind| kind.starts_with("text/html")) && start.starts_with(b"<")
            || start.starts_with(b"<!doctype html")
            || start.starts_with(b"<html")
    }

    pub(super) fn retry_after(&self) -> Option<Duration> {
        let value = self.header("retry-after")?.trim();
        let until = || httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok();
        value.parse().ok().map(Duration::from_secs).or_else(until)
    }

    /// Fails unless the reply is a success, and not a web page.
    pub fn require_success(&self) -> Result<()> {
        if self.is_ok() && !self.is_html() { Ok(()) } else { Err(self.failure()) }
    }

    /// Returns the body of a success, and fails if it is empty.
    pub fn content(&self) -> Result<&[u8]> {
        self.require_success()?;
        if self.body.is_empty() {
            Err(self.fault("the reply is empty; a proxy may have cut it"))
        } else {
            Ok(&self.body)
        }
    }

    pub fn json<T: DeserializeOwned>(&self) -> Result<T> {
        if has_too_many_values(self.content()?) {
            return Err(self.fault(&format!("the reply has more values than the limit of {MAX_VALUES}")));
        }
        serde_json::from_slice(&self.body).map_err(|error| {
            let cause = if error.is_eof() {
                "the reply is cut short"
            } else {
                "the reply is not what this kind of registry sends; check the URL and its kind"
            };
            self.fault(&format!("{cause} ({})", self.quote(&error.to_string())))
        })
    }

    /// Parses the body as JSON, whatever the status.
    fn any_json(&self) -> Option<Value> {
        if has_too_many_values(&self.body) { None } else { serde_json::from_slice(&self.body).ok() }
    }

    /// Returns a member of the JSON body, whatever the status, or else null.
    pub fn detail(&self, key: &str) -> Value {
        self.any_json().and_then(|mut body| body.get_mut(key).map(Value::take)).unwrap_or_default()
    }

    /// Returns the server's own account of an error, on one line and without secrets.
    pub fn explanation(&self) -> String {
        let words = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let mut parts = vec![self.reason.clone()];
        match self.any_json() {
            _ if self.is_html() => {}
            Some(body @ Value::Object(_)) => {
                let keys = ["message", "title", "reason", "error_description", "error", "detail"];
                if let Some(message) = keys.into_iter().find_map(|key| body.get(key).filter(|value| !value.is_null())) {
                    parts.push(words(message));
                }
                let causes = ["causes", "messages"].into_iter().filter_map(|key| body[key].as_array()).flatten();
                parts.extend(causes.map(|cause| words(cause.get("description").unwrap_or(cause))));
            }
            Some(other) => parts.push(words(&other)),
            None => parts.push(String::from_utf8_lossy(&self.body).into_owned()),
        }
        parts.retain(|part| !part.trim().is_empty());
        parts.dedup_by(|later, earlier| earlier.contains(&**later));
        // A Java stack trace explains nothing more.
        self.quote(parts.join("; ").split("Stacktrace:").next().unwrap_or_default())
    }

    /// Shortens a text to one line. Secrets are hidden first, so that no cut leaves a part of one.
    fn quote(&self, text: &str) -> String {
        shorten(
            &self.secrets.hide(text).split_whitespace().take(MAX_QUOTE_LENGTH).collect::<Vec<_>>().join(" "),
            MAX_QUOTE_LENGTH,
        )
    }

    /// Returns an error that names the request, the status and `cause`.
    pub fn fault(&self, cause: &str) -> anyhow::Error {
        let cause = shorten(&self.secrets.hide(cause), 2 * MAX_QUOTE_LENGTH);
        let message = format!("{}: status {}: {cause}", self.request_line, self.status);
        match self.status {
            502..=504 => RegistryError::Unreachable(message).into(),
            _ => RegistryError::Failed(message).into(),
        }
    }

    /// Returns an error with the likely cause of this status, and what the server said.
    pub fn failure(&self) -> anyhow::Error {
        let cause = match self.status {
            401 => self.unauthorized_hint.into(),
            403 => "these credentials are not allowed to do this".into(),
            407 => "the proxy wants credentials".into(),
            413 => "the schema is larger than the server takes".into(),
            429 | 503 if let Some(pause) = self.retry_after() => {
                format!("the server is busy; try again in {} s", pause.as_secs())
            }
            429 => "the server limits the rate of requests; try again later".into(),
            408 | 502..=504 => "the registry is down or overloaded, or a proxy cannot reach it".into(),
            500.. => "the server failed".into(),
            _ if self.is_html() => "the reply is a web page; the URL may lead to a console, a proxy or a login".into(),
            300..=399 => "a redirect leads nowhere".into(),
            404 | 405 => "the server does not offer this; check the URL and its kind".into(),
            _ => String::from("the server refused the request"),
        };
        let explanation = self.explanation();
        if explanation.is_empty() {
            return self.fault(&cause);
        }
        self.fault(&format!("{cause}\nit said: {explanation}"))
    }

    /// Returns the error for a sound request that the server refused.
    pub fn refusal(&self, what: &str) -> anyhow::Error {
        refused(format!("the server refused {what} (status {}): {}", self.status, self.explanation()))
    }
}
