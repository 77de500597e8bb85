//! Reports of the registry commands, for a person and for a program.

use super::human::{change_line, findings};
use super::json::{ChangeEntry, FileEntry, results};
use super::terminal::{Look, printable, table};
use crate::app::store::lookup::Lookup;
use crate::app::store::pull::{Pulled, Written};
use crate::app::store::push::{Action, Pushed};
use crate::model::subject::State;
use crate::model::words::count;
use crate::policy::{Gate, RuleValue};
use crate::registry::contexts::{Context, Contexts};
use crate::registry::{Binding, Content, Event, Orphan, SubjectInfo, Version};
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Something that prints as a row of a table, or as one of `results`.
pub trait Row {
    const HEADINGS: &[&str];

    fn cells(&self) -> Vec<String>;

    fn entry(&self) -> impl Serialize;
}

pub fn rows<R: Row>(rows: &[R], as_json: bool) -> Result<String> {
    if as_json { results(rows.iter().map(Row::entry)) } else { Ok(table(R::HEADINGS, rows.iter().map(Row::cells))) }
}

pub(super) fn shown(value: Option<impl ToString>) -> String {
    value.map_or("-".into(), |value| value.to_string())
}

fn told(text: &str) -> Option<&str> {
    Some(text).filter(|text| !text.is_empty())
}

pub(super) fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
    object
}

/// A version's keys, and `more`.
fn version_entry(version: &Version, more: Value) -> Value {
    let Version { subject, name, id, format, state, previous_state, created, modified } = version;
    let mut own = json!({
        "subject": subject.name, "version": name, "id": id, "type": format, "state": state, "previous_state": previous_state,
        "created_by": told(&created.by), "created_at": told(&created.at), "modified_by": told(&modified.by), "modified_at": told(&modified.at),
    });
    more.as_object().into_iter().flatten().for_each(|(key, value)| own[key] = value.clone());
    without_nulls(own)
}

pub struct ContextRow<'a> {
    name: &'a str,
    context: &'a Context,
    is_current: bool,
}

impl<'a> ContextRow<'a> {
    pub fn all(Contexts { current, contexts }: &'a Contexts) -> Vec<Self> {
        contexts
            .iter()
            .map(|(name, context)| Self { name, context, is_current: current.as_ref() == Some(name) })
            .collect()
    }
}

impl Row for ContextRow<'_> {
    const HEADINGS: &'static [&'static str] = &["NAME", "REGISTRY", "KIND", "AUTH", "CURRENT"];

    fn cells(&self) -> Vec<String> {
        let Context { registry, kind, access, .. } = self.context;
        vec![
            self.name.into(),
            registry.clone(),
            shown(kind.as_ref()),
            shown(access.method()),
            if self.is_current { "*" } else { "" }.into(),
        ]
    }

    fn entry(&self) -> impl Serialize {
        let Context { registry, kind, cluster, tenant, group, access } = self.context;
        without_nulls(json!({
            "name": self.name, "registry": registry, "kind": kind, "auth": access.method(), "current": self.is_current,
            "cluster": cluster, "tenant": tenant, "group": group,
        }))
    }
}

impl Row for Version {
    const HEADINGS: &[&str] = &["SUBJECT", "VERSION", "ID", "STATE", "CREATED", "BY"];

    fn cells(&self) -> Vec<String> {
        let state = self.state.name().into();
        vec![
            self.subject.name.clone(),
            self.name.clone(),
            shown(self.id),
            state,
            shown(told(&self.created.at)),
            shown(told(&self.created.by)),
        ]
    }

    fn entry(&self) -> impl Serialize {
        version_entry(self, Value::Null)
    }
}

impl Row for SubjectInfo {
    const HEADINGS: &[&str] = &["SUBJECT", "TYPE", "VERSIONS", "LATEST", "LABELS", "DESCRIPTION"];

    fn cells(&self) -> Vec<String> {
        let labels: Vec<String> = self.labels.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let (versions, description) = (self.versions.len().to_string(), self.description.clone().unwrap_or_default());
        vec![
            self.subject.clone(),
            self.format.clone(),
            versions,
            shown(self.latest.as_ref()),
            labels.join(" "),
            description,
        ]
    }

