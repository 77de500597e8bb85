//! Explains why a value matches no alternative of an `anyOf` or `oneOf`, by the error in the nearest alternative.

use super::keywords::Keyword;
use super::pointer::unescape_token;
use super::site::Site;
use crate::model::HashSet;
use jsonschema::ValidationError;
use jsonschema::error::ValidationErrorKind as Kind;
use serde_json::Value;

/// What to tell the user.
pub enum Cause<'e> {
    Error(&'e ValidationError<'e>),
    /// The property that tells the alternatives apart has a value that none of them has.
    UnknownTag(&'e ValidationError<'e>),
}

/// How far a value is from an alternative, the weightiest measure first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// Properties that several alternatives declare, and that miss this one's `const`.
    wrong_constants: usize,
    /// Nested properties, such as `meta.type`, that miss this one's `const`.
    wrong_nested_constants: usize,
    /// This and the next count the same for an `enum`.
    wrong_choices: usize,
    wrong_nested_choices: usize,
    undeclared_properties: usize,
    errors: usize,
}

struct Branch<'e, 's> {
    site: Option<Site<'s>>,
    errors: &'e [ValidationError<'static>],
    /// Those of the value's properties that it declares.
    declared: HashSet<&'e str>,
}

pub fn cause<'e>(root: Site, mut error: &'e ValidationError<'e>) -> Cause<'e> {
    loop {
        let branches = branches(root, error);
        let distances: Vec<Distance> = branches.iter().map(|branch| distance(error, branch, &branches)).collect();
        let Some((nearest, _)) = branches.iter().zip(distances).min_by_key(|(_, distance)| *distance) else {
            return Cause::Error(error);
        };
        if let Some(tag) = unknown_tag(error, &branches) {
            return Cause::UnknownTag(tag);
        }
        match nearest.errors.first() {
            Some(inner) => error = inner,
            None => return Cause::Error(error),
        }
    }
}

/// Returns the errors of each alternative, if the error is that none matched.
fn alternatives<'e>(error: &'e ValidationError) -> &'e [Vec<ValidationError<'static>>] {
    match error.kind() {
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => context,
        _ => &[],
    }
}

/// Returns the alternatives that are meant for this kind of value.
fn branches<'e, 's>(root: Site<'s>, error: &'e ValidationError<'e>) -> Vec<Branch<'e, 's>> {
    let mut branches = Vec::new();
    let sites = listed_at(root, error.evaluation_path().as_str()).unwrap_or_default();
    for (position, errors) in alternatives(error).iter().enumerate() {
        if !errors.iter().any(|inner| refuses_outright(error, inner)) {
            let site = sites.get(position).copied();
            let declared = site.map(|site| declared(site, error.instance())).unwrap_or_default();
            branches.push(Branch { site, errors, declared });
        }
    }
    branches
}

/// Returns whether `inner` says that the value of `outer` is of another kind altogether.
fn refuses_outright(outer: &ValidationError, inner: &ValidationError) -> bool {
    if inner.instance_path().as_str() != outer.instance_path().as_str() {
        return false;
    }
    match inner.kind() {
        Kind::Type { .. } | Kind::Constant { .. } | Kind::FalseSchema => true,
        Kind::Enum { options } => {
            let kind = std::mem::discriminant::<Value>(inner.instance());
            !options.as_array().into_iter().flatten().any(|option| std::mem::discriminant(option) == kind)
        }
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => {
            context.iter().all(|errors| errors.iter().any(|error| refuses_outright(inner, error)))
        }
        _ => false,
    }
}

fn distance(outer: &ValidationError, branch: &Branch, all: &[Branch]) -> Distance {
    let properties = outer.instance().as_object().map_or(0, |members| members.len());
    let mut distance = Distance {
        undeclared_properties: properties - branch.declared.len(),
        errors: branch.errors.len(),
        ..Distance::default()
    };
    for error in branch.errors {
        let Some(path) = wrong_tag(outer, error) else { continue };
        if all.iter().filter_map(|other| other.site).filter(|site| declares(*site, &path)).nth(1).is_none() {
            continue;
        }
        let is_choice =
            matches!(error.kind(), Kind::Enum { options } if options.as_array().is_some_and(|all| all.len() > 1));
        match (is_choice, path.len()) {
            (false, 1) => distance.wrong_constants += 1,
            (false, _) => distance.wrong_nested_constants += 1,
            (true, 1) => distance.wrong_choices += 1,
            (true, _) => distance.wrong_nested_choices += 1,
        }
    }
    distance
}

