//! One walk over both versions. Declarations are paired by name, and what they hold by id and number.

mod example;
mod fields;
mod values;

use super::forms;
use super::model::{Call, Declaration, Declared, ThriftSchema, Type, TypeId};
use super::rules::evolution as rules;
use super::syntax::tree::{Body, Definition};
use crate::format::Context;
use crate::model::{ChangeKind, Comparison, Direction, Directions, Finding, HashMap, HashSet, Place, Rule};
use example::{Step, Trail};
use std::collections::VecDeque;

/// The old and the new.
type Pair<T> = (T, T);

struct Walk<'a> {
    schemas: Pair<&'a ThriftSchema>,
    directions: Directions,
    trails: Vec<Trail<'a>>,
    pending: VecDeque<usize>,
    /// An enum or a typedef is no message, so a field that has it should come first, for the example.
    last: Vec<(usize, String, &'a Place)>,
    seen: HashSet<Pair<TypeId>>,
    found: Comparison,
}

pub fn compare(old: &ThriftSchema, new: &ThriftSchema, context: &Context) -> Comparison {
    let (mut walk, mut moved) = (Walk::new(old, new, context), Comparison::default());
    let key = |definition: &Definition| (matches!(definition.body, Body::Const(..)), definition.name.text.clone());
    let mut later: HashMap<_, _> = new.file.definitions.iter().map(|each| (key(each), each)).collect();
    for before in &old.file.definitions {
        let (name, place) = (&before.name.text, old.file.source.at(before.name.span));
        let is_constant = matches!(before.body, Body::Const(..));
        match later.remove(&key(before)) {
            Some(after) => walk.definition((before, after)),
            None if !is_constant && arrivals(old, new, name).next().is_some() => {
                walk.found.change(ChangeKind::Changed, name, format!("`{name}` moved to an included file"), place);
                arrivals(old, new, name).for_each(|now| walk.declared(name, Some(now)));
            }
            None => {
                let homes = if is_constant { Vec::new() } else { (context.moved_to)(name) };
                let compared: Vec<_> =
                    homes.iter().filter_map(|home| home.compare_export(old, name, context)?.ok()).collect();
                let what = if compared.is_empty() { "was removed" } else { "moved to another file" };
                let cause = walk.found.change(ChangeKind::Removed, name, format!("`{name}` {what}"), place);
                if compared.is_empty() && matches!(before.body, Body::Record(..) | Body::Service(..)) {
                    walk.report(cause, Direction::Backward, &rules::REMOVED, format!("`{name}` is gone"), None);
                }
                compared.into_iter().for_each(|comparison| moved.append(comparison));
            }
        }
    }
    for Definition { name, .. } in new.file.definitions.iter().filter(|each| later.contains_key(&key(each))) {
        walk.found.change(
            ChangeKind::Added,
            &name.text,
            format!("`{}` was added", name.text),
            new.file.source.at(name.span),
        );
    }
    for (kind, verb, own, other) in [(ChangeKind::Removed, "removed", old, new), (ChangeKind::Added, "added", new, old)]
    {
        let kept: HashSet<_> = other.file.headers.iter().map(|header| &header.text).collect();
        for header in own.file.headers.iter().filter(|header| !kept.contains(&header.text)) {
            walk.found.change(
                kind,
                "namespace",
                format!("`{}` was {verb}", header.text),
                own.file.source.at(header.span),
            );
        }
    }
    let mut comparison = walk.finish();
    comparison.append(moved);
    comparison
}

/// What includes have come to declare under this name. One that always had the name declares something else.
fn arrivals<'a>(old: &'a ThriftSchema, new: &'a ThriftSchema, name: &'a str) -> impl Iterator<Item = &'a Declaration> {
    let of = move |schema: &'a ThriftSchema| schema.included.get(name).into_iter().flatten();
    of(new).filter(move |(prefix, _)| of(old).all(|(earlier, _)| earlier != prefix)).map(|(_, now)| now)
}

pub fn compare_export(old: &ThriftSchema, new: &ThriftSchema, name: &str, context: &Context) -> Comparison {
    let mut walk = Walk::new(old, new, context);
    walk.declared(name, new.declared.get(name));
    walk.finish()
}

impl<'a> Walk<'a> {
    fn new(old: &'a ThriftSchema, new: &'a ThriftSchema, context: &Context) -> Self {
        let (pending, last, seen, found) = Default::default();
        Self { schemas: (old, new), directions: context.directions, trails: Vec::new(), pending, last, seen, found }
    }

    fn finish(mut self) -> Comparison {
        self.drain();
        for (trail, name, place) in std::mem::take(&mut self.last) {
            self.values(trail, &name, place);
        }
        self.drain();
        self.found.merge_repeats();
        self.found
    }

    /// Breadth first, so that an example is as shallow as can be.
    fn drain(&mut self) {
        while let Some(trail) = self.pending.pop_front() {
            match self.types(self.trails[trail].kinds) {
                (Type::Record(old), Type::Record(new)) => self.records(trail, (old, new)),
                (Type::Enum(old), Type::Enum(new)) => self.enums(trail, (old, new)),
                _ => {}
            }
        }
    }

