//! The file's own declarations: its package, and which types and services it has.

use super::Walk;
use super::example::Proof;
use crate::format::protobuf::model::{Extension, File, Kind, Origin};
use crate::format::protobuf::rules::evolution as rules;
use crate::format::protobuf::schema::{In, Pool, Symbol};
use crate::format::{Context, Schema};
use crate::model::words::{last_segment, qualifier};
use crate::model::{ChangeKind, Direction, Directions, Finding, HashMap, HashSet, Location, Span};
use std::sync::Arc;

/// The names that a file declares in so many words, each with its place.
pub fn declarations(file: &File) -> impl Iterator<Item = (&str, Span, &'static str)> {
    let messages = file.messages.iter().filter(|message| message.origin == Origin::Declared);
    let messages = messages.map(|message| (&*message.name, message.span, "message"));
    let enums = file.enums.iter().map(|declared| (&*declared.name, declared.span, "enum"));
    messages.chain(enums).chain(file.services.iter().map(|service| (&*service.name, service.span, "service")))
}

/// The name of the top-level declaration that is or holds `name`.
pub fn top_level<'n>(file: &File, name: &'n str) -> &'n str {
    let start = if file.package.is_empty() { 0 } else { file.package.len() + 1 };
    name[start..].find('.').map_or(name, |dot| &name[..start + dot])
}

/// The names of its extensions too.
pub fn declared_names(file: &File) -> impl Iterator<Item = &str> {
    declarations(file).map(|(name, ..)| name).chain(file.extensions.iter().map(|extension| &*extension.field.name))
}

/// The names within each top-level declaration, its own included.
pub fn exports(file: &File) -> HashMap<String, Vec<String>> {
    let mut exports: HashMap<String, Vec<String>> = HashMap::default();
    declared_names(file).for_each(|name| exports.entry(top_level(file, name).into()).or_default().push(name.into()));
    exports
}

/// The old top-level declarations that are now in files that the new one does not import.
pub fn moved_exports<'a>(old: &'a File, new: &Pool, context: &Context) -> Vec<(&'a str, Arc<dyn Schema>)> {
    let missing = declared_names(old).filter(|name| top_level(old, name) == *name && new.find(name).is_none());
    missing.flat_map(|name| (context.moved_to)(name).into_iter().map(move |home| (name, home))).collect()
}

