//! Validates enums and their values.

use super::{Validator, rules};
use crate::format::protobuf::model::{Enum, EnumValue, Syntax, capitalized};
use crate::model::HashMap;
use crate::model::words::last_segment;

impl Validator<'_> {
    pub(super) fn enums(&mut self) {
        for declared in &self.file.enums {
            match declared.values.first() {
                None => self.report(&rules::INVALID_ENUM, declared.span, "an enum needs at least one value"),
                Some(first) if !declared.closed && first.number != 0 => {
                    self.report(&rules::INVALID_ENUM, first.span, "an open enum's first value must be 0");
                }
                Some(_) => {}
            }
            self.ranges(declared.reserved.ranges.clone());
            self.reservations(
                &declared.reserved,
                declared.values.iter().map(|value| (&*value.name, value.number, value.span)),
            );
            self.aliases(declared);
            self.generated_names(declared);
        }
    }

    fn aliases(&mut self, declared: &Enum) {
        let is_allowed = self.file.is_set(declared.options, "allow_alias");
        let mut used = HashMap::default();
        for value in &declared.values {
            if let Some(first) = used.insert(value.number, &value.name).filter(|_| !is_allowed) {
                let fix = "give it a number of its own, or set `option allow_alias = true;`";
                self.report_with_fix(
                    &rules::DUPLICATE_NUMBER,
                    value.span,
                    format!("`{first}` already has the number {}", value.number),
                    fix,
                );
            }
        }
        if let Some(option) = self.file.option(declared.options, "allow_alias")
            && (!is_allowed || used.len() == declared.values.len())
        {
            self.report_with_fix(
                &rules::INVALID_ENUM,
                option.span,
                "`allow_alias` has no effect here",
                "remove the option",
            );
        }
    }

    /// Reports values whose names clash in generators that drop the enum's name and write them in PascalCase.
    fn generated_names(&mut self, declared: &Enum) {
        let is_legacy = self.file.syntax == Syntax::Proto2
            && self.file.is_set(declared.options, "deprecated_legacy_json_field_conflicts");
        let prefix = last_segment(&declared.name).replace('_', "").to_lowercase();
        let mut seen: HashMap<String, &EnumValue> = HashMap::default();
        for value in &declared.values {
            let lower = value.name.to_lowercase();
            let generated: String = without_prefix(&lower, &prefix).split('_').map(capitalized).collect();
            let first = *seen.entry(generated).or_insert(value);
            if first.name != value.name && first.number != value.number {
                let rule = if is_legacy { &rules::JSON_NAME_CLASH_TOLERATED } else { &rules::JSON_NAME_CLASH };
                self.report(
                    rule,
                    value.span,
                    format!("`{}` and `{}` differ only in case or by the enum's name", first.name, value.name),
                );
            }
        }
    }
}

fn without_prefix<'a>(name: &'a str, prefix: &str) -> &'a str {
    let rest = prefix.chars().try_fold(name, |rest, letter| rest.trim_start_matches('_').strip_prefix(letter));
    rest.map(|rest| rest.trim_start_matches('_')).filter(|rest| !rest.is_empty()).unwrap_or(name)
}
