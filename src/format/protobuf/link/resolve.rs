//! Resolves type names by protoc's scoping, and labels and features into wire properties.

use super::{MAX_SUGGESTIONS, rules};
use crate::format::protobuf::model::{Cardinality, Field, File, Kind, Origin, Scalar, Syntax, WireProperties};
use crate::format::protobuf::schema::{FilePool, LinkedFile, Symbol};
use crate::model::words::{last_segment, nearest, qualifier, qualify};
use crate::model::{Finding, HashMap, HashSet, Span};
use std::sync::Arc;
use strum::VariantNames;

/// Resolves a file's type names and features, without the validation that `resolve_and_check` adds.
pub fn resolve(file: File, imports: Vec<Option<Arc<LinkedFile>>>) -> LinkedFile {
    let depth = imports.iter().flatten().map(|import| import.depth + 1).max().unwrap_or(0);
    let mut linked = LinkedFile { symbols: symbols(&file), file, imports, findings: Vec::new(), depth };
    let resolver = Resolver::new(&linked, Purpose::Types);
    let mut findings = Vec::new();
    let mut kinds = Vec::new();
    for (scope, kind, span, expected) in written_kinds(&linked.file) {
        if let Kind::Unresolved(name) = kind {
            kinds.push(resolver.kind(name, scope, span, expected, &mut findings));
        } else if expected == Expected::Message && matches!(kind, Kind::Scalar(_)) {
            findings.push(resolver.wrong_symbol_kind(kind.name(), "a message", span));
        }
    }
    let mut kinds = kinds.into_iter();
    for kind in kinds_mut(&mut linked.file).filter(|kind| matches!(kind, Kind::Unresolved(_))) {
        if let Some(resolved) = kinds.next().flatten() {
            *kind = resolved;
        }
    }
    linked.findings = findings;
    resolve_features(&mut linked.file);
    linked
}

/// Returns each type as written, in the order of [`kinds_mut`], with its scope, its span and what it must be.
fn written_kinds(file: &File) -> impl Iterator<Item = (&str, &Kind, Span, Expected)> {
    let fields = file.messages.iter().flat_map(|message| {
        message.fields.iter().map(|field| (&*message.name, &field.kind, field.kind_span, Expected::MessageOrEnum))
    });
    let extensions = file.extensions.iter().flat_map(|extension| {
        let scope = file.scope(extension.parent);
        let field = &extension.field;
        [
            (scope, &extension.extendee, extension.extendee_span, Expected::Message),
            (scope, &field.kind, field.kind_span, Expected::MessageOrEnum),
        ]
    });
    let payloads = file.services.iter().flat_map(|service| {
        let payloads = service.methods.iter().flat_map(|method| [&method.request, &method.response]);
        payloads.map(|payload| (&*service.name, &payload.kind, payload.span, Expected::Message))
    });
    fields.chain(extensions).chain(payloads)
}

fn kinds_mut(file: &mut File) -> impl Iterator<Item = &mut Kind> {
    let fields = file.messages.iter_mut().flat_map(|message| &mut message.fields).map(|field| &mut field.kind);
    let extensions =
        file.extensions.iter_mut().flat_map(|extension| [&mut extension.extendee, &mut extension.field.kind]);
    let methods = file.services.iter_mut().flat_map(|service| &mut service.methods);
    fields.chain(extensions).chain(methods.flat_map(|method| [&mut method.request.kind, &mut method.response.kind]))
}

/// Builds a file's symbol table. Of two symbols with one name, the first counts.
fn symbols(file: &File) -> HashMap<String, Symbol> {
    let packages =
        std::iter::successors(Some(&*file.package), |name| Some(qualifier(name))).take_while(|name| !name.is_empty());
    let packages = packages.map(|name| (name.to_owned(), Symbol::Package));
    let messages = file.messages.iter().enumerate().map(|(index, item)| (item.name.clone(), Symbol::Message(index)));
    let enums = file.enums.iter().enumerate().map(|(index, item)| (item.name.clone(), Symbol::Enum(index)));
    let services = file.services.iter().enumerate().map(|(index, item)| (item.name.clone(), Symbol::Service(index)));
    let extensions =
        file.extensions.iter().enumerate().map(|(index, item)| (item.field.name.clone(), Symbol::Extension(index)));
    let values = file.enums.iter().filter(|item| item.parent.is_none()).flat_map(|item| &item.values);
    let values = values.map(|value| (qualify(&file.package, &value.name), Symbol::Value));
    let mut symbols = HashMap::default();
    for (name, symbol) in packages.chain(messages).chain(enums).chain(services).chain(extensions).chain(values) {
        symbols.entry(name).or_insert(symbol);
    }
    symbols
}

