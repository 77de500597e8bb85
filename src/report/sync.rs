//! The report of `sync`.

use super::human::findings;
use super::json::{FileEntry, without_nulls};
use super::push::tally;
use super::rows::{Row, rows, shown};
use super::terminal::{OutputStyle, printable, table};
use crate::app::registry::push::Action;
use crate::app::registry::sync::{Plan, RuleCopy, Step};
use crate::model::words::count;
use crate::registry::RulePlace;
use anyhow::Result;
use serde::Serialize;
use serde_json::json;

impl Row for &Step {
    const HEADINGS: &'static [&'static str] = &["ACTION", "SUBJECT", "FROM", "TO", "ID"];

    fn cells(&self) -> Vec<String> {
        let (version, id) = (
            self.target.as_ref().map(|target| &target.name).or(self.expected.as_ref()),
            self.target.as_ref().and_then(|target| target.id),
        );
        vec![
            self.action.word(self.held_back).into(),
            self.source.subject.name.clone(),
            self.source.name.clone(),
            shown(version),
            shown(id),
        ]
    }

    fn entry(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Entry<'a> {
            #[serde(flatten)]
            own: serde_json::Value,
            #[serde(flatten)]
            outcome: Option<FileEntry<'a>>,
        }
        let (Step { source, target, .. }, is_judged) = (self, self.outcome.is_some());
        let own = json!({
            "subject": source.subject.name,
            "version": target.as_ref().map(|target| &target.name).or(self.expected.as_ref()),
            "id": target.as_ref().and_then(|target| target.id), "state": target.as_ref().unwrap_or(source).state,
            "type": (!is_judged).then_some(&source.format), "action": self.action, "source_version": source.name,
            "source_id": source.id, "held_back": self.held_back.then_some(true), "reason": self.reason,
        });
        Entry { own: without_nulls(own), outcome: self.outcome.as_ref().map(FileEntry::compared) }
    }
}

impl Row for RuleCopy {
    const HEADINGS: &[&str] = &["RULE", "VALUE", "FOR"];

    fn cells(&self) -> Vec<String> {
        vec![self.rule.name().into(), self.value.clone(), subject(self).unwrap_or(self.place.layer().name()).into()]
    }

    fn entry(&self) -> impl Serialize {
        without_nulls(
            json!({"rule": self.rule, "value": self.value, "layer": self.place.layer(), "subject": subject(self)}),
        )
    }
}

fn subject(copy: &RuleCopy) -> Option<&str> {
    if let RulePlace::Subject(subject) = &copy.place { Some(&subject.name) } else { None }
}

fn steps(plan: &Plan) -> Vec<&Step> {
    plan.steps.iter().filter(|step| !step.is_passed()).collect()
}

pub fn json(plan: &Plan) -> Result<String> {
    #[derive(Serialize)]
    struct Report<S, R> {
        results: Vec<S>,
        rules: Vec<R>,
    }
    let steps = steps(plan);
    let report =
        Report { results: steps.iter().map(Row::entry).collect(), rules: plan.rules.iter().map(Row::entry).collect() };
    Ok(serde_json::to_string_pretty(&report)? + "\n")
}

pub fn human(plan: &Plan, [from, to]: [&str; 2], dry_run: bool, look: OutputStyle) -> Result<String> {
    let steps = steps(plan);
    let mut out = findings(steps.iter().filter_map(|step| step.outcome.as_ref()), look);
    for (step, reason) in steps.iter().filter_map(|step| Some((step, step.reason.as_ref()?))) {
        out += &(printable(&format!("error: {}: {reason}", step.source.label())) + "\n");
    }
    if look.quiet {
        return Ok(out);
    }
    out += &rows(&steps, false)?;
    if !plan.rules.is_empty() {
        out += &format!("\n{}", table(RuleCopy::HEADINGS, plan.rules.iter().map(Row::cells)));
    }
    let wrote = steps.iter().any(|step| step.action == Action::Created) || !plan.rules.is_empty();
    let ending = if dry_run || (plan.is_refused() && !wrote) { "; nothing was written" } else { "" };
    let tally = tally(steps.iter().map(|step| (step.action, step.held_back)));
    Ok(format!(
        "{out}\n{} from {} to {}{tally}{ending}\n",
        count(steps.len(), "version"),
        printable(from),
        printable(to)
    ))
}
