//! Compares the definitions and headers of two files, paired by name.

use super::{Pair, Walk, rules};
use crate::format::effort::member_path;
use crate::format::thrift::forms;
use crate::format::thrift::model::{Declaration, Declared, ThriftSchema};
use crate::format::thrift::syntax::tree::{Body, Definition};
use crate::format::{Context, Form, Schema};
use crate::model::{ChangeKind, Direction, Flow, HashMap, HashSet};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The files that have taken over definitions, by their names, each with the names of those definitions.
pub type Moves<'a> = BTreeMap<String, (Arc<dyn Schema>, Vec<&'a str>)>;

fn is_constant(definition: &Definition) -> bool {
    matches!(definition.body, Body::Const(..))
}

/// Returns the key by which definitions are paired. Constants have a namespace of their own.
fn key(definition: &Definition) -> (bool, &str) {
    (is_constant(definition), &definition.name.text)
}

/// Returns what includes have come to declare under this name. An include that always had the name declares something
/// else.
fn newly_included<'a>((old, new): Pair<&'a ThriftSchema>, name: &str) -> Vec<&'a Declaration> {
    let of = |schema: &'a ThriftSchema| schema.included.get(name).into_iter().flatten();
    let earlier: HashSet<&String> = of(old).map(|(prefix, _)| prefix).collect();
    of(new).filter(|(prefix, _)| !earlier.contains(prefix)).map(|(_, now)| now).collect()
}

impl<'a> Walk<'a> {
    /// Compares the definitions of the two files. Returns those that have moved to other files.
    pub(super) fn compare_definitions(&mut self, context: &Context) -> Moves<'a> {
        let (old, new) = self.schemas;
        let mut moves = Moves::new();
        let mut later: HashMap<_, _> = new.file.definitions.iter().map(|each| (key(each), each)).collect();
        for before in &old.file.definitions {
            match later.remove(&key(before)) {
                Some(after) => self.compare_definition((before, after)),
                None => self.missing_definition(before, context, &mut moves),
            }
        }
        for Definition { name, .. } in new.file.definitions.iter().filter(|each| later.contains_key(&key(each))) {
            let message = format!("`{}` was added", name.text);
            let location = new.file.source.at(name.span);
            self.out.change(ChangeKind::Added, &name.text, message, location);
        }
        moves
    }

    pub(super) fn compare_headers(&mut self) {
        let (old, new) = (&self.schemas.0.file, &self.schemas.1.file);
        for (kind, verb, own, other) in
            [(ChangeKind::Removed, "removed", old, new), (ChangeKind::Added, "added", new, old)]
        {
            let kept: HashSet<_> = other.headers.iter().map(|header| &header.text).collect();
            for header in own.headers.iter().filter(|header| !kept.contains(&header.text)) {
                let message = format!("`{}` was {verb}", header.text);
                self.out.change(kind, "namespace", message, own.source.at(header.span));
            }
        }
    }

    /// Reports an old definition that the new file lacks: it has moved to an include or another file, or is gone.
    pub(super) fn missing_definition(&mut self, before: &'a Definition, context: &Context, moves: &mut Moves<'a>) {
        let old = self.schemas.0;
        let name = &before.name.text;
        let location = old.file.source.at(before.name.span);
        let arrived = if is_constant(before) { Vec::new() } else { newly_included(self.schemas, name) };
        if !arrived.is_empty() {
            self.out.change(ChangeKind::Changed, name, format!("`{name}` moved to an included file"), location);
            for now in arrived {
                self.compare_declared(name, Some(now));
            }
            return;
        }
        let new_schemas = if is_constant(before) { Vec::new() } else { (context.moved_to)(name) };
        let mut has_moved = false;
        for new_schema in &new_schemas {
            let Some(schema) = new_schema.downcast::<ThriftSchema>() else { continue };
            let file = schema.file.source.name.clone();
            moves.entry(file).or_insert_with(|| (Arc::clone(new_schema), Vec::new())).1.push(name);
            has_moved = true;
        }
        let what = if has_moved { "moved to another file" } else { "was removed" };
        let change_index = self.out.change(ChangeKind::Removed, name, format!("`{name}` {what}"), location);
        let flow = match before.body {
            Body::Record(..) if !has_moved => Flow::Data,
            Body::Service(..) if !has_moved => Flow::Request,
            _ => return,
        };
        self.report_without_example(
            change_index,
            flow,
            Direction::Backward,
            &rules::REMOVED,
            format!("`{name}` is gone"),
        );
    }

    /// Compares two definitions of one name: their text and annotations now, and their types later.
    fn compare_definition(&mut self, (old, new): Pair<&'a Definition>) {
        let name = &new.name.text;
        let source = &self.schemas.1.file.source;
        let location = source.at(new.name.span);
        let is_alias = |definition: &Definition| matches!(definition.body, Body::Const(..) | Body::Typedef(_));
        if (is_alias(old) || is_alias(new))
            && forms::definition(old, Form::Canonical) != forms::definition(new, Form::Canonical)
        {
            self.out.change(ChangeKind::Changed, name, format!("the definition of `{name}` changed"), location);
        } else if old.annotations != new.annotations {
            self.out.change(ChangeKind::Changed, name, format!("the annotations of `{name}` changed"), location);
        }
        let earlier: HashMap<_, _> =
            old.members().into_iter().map(|(member, annotations)| (&member.text, annotations)).collect();
        for (member, annotations) in new.members() {
            if earlier.get(&member.text).is_some_and(|before| *before != annotations) {
                let message = format!("the annotations of `{}` changed", member.text);
                self.out.change(ChangeKind::Changed, &member_path(name, &member.text), message, source.at(member.span));
            }
        }
        if !is_constant(new) {
            self.compare_declared(name, self.schemas.1.declared.get(name));
        }
    }

    /// Compares an old service with its new declaration, or queues an old type to be compared with its own.
    pub(super) fn compare_declared(&mut self, name: &str, now: Option<&'a Declaration>) {
        let Some((before, old_location)) = self.schemas.0.declared.get(name) else { return };
        match (*before, now) {
            (Declared::Service(before), Some((Declared::Service(after), location))) => {
                self.compare_services((before, *after), location)
            }
            (Declared::Type(before), Some((Declared::Type(after), location))) => {
                self.declared_types.push(((before, *after), name.into(), location));
            }
            _ => {
                let message = format!("`{name}` is now another kind of thing");
                let location = old_location.clone();
                let change_index = self.out.change(ChangeKind::Changed, name, message, location);
                let message = format!("what `{name}` was is gone");
                self.report_without_example(change_index, Flow::Data, Direction::Backward, &rules::REMOVED, message);
            }
        }
    }
}
