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
const EXCLUDED_FOLDERS: [&str; 7] =
    ["vendor", "third_party", "third-party", "node_modules", "testdata", "fixtures", "__fixtures__"];

/// What to do if there is a project file already.
#[derive(Clone, Copy, PartialEq)]
pub enum IfExists {
    Refuse,
    Replace,
}

/// What `init` found, and wrote into the project file.
pub struct InitReport {
    pub file: String,
    /// Each format in use, and how many schemas have it.
    pub formats: Vec<(&'static str, usize)>,
    pub against: Option<SourceSpec>,
    pub excluded: Vec<String>,
}

/// Writes a project file at the top of the project, with the main branch as its baseline.
pub fn init(invocation: &Invocation, if_exists: IfExists) -> Result<InitReport> {
    let loader = FileSetLoader::new(invocation, &RunSettings::default(), &[], &[])?;
    let root = &loader.paths[0];
    let path = root.join(PROJECT_FILE);
    let file = loader.display.of(&path);
    ensure!(if_exists == IfExists::Replace || !path.exists(), refused(format!("{file} exists; --force replaces it")));
    let mut schemas = loader.on_disk().schemas()?;
    let mut excluded = BTreeSet::new();
    schemas.retain(|schema| {
        let Ok(relative) = schema.file.path.strip_prefix(root) else { return true };
        let Some(folder) = relative.iter().find(|part| EXCLUDED_FOLDERS.iter().any(|name| part == name)) else {
            return true;
        };
        excluded.insert(format!("{}/", folder.display()));
        false
    });
    let formats = PROVIDERS
        .iter()
        .map(|provider| (provider.name(), schemas.iter().filter(|schema| schema.provider == *provider).count()));
    let report = InitReport {
        file,
        formats: formats.filter(|(_, count)| *count > 0).collect(),
        against: work_tree(root)
            .map(Repository::at)
            .and_then(|repository| repository.main_branch().or_else(|| repository.only_branch()))
            .map(|branch| SourceSpec::revision(format!("{branch}..."))),
        excluded: excluded.into_iter().collect(),
    };
    crate::atomic_file::write(&path, project_file_text(&report).as_bytes())
        .with_context(|| format!("cannot write {}", report.file))?;
    Ok(report)
}

fn project_file_text(InitReport { formats, against, excluded, .. }: &InitReport) -> String {
    let against = against.as_ref().map_or("# against = \"git:origin/main...\"".into(), |source| {
        format!("against = {}", toml::Value::from(source.to_string()))
    });
    let exclude = if excluded.is_empty() {
        "# exclude = [\"vendor/\"]".into()
    } else {
        format!("exclude = {}", toml::Value::from(excluded.clone()))
    };
    let in_use = PROVIDERS.iter().filter(|provider| formats.iter().any(|(name, _)| *name == provider.name()));
    let option = |option: &crate::format::FormatOption| {
        let value = option.values.last().map_or("true".into(), |value| format!("\"{value}\""));
        format!("\n# {}.\n# {} = {value}\n", option.help, option.flag)
    };
    let options: String = in_use.flat_map(|provider| provider.options()).map(option).collect();
    format!(
        r#"# What `schemactl check` compares with. The dots mean "where this branch left it".
{against}

# backward: new readers read old data. forward: the reverse. full: both.
compat = "backward"

# Files not to check, as in .gitignore. Other schemas can still refer to them.
{exclude}
{options}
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
