//! `init`: a first project file, from what the repository holds.

use super::files::loader::FileSetLoader;
use super::invocation::Invocation;
use super::project::settings::RunSettings;
use crate::format::PROVIDERS;
use crate::model::SourceSpec;
use crate::registry::refused;
use crate::workspace::git::Repository;
use crate::workspace::paths::{PROJECT_FILE, work_tree};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;

/// Folders whose schemas are someone else's, or broken on purpose.
const FOREIGN: [&str; 7] =
    ["vendor", "third_party", "third-party", "node_modules", "testdata", "fixtures", "__fixtures__"];

/// What to do if there is a project file already.
#[derive(Clone, Copy, PartialEq)]
pub enum IfExists {
    Refuse,
    Replace,
}

pub struct Started {
    pub file: String,
    /// Each format in use, and how many schemas have it.
    pub formats: Vec<(&'static str, usize)>,
    pub against: Option<SourceSpec>,
    pub excluded: Vec<String>,
}

pub fn init(invocation: &Invocation, if_exists: IfExists) -> Result<Started> {
    let loader = FileSetLoader::new(invocation, &RunSettings::default(), &[], &[])?;
    let root = &loader.paths[0];
    let path = root.join(PROJECT_FILE);
    let file = loader.names.of(&path);
    ensure!(if_exists == IfExists::Replace || !path.exists(), refused(format!("{file} exists; --force replaces it")));
    let mut schemas = loader.on_disk().schemas()?;
    let mut excluded = BTreeSet::new();
    schemas.retain(|schema| {
        let foreign = schema
            .file
            .path
            .strip_prefix(root)
            .into_iter()
            .flatten()
            .find(|part| FOREIGN.iter().any(|name| part == name));
        excluded.extend(foreign.map(|folder| format!("{}/", folder.display())));
        foreign.is_none()
    });
    let formats = PROVIDERS
        .iter()
        .map(|provider| (provider.name(), schemas.iter().filter(|schema| schema.provider == *provider).count()));
    let started = Started {
        file,
        formats: formats.filter(|(_, count)| *count > 0).collect(),
        against: work_tree(root)
            .map(Repository::at)
            .and_then(|repository| repository.main_branch().or_else(|| repository.only_branch()))
            .map(|branch| SourceSpec::revision(format!("{branch}..."))),
        excluded: excluded.into_iter().collect(),
    };
    crate::atomic_file::write(&path, text(&started).as_bytes())
        .with_context(|| format!("cannot write {}", started.file))?;
    Ok(started)
}

fn text(Started { formats, against, excluded, .. }: &Started) -> String {
    let against = against.as_ref().map_or("# against = \"git:origin/main...\"".into(), |source| {
        format!("against = {}", toml::Value::from(source.to_string()))
    });
    let exclude = if excluded.is_empty() {
        "# exclude = [\"vendor/\"]".into()
    } else {
        format!("exclude = {}", toml::Value::from(excluded.clone()))
    };
    let in_use = PROVIDERS.iter().filter(|provider| formats.iter().any(|(name, _)| *name == provider.name()));
    let setting = |setting: &crate::format::FormatOption| {
        let value = setting.values.last().map_or("true".into(), |value| format!("\"{value}\""));
        format!("\n# {}.\n# {} = {value}\n", setting.help, setting.flag)
    };
    let settings: String = in_use.flat_map(|provider| provider.settings()).map(setting).collect();
    format!(
        r#"# What `schemactl check` compares with. The dots mean "where this branch left it".
{against}

# backward: new readers read old data. forward: the reverse. full: both.
compat = "backward"

# Files not to check, as in .gitignore. Other schemas can still refer to them.
{exclude}
{settings}
# Where `schemactl push` goes: a URL or a context's name. Credentials come from the environment.
# registry = "https://registry.example.com"

# Other settings for some files. Overrides and waivers come last in this file.
# [[override]]
# path = "schemas/orders.avsc"
# topic = "orders"

# A break that you have decided to make. It stays visible, as a note.
# [[allow]]
# code = "avro/field-without-default"
# file = "schemas/orders.avsc"
# reason = "no reader of the old version is left"
"#
    )
}
