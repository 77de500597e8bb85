//! Reads the declarations of records, enums, fixeds and messages.

use super::tokens::TokenKind;
use super::types::{LOGICAL_KEYWORDS, WrittenType};
use super::{Fault, Reader, Stop, member, object, string};
use crate::format::avro::model::Primitive;
use crate::format::avro::rules::validity as rules;
use crate::model::Span;
use crate::model::json::{Json, Member, Value};
use crate::model::words::last_segment;

/// The attributes in JSON that no annotation may set, for each kind of declaration.
const RESERVED_ON_TYPES: [&str; 8] = ["type", "name", "doc", "fields", "symbols", "size", "items", "values"];
const RESERVED_ON_FIELDS: [&str; 4] = ["type", "name", "doc", "default"];
const RESERVED_ON_MESSAGES: [&str; 5] = ["doc", "request", "response", "errors", "one-way"];

/// What stands in front of a declaration's keyword or result type.
pub struct Preamble {
    pub start: Span,
    pub doc: Option<Member>,
    pub annotations: Vec<Member>,
}

/// The start of a field's declaration, which all the names after it share.
#[derive(Clone)]
struct FieldStart {
    span: Span,
    doc: Option<Member>,
    kind: WrittenType,
}

impl Reader<'_> {
    pub(super) fn preamble(&mut self) -> Result<Preamble, Stop> {
        Ok(Preamble { start: self.peek(0).span, doc: self.doc(), annotations: self.annotations()? })
    }

    /// Returns whether a record, an enum or a fixed is declared next. A message may return a type that is named like
    /// their keywords.
    pub(super) fn is_at_named_type(&self) -> bool {
        let has_parameters = self.peek_text(2) == "(" && self.peek(3).kind != TokenKind::Number;
        matches!(self.peek_text(0), "record" | "error" | "enum" | "fixed") && !has_parameters
    }

    pub(super) fn named_type(&mut self, Preamble { start, doc, annotations }: Preamble) -> Result<Json, Stop> {
        let keyword = self.peek_text(0);
        let mut members = vec![member("type", string(keyword, self.advance()))];
        members.push(member("name", self.declared_name()?));
        members.extend(doc);
        let mut annotations = self.without_reserved(annotations, &RESERVED_ON_TYPES);
        match keyword {
            "fixed" => members.push(self.size()?),
            "enum" => {
                annotations = self.without_reserved(annotations, &["default"]);
                members.push(self.symbols()?);
                members.extend(self.default_symbol()?);
            }
            _ => members.push(self.fields()?),
        }
        self.add_annotations(&mut members, annotations);
        Ok(object(members, self.since(start)))
    }

    /// Reads the name of a type or a protocol. Java refuses the keywords of types there, even in backticks.
    pub(super) fn declared_name(&mut self) -> Result<Json, Stop> {
        let name = self.name("a name")?;
        let short = last_segment(name.as_str().unwrap_or_default());
        // Java's list of forbidden names misspells this one.
        let is_keyword =
            LOGICAL_KEYWORDS.iter().any(|(keyword, ..)| *keyword == short) && short != "local_timestamp_ms";
        if is_keyword || Primitive::named(short).is_some() {
            let message = format!("`{short}` is the keyword of a type");
            self.faults.push(Fault::new(&rules::INVALID_NAME, name.span, message, "choose another name"));
        }
        Ok(name)
    }

    fn size(&mut self) -> Result<Member, Stop> {
        self.expect("(")?;
        let size = self.integer("a size")?;
        self.expect(")")?;
        self.expect(";")?;
        Ok(member("size", size))
    }

    fn symbols(&mut self) -> Result<Member, Stop> {
        let start = self.peek(0).span;
        self.expect("{")?;
        // Java drops the annotations of a symbol.
        let symbols = self.list_until("}", |reader| reader.annotations().and_then(|_| reader.name("a symbol")))?;
        Ok(member("symbols", Json { span: self.since(start), ..Json::array(symbols) }))
    }

    fn default_symbol(&mut self) -> Result<Option<Member>, Stop> {
        if !self.eat("=") {
            return Ok(None);
        }
        let symbol = self.name("a symbol without quotes")?;
        self.expect(";")?;
        Ok(Some(member("default", symbol)))
    }

    fn fields(&mut self) -> Result<Member, Stop> {
        let start = self.peek(0).span;
        self.expect("{")?;
        let mut fields = Vec::new();
        while !self.eat("}") {
            if self.peek(0).kind == TokenKind::End {
                return Err(self.expected("a field or `}`"));
            }
            self.field_declaration(&mut fields)?;
        }
        Ok(member("fields", Json { span: self.since(start), ..Json::array(fields) }))
    }

    /// Reads a type and all the fields that are declared with it, as in `int x, y;`.
    fn field_declaration(&mut self, fields: &mut Vec<Json>) -> Result<(), Stop> {
        let with_doc = self.peek(0).doc.unwrap_or(self.peek(0).span);
        let mut start = self.field_start()?;
        let shared = self.since(with_doc);
        fields.push(self.field(start.clone())?);
        while self.eat(",") {
            self.copied_bytes.spend(shared.end() - shared.start()).ok_or(Stop::TooManyCopies)?;
            start.span = self.peek(0).span;
            fields.push(self.field(start.clone())?);
        }
        self.expect(";")
    }

    fn field_start(&mut self) -> Result<FieldStart, Stop> {
        Ok(FieldStart { span: self.peek(0).span, doc: self.doc(), kind: self.annotated_type()? })
    }

    /// Reads the name of a field or a parameter, with its annotations and its default.
    fn field(&mut self, start: FieldStart) -> Result<Json, Stop> {
        let doc = self.doc().or(start.doc);
        let annotations = self.annotations()?;
        let name = self.name("the name of the field")?;
        let default = if self.eat("=") { Some(self.value()?) } else { None };
        let mut members = vec![member("name", name), member("type", start.kind.into_json(default.as_ref()))];
        members.extend(doc);
        members.extend(default.map(|default| member("default", default)));
        members.extend(self.without_reserved(annotations, &RESERVED_ON_FIELDS));
        Ok(object(members, self.since(start.span)))
    }

    /// Reads a message, as a member of a protocol's `messages`.
    pub(super) fn message(&mut self, Preamble { start, doc, annotations }: Preamble) -> Result<Member, Stop> {
        let response = if self.peek_text(0) == "void" {
            string("null", self.advance())
        } else {
            let written = self.plain_type()?;
            // Java 1.12 takes the message's annotations for the result's.
            self.refuse_annotated_name(&written, &annotations);
            written.into_json(None)
        };
        let name = self.name("the name of a message")?;
        let opening = self.peek(0).span;
        self.expect("(")?;
        let parameters = self.list_until(")", |reader| reader.field_start().and_then(|start| reader.field(start)))?;
        let request = Json { span: self.since(opening), ..Json::array(parameters) };
        let mut members = vec![member("request", request), member("response", response)];
        let next = self.peek(0).span;
        if self.eat("oneway") {
            members.push(member("one-way", Json { span: next, value: Value::Bool(true) }));
        } else if self.eat("throws") {
            let errors = self.separated(|reader| reader.name("the name of an error"))?;
            members.push(member("errors", Json { span: self.since(next), ..Json::array(errors) }));
        }
        self.expect(";")?;
        members.extend(doc);
        members.extend(self.without_reserved(annotations, &RESERVED_ON_MESSAGES));
        let key = name.as_str().unwrap_or_default().into();
        Ok(Member { key, key_span: name.span, value: object(members, self.since(start)) })
    }
}
