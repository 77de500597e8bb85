//! A plug-in for rows of tab-separated values. `docs/plugins.md` has the protocol.
//!
//! A schema has a line `name: type` for each column. The type is `int`, `bool` or `text`, with `?` if the cell may be
//! empty. Readers go by position, ignore the cells after their last column, and take missing ones as empty.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value, json};

struct Column<'a> {
    name: &'a str,
    kind: &'a str,
    is_optional: bool,
    line: usize,
}

fn main() -> Result<(), serde_json::Error> {
    let request: Value = serde_json::from_reader(std::io::stdin().lock())?;
    let text = |key: &str| request[key].as_str().unwrap_or_default();
    let columns = |key: &str| parse(text(key)).0;
    let coded = |answer: Result<Value, String>| answer.unwrap_or_else(|fault| json!({"fault": fault}));
    let mut reply = match text("operation") {
        _ if request["protocol"] != 1 => json!({"error": "only protocol 1 is known"}),
        "describe" => describe(),
        "validate" => validate(text("schema")),
        "compare" => compare(&columns("old"), &columns("new")),
        "decode" => coded(decode(&columns("schema"), text("payload"))),
        "encode" => coded(encode(&columns("schema"), &serde_json::from_str(text("json"))?)),
        "sample" => json!({"payload": row(&cells(&columns("schema"), request["seed"].as_u64().unwrap_or(0)))}),
        other => json!({"error": format!("there is no operation `{other}`")}),
    };
    reply["protocol"] = 1.into();
    println!("{reply}");
    Ok(())
}

fn describe() -> Value {
    json!({"extensions": ["cols"], "operations": ["compare", "decode", "encode", "sample"], "rules": [
        {
            "code": "syntax", "class": "invalid", "summary": "A line is not a column",
            "reason": "Each column needs a name of its own and a known type.", "example": "`id: number`",
            "fix": "write `name: int`, `bool` or `text`, with `?` if the cell may be empty",
        },
        {
            "code": "cell-refused", "class": "breaking", "summary": "The reader refuses a cell that can be written",
            "reason": "A row is read only if each cell has the reader's type, and no required one is empty.",
            "example": "`referrer: text` is added, and old rows lack it.",
            "fix": "keep the type, and mark with `?` a column that some rows lack",
        },
        {
            "code": "column-replaced", "class": "breaking", "summary": "Another column has taken a position",
            "reason": "Rows have no names in them, so one column's cells would be read as another's.",
            "example": "`width` and `height` change places.", "fix": "add columns only at the end",
        },
    ]})
}

/// The columns, and the findings about the other lines.
fn parse(schema: &str) -> (Vec<Column<'_>>, Vec<Value>) {
    let (mut columns, mut findings) = (Vec::<Column>::new(), Vec::new());
    for (line, text) in (1..).zip(schema.lines()) {
        let text = text.split('#').next().unwrap_or_default().trim();
        let (name, kind) = text.split_once(':').map_or((text, ""), |(name, kind)| (name.trim(), kind.trim()));
        let (kind, is_optional) = kind.strip_suffix('?').map_or((kind, false), |kind| (kind, true));
        let message = if text.is_empty() {
            continue;
        } else if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
            format!("`{name}` is not a name")
        } else if !["int", "bool", "text"].contains(&kind) {
            format!("`{name}` has no known type")
        } else if columns.iter().any(|column| column.name == name) {
            format!("`{name}` comes twice")
        } else {
            columns.push(Column { name, kind, is_optional, line });
            continue;
        };
        findings.push(json!({"code": "syntax", "message": message, "line": line}));
    }
    (columns, findings)
}

impl Column<'_> {
    fn spelling(&self) -> String {
        format!("{}: {}{}", self.name, self.kind, if self.is_optional { "?" } else { "" })
    }

    fn read(&self, cell: &str) -> Result<Value, String> {
        let value = match self.kind {
            _ if cell.is_empty() => self.is_optional.then_some(Value::Null),
            "int" => cell.parse::<i64>().ok().map(Value::from),
            "bool" => cell.parse::<bool>().ok().map(Value::from),
            _ => (!cell.contains(['\t', '\n'])).then(|| cell.into()),
        };
        value.ok_or_else(|| format!("{cell:?} does not fit `{}`", self.spelling()))
    }
}

