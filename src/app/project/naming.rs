//! The subject that a project gives a file.

use super::FileSettings;
use crate::format::Naming;
use crate::model::words::{nearest, quoted};
use crate::workspace::SchemaFile;
use crate::workspace::paths::parent;
use anyhow::{Result, bail, ensure};

const PLACEHOLDERS: [&str; 7] = ["name", "record", "stem", "folder", "path", "topic", "part"];
const STRATEGIES: [&str; 4] = ["default", "record", "topic", "topic-record"];

#[derive(Clone)]
pub enum Strategy {
    /// As the registry names a topic's subject.
    Topic,
    Template(Template),
}

#[derive(Clone)]
pub struct Template(String);

impl Strategy {
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self::Template(Template::parse(match text {
            "topic" => return Ok(Self::Topic),
            "default" => "{name}",
            "record" => "{record}",
            "topic-record" => "{topic}-{record}",
            _ => {
                // Any other text is a subject's name, but not one that is a slip of the pen.
                let meant = nearest(text, STRATEGIES).filter(|meant| meant.len() > 5 || text.len() <= 5);
                meant.map_or(Ok(text), |meant| {
                    Err(anyhow::anyhow!("`{text}` is no naming strategy; did you mean `{meant}`?"))
                })?
            }
        })?))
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

    fn fill(&self, value: impl Fn(&str) -> String) -> String {
        let mut parts = self.0.split('{');
        let first = parts.next().unwrap_or_default().to_owned();
        parts.filter_map(|part| part.split_once('}')).fold(first, |filled, (name, after)| filled + &value(name) + after)
    }
}

impl FileSettings {
    /// `own_name` is the subject that the file has by default.
    pub fn subject(
        &self,
        schema: &SchemaFile,
        own_name: &str,
        of_topic: impl Fn(&str, bool) -> String,
    ) -> Result<String> {
        // A topic alone can only mean the strategy that is named after it.
        let Some(strategy) = self.strategy.clone().or(self.topic.as_ref().map(|_| Strategy::Topic)) else {
            return Ok(own_name.into());
        };
        let (path, document, is_key) = (&schema.file.path, schema.document()?, self.is_key.unwrap_or(false));
        let last_part = |path: &std::path::Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let first_declared = document
            .parsed
            .exports
            .iter()
            .find(|export| !export.nested)
            .filter(|_| matches!(document.parsed.naming, Naming::ImportPath { .. }));
        let of_file = |name: &str| match name {
            "name" => own_name.into(),
            "record" => first_declared.map_or(own_name, |export| &export.name).into(),
            "folder" => last_part(parent(path)),
            "path" => {
                path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
            }
            "part" => if is_key { "key" } else { "value" }.into(),
            _ => last_part(path).split('.').next().unwrap_or_default().into(),
        };
        let topic = self.topic.as_ref().map_or_else(|| of_file("stem"), |topic| topic.fill(of_file));
        Ok(match strategy {
            Strategy::Topic => of_topic(&topic, is_key),
            Strategy::Template(template) => {
                template.fill(|name| if name == "topic" { topic.clone() } else { of_file(name) })
            }
        })
    }
}
