//! The commands that look at one version: `validate`, `hash` and `canonicalize`.

use super::baseline::Baseline;
use super::outcome::Assessment;
use super::selection::{self, Selection};
use super::side::Inputs;
use super::sides::FileSetLoader;
use super::source::SourceSpec;
use crate::format::hashes::Hashes;
use crate::format::{Bundle, Form, Schema};
use crate::model::Finding;
use crate::parallel;
use crate::policy::Verdict;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

/// An outcome, and for a valid schema what the command made of it.
pub type Inspected<T> = (Assessment, Option<T>);

pub struct Digest {
    pub hashes: Hashes,
    pub fingerprints: Vec<(&'static str, String)>,
}

pub struct Printed {
    pub text: String,
    pub layout_changed: bool,
}

/// Also gives the findings about the project files.
pub fn validate(inputs: &Inputs, paths: &[PathBuf]) -> Result<(Vec<Assessment>, Vec<Finding>)> {
    let waived = |(mut outcome, _): Inspected<()>| inputs.projects.waive(&mut outcome).map(|()| outcome);
    let (inspected, findings) = inspect(inputs, paths, |_, _| Ok(()))?;
    Ok((inspected.into_iter().map(waived).collect::<Result<_>>()?, findings))
}

pub fn hash(inputs: &Inputs, paths: &[PathBuf]) -> Result<Vec<Inspected<Digest>>> {
    inspect(inputs, paths, |bundle, schema| {
        Ok(Digest { hashes: Hashes::of(bundle, schema)?, fingerprints: schema.fingerprints()? })
    })
    .map(|(inspected, _)| inspected)
}

pub fn canonicalize(inputs: &Inputs, path: &Path, form: Form) -> Result<Vec<Inspected<Printed>>> {
    ensure!(!path.is_dir(), "{} is a folder; name one file", path.display());
    inspect(inputs, &[path.to_owned()], |_, schema| {
        Ok(Printed {
            text: schema.form(form)?,
            layout_changed: form == Form::Canonical && schema.sorting_changes_layout(),
        })
    })
    .map(|(inspected, _)| inspected)
}

fn inspect<T: Send>(
    inputs: &Inputs,
    paths: &[PathBuf],
    work: impl Fn(&Bundle, &dyn Schema) -> Result<T> + Sync,
) -> Result<(Vec<Inspected<T>>, Vec<Finding>)> {
    let sources = [SourceSpec::head()];
    let workspace = FileSetLoader::new(inputs, paths, &sources)?;
    let side = workspace.current()?;
    if side.paths.is_empty() {
        return Ok(Default::default());
    }
    // A commit can also make invalid the files that refer to what it changes or deletes.
    let head = side.is_staged().then(|| Baseline::open(&workspace, 0, &sources[0], &side)).transpose()?;
    let Selection { schemas, findings, .. } = selection::select(&side, head.as_ref(), head.is_some())?;
    side.tree.prepare(&schemas);
    let inspected = parallel::map(&schemas, |schema| {
        let bundle = side.tree.bundle(schema)?;
        let linked = bundle.link();
        let outcome = Assessment::validated(bundle.root(), linked.findings);
        let valid = linked.schema.filter(|_| outcome.verdict == Verdict::Valid);
        Ok((outcome, valid.map(|valid| work(&bundle, &*valid)).transpose()?))
    });
    Ok((inspected.into_iter().collect::<Result<_>>()?, findings))
}
