//! Which subjects a topic accepts.

use super::client::RegistryClient;
use crate::model::subject::{RecordPart, Selector, Subject};
use crate::registry::{Binding, Topics, refused, require};
use anyhow::{Result, ensure};

impl RegistryClient {
    fn topics(&self) -> Result<&dyn Topics> {
        require(
            &*self.registry,
            self.registry.capabilities().topics,
            "bind topics; there, a topic accepts the subjects that are named after it",
        )
    }

    pub fn bindings(&self, topic: Option<&str>) -> Result<Vec<Binding>> {
        self.topics()?.bindings(&self.scope, topic)
    }

    /// Returns the topic's bindings.
    pub fn bind(&self, topic: &str, subject: &str) -> Result<Vec<Binding>> {
        let (topics, version) = (self.topics()?, self.resolve(&Selector { subject: subject.into(), version: None })?);
        topics.bind(topic, &version.subject, true).and_then(|()| self.bindings(Some(topic)))
    }

    /// One subject, or else all of this group. Returns the bindings that are gone.
    pub fn unbind(&self, topic: &str, subject: Option<&str>) -> Result<Vec<Binding>> {
        let mut bindings = self.bindings(Some(topic))?;
        bindings.retain(|binding| {
            binding.group == self.scope.group && subject.is_none_or(|subject| subject == binding.subject)
        });
        ensure!(
            !bindings.is_empty(),
            refused(format!("the topic {topic} is not bound to {}", subject.unwrap_or("any subject")))
        );
        bindings
            .iter()
            .try_for_each(|binding| self.topics()?.bind(topic, &self.scope.subject(&binding.subject), false))?;
        Ok(bindings)
    }

    /// A test for the subjects of this cluster and tenant: bound to the topic, or named after it.
    pub fn accepted_by(&self, topic: &str) -> Result<impl Fn(&Subject) -> bool + use<>> {
        let bound = self
            .registry
            .capabilities()
            .topics
            .map_or(Ok(Vec::new()), |topics| topics.bindings(&self.scope, Some(topic)))?;
        let named = [self.topic_subject(topic, RecordPart::Value), format!("{topic}-value"), format!("{topic}-key")];
        Ok(move |subject: &Subject| {
            named.contains(&subject.name)
                || bound
                    .iter()
                    .any(|binding| (&binding.group, &binding.subject) == (&subject.scope.group, &subject.name))
        })
    }
}
