//! Lowers the parts of a schema whose meaning is not known: unresolved references, and malformed keywords.
//!
//! Each is an opaque set, named by all that its meaning may depend on. So an unchanged part is the same set in both
//! versions, and nothing is assumed of a changed one.

use super::Lowering;
use super::declared::with_in_place;
use crate::format::hashes::sha256;
use crate::format::json::document::{Destination, address, is_local, resolve};
use crate::format::json::graph::{Node, Set};
use crate::format::json::instance::{ALL_TYPES, NUMBERS, Type, Types};
use crate::format::json::keywords::Keyword;
use crate::format::json::site::{FileLink, Site};
use crate::model::json::{Json, Member};

impl Lowering {
    /// Returns the set for a value that stands where a schema must.
    pub(super) fn non_schema(&mut self, site: Site) -> Set {
        let operands = self.targets_within(site);
        self.unknown("the invalid schema", &site.json.normal(), operands)
    }

    /// Returns the set for a keyword whose value is faulty.
    pub(super) fn faulty_keyword<'a>(&mut self, site: Site<'a>, member: &'a Member) -> Set {
        if let Some(unresolved) = self.unresolved(site, member) {
            return unresolved;
        }
        // An exclusive flag, as draft 4 has it, says something about the bound beside it.
        let bound = member.key.strip_prefix("exclusiveM").and_then(|rest| site.json.get(&format!("m{rest}")));
        let name = member.value.normal() + &bound.map(Json::normal).unwrap_or_default();
        let operands = self.targets_within(site.child(&member.value));
        let unknown = self.unknown(&format!("the invalid `{}`", member.key), &name, operands);
        self.only_for(constrained_types(&member.key), unknown)
    }

    /// Returns the set for a well-formed keyword. That is `alone`, unless its reach depends on a faulty one.
    pub(super) fn beside_faulty_keywords<'a>(&mut self, site: Site<'a>, member: &'a Member, alone: Set) -> Set {
        let partners: &[&str] = match &*member.key {
            "additionalProperties" => &["properties", "patternProperties"],
            "items" => &["prefixItems"],
            "additionalItems" => &["items"],
            "contains" => &["minContains", "maxContains"],
            _ => &[],
        };
        let faulty: Vec<&Member> = partners
            .iter()
            .filter_map(|key| site.json.member(key))
            .filter(|partner| site.is_faulty(&partner.value))
            .collect();
        let Some(first) = faulty.first() else { return alone };
        let mut operands = vec![alone, self.schema(site.child(&member.value))];
        operands.extend(faulty.iter().map(|partner| self.faulty_keyword(site, partner)));
        let unknown = self.unknown(&format!("the invalid `{}`", first.key), &member.key, operands);
        self.only_for(constrained_types(&member.key), unknown)
    }

    /// Returns an opaque set. `what` describes it in a sentence; `name` and `operands` tell it from others.
    pub(super) fn unknown(&mut self, what: &str, name: &str, operands: Vec<Set>) -> Set {
        self.graph.add(Node::Opaque(format!("the answer depends on {what}\n{name}").into(), operands))
    }

    /// Returns the set for a reference that leads nowhere, or `None` if the member is no reference.
    fn unresolved(&mut self, site: Site, member: &Member) -> Option<Set> {
        let name = target_name(site, &member.value)?;
        Some(self.unknown(&format!("the unresolved `{}` {}", member.key, member.value.brief()), &name, Vec::new()))
    }

    /// Returns the sets that the references in a faulty value lead to.
    fn targets_within(&mut self, value: Site) -> Vec<Set> {
        let targets = value.references_within().into_iter().filter_map(|(site, member)| match site.follow(member) {
            Ok(target) => Some(self.schema(target)),
            Err(_) => self.unresolved(site, member),
        });
        targets.collect()
    }

    /// Returns the instances that are in a set, or of none of some types.
    fn only_for(&mut self, types: Types, set: Set) -> Set {
        if types == ALL_TYPES {
            return set;
        }
        let others = !self.graph.types(types);
        self.graph.any([others, set])
    }
}

/// Returns the faulty keywords of a schema that hold or refer to other schemas, and so may declare any member or item.
pub(super) fn faulty_applicators(site: Site<'_>) -> impl Iterator<Item = &Member> {
    let is_applicator = |keyword: &Keyword| keyword.holds_schemas() || keyword.is_reference();
    let faulty = site.assertions().filter(move |(_, member)| site.is_faulty(&member.value));
    faulty.filter(move |(keyword, _)| is_applicator(keyword)).map(|(_, member)| member)
}

/// Returns whether no unknown part applies to the root, or to a member on a path of declared properties from it.
pub fn is_known_along(root: Site, names: &[String]) -> bool {
    let sites = with_in_place(vec![root]);
    let is_known = |site: &Site| {
        let mut keywords = site.assertions();
        !site.is_no_schema()
            && keywords.all(|(keyword, member)| keyword.name != "not" && !site.is_faulty(&member.value))
    };
    let Some((name, rest)) = names.split_first() else { return sites.iter().all(is_known) };
    let members: Vec<Site> = sites.iter().filter_map(|site| Some(site.child(&site.property(name)?.value))).collect();
    sites.iter().all(is_known) && !members.is_empty() && members.into_iter().all(|member| is_known_along(member, rest))
}

/// Names what a reference asks for. The same words can mean another thing in another file.
fn target_name(site: Site, reference: &Json) -> Option<String> {
    let link = site.document().index.links.get(&address(reference))?;
    let origin = |number: usize| site.schema.origins.get(number).map_or("", String::as_str);
    let own = site.document_number();
    let resource = match &link.destination {
        Destination::MetaSchema(uri) => (*uri).to_owned(),
        Destination::Resource(0) => origin(own).to_owned(),
        Destination::Resource(inner) => format!("{} {}", origin(own), site.document().index.resources[*inner].uri),
        Destination::File(index, uri) => match &site.schema.documents[own].1[*index] {
            FileLink::Found(target) => origin(*target).to_owned(),
            FileLink::Unreadable(source) => sha256(source.bytes()),
            FileLink::Missing(_) if is_local(uri) => resolve(origin(own), reference.as_str()?),
            FileLink::Missing(_) => uri.clone(),
        },
    };
    Some(format!("{resource}#{}", link.fragment))
}

/// Returns the types of the instances that a keyword can refuse, whatever its value.
fn constrained_types(keyword: &str) -> Types {
    match keyword {
        "minLength" | "maxLength" | "pattern" => Type::String.bit(),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" | "multipleOf" => NUMBERS,
        "items" | "prefixItems" | "additionalItems" | "minItems" | "maxItems" | "uniqueItems" | "contains"
        | "minContains" | "maxContains" => Type::Array.bit(),
        "properties"
        | "patternProperties"
        | "additionalProperties"
        | "required"
        | "minProperties"
        | "maxProperties"
        | "dependencies"
        | "dependentRequired"
        | "dependentSchemas" => Type::Object.bit(),
        _ => ALL_TYPES,
    }
}