    fn entry(&self) -> impl Serialize {
        self
    }
}

impl Row for Event {
    const HEADINGS: &[&str] = &["TIME", "BY", "ACTION", "SUBJECT", "VERSION", "DETAIL"];

    fn cells(&self) -> Vec<String> {
        let Self { time, actor, action, subject, version, detail } = self;
        vec![
            time.clone(),
            actor.clone(),
            action.clone(),
            shown(subject.as_ref()),
            shown(version.as_ref()),
            detail.clone().unwrap_or_default(),
        ]
    }

    fn entry(&self) -> impl Serialize {
        self
    }
}

impl Row for RuleValue {
    const HEADINGS: &[&str] = &["RULE", "VALUE", "FROM"];

    fn cells(&self) -> Vec<String> {
        vec![self.rule.name().into(), self.value.clone(), self.layer.name().into()]
    }

    fn entry(&self) -> impl Serialize {
        self
    }
}

impl Row for Binding {
    const HEADINGS: &[&str] = &["TOPIC", "SUBJECT", "GROUP"];

    fn cells(&self) -> Vec<String> {
        vec![self.topic.clone(), self.subject.clone(), self.group.clone()]
    }

    fn entry(&self) -> impl Serialize {
        self
    }
}

impl Row for Orphan {
    const HEADINGS: &[&str] = &["CONTENT", "TYPE", "BYTES"];

    fn cells(&self) -> Vec<String> {
        vec![self.content.clone().unwrap_or("(a draft)".into()), self.format.clone(), self.bytes.to_string()]
    }

    fn entry(&self) -> impl Serialize {
        self
    }
}

impl Row for Pulled {
    const HEADINGS: &[&str] = &["ACTION", "SUBJECT", "VERSION", "FILE"];

    fn cells(&self) -> Vec<String> {
        let action = match self.action {
            Written::Created => "created",
            Written::Unchanged => "unchanged",
            Written::Replaced => "replaced",
        };
        vec![
            action.into(),
            self.version.subject.name.clone(),
            self.version.name.clone(),
            self.file.display().to_string(),
        ]
    }

    fn entry(&self) -> impl Serialize {
        version_entry(&self.version, json!({"file": self.file.to_string_lossy(), "action": self.action}))
    }
}

impl Row for Pushed {
    const HEADINGS: &[&str] = &["ACTION", "SUBJECT", "VERSION", "ID", "STATE", "FILE"];

    fn cells(&self) -> Vec<String> {
        let (version, state) = (shown(self.version.as_ref()), shown(self.state.map(State::name)));
        vec![
            self.action.word(self.held_back).into(),
            self.subject.clone(),
            version,
            shown(self.id),
            state,
            self.outcome.file.clone(),
        ]
    }

    fn entry(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Entry<'a> {
            #[serde(flatten)]
            own: BTreeMap<&'a str, Value>,
            #[serde(flatten)]
            outcome: FileEntry<'a>,
        }
        let own = [
            ("subject", json!(self.subject)),
            ("version", json!(self.version)),
            ("id", json!(self.id)),
            ("state", json!(self.state)),
            ("action", json!(self.action)),
            ("cluster", json!(self.scope.as_ref().map(|scope| &scope.cluster))),
            ("tenant", json!(self.scope.as_ref().map(|scope| &scope.tenant))),
            ("topic", json!(self.topic)),
            ("held_back", json!(self.held_back.then_some(true))),
            ("unparsed", json!((self.is_opaque && self.action != Action::Refused).then_some(true))),
        ];
        Entry {
            own: own.into_iter().filter(|(_, value)| !value.is_null()).collect(),
            outcome: FileEntry::compared(&self.outcome),
        }
    }
}