fn validate(schema: &str) -> Value {
    let (columns, findings) = parse(schema);
    let mut lines: Vec<String> = columns.iter().map(Column::spelling).collect();
    let normalized = lines.join("\n");
    lines.sort();
    json!({"findings": findings, "normalized": normalized, "canonical": lines.join("\n")})
}

fn compare(old: &[Column], new: &[Column]) -> Value {
    let (mut changes, mut findings, mut verdicts) = (Vec::new(), Vec::new(), Map::new());
    for index in 0..old.len().max(new.len()) {
        let (kind, column, message) = match (old.get(index), new.get(index)) {
            (Some(old), Some(new)) if old.spelling() != new.spelling() => {
                ("changed", new, format!("`{}` became `{}`", old.spelling(), new.spelling()))
            }
            (None, Some(new)) => ("added", new, format!("`{}` was added", new.spelling())),
            (Some(old), None) => ("removed", old, format!("`{}` was removed", old.spelling())),
            _ => continue,
        };
        let line = new.get(index).map(|new| new.line);
        changes.push(json!({"kind": kind, "path": column.name, "message": message, "line": line}));
        for (direction, writer, reader) in [("backward", old, new), ("forward", new, old)] {
            if let Some((code, message, example)) = reader.get(index).and_then(|own| clash(writer, index, own)) {
                verdicts.insert(direction.into(), "breaking".into());
                findings.push(json!({
                    "code": code, "direction": direction, "message": message, "path": column.name, "line": line,
                    "example": example,
                }));
            }
        }
    }
    for direction in ["backward", "forward"] {
        verdicts.entry(direction).or_insert("compatible".into());
    }
    json!({"verdicts": verdicts, "changes": changes, "findings": findings})
}

/// Why the reader's column cannot take what is written at its position, and a row that shows it.
fn clash(writer: &[Column], index: usize, reader: &Column) -> Option<(&'static str, String, String)> {
    let (mut cells, name) = (cells(writer, 1), reader.name);
    let (code, message) = match writer.get(index) {
        Some(own) if own.name != name => ("column-replaced", format!("`{}` is read as `{name}`", own.name)),
        Some(own) if own.kind != reader.kind && reader.kind != "text" => {
            ("cell-refused", format!("`{name}` is written as {} and read as {}", own.kind, reader.kind))
        }
        own if own.is_none_or(|own| own.is_optional) && !reader.is_optional => {
            cells.get_mut(index).into_iter().for_each(String::clear);
            ("cell-refused", format!("`{name}` is required, and may be empty"))
        }
        _ => return None,
    };
    Some((code, message, row(&cells)))
}

fn cells(columns: &[Column], seed: u64) -> Vec<String> {
    let cell = |(column, number): (&Column, u64)| match column.kind {
        "int" => number.to_string(),
        "bool" => number.is_multiple_of(2).to_string(),
        _ => format!("{}-{number}", column.name),
    };
    columns.iter().zip(seed % 1000..).map(cell).collect()
}

fn row(cells: &[String]) -> String {
    BASE64_STANDARD.encode(cells.join("\t"))
}

fn decode(columns: &[Column], payload: &str) -> Result<Value, String> {
    let row = BASE64_STANDARD.decode(payload).ok().and_then(|bytes| String::from_utf8(bytes).ok());
    let row = row.ok_or("the row is not UTF-8")?;
    let cells = columns.iter().zip(row.split('\t').chain(std::iter::repeat("")));
    let members = cells.map(|(column, cell)| Ok((column.name.to_owned(), column.read(cell)?)));
    Ok(json!({"value": members.collect::<Result<Map<_, _>, String>>()?}))
}

fn encode(columns: &[Column], value: &Value) -> Result<Value, String> {
    let members = value.as_object().ok_or("a row is an object")?;
    if let Some(key) = members.keys().find(|key| columns.iter().all(|column| column.name != *key)) {
        return Err(format!("there is no column `{key}`"));
    }
    let cell = |column: &Column| {
        let given = &value[column.name];
        let cell = match given {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let fits = column.read(&cell)? == *given;
        fits.then_some(cell).ok_or_else(|| format!("{given} does not fit `{}`", column.spelling()))
    };
    Ok(json!({"payload": row(&columns.iter().map(cell).collect::<Result<Vec<_>, _>>()?)}))
}
