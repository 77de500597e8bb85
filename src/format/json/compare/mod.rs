//! Compares two schemas.
//!
//! Edits do not compose: widening one branch of a `oneOf` can reject what was valid. So the verdict comes from the
//! whole schemas alone. The walk only describes the edits, and each is blamed if an instance breaks at that edit.

mod applicators;
mod blame;
mod members;
mod phrases;
mod walk;

use super::graph::Set;
use super::lower::Lowering;
use super::site::JsonSchema;
use super::solver::Memory;
use crate::model::{Change, Comparison, Direction, Directions, Place, Rule};
use blame::Inquiry;
use std::cell::OnceCell;
use std::rc::Rc;

pub fn compare(old: &JsonSchema, new: &JsonSchema, directions: Directions, is_lenient: bool) -> Comparison {
    let mut lowering = Lowering::new();
    let roots = [old.root(), new.root()];
    // What each version accepts, and what it sends.
    let lower = |lowering: &mut Lowering| {
        roots.map(|root| {
            (lowering.schema(root), if is_lenient { lowering.declared_only(vec![root]) } else { Set::EVERYTHING })
        })
    };
    lower(&mut lowering);
    let definitions = walk::lower_definitions(&mut lowering, roots);
    lowering.close();
    let [old_sets, new_sets] = lower(&mut lowering);

    let mut memory = Memory::default();
    let (mut edits, steps, mut out) = walk::walk(&mut lowering, &mut memory, roots, definitions, directions);
    let judges = [OnceCell::new(), OnceCell::new()];
    for direction in directions.iter() {
        let ((accepted, declared), (read, _)) = direction.orient(old_sets, new_sets);
        let written = lowering.graph.all([accepted, declared]);
        let judges = direction.orient((old, &judges[0]), (new, &judges[1]));
        let inquiry = Inquiry {
            graph: &mut lowering.graph,
            memory: &mut memory,
            steps: &steps,
            direction,
            written,
            judges,
            out: &mut out,
        };
        inquiry.run(read, &mut edits, roots[1].at(roots[1].json.span));
    }
    out.merge_repeats();
    out
}

/// Something for each direction.
type Both<T> = [T; 2];

fn side(direction: Direction) -> usize {
    direction.pick(0, 1)
}

/// One step from an instance to a part of it, or a condition on the way.
#[derive(Clone)]
enum Step {
    Member(Rc<str>),
    /// Some member with one of these names.
    Members(Set),
    Items(u64, u64),
    /// The instance itself, where it is in this direction's set.
    Within(Both<Set>),
}

/// A tree of steps: each has the one before it.
type Steps = Vec<(Option<usize>, Step)>;

/// A change that may be to blame for a break.
struct Edit {
    listing: Listing,
    keyword: &'static str,
    /// The change as a sentence.
    sentence: String,
    previous: Option<Place>,
    /// The last step to the instance that it is about.
    trail: Option<usize>,
    charges: Both<Option<Charge>>,
}

enum Listing {
    /// An index into the comparison's changes.
    Listed(usize),
    /// Worth listing only if it breaks something.
    Unlisted(Change),
}

/// How an edit would break one direction.
struct Charge {
    rule: &'static Rule,
    /// The instances, at the edit's place, that the reader refuses because of it.
    refused: Set,
    /// All that the writer's schema at that place allows.
    allowed: Set,
    sentence: Option<String>,
    fix: Option<String>,
}
