//! The subject that a project gives a file.

use crate::format::Naming;
use crate::model::subject::RecordPart;
use crate::model::words::{nearest, quoted};
use crate::workspace::SchemaFile;
use crate::workspace::paths::parent;
use anyhow::{Result, bail, ensure};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

const PLACEHOLDERS: [&str; 7] = ["name", "record", "stem", "folder", "path", "topic", "part"];
const STRATEGIES: [&str; 4] = ["default", "record", "topic", "topic-record"];

/// The project keys `subject`, `topic` and `key`.
#[derive(Clone, Default)]
pub struct SubjectNaming {
    pub(super) strategy: Option<Strategy>,
    pub(super) topic: Option<Template>,
    pub(super) part: Option<RecordPart>,
    /// The folder that `{path}` starts from.
    pub(super) project_root: PathBuf,
}

#[derive(Clone)]
pub enum Strategy {
    /// The name that the registry's clients use for the file's topic.
    Topic,
    Template(Template),
}

/// A text with placeholders, such as `{folder}.{stem}`.
#[derive(Clone)]
pub struct Template(String);

impl Strategy {
    pub fn parse(text: &str) -> Result<Self> {
        let template = match text {
            "topic" => return Ok(Self::Topic),
            "default" => "{name}",
            "record" => "{record}",
            "topic-record" => "{topic}-{record}",
            _ => text,
        };
        // Any other text is a subject's name, unless it looks like a misspelt strategy. `topics` may well be a name.
        let meant = nearest(text, STRATEGIES).filter(|meant| template == text && (meant.len() > 5 || text.len() <= 5));
        if let Some(meant) = meant {
            bail!("`{text}` is no naming strategy; did you mean `{meant}`?");
        }
        Ok(Self::Template(Template::parse(template)?))
    }
}

impl Template {
    pub fn parse(text: &str) -> Result<Self> {
        for rest in text.split('{').skip(1) {
            let Some((name, _)) = rest.split_once('}') else { bail!("a `{{` is not closed") };
            ensure!(
                PLACEHOLDERS.contains(&name),
                "`{{{name}}}` is none of {}",
                quoted(PLACEHOLDERS.map(|name| format!("{{{name}}}")))
            );
        }
        Ok(Self(text.into()))
    }

    fn fill(&self, value_of: impl Fn(&str) -> String) -> String {
        let mut parts = self.0.split('{');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for (placeholder, after) in parts.filter_map(|part| part.split_once('}')) {
            filled += &value_of(placeholder);
            filled += after;
        }
        filled
    }
}

impl SubjectNaming {
    /// Returns a file's subject. `topic_subject` gives the name that the registry's clients use for a topic.
    pub fn subject(
        &self,
        schema: &SchemaFile,
        default_subject: &str,
        topic_subject: impl Fn(&str, RecordPart) -> String,
    ) -> Result<String> {
        let strategy = match (&self.strategy, &self.topic) {
            (Some(strategy), _) => strategy,
            // A topic alone can only mean the strategy that is named after it.
            (None, Some(_)) => &Strategy::Topic,
            (None, None) => return Ok(default_subject.into()),
        };
        let path = &schema.file.path;
        let document = schema.document()?;
        let part = self.part.unwrap_or_default();
        // Where the default subject is a path, the record is the first type that the file declares.
        let is_named_by_path = matches!(document.parsed.naming, Naming::ImportPath { .. });
        let record = document.top_level_names().next().filter(|_| is_named_by_path).unwrap_or(default_subject);
        let value_of = |placeholder: &str| match placeholder {
            "name" => default_subject.into(),
            "record" => record.into(),
            "folder" => file_name(parent(path)),
            "path" => {
                path.strip_prefix(&self.project_root).unwrap_or(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
            }
            "part" => part.name().into(),
            _ => file_name(path).split('.').next().unwrap_or_default().into(),
        };
        let topic = self.topic.as_ref().map_or_else(|| value_of("stem"), |topic| topic.fill(value_of));
        Ok(match strategy {
            Strategy::Topic => topic_subject(&topic, part),
            Strategy::Template(template) => {
                template.fill(|placeholder| if placeholder == "topic" { topic.clone() } else { value_of(placeholder) })
            }
        })
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
