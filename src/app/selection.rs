//! The schemas that a comparison is about: the named ones, those that they reach, and those that are gone.

use super::baseline::Baseline;
use super::dependants;
use super::side::FileSet;
use crate::model::Finding;
use crate::workspace::SchemaFile;
use anyhow::{Result, ensure};

#[derive(Default)]
pub struct Selection {
    /// Dependants last.
    pub schemas: Vec<SchemaFile>,
    /// How many of the first ones the paths select.
    pub named: usize,
    /// The old schemas that are gone.
    pub removed: Vec<SchemaFile>,
    /// Those that the paths select, and their projects' `include` or `exclude` leave out.
    pub left_out: Vec<SchemaFile>,
    /// Those that no scan found, and that are taken because the baseline has them.
    pub from_baseline: Vec<SchemaFile>,
    /// About the project files.
    pub findings: Vec<Finding>,
}

/// `latest` is the latest earlier side, unless that is a registry.
pub fn select(new: &FileSet, latest: Option<&Baseline>, with_dependants: bool) -> Result<Selection> {
    let mut all = match latest {
        Some(latest) => against_files(new, latest, with_dependants)?,
        None => {
            let mut schemas = new.select_some()?;
            let named = schemas.len();
            if with_dependants {
                schemas.extend(dependants::find(new, &schemas, &[], |_| true));
            }
            Selection { schemas, named, ..Selection::default() }
        }
    };
    let reached = all.schemas.split_off(all.named);
    let mut selection = Selection { from_baseline: all.from_baseline, ..Selection::default() };
    let mut taken = Vec::new();
    for schema in all.schemas {
        if new.takes(&schema.file.path)? { &mut taken } else { &mut selection.left_out }.push(schema);
    }
    selection.findings = new.inputs.projects.unmatched_patterns(&new.tree, &new.paths, &taken, &selection.left_out)?;
    for schema in taken {
        if new.is_in_zone(&schema.file.path)? {
            selection.schemas.push(schema);
        }
    }
    selection.named = selection.schemas.len();
    selection.schemas.extend(new.own(reached)?);
    for schema in &selection.from_baseline {
        if !new.takes(&schema.file.path)? {
            selection.left_out.push(schema.clone());
        }
    }
    for (latest, old) in latest.into_iter().cycle().zip(all.removed) {
        let path = latest.new_path(&old.file.path).unwrap_or_else(|| old.file.path.clone());
        if (new.is_named(&path) || latest.was_watched(&old.file.path, new)?) && new.is_in_zone(&path)? {
            selection.removed.push(old);
        }
    }
    Ok(selection)
}

/// Before the projects' settings have narrowed it.
fn against_files(new: &FileSet, latest: &Baseline, with_dependants: bool) -> Result<Selection> {
    for path in new.paths.iter().filter(|path| !new.is_staged() && (latest.is_one_file || !latest.has(path))) {
        new.require(path)?;
    }
    let mut schemas = new.select()?;
    let named = schemas.len();
    let mut leftovers = latest.leftovers(new, &schemas)?;
    let from_baseline = leftovers.still_present.clone();
    schemas.append(&mut leftovers.still_present);
    let is_empty = schemas.is_empty() && leftovers.removed.is_empty();
    ensure!(!is_empty || new.is_staged(), new.nothing_matched());
    if !is_empty && !latest.is_one_file && with_dependants {
        latest.add_former_homes(new, &schemas, &mut leftovers)?;
        schemas.append(&mut leftovers.still_present);
        let mut earlier = leftovers.removed.clone();
        for schema in &schemas {
            earlier.extend(latest.counterpart(schema, new)?);
        }
        let dependants = dependants::find(new, &schemas, &earlier, |path| latest.old_path(path).is_some());
        schemas.extend(dependants);
    }
    Ok(Selection { schemas, named, removed: leftovers.removed, from_baseline, ..Selection::default() })
}
