//! For a value that matches no alternative of an `anyOf` or `oneOf`, the error in the alternative that it is nearest to.

use super::keywords::Keyword;
use super::site::{Site, unescape_token};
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
    /// The same for an `enum`.
    wrong_choices: usize,
    undeclared_properties: usize,
    errors: usize,
}

struct Branch<'e> {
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

/// The errors of each alternative, if the error is that none matched.
fn alternatives<'e>(error: &'e ValidationError) -> &'e [Vec<ValidationError<'static>>] {
    match error.kind() {
        Kind::AnyOf { context } | Kind::OneOfNotValid { context } => context,
        _ => &[],
    }
}

/// The alternatives that are meant for this kind of value.
fn branches<'e>(root: Site, error: &'e ValidationError<'e>) -> Vec<Branch<'e>> {
    let mut branches = Vec::new();
    let sites = listed_at(root, error.evaluation_path().as_str()).unwrap_or_default();
    for (position, errors) in alternatives(error).iter().enumerate() {
        if !errors.iter().any(|inner| refuses_outright(error, inner)) {
            let declared = sites.get(position).map(|site| declared(*site, error.instance())).unwrap_or_default();
            branches.push(Branch { errors, declared });
        }
    }
    branches
}

/// Whether `inner` says that the value of `outer` is of another kind altogether.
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
        let Some(name) = wrong_tag(outer, error) else { continue };
        if all.iter().filter(|other| other.declared.contains(name.as_str())).nth(1).is_none() {
            continue;
        }
        match error.kind() {
            Kind::Enum { options } if options.as_array().is_some_and(|options| options.len() > 1) => {
                distance.wrong_choices += 1;
            }
            _ => distance.wrong_constants += 1,
        }
    }
    distance
}

/// The name of the value's own property, if `inner` says that it misses a `const` or an `enum`.
fn wrong_tag(outer: &ValidationError, inner: &ValidationError) -> Option<String> {
    if !matches!(inner.kind(), Kind::Constant { .. } | Kind::Enum { .. }) {
        return None;
    }
    let token = inner.instance_path().as_str().strip_prefix(outer.instance_path().as_str())?.strip_prefix('/')?;
    (!token.contains('/')).then(|| unescape_token(token).into_owned())
}

/// The error for a property whose value each of several alternatives refuses.
fn unknown_tag<'e>(outer: &ValidationError, branches: &[Branch<'e>]) -> Option<&'e ValidationError<'e>> {
    let (first, others) = branches.split_first().filter(|(_, others)| !others.is_empty())?;
    first.errors.iter().find(|error| {
        let tag = wrong_tag(outer, error);
        tag.is_some() && others.iter().all(|other| other.errors.iter().any(|error| wrong_tag(outer, error) == tag))
    })
}

/// The alternatives that the validator's path leads to. Its first step is the `$ref` to the root.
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

/// The value's properties that a schema names, itself or through the schemas that apply in its place.
fn declared<'e>(site: Site, value: &'e Value) -> HashSet<&'e str> {
    let mut names = HashSet::default();
    let Some(members) = value.as_object() else { return names };
    let mut seen = HashSet::default();
    let mut pending = vec![site];
    while let Some(site) = pending.pop() {
        if !seen.insert(site.key()) {
            continue;
        }
        let required = site.value("required").and_then(|names| names.as_array()).unwrap_or_default();
        let properties = site.entries("properties").iter().map(|entry| &*entry.key);
        let own = properties.chain(required.iter().filter_map(|name| name.as_str()));
        names.extend(own.filter_map(|name| Some(members.get_key_value(name)?.0.as_str())));
        let applying = site.keywords().filter(|(keyword, _)| keyword.applies_in_place() && keyword.name != "not");
        pending.extend(applying.flat_map(|(keyword, member)| site.inner(keyword, member)));
    }
    names
}
