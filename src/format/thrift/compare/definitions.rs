//! The definitions and headers of two files, paired by name.

use super::{Pair, Walk, rules};
use crate::format::effort::member_path;
use crate::format::thrift::forms;
use crate::format::thrift::model::{Declaration, Declared, ThriftSchema};
use crate::format::thrift::syntax::tree::{Body, Definition};
use crate::format::{Context, Schema};
use crate::model::{ChangeKind, Direction, Flow, HashMap, HashSet};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The files that have taken over definitions, by their names, each with the names of those definitions.
pub type Moves<'a> = BTreeMap<String, (Arc<dyn Schema>, Vec<&'a str>)>;

fn is_constant(definition: &Definition) -> bool {
    matches!(definition.body, Body::Const(..))
}

/// Constants have names of their own.
fn key(definition: &Definition) -> (bool, &str) {
    (is_constant(definition), &definition.name.text)
}

/// What includes have come to declare under this name. One that always had the name declares something else.
fn arrivals<'a>((old, new): Pair<&'a ThriftSchema>, name: &str) -> Vec<&'a Declaration> {
    let of = |schema: &'a ThriftSchema| schema.included.get(name).into_iter().flatten();
    let earlier: HashSet<&String> = of(old).map(|(prefix, _)| prefix).collect();
    of(new).filter(|(prefix, _)| !earlier.contains(prefix)).map(|(_, now)| now).collect()
}

impl<'a> Walk<'a> {
    /// Returns the definitions that other files have taken over.
    pub(super) fn definitions(&mut self, context: &Context) -> Moves<'a> {
        let (old, new) = self.schemas;
        let mut moves = Moves::new();
        let mut later: HashMap<_, _> = new.file.definitions.iter().map(|each| (key(each), each)).collect();
        for before in &old.file.definitions {
            match later.remove(&key(before)) {
                Some(after) => self.definition((before, after)),
                None => self.departed(before, context, &mut moves),
            }
        }
        for Definition { name, .. } in new.file.definitions.iter().filter(|each| later.contains_key(&key(each))) {
            let (message, location) = (format!("`{}` was added", name.text), new.file.source.at(name.span));
            self.found.change(ChangeKind::Added, &name.text, message, location);
        }
        moves
    }

    pub(super) fn headers(&mut self) {
        let (old, new) = (&self.schemas.0.file, &self.schemas.1.file);
        for (kind, verb, own, other) in
            [(ChangeKind::Removed, "removed", old, new), (ChangeKind::Added, "added", new, old)]
        {
            let kept: HashSet<_> = other.headers.iter().map(|header| &header.text).collect();
            for header in own.headers.iter().filter(|header| !kept.contains(&header.text)) {
                let message = format!("`{}` was {verb}", header.text);
                self.found.change(kind, "namespace", message, own.source.at(header.span));
            }
        }
    }

    pub(super) fn departed(&mut self, before: &'a Definition, context: &Context, moves: &mut Moves<'a>) {
        let (old, name) = (self.schemas.0, &before.name.text);
        let location = old.file.source.at(before.name.span);
        let arrived = if is_constant(before) { Vec::new() } else { arrivals(self.schemas, name) };
        if !arrived.is_empty() {
            self.found.change(ChangeKind::Changed, name, format!("`{name}` moved to an included file"), location);
            arrived.into_iter().for_each(|now| self.declared(name, Some(now)));
            return;
        }
        let homes = if is_constant(before) { Vec::new() } else { (context.moved_to)(name) };
        let mut has_moved = false;
        for home in &homes {
            let Some(schema) = home.downcast::<ThriftSchema>() else { continue };
            let file = schema.file.source.name.clone();
            moves.entry(file).or_insert_with(|| (Arc::clone(home), Vec::new())).1.push(name);
            has_moved = true;
        }
        let what = if has_moved { "moved to another file" } else { "was removed" };
        let cause = self.found.change(ChangeKind::Removed, name, format!("`{name}` {what}"), location);
        let flow = match before.body {
            Body::Record(..) if !has_moved => Flow::Data,
            Body::Service(..) if !has_moved => Flow::Request,
            _ => return,
        };
        self.report_plain(cause, flow, Direction::Backward, &rules::REMOVED, format!("`{name}` is gone"));
    }

    fn definition(&mut self, (old, new): Pair<&'a Definition>) {
        let (name, source) = (&new.name.text, &self.schemas.1.file.source);
        let location = source.at(new.name.span);
        let is_alias = |definition: &Definition| matches!(definition.body, Body::Const(..) | Body::Typedef(_));
        if (is_alias(old) || is_alias(new)) && forms::definition(old, true) != forms::definition(new, true) {
            self.found.change(ChangeKind::Changed, name, format!("the definition of `{name}` changed"), location);
        } else if old.notes != new.notes {
            self.found.change(ChangeKind::Changed, name, format!("the annotations of `{name}` changed"), location);
        }
        let earlier: HashMap<_, _> = old.members().into_iter().map(|(member, notes)| (&member.text, notes)).collect();
        for (member, notes) in new.members() {
            if earlier.get(&member.text).is_some_and(|before| *before != notes) {
                let message = format!("the annotations of `{}` changed", member.text);
                self.found.change(
                    ChangeKind::Changed,
                    &member_path(name, &member.text),
                    message,
                    source.at(member.span),
                );
            }
        }
        if !is_constant(new) {
            self.declared(name, self.schemas.1.declared.get(name));
        }
    }

    pub(super) fn declared(&mut self, name: &str, now: Option<&'a Declaration>) {
        let Some((before, earlier_place)) = self.schemas.0.declared.get(name) else { return };
        match (*before, now) {
            (Declared::Service(before), Some((Declared::Service(after), location))) => {
                self.services((before, *after), location)
            }
            (Declared::Type(before), Some((Declared::Type(after), location))) => {
                self.declared_types.push(((before, *after), name.into(), location));
            }
            _ => {
                let (message, location) = (format!("`{name}` is now another kind of thing"), earlier_place.clone());
                let cause = self.found.change(ChangeKind::Changed, name, message, location);
                let message = format!("what `{name}` was is gone");
                self.report_plain(cause, Flow::Data, Direction::Backward, &rules::REMOVED, message);
            }
        }
    }
}
