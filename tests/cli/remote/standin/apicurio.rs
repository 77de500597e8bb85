use super::{DISLIKED, Entry, Kind, Request, Response, State, string};
use serde_json::{Value, json};

/// An operator can cap a page far below what is asked for.
const PAGE: usize = 3;

/// Sets the two kinds of id apart.
const GLOBAL: u64 = 100;

fn error(status: u32, name: &str) -> Option<Response> {
    Some(Response::json(
        status,
        json!({"status": status, "title": name, "name": format!("{name}Exception"), "causes": [{"description": "see the rule"}]}),
    ))
}

fn details(api: Kind, key: &str, entry: &Entry) -> Value {
    let (group, artifact) = key.split_once('\n').unwrap();
    let [id, kind] = if api == Kind::Apicurio3 { ["artifactId", "artifactType"] } else { ["id", "type"] };
    json!({
        "groupId": Some(group).filter(|group| *group != "default"), id: artifact, kind: entry.kind, "version": entry.number.to_string(),
        "globalId": entry.id + GLOBAL, "contentId": entry.id, "state": entry.state, "createdOn": "2024-01-01T00:00:00+0000",
    })
}

fn judge(state: &State, api: Kind, key: &str, text: &str) -> Option<Response> {
    let (group, artifact) = key.split_once('\n')?;
    let places = [format!("groups/{group}/artifacts/{artifact}"), format!("groups/{group}"), "admin".into()];
    let level = places.iter().find_map(|place| state.settings.get(&format!("{place}/rules/COMPATIBILITY")))?;
    error(if api == Kind::Apicurio3 { 400 } else { 409 }, "RuleViolation")
        .filter(|_| level != "NONE" && text.contains(DISLIKED) && !state.versions(key).is_empty())
}

fn create(state: &mut State, api: Kind, request: &Request, group: &str, artifact: Option<&str>) -> Option<Response> {
    let body = request.json();
    let media_type = request.header("content-type")?;
    let (name, kind, content) = if api == Kind::Apicurio3 {
        body["firstVersion"]["content"]["contentType"].as_str()?;
        (body["artifactId"].as_str()?, body["artifactType"].as_str(), body["firstVersion"]["content"].clone())
    } else {
        let content = if media_type == "application/create.extended+json" {
            body.clone()
        } else {
            json!({"content": request.body, "references": []})
        };
        (artifact.or(request.header("X-Registry-ArtifactId"))?, request.header("X-Registry-ArtifactType"), content)
    };
    let key = format!("{group}\n{name}");
    let entry = Entry {
        text: content["content"].as_str()?.into(),
        kind: state.versions(&key).first().map(|first| &*first.kind).or(kind)?.into(),
        details: json!({"references": content["references"], "type": content["contentType"].as_str().or(Some(media_type).filter(|kind| !kind.contains("extended")))}),
        state: if body["firstVersion"]["isDraft"] == true { "DRAFT" } else { "ENABLED" }.into(),
        ..Entry::default()
    };
    let same = state
        .versions(&key)
        .iter()
        .find(|other| (&other.text, &other.details) == (&entry.text, &entry.details))
        .cloned();
    let entry = match (request.query("ifExists"), same) {
        _ if !name.is_ascii() || name.contains('%') => return error(400, "InvalidArtifactId"),
        (None, _) if artifact.is_none() && !state.versions(&key).is_empty() => {
            return error(409, "ArtifactAlreadyExists");
        }
        (Some("FIND_OR_CREATE_VERSION"), Some(same)) => same,
        _ if let Some(refusal) = judge(state, api, &key, &entry.text).filter(|_| entry.state != "DRAFT") => {
            return Some(refusal);
        }
        _ if request.query("dryRun") == Some("true") => entry,
        _ => state.add(&key, entry, 1),
    };
    let details = details(api, &key, &entry);
    Some(Response::ok(if api == Kind::Apicurio3 { json!({"artifact": {}, "version": details}) } else { details }))
}

fn rules(state: &mut State, api: Kind, request: &Request, path: &[&str]) -> Option<Response> {
    let key = path.join("/");
    let body = request.json();
    Some(match (&*request.method, path) {
        ("GET", [.., "rules"]) => Response::ok(
            state.settings.keys().filter_map(|own| own.strip_prefix(&format!("{key}/"))).collect::<Vec<_>>(),
        ),
        ("POST", _) => match state.settings.insert(
            format!("{key}/{}", body[if api == Kind::Apicurio3 { "ruleType" } else { "type" }].as_str()?),
            body["config"].clone(),
        ) {
            Some(_) => error(409, "RuleAlreadyExists")?,
            None => Response::empty(204),
        },
        _ if !state.settings.contains_key(&key) => error(404, "RuleNotFound")?,
        ("GET", _) => Response::ok(json!({"config": state.settings[&key]})),
        ("PUT", _) => state.settings.insert(key, body["config"].clone()).map(|_| Response::ok(body))?,
        _ => state.settings.remove(&key).map(|_| Response::empty(204))?,
    })
}

