//! A pulled file may refer to another by a URI that this does not declare. A project file then says which file is meant.

use super::layout::Layout;
use crate::app::registry::fetched::FetchedVersion;
use crate::format::{Bundle, Link, Target};
use crate::workspace::paths::PROJECT_FILE;
use anyhow::{Context, Result};
use std::path::Path;
use std::sync::Arc;

/// Returns each such URI in some bundles, with the version that it means.
pub fn undeclared(roots: &[(Bundle, Vec<Arc<FetchedVersion>>)]) -> Vec<(String, Arc<FetchedVersion>)> {
    let mut uris = Vec::new();
    for (bundle, versions) in roots {
        for (reference, link) in bundle.members.iter().flat_map(|member| member.references()) {
            if let (Link::Found(member), [Target::Declared(name), .., Target::Uri(uri)]) =
                (link, &reference.targets[..])
                && !versions[*member].document.exports(name)
            {
                uris.push((uri.clone(), Arc::clone(&versions[*member])));
            }
        }
    }
    uris
}

/// Returns the `[references]` that the files need, if any.
pub fn references_table(uris: &[(String, Arc<FetchedVersion>)], layout: &Layout) -> Option<String> {
    let mut entries = toml::Table::new();
    for (uri, version) in uris {
        let path = layout.iter().find(|(_, placed)| Arc::ptr_eq(placed, version)).map(|(parts, _)| parts.join("/"));
        entries.extend(path.map(|path| (uri.clone(), path.into())));
    }
    (!entries.is_empty()).then(|| format!("[references]\n{entries}"))
}

/// Writes the table as a project file in `target`. A team's own file is never replaced, so then it returns a warning.
pub fn write_project_file(table: &str, target: &Path) -> Result<Option<String>> {
    let file = target.join(PROJECT_FILE);
    if file.symlink_metadata().is_err() {
        crate::atomic_file::write(&file, table.as_bytes())
            .with_context(|| format!("cannot write {}", file.display()))?;
        return Ok(None);
    }
    let text = std::fs::read_to_string(&file).unwrap_or_default();
    let missing: Vec<&str> = table.lines().skip(1).filter(|entry| !text.contains(entry)).collect();
    Ok((!missing.is_empty())
        .then(|| format!("{} needs these under [references]: {}", file.display(), missing.join(", "))))
}
