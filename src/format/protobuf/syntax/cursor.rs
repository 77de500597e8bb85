//! The parser's state, and its ways of moving through tokens and recovering from errors.

use super::lexer::{self, Lexer, MAX_SYNTAX_ERRORS, Token, TokenKind};
use super::rules;
use crate::format::protobuf::model::{File, Kind, MAX_NAME_BYTES, Scalar, Syntax};
use crate::model::words::{qualify, shorten};
use crate::model::{Finding, HashSet, MAX_DEPTH, Rule, Source, Span};
use std::sync::Arc;

/// The statement is given up. Its error has been reported.
pub struct Abandoned;

pub type ParseResult<T> = Result<T, Abandoned>;

/// Whether a number may be negative, as an enum's may and a field's may not.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Allowed,
    Forbidden,
}

/// Builds a [`File`] from tokens, with three tokens of lookahead.
pub struct Parser<'a> {
    lexer: Lexer<'a>,
    upcoming: [Token<'a>; 3],
    last_span: Span,
    pub file: File,
    pub imported: HashSet<String>,
    findings: Vec<Finding>,
    lost_statements: usize,
    pub depth: usize,
    pub too_deep: bool,
}

impl<'a> Parser<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        let mut lexer = Lexer::new(&source.text);
        let upcoming = std::array::from_fn(|_| lexer.token());
        let file = File {
            source: Arc::clone(source),
            syntax: Syntax::Proto2,
            package: String::new(),
            package_span: Span::default(),
            imports: Vec::new(),
            options: None,
            messages: Vec::new(),
            enums: Vec::new(),
            extensions: Vec::new(),
            services: Vec::new(),
            option_lists: Vec::new(),
        };
        let mut parser = Self {
            lexer,
            upcoming,
            last_span: Span::default(),
            file,
            imported: HashSet::default(),
            findings: Vec::new(),
            lost_statements: 0,
            depth: 0,
            too_deep: false,
        };
        parser.take_lexer_errors();
        parser
    }

    fn take_lexer_errors(&mut self) {
        for (span, message) in std::mem::take(&mut self.lexer.errors) {
            self.fail(span, message);
        }
    }

    /// Gives up the rest of the file.
    fn stop(&mut self) {
        self.lexer.stop();
        self.upcoming = [self.lexer.token(); 3];
    }

    pub fn finish(self) -> (Option<File>, Vec<Finding>) {
        ((self.lost_statements == 0).then_some(self.file), self.findings)
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Token<'a> {
        self.upcoming[distance]
    }

    pub fn next(&mut self) -> Token<'a> {
        let [token, second, third] = self.upcoming;
        if token.class != TokenKind::End {
            self.last_span = token.span;
            self.upcoming = [second, third, self.lexer.token()];
        }
        if !self.lexer.errors.is_empty() {
            self.take_lexer_errors();
        }
        token
    }

    pub fn last_span(&self) -> Span {
        self.last_span
    }

    pub fn is(&self, text: &str) -> bool {
        self.peek().text == text
    }

    /// Consumes the next token if it is `text`, and returns whether it was.
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        if found {
            self.next();
        }
        found
    }

    /// Consumes one of the words and returns it, or returns an empty string if none comes next.
    pub fn eat_any(&mut self, words: &[&'static str]) -> &'static str {
        words.iter().copied().find(|word| self.eat(word)).unwrap_or_default()
    }

    pub fn expect(&mut self, text: &str) -> ParseResult<Span> {
        if self.eat(text) { Ok(self.last_span()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// Consumes the semicolon that ends a statement. One that is missing at the end of a line is reported, but the
    /// statement is kept.
    pub fn end_statement(&mut self) -> ParseResult<()> {
        if self.eat(";") {
            return Ok(());
        }
        let end = self.last_span().end();
        let next = self.peek();
        let starts_line = next.class == TokenKind::Word && self.file.source.text[end..next.span.start()].contains('\n');
        if !(starts_line || next.text == "}" || next.class == TokenKind::End) {
            return Err(self.expected("`;`"));
        }
        self.report(&rules::SYNTAX, Span::new(end, end), "a semicolon is missing");
        Ok(())
    }

    pub fn word(&mut self, what: &str) -> ParseResult<Token<'a>> {
        if self.peek().class == TokenKind::Word { Ok(self.next()) } else { Err(self.expected(what)) }
    }

    pub fn dotted_name(&mut self) -> ParseResult<(String, Span)> {
        let first = self.word("a name")?;
        let mut name = first.text.to_owned();
        while self.eat(".") {
            name.extend([".", self.word("a name")?.text]);
        }
        let span = first.span.to(self.last_span());
        Ok((self.within_limit(name, span), span))
    }

    /// Returns the full name of something declared in the message `parent`, or else in the file.
    pub fn full_name(&mut self, parent: Option<usize>, name: &str, span: Span) -> String {
        self.within_limit(qualify(self.file.scope(parent), name), span)
    }

    /// Reports a name that is too long and cuts it, so that parsing can go on.
    pub fn within_limit(&mut self, mut name: String, span: Span) -> String {
        if name.len() > MAX_NAME_BYTES {
            name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned();
            // After an earlier error it may be an enclosing name that is too long, which is not reported again.
            if self.lost_statements == 0 {
                self.fail(span, lexer::name_too_long());
            }
        }
        name
    }

    /// Parses a dotted name that may start with a dot.
    pub fn reference(&mut self) -> ParseResult<(String, Span)> {
        let start = self.peek().span;
        let is_absolute = self.eat(".");
        let (name, end) = self.dotted_name()?;
        Ok((if is_absolute { format!(".{name}") } else { name }, start.to(end)))
    }

    pub fn kind(&mut self) -> ParseResult<(Kind, Span)> {
        if let Some(scalar) = Scalar::named(self.peek().text) {
            return Ok((Kind::Scalar(scalar), self.next().span));
        }
        if self.peek().class != TokenKind::Word && !self.is(".") {
            return Err(self.expected("a type"));
        }
        self.reference().map(|(name, span)| (Kind::Unresolved(name), span))
    }

    /// Parses a field or enum number, which must fit 32 bits.
    pub fn number(&mut self, sign: Sign) -> ParseResult<i64> {
        let start = self.peek().span;
        let factor = if sign == Sign::Allowed && self.eat("-") { -1 } else { 1 };
        if self.peek().class != TokenKind::Integer {
            return Err(self.expected("a number"));
        }
        let token = self.next();
        let number = lexer::integer(token.text).and_then(|number| i32::try_from(i128::from(number) * factor).ok());
        number.map(i64::from).ok_or_else(|| self.fail(start.to(token.span), "the number does not fit 32 bits"))
    }

    /// Parses a string literal, joined with those that directly follow it.
    pub fn bytes(&mut self) -> ParseResult<(Vec<u8>, Span)> {
        let first = self.peek();
        if first.class != TokenKind::Text {
            return Err(self.expected("a string"));
        }
        let mut bytes = Vec::new();
        while self.peek().class == TokenKind::Text {
            let token = self.next();
            bytes.extend(
                lexer::unescape(token.text).ok_or_else(|| self.fail(token.span, "the string has an invalid escape"))?,
            );
        }
        Ok((bytes, first.span.to(self.last_span())))
    }

    pub fn text(&mut self) -> ParseResult<(String, Span)> {
        self.bytes().map(|(bytes, span)| (String::from_utf8_lossy(&bytes).into_owned(), span))
    }

    /// Parses `{ … }`, and goes on after each faulty statement.
    pub fn block(&mut self, mut statement: impl FnMut(&mut Self) -> ParseResult<()>) -> ParseResult<()> {
        let open = self.expect("{")?;
        self.nested(|parser| {
            while !parser.eat("}") {
                if parser.peek().class == TokenKind::End {
                    return Err(parser.fail(open, "this `{` is never closed"));
                }
                if !parser.eat(";") && statement(parser).is_err() {
                    parser.skip_statement();
                }
            }
            Ok(())
        })
    }

    /// Runs `inner` one level deeper, or gives up the file at the limit on depth.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> ParseResult<T>) -> ParseResult<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.stop_too_deep());
        }
        self.depth += 1;
        let result = inner(self);
        self.depth -= 1;
        result
    }

    pub fn stop_too_deep(&mut self) -> Abandoned {
        self.too_deep = true;
        self.stop();
        Abandoned
    }

    /// Skips to after the next `;` or whole block, or to before the `}` of the block around.
    pub fn skip_statement(&mut self) {
        let mut depth = 0;
        while self.peek().class != TokenKind::End && !(depth == 0 && self.is("}")) {
            let text = self.next().text;
            depth += i32::from(text == "{") - i32::from(text == "}");
            if depth == 0 && matches!(text, ";" | "}") {
                return;
            }
        }
    }

    /// Reports that `what` should have come instead of the next token.
    pub fn expected(&mut self, what: &str) -> Abandoned {
        let token = self.peek();
        let found = if token.class == TokenKind::End {
            "the end of the file".into()
        } else {
            format!("`{}`", shorten(token.text, 30))
        };
        self.fail(token.span, format!("expected {what}, found {found}"))
    }

    /// Reports a syntax error that loses the statement.
    pub fn fail(&mut self, span: Span, message: impl Into<String>) -> Abandoned {
        self.lost_statements += 1;
        if self.lost_statements <= MAX_SYNTAX_ERRORS {
            self.report(&rules::SYNTAX, span, message);
        } else {
            self.stop();
        }
        Abandoned
    }

    pub fn report(&mut self, rule: &'static Rule, span: Span, message: impl Into<String>) {
        self.findings.push(Finding::new(rule, message).at(self.file.source.at(span)));
    }

    pub fn not_in_syntax(&mut self, span: Span, what: &str, fix: &str) {
        let message = format!("{} does not allow {what}", self.file.syntax.describe());
        self.findings.push(Finding::new(&rules::NOT_IN_SYNTAX, message).at(self.file.source.at(span)).fix(fix));
    }
}
