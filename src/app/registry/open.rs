//! Opens the registry that the flags, the environment and the project choose.

use super::client::{DeclarableScope, RegistryClient};
use super::lift::abandoned_warnings;
use crate::app::invocation::Invocation;
use crate::app::project::settings::RunSettings;
use crate::model::subject::Scope;
use crate::registry::{self, RegistryLocation};
use anyhow::Result;

/// Opens the registry of the current folder's project, for a command that names no files.
pub fn for_current_folder(invocation: &Invocation) -> Result<RegistryClient> {
    for_group(invocation, &invocation.projects.settings_of_typed(None)?.run)
}

/// Opens the registry of a group of files.
pub fn for_group(invocation: &Invocation, settings: &RunSettings) -> Result<RegistryClient> {
    let client = at(invocation, &locate(invocation, settings)?, settings)?;
    // A rule that a killed `sync` has left lifted lets any change through.
    for warning in abandoned_warnings(&client) {
        (invocation.flags.warn)(&warning);
    }
    Ok(client)
}

/// Like [`for_group`], but a file may name its own cluster and tenant where no flag does.
pub fn for_files(invocation: &Invocation, settings: &RunSettings) -> Result<RegistryClient> {
    let flags = &invocation.flags.registry;
    let mut client = for_group(invocation, settings)?;
    client.declarable_scope = DeclarableScope { cluster: flags.cluster.is_none(), tenant: flags.tenant.is_none() };
    Ok(client)
}

/// Finds out which registry is meant, without opening it.
pub fn locate(invocation: &Invocation, settings: &RunSettings) -> Result<RegistryLocation> {
    registry::locate(invocation.flags.registry.location.as_deref(), settings.registry.as_deref())
}

/// Opens the registry at a location that is known already.
pub fn at(invocation: &Invocation, location: &RegistryLocation, settings: &RunSettings) -> Result<RegistryClient> {
    Ok(RegistryClient::new(location.open()?, scope(invocation, location, settings), invocation.formats().clone()))
}

/// Returns the cluster, tenant and group to work in. A flag wins over the project, and that over a context.
pub fn scope(invocation: &Invocation, location: &RegistryLocation, settings: &RunSettings) -> Scope {
    let flags = &invocation.flags.registry;
    let context = location.context.as_ref().map(|(_, context)| context.clone()).unwrap_or_default();
    let first =
        |names: [&Option<String>; 3]| names.into_iter().find_map(Option::clone).unwrap_or(Scope::DEFAULT.into());
    Scope {
        cluster: first([&flags.cluster, &settings.cluster, &context.cluster]),
        tenant: first([&flags.tenant, &settings.tenant, &context.tenant]),
        group: first([&flags.group, &settings.group, &context.group]),
    }
}

/// Finds the local store that `serve` offers, and the scope to serve.
pub fn store_to_serve(invocation: &Invocation) -> Result<(RegistryLocation, Scope)> {
    let settings = invocation.projects.settings_of_typed(None)?.run;
    let mut location = locate(invocation, &settings)?;
    // A URL that is only a default, as for this server's own clients, does not stand in the way.
    if location.url().is_some() && invocation.flags.registry.location.is_none() {
        location = RegistryLocation::default_store()?;
    }
    anyhow::ensure!(location.url().is_none(), "serve offers a local store; give its path with --registry");
    let scope = scope(invocation, &location, &settings);
    Ok((location, scope))
}
