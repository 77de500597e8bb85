//! Joins a file with the types of other files, then checks what needs them.

use super::imports::{self, Imported};
use super::model::{AvroFile, AvroSchema, Kind, Named, Primitive, Type};
use super::protocol::EXPORT_PREFIX;
use super::rules::validity as rules;
use super::{defaults, forms};
use crate::format::{Bundle, Link, Linked, Member, Missing};
use crate::model::words::{last_segment, nearest};
use crate::model::{Finding, HashMap, HashSet};
use std::sync::Arc;

/// Only this many findings get a suggested name, since each suggestion searches all names.
const MAX_SUGGESTIONS: usize = 20;

/// Builds the schema of a bundle's root file, with the findings that need its other files. An invalid file has a schema
/// too, unless its text could not be read.
pub fn link(bundle: &Bundle) -> Linked {
    let Some(file) = bundle.root().model::<AvroFile>() else { return Linked { schema: None, findings: Vec::new() } };
    let imported = imports::follow(bundle);
    let members = needed_members(bundle, &imported);
    let files: Vec<Arc<AvroFile>> = members.iter().filter_map(|member| member.document.model()).collect();
    let records = || files.iter().flat_map(|file| file.types_and_requests());
    let is_aliased =
        |named: &Named| !named.aliases.is_empty() || named.fields().iter().any(|own| !own.aliases.is_empty());
    let names = names(&files);
    let is_unknown = |leaf: &Type| match &leaf.kind {
        Kind::Name { full, .. } => !names.contains_key(&**full),
        other => matches!(other, Kind::Invalid),
    };
    let mut schema = AvroSchema {
        file,
        has_unknown_types: files.iter().flat_map(|file| used_types(file)).any(is_unknown),
        names: Arc::new(names),
        messages: Arc::new(imported.messages),
        unread: files.iter().flat_map(|file| file.unread.iter().map(|span| file.source.at(*span))).collect(),
        unusable_defaults: Arc::default(),
        has_aliases: records().any(is_aliased),
        bytes: files.iter().map(|file| file.source.text.len()).sum(),
    };
    let types = files.iter().flat_map(|file| &file.types);
    let mut findings: Vec<Finding> = types.filter_map(|named| redefinition(&schema, named)).collect();
    check_references(bundle, &members, &schema, &mut findings);
    schema.unusable_defaults = Arc::new(defaults::check(&schema, records(), &mut findings));
    Linked { schema: Some(Arc::new(schema)), findings }
}

/// Returns the members whose types count, the root and its imports first. An imported `.avsc` file takes a name from
/// the other imports, as in Java, although the search for that name may have found a nearer file.
fn needed_members<'a>(bundle: &'a Bundle, imported: &Imported) -> Vec<&'a Member> {
    if imported.members.len() == 1 {
        return bundle.members.iter().collect();
    }
    let imported_names: HashSet<&str> = imported.types.iter().map(|named| &*named.name).collect();
    let mut needed = imported.members.clone();
    let mut seen: HashSet<usize> = needed.iter().copied().collect();
    let mut members = Vec::new();
    while let Some(&index) = needed.get(members.len()) {
        let member = &bundle.members[index];
        for (reference, link) in member.references() {
            if let Link::Found(target) = link
                && !imported_names.contains(&*reference.name)
                && seen.insert(*target)
            {
                needed.push(*target);
            }
        }
        members.push(member);
    }
    members
}

/// Reports the imports and the names that lead nowhere.
fn check_references(bundle: &Bundle, members: &[&Member], schema: &AvroSchema, findings: &mut Vec<Finding>) {
    let files = || members.iter().filter_map(|member| Some((*member, member.document.model::<AvroFile>()?)));
    let mut has_unseen_import = false;
    for (member, file) in files() {
        for (import, link) in file.imports.iter().zip(&member.links) {
            has_unseen_import |= imports::is_unseen(bundle, link);
            findings
                .extend(imports::check(bundle, import, link).map(|finding| finding.at(file.source.at(import.span))));
        }
    }
    // Any name may be declared in a file that was not seen.
    if has_unseen_import {
        return;
    }
    let not_searched = Missing::default();
    for (member, file) in files() {
        let searched = member.references().filter_map(|(reference, link)| match link {
            Link::Missing(missing) if !missing.is_external => Some((&reference.name, reference.span, missing)),
            _ => None,
        });
        let imported = file.imported_names.iter().map(|(name, span)| (name, *span, &not_searched));
        for (name, span, missing) in searched.chain(imported).filter(|(name, ..)| !schema.names.contains_key(*name)) {
            let names_to_search = if findings.len() < MAX_SUGGESTIONS { usize::MAX } else { 0 };
            let mut finding = unresolved(schema, name, missing, names_to_search).at(file.source.at(span));
            if file.has_declarations() {
                let fix = file.notation.pick("define it among `types`", "declare it, or import the file that does");
                finding.fix.get_or_insert(fix.into());
            }
            findings.push(finding);
        }
    }
}

