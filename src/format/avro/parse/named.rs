//! Parses the definitions of records, enums and fixeds.

use super::{Object, Parser, Scope, rules};
use crate::format::avro::model::{Body, Field, Kind, Named, Primitive, Symbol, Type, attribute};
use crate::format::effort::brief;
use crate::model::json::{Json, Member, Value};
use crate::model::words::{last_segment, nearest, qualifier};
use crate::model::{HashSet, Span};
use std::sync::{Arc, OnceLock};

/// The bytes of text that count as one unit of weight, which is about the length of one field.
const BYTES_PER_VALUE: usize = 32;

impl Parser<'_> {
    /// Parses the definition of a named type and stores it. Returns a use of it by name.
    pub(super) fn definition(&mut self, keyword: &str, tag: Span, mut object: Object, scope: Scope) -> Kind {
        let owner = format!("{} {keyword}", if keyword.starts_with('e') { "an" } else { "a" });
        let bytes_after = self.defined_bytes + object.span.end() - object.span.start();
        let identity = self.identity(&mut object, &owner, scope);
        let is_first = identity.as_ref().is_some_and(|(name, span)| self.define(name, *span, scope));
        let namespace = identity.as_ref().map_or(scope.namespace, |(name, _)| qualifier(name));
        let aliases = self.aliases(&mut object, namespace);
        let body = match keyword {
            "enum" => self.enumeration(&mut object),
            "fixed" => self.fixed(&mut object),
            _ => self.record(&mut object, keyword, Scope { namespace, nested: true }),
        };
        if keyword == "error" {
            let finding =
                self.finding(&rules::NOT_PORTABLE, tag, "`error` is meant for protocols, and some parsers refuse it");
            self.add(finding.fix("use \"type\": \"record\""));
        }
        let own_bytes = bytes_after - std::mem::replace(&mut self.defined_bytes, bytes_after);
        let (Some((name, span)), Some(body)) = (identity, body) else { return Kind::Invalid };
        let attributes = object.into_attributes();
        let named = Named {
            name: name.clone(),
            source: Arc::clone(self.source),
            span,
            aliases,
            attributes,
            body,
            weight: own_bytes / BYTES_PER_VALUE,
            positions: OnceLock::new(),
        };
        self.check_logical(&named.attributes, named.underlying());
        if is_first {
            self.types.push(Arc::new(named));
        }
        Kind::Name { full: name.into(), inherits_namespace: false }
    }

    /// Parses a definition's name. Returns the full name, and where it is written.
    fn identity(&mut self, object: &mut Object, owner: &str, scope: Scope) -> Option<(String, Span)> {
        let given = object.take("namespace");
        let namespace = match given.as_ref().map(|member| (member, &member.value.value)) {
            Some((_, Value::String(namespace))) => namespace,
            Some((member, value)) if !matches!(value, Value::Null) => {
                self.wrong_attribute(member, "a string");
                scope.namespace
            }
            _ => scope.namespace,
        };
        let member = self.require(object, "name", owner)?;
        let written = self.string(&member)?;
        let name = self.full_name(written, namespace);
        let short = last_segment(&name);
        self.check_name(short, member.value.span, "type name");
        if Primitive::named(&name).is_some() {
            self.report(&rules::INVALID_NAME, member.value.span, format!("`{short}` is a primitive type's name"));
        }
        let namespace_span =
            if written.contains('.') { Some(member.value.span) } else { given.map(|given| given.value.span) };
        if let Some(span) = namespace_span.filter(|_| name.contains('.')) {
            for part in qualifier(&name).split('.') {
                self.check_name(part, span, "part of a namespace");
            }
        }
        Some((name, member.span()))
    }

    /// Records a definition and returns true, or reports that the name is taken and returns false.
    fn define(&mut self, name: &str, span: Span, scope: Scope) -> bool {
        if let Some(&first) = self.defined.get(name) {
            let (line, _) = self.source.line_at(first.start());
            let finding =
                self.finding(&rules::DUPLICATE_NAME, span, format!("`{name}` is already defined on line {line}"));
            self.add(finding.path(name).fix(format!("refer to the first definition by name: \"{name}\"")));
            return false;
        }
        self.defined.insert(name.to_owned(), span);
        self.export(name, scope);
        true
    }

    fn string<'m>(&mut self, member: &'m Member) -> Option<&'m str> {
        let text = member.value.as_str();
        if text.is_none() {
            self.wrong_attribute(member, "a string");
        }
        text
    }

    fn list(&mut self, member: Member) -> Option<Vec<Json>> {
        if let Value::Array(items) = member.value.value {
            return Some(items);
        }
        self.wrong_attribute(&member, "an array");
        None
    }

    fn check_name(&mut self, name: &str, span: Span, what: &str) {
        let starts_well = name.starts_with(|first: char| first.is_alphabetic() || first == '_');
        if !starts_well || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
            self.report(&rules::INVALID_NAME, span, format!("`{name}` is not a valid {what}"));
        } else if !name.is_ascii() {
            let message =
                format!("`{name}` has letters outside ASCII, which Java accepts and the specification does not");
            self.add(self.finding(&rules::NOT_PORTABLE, span, message).fix("use A-Z, a-z, 0-9 and _"));
        }
    }

    /// Parses `aliases` into sorted full names. Any string may be an alias, so that an invalid name can be corrected.
    fn aliases(&mut self, object: &mut Object, namespace: &str) -> Vec<String> {
        let mut aliases = Vec::new();
        for alias in object.take("aliases").and_then(|member| self.list(member)).unwrap_or_default() {
            match alias.as_str() {
                Some(written) => aliases.push(self.full_name(written, namespace)),
                None => self.report(&rules::INVALID_ATTRIBUTE, alias.span, "an alias must be a string"),
            }
        }
        aliases.sort();
        aliases.dedup();
        aliases
    }

    fn record(&mut self, object: &mut Object, keyword: &str, scope: Scope) -> Option<Body> {
        let member = self.require(object, "fields", "a record")?;
        let declared = self.list(member)?;
        let mut fields = Vec::with_capacity(declared.len());
        fields.extend(declared.into_iter().filter_map(|json| self.field(json, scope)));
        self.check_field_names(&fields);
        Some(Body::Record { fields, is_error: keyword == "error" })
    }

    fn check_field_names(&mut self, fields: &[Field]) {
        let mut names = HashSet::with_capacity_and_hasher(fields.len(), Default::default());
        for field in fields {
            if !names.insert(&*field.name) {
                self.report(
                    &rules::DUPLICATE_FIELD,
                    field.span,
                    format!("the record has two fields named `{}`", field.name),
                );
            }
        }
        for field in fields {
            for alias in field.aliases.iter().filter(|alias| **alias != *field.name && names.contains(alias.as_str())) {
                let message =
                    format!("`{}` has the alias `{alias}`, which is another field's name", brief(&field.name));
                self.report(&rules::ALIAS_SHADOWS_FIELD, field.span, message);
            }
        }
    }

    fn field(&mut self, json: Json, scope: Scope) -> Option<Field> {
        let span = json.span;
        let Value::Object(members) = json.value else {
            self.report(&rules::INVALID_ATTRIBUTE, span, "a field must be an object with `name` and `type`");
            return None;
        };
        let mut object = Object { span, members };
        let name = self.require(&mut object, "name", "a field");
        let kind = match self.require(&mut object, "type", "a field") {
            Some(member) => self.field_type(member, &object, scope),
            None => Type { kind: Kind::Invalid, span, attributes: Box::default() },
        };
        let default = object.take("default").map(|member| member.value);
        let aliases = self.aliases(&mut object, "");
        self.order(&mut object);
        if let Some(member) = attribute(&object.members, "logicalType")
            && attribute(&kind.attributes, "logicalType").is_none()
        {
            let message = "`logicalType` beside a field's type has no effect";
            self.report(&rules::MISPLACED_LOGICAL_TYPE, member.span(), message);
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
        Type { kind: Kind::Invalid, span, attributes: Box::default() }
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

    fn enumeration(&mut self, object: &mut Object) -> Option<Body> {
        let member = self.require(object, "symbols", "an enum")?;
        let span = member.value.span;
        let declared = self.list(member)?;
        if declared.is_empty() {
            self.report(&rules::EMPTY_TYPE, span, "an enum without symbols can hold no value");
        }
        let mut symbols = Vec::new();
        let mut seen = HashSet::default();
        for json in &declared {
            let Some(name) = json.as_str() else {
                self.report(&rules::INVALID_ATTRIBUTE, json.span, "a symbol must be a string");
                continue;
            };
            self.check_name(name, json.span, "symbol");
            if !seen.insert(name) {
                self.report(&rules::DUPLICATE_SYMBOL, json.span, format!("the enum has `{name}` twice"));
            }
            symbols.push(Symbol { name: name.into(), span: json.span });
        }
        let default = object.take("default").and_then(|member| self.enum_default(&member, &seen));
        Some(Body::Enum { symbols, default })
    }

    fn enum_default(&mut self, member: &Member, symbols: &HashSet<&str>) -> Option<Symbol> {
        let span = member.span();
        match member.value.as_str() {
            Some(name) if symbols.contains(name) => return Some(Symbol { name: name.into(), span }),
            Some(name) => {
                let message = format!("the default `{name}` is not one of the enum's symbols");
                let finding = self.finding(&rules::INVALID_ENUM_DEFAULT, span, message);
                self.add(finding.suggest(nearest(name, symbols.iter().copied())));
            }
            None => {
                let message =
                    format!("the enum default {} is no symbol, so the enum has no default", member.value.brief());
                self.report(&rules::IGNORED_ENUM_DEFAULT, span, message);
            }
        }
        None
    }

    fn fixed(&mut self, object: &mut Object) -> Option<Body> {
        let member = self.require(object, "size", "a fixed")?;
        let size = member.value.as_integer().filter(|size| (0..=i64::from(i32::MAX)).contains(size));
        if size.is_none() {
            self.wrong_attribute(&member, "a whole number of bytes");
        }
        Some(Body::Fixed { size: size? as usize })
    }
}
