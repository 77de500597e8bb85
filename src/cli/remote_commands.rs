//! `context` and `sync`.

use super::Reply;
use super::remote_args::{ContextAction, Sync};
use super::session::{Session, stopped, warn_now, warning};
use crate::app::project::RunSettings;
use crate::app::registry::sync;
use crate::registry::RegistryLocation;
use crate::registry::contexts::{Context, Contexts};
use crate::report::contexts::ContextRow;
use crate::report::sync as report;
use anyhow::{Context as _, Result, ensure};

impl Session {
    pub fn context(&self, action: ContextAction) -> Result<Reply> {
        let contexts = match action {
            ContextAction::List => {
                return self
                    .listed(&ContextRow::all(&Contexts::load()?), "contexts; `schemactl context add` makes one");
            }
            ContextAction::Add { name, location, force, access } => {
                let given = self.registry_flags.registry.as_ref().map(|path| path.to_string_lossy().into_owned());
                let context = Context {
                    registry: location
                        .or(given)
                        .context("name the registry, as in `schemactl context add dev http://localhost:8081`")?,
                    kind: None,
                    cluster: self.registry_flags.cluster.clone(),
                    tenant: self.registry_flags.tenant.clone(),
                    group: self.registry_flags.group.clone(),
                    access: access.access()?,
                };
                Contexts::change(|contexts| contexts.add(&name, context, force))?
            }
            ContextAction::Use { name, .. } => Contexts::change(|contexts| contexts.select(name.as_deref()))?,
            ContextAction::Remove { name } => Contexts::change(|contexts| contexts.remove(&name))?,
        };
        self.done(&ContextRow::all(&contexts))
    }

    pub fn sync(&self, arguments: Sync) -> Result<Reply> {
        let Sync { selectors, from, to, dry_run, keep_ids, skip_rules, gate } = arguments;
        ensure!(self.registry_flags.registry.is_none(), "sync takes --from and --to, not --registry");
        let (mut from, mut to) = (RegistryLocation::named(&from)?, RegistryLocation::named(&to)?);
        from.require_existing()?;
        RegistryLocation::share_environment(&mut from, &mut to);
        let (source, target) =
            (self.shelf_at(&from, &RunSettings::default())?, self.shelf_at(&to, &RunSettings::default())?);
        let options = sync::Options { keep_ids, skip_rules, gate: gate.gate(), settings: self.settings.clone() };
        if dry_run {
            sync::abandoned_warnings(&target).iter().for_each(|text| warn_now(text));
        } else {
            sync::recover(&target, warn_now)?;
        }
        let mut plan = sync::plan(&source, &target, &selectors, &options)?;
        let labels = [&source, &target].map(|client| client.registry.label().to_owned());
        // A store's reader would hold up a writer of the same file.
        drop(source);
        let failure = (!dry_run && !plan.is_refused()).then(|| plan.carry_out(&target, &options).err()).flatten();
        let text = if self.as_json {
            report::json(&plan)?
        } else {
            report::human(&plan, [&labels[0], &labels[1]], dry_run, options.gate, self.look)?
        };
        Ok(Reply {
            stderr: plan.warnings.iter().map(|text| warning(text)).collect(),
            failure: failure.map(|error| stopped("the sync stopped", error)),
            ..Reply::new(text, plan.is_refused())
        })
    }
}
