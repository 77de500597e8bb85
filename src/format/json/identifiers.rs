//! Collects the names that a schema's author chose.

use crate::format::Identifiers;
use crate::model::json::Json;

pub fn of(root: &Json) -> Identifiers {
    let titles = root.get("title").and_then(Json::as_str).map(str::to_owned).into_iter().collect();
    let mut members = Vec::new();
    collect_members(root, &mut members);
    Identifiers { titles, members }
}

fn collect_members(schema: &Json, names: &mut Vec<String>) {
    for item in schema.as_array().unwrap_or_default() {
        collect_members(item, names);
    }
    for keyword in schema.members() {
        match &*keyword.key {
            "properties" | "patternProperties" | "$defs" | "definitions" => {
                for named in keyword.value.members() {
                    names.push(named.key.to_string());
                    collect_members(&named.value, names);
                }
            }
            "enum" => {
                let values = keyword.value.as_array().unwrap_or_default();
                names.extend(values.iter().filter_map(Json::as_str).map(str::to_owned));
            }
            _ => collect_members(&keyword.value, names),
        }
    }
}
