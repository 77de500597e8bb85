//! `table`: the table for a schema's records, or the migration from an earlier version's.

use super::invocation::Invocation;
use super::loaded_schema::LoadedSchema;
use super::registry::open;
use crate::format::Schema;
use crate::format::codec::MessageType;
use crate::format::shape::Record;
use crate::model::SourceSpec;
use crate::table::{Dialect, Script, Table};
use anyhow::{Context, Result, ensure};

pub struct Options {
    pub source: SourceSpec,
    /// The earlier version to migrate from.
    pub since: Option<SourceSpec>,
    pub dialect: &'static dyn Dialect,
    pub part: MessageType,
    /// The table's name, if it is not to be derived from the record's.
    pub name: Option<String>,
}

pub struct TableScript {
    pub name: String,
    pub format: &'static str,
    pub script: Script,
}

/// Returns the statements that create the table, or that migrate it if `since` is given.
pub fn table(invocation: &Invocation, options: &Options) -> Result<TableScript> {
    let Options { source, since, dialect, part, name } = options;
    let on_disk = source.path().or(since.as_ref().and_then(SourceSpec::path));
    let settings = invocation.projects.settings_of_typed(on_disk)?.run;
    let names_subject = [source].into_iter().chain(since).any(|each| matches!(each, SourceSpec::Registry(Some(_))));
    let client = if names_subject { Some(open::for_group(invocation, &settings)?) } else { None };
    let client = client.as_ref();
    let loaded = LoadedSchema::load(invocation, &settings, source, client)?;
    let record = loaded.schema.record_shape(part).with_context(|| source.to_string())?;
    let label = loaded.version.as_ref().map_or_else(|| source.to_string(), |version| version.subject.name.clone());
    let table_name = name.clone().unwrap_or_else(|| default_table_name(&record, &label));
    let mut table = Table::new(*dialect, &table_name, &record).with_context(|| source.to_string())?;
    let mut script = Script { warnings: std::mem::take(&mut table.warnings), ..Script::default() };
    if let Some(since) = since {
        let old_schema = LoadedSchema::load(invocation, &settings, &with_path_of(since, source), client)?.schema;
        let old_record = earlier_record(&*old_schema, &record, part).with_context(|| since.to_string())?;
        if *part == MessageType::First {
            ensure_same_type((&*old_schema, &old_record), (&*loaded.schema, &record))?;
        }
        let old_name = default_table_name(&old_record, &label);
        if name.is_none() && old_name != table_name {
            let warning = format!("the earlier version's table is `{old_name}`; name the one to change with --table");
            script.warnings.push(warning);
        }
        let old_table = Table::new(*dialect, &table_name, &old_record).with_context(|| since.to_string())?;
        dialect.migrate(&old_table, &table, &mut script);
    } else {
        dialect.create(&table, &mut script);
    }
    Ok(TableScript { name: table_name, format: loaded.bundle.root().provider.name(), script })
}

/// Returns the record of the earlier version that corresponds to `new`.
fn earlier_record(old_schema: &dyn Schema, new: &Record, part: &MessageType) -> Result<Record> {
    // Another type may have come first in the earlier version, so one of the same name wins.
    if *part == MessageType::First
        && old_schema.capabilities().has_parts
        && let Ok(same_name) = old_schema.record_shape(&MessageType::Named(new.name.clone()))
    {
        return Ok(same_name);
    }
    old_schema.record_shape(part)
}

/// Fails if the first types of two versions are different types. A name that the other version lacks is only a rename.
fn ensure_same_type(
    (old_schema, old): (&dyn Schema, &Record),
    (new_schema, new): (&dyn Schema, &Record),
) -> Result<()> {
    let has =
        |schema: &dyn Schema, record: &Record| schema.record_shape(&MessageType::Named(record.name.clone())).is_ok();
    ensure!(
        old.name == new.name || !(has(new_schema, old) || has(old_schema, new)),
        "{} came first in the earlier version, and {} does now; choose one with --message",
        old.name,
        new.name
    );
    Ok(())
}

/// Gives a bare `git:REV` the path of `source`, since it means the same file at that revision.
fn with_path_of(since: &SourceSpec, source: &SourceSpec) -> SourceSpec {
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

/// Returns the record's name, or else its file's or subject's, in snake case.
fn default_table_name(record: &Record, label: &str) -> String {
    let stem = label.rsplit(['/', '\\', ':']).next().and_then(|file| file.split('.').next()).unwrap_or_default();
    let mut name = String::new();
    let mut follows_lower = false;
    for letter in if record.name.is_empty() { stem } else { &record.name }.chars() {
        if follows_lower && letter.is_uppercase() {
            name.push('_');
        }
        name.extend(if letter.is_alphanumeric() { letter } else { '_' }.to_lowercase());
        follows_lower = letter.is_lowercase() || letter.is_numeric();
    }
    let words: Vec<&str> = name.split('_').filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "records".into() } else { words.join("_") }
}
