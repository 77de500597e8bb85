//! The two ways to write Avro, JSON and IDL: which one a file uses, and how a fix is spelt in each.

use crate::model::Source;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Json,
    Idl,
}

/// The words that an IDL file can start with. It can also start with an annotation.
const FIRST_WORDS: [&str; 8] = ["protocol", "namespace", "schema", "import", "record", "error", "enum", "fixed"];

impl Notation {
    /// Goes by the file's extension. Standard input has none, so there the start of the text decides.
    pub fn of(source: &Source) -> Self {
        match source.extension().to_ascii_lowercase().as_str() {
            "avdl" => Self::Idl,
            "avsc" | "avpr" | "json" => Self::Json,
            _ if starts_as_idl(&source.text) => Self::Idl,
            _ => Self::Json,
        }
    }

    /// Spells a list of one alias.
    pub fn alias(self, name: &str) -> String {
        match self {
            Self::Json => format!("\"aliases\": [\"{name}\"]"),
            Self::Idl => format!("@aliases([\"{name}\"])"),
        }
    }

    /// Spells a field's default, given as JSON.
    pub fn default(self, value: &str) -> String {
        match self {
            Self::Json => format!("\"default\": {value}"),
            Self::Idl => format!("`= {value}`"),
        }
    }

    /// Chooses between the two wordings of a text.
    pub fn pick<T>(self, json: T, idl: T) -> T {
        match self {
            Self::Json => json,
            Self::Idl => idl,
        }
    }
}

fn starts_as_idl(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some(after) = after_comment(rest) {
        rest = after.trim_start();
    }
    rest.starts_with('@') || rest.split_whitespace().next().is_some_and(|word| FIRST_WORDS.contains(&word))
}

fn after_comment(text: &str) -> Option<&str> {
    let end = match text.get(..2)? {
        "//" => "\n",
        "/*" => "*/",
        _ => return None,
    };
    Some(text[2..].split_once(end)?.1)
}