/// Returns the names that lead to a property within the value, if `inner` says that it misses a `const` or an `enum`.
fn wrong_tag(outer: &ValidationError, inner: &ValidationError) -> Option<Vec<String>> {
    if !matches!(inner.kind(), Kind::Constant { .. } | Kind::Enum { .. }) {
        return None;
    }
    let path = inner.instance_path().as_str().strip_prefix(outer.instance_path().as_str())?.strip_prefix('/')?;
    Some(path.split('/').map(|token| unescape_token(token).into_owned()).collect())
}

/// Returns the error for a property whose value each of several alternatives refuses.
fn unknown_tag<'e>(outer: &ValidationError, branches: &[Branch<'e, '_>]) -> Option<&'e ValidationError<'e>> {
    let (first, others) = branches.split_first().filter(|(_, others)| !others.is_empty())?;
    first.errors.iter().find(|error| {
        let tag = wrong_tag(outer, error);
        tag.is_some() && others.iter().all(|other| other.errors.iter().any(|error| wrong_tag(outer, error) == tag))
    })
}

/// Returns the alternatives that the validator's path leads to. The path's first step is the `$ref` to the root.
fn listed_at<'a>(root: Site<'a>, path: &str) -> Option<Vec<Site<'a>>> {
    let mut tokens = path.split('/').skip(2).map(unescape_token).peekable();
    let mut site = root;
    loop {
        let name = tokens.next()?;
        if tokens.peek().is_none() {
            return Some(site.listed(&name));
        }
        let keyword = Keyword::of(&name, site.draft())?;
        let member = site.member(&name)?;
        site = if keyword.is_reference() {
            site.follow(member).ok()?
        } else if let Some(items) = member.value.as_array() {
            site.child(items.get(tokens.next()?.parse::<usize>().ok()?)?)
        } else if keyword.is_map() {
            site.child(member.value.get(&tokens.next()?)?)
        } else {
            site.child(&member.value)
        };
    }
}

/// Returns the value's properties that a schema names.
fn declared<'e>(site: Site, value: &'e Value) -> HashSet<&'e str> {
    let Some(members) = value.as_object() else { return HashSet::default() };
    let names = applying(vec![site]).into_iter().flat_map(own_names);
    names.filter_map(|name| Some(members.get_key_value(name)?.0.as_str())).collect()
}

/// Returns whether a schema names the property at the end of a path.
fn declares(site: Site, path: &[String]) -> bool {
    let Some((last, holders)) = path.split_last() else { return false };
    let mut sites = applying(vec![site]);
    for name in holders {
        let inner = sites.iter().filter_map(|site| Some(site.child(&site.property(name)?.value)));
        sites = applying(inner.collect());
    }
    sites.into_iter().flat_map(own_names).any(|name| name == last)
}

fn own_names(site: Site<'_>) -> impl Iterator<Item = &str> {
    let required = site.value("required").and_then(|names| names.as_array()).unwrap_or_default();
    let properties = site.entries("properties").iter().map(|entry| &*entry.key);
    properties.chain(required.iter().filter_map(|name| name.as_str()))
}

/// Returns these schemas, and those that apply to the same instance through them.
fn applying(mut pending: Vec<Site>) -> Vec<Site> {
    let mut found = Vec::new();
    let mut seen = HashSet::default();
    while let Some(site) = pending.pop() {
        if seen.insert(site.key()) {
            found.push(site);
            let in_place = site.keywords().filter(|(keyword, _)| keyword.applies_in_place() && keyword.name != "not");
            pending.extend(in_place.flat_map(|(keyword, member)| site.inner(keyword, member)));
        }
    }
    found
}
