//! Writes schemas and protocols as JSON that needs no other file, laid out as Java writes it. Each named type is
//! written out at its first use.

use super::imports;
use super::model::{AvroSchema, Body, Field, Named, Primitive, Shape, Type, attribute};
use super::protocol::{Message, Protocol};
use crate::format::Bundle;
use crate::format::capabilities::GeneratedSchema;
use crate::format::effort::Allowance;
use crate::model::json::{Json, Member, Value, quote};
use crate::model::words::{qualifier, qualify};
use crate::model::{HashSet, MAX_DEPTH, MAX_FILE_BYTES};
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;

/// Each generated schema repeats the types that it uses, so their sum can be far larger than the file.
const MAX_GENERATED_BYTES: usize = 8 * MAX_FILE_BYTES;

/// The members of an object that is being written.
type Members<'a> = Vec<(&'a str, Json)>;

/// Returns the whole file: its main schema, or else its protocol, or else the list of its types.
pub fn whole_file(bundle: &Bundle, schema: &AvroSchema) -> Result<String> {
    if schema.file.has_main() {
        return one_schema(schema, &schema.file.root);
    }
    let imported = imports::follow(bundle);
    let types = imported.types.iter().map(|named| &**named);
    let mut writer = Writer::new(schema);
    let json = match schema.file.protocol() {
        Some(protocol) => writer.protocol(protocol, types)?,
        None => writer.definitions(types, "")?,
    };
    Ok(indented(&json))
}

/// Returns the main schema, or else a schema for each type that the file itself declares.
pub fn generate(schema: &AvroSchema) -> Result<Vec<GeneratedSchema>> {
    let file = &schema.file;
    if file.has_main() {
        return Ok(vec![generate_root(schema)?]);
    }
    let mut allowance = Allowance(MAX_GENERATED_BYTES);
    let mut generated = Vec::new();
    for named in file.types_in_order() {
        let text = one_schema(schema, &named.as_type())?;
        allowance.spend(text.len()).with_context(|| {
            let limit = MAX_GENERATED_BYTES >> 20;
            format!("{}: its schemas pass the limit of {limit} MiB; name one with `schema`", file.source.name)
        })?;
        generated.push(GeneratedSchema { name: named.name.clone(), text });
    }
    Ok(generated)
}

