//! Findings that a project has chosen to live with.

use super::{Globs, Projects};
use crate::app::rules::SERVER_REFUSES;
use crate::app::{Assessment, catalogue};
use crate::format::{self, plugin};
use crate::model::words::nearest;
use crate::model::{Class, Finding, HashMap, Location, Severity};
use anyhow::{Context, Result, ensure};
use chrono::{NaiveDate, Utc};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub mod rules {
    crate::model::rules! {
        EXPIRED = Warning "waiver/expired" {
            summary: "A waiver's `until` has passed",
            reason: "It no longer waives anything, so that an exception cannot quietly become the rule.",
            example: "`until = 2020-01-31` in an `[[allow]]`.",
            fix: "remove it, or give it a later date",
        }
        UNUSED = Note "waiver/unused" {
            summary: "A waiver matches no finding",
            reason: "Left in place, it would let a later break of the same kind through unseen. It is only a note, \
                     because every waiver becomes unused once its change is merged.",
            example: "A waiver for a field that the baseline now has too.",
            fix: "remove it once its change is merged and pushed, or correct its `file` or `path`",
        }
    }
}

pub struct Waiver {
    pub code: String,
    pub reason: String,
    pub file: Option<Globs>,
    pub path: Option<String>,
    pub until: Option<NaiveDate>,
    /// `None` for a flag.
    pub location: Option<Location>,
    pub is_used: AtomicBool,
}

/// An invalid schema is not compared, so to waive its fault would let any break through.
pub fn waivable(code: &str) -> Result<String> {
    // A plug-in is not started only to list its codes. A wrong one is noted as unused.
    let format = code.split_once('/').and_then(|(name, _)| format::named(name));
    if format.is_some_and(plugin::provides) {
        return Ok(code.into());
    }
    let rule = catalogue().find(|rule| rule.code == code).with_context(|| {
        let by_name =
            catalogue().map(|rule| rule.code).find(|known| known.split_once('/').is_some_and(|(_, name)| name == code));
        let hint = by_name
            .or_else(|| nearest(code, catalogue().map(|rule| rule.code)))
            .map(|similar| format!("did you mean `{similar}`?"));
        format!("no finding has the code `{code}`; {}", hint.unwrap_or("`schemactl explain` lists them all".into()))
    })?;
    ensure!(
        rule.class != Class::Invalid,
        "`{code}` cannot be waived, since an invalid schema cannot be checked; mend the file, or exclude it"
    );
    ensure!(*rule != SERVER_REFUSES, "`{code}` cannot be waived, since the push would still fail");
    Ok(code.into())
}

impl Waiver {
    pub fn typed(code: &str) -> Result<Self> {
        Ok(Self {
            code: waivable(code)?,
            reason: "--allow".into(),
            file: None,
            path: None,
            until: None,
            location: None,
            is_used: false.into(),
        })
    }

    fn has_expired(&self) -> bool {
        self.until.is_some_and(|until| until < Utc::now().date_naive())
    }

    fn is_about(&self, file: &Path) -> bool {
        self.file.as_ref().is_none_or(|globs| globs.matches(file))
    }

    fn matches(&self, finding: &Finding, file: &Path) -> bool {
        let has_path = |wanted: &String| {
            finding
                .path
                .as_ref()
                .is_some_and(|path| wanted.strip_suffix('*').map_or(path == wanted, |start| path.starts_with(start)))
        };
        self.code == finding.rule.code
            && self.is_about(file)
            && self.path.as_ref().is_none_or(has_path)
            && !self.has_expired()
    }
}

impl Projects {
    /// A waived finding stays, as a note. The verdict does not change: a break is still a break.
    pub fn waive(&self, outcome: &mut Assessment) -> Result<()> {
        let mut paths = HashMap::default();
        for finding in outcome.findings.iter_mut().filter(|finding| finding.class != Class::Invalid) {
            // A finding in a shared file is waived for the files that it affects too.
            let names: Vec<&String> =
                finding.location.iter().map(|location| &location.source.name).chain([&outcome.file]).collect();
            let mut reason = None;
            for name in names {
                let file: &PathBuf = paths.entry(name.clone()).or_insert_with(|| self.names.absolute(Path::new(name)));
                let project = self.of(file)?;
                for waiver in project
                    .iter()
                    .flat_map(|project| project.outwards())
                    .flat_map(|project| &project.waivers)
                    .chain(&self.typed_waivers)
                    .filter(|waiver| waiver.matches(finding, file))
                {
                    waiver.is_used.store(true, Relaxed);
                    reason.get_or_insert(waiver.reason.clone());
                }
            }
            if reason.is_some() {
                (finding.waived, finding.severity) = (reason, Severity::Note);
            }
        }
        outcome.sort_findings();
        Ok(())
    }

    /// The waivers that have expired. With `checked`, the typed paths of a `check` that saw all that is under them, also
    /// those that it should have used.
    pub fn stale_waivers(&self, outcomes: &[Assessment], checked: Option<&[PathBuf]>) -> Vec<Finding> {
        let projects = self.known();
        let saw_all_of = |root: &Path| {
            let mut folders = checked
                .into_iter()
                .flatten()
                .map(|path| self.names.absolute(path))
                .chain(checked.filter(|paths| paths.is_empty()).map(|_| self.names.default_path()));
            folders.any(|folder| root.starts_with(folder))
        };
        let saw_its_file = |waiver: &Waiver| {
            checked.is_some()
                && waiver.file.is_some()
                && outcomes.iter().any(|outcome| waiver.is_about(&self.names.absolute(Path::new(&outcome.file))))
        };
        let own =
            projects.iter().flat_map(|project| project.waivers.iter().map(|waiver| (waiver, Some(&project.root))));
        let stale = own.chain(self.typed_waivers.iter().map(|waiver| (waiver, None))).filter_map(|(waiver, root)| {
            let code = &waiver.code;
            let finding = match waiver.until {
                Some(until) if waiver.has_expired() => {
                    Finding::new(&rules::EXPIRED, format!("the waiver for {code} expired on {until}"))
                }
                _ if !waiver.is_used.load(Relaxed)
                    && root.is_none_or(|root| saw_all_of(root) || saw_its_file(waiver)) =>
                {
                    Finding::new(&rules::UNUSED, format!("the waiver for {code} is unused"))
                }
                _ => return None,
            };
            Some(Finding { location: waiver.location.clone(), ..finding })
        });
        stale.collect()
    }
}
