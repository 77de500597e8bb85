//! A kind of finding that a project has chosen to accept.

use super::globs::Globs;
use crate::app::catalogue::all_rules;
use crate::app::rules::SERVER_REFUSES;
use crate::format::plugin;
use crate::model::words::nearest;
use crate::model::{Class, Finding, Location};
use anyhow::{Context, Result, ensure};
use chrono::{NaiveDate, Utc};
use std::path::Path;
use std::sync::atomic::AtomicBool;

/// One `[[allow]]`, or one `--allow`.
pub struct Waiver {
    pub code: String,
    pub reason: String,
    /// The files that it is limited to.
    pub file: Option<Globs>,
    /// The field or type that it is limited to. It may end in `*`.
    pub path: Option<String>,
    /// The last day on which it holds.
    pub until: Option<NaiveDate>,
    /// Where the project file has it. `None` for a flag.
    pub location: Option<Location>,
    /// It has matched a finding in this run.
    pub is_used: AtomicBool,
}

/// Fails unless findings with this code can be waived.
pub fn require_waivable(code: &str) -> Result<()> {
    // A plug-in is not started only to list its codes. A wrong one is noted as unused.
    if code.split_once('/').is_some_and(|(format, _)| plugin::is_installed(format)) {
        return Ok(());
    }
    let rule = all_rules().find(|rule| rule.code == code);
    let rule = rule.with_context(|| format!("no finding has the code `{code}`; {}", hint_for(code)))?;
    ensure!(
        rule.class != Class::Invalid,
        "`{code}` cannot be waived, since an invalid schema cannot be checked; mend the file, or exclude it"
    );
    ensure!(*rule != SERVER_REFUSES, "`{code}` cannot be waived, since the push would still fail");
    Ok(())
}

fn hint_for(unknown_code: &str) -> String {
    let codes = || all_rules().map(|rule| rule.code);
    let with_prefix = codes().find(|code| code.split_once('/').is_some_and(|(_, name)| name == unknown_code));
    match with_prefix.or_else(|| nearest(unknown_code, codes())) {
        Some(similar) => format!("did you mean `{similar}`?"),
        None => "`schemactl explain` lists them all".into(),
    }
}

impl Waiver {
    pub fn from_flag(code: &str) -> Result<Self> {
        require_waivable(code)?;
        Ok(Self {
            code: code.into(),
            reason: "--allow".into(),
            file: None,
            path: None,
            until: None,
            location: None,
            is_used: AtomicBool::new(false),
        })
    }

    pub fn has_expired(&self) -> bool {
        self.until.is_some_and(|until| until < Utc::now().date_naive())
    }

    pub fn is_for_file(&self, file: &Path) -> bool {
        self.file.as_ref().is_none_or(|globs| globs.matches(file))
    }

    pub fn matches(&self, finding: &Finding, file: &Path) -> bool {
        self.code == finding.rule.code && self.is_for_file(file) && self.is_for_path(finding) && !self.has_expired()
    }

    fn is_for_path(&self, finding: &Finding) -> bool {
        let Some(wanted) = &self.path else { return true };
        let Some(path) = &finding.path else { return false };
        match wanted.strip_suffix('*') {
            Some(start) => path.starts_with(start),
            None => path == wanted,
        }
    }
}
