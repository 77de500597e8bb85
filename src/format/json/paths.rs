//! Gives errors the property path of their schema, which tells an old error from the same mistake in a new place.

use super::compare::{child_path, listed_path, step};
use super::document::{Address, address};
use super::keywords::{Keyword, Role};
use super::site::Site;
use crate::model::json::Json;
use crate::model::{Finding, HashMap, HashSet};

/// A path starts at the top of the error's own file, so it does not depend on what refers to the schema.
pub fn with_paths(errors: Vec<(Site, Finding)>) -> Vec<Finding> {
    let mut paths = Paths(errors.iter().map(|(site, _)| (address(site.json), String::new())).collect());
    let mut searched = HashSet::default();
    for (site, _) in errors.iter().filter(|(site, _)| searched.insert(site.document_number())) {
        paths.search(&site.document().root, "");
    }
    errors.into_iter().map(|(site, error)| error.path(listed_path(&paths.0[&address(site.json)]))).collect()
}

/// The paths of the schemas that are looked for.
struct Paths(HashMap<Address, String>);

impl Paths {
    fn search(&mut self, json: &Json, path: &str) {
        if let Some(wanted) = self.0.get_mut(&address(json)) {
            *wanted = path.to_owned();
        }
        for item in json.as_array().unwrap_or_default() {
            self.search(item, path);
        }
        for member in json.members() {
            match Keyword::of_any_draft(&member.key).filter(|keyword| keyword.holds_schemas()) {
                Some(keyword) if keyword.role == Role::Structure => {
                    for entry in member.value.members() {
                        self.search(&entry.value, &child_path(path, &format!("#{}", entry.key)));
                    }
                }
                Some(keyword) => {
                    for (position, inner) in keyword.subschemas(&member.value).enumerate() {
                        match step(keyword, member, position) {
                            Some(step) => self.search(inner, &child_path(path, &step)),
                            None => self.search(inner, path),
                        }
                    }
                }
                None => self.search(&member.value, &child_path(path, &member.key)),
            }
        }
    }
}
