//! Messages, enums and `extend` blocks.

use super::cursor::{Parser, Step};
use super::fields::Home;
use super::lexer::Class;
use super::rules;
use crate::format::protobuf::model::{
    Enum, EnumValue, Extension, MAX_FIELD_NUMBER, Message, NumberRange, Oneof, Origin, Reserved, Syntax,
};
use crate::format::protobuf::options::Target;
use crate::model::Span;

/// protoc's own limit.
const MOST_NESTED_MESSAGES: usize = 31;
/// Stands for `max` until the message's options are known.
const OPEN_END: i64 = i64::MAX;

impl Parser<'_> {
    /// Parses a message, enum or `extend`, if one comes next.
    pub(super) fn type_declaration(&mut self, parent: Option<usize>) -> Step<bool> {
        let start = self.peek().span;
        let has_visibility = matches!(self.ahead(1).text, "message" | "enum") && self.ahead(2).class == Class::Word;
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

    pub(super) fn declare_message(&mut self, name: &str, span: Span, parent: Option<usize>, origin: Origin) -> usize {
        let around = std::iter::successors(parent, |&index| self.file.messages[index].parent).count();
        if around == MOST_NESTED_MESSAGES {
            self.report(
                &rules::SYNTAX,
                span,
                format!("protoc takes at most {MOST_NESTED_MESSAGES} levels of messages"),
            );
        }
        let name = self.full_name(parent, name, span);
        self.file.messages.push(Message { name, span, parent, origin, ..Message::default() });
        self.file.messages.len() - 1
    }

    pub(super) fn message_body(&mut self, index: usize) -> Step<()> {
        let (mut options, mut reserved) = (None, Reserved::default());
        let outer = self.file.scope(self.file.messages[index].parent).to_owned();
        self.block(|parser| match parser.peek().text {
            "option" => parser.option_statement(&mut options, Target::Message, &outer),
            "reserved" => parser.reserved(&mut reserved, false),
            "extensions" => parser.extension_ranges(index, &outer),
            "oneof" => parser.oneof(index),
            _ if parser.type_declaration(Some(index))? => Ok(()),
            _ => parser.field(Some(index), Home::Message).map(|field| parser.file.messages[index].fields.push(field)),
        })?;
        let is_set = self.file.is_set(options, "message_set_wire_format");
        let highest = if is_set { i64::from(i32::MAX) - 1 } else { MAX_FIELD_NUMBER };
        let message = &mut self.file.messages[index];
        let ranges = reserved.ranges.iter_mut().chain(message.extension_ranges.iter_mut().map(|(range, _)| range));
        ranges.filter(|range| range.last == OPEN_END).for_each(|range| range.last = highest);
        (message.options, message.reserved) = (options, reserved);
        Ok(())
    }

    fn oneof(&mut self, message: usize) -> Step<()> {
        let start = self.next().span;
        let name = self.word("a oneof name")?;
        let scope = self.file.messages[message].name.clone();
        let (index, before) = (self.file.messages[message].oneofs.len(), self.file.messages[message].fields.len());
        let mut oneof = Oneof { name: name.text.into(), span: start.to(name.span), options: None };
        self.strict_block(|parser| {
            if parser.is("option") {
                return parser.option_statement(&mut oneof.options, Target::Oneof, &scope);
            }
            parser
                .field(Some(message), Home::Oneof(index))
                .map(|field| parser.file.messages[message].fields.push(field))
        })?;
        if self.file.messages[message].fields.len() == before {
            self.report(&rules::INVALID_FIELD, oneof.span, "a oneof needs at least one field");
        }
        self.file.messages[message].oneofs.push(oneof);
        Ok(())
    }

    fn extend(&mut self, parent: Option<usize>) -> Step<()> {
        let (extendee, extendee_span) = self.kind()?;
        if self.ahead(1).text == "}" {
            self.report(&rules::INVALID_EXTENSION, extendee_span, "an `extend` block needs at least one field");
        }
        self.strict_block(|parser| {
            let mut field = parser.field(parent, Home::Extension)?;
            field.name = parser.full_name(parent, &field.name, field.span);
            parser.file.extensions.push(Extension { parent, extendee: extendee.clone(), extendee_span, field });
            Ok(())
        })
    }

    /// A block in which protoc takes no empty statement.
    fn strict_block(&mut self, mut statement: impl FnMut(&mut Self) -> Step<()>) -> Step<()> {
        let refuse_stray = |parser: &mut Self, token: super::lexer::Token| {
            if token.text == ";" {
                parser.report(&rules::SYNTAX, token.span, "a stray `;` is not allowed in this block");
            }
        };
        refuse_stray(self, self.ahead(1));
        self.block(|parser| statement(parser).map(|()| refuse_stray(parser, parser.peek())))
    }

    fn enumeration(&mut self, start: Span, parent: Option<usize>, visibility: &'static str) -> Step<()> {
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
            "reserved" => parser.reserved(&mut declared.reserved, true),
            _ => {
                let name = parser.word("an enum value")?;
                parser.expect("=")?;
                let number = parser.number(true)?;
                let span = name.span.to(parser.last_span());
                let settings = parser.bracketed_settings()?;
                let options = parser.store_options(settings, Target::EnumValue, &scope);
                declared.values.push(EnumValue { name: name.text.into(), span, number, options });
                parser.end_statement()
            }
        })?;
        declared.reserved.ranges.iter_mut().for_each(|range| range.last = range.last.min(i32::MAX.into()));
        self.file.enums.push(declared);
        Ok(())
    }

    fn reserved(&mut self, reserved: &mut Reserved, may_be_negative: bool) -> Step<()> {
        self.next();
        let class = self.peek().class;
        if !matches!(class, Class::Text | Class::Word) {
            reserved.ranges.extend(self.ranges(may_be_negative)?);
            return self.end_statement();
        }
        match (class, self.file.syntax.is_edition()) {
            (Class::Text, true) => {
                self.not_in_syntax(self.peek().span, "reserved names in quotes", "remove the quotes")
            }
            (Class::Word, false) => {
                self.not_in_syntax(self.peek().span, "reserved names without quotes", "put them in quotes")
            }
            _ => {}
        }
        loop {
            let (name, span) = if class == Class::Text {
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

    fn extension_ranges(&mut self, message: usize, scope: &str) -> Step<()> {
        let start = self.next().span;
        if self.file.syntax == Syntax::Proto3 {
            self.not_in_syntax(start, "extension ranges", "use google.protobuf.Any, or an edition");
        }
        let ranges = self.ranges(false)?;
        let settings = self.bracketed_settings()?;
        let options = self.store_options(settings, Target::ExtensionRange, scope);
        self.file.messages[message].extension_ranges.extend(ranges.into_iter().map(|range| (range, options)));
        self.end_statement()
    }

    fn ranges(&mut self, may_be_negative: bool) -> Step<Vec<NumberRange>> {
        let mut ranges = Vec::new();
        while ranges.is_empty() || self.eat(",") {
            let start = self.peek().span;
            let first = self.number(may_be_negative)?;
            let last = match self.eat("to") {
                true if self.eat("max") => OPEN_END,
                true => self.number(may_be_negative)?,
                false => first,
            };
            ranges.push(NumberRange { first, last, span: start.to(self.last_span()) });
        }
        Ok(ranges)
    }
}
