//! Options and their values, and how they are printed.

use super::lookup::MAX_UNINDEXED_LEN;
use crate::model::{HashMap, Span};
use std::fmt::{self, Write};
use std::sync::OnceLock;

/// The options of one element.
#[derive(Clone)]
pub struct OptionList {
    pub target: Target,
    /// Where the search for an extension's name starts.
    pub scope: String,
    pub settings: Vec<Setting>,
    /// For a long list, the positions of the settings that start with each standard name.
    positions: OnceLock<Box<HashMap<String, Vec<usize>>>>,
}

impl OptionList {
    pub fn new(target: Target, scope: String, settings: Vec<Setting>) -> Self {
        Self { target, scope, settings, positions: OnceLock::new() }
    }

    /// Returns the first value at a path of standard names. The list must not change after this is called.
    pub fn value_at(&self, path: &[&str]) -> Option<&Constant> {
        if self.settings.len() <= MAX_UNINDEXED_LEN {
            return self.settings.iter().find_map(|setting| setting.value_at(path));
        }
        let positions = self.positions.get_or_init(|| {
            let mut positions: HashMap<String, Vec<usize>> = HashMap::default();
            for (at, setting) in self.settings.iter().enumerate().filter(|(_, setting)| !setting.name[0].is_extension) {
                positions.entry(setting.name[0].text.clone()).or_default().push(at);
            }
            Box::new(positions)
        });
        positions.get(*path.first()?)?.iter().find_map(|&at| self.settings[at].value_at(path))
    }
}

/// The kind of element that options are set on.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    File,
    ExtensionRange,
    Message,
    Field,
    Oneof,
    Enum,
    EnumValue,
    Service,
    Method,
}

impl Target {
    /// Returns the stem of the name of this target's options message, and its name in a `targets` option.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::File => ("File", "TARGET_TYPE_FILE"),
            Self::ExtensionRange => ("ExtensionRange", "TARGET_TYPE_EXTENSION_RANGE"),
            Self::Message => ("Message", "TARGET_TYPE_MESSAGE"),
            Self::Field => ("Field", "TARGET_TYPE_FIELD"),
            Self::Oneof => ("Oneof", "TARGET_TYPE_ONEOF"),
            Self::Enum => ("Enum", "TARGET_TYPE_ENUM"),
            Self::EnumValue => ("EnumValue", "TARGET_TYPE_ENUM_ENTRY"),
            Self::Service => ("Service", "TARGET_TYPE_SERVICE"),
            Self::Method => ("Method", "TARGET_TYPE_METHOD"),
        }
    }
}

/// One `name = value` pair. Inside a message literal the name has one part.
#[derive(Clone)]
pub struct Setting {
    pub name: Vec<NamePart>,
    pub span: Span,
    pub value: Constant,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct NamePart {
    pub is_extension: bool,
    pub text: String,
    pub lookup: NameLookup,
}

/// What linking has found out about an extension's name.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameLookup {
    #[default]
    Found,
    /// It is taken to come from an import that is not at hand, and has its full name.
    Unseen,
    /// It is not found, and is kept as it was written.
    AsWritten,
}

#[derive(Clone)]
pub struct Constant {
    pub span: Span,
    pub value: Literal,
}

#[derive(Clone)]
pub enum Literal {
    Integer(i128),
    Float(f64),
    Word(String),
    Text(Vec<u8>),
    Message(Vec<Setting>),
    List(Vec<Constant>),
}

impl Constant {
    pub fn word(&self) -> Option<&str> {
        match &self.value {
            Literal::Word(word) => Some(word),
            _ => None,
        }
    }

    /// Returns the value of an entry, if this is a message literal.
    pub fn entry(&self, name: &str) -> Option<&Constant> {
        match &self.value {
            Literal::Message(entries) => entries.iter().find_map(|entry| entry.value_at(&[name])),
            _ => None,
        }
    }
}

/// Whether an extension's name is printed with the dot that makes it absolute.
#[derive(Clone, Copy, PartialEq)]
pub enum LeadingDot {
    Included,
    Omitted,
}

impl Setting {
    /// Returns the value at a path of standard names, whether it is written with dots or in a literal.
    pub fn value_at(&self, path: &[&str]) -> Option<&Constant> {
        let (written, inside) = path.split_at_checked(self.name.len())?;
        let is_match = self.name.iter().zip(written).all(|(part, name)| !part.is_extension && part.text == *name);
        inside.iter().try_fold(is_match.then_some(&self.value)?, |value, name| value.entry(name))
    }

    /// Returns the name as it is written in a file, with the names of extensions in parentheses.
    pub fn written_name(&self, leading_dot: LeadingDot) -> String {
        let part = |part: &NamePart| {
            let has_dot = leading_dot == LeadingDot::Included && part.lookup != NameLookup::AsWritten;
            let dot = if has_dot { "." } else { "" };
            if part.is_extension { format!("({dot}{})", part.text) } else { part.text.clone() }
        };
        self.name.iter().map(part).collect::<Vec<_>>().join(".")
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.value.fmt(out)
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(number) => write!(out, "{number}"),
            Self::Float(number) if number.is_nan() => out.write_str("nan"),
            Self::Float(number) if number.is_infinite() || *number == 0.0 => write!(out, "{number:?}"),
            Self::Float(number) if (1e-7..1e15).contains(&number.abs()) => write!(out, "{number}"),
            Self::Float(number) => write!(out, "{number:e}"),
            Self::Word(word) => out.write_str(word),
            Self::Text(bytes) => out.write_str(&quote(bytes)),
            Self::List(items) => {
                write!(out, "[{}]", items.iter().map(Constant::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Message(entries) => {
                out.write_char('{')?;
                for Setting { name, value, .. } in entries {
                    let (open, close) = if name[0].is_extension { ("[", "]") } else { ("", "") };
                    write!(out, " {open}{}{close}: {value}", name[0].text)?;
                }
                out.write_str(" }")
            }
        }
    }
}

/// Returns the bytes as a string literal in printable ASCII.
pub fn quote(bytes: &[u8]) -> String {
    let mut quoted = String::from('"');
    for &byte in bytes {
        match byte {
            b'"' | b'\\' => quoted.extend(['\\', char::from(byte)]),
            b' '..=b'~' => quoted.push(char::from(byte)),
            _ => quoted.push_str(&format!("\\{byte:03o}")),
        }
    }
    quoted + "\""
}
