//! Describes a JSON Schema's object as a record for a table. A keyword that is passed over only leaves a type wider.

use super::keywords::{TYPE_NAMES, one_or_many};
use super::site::{JsonSchema, Site, SiteKey};
use crate::format::codec::MessageType;
use crate::format::shape::{Field, Record, Type, Walk};
use crate::model::json::{Json, Value, normal_number};
use crate::model::{HashMap, HashSet};
use anyhow::{Context, Result, bail};

/// Each type has the bit of its position in [`TYPE_NAMES`], and "number" has that of "integer" too.
const NULL: u8 = 1;
const BOOLEAN: u8 = 2;
const INTEGER: u8 = 4;
const NUMBER: u8 = 8 | INTEGER;
const STRING: u8 = 16;
const ARRAY: u8 = 32;
const OBJECT: u8 = 64;
const ANY: u8 = 127;
/// How many subschemas are looked at for one value.
const MAX_PARTS: usize = 500;

pub fn record(schema: &JsonSchema, part: &MessageType) -> Result<Record> {
    let mut site = schema.root();
    let mut name = None;
    if let MessageType::Named(wanted) = part {
        let found = ["$defs", "definitions"].into_iter().find_map(|key| site.json.get(key)?.get(wanted));
        site = site.child(found.with_context(|| format!("the schema has no {wanted} in `$defs` or `definitions`"))?);
        name = Some(wanted.clone());
    }
    let parts = parts(&[site]);
    let kind =
        if types(site, &mut { MAX_PARTS }) & OBJECT == 0 { Type::Json } else { object(&parts, &mut Walk::default())? };
    let Type::Record(fields) = kind else {
        bail!("it is no object with `properties`, so it has no columns; name one in `$defs` with --message")
    };
    let name = name.or_else(|| text_under(&parts, "title")).unwrap_or_default();
    Ok(Record { name, doc: text_under(&parts, "description"), fields })
}

fn text_under(parts: &[Site], key: &str) -> Option<String> {
    parts.iter().find_map(|part| part.json.get(key)?.as_str()).map(str::to_owned)
}

/// Returns the subschemas that hold wherever this one does.
fn conjuncts(site: Site) -> impl Iterator<Item = Site> {
    site.member("$ref").and_then(|member| site.follow(member).ok()).into_iter().chain(site.listed("allOf"))
}

/// Returns the branches under `key` that allow a value other than null.
fn branches<'a>(site: Site<'a>, key: &str) -> Vec<Site<'a>> {
    site.listed(key).into_iter().filter(|branch| types(*branch, &mut { MAX_PARTS }) & !NULL != 0).collect()
}

/// Returns all the schemas that a value other than null must satisfy.
fn parts<'a>(sites: &[Site<'a>]) -> Vec<Site<'a>> {
    let mut parts = Vec::new();
    let mut seen = HashSet::default();
    let mut pending: Vec<Site> = sites.iter().rev().copied().collect();
    while let Some(site) = pending.pop() {
        if seen.insert(site.key()) {
            let lone = ["anyOf", "oneOf"].map(|key| branches(site, key)).into_iter().filter(|all| all.len() == 1);
            pending.extend(conjuncts(site).chain(lone.flatten()).collect::<Vec<_>>().into_iter().rev());
            parts.push(site);
        }
    }
    parts
}

