//! Turns the files of a push, and all that they refer to, into proposed versions.

use super::options::PushOptions;
use super::order::references_first;
use crate::app::files::file_set::FileSet;
use crate::app::project::settings::FileSettings;
use crate::app::registry::client::RegistryClient;
use crate::app::registry::plan::proposed::ProposedVersion;
use crate::format::Link;
use crate::model::HashMap;
use crate::model::subject::{Subject, checked_subject};
use crate::parallel;
use crate::registry::{Key, ReferenceTarget};
use crate::workspace::paths::is_stdin;
use crate::workspace::{File, SchemaFile};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct FileToPush {
    pub proposed: ProposedVersion,
    pub path: PathBuf,
    pub settings: FileSettings,
    /// Its index among the files that were named. `None` if it is only a reference or a dependant of those.
    pub named_index: Option<usize>,
}

impl FileToPush {
    pub fn is_named(&self) -> bool {
        self.named_index.is_some()
    }
}

/// Returns the named files, the dependants and all that these refer to, in the order of the plan: references first.
pub fn files_to_push(
    file_set: &FileSet,
    named: &[SchemaFile],
    dependants: &[SchemaFile],
    client: &RegistryClient,
    options: &PushOptions,
) -> Result<Vec<FileToPush>> {
    let tree = &file_set.tree;
    let roots = [named, dependants].concat();
    tree.prepare(&roots);
    // A compiled schema holds its references, so these need no versions of their own.
    let is_compiled = |root: &SchemaFile| {
        client.registry.capabilities().compiles
            && tree.bundle(root).is_ok_and(|bundle| client.compile(&bundle, "").is_some())
    };
    let (compiled, with_references): (Vec<_>, Vec<_>) = roots.into_iter().partition(is_compiled);
    let mut order = references_first(file_set, &with_references)?;
    let first_compiled = order.len();
    order.extend(compiled);

    let address = |file: &Arc<File>| Arc::as_ptr(file).addr();
    let positions: HashMap<usize, usize> = order.iter().map(|schema| address(&schema.file)).zip(0..).collect();
    let named_indexes: HashMap<usize, usize> =
        named.iter().map(|schema| positions[&address(&schema.file)]).zip(0..).collect();
    let default_subjects = order.iter().map(|schema| tree.default_subject(schema)).collect::<Result<Vec<_>>>()?;

    let jobs: Vec<_> = order.iter().zip(default_subjects).enumerate().collect();
    let files = parallel::map(&jobs, |(position, (schema, default_subject))| {
        let (bundle, member_files) = tree.bundle_with_files(schema)?;
        let mut references = Vec::new();
        for (reference, link) in bundle.members[0].references() {
            if let Link::Found(member) = link
                && *position < first_compiled
            {
                let target = positions[&address(&member_files[*member])];
                references.push((reference.name.clone(), ReferenceTarget::Pending(target)));
            }
        }
        let named_index = named_indexes.get(position).copied();
        let typed_subject = options.subject.as_deref().filter(|_| named_index.is_some());
        let subject = choose_subject(file_set, schema, typed_subject, client)?;
        let stored_form = client.stored_form(&bundle, default_subject)?;
        let path = schema.file.path.clone();
        let mut proposed = ProposedVersion {
            kind: options.kind,
            extension: path.extension().map(|extension| extension.to_string_lossy().to_lowercase()),
            references,
            ..ProposedVersion::new(subject, bundle, default_subject.clone(), stored_form)
        };
        if named_index.is_some() {
            proposed.description = options.description.clone();
            proposed.labels = options.labels.clone();
        }
        Ok(FileToPush { proposed, path, settings: file_set.settings(schema)?, named_index })
    });
    let mut files = files.into_iter().collect::<Result<Vec<_>>>()?;
    separate_shared_subjects(&mut files, client)?;
    Ok(files)
}

/// Returns the typed subject, or else the one that the project gives the file, in the file's scope.
fn choose_subject(
    file_set: &FileSet,
    schema: &SchemaFile,
    typed: Option<&str>,
    client: &RegistryClient,
) -> Result<Subject> {
    let name = match typed {
        Some(name) => name.to_owned(),
        None => client.subject_of(file_set, schema)?,
    };
    ensure!(!is_stdin(Path::new(&name)), "standard input has no file name to take a subject from; give --subject");
    let name = checked_subject(&name).with_context(|| format!("{} needs a --subject", schema.file.name()))?;
    client.subject_for(schema, name)
}

/// Moves a reference that would share a subject with another file to the subject that it is registered under, if any.
fn separate_shared_subjects(files: &mut [FileToPush], client: &RegistryClient) -> Result<()> {
    let mut file_counts: HashMap<Subject, usize> = HashMap::default();
    for file in files.iter() {
        *file_counts.entry(file.proposed.subject.clone()).or_default() += 1;
    }
    for file in files.iter_mut().filter(|file| !file.is_named() && file_counts[&file.proposed.subject] > 1) {
        let proposed = &mut file.proposed;
        let equal = client.search(None, proposed.format(), Key::Normalized(proposed.normalized_hash()))?;
        let is_in_own_subject = equal.iter().any(|version| version.subject == proposed.subject);
        if !is_in_own_subject && let Some(version) = equal.first() {
            proposed.subject = version.subject.clone();
        }
    }
    Ok(())
}
