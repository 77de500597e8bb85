//! Compares two versions of a service and its methods.

use super::{Pair, Walk, rules};
use crate::format::effort::{brief, member_path};
use crate::format::thrift::model::{Ancestry, ServiceMethod};
use crate::model::{ChangeKind, Direction, Flow, HashMap, Location};

/// Looking a method up is this many times cheaper than comparing a field.
const LOOKUPS_PER_FIELD: usize = 2;

impl<'a> Walk<'a> {
    pub(super) fn compare_services(&mut self, (before, after): Pair<usize>, location: &Location) {
        let (old, new) = self.schemas;
        let service = &new.services[after].name;
        let is_decidable = match (&old.services[before].ancestry, &new.services[after].ancestry) {
            (Ancestry::Known, _) => true,
            (Ancestry::Unknown(Some(before)), Ancestry::Unknown(Some(after))) => before.is_same_as(after),
            _ => false,
        };
        if !is_decidable {
            let message = format!("the earlier `{}` extends a service that is not declared", brief(service));
            let change_index = self.out.change(ChangeKind::Changed, service, &message, location.clone());
            self.report_in_both_directions(change_index, Flow::Request, &rules::UNRESOLVED, &message);
        }
        // Inherited methods are compared again for each service that has them.
        if self.meetings.allowance.is_spent() {
            return;
        }
        let earlier = old.methods(before);
        let later = new.methods(after);
        let own = old.services[before].methods.len() + new.services[after].methods.len();
        let inherited = (earlier.len() + later.len()).saturating_sub(own);
        let report_count = self.report_count();
        self.pair_methods(service, &earlier, &later);
        if inherited > 0 {
            self.meetings.pay(inherited / LOOKUPS_PER_FIELD, (self.report_count() - report_count).min(inherited));
        }
    }

    fn pair_methods(&mut self, service: &str, earlier: &[&'a ServiceMethod], later: &[&'a ServiceMethod]) {
        let by_name = |methods: &[&'a ServiceMethod]| {
            methods.iter().map(|method| (&*method.name, *method)).collect::<HashMap<_, _>>()
        };
        let (had, has) = (by_name(earlier), by_name(later));
        for ServiceMethod { name, location, .. } in later.iter().filter(|method| !had.contains_key(&*method.name)) {
            let message = format!("the method `{}` was added", brief(name));
            self.out.change(ChangeKind::Added, &member_path(service, name), message, location.clone());
        }
        for method in earlier {
            match has.get(&*method.name) {
                Some(now) => self.compare_methods(service, (method, now)),
                None => self.report_removed_method(service, method),
            }
        }
    }

    fn report_removed_method(&mut self, service: &str, ServiceMethod { name, location, .. }: &ServiceMethod) {
        let path = member_path(service, name);
        let name = brief(name);
        let change_index =
            self.out.change(ChangeKind::Removed, &path, format!("the method `{name}` was removed"), location.clone());
        let message = format!("{} has no method `{name}`", brief(service));
        self.report_without_example(change_index, Flow::Request, Direction::Backward, &rules::REMOVED, message);
    }

    fn compare_methods(&mut self, service: &str, (old, new): Pair<&'a ServiceMethod>) {
        if old.is_oneway != new.is_oneway {
            let what = format!("`{}` is {} oneway", brief(&new.name), if new.is_oneway { "now" } else { "no longer" });
            let change_index =
                self.out.change(ChangeKind::Changed, &member_path(service, &new.name), &what, new.location.clone());
            self.report_in_both_directions(change_index, Flow::Request, &rules::ONEWAY_CHANGED, &what);
        }
        if self.queued_replies.insert((old.reply, new.reply)) {
            self.methods.push((old, new));
        }
    }
}
