//! Foresees where the `jsonschema` crate would run out of time or memory, since it cannot be stopped once it runs.

use super::site::{JsonSchema, Site};
use crate::model::MAX_DEPTH;
use crate::model::json::Json;
use serde_json::Value;

const MAX_POINTER_BYTES: usize = 256 << 20;
/// The subschemas that the crate may go through to say what is wrong, and how many more for each value.
const FREE_VISITS: usize = 100_000;
const VISITS_PER_VALUE: usize = 32;

/// Fails if the pointers to all subschemas would take too much memory. The crate keeps the whole pointer to each, so a
/// long name above many of them costs their product.
pub fn ensure_pointers_fit(schema: &JsonSchema) -> Result<(), String> {
    let sizes = schema.documents.iter().map(|(document, _)| pointer_bytes(&document.root, 0));
    if sizes.fold(0, usize::saturating_add) > MAX_POINTER_BYTES {
        return Err(format!("the paths to its parts come to over {} MiB", MAX_POINTER_BYTES >> 20));
    }
    Ok(())
}

/// Returns whether the crate can say in reasonable time why an instance is invalid. It remembers its verdicts on shared
/// definitions, but gathers the errors of every alternative anew.
pub fn can_explain(schema: &JsonSchema, instance: &Value) -> bool {
    let root = schema.root();
    let mut visits = FREE_VISITS + 2 * schema.size() + VISITS_PER_VALUE * count_values(instance);
    root.document().index.links.is_empty() || visit(root, instance, 0, &mut visits).is_some()
}

fn pointer_bytes(json: &Json, own: usize) -> usize {
    let items = json.as_array().unwrap_or_default().iter().map(|item| pointer_bytes(item, own + 1));
    let members = json.members().iter().map(|member| pointer_bytes(&member.value, own + 1 + member.key.len()));
    items.chain(members).fold(if json.members().is_empty() { 0 } else { own }, usize::saturating_add)
}

fn count_values(instance: &Value) -> usize {
    1 + match instance {
        Value::Array(items) => items.iter().map(count_values).sum(),
        Value::Object(members) => members.values().map(count_values).sum(),
        _ => 0,
    }
}

/// Goes by every way to each subschema that may apply to a part of the instance. `None` if the visits run out.
fn visit(site: Site, instance: &Value, depth: usize, visits: &mut usize) -> Option<()> {
    if depth >= 8 * MAX_DEPTH {
        return None;
    }
    *visits = visits.checked_sub(1)?;
    for (keyword, member) in site.keywords().filter(|(keyword, _)| keyword.applies_in_place()) {
        site.inner(keyword, member).try_for_each(|inner| visit(inner, instance, depth + 1, visits))?;
    }
    for (position, item) in instance.as_array().into_iter().flatten().enumerate() {
        let Some(inner) = site.item(position).or(site.under("unevaluatedItems")) else { break };
        visit(inner, item, depth + 1, visits)?;
    }
    for (name, value) in instance.as_object().into_iter().flatten() {
        let entries = site.property(name).into_iter().chain(site.entries("patternProperties"));
        let rest = site.under("additionalProperties").filter(|_| site.property(name).is_none());
        let mut inner =
            entries.map(|entry| site.child(&entry.value)).chain(rest.or(site.under("unevaluatedProperties")));
        inner.try_for_each(|inner| visit(inner, value, depth + 1, visits))?;
    }
    Some(())
}
