//! Two services, and their methods.

use super::{Pair, Walk, rules};
use crate::format::effort::{brief, member_path};
use crate::format::thrift::model::Call;
use crate::model::{ChangeKind, Direction, Flow, HashMap, Location};

/// Looking a method up is this many times cheaper than comparing a field.
const LOOKUPS_PER_FIELD: usize = 2;

impl<'a> Walk<'a> {
    pub(super) fn services(&mut self, (before, after): Pair<usize>, location: &Location) {
        let (old, new) = self.schemas;
        let service = &new.services[after].name;
        if !old.services[before].is_whole {
            let message = format!("the earlier `{}` extends a service that is not declared", brief(service));
            let cause = self.found.change(ChangeKind::Changed, service, &message, location.clone());
            self.report_both(cause, Flow::Request, &rules::UNRESOLVED, &message);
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
        for Call { name, location, .. } in later.iter().filter(|call| !had.contains_key(&*call.name)) {
            let message = format!("the method `{}` was added", brief(name));
            self.found.change(ChangeKind::Added, &member_path(service, name), message, location.clone());
        }
        for call in earlier {
            match has.get(&*call.name) {
                Some(now) => self.kept_call(service, (call, now)),
                None => self.removed_call(service, call),
            }
        }
    }

    fn removed_call(&mut self, service: &str, Call { name, location, .. }: &Call) {
        let (path, name) = (member_path(service, name), brief(name));
        let cause =
            self.found.change(ChangeKind::Removed, &path, format!("the method `{name}` was removed"), location.clone());
        let message = format!("{} has no method `{name}`", brief(service));
        self.report_plain(cause, Flow::Request, Direction::Backward, &rules::REMOVED, message);
    }

    fn kept_call(&mut self, service: &str, (old, new): Pair<&'a Call>) {
        if old.is_oneway != new.is_oneway {
            let what = format!("`{}` is {} oneway", brief(&new.name), if new.is_oneway { "now" } else { "no longer" });
            let cause =
                self.found.change(ChangeKind::Changed, &member_path(service, &new.name), &what, new.location.clone());
            self.report_both(cause, Flow::Request, &rules::ONEWAY_CHANGED, &what);
        }
        if self.called.insert((old.reply, new.reply)) {
            self.calls.push((old, new));
        }
    }
}
