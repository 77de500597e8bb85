//! One version of a plug-in's schema: its forms, and its comparison with another.

use super::client::Plugin;
use super::codec;
use super::protocol::{CompareReply, ValidateReply, Verdicts, is_terminal_control, location, sanitize};
use crate::format::capabilities::{Capabilities, Messages, OrderedLayout};
use crate::format::codec::{Codec, CodecOptions};
use crate::format::{Context, Form, Parsed, Schema, rules};
use crate::model::{ChangeKind, Class, Comparison, Directions, Finding, HashMap, Source};
use anyhow::{Context as _, Result, bail, ensure};
use serde_json::json;
use std::sync::Arc;

#[derive(Clone)]
pub struct PluginSchema {
    pub(super) plugin: Arc<Plugin>,
    pub source: Arc<Source>,
    normalized: String,
    canonical: String,
}

/// Has the plug-in validate a schema. An invalid one gets no model, so the plug-in is never asked about it again.
pub(super) fn parse(plugin: &Arc<Plugin>, source: &Arc<Source>) -> Result<Parsed> {
    let description = plugin.description()?;
    let parsed = plugin.request("validate", json!({"schema": source.text}), |reply: ValidateReply| {
        let findings =
            reply.findings.iter().map(|reported| description.finding(reported, source)).collect::<Result<Vec<_>>>()?;
        let has = |class| findings.iter().any(|finding| finding.class == class);
        ensure!(!has(Class::Breaking) && !has(Class::Undecided), "only a comparison can be breaking or undecided");
        if has(Class::Invalid) {
            return Ok(Parsed { findings, ..Parsed::default() });
        }
        let normalized = reply.normalized.context("it gave no `normalized` form of a valid schema")?;
        let canonical = reply.canonical.unwrap_or_else(|| normalized.clone());
        let is_forbidden = |letter| is_terminal_control(letter) && !matches!(letter, '\n' | '\t');
        ensure!(
            !normalized.contains(is_forbidden) && !canonical.contains(is_forbidden),
            "a form has a control character"
        );
        let schema = PluginSchema { plugin: Arc::clone(plugin), source: Arc::clone(source), normalized, canonical };
        Ok(Parsed { model: Some(Arc::new(schema)), findings, ..Parsed::default() })
    })?;
    Ok(parsed)
}

impl PluginSchema {
    fn compare_with(&self, old: &Self, directions: Directions) -> Result<Comparison> {
        let mut comparison = Comparison::default();
        if self.plugin.description()?.offers("compare") {
            let asked: Vec<_> = directions.iter().collect();
            let request = json!({"old": old.source.text, "new": self.source.text, "directions": asked});
            comparison =
                self.plugin.request("compare", request, |reply| self.checked_comparison(old, directions, reply))?;
        } else {
            let message = format!("{} has no comparison", self.plugin.program.name);
            let finding = Finding::new(&rules::NO_COMPARISON, message).at(self.source.at(Default::default()));
            comparison.findings.extend(directions.iter().map(|direction| finding.clone().toward(direction)));
        }
        if comparison.changes.is_empty() && self.normalized != old.normalized {
            comparison.change(ChangeKind::Changed, "", "the schema changed", self.source.at(Default::default()));
            comparison.findings.iter().for_each(|finding| comparison.changes[0].mark(finding));
        }
        Ok(comparison)
    }

    /// Converts a reply to a comparison, after checking it and trying its examples.
    fn checked_comparison(&self, old: &Self, directions: Directions, reply: CompareReply) -> Result<Comparison> {
        const MAX_EXAMPLES: usize = 20;
        let description = self.plugin.description()?;
        let mut comparison = Comparison::default();
        let mut by_path = HashMap::default();
        for reported in &reply.changes {
            let path = sanitize(&reported.path);
            let location = location(&self.source, reported.line, reported.column);
            let index = comparison.change(reported.kind, &path, sanitize(&reported.message), location);
            by_path.entry(path).or_insert(index);
        }
        let asked =
            reply.findings.iter().filter(|reported| reported.direction.is_none_or(|own| directions.contains(own)));
        for (index, reported) in asked.enumerate() {
            let mut finding = description.finding(reported, &self.source)?;
            ensure!(finding.class != Class::Invalid, "it found invalid a schema that it had found valid");
            if let Some(direction) = reported.direction {
                finding = finding.toward(direction);
                let (writer, reader) = direction.orient(old, self);
                let payload =
                    reported.example.as_ref().filter(|_| index < MAX_EXAMPLES && description.offers("decode"));
                finding.example = payload.map(|payload| codec::example(writer, reader, payload)).transpose()?.flatten();
            } else if matches!(finding.class, Class::Breaking | Class::Undecided) {
                bail!("its finding `{}` has no `direction`", finding.rule.code);
            }
            match finding.path.as_ref().and_then(|path| by_path.get(path)) {
                Some(&cause) => comparison.report(cause, finding),
                None => comparison.findings.push(finding),
            }
        }
        ensure_verdicts_match(&reply.verdicts, &comparison.findings, directions)?;
        Ok(comparison)
    }
}

/// Fails unless each direction has a verdict that agrees with the findings, since silence proves nothing.
fn ensure_verdicts_match(verdicts: &Verdicts, findings: &[Finding], directions: Directions) -> Result<()> {
    for direction in directions.iter() {
        let name = direction.name();
        let verdict = direction.pick(&verdicts.backward, &verdicts.forward);
        let verdict = verdict.as_ref().with_context(|| format!("it gave no {name} verdict"))?;
        let has =
            |class: &Class| findings.iter().any(|found| found.class == *class && found.direction == Some(direction));
        let shown = [Class::Breaking, Class::Undecided].into_iter().find(has).map_or("compatible", Class::name);
        ensure!(verdict == shown, "its {name} verdict is `{verdict}`, but its findings make it `{shown}`");
    }
    Ok(())
}

impl Schema for PluginSchema {
    fn form(&self, form: Form) -> Result<String> {
        match form {
            Form::Canonical => Ok(self.canonical.clone()),
            Form::Normalized => Ok(self.normalized.clone()),
            Form::Parsing => bail!("{} has no parsing form; use canonical or normalized", self.plugin.name),
        }
    }

    fn compare(&self, old: &dyn Schema, context: &Context) -> Option<Result<Comparison>> {
        let old = old.downcast::<Self>().filter(|old| old.plugin.name == self.plugin.name)?;
        Some(self.compare_with(old, context.directions))
    }

    fn capabilities(&self) -> Capabilities<'_> {
        Capabilities { ordered_layout: Some(self), ..Capabilities::default() }
    }

    fn messages(self: Arc<Self>) -> Option<Arc<dyn Messages>> {
        Some(self)
    }
}

impl Messages for PluginSchema {
    fn codec(self: Arc<Self>, options: &CodecOptions) -> Result<Box<dyn Codec>> {
        codec::codec(self, options)
    }
}

impl OrderedLayout for PluginSchema {
    /// Assumes that it does wherever sorting has changed anything.
    fn sorting_changes_layout(&self) -> bool {
        self.canonical != self.normalized
    }
}
