//! Parses the fields of records, and the parameters of messages.

use super::{Object, Parser, Scope, rules};
use crate::format::avro::model::{Body, Field, Type, attribute};
use crate::format::avro::notation::Notation;
use crate::format::effort::brief;
use crate::model::HashSet;
use crate::model::json::{Json, Member, Value};

impl Parser<'_> {
    pub(super) fn record(&mut self, object: &mut Object, keyword: &str, scope: Scope) -> Option<Body> {
        let member = self.require(object, "fields", "a record")?;
        let declared = self.list(member)?;
        Some(Body::Record { fields: self.fields(declared, scope), is_error: keyword == "error" })
    }

    pub(super) fn fields(&mut self, declared: Vec<Json>, scope: Scope) -> Vec<Field> {
        let mut fields = Vec::with_capacity(declared.len());
        for json in declared {
            let span = json.span;
            match self.field(json, scope) {
                Some(field) => fields.push(field),
                None => self.leave_out(span),
            }
        }
        let repeats = self.check_field_names(&fields);
        let mut positions = 0..;
        fields.retain(|_| positions.next().is_some_and(|position| !repeats.contains(&position)));
        fields
    }

    /// Reports the names and aliases that clash. Returns the positions of the fields whose names were taken.
    fn check_field_names(&mut self, fields: &[Field]) -> HashSet<usize> {
        let mut names = HashSet::with_capacity_and_hasher(fields.len(), Default::default());
        let mut repeats = HashSet::default();
        for (index, field) in fields.iter().enumerate().filter(|(_, field)| !names.insert(&*field.name)) {
            let message = format!("the record has two fields named `{}`", field.name);
            self.report(&rules::DUPLICATE_FIELD, field.span, message);
            self.leave_out(field.span);
            repeats.insert(index);
        }
        for field in fields {
            for alias in field.aliases.iter().filter(|alias| **alias != *field.name && names.contains(alias.as_str())) {
                let message =
                    format!("`{}` has the alias `{alias}`, which is another field's name", brief(&field.name));
                self.report(&rules::ALIAS_SHADOWS_FIELD, field.span, message);
            }
        }
        repeats
    }

    fn field(&mut self, json: Json, scope: Scope) -> Option<Field> {
        let span = json.span;
        let mut object = self.expect_object(json, "a field must be an object with `name` and `type`")?;
        let name = self.require(&mut object, "name", "a field");
        let kind = match self.require(&mut object, "type", "a field") {
            Some(member) => self.field_type(member, &object, scope),
            None => self.invalid_type(span),
        };
        let default = object.take("default").map(|member| member.value);
        let aliases = self.aliases(&mut object, "");
        self.order(&mut object);
        if let Some(member) = attribute(&object.members, "logicalType")
            && attribute(&kind.attributes, "logicalType").is_none()
        {
            let message = "`logicalType` beside a field's type has no effect";
            let finding = self.finding(&rules::MISPLACED_LOGICAL_TYPE, member.span(), message);
            self.add(match self.notation {
                Notation::Json => finding,
                Notation::Idl => finding.fix("move `@logicalType` in front of the field's type"),
            });
        }
        let member = name?;
        let name = self.string(&member)?;
        self.check_name(name, member.value.span, "field name");
        let Value::String(name) = member.value.value else { return None };
        Some(Field { name, span, kind, default, aliases, attributes: object.into_attributes() })
    }

    /// Parses a field's type, and catches the commonest mistake: a complex type's attributes written on the field
    /// itself.
    fn field_type(&mut self, member: Member, field: &Object, scope: Scope) -> Type {
        const NEEDS: [(&str, &str); 5] =
            [("array", "items"), ("map", "values"), ("record", "fields"), ("enum", "symbols"), ("fixed", "size")];
        let flattened = NEEDS
            .iter()
            .find(|(keyword, key)| member.value.as_str() == Some(keyword) && attribute(&field.members, key).is_some());
        let Some((keyword, key)) = flattened else { return self.kind(member.value, scope) };
        let span = member.value.span;
        let finding = self.finding(&rules::INVALID_TYPE, span, format!("`{keyword}` alone is not a type"));
        self.add(finding.fix(format!("nest it: \"type\": {{\"type\": \"{keyword}\", \"{key}\": …}}")));
        Type { span, ..self.invalid_type(field.span) }
    }

    fn order(&mut self, field: &mut Object) {
        let Some(mut member) = field.take("order") else { return };
        match member.value.as_str().map(str::to_ascii_lowercase).as_deref() {
            Some("ascending") => {}
            Some(order @ ("descending" | "ignore")) => {
                member.value.value = Value::String(order.into());
                field.members.push(member);
            }
            _ => self.wrong_attribute(&member, "\"ascending\", \"descending\" or \"ignore\""),
        }
    }
}
