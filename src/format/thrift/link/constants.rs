//! Checks constants and defaults against their types, and turns them into the JSON of messages.

use super::{DefinitionId, Linker, Namespace, rules};
use crate::format::codec::parse_uuid;
use crate::format::effort::weight;
use crate::format::thrift::codec::fits;
use crate::format::thrift::model::{Declared, Type, TypeId};
use crate::format::thrift::syntax::tree::{Body, Constant, Literal, RecordKind};
use crate::model::json::{Json, Value};
use crate::model::words::qualifier;
use crate::model::{Finding, MAX_DEPTH};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::cell::Cell;

/// The limit on the values in all constants. Constants that use each other can double at each step.
pub const BASE_VALUES: usize = 1 << 20;

struct Evaluator<'a> {
    linker: &'a Linker<'a>,
    values_left: Cell<usize>,
    /// A number that does not fit its type, and the bits of that type.
    overflow: Cell<Option<(i64, u8)>>,
}

impl Linker<'_> {
    /// Checks every constant, and stores the default of every field as JSON.
    pub(super) fn evaluate_all(&mut self, ids: &[DefinitionId]) {
        for &id @ (file, _) in ids {
            if let Body::Const(kind, value) = &self.definition(id).body {
                let kind = self.kind(file, kind);
                self.evaluate(file, kind, value);
            }
        }
        for (record, field, file, value) in std::mem::take(&mut self.defaults) {
            let Type::Record(lowered) = &self.schema.types[record] else { continue };
            let default = self.evaluate(file, lowered.fields[field].kind, value);
            let Type::Record(lowered) = &mut self.schema.types[record] else { continue };
            if default.is_some() {
                lowered.with_default.push(field);
            }
            lowered.fields[field].default = default;
            if lowered.kind == RecordKind::Union && lowered.with_default.len() > 1 {
                self.report(
                    &rules::INVALID_VALUE,
                    file,
                    value.span,
                    "only one field of a union may have a default".into(),
                );
            }
        }
    }

    fn evaluate(&mut self, file: usize, kind: TypeId, value: &Constant) -> Option<Json> {
        let evaluator = Evaluator { linker: self, values_left: Cell::new(self.values_left), overflow: Cell::new(None) };
        if self.values_left == 0 {
            return None;
        }
        let evaluated = evaluator.value(file, kind, value, 0);
        let overflow = evaluator.overflow.get();
        self.values_left = evaluator.values_left.get();
        if let Some((number, bits)) = overflow {
            self.report(&rules::OUT_OF_RANGE, file, value.span, format!("{number} does not fit in an i{bits}"));
        }
        let location = self.at(file, value.span);
        evaluated.map_err(|finding| self.findings.push(finding.at(location))).ok()
    }
}

