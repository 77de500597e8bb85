//! Resolves labels and features into wire properties.

use crate::format::protobuf::model::{Cardinality, Field, File, Kind, Origin, Scalar, Syntax, WireProperties};

/// Works out from syntax, labels and features which enums are closed, and how each field is encoded.
pub fn resolve_features(file: &mut File) {
    for index in 0..file.enums.len() {
        let declared = &file.enums[index];
        let closed = file.inherited_feature(declared.options, declared.parent, "enum_type") == Some("CLOSED");
        file.enums[index].closed = closed || file.syntax == Syntax::Proto2;
    }
    for index in 0..file.extensions.len() {
        let extension = &file.extensions[index];
        file.extensions[index].field.wire = wire(file, &extension.field, extension.parent);
    }
    for index in 0..file.messages.len() {
        let is_entry = file.messages[index].origin == Origin::MapEntry;
        for at in 0..file.messages[index].fields.len() {
            let mut wire = wire(file, &file.messages[index].fields[at], Some(index));
            wire.delimited &= !is_entry;
            file.messages[index].fields[at].wire = wire;
        }
        let message = &mut file.messages[index];
        message.required = (0..message.fields.len()).filter(|&at| message.fields[at].is_required()).collect();
    }
    if file.syntax.is_edition() {
        pass_on_utf8_validation(file);
    }
}

/// Copies the `utf8_validation` that a map field sets to its keys and values.
fn pass_on_utf8_validation(file: &mut File) {
    let of_map = |field: &Field| {
        let (_, entry) = field.implicit_message.filter(|_| field.is_map())?;
        Some((entry, file.feature(field.options, "utf8_validation")?.word()? != "NONE"))
    };
    for (entry, verifies) in file.fields().filter_map(of_map).collect::<Vec<_>>() {
        for part in &mut file.messages[entry].fields {
            part.wire.verifies_utf8 = verifies && part.kind == Kind::Scalar(Scalar::String);
        }
    }
}

fn wire(file: &File, field: &Field, parent: Option<usize>) -> WireProperties {
    let is_in_map_entry = parent.is_some_and(|index| file.messages[index].origin == Origin::MapEntry);
    let always_present = field.is_extension || is_in_map_entry;
    let feature = |name| file.inherited_feature(field.options, parent, name);
    let is_message = matches!(field.kind, Kind::Message(_));
    let cardinality = match (field.label, feature("field_presence")) {
        _ if field.is_map() => Cardinality::Repeated,
        ("repeated", _) => Cardinality::Repeated,
        ("required", _) | (_, Some("LEGACY_REQUIRED")) => Cardinality::Required,
        _ if always_present || is_message || field.oneof.is_some() => Cardinality::Optional,
        (_, Some("IMPLICIT")) => Cardinality::Implicit,
        ("", _) if file.syntax == Syntax::Proto3 => Cardinality::Implicit,
        _ => Cardinality::Optional,
    };
    let packs = match file.option(field.options, "packed") {
        Some(_) => file.is_set(field.options, "packed"),
        None => file.syntax != Syntax::Proto2 && feature("repeated_field_encoding") != Some("EXPANDED"),
    };
    let may_be_message = is_message || field.kind.is_unseen();
    let is_group = matches!(field.implicit_message, Some((Origin::Group, _)));
    WireProperties {
        cardinality,
        packed: packs && cardinality == Cardinality::Repeated && field.kind.is_packable(),
        delimited: is_group || (may_be_message && !field.is_map() && feature("message_encoding") == Some("DELIMITED")),
        verifies_utf8: field.kind == Kind::Scalar(Scalar::String)
            && file.syntax != Syntax::Proto2
            && feature("utf8_validation") != Some("NONE"),
    }
}