pub fn answer(state: &mut State, api: Kind, request: &Request, path: &[&str]) -> Option<Response> {
    let is_v3 = api == Kind::Apicurio3;
    let method = &*request.method;
    let page = |key: &str, all: Vec<Value>| {
        let offset = request.query("offset").map_or(0, |offset| offset.parse().unwrap());
        Response::ok(json!({"count": all.len(), key: all.iter().skip(offset).take(PAGE).collect::<Vec<_>>()}))
    };
    let described = |state: &State, key: &str| {
        let mut shown = details(api, key, &state.versions(key)[0]);
        state
            .settings
            .get(key)
            .and_then(Value::as_object)
            .into_iter()
            .flatten()
            .for_each(|(name, value)| shown[name] = value.clone());
        shown
    };
    let (key, rest) = match (method, path) {
        ("GET", ["system", "info"]) => return Some(Response::ok(json!({"name": "Apicurio Registry", "version": "1"}))),
        (_, ["admin", "rules", ..]) => return rules(state, api, request, path),
        (_, ["groups", _, "rules", ..]) if is_v3 => return rules(state, api, request, path),
        ("GET", ["ids", kind, id, rest @ ..]) => {
            let is_it = |entry: &&Entry| (entry.id + if *kind == "globalIds" { GLOBAL } else { 0 }).to_string() == *id;
            let Some(entry) = state.subjects.values().flatten().find(is_it) else {
                return error(404, "ContentNotFound");
            };
            return Some(if rest.is_empty() {
                Response::text(200, "*/*", entry.text.clone())
            } else {
                Response::ok(entry.details["references"].clone())
            });
        }
        ("GET", ["search", found]) => {
            let number = |key| request.query(key).map(|id| id.parse::<u64>().unwrap());
            let id = number("contentId").or(number("globalId").map(|id| id.saturating_sub(GLOBAL)));
            let all = state.subjects.iter().flat_map(|(key, entries)| {
                entries
                    .iter()
                    .filter(|entry| id.is_none_or(|id: u64| entry.id == id))
                    .map(|entry| details(api, key, entry))
            });
            return Some(page(found, all.collect()));
        }
        ("GET", ["groups", group, "artifacts"]) => {
            let keys = state.subjects.keys().filter(|key| key.starts_with(&format!("{group}\n")));
            return Some(page("artifacts", keys.map(|key| described(state, key)).collect()));
        }
        ("POST", ["groups", group, "artifacts"]) => return create(state, api, request, group, None),
        (_, ["groups", group, "artifacts", artifact, rest @ ..]) => (format!("{group}\n{artifact}"), rest),
        _ => return None,
    };
    Some(match (method, rest, is_v3) {
        _ if state.versions(&key).is_empty() => error(404, "ArtifactNotFound")?,
        (_, ["rules", ..], _) => rules(state, api, request, path)?,
        ("GET", [], true) | ("GET", ["meta"], false) => Response::ok(described(state, &key)),
        ("PUT", [], true) | ("PUT", ["meta"], false) => {
            state.settings.insert(key, request.json());
            Response::empty(204)
        }
        ("DELETE", [], _) => state.subjects.remove(&key).map(|_| Response::empty(204))?,
        ("DELETE", ..) => error(405, "NotAllowed")?,
        ("PUT", ["test"], false) => judge(state, api, &key, &request.body).unwrap_or(Response::empty(204)),
        ("POST", ["versions"], false) => create(state, api, request, path[1], Some(path[3]))?,
        ("GET", ["versions"], _) => {
            page("versions", state.versions(&key).iter().map(|entry| details(api, &key, entry)).collect())
        }
        (_, ["versions", version, rest @ ..], _) => {
            let Some(entry) =
                state.subjects.get_mut(&key)?.iter_mut().find(|entry| entry.number.to_string() == *version)
            else {
                return error(404, "VersionNotFound");
            };
            match (method, rest, is_v3) {
                ("GET", ["references"], _) => return Some(Response::ok(entry.details["references"].clone())),
                ("GET", ["content"], true) | ("GET", [], false) if entry.state == "DISABLED" => {
                    return error(404, "VersionNotFound");
                }
                ("GET", ["content"], true) | ("GET", [], false) => {
                    return Some(Response::text(
                        200,
                        entry.details["type"].as_str().unwrap_or("application/json"),
                        entry.text.clone(),
                    ));
                }
                ("PUT", ["state"], _) => entry.state = string(&request.json()["state"]),
                ("PUT", ["content"], true) if entry.state == "DRAFT" => entry.text = string(&request.json()["content"]),
                _ => return None,
            }
            Response::empty(204)
        }
        _ => return None,
    })
}
