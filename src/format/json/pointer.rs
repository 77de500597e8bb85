//! Turns the fragments of references into routes, and routes into fragments.

use super::document::{JsonDocument, Resource, Route, escape};
use crate::model::json::Json;
use std::borrow::Cow;

/// Returns the key that one part of a JSON pointer names.
pub fn unescape_token(token: &str) -> Cow<'_, str> {
    if token.contains('~') { token.replace("~1", "/").replace("~0", "~").into() } else { token.into() }
}

/// Returns the route to a pointer or an anchor within a resource.
pub fn locate(document: &JsonDocument, resource: &Resource, fragment: &str) -> Option<Route> {
    if !fragment.is_empty() && !fragment.starts_with('/') {
        return resource.anchors.get(fragment).cloned();
    }
    let mut route = resource.route.clone();
    let mut json = route.iter().try_fold(&*document.root, |json, &position| json.child(position))?;
    for token in fragment.split('/').skip(1) {
        let position = match json.as_array() {
            Some(_) => token.parse().ok()?,
            None => document.member(json, &unescape_token(token))?.0,
        };
        json = json.child(position)?;
        route.push(position);
    }
    Some(route)
}

/// Spells a route from `json` as a JSON pointer that is fit for a URI's fragment.
pub fn spell(mut json: &Json, route: &[usize]) -> Option<String> {
    let mut pointer = String::new();
    for &position in route {
        let token = match json.members().get(position) {
            Some(member) => member.key.replace('~', "~0").replace('/', "~1").replace('%', "%25").replace('#', "%23"),
            None => position.to_string(),
        };
        pointer += &format!("/{}", escape(&token));
        json = json.child(position)?;
    }
    Some(pointer)
}
