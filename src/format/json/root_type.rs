//! Finds out whether a schema plainly rules out arrays.

use super::keywords::one_or_many;
use super::site::{Site, SiteKey};
use crate::model::json::Json;
use crate::model::{HashMap, MAX_DEPTH};

/// Returns false only if no array is valid. The keywords that are not looked at can only refuse more.
pub fn may_be_array(root: Site) -> bool {
    allows_array(root, 0, &mut HashMap::default())
}

fn allows_array(site: Site, depth: usize, known: &mut HashMap<SiteKey, bool>) -> bool {
    if let Some(answer) = site.as_boolean().or_else(|| known.get(&site.key()).copied()) {
        return answer;
    }
    if depth == MAX_DEPTH {
        return true;
    }
    // A cycle of references proves nothing.
    known.insert(site.key(), true);
    let mut allows = |inner| allows_array(inner, depth + 1, known);
    let target = site.member("$ref").and_then(|member| site.follow(member).ok());
    let mut alternatives = ["anyOf", "oneOf"].into_iter().map(|name| site.listed(name));
    let answer = own_keywords_allow_array(site)
        && site.listed("allOf").into_iter().chain(target).all(&mut allows)
        && alternatives.all(|listed| listed.is_empty() || listed.into_iter().any(&mut allows));
    known.insert(site.key(), answer);
    answer
}

fn own_keywords_allow_array(site: Site) -> bool {
    let is_array = |json: &Json| json.as_array().is_some();
    site.value("type").is_none_or(|names| one_or_many(names).iter().any(|name| name.as_str() == Some("array")))
        && site.value("const").is_none_or(is_array)
        && site.value("enum").and_then(Json::as_array).is_none_or(|values| values.iter().any(is_array))
}
