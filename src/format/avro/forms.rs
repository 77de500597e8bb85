//! Prints a schema's normalized, canonical and parsing forms. Hashes depend on every byte printed here;
//! `docs/hashes.md` specifies them.

use super::model::{AvroSchema, Body, Field, Named, Shape, Type};
use super::protocol::{Message, Protocol};
use crate::format::Form;
use crate::model::json::{Member, quote};
use crate::model::words::{qualifier, qualify};
use crate::model::{HashSet, MAX_DEPTH};
use anyhow::{Result, ensure};
use std::sync::Arc;

pub fn print(schema: &AvroSchema, form: Form) -> Result<String> {
    let inlines = |named: &Named| form == Form::Parsing || Arc::ptr_eq(&named.source, &schema.file.source);
    let mut printer = Printer::new(schema, form, &inlines);
    match schema.file.protocol() {
        Some(protocol) => printer.protocol(protocol)?,
        None if schema.file.has_main() => printer.main_schema()?,
        None => printer.remaining_types("")?,
    }
    Ok(printer.out)
}

/// Prints the normalized form with the types of other files written out, for a reader that has no other file.
pub fn self_contained(schema: &AvroSchema) -> Result<String> {
    let mut printer = Printer::new(schema, Form::Normalized, &|_| true);
    printer.kind(&schema.file.root, "", 0).map(|()| printer.out)
}

/// Returns whether two files define one name alike. The types that it uses are compared separately.
pub fn same_definition(schema: &AvroSchema, first: &Named, second: &Named) -> bool {
    let text = |named| {
        let mut printer = Printer::new(schema, Form::Parsing, &|_| false);
        printer.definition(named, "", 0).ok().map(|()| printer.out)
    };
    text(first) == text(second)
}

struct Printer<'a> {
    schema: &'a AvroSchema,
    form: Form,
    /// Which named types are written out at their first use.
    inlines: &'a dyn Fn(&Named) -> bool,
    written: HashSet<&'a str>,
    out: String,
}

impl<'a> Printer<'a> {
    fn new(schema: &'a AvroSchema, form: Form, inlines: &'a dyn Fn(&Named) -> bool) -> Self {
        Self { schema, form, inlines, written: HashSet::default(), out: String::new() }
    }

    fn push<const N: usize>(&mut self, parts: [&str; N]) {
        self.out.extend(parts);
    }

    /// Prints the main schema. IDL may also declare types that it does not use, and a hash must cover those.
    fn main_schema(&mut self) -> Result<()> {
        let file = &*self.schema.file;
        self.kind(&file.root, "", 0)?;
        let is_complete = || file.types.iter().all(|named| self.written.contains(&*named.name));
        if file.has_declarations() && self.form != Form::Parsing && !is_complete() {
            self.out.insert_str(0, "{\"schema\":");
            self.push([",\"types\":"]);
            self.remaining_types("")?;
            self.push(["}"]);
        }
        Ok(())
    }

    /// Lists the file's types by name, less those that have been written out within another.
    fn remaining_types(&mut self, namespace: &str) -> Result<()> {
        let mut types: Vec<&Named> = self.schema.file.types.iter().map(|named| &**named).collect();
        types.sort_by_key(|named| &named.name);
        self.push(["["]);
        for named in types {
            if self.written.insert(&named.name) {
                self.push([if self.out.ends_with('[') { "" } else { "," }]);
                self.definition(named, namespace, 0)?;
            }
        }
        self.push(["]"]);
        Ok(())
    }

    fn protocol(&mut self, protocol: &'a Protocol) -> Result<()> {
        let namespace = qualifier(&protocol.name);
        self.push(["{\"protocol\":", &quote(&protocol.name), ",\"types\":"]);
        self.remaining_types(namespace)?;
        // Which of two messages of one name counts depends on the order of the imports, so all that count are listed.
        self.push([",\"messages\":{"]);
        for (index, (name, message)) in self.schema.messages.iter().enumerate() {
            self.push([if index == 0 { "" } else { "," }, &quote(name), ":"]);
            self.message(message, namespace)?;
        }
        self.push(["}"]);
        self.close(&protocol.attributes);
        Ok(())
    }

    fn message(&mut self, message: &'a Message, namespace: &str) -> Result<()> {
        self.push(["{\"request\":"]);
        self.fields(message.request.fields(), namespace, 0)?;
        self.push([",\"response\":"]);
        self.kind(&message.response, namespace, 0)?;
        if !message.declared_errors().is_empty() {
            self.push([",\"errors\":"]);
            self.list(message.declared_errors(), |this, error| this.kind(error, namespace, 0))?;
        }
        if message.is_one_way {
            self.push([",\"one-way\":true"]);
        }
        self.close(&message.attributes);
        Ok(())
    }

    fn fields(&mut self, fields: &'a [Field], namespace: &str, depth: usize) -> Result<()> {
        let mut fields: Vec<&Field> = fields.iter().collect();
        if self.form == Form::Canonical {
            fields.sort_by_key(|field| &field.name);
        }
        self.list(fields, |this, field| this.field(field, namespace, depth))
    }

