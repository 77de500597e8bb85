//! Resolves recursive references, and merges nodes that unfold alike, so that an unchanged recursive schema is one
//! node.

use super::{Graph, Node, Set};
use crate::model::HashMap;
use std::rc::Rc;

impl Graph {
    /// Returns a placeholder for a set that is still being built.
    pub fn pending(&mut self) -> Set {
        self.add(Node::Pending(self.nodes.len() as u32))
    }

    /// Records the set that a placeholder stands for.
    pub fn settle(&mut self, pending: Set, set: Set) {
        self.settled.insert(pending.index(), set);
    }

    /// Replaces the pending nodes. Returns what each earlier set has become.
    pub fn close(&mut self) -> impl Fn(Set) -> Set + use<> {
        let classes = if self.settled.is_empty() { Vec::new() } else { self.classes() };
        let renamed: Vec<Set> = (0..classes.len()).map(|index| self.class_of(Set::at(index), &classes)).collect();
        let rename = move |set: Set| renamed.get(set.index()).map_or(set, |&class| set.signed(class));
        if !classes.is_empty() {
            for node in &mut self.nodes {
                *node = Rc::new(node.with_children(&rename));
            }
            self.numbers = self.nodes.iter().cloned().zip(classes).collect();
            self.settled.clear();
        }
        rename
    }

    /// Returns what a placeholder stands for, or else the set itself.
    fn direct(&self, mut set: Set) -> Set {
        while let Some(&target) = self.settled.get(&set.index()) {
            set = set.signed(target);
        }
        set
    }

    fn class_of(&self, set: Set, classes: &[Set]) -> Set {
        let set = self.direct(set);
        set.signed(classes[set.index()])
    }

    /// Returns for each node the first one that unfolds as it does.
    ///
    /// All start in one class, which splits until no split is left. A long chain splits one link at a time, so only
    /// the parents of the nodes that moved are looked at again.
    fn classes(&self) -> Vec<Set> {
        let parents = self.parents();
        let mut partition = Partition::whole(self.nodes.len());
        let mut unsure: Vec<usize> = (0..self.nodes.len()).collect();
        while !unsure.is_empty() {
            // Each group has a child in a new class, so it differs from the members that were not looked at.
            let groups = self.groups(&unsure, &partition.classes);
            let moved = groups.into_iter().flat_map(|group| partition.split(group));
            unsure = moved.flat_map(|index| &parents[index]).copied().collect();
            unsure.retain(|&index| partition.sizes[partition.classes[index].index()] > 1);
            unsure.sort_unstable();
            unsure.dedup();
        }
        let mut firsts = vec![None; partition.sizes.len()];
        let first = |(index, class): (usize, Set)| *firsts[class.index()].get_or_insert(Set::at(index));
        partition.classes.into_iter().enumerate().map(first).collect()
    }

    /// Groups the nodes that are alike in their class and in their children's. The largest groups come last.
    fn groups(&self, indices: &[usize], classes: &[Set]) -> Vec<Vec<usize>> {
        let mut groups: HashMap<(Set, Node), Vec<usize>> = HashMap::default();
        for &index in indices {
            let outline = self.nodes[index].with_children(|child| self.class_of(child, classes));
            groups.entry((classes[index], outline)).or_default().push(index);
        }
        let mut groups: Vec<_> = groups.into_values().collect();
        groups.sort_unstable_by_key(|group| (group.len(), group[0]));
        groups
    }

    fn parents(&self) -> Vec<Vec<usize>> {
        let mut parents = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            node.with_children(|child| {
                parents[self.direct(child).index()].push(index);
                child
            });
        }
        parents
    }
}

struct Partition {
    /// Each node's class.
    classes: Vec<Set>,
    sizes: Vec<usize>,
    /// Each class's nodes, and some that have left it.
    members: Vec<Vec<usize>>,
}

impl Partition {
    fn whole(count: usize) -> Self {
        Self { classes: vec![Set::at(0); count], sizes: vec![count], members: vec![(0..count).collect()] }
    }

    /// Parts a sorted group from the rest of its class. The smaller part moves, so no node moves often; it is returned.
    fn split(&mut self, group: Vec<usize>) -> Vec<usize> {
        let class = self.classes[group[0]];
        let moved = if 2 * group.len() <= self.sizes[class.index()] {
            group
        } else {
            let mut rest = std::mem::take(&mut self.members[class.index()]);
            rest.retain(|index| self.classes[*index] == class && group.binary_search(index).is_err());
            self.members[class.index()] = group;
            rest
        };
        if !moved.is_empty() {
            for &index in &moved {
                self.classes[index] = Set::at(self.sizes.len());
            }
            self.sizes[class.index()] -= moved.len();
            self.sizes.push(moved.len());
            self.members.push(moved.clone());
        }
        moved
    }
}