impl Evaluator<'_> {
    fn spend(&self, values: usize) {
        self.values_left.set(self.values_left.get().saturating_sub(values));
    }

    fn value(&self, file: usize, kind: TypeId, value: &Constant, depth: usize) -> Result<Json, Box<Finding>> {
        let schema = &self.linker.schema;
        let wrong = || Finding::new(&rules::INVALID_VALUE, format!("this is no value of {}", schema.describe(kind)));
        self.spend(1);
        if let Literal::Text(text) | Literal::Name(text) = &value.literal {
            self.spend(weight(text));
        }
        if depth > MAX_DEPTH || self.values_left.get() == 0 {
            return Err(
                Finding::new(&rules::ENDLESS, "this value contains itself, or is far larger than its text").into()
            );
        }
        let inner = |kind: TypeId, value| self.value(file, kind, value, depth + 1);
        Ok(match (&schema.types[kind], &value.literal) {
            (Type::Unknown(_), Literal::Name(text) | Literal::Text(text)) => Json::string(&**text),
            (Type::Unknown(_), Literal::Integer(number)) => Json::number(number),
            (Type::Unknown(_), _) => Value::Null.into(),
            (Type::Enum(symbols), Literal::Name(name))
                if let Some((_, symbol)) = name.rsplit_once('.')
                    && symbols.number_of(symbol).is_some() =>
            {
                Json::string(symbol)
            }
            (_, Literal::Name(name)) => self.named(file, kind, name, depth + 1)?,
            (Type::Enum(symbols), Literal::Integer(number)) => {
                let symbol = symbols.name_of(*number).ok_or_else(wrong)?;
                self.spend(weight(symbol));
                Json::string(symbol)
            }
            (Type::Bool, Literal::Integer(number)) => Value::Bool(*number != 0).into(),
            (Type::Integer(bits), Literal::Integer(number)) => {
                if !fits(*number, *bits) {
                    self.overflow.set(Some((*number, *bits)));
                }
                Json::number(number)
            }
            (Type::Double, Literal::Integer(number)) => Json::number(format!("{:?}", *number as f64)),
            (Type::Double, Literal::Double(number)) => Json::number(format!("{number:?}")),
            (Type::Text, Literal::Text(text)) => Json::string(&**text),
            (Type::Binary, Literal::Text(text)) => Json::string(BASE64_STANDARD.encode(text)),
            (Type::Uuid, Literal::Text(text)) if parse_uuid(text.trim_matches(['{', '}'])).is_some() => {
                Json::string(text.trim_matches(['{', '}']).to_lowercase())
            }
            (Type::List(item) | Type::Set(item), Literal::List(items)) => {
                Json::array(items.iter().map(|each| inner(*item, each)).collect::<Result<Vec<_>, _>>()?)
            }
            (Type::Map(keys, values), Literal::Map(entries)) => {
                let entries = entries.iter().map(|(key, value)| Ok((inner(*keys, key)?, inner(*values, value)?)));
                schema.map_json(*keys, entries.collect::<Result<_, Box<Finding>>>()?)
            }
            // The compiler takes either pair of brackets for an empty container.
            (Type::List(_) | Type::Set(_), Literal::Map(entries)) if entries.is_empty() => Json::array([]),
            (Type::Map(keys, _), Literal::List(items)) if items.is_empty() => schema.map_json(*keys, Vec::new()),
            (Type::Record(record), Literal::Map(entries)) => {
                let mut members = std::collections::BTreeMap::new();
                for (key, value) in entries {
                    let field = if let Literal::Text(name) = &key.literal { record.named(name) } else { None };
                    let field = field.ok_or_else(wrong)?;
                    members.insert(&*field.name, inner(field.kind, value)?);
                }
                Json::object(members)
            }
            _ => return Err(wrong().into()),
        })
    }

    /// Evaluates a name: another constant, or the number of an enum's value.
    fn named(&self, file: usize, kind: TypeId, name: &str, depth: usize) -> Result<Json, Box<Finding>> {
        let linker = self.linker;
        if let Some(id) = linker.find(file, name, Namespace::Constants)
            && let Body::Const(_, value) = &linker.definition(id).body
        {
            return self.value(id.0, kind, value, depth);
        }
        // The name is that of a constant, or of an enum's value.
        if [qualifier(name), qualifier(qualifier(name))].iter().any(|prefix| linker.is_external(file, prefix)) {
            return Ok(Json::string(name));
        }
        let number = name.rsplit_once('.').and_then(|(owner, symbol)| {
            let Some(Declared::Type(owner)) = linker.lowered.get(&linker.find(file, owner, Namespace::Types)?)? else {
                return None;
            };
            if let Type::Enum(symbols) = &linker.schema.types[*owner] { symbols.number_of(symbol) } else { None }
        });
        let number =
            number.ok_or_else(|| Finding::new(&rules::UNKNOWN_NAME, format!("there is no constant `{name}`")))?;
        if let Type::Enum(_) = linker.schema.types[kind] {
            let message = format!("`{name}` is no value of {}", linker.schema.describe(kind));
            return Err(Finding::new(&rules::INVALID_VALUE, message).into());
        }
        self.value(file, kind, &Constant { literal: Literal::Integer(number.into()), span: Default::default() }, depth)
    }
}
