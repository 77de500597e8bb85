use super::{DISLIKED, Entry, Kind, Request, Response, State, string};
use serde_json::{Value, json};

/// Returns an error as the server sends it: the code is the status too, and the message is not escaped.
fn error(code: u32, message: &str) -> Response {
    Response::text(code, "application/json", format!(r#"{{"status":{code},"message":"Schema: "x" {message}"}}"#))
}

fn shown(entry: &Entry) -> Value {
    let record = (1 << 60) | (entry.id << 14) | entry.number;
    json!({"schema": format!("default/{}", string(&entry.details)), "version": entry.number, "recordId": record, "idl": entry.text, "type": entry.kind})
}

/// Returns whether two Avro schemas are equal as Java's library has it, where docs make no difference.
fn is_equal(left: &str, right: &str) -> bool {
    let [left, right] =
        [left, right].map(|text| serde_json::from_str::<Value>(text).map(|schema| schema["fields"].clone()).ok());
    left.is_some() && left == right
}

pub fn answer(state: &mut State, _: Kind, request: &Request, path: &[&str]) -> Option<Response> {
    let (subject, rest) = match path {
        ["cluster", "default", "tenants"] => return Some(Response::ok(json!(["default", "default"]))),
        ["cluster", "default", "tenant", "default", "subjects"] => {
            return Some(Response::ok(state.subjects.keys().cloned().collect::<Vec<_>>()));
        }
        ["cluster", "default", "tenant", "default", "subject", subject, "schema", rest @ ..]
            if !subject.contains('/') =>
        {
            (*subject, rest)
        }
        _ => return None,
    };
    let body = request.json();
    let versions = state.versions(subject).to_vec();
    let text = string(&body["schemaIdl"]);
    Some(match (&*request.method, rest, versions.first()) {
        ("POST", ["schema"], _) => versions
            .iter()
            .find(|entry| is_equal(&entry.text, &request.body))
            .map_or(error(50001, "not exist"), |entry| Response::ok(shown(entry))),
        ("GET", ["versions"], None) => error(50001, "not exist"),
        ("GET", ["versions"], _) => Response::ok(versions.iter().map(shown).collect::<Value>()),
        ("POST", [_], Some(_)) => error(40401, "already exists"),
        ("POST", [name], None) if body["compatibility"] != "NONE" => Response::ok(shown(&state.add(
            subject,
            Entry { text, kind: body["schemaType"].as_str()?.into(), details: json!(name), ..Entry::default() },
            1,
        ))),
        ("PUT", [name], Some(first)) if first.details == *name => match &*first.kind {
            "AVRO" if text.contains(DISLIKED) || versions.iter().any(|entry| is_equal(&entry.text, &text)) => {
                error(40901, "is disliked")
            }
            "AVRO" | "JSON" => Response::ok(shown(&state.add(subject, Entry { text, number: 0, ..first.clone() }, 1))),
            _ => error(40901, "has an unsupported type"),
        },
        ("DELETE", [], Some(_)) => state.subjects.remove(subject).map(|_| Response::ok(json!({})))?,
        ("DELETE", ["versions", number], Some(_)) => {
            state.subjects.get_mut(subject)?.retain(|entry| entry.number.to_string() != *number);
            Response::ok(json!({}))
        }
        _ => error(40402, "not exist"),
    })
}
