//! The list of contexts.

use super::json::without_nulls;
use super::rows::{Row, shown};
use crate::registry::contexts::{Context, Contexts};
use serde::Serialize;
use serde_json::json;

pub struct ContextRow<'a> {
    name: &'a str,
    context: &'a Context,
    is_current: bool,
}

impl<'a> ContextRow<'a> {
    pub fn all(Contexts { current, contexts }: &'a Contexts) -> Vec<Self> {
        contexts
            .iter()
            .map(|(name, context)| Self { name, context, is_current: current.as_ref() == Some(name) })
            .collect()
    }
}

impl Row for ContextRow<'_> {
    const HEADINGS: &'static [&'static str] = &["NAME", "REGISTRY", "KIND", "AUTH", "CURRENT"];

    fn cells(&self) -> Vec<String> {
        let Context { registry, kind, access, .. } = self.context;
        vec![
            self.name.into(),
            registry.clone(),
            shown(kind.as_ref()),
            shown(access.method()),
            if self.is_current { "*" } else { "" }.into(),
        ]
    }

    fn entry(&self) -> impl Serialize {
        let Context { registry, kind, cluster, tenant, group, access } = self.context;
        without_nulls(json!({
            "name": self.name, "registry": registry, "kind": kind, "auth": access.method(), "current": self.is_current,
            "cluster": cluster, "tenant": tenant, "group": group,
        }))
    }
}
