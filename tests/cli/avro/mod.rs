mod evolution;
pub mod fixtures;
mod forms;
mod limits;
mod properties;
mod references;

/// A record `R` with the given fields. Single quotes stand for double ones.
fn fields(list: &str) -> String {
    quotes(&format!("{{'type': 'record', 'name': 'R', 'fields': [{list}]}}"))
}

/// A record with one field `f` of the given type, which may be followed by more attributes.
fn field(kind: &str) -> String {
    fields(&format!("{{'name': 'f', 'type': {kind}}}"))
}

fn quotes(text: &str) -> String {
    text.replace('\'', "\"")
}
