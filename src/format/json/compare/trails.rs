//! The ways from the root of an instance to the place of an edit.

use crate::format::json::graph::Set;
use crate::model::HashMap;
use std::collections::VecDeque;
use std::rc::Rc;

/// Recursion and shared definitions make the ways countless. The verdict never rests on them.
const MOST_ROUTES: usize = 16;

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

/// A place, named by the last step to it. The root has none.
pub(super) type Trail = Option<usize>;

#[derive(Default)]
pub(super) struct Trails {
    /// Each step, and where it starts.
    steps: Vec<(Trail, Step)>,
    /// The other places that use the same schemas.
    twins: HashMap<Trail, Vec<Trail>>,
}

impl Trails {
    pub fn extend(&mut self, from: Trail, step: Step) -> Trail {
        self.steps.push((from, step));
        Some(self.steps.len() - 1)
    }

    pub fn join(&mut self, first: Trail, twin: Trail) {
        self.twins.entry(first).or_default().push(twin);
    }

    /// The steps to a place, the last one first; then those to its twins, the fewest detours first.
    pub fn routes(&self, location: Trail) -> impl Iterator<Item = Vec<&Step>> {
        let mut pending = VecDeque::from([(location, Vec::new())]);
        let routes = std::iter::from_fn(move || {
            let (mut at, mut route) = pending.pop_front()?;
            loop {
                let twins = self.twins.get(&at).into_iter().flatten().take(MOST_ROUTES - pending.len());
                pending.extend(twins.map(|twin| (*twin, route.clone())));
                let Some(index) = at else { return Some(route) };
                route.push(&self.steps[index].1);
                at = self.steps[index].0;
            }
        });
        routes.take(MOST_ROUTES)
    }
}
