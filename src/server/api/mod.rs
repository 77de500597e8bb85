//! The routes of Confluent's API, and what they have in common. A context is a group.

mod schemas;
mod settings;
mod subjects;
mod submissions;

use super::Options;
use super::reply::{Answer, INVALID_SUBJECT, NOT_PERMITTED, Refusal, ok, refuse};
use crate::app::registry::client::RegistryClient;
use crate::format::PROVIDERS;
use crate::model::subject::{Scope, Subject, checked_name, checked_subject};
use axum::body::Bytes;
use axum::extract::Query;
use axum::http::{Method, Uri};
use percent_encoding::percent_decode_str;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub struct Call {
    method: Method,
    path: Vec<String>,
    query: Vec<(String, String)>,
    body: Bytes,
}

impl Call {
    pub fn new(method: Method, uri: &Uri, body: Bytes) -> Result<Self, Refusal> {
        let decoded = |part| Some(percent_decode_str(part).decode_utf8().ok()?.into_owned());
        let path = uri.path().split('/').filter(|part| !part.is_empty()).map(decoded).collect::<Option<_>>();
        Ok(Self {
            path: path.ok_or_else(|| refuse(400, "the path is not UTF-8"))?,
            query: Query::try_from_uri(uri).map_err(|_| refuse(400, "the query is not valid"))?.0,
            method,
            body,
        })
    }

    /// The context in the path, if any, and the rest of the path.
    fn route(&self) -> (Option<&str>, Vec<&str>) {
        match &self.path[..] {
            [first, context, rest @ ..] if first == "contexts" => {
                (Some(context), rest.iter().map(String::as_str).collect())
            }
            all => (None, all.iter().map(String::as_str).collect()),
        }
    }

    pub fn writes(&self) -> bool {
        matches!(
            (self.method.as_str(), &self.route().1[..]),
            ("PUT" | "DELETE", _) | ("POST", ["subjects", _, "versions"])
        )
    }
}

struct Api<'a> {
    client: &'a RegistryClient,
    options: &'a Options,
    call: &'a Call,
    /// Where a name without a context is.
    scope: Scope,
}

pub fn answer(client: &RegistryClient, options: &Options, call: &Call) -> Answer {
    let (context, route) = call.route();
    let api = Api {
        client,
        options,
        call,
        scope: context.map_or(client.scope.clone(), |context| in_context(client, context)),
    };
    match (call.method.as_str(), &route[..]) {
        ("GET", []) => ok(json!({})),
        ("GET", ["v1", "metadata", "version"]) => {
            ok(json!({"version": env!("CARGO_PKG_VERSION"), "commitId": "schemactl"}))
        }
        ("GET", ["contexts"]) => api.contexts(),
        ("GET", ["schemas", "types"]) => {
            ok(PROVIDERS.iter().map(|provider| provider.name().to_uppercase()).collect::<Value>())
        }
        ("GET", ["schemas"]) => api.all_schemas(),
        ("GET", ["schemas", "ids", id, rest @ ..]) if matches!(rest, [] | ["schema" | "versions" | "subjects"]) => {
            api.by_id(id, rest.first().copied())
        }
        ("GET", ["subjects"]) => api.subjects(),
        ("GET", ["subjects", name, "versions"]) => api.versions(&api.subject(name)),
        ("GET", ["subjects", name, "versions", version, rest @ ..])
            if matches!(rest, [] | ["schema" | "referencedby"]) =>
        {
            api.one_version(&api.subject(name), version, rest.first().copied())
        }
        ("POST", ["subjects", name]) => api.look_up(api.subject(name)),
        ("POST", ["subjects", name, "versions"]) => api.register(checked(api.subject(name))?),
        ("POST", ["compatibility", "subjects", name, "versions", version @ ..]) if version.len() < 2 => {
            api.check(api.subject(name), version.first().copied())
        }
        ("DELETE", ["subjects", name]) => api.delete(&api.subject(name), None),
        ("DELETE", ["subjects", name, "versions", version]) => api.delete(&api.subject(name), Some(version)),
        ("GET" | "PUT" | "DELETE", ["config", name @ ..]) if name.len() < 2 => {
            api.config(&api.place(name.first().copied())?)
        }
        ("GET" | "PUT" | "DELETE", ["mode", name @ ..]) if name.len() < 2 => {
            api.mode(&api.place(name.first().copied())?)
        }
        (_, ["subjects" | "config" | "mode" | "schemas"] | ["subjects", _] | ["subjects", _, "versions"]) => {
            Err(refuse(405, "HTTP 405 Method Not Allowed"))
        }
        _ => Err(refuse(404, "HTTP 404 Not Found")),
    }
}

