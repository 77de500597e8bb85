//! Validates what editions add: where features apply, symbol visibility, and the naming style of 2024.

use super::{Validator, rules};
use crate::format::protobuf::model::{Field, File, Kind, OptionsId, Origin, Scalar, Syntax};
use crate::format::protobuf::options::Constant;
use crate::format::protobuf::schema::{LinkedFile, Symbol};
use crate::model::Span;
use crate::model::words::{last_segment, shorten};

#[derive(Clone, Copy)]
enum Case {
    Title,
    Lower,
    Upper,
}

impl Validator<'_> {
    pub(super) fn editions(&mut self, linked: &LinkedFile) {
        let file = self.file;
        if linked.dependencies().iter().any(|linked| linked.file.syntax >= Syntax::Edition2024) {
            self.uses_only_exported_types();
        }
        if !file.syntax.is_edition() {
            return;
        }
        for field in file.fields() {
            self.field_features(field);
        }
        let settings = file.option_lists.iter().flat_map(|list| &list.settings);
        for setting in settings.filter(|setting| setting.name[0].text == "features") {
            if setting.value.word().is_some_and(|word| word.ends_with("_UNKNOWN")) {
                self.report(&rules::INVALID_FEATURE, setting.span, "a feature cannot be set to its unknown value");
            }
        }
        if let Some(value) =
            file.feature(file.options, "field_presence").filter(|value| value.word() == Some("LEGACY_REQUIRED"))
        {
            self.report(&rules::INVALID_FEATURE, value.span, "fields cannot be required by default");
        }
        if let Some(value) = file.option(file.options, "java_string_check_utf8") {
            self.report_replaced_option(value, "java_string_check_utf8", "features.(pb.java).utf8_validation");
        }
        if file.syntax >= Syntax::Edition2024 {
            self.naming_style();
            self.strict_visibility();
        }
    }

    fn report_replaced_option(&mut self, value: &Constant, option: &str, feature: &str) {
        let message = format!("{} does not allow `{option}`", self.file.syntax.describe());
        self.report_with_fix(&rules::NOT_IN_SYNTAX, value.span, message, format!("use `{feature}`"));
    }

    /// Reports options that editions have replaced, and features that cannot apply to this field.
    fn field_features(&mut self, field: &Field) {
        let file = self.file;
        if field.options.is_none() || field.kind.is_unseen() {
            return;
        }
        if let Some(value) = file.option(field.options, "packed") {
            self.report_replaced_option(value, "packed", "features.repeated_field_encoding");
        }
        if let Some(value) = file.option(field.options, "ctype").filter(|_| file.syntax >= Syntax::Edition2024) {
            self.report_replaced_option(value, "ctype", "features.(pb.cpp).string_type");
        }
        let is_message = matches!(field.kind, Kind::Message(_));
        let parts =
            field.implicit_message.map_or(std::slice::from_ref(field), |(_, entry)| &file.messages[entry].fields);
        let has_text = parts.iter().any(|part| part.kind == Kind::Scalar(Scalar::String));
        for (feature, only_value, is_misplaced, reason) in [
            (
                "field_presence",
                None,
                field.oneof.is_some() || field.is_repeated(),
                "a repeated field or one in a oneof",
            ),
            ("field_presence", None, field.is_extension, "an extension"),
            ("field_presence", Some("IMPLICIT"), is_message, "a message field, which always has presence"),
            ("repeated_field_encoding", None, !field.is_repeated(), "a field that is not repeated"),
            ("repeated_field_encoding", Some("PACKED"), !field.kind.is_packable(), "strings, bytes or messages"),
            ("utf8_validation", None, !has_text, "a field that holds no string"),
            ("message_encoding", None, !is_message || field.is_map(), "a field that is no message"),
        ] {
            let value = file
                .feature(field.options, feature)
                .filter(|value| only_value.is_none_or(|only| value.word() == Some(only)));
            if let Some(value) = value.filter(|_| is_misplaced) {
                self.report(
                    &rules::INVALID_FEATURE,
                    value.span,
                    format!("`{feature} = {}` cannot be set on {reason}", shorten(&value.to_string(), 60)),
                );
            }
        }
    }

    /// Reports uses of types that another file keeps local.
    fn uses_only_exported_types(&mut self) {
        let file = self.file;
        let fields =
            file.messages.iter().flat_map(|message| &message.fields).map(|field| (&field.kind, field.kind_span));
        let extensions = file
            .extensions
            .iter()
            .flat_map(|item| [(&item.extendee, item.extendee_span), (&item.field.kind, item.field.kind_span)]);
        let methods = file.services.iter().flat_map(|service| &service.methods);
        let payloads =
            methods.flat_map(|method| [&method.request, &method.response]).map(|payload| (&payload.kind, payload.span));
        for (kind, span) in fields.chain(extensions).chain(payloads) {
            let (owner, visibility, parent) = match self.pool.find(kind.name()) {
                Some((owner, Symbol::Message(index))) => {
                    (owner, owner.messages[index].visibility, owner.messages[index].parent)
                }
                Some((owner, Symbol::Enum(index))) => (owner, owner.enums[index].visibility, owner.enums[index].parent),
                _ => continue,
            };
            let by_default = match default_visibility(owner) {
                "EXPORT_ALL" => true,
                "EXPORT_TOP_LEVEL" => parent.is_none(),
                _ => false,
            };
            if !std::ptr::eq(owner, file) && (visibility == "local" || (visibility.is_empty() && !by_default)) {
                let message = format!("`{}` is local to {}", kind.name(), owner.source.name);
                self.report_with_fix(&rules::UNRESOLVED_NAME, span, message, "declare it with `export`");
            }
        }
    }

    fn strict_visibility(&mut self) {
        let file = self.file;
        if default_visibility(file) != "STRICT" {
            return;
        }
        // A message that reserves every number is only a namespace for its enums.
        let is_namespace = |parent: usize| {
            let message = &file.messages[parent];
            message.parent.is_none()
                && message.visibility != "export"
                && message.reserved.has_number(1)
                && message.fields.is_empty()
        };
        let messages = file.messages.iter().map(|item| (item.visibility, item.parent, item.span));
        let enums = file
            .enums
            .iter()
            .filter(|item| !item.parent.is_some_and(is_namespace))
            .map(|item| (item.visibility, item.parent, item.span));
        for (_, _, span) in
            messages.chain(enums).filter(|(visibility, parent, _)| *visibility == "export" && parent.is_some())
        {
            self.report(&rules::INVALID_FEATURE, span, "with STRICT visibility, a nested type cannot be exported");
        }
    }

    fn naming_style(&mut self) {
        let file = self.file;
        for part in file.package.split('.').filter(|part| !part.is_empty()) {
            self.style(part, Case::Lower, file.package_span, [None, None], None);
        }
        for (index, message) in
            file.messages.iter().enumerate().filter(|(_, message)| message.origin == Origin::Declared)
        {
            self.style(&message.name, Case::Title, message.span, [None, None], Some(index));
            for field in &message.fields {
                let oneof = field.oneof.and_then(|oneof| message.oneofs[oneof].options);
                self.style(&field.name, Case::Lower, field.span, [field.options, oneof], Some(index));
            }
            for oneof in &message.oneofs {
                self.style(&oneof.name, Case::Lower, oneof.span, [oneof.options, None], Some(index));
            }
        }
        for declared in &file.enums {
            self.style(&declared.name, Case::Title, declared.span, [declared.options, None], declared.parent);
            for value in &declared.values {
                self.style(&value.name, Case::Upper, value.span, [value.options, declared.options], declared.parent);
            }
        }
        for extension in &file.extensions {
            self.style(
                &extension.field.name,
                Case::Lower,
                extension.field.span,
                [extension.field.options, None],
                extension.parent,
            );
        }
        for service in &file.services {
            self.style(&service.name, Case::Title, service.span, [service.options, None], None);
            for method in &service.methods {
                self.style(&method.name, Case::Title, method.span, [method.options, service.options], None);
            }
        }
    }

    /// Checks the naming style of one element. `options` are its own, and then those of the oneof, enum or service that
    /// holds it.
    fn style(&mut self, name: &str, case: Case, span: Span, options: [OptionsId; 2], parent: Option<usize>) {
        const FEATURE: &str = "enforce_naming_style";
        let own = self.file.feature(options[0], FEATURE).and_then(Constant::word);
        if own.or_else(|| self.file.inherited_feature(options[1], parent, FEATURE)) == Some("STYLE_LEGACY") {
            return;
        }
        let name = last_segment(name);
        let snake = |is_letter: fn(&u8) -> bool| {
            name.split('_').all(|word| {
                word.as_bytes().first().is_some_and(is_letter)
                    && word.bytes().all(|byte| is_letter(&byte) || byte.is_ascii_digit())
            })
        };
        let (fits, style) = match case {
            Case::Title => {
                (name.starts_with(|first: char| first.is_ascii_uppercase()) && !name.contains('_'), "TitleCase")
            }
            Case::Lower => (snake(u8::is_ascii_lowercase), "lower_snake_case, with a letter after each underscore"),
            Case::Upper => (snake(u8::is_ascii_uppercase), "UPPER_SNAKE_CASE, with a letter after each underscore"),
        };
        if !fits {
            let fix = "rename it, or set `features.enforce_naming_style = STYLE_LEGACY`";
            self.report_with_fix(&rules::INVALID_NAME, span, format!("edition 2024 wants `{name}` in {style}"), fix);
        }
    }
}

fn default_visibility(file: &File) -> &str {
    let implied = if file.syntax >= Syntax::Edition2024 { "EXPORT_TOP_LEVEL" } else { "EXPORT_ALL" };
    file.inherited_feature(None, None, "default_symbol_visibility").unwrap_or(implied)
}