/// Returns the primitive types and the names that a file uses.
fn used_types(file: &AvroFile) -> impl Iterator<Item = &Type> {
    let fields = file.types.iter().flat_map(|named| named.fields()).map(|field| &field.kind);
    let in_messages = file.messages().iter().flat_map(|message| message.types());
    fields.chain(in_messages).chain(file.has_main().then_some(&file.root)).flat_map(Type::leaves)
}

/// Indexes the named types of all files by full name. Of two definitions of a name, the first counts.
fn names(files: &[Arc<AvroFile>]) -> HashMap<String, Arc<Named>> {
    let mut names = HashMap::default();
    for named in files.iter().flat_map(|file| &file.types) {
        names.entry(named.name.clone()).or_insert_with(|| Arc::clone(named));
    }
    if names.keys().any(|name| !name.contains('.')) {
        for used in files.iter().flat_map(|file| used_types(file)) {
            fall_back_to_null_namespace(used, &mut names);
        }
    }
    names
}

/// Returns a finding if an earlier file defines the same name differently.
fn redefinition(schema: &AvroSchema, named: &Named) -> Option<Finding> {
    let first = &*schema.names[&named.name];
    (!std::ptr::eq(first, named) && !forms::same_definition(schema, first, named)).then(|| {
        let message = format!("`{}` is defined differently in another file that is also needed", first.name);
        let fix = format!("make it agree with the definition in {}, or remove one of them", named.source.name);
        Finding::new(&rules::DUPLICATE_NAME, message).at(first.location()).path(&first.name).fix(fix)
    })
}

/// Makes a name that its namespace lacks resolve to the type without a namespace, as Java does.
fn fall_back_to_null_namespace(used: &Type, names: &mut HashMap<String, Arc<Named>>) {
    if let Kind::Name { full: name, inherits_namespace: true } = &used.kind
        && !names.contains_key(&**name)
        && let Some(named) = names.get(last_segment(name)).cloned()
    {
        names.insert(name.to_string(), named);
    }
}

/// Returns the finding for a name that no file defines, with a likely name or a place to define it.
fn unresolved(schema: &AvroSchema, name: &str, missing: &Missing, names_to_search: usize) -> Finding {
    let short = last_segment(name);
    let avro_equivalent = match short.to_lowercase().as_str() {
        "integer" | "int32" | "short" => Some("int"),
        "int64" | "bigint" => Some("long"),
        "bool" => Some("boolean"),
        "number" | "float64" => Some("double"),
        "str" | "text" | "varchar" => Some("string"),
        _ => None,
    };
    let own = schema.names.values().take(names_to_search);
    let similar = missing.similar.as_deref().filter(|similar| !similar.starts_with(EXPORT_PREFIX));
    let known = own.map(|named| named.name.as_str()).chain(similar);
    let suggestion =
        nearest(name, known).or(avro_equivalent).or_else(|| nearest(short, Primitive::ALL.map(Primitive::name)));
    let finding = Finding::new(&rules::UNRESOLVED_NAME, format!("no type is named `{name}`"));
    match (&missing.unreadable, suggestion) {
        (Some(file), _) => finding.fix(format!("repair {file}, which mentions it but cannot be parsed")),
        (None, Some(_)) => finding.suggest(suggestion),
        (None, None) if missing.searched.is_empty() => finding,
        (None, None) => finding.fix(format!(
            "define it here or in a file under {}, or name its folder with -I",
            missing.searched.join(" or ")
        )),
    }
}