/// What names are resolved for. An `import option` is visible only to options.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Types,
    Options,
}

/// What a type's name must refer to.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    Message,
    MessageOrEnum,
}

/// Which symbols a name without dots can bind to.
#[derive(Clone, Copy, PartialEq)]
pub enum Binding {
    TypesOnly,
    AnySymbol,
}

pub struct Resolver<'a> {
    linked: &'a LinkedFile,
    /// The file, its imports, and what those import publicly.
    pub visible: FilePool<'a>,
    /// Whether all imports were found. If not, an unknown name may well be in the missing one, which has its own error.
    pub is_complete: bool,
}

impl<'a> Resolver<'a> {
    pub fn new(linked: &'a LinkedFile, purpose: Purpose) -> Self {
        let imports = |linked: &'a LinkedFile| linked.imports.iter().zip(&linked.file.imports);
        let direct = imports(linked).filter(|(_, import)| purpose == Purpose::Options || import.modifier != "option");
        let mut pending: Vec<_> = direct.rev().map(|(linked, _)| linked).collect();
        let mut files = vec![linked];
        let mut is_complete = true;
        let mut seen = HashSet::default();
        while let Some(import) = pending.pop() {
            match import {
                Some(import) if seen.insert(Arc::as_ptr(import)) => {
                    files.push(import);
                    pending.extend(
                        imports(import).filter(|(_, import)| import.modifier == "public").map(|(linked, _)| linked),
                    );
                }
                Some(_) => {}
                None => is_complete = false,
            }
        }
        Self { linked, visible: FilePool::new(files), is_complete }
    }

    /// Resolves a written type name. Returns `None` if it fails, with a finding unless an import is missing.
    fn kind(
        &self,
        written: &str,
        scope: &str,
        span: Span,
        expected: Expected,
        findings: &mut Vec<Finding>,
    ) -> Option<Kind> {
        let wants_message = expected == Expected::Message;
        // Where only a message will do, protoc lets any nearer name hide it.
        let has_method = || self.visible.service(scope).is_some_and(|service| service.method(written).is_some());
        let has_field = || self.visible.message(scope).is_some_and(|message| message.named(written).is_some());
        if wants_message && (has_method() || has_field()) {
            let finding = self.wrong_symbol_kind(&qualify(scope, written), "a message", span);
            findings.push(finding.fix(format!(
                "write the message's full name, `.{}`",
                full_name(&self.visible, written, scope, Binding::TypesOnly)
            )));
            return None;
        }
        let binding = if wants_message { Binding::AnySymbol } else { Binding::TypesOnly };
        let name = full_name(&self.visible, written, scope, binding);
        match self.visible.find(&name).map(|(_, symbol)| symbol) {
            Some(Symbol::Message(_)) => return Some(Kind::Message(name)),
            Some(Symbol::Enum(_)) if !wants_message => return Some(Kind::Enum(name)),
            Some(_) => findings.push(self.wrong_symbol_kind(
                &name,
                if wants_message { "a message" } else { "a message or an enum" },
                span,
            )),
            None if self.is_complete => {
                let finding = Finding::new(&rules::UNRESOLVED_NAME, format!("no type is named `{written}`"));
                let finding = finding.at(self.linked.file.source.at(span));
                let may_suggest = findings.len() < MAX_SUGGESTIONS;
                findings.push(if may_suggest { self.with_fix(finding, written, &name, scope) } else { finding });
            }
            None => {}
        }
        None
    }

    fn wrong_symbol_kind(&self, name: &str, wanted: &str, span: Span) -> Finding {
        Finding::new(&rules::UNRESOLVED_NAME, format!("`{name}` is not {wanted}")).at(self.linked.file.source.at(span))
    }

    /// Adds a fix to the finding about an unknown type. `searched` is the full name that was looked for.
    fn with_fix(&self, finding: Finding, written: &str, searched: &str, scope: &str) -> Finding {
        let everything = FilePool::of(self.linked);
        if let Some((file, _)) = everything.find(&full_name(&everything, written, scope, Binding::TypesOnly)) {
            return finding.fix(format!("import {}, which declares it", file.source.name));
        }
        if searched != written.trim_start_matches('.') && self.visible.find(written).is_some() {
            return finding.fix(format!(
                "write `.{written}`: the innermost scope is searched first, where it would be `{searched}`"
            ));
        }
        let types =
            self.visible.files.iter().flat_map(|linked| &linked.symbols).filter(|(_, symbol)| is_type(**symbol));
        let package = &self.linked.file.package;
        let types = types.map(|(name, _)| if qualifier(name) == package { last_segment(name) } else { name });
        finding.suggest(nearest(written, types.chain(Scalar::VARIANTS.iter().copied())))
    }
}

