//! The commands that look at one version of the schemas: `validate`, `hash` and `canonicalize`.

use super::assessment::Assessment;
use super::files::baseline::Baseline;
use super::files::file_set::FileSet;
use super::files::loader::FileSetLoader;
use super::files::selection::{self, Dependants, Selection};
use super::files::staged::staged_or_on_disk;
use super::groups::{GroupFilter, require_results, select_groups};
use super::invocation::Invocation;
use super::project::unused::Coverage;
use super::run_report::RunReport;
use crate::format::hashes::Hashes;
use crate::format::{Bundle, Form, Schema};
use crate::model::{Finding, SourceSpec};
use crate::parallel;
use crate::policy::Verdict;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// A schema's assessment, with what the command made of the schema if it is valid.
pub type Inspected<T> = (Assessment, Option<T>);

pub struct Digest {
    pub hashes: Hashes,
    /// The hashes that the format's own tools use, by name.
    pub fingerprints: Vec<(&'static str, String)>,
}

pub struct PrintedForm {
    pub text: String,
    /// Data that is written by this form would be laid out differently.
    pub layout_changed: bool,
}

pub fn validate(invocation: &Invocation, paths: &[PathBuf]) -> Result<RunReport> {
    let Inspection { schemas, project_findings } = inspect(invocation, paths, |_, _| Ok(()))?;
    let assessments = schemas.into_iter().map(|(assessment, _)| assessment).collect();
    // A waiver that is meant for `check` must not look unused here.
    RunReport::new(invocation, assessments, project_findings, Coverage::Partial)
}

pub fn hash(invocation: &Invocation, paths: &[PathBuf]) -> Result<Vec<Inspected<Digest>>> {
    let digest = |bundle: &Bundle, schema: &dyn Schema| {
        Ok(Digest { hashes: Hashes::of(bundle, schema)?, fingerprints: schema.fingerprints()? })
    };
    Ok(inspect(invocation, paths, digest)?.schemas)
}

pub fn canonicalize(invocation: &Invocation, path: &Path, form: Form) -> Result<Vec<Inspected<PrintedForm>>> {
    ensure!(!path.is_dir(), "{} is a folder; name one file", path.display());
    let print = |_: &Bundle, schema: &dyn Schema| {
        let layout_changed = form == Form::Canonical && schema.sorting_changes_layout();
        Ok(PrintedForm { text: schema.form(form)?, layout_changed })
    };
    Ok(inspect(invocation, &[path.to_owned()], print)?.schemas)
}

struct Inspection<T> {
    schemas: Vec<Inspected<T>>,
    project_findings: Vec<Finding>,
}

/// Validates each selected schema, and calls `work` on the valid ones.
fn inspect<T: Send>(
    invocation: &Invocation,
    paths: &[PathBuf],
    work: impl Fn(&Bundle, &dyn Schema) -> Result<T> + Sync,
) -> Result<Inspection<T>> {
    let first_path = paths.first().map(PathBuf::as_path);
    let groups = select_groups(invocation, first_path, |group| select(invocation, paths, group))?;
    let mut inspection = Inspection { schemas: Vec::new(), project_findings: Vec::new() };
    for (files, selection) in groups {
        files.tree.prepare(&selection.schemas);
        let inspected = parallel::map(&selection.schemas, |schema| -> Result<Inspected<T>> {
            let bundle = files.tree.bundle(schema)?;
            let linked = bundle.link();
            let policy = invocation.policy(&files.settings(schema)?, None);
            let assessment = Assessment::new(bundle.root(), linked.findings, &policy)?;
            let valid = linked.schema.filter(|_| assessment.verdict == Verdict::Valid);
            let product = valid.map(|valid| work(&bundle, &*valid)).transpose()?;
            Ok((assessment, product))
        });
        for schema in inspected {
            inspection.schemas.push(schema?);
        }
        // Every group has looked at the same project files.
        inspection.project_findings = selection.findings;
    }
    require_results(invocation, &inspection.schemas)?;
    Ok(inspection)
}

fn select(invocation: &Invocation, paths: &[PathBuf], group: &mut GroupFilter) -> Result<(FileSet, Selection)> {
    let loader = FileSetLoader::new(invocation, group.settings, paths, &[])?;
    let files = staged_or_on_disk(invocation, &loader)?;
    let selection = if files.paths.is_empty() {
        Selection::default()
    } else if files.is_staged() {
        // A commit can also make invalid the files that refer to what it changes or deletes.
        let head = Baseline::open(&loader, &SourceSpec::head(), &files)?;
        selection::select(&files, Some(&head), Dependants::Include, group)?
    } else {
        selection::select(&files, None, Dependants::Omit, group)?
    };
    Ok((files, selection))
}
