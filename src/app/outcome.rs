//! What a command found out about one file.

use crate::format::Document;
use crate::model::{Change, Class, Direction, Finding};
use crate::policy::{Level, Verdict};
use serde::Serialize;

pub struct Assessment {
    pub file: String,
    pub format: &'static str,
    pub verdict: Verdict,
    pub findings: Vec<Finding>,
    /// The versions that it was compared with, oldest first.
    pub against: Vec<String>,
    pub level: Option<Level>,
    pub directions: Vec<(Direction, Verdict)>,
    pub changes: Vec<Change>,
    pub status: Option<Status>,
    pub moved_from: Option<String>,
    /// It and its references have the text of its latest earlier version.
    pub is_identical: bool,
}

/// The file against its latest earlier version.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Added,
    Removed,
    Changed,
    /// In meaning, that is.
    Unchanged,
}

impl Assessment {
    pub(super) fn validated(document: &Document, findings: Vec<Finding>) -> Self {
        let mut outcome = Self {
            file: document.source.name.clone(),
            format: document.provider.name(),
            verdict: Verdict::of_validation(&findings),
            findings,
            against: Vec::new(),
            level: None,
            directions: Vec::new(),
            changes: Vec::new(),
            status: None,
            moved_from: None,
            is_identical: false,
        };
        outcome.sort_findings();
        outcome
    }

    /// It would not pass but for waivers.
    pub fn is_waived(&self) -> bool {
        let mut blocking = self
            .findings
            .iter()
            .filter(|finding| matches!(finding.class, Class::Invalid | Class::Breaking | Class::Undecided));
        self.verdict < Verdict::Compatible && blocking.all(|finding| finding.waived.is_some())
    }

    /// Errors first, then the file's own, then by place.
    pub(super) fn sort_findings(&mut self) {
        let key = |finding: &Finding| {
            let location = finding
                .location
                .as_ref()
                .map(|location| (location.source.name != self.file, location.source.name.clone(), location.span));
            (finding.severity, location, finding.direction)
        };
        self.findings.sort_by_cached_key(key);
    }
}
