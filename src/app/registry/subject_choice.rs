//! The subject that a command's flags choose for a file.

use super::client::RegistryClient;
use crate::model::subject::RecordPart;

#[derive(Clone, Default)]
pub enum SubjectChoice {
    /// No flag is given, so each file has the subject that its project gives it.
    #[default]
    OfEachFile,
    Named(String),
    /// The subject that the registry's clients use for a topic.
    OfTopic(String, RecordPart),
}

impl SubjectChoice {
    pub fn is_typed(&self) -> bool {
        !matches!(self, Self::OfEachFile)
    }

    /// Returns the name of the subject that was chosen, if one was.
    pub fn name(&self, client: &RegistryClient) -> Option<String> {
        match self {
            Self::OfEachFile => None,
            Self::Named(name) => Some(name.clone()),
            Self::OfTopic(topic, part) => Some(client.topic_subject(topic, *part)),
        }
    }

    pub fn topic(&self) -> Option<&str> {
        if let Self::OfTopic(topic, _) = self { Some(topic) } else { None }
    }
}