pub fn push(pushed: &[Pushed], registry: &str, dry_run: bool, gate: Gate, look: Look) -> Result<String> {
    let mut out = findings(pushed.iter().map(|result| &result.outcome), gate, look);
    if look.quiet {
        return Ok(out);
    }
    out += &rows(pushed, false)?;
    for result in pushed.iter().filter(|result| result.is_opaque && result.action != Action::Refused) {
        out += &format!(
            "note: {} is not valid, so its normalized and canonical hashes are its content hash\n",
            printable(&result.outcome.file)
        );
    }
    for result in pushed.iter().filter(|result| result.action != Action::Refused) {
        let scope = result.scope.as_ref().map(|own| format!("in cluster {} and tenant {}", own.cluster, own.tenant));
        let topic = result.topic.as_ref().map(|topic| format!("bound to the topic {topic}"));
        let facts = scope.into_iter().chain(topic).collect::<Vec<_>>().join(", ");
        if !facts.is_empty() {
            let verb = if dry_run { "would be" } else { "is" };
            out += &format!("note: {}\n", printable(&format!("{} {verb} {facts}", result.subject)));
        }
    }
    let has = |action| pushed.iter().any(|result| result.action == action);
    let ending = if dry_run || (has(Action::Refused) && !has(Action::Created)) { "; nothing was written" } else { "" };
    let tally = tally(pushed.iter().map(|result| (result.action, result.held_back)));
    Ok(format!("{out}\n{} for {}{tally}{ending}\n", count(pushed.len(), "schema"), printable(registry)))
}

/// How many there are of each action, after a colon.
pub(super) fn tally(actions: impl Iterator<Item = (Action, bool)>) -> String {
    let mut tally: BTreeMap<_, usize> = BTreeMap::new();
    actions.for_each(|action| *tally.entry(action).or_default() += 1);
    let part = |(index, ((action, held_back), number)): (usize, ((Action, bool), usize))| {
        format!("{} {number} {}", if index == 0 { ":" } else { "," }, action.word(held_back))
    };
    tally.into_iter().enumerate().map(part).collect()
}

/// `schema` is the text; bytes that are not UTF-8 come as `base64`.
pub fn content(version: Option<&Version>, content: &Content) -> Result<String> {
    let references = content
        .references
        .iter()
        .map(|(name, target)| json!({"name": name, "subject": target.subject.name, "version": target.name}));
    let text = str::from_utf8(&content.bytes).ok();
    let more = json!({"schema": text, "base64": text.is_none().then(|| BASE64_STANDARD.encode(&content.bytes)), "references": references.collect::<Value>()});
    results([version.map_or(without_nulls(more.clone()), |version| version_entry(version, more))].into_iter())
}

pub fn lookup(found: &Lookup, as_json: bool, look: Look) -> Result<String> {
    if as_json {
        let matches =
            found.matches.iter().map(|(version, differs)| version_entry(version, json!({"layout_differs": differs})));
        let mut report = json!({"results": matches.collect::<Value>()});
        if let Some((version, outcome)) = &found.nearest {
            report["nearest"] = version_entry(
                version,
                json!({"changes": outcome.changes.iter().map(ChangeEntry::new).collect::<Vec<_>>()}),
            );
        }
        return Ok(format!("{report:#}\n"));
    }
    let mut out = table(Version::HEADINGS, found.matches.iter().map(|(version, _)| version.cells()));
    for (version, _) in found.matches.iter().filter(|(_, differs)| *differs) {
        out += &format!(
            "note: {} declares things in another order, so its layout differs; its id is not this file's\n",
            printable(&version.label())
        );
    }
    if found.matches.is_empty() {
        out += &format!("{} is not registered\n", printable(&found.file));
    }
    if let Some((version, outcome)) = &found.nearest {
        let how =
            if outcome.changes.is_empty() { ", which differs only in order or spelling" } else { "; since then:" };
        out += &findings([outcome].into_iter().filter(|outcome| outcome.status.is_none()), Gate::default(), look);
        out += &format!(
            "the nearest is {}{}\n",
            printable(&version.label()),
            if outcome.status.is_some() { how } else { "" }
        );
        out.extend(outcome.changes.iter().map(|change| change_line(change, look)));
    }
    Ok(out)
}

/// A warning for each version that should no longer be used.
pub fn state_warnings(versions: impl IntoIterator<Item = (String, State)>) -> String {
    let stale = versions.into_iter().filter(|(_, state)| !matches!(state, State::Enabled | State::Draft));
    stale.map(|(label, state)| format!("warning: {} is {}\n", printable(&label), state.name())).collect()
}