/// Returns the types that a value may have. Once `visits_left` subschemas have been looked at, the rest allow any.
fn types(site: Site, visits_left: &mut usize) -> u8 {
    let Some(left) = visits_left.checked_sub(1) else { return ANY };
    *visits_left = left;
    let named = |name: &Json| match TYPE_NAMES.iter().position(|known| Some(*known) == name.as_str()) {
        Some(3) => NUMBER,
        position => position.map_or(ANY, |position| 1 << position),
    };
    let of_value = |json: &Json| match json.value {
        Value::Null => NULL,
        Value::Bool(_) => BOOLEAN,
        Value::Number(_) => json.as_integer().map_or(NUMBER, |_| INTEGER),
        Value::String(_) => STRING,
        Value::Array(_) => ARRAY,
        Value::Object(_) => OBJECT,
    };
    let any_of = |key, each: &dyn Fn(&Json) -> u8| {
        let all = site.value(key).map(one_or_many);
        all.map_or(ANY, |all| all.iter().fold(0, |types, one| types | each(one)))
    };
    let mut found = any_of("type", &named) & any_of("enum", &of_value) & site.value("const").map_or(ANY, of_value);
    for all in ["anyOf", "oneOf"].map(|key| site.listed(key)).into_iter().filter(|all| !all.is_empty()) {
        found &= all.into_iter().fold(0, |found, branch| found | types(branch, visits_left));
    }
    if site.as_boolean() == Some(false) {
        0
    } else {
        conjuncts(site).fold(found, |found, part| found & types(part, visits_left))
    }
}

/// Returns the type of a value that satisfies all of `sites`, and whether it may be null.
fn of_value(sites: &[Site], walk: &mut Walk) -> Result<(Type, bool)> {
    let found = sites.iter().fold(ANY, |found, site| found & types(*site, &mut { MAX_PARTS }));
    let parts = parts(sites);
    let kind = match found & !NULL {
        BOOLEAN => Type::Boolean,
        INTEGER => integer(&parts),
        NUMBER => decimal(&parts).unwrap_or(Type::Double),
        STRING => string(&parts),
        ARRAY => walk.enter(declaration(&parts), |walk| {
            let items = parts.iter().map(Site::tuple).filter(|(first, _)| first.is_empty());
            let items: Vec<Site> = items.filter_map(|(_, rest)| rest).collect();
            if items.is_empty() {
                return Ok(Type::Json);
            }
            of_value(&items, walk).map(|(kind, is_nullable)| Type::list(kind, is_nullable))
        })?,
        OBJECT => object(&parts, walk)?,
        _ => Type::Json,
    };
    Ok((kind, found & NULL != 0))
}

/// Returns the first schema that is more than a bare reference, by which recursion is noticed.
fn declaration<'a>(parts: &[Site<'a>]) -> &'a Json {
    parts
        .iter()
        .find(|part| part.member("$ref").is_none() || part.member("properties").is_some())
        .unwrap_or(&parts[0])
        .json
}

fn object(all: &[Site], walk: &mut Walk) -> Result<Type> {
    with_alternatives(all, walk, &mut HashSet::default())
}

/// Returns an object's type, with the columns of its alternatives. `seen` are the alternatives that have given theirs
/// already, since many ways may lead to each.
fn with_alternatives(all: &[Site], walk: &mut Walk, seen: &mut HashSet<SiteKey>) -> Result<Type> {
    walk.enter(declaration(all), |walk| {
        let mut fields = properties(all, walk)?;
        let mut positions: HashMap<String, usize> = fields.iter().map(|field| field.name.clone()).zip(0..).collect();
        let certain = fields.len();
        // What only some records have gets a column too.
        let choices = all.iter().flat_map(|part| ["anyOf", "oneOf"].map(|key| branches(*part, key)));
        let conditional = all.iter().flat_map(|part| ["then", "else"].map(|key| part.under(key))).flatten();
        for branch in choices.filter(|choice| choice.len() > 1).flatten().chain(conditional) {
            if !seen.insert(branch.key()) {
                continue;
            }
            let Type::Record(more) = with_alternatives(&parts(&[branch]), walk, seen)? else { continue };
            for field in more {
                match positions.get(&field.name) {
                    Some(&at) if at >= certain && fields[at].kind != field.kind => fields[at].kind = Type::Json,
                    Some(_) => {}
                    None => {
                        positions.insert(field.name.clone(), fields.len());
                        fields.push(Field { is_nullable: true, default: None, ..field });
                    }
                }
            }
        }
        let plain = all.iter().filter(|part| part.member("patternProperties").is_none());
        let values: Vec<Site> = plain.filter_map(|part| part.under("additionalProperties")).collect();
        match (fields.is_empty(), values.iter().any(|value| value.as_boolean().is_none())) {
            (false, _) => Ok(Type::Record(fields)),
            (true, true) => of_value(&values, walk).map(|(kind, is_nullable)| Type::map(kind, is_nullable)),
            (true, false) => Ok(Type::Json),
        }
    })
}