impl<'a> Walk<'_, 'a> {
    /// `elsewhere` are the old top-level names that another walk looks after.
    pub(super) fn outline(&mut self, old: &'a File, new: &'a File, elsewhere: &HashSet<&str>) {
        if old.package != new.package {
            let stays = |name: &str| elsewhere.contains(top_level(old, name)) || self.new.find(name).is_some();
            let all_moved_out = declarations(old).next().is_some() && declarations(old).all(|(name, ..)| stays(name));
            self.package(old, new, all_moved_out);
        }
        let top = new.source.at(new.package_span);
        if old.syntax != new.syntax {
            let message = format!("changed from {} to {}", old.syntax.describe(), new.syntax.describe());
            self.changed("(file)", message, top.clone());
        }
        self.imports(old, new, &top);
        self.options((old, old.options), (new, new.options), "(file)", &top);

        let mut successors = HashSet::default();
        for (name, ..) in declarations(old).filter(|(name, ..)| !elsewhere.contains(top_level(old, name))) {
            let successor = self.successor(name);
            self.declaration(name, &successor, new);
            successors.insert(successor);
        }
        for (name, span, keyword) in declarations(new).filter(|(name, ..)| !successors.contains(*name)) {
            self.out.change(ChangeKind::Added, name, format!("{keyword} added"), new.source.at(span));
        }
        self.order(old, new);
        old.extensions.iter().for_each(|extension| self.old_extension(In { file: old, item: extension }, new));
        new.extensions.iter().for_each(|extension| self.extendee(extension));
        // Custom options extend descriptors, which no call sends.
        if new.extensions.iter().any(|extension| !extension.extendee.name().starts_with("google.protobuf.")) {
            self.imported_services();
        }
    }

    fn imports(&mut self, old: &File, new: &File, top: &Location) {
        for (these, others, kind, verb) in
            [(old, new, ChangeKind::Removed, "removed"), (new, old, ChangeKind::Added, "added")]
        {
            let shared: HashSet<_> = others.imports.iter().map(|other| (&other.path, other.modifier)).collect();
            for import in these.imports.iter().filter(|import| !shared.contains(&(&import.path, import.modifier))) {
                let what = format!("{} import {} {verb}", import.modifier, import.path);
                self.out.change(kind, "(file)", what.trim_start(), top.clone());
            }
        }
    }

    fn old_extension(&mut self, extension: In<Extension>, new: &File) {
        let Kind::Unresolved(unknown) = &extension.extendee else { return self.extendee(&extension) };
        let name = &extension.field.name;
        let cause = self.changed(name, "the message that it extended is unknown", new.source.at(new.package_span));
        for direction in Directions::BOTH.iter() {
            let message = format!("`{name}` extended a type that the earlier version does not define: {unknown}");
            let finding = Finding::new(&rules::UNKNOWN_OLD_TYPE, message).previous(extension.at(extension.field.span));
            self.report(cause, finding, direction, None);
        }
    }

    /// An extension is compared as a field of the message that it extends.
    fn extendee(&mut self, extension: &Extension) {
        let name = extension.extendee.name();
        self.roots.messages.extend(self.old.message(name).zip(self.new.message(name)));
    }

    fn package(&mut self, old: &'a File, new: &'a File, all_moved_out: bool) {
        let name =
            |file: &File| if file.package.is_empty() { "no package".to_owned() } else { format!("`{}`", file.package) };
        let what = format!("package changed from {} to {}", name(old), name(new));
        let cause = self.changed("(file)", &what, new.source.at(new.package_span));
        if all_moved_out {
            return;
        }
        self.repackaged = Some((&old.package, &new.package));
        let finding = Finding::new(&rules::PACKAGE_CHANGED, format!("the {what}, and every type's name with it"));
        let proof = old.messages.first().and_then(|message| self.old.message(&message.name)).map(Proof::Unnamed);
        self.report(cause, finding.previous(old.source.at(old.package_span)), Direction::Backward, proof);
        self.warn_unless_broken(cause, Finding::new(&rules::NAME_CHANGED, format!("the {what}")));
    }

    /// Compares one old declaration with the new one of the name `successor`. `file` is the one being checked.
    pub(super) fn declaration(&mut self, name: &str, successor: &str, file: &'a File) {
        let Some((old_file, symbol)) = self.old.find(name) else { return };
        if let Symbol::Extension(index) = symbol {
            return self.old_extension(In { file: old_file, item: &old_file.extensions[index] }, file);
        }
        let around = self.new.message(qualifier(successor)).map(|parent| parent.at(parent.span));
        let vacancy = around.unwrap_or_else(|| file.source.at(file.package_span));
        if let Some((home, _)) = self.new.find(successor).filter(|(home, _)| !std::ptr::eq(*home, file))
            && self.old.message(qualifier(name)).is_none()
        {
            self.changed(name, format!("moved to {}", home.source.name), file.source.at(file.package_span));
        }
        match symbol {
            Symbol::Message(_) => match self.old.message(name).zip(self.new.message(successor)) {
                Some(versions) => self.roots.messages.push(versions),
                None => self.removed_message(name, vacancy),
            },
            Symbol::Enum(_) => match self.old.enumeration(name).zip(self.new.enumeration(successor)) {
                Some(versions) => self.roots.enums.push(versions),
                None => drop(self.out.change(ChangeKind::Removed, name, "enum removed", vacancy)),
            },
            Symbol::Service(index) => {
                let old = In { file: old_file, item: &old_file.services[index] };
                self.services(old, self.new.service(successor), vacancy);
            }
            _ => {}
        }
    }

    fn removed_message(&mut self, name: &str, vacancy: Location) {
        let Some(old) = self.old.message(name) else { return };
        // One finding covers a message and all that it holds.
        let around = std::iter::successors(old.parent, |&index| old.file.messages[index].parent);
        let holder = around.map(|index| &old.file.messages[index]).find(|holder| holder.origin == Origin::Declared);
        if holder.is_some_and(|holder| self.new.message(&self.successor(&holder.name)).is_none()) {
            return;
        }
        let cause = self.out.change(ChangeKind::Removed, name, "message removed", vacancy);
        let finding = Finding::new(&rules::MESSAGE_REMOVED, format!("the message `{name}` no longer exists"))
            .label(format!("`{}` removed", last_segment(name)))
            .previous(old.at(old.span));
        self.report(cause, finding, Direction::Backward, Some(Proof::Unnamed(old)));
    }

    /// The messages that both versions have must keep their order among their siblings.
    fn order(&mut self, old: &'a File, new: &'a File) {
        let mut latest: HashMap<Option<usize>, (usize, &str)> = HashMap::default();
        let mut reported = HashSet::default();
        for message in old.messages.iter().filter(|message| message.origin == Origin::Declared) {
            let Some(&Symbol::Message(index)) = self.new.units[0].symbols.get(&self.successor(&message.name)) else {
                continue;
            };
            if let Some((_, earlier)) =
                latest.insert(message.parent, (index, message.short_name())).filter(|(other, _)| *other > index)
                && reported.insert(message.parent)
            {
                let moved = &new.messages[index];
                let cause =
                    self.changed(&moved.name, format!("now declared before {earlier}"), new.source.at(moved.span));
                let message = format!("`{}` is now declared before `{earlier}`", moved.short_name());
                self.out.report(cause, Finding::new(&rules::MESSAGES_REORDERED, message));
            }
        }
    }
}
