mod evolution;
pub mod fixtures;
mod input;
mod registry;

/// Builds a list from its fields' members, parted by `;`, with single quotes for double ones. Each field has a line,
/// from 2.
fn list(fields: &str) -> String {
    let fields = fields.split(';').filter(|field| !field.is_empty()).map(|field| {
        let (name, rest) = field.trim().split_once(' ').unwrap();
        let (kind, more) =
            rest.split_once(' ').map_or((rest, String::new()), |(kind, more)| (kind, format!(", {more}")));
        format!("  {{'name': '{name}', 'type': '{kind}'{more}}}")
    });
    format!("[\n{}\n]\n", fields.collect::<Vec<_>>().join(",\n")).replace('\'', "\"")
}

fn envelope(members: &str, fields: &str) -> String {
    format!("{{{}, \"properties\": {}}}", members.replace('\'', "\""), list(fields))
}