fn properties(all: &[Site], walk: &mut Walk) -> Result<Vec<Field>> {
    let required = all.iter().filter_map(|part| part.value("required")?.as_array()).flatten();
    let required: HashSet<&str> = required.filter_map(Json::as_str).collect();
    let mut names = Vec::new();
    let mut declared = HashMap::<&str, Vec<Site>>::default();
    for (part, entry) in all.iter().flat_map(|part| part.entries("properties").iter().map(move |entry| (part, entry))) {
        let sites = declared.entry(&entry.key).or_default();
        if sites.is_empty() {
            names.push(&*entry.key);
        }
        sites.push(part.child(&entry.value));
    }
    let field = |name: &str| {
        let sites = &declared[name];
        let (kind, is_nullable) = of_value(sites, walk)?;
        let parts = parts(sites);
        Ok(Field {
            doc: text_under(&parts, "description").or_else(|| text_under(sites, "title")),
            default: parts.iter().find_map(|part| part.json.get("default")).cloned(),
            ..Field::new(name, kind, is_nullable || !required.contains(name))
        })
    };
    names.into_iter().map(field).collect()
}

fn numbers<'a>(parts: &[Site<'a>], key: &str) -> Vec<&'a str> {
    let text = |json: &'a Json| if let Value::Number(text) = &json.value { Some(&**text) } else { None };
    parts.iter().filter_map(|part| text(part.value(key)?)).collect()
}

/// Returns the least and the greatest whole number around the values.
fn bounds(parts: &[Site]) -> (Option<i128>, Option<i128>) {
    let whole = |keys: [&str; 2]| {
        let texts = keys.into_iter().flat_map(|key| numbers(parts, key));
        let cut = |text: &str| text.parse().ok().or_else(|| Some(text.parse::<f64>().ok()? as i128));
        texts.filter_map(cut).collect::<Vec<i128>>().into_iter()
    };
    (whole(["minimum", "exclusiveMinimum"]).max(), whole(["maximum", "exclusiveMaximum"]).min())
}

fn integer(parts: &[Site]) -> Type {
    let (least, most) = bounds(parts);
    let least = least.unwrap_or(i64::MIN.into());
    let most = most.unwrap_or(i64::MAX.into());
    match [32, 64].into_iter().find(|bits| least >= -(1 << (bits - 1)) && most < 1 << (bits - 1)) {
        Some(bits) => Type::signed(bits),
        None if least >= 0 && most <= u64::MAX.into() => Type::Integer { bits: 64, is_signed: false },
        None => Type::Number,
    }
}

/// Returns the type of a number whose `multipleOf` fixes its scale, or `None` without that keyword.
fn decimal(parts: &[Site]) -> Option<Type> {
    const USUAL_PRECISION: u32 = 38;
    let step = normal_number(numbers(parts, "multipleOf").first()?);
    let scale = step.split_once('.').map_or(0, |(_, fraction)| fraction.len() as u32);
    let precision = match bounds(parts) {
        (Some(least), Some(most)) => least.unsigned_abs().max(most.unsigned_abs()).max(1).ilog10() + 1 + scale,
        _ => USUAL_PRECISION,
    };
    let fits = !step.contains('e') && scale < precision && precision <= USUAL_PRECISION;
    Some(if fits { Type::Decimal { precision, scale } } else { Type::Number })
}

fn string(parts: &[Site]) -> Type {
    match text_under(parts, "format").as_deref() {
        Some("date-time") => Type::Timestamp { digits: 6, is_local: false },
        Some("date") => Type::Date,
        Some("uuid") => Type::Uuid,
        _ => Type::Text(numbers(parts, "maxLength").iter().filter_map(|text| normal_number(text).parse().ok()).min()),
    }
}
