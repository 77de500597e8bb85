//! A registry as a source.

use crate::app::Assessment;
use crate::app::judge::{Judge, Version};
use crate::app::registry::{RegistryClient, push, server_check};
use crate::app::rules::DUPLICATE_SUBJECT;
use crate::app::side::{FileSet, Inputs};
use crate::app::sides::FileSetLoader;
use crate::app::source::SourceSpec;
use crate::format::FormatOptions;
use crate::model::subject::{Scope, Selector, Subject};
use crate::model::{HashMap, HashSet};
use crate::policy::{Gate, Level};
use crate::workspace::SchemaFile;
use anyhow::{Result, bail, ensure};

/// The subject that `registry` or `registry:SUBJECT` means for a file.
pub fn subject(
    client: &RegistryClient,
    selector: Option<&Selector>,
    side: &FileSet,
    schema: &SchemaFile,
) -> Result<Subject> {
    let name = selector.map_or_else(|| client.subject_of(side, schema), |selector| Ok(selector.subject.clone()))?;
    client.subject_for(schema, name)
}

/// The earlier versions that each file's level needs. A subject that does not exist yet has none, but a version that is
/// named must exist.
pub fn histories<'a>(
    client: &RegistryClient,
    selector: Option<&Selector>,
    side: &FileSet,
    files: impl Iterator<Item = (&'a SchemaFile, Level)>,
) -> Result<Vec<Vec<Version>>> {
    let named = client.each(&files.collect::<Vec<_>>(), |&(schema, level)| {
        let subject = subject(client, selector, side, schema)?;
        let is_own_name = subject.name == side.tree.default_subject(schema)?;
        Ok((schema, level, subject, is_own_name))
    })?;
    client.parsing(&named, |(schema, level, subject, is_own_name)| match selector {
        Some(selector) if selector.version.is_some() => {
            Ok(vec![client.earlier(&client.resolve_in(&subject.scope, selector)?)?])
        }
        None if *is_own_name => client.own_baselines(subject, &schema.file.path, &*schema.document()?, *level),
        _ => client.baselines(subject, *level),
    })
}

/// Adds what a push of the named files would meet, where their own outcomes do not show it. A `level` that is weaker than
/// the subject's own asks another question than the push does.
pub fn add_forecast(
    outcomes: &mut Vec<Assessment>,
    (side, named): (&FileSet, &[SchemaFile]),
    (client, selector): (&RegistryClient, Option<&Selector>),
    level: Option<Level>,
    gate: Gate,
) -> Result<()> {
    let is_plain = selector.is_none() && level.is_none();
    if selector.is_some_and(|selector| selector.version.is_some())
        || !(is_plain || client.registry.capabilities().is_remote)
    {
        return Ok(());
    }
    let subject = selector.map(|selector| selector.subject.clone());
    let options = push::Options { subject, is_forecast: true, gate, ..Default::default() };
    let places: HashMap<&str, usize> = named.iter().map(|schema| schema.file.name()).zip(0..).collect();
    let Some(plan) = push::foresee(side, named, client, &options)? else { return Ok(()) };
    let reported: HashSet<String> = outcomes.iter().map(|outcome| outcome.file.clone()).collect();
    for (pushed, opinion) in plan.results.into_iter().zip(plan.opinions) {
        let is_refused = pushed.action == push::Action::Refused && !pushed.held_back && level.is_none();
        let is_duplicate = pushed.outcome.findings.iter().any(|finding| finding.rule.code == DUPLICATE_SUBJECT.code);
        match places.get(&*pushed.outcome.file) {
            Some(&index) if is_refused && is_duplicate => outcomes[index] = pushed.outcome,
            Some(&index)
                if outcomes[index].level.zip(pushed.outcome.level).is_some_and(|(typed, own)| typed.implies(own)) =>
            {
                server_check::weigh(&mut outcomes[index], &opinion, named[index].file.source()?.at(Default::default()));
            }
            None if is_refused && !reported.contains(&pushed.outcome.file) => outcomes.push(pushed.outcome),
            _ => {}
        }
    }
    // As in a push, a finding is of more use than what the back end cannot hold.
    let fails = outcomes.iter().flat_map(|outcome| &outcome.findings).any(|finding| gate.fails_on(finding));
    plan.unfit.filter(|_| !fails).map_or(Ok(()), Err)
}

/// `diff` whose later side is in the registry.
pub fn diff(
    inputs: &Inputs,
    old: SourceSpec,
    new: Option<&Selector>,
    client: &RegistryClient,
) -> Result<Vec<Assessment>> {
    let compare = |old: Version, scope: &Scope, new: &Selector, settings: &FormatOptions| {
        let later = client.earlier(&client.resolve_in(scope, new)?)?;
        let outcome = Judge::for_diff(settings).outcome(&later.bundle, &[old], &|_, _| Vec::new());
        outcome.map(|outcome| Assessment { file: later.label, ..outcome })
    };
    if let SourceSpec::Registry(old) = &old {
        let Some((old, new)) = old.as_ref().zip(new) else {
            bail!("name a subject on both sides, as in registry:orders@1 registry:orders@2")
        };
        let settings = inputs.projects.choices_of_typed(None)?.settings;
        return Ok(vec![compare(client.earlier(&client.resolve(old)?)?, &client.scope, new, &settings)?]);
    }
    let sources = [old];
    let workspace = FileSetLoader::new(inputs, &[], &sources)?;
    let side = workspace.open(0, &sources[0], &workspace.paths)?;
    let schemas = side.own(side.select_some()?)?;
    ensure!(
        new.is_none() || schemas.len() <= 1,
        "a subject is compared with one file, but {} has {}",
        sources[0].label(),
        schemas.len()
    );
    side.tree.prepare(&schemas);
    let each = |schema: &SchemaFile| {
        let Subject { scope, name } = subject(client, new, &side, schema)?;
        let old = Version { label: schema.file.name().to_owned(), bundle: side.bundle(schema)? };
        compare(old, &scope, new.unwrap_or(&Selector { subject: name, version: None }), &side.choices(schema)?.settings)
    };
    client.each(&schemas, each)
}
