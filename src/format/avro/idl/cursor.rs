//! Steps through the tokens, and reads the small parts that all declarations share: names, values and annotations.

use super::tokens::{Token, TokenKind};
use super::{Fault, Reader, Stop, literals, member};
use crate::format::avro::rules::validity as rules;
use crate::format::json_text::keep_last;
use crate::model::json::{Json, Member, Value};
use crate::model::words::shorten;
use crate::model::{MAX_DEPTH, Span};

impl<'a> Reader<'a> {
    /// Returns the token that is `ahead` places after the next one.
    pub(super) fn peek(&self, ahead: usize) -> Token {
        self.tokens[(self.position + ahead).min(self.tokens.len() - 1)]
    }

    pub(super) fn peek_text(&self, ahead: usize) -> &'a str {
        self.text_of(self.peek(ahead).span)
    }

    fn text_of(&self, span: Span) -> &'a str {
        &self.text[span.start()..span.end()]
    }

    pub(super) fn advance(&mut self) -> Span {
        let span = self.peek(0).span;
        self.position += 1;
        span
    }

    /// Returns the span from `start` to the end of the last token that was read.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.tokens[self.position - 1].span)
    }

    /// Reads the next token if it is this keyword or punctuation.
    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_next = self.peek_text(0) == text;
        self.position += usize::from(is_next);
        is_next
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<(), Stop> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn expected(&self, what: &str) -> Stop {
        let found = match self.peek_text(0) {
            "" => "the end of the file".to_owned(),
            text => format!("`{}`", shorten(text, 30)),
        };
        Stop::syntax(self.peek(0).span, format!("expected {what}, found {found}"), "correct the IDL at this place")
    }

    /// Reads items with commas between them. There is at least one.
    pub(super) fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T, Stop>) -> Result<Vec<T>, Stop> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads any number of items with commas between them, and then the closing bracket.
    pub(super) fn list_until<T>(
        &mut self,
        close: &str,
        item: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<Vec<T>, Stop> {
        let items = if self.peek_text(0) == close { Vec::new() } else { self.separated(item)? };
        if self.eat(close) { Ok(items) } else { Err(self.expected(&format!("`,` or `{close}`"))) }
    }

    /// Reads something that can hold more of its kind, within the limit on nesting.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        if self.depth > MAX_DEPTH {
            return Err(Stop::TooDeep);
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads a name as a JSON string. Any keyword can be a name.
    pub(super) fn name(&mut self, what: &str) -> Result<Json, Stop> {
        if self.peek(0).kind != TokenKind::Word {
            return Err(self.expected(what));
        }
        let name = self.peek_text(0).replace('`', "");
        Ok(Json { span: self.advance(), value: Value::String(name.into()) })
    }

    pub(super) fn string(&mut self, what: &str) -> Result<(String, Span), Stop> {
        if self.peek(0).kind != TokenKind::String {
            return Err(self.expected(what));
        }
        let text = literals::string(self.peek_text(0));
        let span = self.advance();
        let text =
            text.ok_or_else(|| Stop::syntax(span, "the string has an unknown escape", "write `\\` as `\\\\`"))?;
        Ok((text, span))
    }

    /// Reads a size, a precision or a scale.
    pub(super) fn integer(&mut self, what: &str) -> Result<Json, Stop> {
        let number = literals::integer(self.peek_text(0)).ok_or_else(|| self.expected(what))?;
        Ok(Json { span: self.advance(), ..Json::number(number) })
    }

    /// Returns the doc comment in front of the next token, as a `doc` attribute.
    pub(super) fn doc(&self) -> Option<Member> {
        let span = self.peek(0).doc?;
        Some(member("doc", Json { span, ..Json::string(literals::doc(self.text_of(span))) }))
    }

    /// Reads a default or the value of an annotation.
    pub(super) fn value(&mut self) -> Result<Json, Stop> {
        let Token { kind, span: start, .. } = self.peek(0);
        let value = if kind == TokenKind::String {
            Value::String(self.string("a value")?.0.into())
        } else if kind == TokenKind::Number {
            let number = literals::number(self.peek_text(0));
            let number = number.ok_or_else(|| self.expected("a number that fits a long or a double"))?;
            self.advance();
            number
        } else if self.eat("[") {
            Value::Array(self.nested(|reader| reader.list_until("]", Self::value))?)
        } else if self.eat("{") {
            let members = self.nested(|reader| reader.list_until("}", Self::object_member))?;
            Value::Object(self.without_repeats(members))
        } else if self.eat("null") {
            Value::Null
        } else if self.eat("true") {
            Value::Bool(true)
        } else if self.eat("false") {
            Value::Bool(false)
        } else if kind == TokenKind::Word {
            let word = shorten(self.peek_text(0), 30);
            let fix = format!("put a symbol or a text in quotes: \"{word}\"");
            return Err(Stop::syntax(start, format!("expected a value, found `{word}`"), &fix));
        } else {
            return Err(self.expected("a value"));
        };
        Ok(Json { span: self.since(start), value })
    }

    fn object_member(&mut self) -> Result<Member, Stop> {
        let (key, key_span) = self.string("a key in double quotes")?;
        self.expect(":")?;
        Ok(Member { key: key.into(), key_span, value: self.value()? })
    }

    /// Reads any number of `@name(value)`.
    pub(super) fn annotations(&mut self) -> Result<Vec<Member>, Stop> {
        let mut annotations = Vec::new();
        while self.peek_text(0) == "@" {
            let start = self.advance();
            let name = self.name("the name of an annotation")?;
            self.expect("(")?;
            let key = name.as_str().unwrap_or_default().into();
            annotations.push(Member { key, key_span: start.to(name.span), value: self.value()? });
            self.expect(")")?;
        }
        Ok(self.without_repeats(annotations))
    }

    /// Keeps the last of the members that have one key, as Java does, and warns of the others.
    pub(super) fn without_repeats(&mut self, members: Vec<Member>) -> Vec<Member> {
        let mut repeats = Vec::new();
        let members = keep_last(members, &mut repeats);
        for (span, key) in repeats {
            let message = format!("`{key}` is given twice; the last one counts");
            self.faults.push(Fault::new(&rules::DUPLICATE_KEY, span, message, "remove one of them"));
        }
        members
    }

    /// Reports and drops the annotations whose names mean something else in the JSON for this declaration.
    pub(super) fn without_reserved(&mut self, mut annotations: Vec<Member>, reserved: &[&str]) -> Vec<Member> {
        for annotation in annotations.extract_if(.., |annotation| reserved.contains(&&*annotation.key)) {
            let fix = match &*annotation.key {
                "aliases" => "put a field's `@aliases` between its type and its name",
                "doc" => "write a doc comment: /** … */",
                "default" => "write the default after `=`",
                _ => "remove it, or give it another name",
            };
            let message = format!("`@{}` is not allowed here", annotation.key);
            self.faults.push(Fault::new(&rules::INVALID_ATTRIBUTE, annotation.key_span, message, fix));
        }
        annotations
    }
}
