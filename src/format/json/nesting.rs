//! References nest without brackets. This finds those that loop, or that nest past the limit.

use super::rules;
use super::site::{JsonSchema, Site, SiteKey};
use crate::model::json::Member;
use crate::model::{Finding, HashMap, HashSet, MAX_DEPTH};
use std::collections::VecDeque;

/// A schema counts once for each dynamic scope that it is reached in, and those can multiply.
const MAX_EXTRA_SCOPES: usize = 50_000;

/// Returns the first loop or excess of depth under the roots. `referring` are the schemas that have a reference.
pub fn check(schema: &JsonSchema, roots: &[Site], referring: &[Site]) -> Result<(), Box<Finding>> {
    let mut heights = Heights::default();
    for site in referring {
        heights.measure(*site, 0)?;
    }
    let mut resources = schema.documents.iter().flat_map(|(document, _)| &document.index.resources);
    let has_scopes = resources.any(|resource| !resource.dynamic_anchors.is_empty());
    if referring.is_empty() || (schema.size() <= MAX_DEPTH && !has_scopes) {
        return Ok(());
    }
    let mut reached = HashSet::default();
    let max_reached = 2 * schema.size() + MAX_EXTRA_SCOPES;
    for &root in roots {
        reach(root, &mut reached, max_reached, &mut heights)?;
        for entry in root.definitions() {
            reach(root.child(&entry.value), &mut reached, max_reached, &mut heights)?;
        }
    }
    Ok(())
}

/// Fails if a schema under `start` is nested too deeply. It goes breadth first, since a schema is only as deep as the
/// shortest way to it: types may refer to each other freely.
fn reach(start: Site, reached: &mut HashSet<SiteKey>, most: usize, heights: &mut Heights) -> Result<(), Box<Finding>> {
    let mut pending = VecDeque::from([(start, 0)]);
    while let Some((site, depth)) = pending.pop_front() {
        if !reached.insert(site.key()) {
            continue;
        }
        if depth > MAX_DEPTH {
            return Err(too_deep(site));
        }
        if reached.len() > most {
            let message = format!("its dynamic anchors combine in more ways than the limit of {MAX_EXTRA_SCOPES}");
            return Err(Finding::new(&rules::PAST_LIMIT, message).at(start.at(start.json.span)).into());
        }
        heights.measure(site, 0)?;
        for (keyword, member) in site.assertions() {
            for inner in site.inner(keyword, member) {
                match levels(member, inner) {
                    0 => pending.push_front((inner, depth)),
                    levels => pending.push_back((inner, depth + levels)),
                }
            }
        }
    }
    Ok(())
}

/// Returns how many levels a step to `inner` adds. A subschema and the target of its `$ref` are one level together.
fn levels(way: &Member, inner: Site) -> usize {
    usize::from(way.key.starts_with('$') || inner.member("$ref").is_none())
}

fn too_deep(site: Site) -> Box<Finding> {
    let message = format!("through its references it is nested deeper than the limit of {MAX_DEPTH} levels");
    Finding::new(&rules::PAST_LIMIT, message).at(site.at(site.json.span)).into()
}

/// How many levels of schemas apply to the same instance under each schema. `None` while that is being measured.
#[derive(Default)]
struct Heights(HashMap<SiteKey, Option<usize>>);

impl Heights {
    fn measure(&mut self, site: Site, above: usize) -> Result<usize, Box<Finding>> {
        let height = match self.0.get(&site.key()) {
            Some(&Some(height)) => height,
            _ if above > MAX_DEPTH => 0,
            _ => self.measure_inner(site, above)?,
        };
        if above + height > MAX_DEPTH { Err(too_deep(site)) } else { Ok(height) }
    }

    fn measure_inner(&mut self, site: Site, above: usize) -> Result<usize, Box<Finding>> {
        let mut height = 0;
        self.0.insert(site.key(), None);
        for (keyword, member) in site.keywords().filter(|(keyword, _)| keyword.applies_in_place()) {
            for inner in site.inner(keyword, member) {
                if self.0.get(&inner.key()) == Some(&None) {
                    let message = "this leads back to itself without reading any input, so validation would never end";
                    return Err(Finding::new(&rules::REFERENCE_LOOP, message).at(site.at(member.span())).into());
                }
                let levels = levels(member, inner);
                height = height.max(levels + self.measure(inner, above + levels)?);
            }
        }
        self.0.insert(site.key(), Some(height));
        Ok(height)
    }
}
