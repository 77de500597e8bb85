//! Parses options and their values, including message literals.

use super::cursor::{ParseResult, Parser};
use super::lexer::{self, TokenKind};
use crate::format::protobuf::model::OptionsId;
use crate::format::protobuf::options::{Constant, Literal, NamePart, OptionList, Setting, Target};
use crate::model::MAX_DEPTH;

/// Whether a colon follows an entry's name. Only a message may be given without one.
#[derive(Clone, Copy, PartialEq)]
enum Colon {
    Present,
    Absent,
}

impl Parser<'_> {
    pub(super) fn option_statement(&mut self, id: &mut OptionsId, target: Target, scope: &str) -> ParseResult<()> {
        self.expect("option")?;
        let setting = self.setting()?;
        match *id {
            Some(id) => self.file.option_lists[id].settings.push(setting),
            None => *id = self.store_options(vec![setting], target, scope),
        }
        self.end_statement()
    }

    pub(super) fn store_options(&mut self, settings: Vec<Setting>, target: Target, scope: &str) -> OptionsId {
        if settings.is_empty() {
            return None;
        }
        self.file.option_lists.push(OptionList::new(target, scope.to_owned(), settings));
        Some(self.file.option_lists.len() - 1)
    }

    pub(super) fn bracketed_settings(&mut self) -> ParseResult<Vec<Setting>> {
        let mut settings = Vec::new();
        if self.eat("[") {
            while settings.is_empty() || self.eat(",") {
                settings.push(self.setting()?);
            }
            self.expect("]")?;
        }
        Ok(settings)
    }

    fn setting(&mut self) -> ParseResult<Setting> {
        let start = self.peek().span;
        let mut name = Vec::new();
        while name.is_empty() || self.eat(".") {
            let is_extension = self.eat("(");
            let text = if is_extension { self.reference()?.0 } else { self.word("an option name")?.text.into() };
            if is_extension {
                self.expect(")")?;
            }
            name.push(NamePart { is_extension, text, lookup: Default::default() });
            // Each part is a level of the value.
            if name.len() > MAX_DEPTH {
                return Err(self.stop_too_deep());
            }
        }
        self.expect("=")?;
        let value = if self.is("{") { self.message_literal()? } else { self.scalar()? };
        Ok(Setting { name, span: start.to(value.span), value })
    }

    fn scalar(&mut self) -> ParseResult<Constant> {
        let start = self.peek().span;
        let is_negative = self.eat("-");
        let signed = |number: f64| Literal::Float(if is_negative { -number } else { number });
        let token = self.peek();
        let value = match (token.class, lexer::integer(token.text)) {
            (TokenKind::Text, _) if !is_negative => {
                return self.bytes().map(|(bytes, span)| Constant { span, value: Literal::Text(bytes) });
            }
            (TokenKind::Integer, Some(number)) => {
                Literal::Integer(i128::from(number) * if is_negative { -1 } else { 1 })
            }
            (TokenKind::Word, _) if !is_negative => Literal::Word(token.text.into()),
            // Rust reads `inf`, `infinity` and `nan` as protoc does.
            (TokenKind::Integer | TokenKind::Float | TokenKind::Word, _) if let Ok(number) = token.text.parse() => {
                signed(number)
            }
            _ => return Err(self.expected("a value")),
        };
        Ok(Constant { span: start.to(self.next().span), value })
    }

    /// Parses a message in Protobuf's text format. A list is kept as one entry.
    fn message_literal(&mut self) -> ParseResult<Constant> {
        let open = self.next();
        let close = if open.text == "<" { ">" } else { "}" };
        let mut entries = Vec::new();
        let read = self.nested(|parser| {
            while !parser.eat(close) {
                entries.push(parser.entry()?);
                parser.eat_any(&[",", ";"]);
            }
            Ok(())
        });
        if read.is_err() && close == "}" {
            // Its closing brace must not be taken for the end of the block around.
            while self.peek().class != TokenKind::End && !self.eat("}") {
                self.skip_statement();
            }
        }
        read.map(|()| Constant { span: open.span.to(self.last_span()), value: Literal::Message(entries) })
    }

    fn entry(&mut self) -> ParseResult<Setting> {
        let start = self.peek().span;
        let is_extension = self.eat("[");
        let mut text = if is_extension { self.dotted_name()?.0 } else { self.word("a field name")?.text.into() };
        if is_extension {
            // The type URL of an `Any`.
            while self.eat("/") {
                text.extend(["/", &self.dotted_name()?.0]);
            }
            let end = self.expect("]")?;
            text = self.within_limit(text, start.to(end));
        }
        let colon = if self.eat(":") { Colon::Present } else { Colon::Absent };
        let value = if self.is("[") { self.list(colon)? } else { self.element(colon)? };
        Ok(Setting {
            name: vec![NamePart { is_extension, text, lookup: Default::default() }],
            span: start.to(value.span),
            value,
        })
    }

    fn element(&mut self, colon: Colon) -> ParseResult<Constant> {
        match self.peek().text {
            "{" | "<" => self.message_literal(),
            _ if colon == Colon::Present => self.scalar(),
            _ => Err(self.expected("`:`")),
        }
    }

    fn list(&mut self, colon: Colon) -> ParseResult<Constant> {
        let start = self.next().span;
        let mut items = Vec::new();
        while !self.eat("]") {
            if !items.is_empty() {
                self.expect(",")?;
            }
            items.push(self.element(colon)?);
        }
        Ok(Constant { span: start.to(self.last_span()), value: Literal::List(items) })
    }
}
