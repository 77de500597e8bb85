//! Prints a schema's normalized, canonical and parsing forms. Hashes depend on every byte printed here;
//! `docs/hashes.md` specifies them.

use super::model::{AvroSchema, Body, Field, Named, Shape, Type};
use crate::format::Form;
use crate::model::json::{Member, quote};
use crate::model::words::{qualifier, qualify};
use crate::model::{HashSet, MAX_DEPTH};
use anyhow::{Result, ensure};
use std::sync::Arc;

pub fn print(schema: &AvroSchema, form: Form) -> Result<String> {
    let inlines = |named: &Named| form == Form::Parsing || Arc::ptr_eq(&named.source, &schema.file.source);
    let mut printer = Printer::new(schema, form, &inlines);
    printer.kind(&schema.file.root, "", 0)?;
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
        let is_error = keeps_attributes && matches!(named.body, Body::Record { is_error: true, .. });
        self.push([",\"type\":\"", if is_error { "error" } else { named.keyword() }, "\""]);
        match &named.body {
            Body::Record { fields, .. } => {
                let mut fields: Vec<&Field> = fields.iter().collect();
                if self.form == Form::Canonical {
                    fields.sort_by_key(|field| &field.name);
                }
                self.push([",\"fields\":"]);
                self.list(fields, |this, field| this.field(field, namespace, depth + 1))?;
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
