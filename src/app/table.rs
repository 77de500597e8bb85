//! `table`: the table for a schema's records, or the migration from an earlier version's.

use super::invocation::Invocation;
use super::loaded_schema::LoadedSchema;
use super::registry::open;
use crate::format::codec::MessageType;
use crate::format::shape::Record;
use crate::model::SourceSpec;
use crate::table::{Dialect, Script, Table};
use anyhow::{Context, Result, ensure};

pub struct Options {
    pub source: SourceSpec,
    pub since: Option<SourceSpec>,
    pub dialect: &'static dyn Dialect,
    pub part: MessageType,
    pub name: Option<String>,
}

pub struct Tabled {
    pub name: String,
    pub format: &'static str,
    pub script: Script,
}

pub fn table(invocation: &Invocation, options: &Options) -> Result<Tabled> {
    let Options { source, since, dialect, part, name } = options;
    let on_disk = source.path().or(since.as_ref().and_then(SourceSpec::path));
    let settings = invocation.projects.settings_of_typed(on_disk)?.run;
    let names_subject = [source].into_iter().chain(since).any(|each| matches!(each, SourceSpec::Registry(Some(_))));
    let client = if names_subject { Some(open::for_group(invocation, &settings)?) } else { None };
    let client = client.as_ref();
    let given = LoadedSchema::load(invocation, &settings, source, client)?;
    let record = given.schema.record_shape(part).with_context(|| source.to_string())?;
    let label = given.version.as_ref().map_or_else(|| source.to_string(), |version| version.subject.name.clone());
    let table_name = name.clone().unwrap_or_else(|| usual_name(&record, &label));
    let mut table = Table::new(*dialect, &table_name, &record).with_context(|| source.to_string())?;
    let mut script = Script { warnings: std::mem::take(&mut table.warnings), ..Script::default() };
    if let Some(since) = since {
        let schema = LoadedSchema::load(invocation, &settings, &completed(since, source), client)?.schema;
        // Another type may have come first in the earlier version.
        let namesake = (*part == MessageType::First && schema.capabilities().has_parts)
            .then(|| MessageType::Named(record.name.clone()));
        let old = namesake.and_then(|part| schema.record_shape(&part).ok());
        let old = old.map_or_else(|| schema.record_shape(part), Ok).with_context(|| since.to_string())?;
        let has_other = given.schema.record_shape(&MessageType::Named(old.name.clone())).is_ok()
            || schema.record_shape(&MessageType::Named(record.name.clone())).is_ok();
        ensure!(
            *part != MessageType::First || old.name == record.name || !has_other,
            "{} came first in the earlier version, and {} does now; choose one with --message",
            old.name,
            record.name
        );
        if name.is_none() && usual_name(&old, &label) != table_name {
            let earlier = usual_name(&old, &label);
            script
                .warnings
                .push(format!("the earlier version's table is `{earlier}`; name the one to change with --table"));
        }
        dialect.migrate(
            &Table::new(*dialect, &table_name, &old).with_context(|| since.to_string())?,
            &table,
            &mut script,
        );
    } else {
        dialect.create(&table, &mut script);
    }
    Ok(Tabled { name: table_name, format: given.bundle.root().provider.name(), script })
}

/// `git:REV` is the same file at that revision.
fn completed(since: &SourceSpec, source: &SourceSpec) -> SourceSpec {
    let path = match source {
        SourceSpec::Path(path) => {
            let here = std::env::current_dir().unwrap_or_default();
            Some(format!("./{}", path.strip_prefix(here).unwrap_or(path).display()))
        }
        SourceSpec::Git { path, .. } => path.clone(),
        SourceSpec::Registry(_) => None,
    };
    match since {
        SourceSpec::Git { revision, path: None } => SourceSpec::Git { revision: revision.clone(), path },
        _ => since.clone(),
    }
}

/// The record's name, or else its file's or subject's, in snake case.
fn usual_name(record: &Record, label: &str) -> String {
    let stem = label.rsplit(['/', '\\', ':']).next().and_then(|file| file.split('.').next()).unwrap_or_default();
    let (mut name, mut follows_lower) = (String::new(), false);
    for letter in if record.name.is_empty() { stem } else { &record.name }.chars() {
        name.extend((follows_lower && letter.is_uppercase()).then_some('_'));
        name.extend(if letter.is_alphanumeric() { letter } else { '_' }.to_lowercase());
        follows_lower = letter.is_lowercase() || letter.is_numeric();
    }
    let words: Vec<&str> = name.split('_').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "records".into() } else { words.join("_") }
}
