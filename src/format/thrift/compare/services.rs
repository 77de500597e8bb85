//! Two services, and what a server's new replies do to its old clients.

use super::{Pair, Walk, rules};
use crate::format::effort::{brief, member_path};
use crate::format::thrift::model::{Call, Type, TypeId};
use crate::model::{ChangeKind, Direction, Directions, Finding, HashMap, HashSet, Place};

/// Looking a method up is this many times cheaper than comparing a field.
const LOOKUPS_PER_FIELD: usize = 2;

impl<'a> Walk<'a> {
    pub(super) fn services(&mut self, (before, after): Pair<usize>, place: &Place) {
        let (old, new) = self.schemas;
        let service = &new.services[after].name;
        if !old.services[before].is_whole {
            let message = format!("the earlier `{}` extends a service that is not declared", brief(service));
            let cause = self.found.change(ChangeKind::Changed, service, &message, place.clone());
            self.report_both(cause, &rules::UNRESOLVED, &message);
        }
        // Inherited methods are compared again for each service that has them.
        if self.meetings.allowance.is_spent() {
            return;
        }
        let (earlier, later) = (old.calls(before), new.calls(after));
        let own = old.services[before].calls.len() + new.services[after].calls.len();
        let inherited = (earlier.len() + later.len()).saturating_sub(own);
        let reports = self.reports();
        self.pair_calls(service, &earlier, &later);
        if inherited > 0 {
            self.meetings.pay(inherited / LOOKUPS_PER_FIELD, (self.reports() - reports).min(inherited));
        }
    }

    fn pair_calls(&mut self, service: &str, earlier: &[&'a Call], later: &[&'a Call]) {
        let by_name = |calls: &[&'a Call]| calls.iter().map(|call| (&*call.name, *call)).collect::<HashMap<_, _>>();
        let (had, has) = (by_name(earlier), by_name(later));
        for Call { name, place, .. } in later.iter().filter(|call| !had.contains_key(&*call.name)) {
            let message = format!("the method `{}` was added", brief(name));
            self.found.change(ChangeKind::Added, &member_path(service, name), message, place.clone());
        }
        for call in earlier {
            match has.get(&*call.name) {
                Some(now) => self.calls(service, (call, now)),
                None => self.removed_call(service, call),
            }
        }
    }

    fn removed_call(&mut self, service: &str, Call { name, place, .. }: &Call) {
        let (path, name) = (member_path(service, name), brief(name));
        let cause =
            self.found.change(ChangeKind::Removed, &path, format!("the method `{name}` was removed"), place.clone());
        self.report(
            cause,
            Direction::Backward,
            &rules::REMOVED,
            format!("{} has no method `{name}`", brief(service)),
            None,
        );
    }

    fn calls(&mut self, service: &str, (old, new): Pair<&Call>) {
        if old.is_oneway != new.is_oneway {
            let what = format!("`{}` is {} oneway", brief(&new.name), if new.is_oneway { "now" } else { "no longer" });
            let cause =
                self.found.change(ChangeKind::Changed, &member_path(service, &new.name), &what, new.place.clone());
            self.report_both(cause, &rules::ONEWAY_CHANGED, &what);
        }
        for kinds in [(old.arguments, new.arguments), (old.reply, new.reply)] {
            if !self.seen.contains(&kinds) {
                let trail = self.trail(kinds, None);
                self.visit(trail);
            }
        }
        if self.directions != Directions::BOTH && self.directions.contains(Direction::Backward) && !new.is_oneway {
            self.note_replied(new.reply);
        }
    }

    /// Notes all that a new server can send in this reply.
    fn note_replied(&mut self, reply: TypeId) {
        let mut pending = vec![reply];
        while let Some(kind) = pending.pop() {
            match &self.schemas.1.types[kind] {
                _ if !self.replied.insert(kind) => {}
                Type::List(item) | Type::Set(item) => pending.push(*item),
                Type::Map(key, value) => pending.extend([*key, *value]),
                Type::Record(record) => pending.extend(record.slots.iter().map(|slot| slot.kind)),
                _ => {}
            }
        }
    }

    /// A change that also breaks backward has its error already.
    pub(super) fn warn_of_replies(&mut self) {
        let broken = self.found.changes.iter().filter(|change| change.breaks.contains(Direction::Backward));
        let broken: HashSet<String> = broken.map(|change| change.path.clone()).collect();
        for (cause, finding) in std::mem::take(&mut self.reply_warnings) {
            if !broken.contains(&self.found.changes[cause].path) {
                self.found.report(cause, finding);
            }
        }
    }
}

pub(super) fn reply_warning(message: &str) -> Finding {
    let message = format!("old clients cannot read a new server's reply: {message}");
    Finding { direction: Some(Direction::Forward), ..Finding::new(&rules::REPLY_BREAKS_CLIENTS, message) }
}