    fn kind(&mut self, kind: &'a Type, namespace: &str, depth: usize) -> Result<()> {
        let file = &self.schema.file.source.name;
        ensure!(depth <= MAX_DEPTH, "{file}: written out, its types nest deeper than the limit of {MAX_DEPTH} levels");
        let name = match self.schema.shape(kind) {
            Shape::Array(inner) | Shape::Map(inner) => {
                let key = if kind.name() == "array" { "items" } else { "values" };
                self.push(["{\"type\":\"", kind.name(), "\",\"", key, "\":"]);
                self.kind(inner, namespace, depth + 1)?;
                self.close(&kind.attributes);
                return Ok(());
            }
            Shape::Union(branches) => {
                return self.list(branches, |this, branch| this.kind(branch, namespace, depth + 1));
            }
            Shape::Named(named) if (self.inlines)(named) && self.written.insert(&named.name) => {
                return self.definition(named, namespace, depth);
            }
            Shape::Named(named) => self.reference(named, namespace),
            Shape::Primitive(_) | Shape::Unknown => quote(kind.name()),
        };
        // Attributes on a use of a named type mean nothing to any reader.
        if self.form == Form::Parsing
            || kind.attributes.is_empty()
            || matches!(self.schema.shape(kind), Shape::Named(_))
        {
            self.push([&name]);
        } else {
            self.push(["{\"type\":", &name]);
            self.close(&kind.attributes);
        }
        Ok(())
    }

    /// Returns the quoted name by which to refer to a type. A name without a namespace needs a leading dot if the
    /// surrounding namespace has a type of that name.
    fn reference(&self, named: &Named, namespace: &str) -> String {
        let shadow =
            (!named.name.contains('.')).then(|| self.schema.names.get(&qualify(namespace, &named.name))).flatten();
        let is_shadowed = self.form != Form::Parsing && shadow.is_some_and(|shadow| shadow.name != named.name);
        quote(&[if is_shadowed { "." } else { "" }, &named.name].concat())
    }

    fn definition(&mut self, named: &'a Named, outer_namespace: &str, depth: usize) -> Result<()> {
        let keeps_attributes = self.form != Form::Parsing;
        let namespace = qualifier(&named.name);
        self.push(["{\"name\":", &quote(&named.name)]);
        if keeps_attributes && namespace.is_empty() && !outer_namespace.is_empty() {
            self.push([",\"namespace\":\"\""]);
        }
        let is_error = keeps_attributes && named.is_error();
        self.push([",\"type\":\"", if is_error { "error" } else { named.keyword() }, "\""]);
        match &named.body {
            Body::Record { fields, .. } => {
                self.push([",\"fields\":"]);
                self.fields(fields, namespace, depth + 1)?;
            }
            Body::Enum { symbols, default } => {
                self.strings("symbols", symbols.iter().map(|symbol| symbol.name.to_string()));
                if let Some(default) = default.as_ref().filter(|_| keeps_attributes) {
                    self.push([",\"default\":", &quote(&default.name)]);
                }
            }
            Body::Fixed { size } => self.push([",\"size\":", &size.to_string()]),
        }
        if keeps_attributes && !named.aliases.is_empty() {
            let dot = |alias: &str| if alias.contains('.') || namespace.is_empty() { "" } else { "." };
            self.strings("aliases", named.aliases.iter().map(|alias| [dot(alias), alias].concat()));
        }
        self.close(&named.attributes);
        Ok(())
    }

    fn field(&mut self, field: &'a Field, namespace: &str, depth: usize) -> Result<()> {
        self.push(["{\"name\":", &quote(&field.name), ",\"type\":"]);
        self.kind(&field.kind, namespace, depth)?;
        if self.form != Form::Parsing {
            if let Some(default) = &field.default {
                self.push([",\"default\":", &default.normal()]);
            }
            if !field.aliases.is_empty() {
                self.strings("aliases", field.aliases.iter().cloned());
            }
        }
        self.close(&field.attributes);
        Ok(())
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut each: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.push(["["]);
        for (index, item) in items.into_iter().enumerate() {
            self.push([if index == 0 { "" } else { "," }]);
            each(self, item)?;
        }
        self.push(["]"]);
        Ok(())
    }

    fn strings(&mut self, key: &str, items: impl Iterator<Item = String>) {
        let items: Vec<String> = items.map(|item| quote(&item)).collect();
        self.push([",\"", key, "\":[", &items.join(","), "]"]);
    }

    /// Ends an object with its remaining attributes, sorted by key.
    fn close(&mut self, attributes: &[Member]) {
        if self.form != Form::Parsing {
            let mut sorted: Vec<&Member> = attributes.iter().collect();
            sorted.sort_by_key(|member| &member.key);
            for member in sorted {
                self.push([",", &quote(&member.key), ":", &member.value.normal()]);
            }
        }
        self.push(["}"]);
    }
}
