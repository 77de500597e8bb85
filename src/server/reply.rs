//! Replies, and Confluent's error codes.

use crate::app::assessment::Assessment;
use crate::model::Finding;
use crate::model::words::shorten;
use crate::policy::Verdict;
use crate::registry::RegistryError;
use crate::report::{json, sentence};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, WWW_AUTHENTICATE};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

pub const MEDIA_TYPE: &str = "application/vnd.schemaregistry.v1+json";

pub const SUBJECT_NOT_FOUND: u32 = 40401;
pub const VERSION_NOT_FOUND: u32 = 40402;
pub const SCHEMA_NOT_FOUND: u32 = 40403;
pub const SUBJECT_SOFT_DELETED: u32 = 40404;
pub const SUBJECT_NOT_SOFT_DELETED: u32 = 40405;
pub const VERSION_SOFT_DELETED: u32 = 40406;
pub const VERSION_NOT_SOFT_DELETED: u32 = 40407;
pub const NO_SUBJECT_LEVEL: u32 = 40408;
pub const NO_SUBJECT_MODE: u32 = 40409;
pub const INCOMPATIBLE: u32 = 409;
pub const INVALID_SCHEMA: u32 = 42201;
pub const INVALID_VERSION: u32 = 42202;
pub const INVALID_LEVEL: u32 = 42203;
pub const INVALID_MODE: u32 = 42204;
pub const NOT_PERMITTED: u32 = 42205;
pub const STILL_REFERENCED: u32 = 42206;
pub const INVALID_SUBJECT: u32 = 42208;
pub const STORE_FAILED: u32 = 50001;

/// A message may quote what the client sent.
const LONGEST_MESSAGE: usize = 2000;

/// The status is the code's first three digits.
pub struct Refusal {
    pub code: u32,
    message: String,
    findings: Option<Value>,
}

pub type Answer = Result<Body, Refusal>;

pub enum Body {
    Json(Value),
    /// A schema's own text.
    Text(String),
}

pub fn ok(value: impl Into<Value>) -> Answer {
    Ok(Body::Json(value.into()))
}

pub fn refuse(code: u32, message: impl Into<String>) -> Refusal {
    Refusal { code, message: shorten(&message.into(), LONGEST_MESSAGE), findings: None }
}

/// Each finding on one line, with its example.
pub fn messages(outcome: &Assessment) -> Vec<String> {
    let line = |finding: &Finding| {
        let location = finding
            .location
            .as_ref()
            .map(|location| location.line_and_column())
            .map(|(line, column)| format!(" (line {line}, column {column})"));
        let example =
            finding.example.as_ref().map(|example| format!("; example: {}", shorten(&example.json.to_string(), 500)));
        format!(
            "{}: {}{}{}; fix: {}",
            finding.rule.code,
            sentence(finding),
            location.unwrap_or_default(),
            example.unwrap_or_default(),
            finding.advice()
        )
    };
    outcome.findings.iter().map(line).collect()
}

impl From<Assessment> for Refusal {
    fn from(outcome: Assessment) -> Self {
        let (code, lead) = if outcome.verdict == Verdict::Invalid {
            (INVALID_SCHEMA, "Invalid schema")
        } else {
            (INCOMPATIBLE, "Schema being registered is incompatible with an earlier schema")
        };
        let message = format!("{lead}: {}", messages(&outcome).join("\n"));
        Self { code, message, findings: Some(json::findings(&outcome)) }
    }
}

/// What is neither the store's "no" nor its failure is a limit that a schema passed.
impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        let code = match error.downcast_ref() {
            Some(RegistryError::No(_)) => NOT_PERMITTED,
            Some(RegistryError::Failed(_) | RegistryError::Unreachable(_)) => STORE_FAILED,
            None => INVALID_SCHEMA,
        };
        refuse(code, format!("{error:#}"))
    }
}

pub fn response(answer: Answer) -> Response {
    let (status, body) = match answer {
        Ok(Body::Json(value)) => (200, value.to_string()),
        Ok(Body::Text(text)) => (200, text),
        Err(Refusal { code, message, findings }) => {
            let mut body = json!({"error_code": code, "message": message});
            findings.into_iter().for_each(|findings| body["findings"] = findings);
            (if code > 999 { code / 100 } else { code } as u16, body.to_string())
        }
    };
    let challenge = (status == 401).then_some([(WWW_AUTHENTICATE, "Basic realm=\"schemactl\"")]);
    (
        StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR),
        [(CONTENT_TYPE, MEDIA_TYPE)],
        challenge,
        body,
    )
        .into_response()
}