/// The default context is the group that is served.
fn in_context(client: &RegistryClient, context: &str) -> Scope {
    let group = Some(context.trim_matches(':').trim_start_matches('.')).filter(|group| !group.is_empty());
    Scope { group: group.unwrap_or(&client.scope.group).into(), ..client.scope.clone() }
}

impl Api<'_> {
    fn query(&self, key: &str) -> Option<&str> {
        self.call.query.iter().find(|(own, _)| own == key).map(|(_, value)| &**value)
    }

    /// Python's client writes `True`.
    fn flag(&self, key: &str) -> bool {
        self.query(key).is_some_and(|value| value.eq_ignore_ascii_case("true"))
    }

    fn body<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        serde_json::from_slice(&self.call.body).map_err(|error| {
            refuse(if self.call.body.is_empty() { 422 } else { 400 }, format!("the body is not valid: {error}"))
        })
    }

    fn page(&self, items: impl IntoIterator<Item = impl Into<Value>>) -> Answer {
        ok(self.window(items).collect::<Value>())
    }

    fn window<T>(&self, items: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
        let number = |key| self.query(key).and_then(|value| value.parse().ok());
        let limit = number("limit").filter(|limit| *limit > 0).unwrap_or(usize::MAX);
        items.into_iter().skip(number("offset").unwrap_or(0)).take(limit)
    }

    /// `:.context:name` is in that context, and any other name in `scope`. The name may be empty.
    fn split(&self, scope: &Scope, name: &str) -> Subject {
        match name.strip_prefix(":.").and_then(|rest| rest.split_once(':')) {
            Some((context, name)) => in_context(self.client, context).subject(name),
            None => scope.subject(name),
        }
    }

    fn subject(&self, name: &str) -> Subject {
        self.split(&self.scope, name)
    }

    fn qualified(&self, subject: &Subject) -> String {
        if subject.scope == self.client.scope {
            subject.name.clone()
        } else {
            format!(":.{}:{}", subject.scope.group, subject.name)
        }
    }

    /// Other clusters and tenants are not served.
    fn is_served(&self, subject: &Subject) -> bool {
        (&subject.scope.cluster, &subject.scope.tenant) == (&self.scope.cluster, &self.scope.tenant)
    }

    fn require_writable(&self) -> Result<(), Refusal> {
        if self.options.is_read_only {
            Err(refuse(NOT_PERMITTED, "This registry is in read-only mode"))
        } else {
            Ok(())
        }
    }
}

/// For a name that is to be stored. Any other that is not valid is merely not found.
fn checked(subject: Subject) -> Result<Subject, Refusal> {
    checked_subject(&subject.name).and_then(|_| checked_name(&subject.scope.group)).map_err(invalid_name)?;
    Ok(subject)
}

fn invalid_name(error: anyhow::Error) -> Refusal {
    refuse(INVALID_SUBJECT, format!("The specified subject is not valid: {error}"))
}

/// The store has every capability.
fn able<T: ?Sized>(capability: Option<&T>) -> Result<&T, Refusal> {
    capability.ok_or_else(|| refuse(501, "the registry behind this server cannot do that"))
}
