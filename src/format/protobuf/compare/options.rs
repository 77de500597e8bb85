//! Lists the changes to the options of one element.

use super::Walk;
use crate::format::protobuf::model::{File, OptionsId};
use crate::format::protobuf::options::{LeadingDot, Literal, NameLookup, Setting};
use crate::model::words::shorten;
use crate::model::{HashSet, Location};
use std::collections::BTreeMap;

/// Printed values by the name that they are set under.
type Values = BTreeMap<String, Vec<String>>;

impl Walk<'_, '_> {
    /// Lists the options of one element that were set, removed or changed.
    pub(super) fn compare_options(
        &mut self,
        old: (&File, OptionsId),
        new: (&File, OptionsId),
        path: &str,
        location: &Location,
    ) {
        let sides = [old, new].map(|(file, id)| file.settings(id));
        let [unseen_before, unseen_after] = sides.map(|settings| {
            let is_unseen = |setting: &&Setting| setting.name[0].lookup != NameLookup::Found;
            settings.iter().filter(is_unseen).map(|setting| &setting.name[0].text).collect::<HashSet<_>>()
        });
        let [before, after] = sides.map(|settings| {
            let mut values = Values::new();
            for setting in settings {
                let option = &setting.name[0].text;
                let name = setting.written_name(LeadingDot::Omitted);
                // A declared option has been given one spelling, while an unseen one is as it was written.
                if unseen_before.contains(option) == unseen_after.contains(option) {
                    values.entry(name).or_default().push(setting.value.to_string());
                } else {
                    add_scalars(name, &setting.value.value, &mut values);
                }
            }
            values
        });
        let names = before.keys().chain(after.keys().filter(|name| !before.contains_key(*name)));
        let mut changed: Vec<&String> = names.filter(|name| before.get(*name) != after.get(*name)).collect();
        changed.sort();
        for name in changed {
            let what = match [&before, &after].map(|values| Some(shorten(&values.get(name)?.join(", "), 60))) {
                [None, Some(after)] => format!("set to {after}"),
                [Some(before), Some(after)] => format!("changed from {before} to {after}"),
                [_, None] => "removed".to_owned(),
            };
            self.list_change(path, format!("option `{name}` {what}"), location.clone());
        }
    }
}

/// Adds each scalar within a value under its dotted name. Zeros are left out, since a compiled option may lack them.
fn add_scalars(name: String, value: &Literal, values: &mut Values) {
    match value {
        Literal::List(items) => {
            for item in items {
                add_scalars(name.clone(), &item.value, values);
            }
        }
        Literal::Message(entries) => {
            for entry in entries {
                add_scalars(format!("{name}.{}", entry.written_name(LeadingDot::Omitted)), &entry.value.value, values);
            }
        }
        scalar => {
            let text = scalar.to_string();
            if !["0", "0.0", "false", "\"\""].contains(&text.as_str()) {
                values.entry(name).or_default().push(text);
            }
        }
    }
}
