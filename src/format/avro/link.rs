//! Joins a file with the types of other files, then checks what needs them.

use super::model::{AvroFile, AvroSchema, Kind, Named, Primitive, Type};
use super::rules::validity as rules;
use super::{defaults, forms};
use crate::format::{Bundle, Link, Linked, Missing, Reference};
use crate::model::words::{last_segment, nearest};
use crate::model::{Finding, HashMap};
use std::sync::Arc;

/// Only this many findings get a suggested name, since each suggestion searches all names.
const MAX_SUGGESTIONS: usize = 20;

/// Builds the schema of a bundle's root file, with the findings that need its other files.
pub fn link(bundle: &Bundle) -> Linked {
    let Some(file) = bundle.root().model::<AvroFile>() else { return Linked { schema: None, findings: Vec::new() } };
    let files: Vec<Arc<AvroFile>> = bundle.members.iter().filter_map(|member| member.document.model()).collect();
    let types = || files.iter().flat_map(|file| &file.types).map(|named| &**named);
    let is_aliased =
        |named: &Named| !named.aliases.is_empty() || named.fields().iter().any(|own| !own.aliases.is_empty());
    let mut schema = AvroSchema {
        file,
        names: Arc::new(names(&files)),
        unusable_defaults: Arc::default(),
        has_aliases: types().any(is_aliased),
        bytes: files.iter().map(|file| file.source.text.len()).sum(),
    };
    let mut findings: Vec<Finding> = types().filter_map(|named| redefinition(&schema, named)).collect();
    for member in &bundle.members {
        for (reference, link) in member.references() {
            if let Link::Missing(missing) = link
                && !schema.names.contains_key(&reference.name)
            {
                let names_to_search = if findings.len() < MAX_SUGGESTIONS { usize::MAX } else { 0 };
                let finding = unresolved(&schema, reference, missing, names_to_search);
                findings.push(finding.at(member.document.source.at(reference.span)));
            }
        }
    }
    schema.unusable_defaults = Arc::new(defaults::check(&schema, types(), &mut findings));
    Linked { schema: Some(Arc::new(schema)), findings }
}

/// Indexes the named types of all files by full name. Of two definitions of a name, the first counts.
fn names(files: &[Arc<AvroFile>]) -> HashMap<String, Arc<Named>> {
    let mut names = HashMap::default();
    for named in files.iter().flat_map(|file| &file.types) {
        names.entry(named.name.clone()).or_insert_with(|| Arc::clone(named));
    }
    if names.keys().any(|name| !name.contains('.')) {
        for file in files {
            let fields = file.types.iter().flat_map(|named| named.fields()).map(|field| &field.kind);
            for kind in fields.chain([&file.root]) {
                fall_back_to_null_namespace(kind, &mut names);
            }
        }
    }
    names
}

/// Returns a finding if an earlier file defines the same name differently.
fn redefinition(schema: &AvroSchema, named: &Named) -> Option<Finding> {
    let first = &*schema.names[&named.name];
    (!std::ptr::eq(first, named) && !forms::same_definition(schema, first, named)).then(|| {
        let message = format!("`{}` is defined differently in {}, which is also needed", first.name, named.source.name);
        Finding::new(&rules::DUPLICATE_NAME, message).at(first.location()).path(&first.name)
    })
}

/// Makes names that their namespace lacks resolve to the type without a namespace, as Java does.
fn fall_back_to_null_namespace(kind: &Type, names: &mut HashMap<String, Arc<Named>>) {
    match &kind.kind {
        Kind::Array(inner) | Kind::Map(inner) => fall_back_to_null_namespace(inner, names),
        Kind::Union(branches) => {
            for branch in branches {
                fall_back_to_null_namespace(branch, names);
            }
        }
        Kind::Name { full: name, inherits_namespace: true } if !names.contains_key(&**name) => {
            if let Some(named) = names.get(last_segment(name)).cloned() {
                names.insert(name.to_string(), named);
            }
        }
        _ => {}
    }
}

/// Returns the finding for a name that no file defines, with a likely name or a place to define it.
fn unresolved(schema: &AvroSchema, reference: &Reference, missing: &Missing, names_to_search: usize) -> Finding {
    let name = &reference.name;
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
    let known = own.map(|named| named.name.as_str()).chain(missing.similar.as_deref());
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
