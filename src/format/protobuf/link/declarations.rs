//! Validates what an extension range declares about the extensions that may use it.

use super::{Validator, rules};
use crate::format::protobuf::model::{Field, File, Message, NumberRange, OptionsId};
use crate::format::protobuf::options::{Constant, Literal};
use crate::format::protobuf::schema::InFile;
use crate::model::{HashMap, HashSet};

/// The declarations of one range by number, or `None` if it takes any extension.
pub type Declared<'a> = Option<HashMap<i64, &'a Constant>>;

impl Validator<'_> {
    pub(super) fn extension_declarations(&mut self) {
        let file = self.file;
        for message in &file.messages {
            let mut numbers = HashSet::default();
            let mut names = HashSet::default();
            // The ranges of one statement share its options.
            for ranges in message.extension_ranges.chunk_by(|left, right| left.1 == right.1) {
                let options = ranges[0].1;
                let is_unverified = verification(file, options) == Some("UNVERIFIED");
                for declared in declarations(file, options) {
                    let number = number(declared);
                    let name = text(declared, "full_name");
                    let is_bare_reservation = name.is_none() && is_true(declared, "reserved");
                    let has_number = |(range, _): &(NumberRange, _)| range.numbers().contains(&number);
                    let fault = if is_unverified {
                        "an UNVERIFIED range has no declarations"
                    } else if !ranges.iter().all(has_number) {
                        "the declared number is not in the extension range"
                    } else if !numbers.insert(number) || name.is_some_and(|name| !names.insert(name)) {
                        "the number or the name is declared twice"
                    } else if name.is_some() != text(declared, "type").is_some()
                        || (name.is_none() && !is_bare_reservation)
                    {
                        "a declaration has both `full_name` and `type`, unless it is reserved and has neither"
                    } else if name.is_some_and(|name| !name.starts_with(b".")) {
                        "a declared `full_name` starts with a dot"
                    } else {
                        continue;
                    };
                    self.report(&rules::INVALID_OPTION, declared.span, fault);
                }
            }
        }
    }
}

pub fn declared<'a>(extendee: InFile<'a, Message>, options: OptionsId) -> Declared<'a> {
    let all: HashMap<_, _> = declarations(extendee.file, options).map(|each| (number(each), each)).collect();
    (!all.is_empty() || verification(extendee.file, options) == Some("DECLARATION")).then_some(all)
}

/// Describes how an extension differs from what its range declares, if it does.
pub fn declaration_mismatch(field: &Field, declarations: &Declared) -> Option<String> {
    let Some(declared) = declarations.as_ref()?.get(&field.number) else {
        return Some(format!("does not declare the number {}", field.number));
    };
    let differs = |key, actual: &str| {
        text(declared, key).is_some_and(|text| text.strip_prefix(b".").unwrap_or(text) != actual.as_bytes())
    };
    let is_other = differs("full_name", &field.name)
        || differs("type", field.kind.name())
        || is_true(declared, "repeated") != field.is_repeated();
    (is_true(declared, "reserved") || is_other)
        .then(|| format!("declares the number {} differently, or as reserved", field.number))
}

fn declarations(file: &File, options: OptionsId) -> impl Iterator<Item = &Constant> {
    file.settings(options).iter().filter_map(|setting| setting.value_at(&["declaration"]))
}

fn verification(file: &File, options: OptionsId) -> Option<&str> {
    file.option(options, "verification")?.word()
}

fn number(declared: &Constant) -> i64 {
    match declared.entry("number").map(|entry| &entry.value) {
        Some(Literal::Integer(number)) => i64::try_from(*number).unwrap_or_default(),
        _ => 0,
    }
}

fn text<'a>(declared: &'a Constant, key: &str) -> Option<&'a [u8]> {
    if let Literal::Text(text) = &declared.entry(key)?.value { Some(text) } else { None }
}

fn is_true(declared: &Constant, key: &str) -> bool {
    declared.entry(key).and_then(Constant::word) == Some("true")
}
