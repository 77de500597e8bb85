//! The schemas that a comparison is about: the named ones, those that they reach, and those that are gone.

use super::baseline::Baseline;
use super::dependants;
use super::side::Side;
use crate::workspace::SchemaFile;
use anyhow::{Result, ensure};

pub struct Selection {
    /// Dependants last.
    pub schemas: Vec<SchemaFile>,
    /// How many of the first ones the paths select.
    pub named: usize,
    /// The old schemas that are gone.
    pub removed: Vec<SchemaFile>,
}

/// `latest` is the latest earlier side, unless that is a registry.
pub fn select(new: &Side, latest: Option<&Baseline>, with_dependants: bool) -> Result<Selection> {
    let (named, mut reached, mut removed) = match latest {
        Some(latest) => against_files(new, latest, with_dependants)?,
        None => {
            let named = new.select_some()?;
            let reached = if with_dependants { dependants::find(new, &named, &[], |_| true) } else { Vec::new() };
            (named, reached, Vec::new())
        }
    };
    let mut schemas = new.own(named)?;
    let named = schemas.len();
    reached = new.own(reached)?;
    schemas.append(&mut reached);
    if let Some(latest) = latest {
        let is_own = removed
            .iter()
            .map(|old| latest.new_path(&old.file.path).map_or(Ok(true), |path| new.owns(&path)))
            .collect::<Result<Vec<_>>>()?;
        removed = removed.into_iter().zip(is_own).filter_map(|(old, is_own)| is_own.then_some(old)).collect();
    }
    Ok(Selection { schemas, named, removed })
}

fn against_files(
    new: &Side,
    latest: &Baseline,
    with_dependants: bool,
) -> Result<(Vec<SchemaFile>, Vec<SchemaFile>, Vec<SchemaFile>)> {
    for path in new.paths.iter().filter(|path| !new.is_staged() && (latest.is_one_file || !latest.has(path))) {
        new.require(path)?;
    }
    let mut schemas = new.select()?;
    let named = schemas.len();
    let mut leftovers = latest.leftovers(new, &schemas)?;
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
    let reached = schemas.split_off(named);
    Ok((schemas, reached, leftovers.removed))
}
