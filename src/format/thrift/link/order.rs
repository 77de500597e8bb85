//! Checks the order of declarations. The compiler reads a file from the top, so some names must be declared before they
//! are used.

use super::{Linker, Namespace, rules};
use crate::format::thrift::syntax::tree::{Body, Constant, Field, Literal, TypeName};
use crate::model::Span;
use crate::model::words::qualifier;

/// A name, where it is used, and the namespace to look it up in.
type Use<'a> = (&'a str, Span, Namespace);

impl Linker<'_> {
    pub(super) fn check_order(&mut self) {
        for (position, definition) in self.definitions(0).iter().enumerate() {
            for (name, span, namespace) in early_uses(&definition.body) {
                if self.find(0, name, namespace).is_some_and(|(file, declared)| file == 0 && declared > position) {
                    let message = format!("`{name}` is used before its declaration, which Apache's compiler refuses");
                    self.report(&rules::DECLARED_LATER, 0, span, message);
                }
            }
        }
    }
}

/// Returns the names that the compiler looks up at once. It leaves the other types for later.
fn early_uses(body: &Body) -> Vec<Use<'_>> {
    let mut uses = Vec::new();
    match body {
        Body::Const(kind, value) => typed_value(kind, value, &mut uses),
        Body::Record(_, fields) => defaults(fields, &mut uses),
        Body::Service(parent, methods) => {
            if let Some(parent) = parent {
                uses.push((&*parent.text, parent.span, Namespace::Types));
            }
            for method in methods {
                defaults(&method.arguments, &mut uses);
                uses.extend(
                    method
                        .throws
                        .iter()
                        .map(|thrown| (&*thrown.kind.name.text, thrown.kind.name.span, Namespace::Types)),
                );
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
        if let Some(value) = &field.default {
            typed_value(&field.kind, value, uses);
        }
    }
}

/// Collects the names that a value and its type use.
fn typed_value<'a>(kind: &'a TypeName, value: &'a Constant, uses: &mut Vec<Use<'a>>) {
    let own = &*kind.name.text;
    uses.push((own, kind.name.span, Namespace::Types));
    let first = kind.arguments.first().unwrap_or(kind);
    let last = kind.arguments.last().unwrap_or(kind);
    match &value.literal {
        Literal::Name(name) if qualifier(name) == own => {}
        Literal::Name(name) => {
            uses.extend([(&**name, value.span, Namespace::Constants), (qualifier(name), value.span, Namespace::Types)])
        }
        Literal::List(items) => {
            for item in items {
                typed_value(first, item, uses);
            }
        }
        Literal::Map(entries) => {
            for (key, value) in entries {
                typed_value(first, key, uses);
                typed_value(last, value, uses);
            }
        }
        Literal::Integer(_) | Literal::Double(_) | Literal::Text(_) => {}
    }
}
