//! The compiler reads a file from the top, so some names must be declared before they are used.

use super::{Linker, rules};
use crate::format::thrift::syntax::tree::{Body, Constant, Field, Literal, TypeName};
use crate::model::Span;
use crate::model::words::qualifier;

/// A name where it is used, and whether it is a constant's.
type Use<'a> = (&'a str, Span, bool);

impl Linker<'_> {
    pub(super) fn check_order(&mut self) {
        for (position, definition) in self.definitions(0).iter().enumerate() {
            for (name, span, is_constant) in early_uses(&definition.body) {
                if self.find(0, name, is_constant).is_some_and(|(file, declared)| file == 0 && declared > position) {
                    let message = format!("`{name}` is used before its declaration, which Apache's compiler refuses");
                    self.report(&rules::DECLARED_LATER, 0, span, message);
                }
            }
        }
    }
}

/// The names that the compiler looks up at once. It leaves the other types for later.
fn early_uses(body: &Body) -> Vec<Use<'_>> {
    let mut uses = Vec::new();
    match body {
        Body::Const(kind, value) => typed_value(kind, value, &mut uses),
        Body::Record(_, fields) => defaults(fields, &mut uses),
        Body::Service(parent, methods) => {
            uses.extend(parent.iter().map(|parent| (&*parent.text, parent.span, false)));
            for method in methods {
                defaults(&method.arguments, &mut uses);
                uses.extend(method.throws.iter().map(|thrown| (&*thrown.kind.name.text, thrown.kind.name.span, false)));
            }
        }
        Body::Typedef(_) | Body::Enum(_) => {}
    }
    uses.sort_by_key(|(_, span, _)| *span);
    uses.dedup_by_key(|(name, span, _)| (name.len(), *span));
    uses
}

fn defaults<'a>(fields: &'a [Field], uses: &mut Vec<Use<'a>>) {
    for field in fields {
        field.default.iter().for_each(|value| typed_value(&field.kind, value, uses));
    }
}

fn typed_value<'a>(kind: &'a TypeName, value: &'a Constant, uses: &mut Vec<Use<'a>>) {
    let own = &*kind.name.text;
    uses.push((own, kind.name.span, false));
    let (first, last) = (kind.arguments.first().unwrap_or(kind), kind.arguments.last().unwrap_or(kind));
    match &value.literal {
        Literal::Name(name) if qualifier(name) == own => {}
        Literal::Name(name) => uses.extend([(&**name, value.span, true), (qualifier(name), value.span, false)]),
        Literal::List(items) => items.iter().for_each(|item| typed_value(first, item, uses)),
        Literal::Map(entries) => {
            for (key, value) in entries {
                typed_value(first, key, uses);
                typed_value(last, value, uses);
            }
        }
        Literal::Integer(_) | Literal::Double(_) | Literal::Text(_) => {}
    }
}
