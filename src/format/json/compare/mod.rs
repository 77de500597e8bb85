//! Compares two schemas.
//!
//! Edits do not compose: widening one branch of a `oneOf` can reject what was valid. So the verdict comes from the
//! whole schemas alone. The walk only describes the edits, and each is blamed if an instance breaks at that edit.

mod applicators;
mod blame;
mod ignored;
mod members;
mod phrases;
mod reach;
mod trails;
mod unused;
mod walk;

use super::graph::Set;
use super::lower::Lowering;
use super::rules;
use super::site::JsonSchema;
use super::solver::Memory;
use crate::model::{Change, ChangeKind, Comparison, Direction, Directions, Finding, Location, Rule};
use blame::Inquiry;
use std::cell::OnceCell;
use trails::{Step, Trail, Trails};

pub fn compare(old: &JsonSchema, new: &JsonSchema, directions: Directions, is_lenient: bool) -> Comparison {
    let mut lowering = Lowering::new(old.room() + new.room());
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
    let (mut edits, trails, mut out) = walk::walk(&mut lowering, &mut memory, roots, definitions, directions);
    let is_open = |charge: &&mut Charge| is_lenient && charge.rule.code == rules::OPEN_OBJECT_PROPERTY.code;
    for charge in edits.iter_mut().flat_map(|edit| edit.charges.iter_mut().flatten()).filter(is_open) {
        charge.fix =
            Some("choose another place for it: this object holds free-form data, also under the lenient policy".into());
    }
    if [old_sets.0, new_sets.0] == [Set::EVERYTHING; 2]
        && let Some(cause) = out.changes.iter().position(|change| change.kind != ChangeKind::Added)
    {
        let message = "this file accepts any message, so its changes count only where another file refers to them";
        out.report(cause, Finding::new(&rules::ACCEPTS_EVERYTHING, message));
    } else {
        unused::report(roots, &mut out);
    }
    ignored::report(roots, &mut out);
    let judges = [OnceCell::new(), OnceCell::new()];
    for direction in directions.iter() {
        let ((accepted, declared), (read, _)) = direction.orient(old_sets, new_sets);
        let written = lowering.graph.all([accepted, declared]);
        let judges = direction.orient((old, &judges[0]), (new, &judges[1]));
        let inquiry = Inquiry {
            graph: &mut lowering.graph,
            memory: &mut memory,
            trails: &trails,
            direction,
            written,
            judges,
            out: &mut out,
        };
        inquiry.run(accepted, read, &edits, roots[1].at(roots[1].json.span));
    }
    out.merge_repeats();
    out
}

/// Something for each direction.
type Both<T> = [T; 2];

fn side(direction: Direction) -> usize {
    direction.pick(0, 1)
}

/// A change that may be to blame for a break.
struct Edit {
    listing: Listing,
    keyword: &'static str,
    /// The change as a sentence.
    sentence: String,
    previous: Option<Location>,
    trail: Trail,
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