fn is_type(symbol: Symbol) -> bool {
    matches!(symbol, Symbol::Message(_) | Symbol::Enum(_))
}

/// Returns the full name that `written` stands for in `scope`. Its first part binds in the innermost scope that has it,
/// and the rest must be found there.
pub fn full_name(pool: &FilePool, written: &str, mut scope: &str, binding: Binding) -> String {
    if let Some(absolute) = written.strip_prefix('.') {
        return absolute.to_owned();
    }
    let first = written.split('.').next().unwrap_or(written);
    while !scope.is_empty() {
        let binds = pool.find(&qualify(scope, first)).is_some_and(|(_, symbol)| match symbol {
            _ if first == written => binding == Binding::AnySymbol || is_type(symbol),
            Symbol::Extension(_) | Symbol::Value => false,
            _ => true,
        });
        if binds {
            return qualify(scope, written);
        }
        scope = qualifier(scope);
    }
    written.to_owned()
}

/// Works out from syntax, labels and features which enums are closed, and how each field is encoded.
pub fn resolve_features(file: &mut File) {
    for index in 0..file.enums.len() {
        let declared = &file.enums[index];
        let closed = file.inherited_feature(declared.options, declared.parent, "enum_type") == Some("CLOSED");
        file.enums[index].closed = closed || file.syntax == Syntax::Proto2;
    }
    for index in 0..file.extensions.len() {
        let extension = &file.extensions[index];
        file.extensions[index].field.wire = wire(file, &extension.field, extension.parent);
    }
    for index in 0..file.messages.len() {
        let is_entry = file.messages[index].origin == Origin::MapEntry;
        for at in 0..file.messages[index].fields.len() {
            let mut wire = wire(file, &file.messages[index].fields[at], Some(index));
            wire.delimited &= !is_entry;
            file.messages[index].fields[at].wire = wire;
        }
        let message = &mut file.messages[index];
        message.required = (0..message.fields.len()).filter(|&at| message.fields[at].is_required()).collect();
    }
    if file.syntax.is_edition() {
        pass_on_utf8_validation(file);
    }
}

/// Copies the `utf8_validation` that a map field sets to its keys and values.
fn pass_on_utf8_validation(file: &mut File) {
    let of_map = |field: &Field| {
        let (_, entry) = field.implicit_message.filter(|_| field.is_map())?;
        Some((entry, file.feature(field.options, "utf8_validation")?.word()? != "NONE"))
    };
    for (entry, verifies) in file.fields().filter_map(of_map).collect::<Vec<_>>() {
        for part in &mut file.messages[entry].fields {
            part.wire.verifies_utf8 = verifies && part.kind == Kind::Scalar(Scalar::String);
        }
    }
}

fn wire(file: &File, field: &Field, parent: Option<usize>) -> WireProperties {
    let is_in_map_entry = parent.is_some_and(|index| file.messages[index].origin == Origin::MapEntry);
    let always_present = field.is_extension || is_in_map_entry;
    let feature = |name| file.inherited_feature(field.options, parent, name);
    let is_message = matches!(field.kind, Kind::Message(_));
    let cardinality = match (field.label, feature("field_presence")) {
        _ if field.is_map() => Cardinality::Repeated,
        ("repeated", _) => Cardinality::Repeated,
        ("required", _) | (_, Some("LEGACY_REQUIRED")) => Cardinality::Required,
        _ if always_present || is_message || field.oneof.is_some() => Cardinality::Optional,
        (_, Some("IMPLICIT")) => Cardinality::Implicit,
        ("", _) if file.syntax == Syntax::Proto3 => Cardinality::Implicit,
        _ => Cardinality::Optional,
    };
    let packs = match file.option(field.options, "packed") {
        Some(_) => file.is_set(field.options, "packed"),
        None => file.syntax != Syntax::Proto2 && feature("repeated_field_encoding") != Some("EXPANDED"),
    };
    let is_group = matches!(field.implicit_message, Some((Origin::Group, _)));
    WireProperties {
        cardinality,
        packed: packs && cardinality == Cardinality::Repeated && field.kind.is_packable(),
        delimited: is_group || (is_message && !field.is_map() && feature("message_encoding") == Some("DELIMITED")),
        verifies_utf8: field.kind == Kind::Scalar(Scalar::String)
            && file.syntax != Syntax::Proto2
            && feature("utf8_validation") != Some("NONE"),
    }
}
