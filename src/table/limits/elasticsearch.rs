//! The limits on an Elasticsearch mapping. Each is a setting of the index.

use serde_json::{Map, Value};

const MAX_FIELDS: usize = 1000;
const MAX_NESTED_FIELDS: usize = 50;
const MAX_LEVELS: usize = 20;

/// Returns a warning for each limit that a mapping passes. `properties` are those of the whole mapping.
pub fn check(properties: &Map<String, Value>) -> Vec<String> {
    let mut size = Size::default();
    size.add(properties, 1);
    let measures = [
        (size.fields, "fields, counting objects and each text's `keyword`", MAX_FIELDS, "total_fields"),
        (size.nested_fields, "`nested` fields", MAX_NESTED_FIELDS, "nested_fields"),
        (size.levels, "levels of depth", MAX_LEVELS, "depth"),
    ];
    let mut warnings = Vec::new();
    for (count, what, max, setting) in measures {
        if count > max {
            warnings.push(format!(
                "the mapping has {count} {what}, and elasticsearch allows {max}; \
                 raise `index.mapping.{setting}.limit` to {count} or more"
            ));
        }
    }
    if properties.contains_key("_type") {
        warnings.push("elasticsearch reserves the name `_type` before version 8; rename the field for those".into());
    }
    warnings
}

#[derive(Default)]
struct Size {
    fields: usize,
    nested_fields: usize,
    levels: usize,
}

impl Size {
    fn add(&mut self, properties: &Map<String, Value>, level: usize) {
        for mapping in properties.values() {
            self.fields += 1 + mapping["fields"].as_object().map_or(0, Map::len);
            if mapping["type"] == "nested" {
                self.nested_fields += 1;
            }
            // An object makes a level even if it has no fields.
            if mapping["type"] == "nested" || mapping["type"] == "object" {
                self.levels = self.levels.max(level + 1);
            }
            if let Some(inner) = mapping["properties"].as_object() {
                self.add(inner, level + 1);
            }
        }
    }
}
