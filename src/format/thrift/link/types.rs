//! Lowers written types and fields to those of the model.

use super::{Linker, rules};
use crate::format::thrift::model::{self, Declared, Enum, Record, RecordField, Type, TypeId};
use crate::format::thrift::syntax::tree::{Field, RecordKind, Requiredness, Symbol, TypeName, Word};
use crate::model::{HashMap, Location, MAX_DEPTH};

impl<'a> Linker<'a> {
    fn add(&mut self, kind: Type, depth: usize) -> TypeId {
        self.schema.types.push(kind);
        self.depths.push(depth);
        self.depths.len() - 1
    }

    /// Lowers a written type. One that cannot be resolved is reported, and becomes `Type::Unknown`.
    pub(super) fn kind(&mut self, file: usize, TypeName { name, arguments, .. }: &TypeName) -> TypeId {
        self.open_containers += 1;
        let inner: Vec<_> = arguments.iter().map(|argument| self.kind(file, argument)).collect();
        self.open_containers -= 1;
        let depth = inner.iter().map(|inner| self.depths[*inner] + 1).max().unwrap_or(0);
        let kind = match (&*name.text, &inner[..]) {
            _ if depth > MAX_DEPTH => {
                self.report(&rules::ENDLESS, file, name.span, format!("it nests over {MAX_DEPTH} containers"));
                return self.add(Type::Unknown(None), 0);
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
                let found = self.resolve(file, name, "type", pick);
                return found.unwrap_or_else(|| self.add(Type::Unknown(self.unknown_name(file, &name.text)), 0));
            }
        };
        self.add(kind, depth)
    }

    pub(super) fn enumeration(&mut self, file: usize, name: &Word, symbols: &'a [Symbol]) -> TypeId {
        self.require_distinct(file, symbols.iter().map(|symbol| &symbol.name));
        // The indexes are built in reverse, so that the first symbol with a number gives it its name.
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

    pub(super) fn record(&mut self, name: String, kind: RecordKind, location: Location) -> TypeId {
        let record = Record {
            name,
            kind,
            location,
            fields: Vec::new(),
            by_name: HashMap::default(),
            by_id: HashMap::default(),
            required: Vec::new(),
            with_default: Vec::new(),
        };
        self.add(Type::Record(record), 0)
    }

    /// Adds a field to a record and returns its position, or `None` if its id is taken.
    fn add_field(&mut self, record: TypeId, mut field: RecordField) -> Option<usize> {
        let Type::Record(record) = &mut self.schema.types[record] else { return None };
        let index = record.fields.len();
        if *record.by_id.entry(field.id).or_insert(index) != index {
            return None;
        }
        if record.kind.has_at_most_one_field() {
            field.requiredness = Requiredness::Optional;
        }
        if field.requiredness == Requiredness::Required {
            record.required.push(index);
        }
        record.by_name.insert(field.name.clone(), index);
        record.fields.push(field);
        Some(index)
    }

    pub(super) fn add_fields(&mut self, file: usize, record: TypeId, fields: &'a [Field]) {
        self.require_distinct(file, fields.iter().map(|field| &field.name));
        for field @ Field { name, requiredness, span, .. } in fields {
            // An id has 16 bits on the wire.
            let id = field.id as i16;
            let name = name.text.clone();
            if field.id < 0 || i64::from(id) != field.id {
                let message = format!("`{name}` has no id from 1 to 32767, and is sent as {id}");
                self.report(&rules::IMPLICIT_ID, file, *span, message);
            }
            let kind = self.kind(file, &field.kind);
            let location = self.at(file, *span);
            match self
                .add_field(record, RecordField { id, name, requiredness: *requiredness, kind, default: None, location })
            {
                Some(position) => {
                    if let Some(value) = &field.default {
                        self.defaults.push((record, position, file, value));
                    }
                }
                None => self.report(&rules::DUPLICATE, file, *span, format!("the id {id} is used twice")),
            }
        }
    }

    /// Adds a method's result to its reply, as the field `success` with the id 0.
    pub(super) fn add_success(&mut self, file: usize, reply: TypeId, returns: &TypeName) {
        let kind = self.kind(file, returns);
        let location = self.at(file, returns.name.span);
        self.add_field(
            reply,
            RecordField {
                id: 0,
                name: "success".into(),
                requiredness: Requiredness::Optional,
                kind,
                default: None,
                location,
            },
        );
    }
}
