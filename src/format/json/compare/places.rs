//! Records the ways from the root of an instance to the place of an edit.

use crate::format::json::graph::Set;
use crate::model::HashMap;
use std::collections::VecDeque;
use std::rc::Rc;

/// Recursion and shared definitions make the ways countless. The verdict never rests on them.
const MAX_ROUTES: usize = 16;

/// One step from an instance to a part of it, or a condition on the way.
#[derive(Clone)]
pub(super) enum Step {
    Member(Rc<str>),
    /// Some member with one of these names.
    Members(Set),
    Items(u64, u64),
    /// The instance itself, where it is in this direction's set.
    Within(super::Both<Set>),
}

/// A place in an instance, given by the index of the last step to it. The root has none.
pub(super) type Place = Option<usize>;

/// All the places that the walk has reached.
#[derive(Default)]
pub(super) struct Places {
    /// Each step, and where it starts.
    steps: Vec<(Place, Step)>,
    /// For a place, the other places that use the same schemas.
    same_schemas: HashMap<Place, Vec<Place>>,
}

impl Places {
    pub fn extend(&mut self, from: Place, step: Step) -> Place {
        self.steps.push((from, step));
        Some(self.steps.len() - 1)
    }

    /// Records that `other` uses the same schemas as `first`.
    pub fn join(&mut self, first: Place, other: Place) {
        self.same_schemas.entry(first).or_default().push(other);
    }

    /// Returns the steps to a place, the last one first. Then come those to the places with the same schemas, the
    /// fewest detours first.
    pub fn routes(&self, location: Place) -> impl Iterator<Item = Vec<&Step>> {
        let mut pending = VecDeque::from([(location, Vec::new())]);
        let routes = std::iter::from_fn(move || {
            let (mut at, mut route) = pending.pop_front()?;
            loop {
                let same_schemas = self.same_schemas.get(&at).into_iter().flatten().take(MAX_ROUTES - pending.len());
                pending.extend(same_schemas.map(|other| (*other, route.clone())));
                let Some(index) = at else { return Some(route) };
                route.push(&self.steps[index].1);
                at = self.steps[index].0;
            }
        });
        routes.take(MAX_ROUTES)
    }
}