/// Returns the schema of the root. One without a name is called after its file.
pub fn generate_root(schema: &AvroSchema) -> Result<GeneratedSchema> {
    let file = &schema.file;
    let name = match schema.named(&file.root) {
        Some(named) => named.name.clone(),
        None => Path::new(&file.source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    Ok(GeneratedSchema { name, text: one_schema(schema, &file.root)? })
}

fn one_schema(schema: &AvroSchema, root: &Type) -> Result<String> {
    Ok(indented(&Writer::new(schema).kind(root, "", 0)?))
}

struct Writer<'a> {
    schema: &'a AvroSchema,
    written: HashSet<&'a str>,
}

impl<'a> Writer<'a> {
    fn new(schema: &'a AvroSchema) -> Self {
        Self { schema, written: HashSet::default() }
    }

    fn protocol(&mut self, protocol: &'a Protocol, types: impl Iterator<Item = &'a Named>) -> Result<Json> {
        let (namespace, name) = protocol.name.rsplit_once('.').unwrap_or(("", &protocol.name));
        let mut members = vec![("protocol", Json::string(name))];
        if !namespace.is_empty() {
            members.push(("namespace", Json::string(namespace)));
        }
        members.extend(doc(&protocol.attributes).into_iter().chain(properties(&protocol.attributes)));
        members.push(("types", self.definitions(types, namespace)?));
        let mut messages = Vec::new();
        for (name, message) in self.schema.messages.iter() {
            messages.push((&**name, self.message(message, namespace)?));
        }
        members.push(("messages", Json::object(messages)));
        Ok(Json::object(members))
    }

    /// Lists the types, less those that an earlier one holds.
    fn definitions(&mut self, types: impl Iterator<Item = &'a Named>, namespace: &str) -> Result<Json> {
        let mut definitions = Vec::new();
        for named in types {
            if self.written.insert(&named.name) {
                definitions.push(self.definition(named, namespace, 0)?);
            }
        }
        Ok(Json::array(definitions))
    }

    fn message(&mut self, message: &'a Message, namespace: &str) -> Result<Json> {
        let mut members: Members =
            doc(&message.attributes).into_iter().chain(properties(&message.attributes)).collect();
        members.push(("request", self.fields(message.request.fields(), namespace, 0)?));
        members.push(("response", self.kind(&message.response, namespace, 0)?));
        if !message.declared_errors().is_empty() {
            members.push(("errors", self.branches(message.declared_errors(), namespace, 0)?));
        }
        if message.is_one_way {
            members.push(("one-way", Value::Bool(true).into()));
        }
        Ok(Json::object(members))
    }

    fn kind(&mut self, kind: &'a Type, namespace: &str, depth: usize) -> Result<Json> {
        let file = &self.schema.file.source.name;
        ensure!(depth <= MAX_DEPTH, "{file}: written out, its types nest deeper than the limit of {MAX_DEPTH} levels");
        let mut members = vec![("type", Json::string(kind.name()))];
        match self.schema.shape(kind) {
            Shape::Primitive(primitive) if kind.attributes.is_empty() => return Ok(Json::string(primitive.name())),
            Shape::Primitive(_) => {}
            Shape::Array(items) => members.push(("items", self.kind(items, namespace, depth + 1)?)),
            Shape::Map(values) => members.push(("values", self.kind(values, namespace, depth + 1)?)),
            Shape::Union(branches) => return self.branches(branches, namespace, depth + 1),
            Shape::Named(named) if self.written.insert(&named.name) => return self.definition(named, namespace, depth),
            Shape::Named(named) => return Ok(self.reference(named, namespace)),
            Shape::Unknown => bail!("{file}: `{}` cannot be written out, since no file here defines it", kind.name()),
        }
        members.extend(doc(&kind.attributes).into_iter().chain(properties(&kind.attributes)));
        Ok(Json::object(members))
    }

    fn branches(&mut self, branches: &'a [Type], namespace: &str, depth: usize) -> Result<Json> {
        branches.iter().map(|branch| self.kind(branch, namespace, depth)).collect::<Result<Vec<_>>>().map(Json::array)
    }

    /// Returns the shortest name that means the type within `namespace`.
    fn reference(&self, named: &Named, namespace: &str) -> Json {
        let is_this_type = |name: &str| self.schema.names.get(name).is_none_or(|found| found.name == named.name);
        if named.name.contains('.') || is_this_type(&qualify(namespace, &named.name)) {
            let short = named.short_name();
            let can_be_short = qualifier(&named.name) == namespace && Primitive::named(short).is_none();
            return Json::string(if can_be_short { short } else { &named.name });
        }
        Json::string(format!(".{}", named.name))
    }

    fn definition(&mut self, named: &'a Named, outer_namespace: &str, depth: usize) -> Result<Json> {
        let namespace = qualifier(&named.name);
        let keyword = if named.is_error() { "error" } else { named.keyword() };
        let mut members = vec![("type", Json::string(keyword)), ("name", Json::string(named.short_name()))];
        if namespace != outer_namespace {
            members.push(("namespace", Json::string(namespace)));
        }
        members.extend(doc(&named.attributes));
        match &named.body {
            Body::Record { fields, .. } => members.push(("fields", self.fields(fields, namespace, depth + 1)?)),
            Body::Enum { symbols, default } => {
                members.push(("symbols", Json::array(symbols.iter().map(|symbol| Json::string(&*symbol.name)))));
                members.extend(default.iter().map(|symbol| ("default", Json::string(&*symbol.name))));
            }
            Body::Fixed { size } => members.push(("size", Json::number(size))),
        }
        members.extend(properties(&named.attributes));
        members.extend(aliases(&named.aliases, namespace));
        Ok(Json::object(members))
    }

    fn fields(&mut self, fields: &'a [Field], namespace: &str, depth: usize) -> Result<Json> {
        let mut written = Vec::new();
        for field in fields {
            let kind = self.kind(&field.kind, namespace, depth)?;
            let mut members = vec![("name", Json::string(&*field.name)), ("type", kind)];
            members.extend(doc(&field.attributes));
            members.extend(field.default.iter().map(|default| ("default", default.clone())));
            members.extend(aliases(&field.aliases, ""));
            members.extend(properties(&field.attributes));
            written.push(Json::object(members));
        }
        Ok(Json::array(written))
    }
}

fn doc(attributes: &[Member]) -> Option<(&str, Json)> {
    Some(("doc", attribute(attributes, "doc")?.value.clone()))
}

fn properties(attributes: &[Member]) -> impl Iterator<Item = (&str, Json)> {
    attributes.iter().filter(|member| &*member.key != "doc").map(|member| (&*member.key, member.value.clone()))
}

/// Writes aliases as they must be spelt within `namespace`, where one without a namespace needs a leading dot.
fn aliases(full_names: &[String], namespace: &str) -> Option<(&'static str, Json)> {
    let spelt = |alias: &String| match alias.rsplit_once('.') {
        Some((own, short)) if own == namespace && !own.is_empty() => Json::string(short),
        None if !namespace.is_empty() => Json::string(format!(".{alias}")),
        _ => Json::string(alias.as_str()),
    };
    (!full_names.is_empty()).then(|| ("aliases", Json::array(full_names.iter().map(spelt))))
}

/// Writes JSON over several lines. serde_json would not keep the digits of numbers.
fn indented(json: &Json) -> String {
    let mut out = String::new();
    write_indented(json, 0, &mut out);
    out + "\n"
}

fn write_indented(json: &Json, level: usize, out: &mut String) {
    let (brackets, children): (_, Vec<(Option<&str>, &Json)>) = match &json.value {
        Value::Array(items) if items.iter().any(|item| item.child(0).is_some()) => {
            (['[', ']'], items.iter().map(|item| (None, item)).collect())
        }
        Value::Object(members) if !members.is_empty() => {
            (['{', '}'], members.iter().map(|member| (Some(&*member.key), &member.value)).collect())
        }
        _ => return out.push_str(&json.to_string()),
    };
    out.push(brackets[0]);
    for (index, (key, child)) in children.into_iter().enumerate() {
        out.push_str(if index == 0 { "\n" } else { ",\n" });
        out.push_str(&"  ".repeat(level + 1));
        if let Some(key) = key {
            out.extend([&quote(key), ": "]);
        }
        write_indented(child, level + 1, out);
    }
    out.extend(["\n", &"  ".repeat(level)]);
    out.push(brackets[1]);
}
