//! Written types and fields to those of the model.

use super::{Linker, rules};
use crate::format::thrift::model::{self, Declared, Enum, Record, Slot, Type, TypeId};
use crate::format::thrift::syntax::tree::{Field, Flavor, Need, Symbol, TypeName, Word};
use crate::model::{Location, MAX_DEPTH};

impl<'a> Linker<'a> {
    fn add(&mut self, kind: Type, depth: usize) -> TypeId {
        self.schema.types.push(kind);
        self.depths.push(depth);
        self.depths.len() - 1
    }

    pub(super) fn kind(&mut self, file: usize, TypeName { name, arguments, .. }: &TypeName) -> TypeId {
        self.open_containers += 1;
        let inner: Vec<_> = arguments.iter().map(|argument| self.kind(file, argument)).collect();
        self.open_containers -= 1;
        let depth = inner.iter().map(|inner| self.depths[*inner] + 1).max().unwrap_or(0);
        let kind = match (&*name.text, &inner[..]) {
            _ if depth > MAX_DEPTH => {
                self.report(&rules::ENDLESS, file, name.span, format!("it nests over {MAX_DEPTH} containers"));
                return self.add(Type::Unknown, 0);
            }
            ("bool", _) => Type::Bool,
            ("i8" | "i16" | "i32" | "i64", _) => Type::Integer(name.text[1..].parse().unwrap_or(64)),
            ("double", _) => Type::Double,
            ("string", _) => Type::Text,
            ("binary", _) => Type::Binary,
            ("uuid", _) => Type::Uuid,
            ("list", [item]) => Type::List(*item),
            ("set", [item]) => Type::Set(*item),
            ("map", [key, value]) => Type::Map(*key, *value),
            _ => {
                let pick = |declared| if let Declared::Type(kind) = declared { Some(kind) } else { None };
                return self.resolve(file, name, "type", pick).unwrap_or_else(|| self.add(Type::Unknown, 0));
            }
        };
        self.add(kind, depth)
    }

    pub(super) fn enumeration(&mut self, file: usize, name: &Word, symbols: &'a [Symbol]) -> TypeId {
        self.require_distinct(file, symbols.iter().map(|symbol| &symbol.name));
        // In reverse, so that the first with a number gives it its name.
        let indexed = symbols.iter().enumerate().rev();
        let lowered = Enum {
            name: name.text.clone(),
            symbols: symbols
                .iter()
                .map(|each| model::Symbol {
                    name: each.name.text.clone(),
                    number: each.number,
                    location: self.at(file, each.name.span),
                })
                .collect(),
            by_name: indexed.clone().map(|(index, symbol)| (symbol.name.text.clone(), index)).collect(),
            by_number: indexed.map(|(index, symbol)| (symbol.number, index)).collect(),
        };
        self.add(Type::Enum(lowered), 0)
    }

    pub(super) fn record(&mut self, name: String, flavor: Flavor, location: Location) -> TypeId {
        let (slots, by_name, by_id, required, defaulted) = Default::default();
        self.add(Type::Record(Record { name, flavor, location, slots, by_name, by_id, required, defaulted }), 0)
    }

    /// Its position, unless its id is taken.
    fn add_slot(&mut self, record: TypeId, mut slot: Slot) -> Option<usize> {
        let Type::Record(record) = &mut self.schema.types[record] else { return None };
        let index = record.slots.len();
        if *record.by_id.entry(slot.id).or_insert(index) != index {
            return None;
        }
        if record.flavor.is_choice() {
            slot.need = Need::Optional;
        }
        record.required.extend((slot.need == Need::Required).then_some(index));
        record.by_name.insert(slot.name.clone(), index);
        record.slots.push(slot);
        Some(index)
    }

    pub(super) fn add_fields(&mut self, file: usize, record: TypeId, fields: &'a [Field]) {
        self.require_distinct(file, fields.iter().map(|field| &field.name));
        for field @ Field { name, need, span, .. } in fields {
            // The wire has 16 bits for it.
            let (id, name) = (field.id as i16, name.text.clone());
            if field.id < 0 || i64::from(id) != field.id {
                let message = format!("`{name}` has no id from 1 to 32767, and is sent as {id}");
                self.report(&rules::IMPLICIT_ID, file, *span, message);
            }
            let (kind, location) = (self.kind(file, &field.kind), self.at(file, *span));
            match self.add_slot(record, Slot { id, name, need: *need, kind, default: None, location }) {
                Some(slot) => self.defaults.extend(field.default.as_ref().map(|value| (record, slot, file, value))),
                None => self.report(&rules::DUPLICATE, file, *span, format!("the id {id} is used twice")),
            }
        }
    }

    pub(super) fn add_success(&mut self, file: usize, reply: TypeId, returns: &TypeName) {
        let (kind, location) = (self.kind(file, returns), self.at(file, returns.name.span));
        self.add_slot(
            reply,
            Slot { id: 0, name: "success".into(), need: Need::Optional, kind, default: None, location },
        );
    }
}