    fn types(&self, (old, new): Pair<TypeId>) -> Pair<&'a Type> {
        (&self.schemas.0.types[old], &self.schemas.1.types[new])
    }

    fn trail(&mut self, kinds: Pair<TypeId>, from: Option<(usize, Step<'a>)>) -> usize {
        self.trails.push(Trail { kinds, from });
        self.trails.len() - 1
    }

    /// Has two records or two enums compared, once.
    fn visit(&mut self, trail: usize) {
        if self.seen.insert(self.trails[trail].kinds) {
            self.pending.push_back(trail);
        }
    }

    fn report(
        &mut self,
        cause: usize,
        direction: Direction,
        rule: &'static Rule,
        message: String,
        witness: example::Witness<'_, 'a>,
    ) {
        if self.directions.contains(direction) {
            let example = witness.and_then(|(trail, value)| self.example(direction, trail, value));
            let label = (self.found.changes[cause].kind == ChangeKind::Removed).then(|| "removed".into());
            self.found.report(cause, Finding { example, label, ..Finding::new(rule, message).toward(direction) });
        }
    }

    fn definition(&mut self, (old, new): Pair<&'a Definition>) {
        let (name, place) = (&new.name.text, self.schemas.1.file.source.at(new.name.span));
        let is_alias = |definition: &Definition| matches!(definition.body, Body::Const(..) | Body::Typedef(_));
        if (is_alias(old) || is_alias(new)) && forms::definition(old, true) != forms::definition(new, true) {
            self.found.change(ChangeKind::Changed, name, format!("the definition of `{name}` changed"), place);
        } else if old.notes != new.notes {
            self.found.change(ChangeKind::Changed, name, format!("the annotations of `{name}` changed"), place);
        }
        let earlier: HashMap<_, _> = old.members().into_iter().map(|(member, notes)| (&member.text, notes)).collect();
        for (member, notes) in new.members() {
            if earlier.get(&member.text).is_some_and(|before| *before != notes) {
                let (path, place) = (format!("{name}.{}", member.text), self.schemas.1.file.source.at(member.span));
                self.found.change(
                    ChangeKind::Changed,
                    &path,
                    format!("the annotations of `{}` changed", member.text),
                    place,
                );
            }
        }
        if !matches!(new.body, Body::Const(..)) {
            self.declared(name, self.schemas.1.declared.get(name));
        }
    }

    fn declared(&mut self, name: &str, now: Option<&'a Declaration>) {
        let Some((before, earlier_place)) = self.schemas.0.declared.get(name) else { return };
        match (*before, now) {
            (Declared::Service(before), Some((Declared::Service(after), _))) => self.services((before, *after)),
            (Declared::Type(before), Some((Declared::Type(after), place))) => {
                let trail = self.trail((before, *after), None);
                match self.types((before, *after)) {
                    (Type::Record(_), Type::Record(_)) => self.visit(trail),
                    _ => self.last.push((trail, name.into(), place)),
                }
            }
            _ => {
                let (message, place) = (format!("`{name}` is now another kind of thing"), earlier_place.clone());
                let cause = self.found.change(ChangeKind::Changed, name, message, place);
                self.report(cause, Direction::Backward, &rules::REMOVED, format!("what `{name}` was is gone"), None);
            }
        }
    }

    fn services(&mut self, (before, after): Pair<usize>) {
        let (old, new) = self.schemas;
        let service = &new.services[after].name;
        let by_name = |schema: &'a ThriftSchema, service| {
            let mut calls: HashMap<&str, &Call> = HashMap::default();
            schema.calls(service).for_each(|call| _ = calls.entry(&call.name).or_insert(call));
            calls
        };
        let (mut earlier, later) = (by_name(old, before), by_name(new, after));
        for call in new.calls(after).filter(|call| !earlier.contains_key(&*call.name)) {
            let path = format!("{service}.{}", call.name);
            self.found.change(
                ChangeKind::Added,
                &path,
                format!("the method `{}` was added", call.name),
                call.place.clone(),
            );
        }
        for call in old.calls(before).filter(|call| earlier.remove(&*call.name).is_some()) {
            let (name, path) = (&call.name, format!("{service}.{}", call.name));
            let Some(now) = later.get(&**name) else {
                let cause = self.found.change(
                    ChangeKind::Removed,
                    &path,
                    format!("the method `{name}` was removed"),
                    call.place.clone(),
                );
                self.report(
                    cause,
                    Direction::Backward,
                    &rules::REMOVED,
                    format!("{service} has no method `{name}`"),
                    None,
                );
                continue;
            };
            if call.is_oneway != now.is_oneway {
                let what = format!("`{name}` is {} oneway", if now.is_oneway { "now" } else { "no longer" });
                let cause = self.found.change(ChangeKind::Changed, &path, &what, now.place.clone());
                Directions::BOTH
                    .iter()
                    .for_each(|direction| self.report(cause, direction, &rules::ONEWAY_CHANGED, what.clone(), None));
            }
            for kinds in [(call.arguments, now.arguments), (call.reply, now.reply)] {
                let trail = self.trail(kinds, None);
                self.visit(trail);
            }
        }
    }
}
