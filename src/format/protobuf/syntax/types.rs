//! Parses messages, enums and `extend` blocks.

use super::cursor::{ParseResult, Parser, Sign};
use super::fields::FieldPlacement;
use super::lexer::TokenKind;
use super::rules;
use crate::format::protobuf::model::{
    Enum, EnumValue, Extension, MAX_FIELD_NUMBER, Message, NumberRange, Oneof, Origin, Reserved, Syntax,
};
use crate::format::protobuf::options::Target;
use crate::model::Span;

/// protoc's own limit.
const MAX_NESTED_MESSAGES: usize = 31;
/// Stands for `max` until the message's options are known.
const OPEN_END: i64 = i64::MAX;

impl Parser<'_> {
    /// Parses a message, enum or `extend` if one comes next, and returns whether one did.
    pub(super) fn type_declaration(&mut self, parent: Option<usize>) -> ParseResult<bool> {
        let start = self.peek().span;
        let has_visibility = matches!(self.ahead(1).text, "message" | "enum") && self.ahead(2).class == TokenKind::Word;
        let visibility = if has_visibility { self.eat_any(&["export", "local"]) } else { "" };
        if !visibility.is_empty() && self.file.syntax < Syntax::Edition2024 {
            self.not_in_syntax(start, &format!("`{visibility}`"), "remove it, or move to edition 2024");
        }
        match self.eat_any(&["message", "enum", "extend"]) {
            "message" => {
                let name = self.word("a message name")?;
                let index = self.declare_message(name.text, start.to(name.span), parent, Origin::Declared);
                self.file.messages[index].visibility = visibility;
                self.message_body(index)?;
            }
            "enum" => self.enumeration(start, parent, visibility)?,
            "extend" => self.extend(parent)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Adds an empty message to the file, and returns its index.
    pub(super) fn declare_message(&mut self, name: &str, span: Span, parent: Option<usize>, origin: Origin) -> usize {
        let around = std::iter::successors(parent, |&index| self.file.messages[index].parent).count();
        if around == MAX_NESTED_MESSAGES {
            self.report(&rules::SYNTAX, span, format!("protoc takes at most {MAX_NESTED_MESSAGES} levels of messages"));
        }
        let name = self.full_name(parent, name, span);
        self.file.messages.push(Message { name, span, parent, origin, ..Message::default() });
        self.file.messages.len() - 1
    }

    pub(super) fn message_body(&mut self, index: usize) -> ParseResult<()> {
        let mut options = None;
        let mut reserved = Reserved::default();
        let outer = self.file.scope(self.file.messages[index].parent).to_owned();
        self.block(|parser| match parser.peek().text {
            "option" => parser.option_statement(&mut options, Target::Message, &outer),
            "reserved" => parser.reserved(&mut reserved, Sign::Forbidden),
            "extensions" => parser.extension_ranges(index, &outer),
            "oneof" => parser.oneof(index),
            _ if parser.type_declaration(Some(index))? => Ok(()),
            _ => parser
                .field(Some(index), FieldPlacement::Message)
                .map(|field| parser.file.messages[index].fields.push(field)),
        })?;
        let is_message_set = self.file.is_set(options, "message_set_wire_format");
        let highest = if is_message_set { i64::from(i32::MAX) - 1 } else { MAX_FIELD_NUMBER };
        let message = &mut self.file.messages[index];
        let ranges = reserved.ranges.iter_mut().chain(message.extension_ranges.iter_mut().map(|(range, _)| range));
        for range in ranges.filter(|range| range.last == OPEN_END) {
            range.last = highest;
        }
        message.options = options;
        message.reserved = reserved;
        Ok(())
    }

    fn oneof(&mut self, message: usize) -> ParseResult<()> {
        let start = self.next().span;
        let name = self.word("a oneof name")?;
        let scope = self.file.messages[message].name.clone();
        let index = self.file.messages[message].oneofs.len();
        let before = self.file.messages[message].fields.len();
        let mut oneof = Oneof { name: name.text.into(), span: start.to(name.span), options: None };
        self.strict_block(|parser| {
            if parser.is("option") {
                return parser.option_statement(&mut oneof.options, Target::Oneof, &scope);
            }
            parser
                .field(Some(message), FieldPlacement::Oneof(index))
                .map(|field| parser.file.messages[message].fields.push(field))
        })?;
        if self.file.messages[message].fields.len() == before {
            self.report(&rules::INVALID_FIELD, oneof.span, "a oneof needs at least one field");
        }
        self.file.messages[message].oneofs.push(oneof);
        Ok(())
    }

    fn extend(&mut self, parent: Option<usize>) -> ParseResult<()> {
        let (extendee, extendee_span) = self.kind()?;
        if self.ahead(1).text == "}" {
            self.report(&rules::INVALID_EXTENSION, extendee_span, "an `extend` block needs at least one field");
        }
        self.strict_block(|parser| {
            let mut field = parser.field(parent, FieldPlacement::Extension)?;
            field.name = parser.full_name(parent, &field.name, field.span);
            parser.file.extensions.push(Extension { parent, extendee: extendee.clone(), extendee_span, field });
            Ok(())
        })
    }

    /// Parses a block in which protoc takes no empty statement.
    fn strict_block(&mut self, mut statement: impl FnMut(&mut Self) -> ParseResult<()>) -> ParseResult<()> {
        let refuse_stray = |parser: &mut Self, token: super::lexer::Token| {
            if token.text == ";" {
                parser.report(&rules::SYNTAX, token.span, "a stray `;` is not allowed in this block");
            }
        };
        refuse_stray(self, self.ahead(1));
        self.block(|parser| statement(parser).map(|()| refuse_stray(parser, parser.peek())))
    }

    fn enumeration(&mut self, start: Span, parent: Option<usize>, visibility: &'static str) -> ParseResult<()> {
        let name = self.word("an enum name")?;
        let scope = self.file.scope(parent).to_owned();
        let mut declared = Enum {
            name: self.full_name(parent, name.text, name.span),
            span: start.to(name.span),
            parent,
            visibility,
            ..Enum::default()
        };
        self.block(|parser| match parser.peek().text {
            "option" => parser.option_statement(&mut declared.options, Target::Enum, &scope),
            "reserved" => parser.reserved(&mut declared.reserved, Sign::Allowed),
            _ => {
                let name = parser.word("an enum value")?;
                parser.expect("=")?;
                let number = parser.number(Sign::Allowed)?;
                let span = name.span.to(parser.last_span());
                let settings = parser.bracketed_settings()?;
                let options = parser.store_options(settings, Target::EnumValue, &scope);
                declared.values.push(EnumValue { name: name.text.into(), span, number, options });
                parser.end_statement()
            }
        })?;
        for range in &mut declared.reserved.ranges {
            range.last = range.last.min(i32::MAX.into());
        }
        self.file.enums.push(declared);
        Ok(())
    }

    fn reserved(&mut self, reserved: &mut Reserved, sign: Sign) -> ParseResult<()> {
        self.next();
        let class = self.peek().class;
        if !matches!(class, TokenKind::Text | TokenKind::Word) {
            reserved.ranges.extend(self.ranges(sign)?);
            return self.end_statement();
        }
        match (class, self.file.syntax.is_edition()) {
            (TokenKind::Text, true) => {
                self.not_in_syntax(self.peek().span, "reserved names in quotes", "remove the quotes")
            }
            (TokenKind::Word, false) => {
                self.not_in_syntax(self.peek().span, "reserved names without quotes", "put them in quotes")
            }
            _ => {}
        }
        loop {
            let (name, span) = if class == TokenKind::Text {
                self.text()?
            } else {
                self.word("a name").map(|word| (word.text.into(), word.span))?
            };
            reserved.names.push((self.within_limit(name, span), span));
            if !self.eat(",") {
                return self.end_statement();
            }
        }
    }

    fn extension_ranges(&mut self, message: usize, scope: &str) -> ParseResult<()> {
        let start = self.next().span;
        if self.file.syntax == Syntax::Proto3 {
            self.not_in_syntax(start, "extension ranges", "use google.protobuf.Any, or an edition");
        }
        let ranges = self.ranges(Sign::Forbidden)?;
        let settings = self.bracketed_settings()?;
        let options = self.store_options(settings, Target::ExtensionRange, scope);
        self.file.messages[message].extension_ranges.extend(ranges.into_iter().map(|range| (range, options)));
        self.end_statement()
    }

    fn ranges(&mut self, sign: Sign) -> ParseResult<Vec<NumberRange>> {
        let mut ranges = Vec::new();
        while ranges.is_empty() || self.eat(",") {
            let start = self.peek().span;
            let first = self.number(sign)?;
            let last = match self.eat("to") {
                true if self.eat("max") => OPEN_END,
                true => self.number(sign)?,
                false => first,
            };
            ranges.push(NumberRange { first, last, span: start.to(self.last_span()) });
        }
        Ok(ranges)
    }
}
