//! Ties the knots of recursion, and merges nodes that unfold alike, so that an unchanged recursive schema is one node.

use super::{Graph, Node, Set};
use crate::model::HashMap;
use std::rc::Rc;

impl Graph {
    pub fn pending(&mut self) -> Set {
        self.add(Node::Pending(self.nodes.len() as u32))
    }

    pub fn settle(&mut self, pending: Set, set: Set) {
        self.settled.insert(pending.index(), set);
    }

    /// Replaces the pending nodes. Returns what each earlier set has become.
    pub fn close(&mut self) -> impl Fn(Set) -> Set + use<> {
        let classes = if self.settled.is_empty() { Vec::new() } else { self.classes() };
        let renamed: Vec<Set> = (0..classes.len()).map(|index| self.class_of(Set::at(index), &classes)).collect();
        let rename = move |set: Set| renamed.get(set.index()).map_or(set, |&class| set.signed(class));
        if !classes.is_empty() {
            self.nodes.iter_mut().for_each(|node| *node = Rc::new(node.with_children(&rename)));
            self.numbers = self.nodes.iter().cloned().zip(classes).collect();
            self.settled.clear();
        }
        rename
    }

    /// What a set stands for, if it is pending.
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

    /// For each node, the first one that unfolds as it does.
    ///
    /// All start in one class, which splits until no split is left. Only the parents of the nodes that moved are
    /// looked at again, since a long chain splits one link at a time.
    fn classes(&self) -> Vec<Set> {
        let parents = self.parents();
        let (mut classes, mut sizes) = (vec![Set::at(0); self.nodes.len()], vec![self.nodes.len()]);
        let mut unsure: Vec<usize> = (0..self.nodes.len()).collect();
        while !unsure.is_empty() {
            let mut moved = Vec::new();
            for (class, group) in self.groups(&unsure, &classes) {
                // If no other member is left, these keep the class. Otherwise they differ from those in a child.
                if group.len() < sizes[class.index()] {
                    sizes[class.index()] -= group.len();
                    group.iter().for_each(|&index| classes[index] = Set::at(sizes.len()));
                    sizes.push(group.len());
                    moved.extend(group);
                }
            }
            unsure = moved.iter().flat_map(|&index| &parents[index]).copied().collect();
            unsure.retain(|&index| sizes[classes[index].index()] > 1);
            unsure.sort_unstable();
            unsure.dedup();
        }
        let mut firsts = vec![None; sizes.len()];
        classes.iter().enumerate().map(|(index, class)| *firsts[class.index()].get_or_insert(Set::at(index))).collect()
    }

    /// The nodes that are alike in their class and in their children's, with that class. The largest come last.
    fn groups(&self, indices: &[usize], classes: &[Set]) -> Vec<(Set, Vec<usize>)> {
        let mut groups: HashMap<(Set, Node), Vec<usize>> = HashMap::default();
        for &index in indices {
            let outline = self.nodes[index].with_children(|child| self.class_of(child, classes));
            groups.entry((classes[index], outline)).or_default().push(index);
        }
        let mut groups: Vec<_> = groups.into_iter().map(|((class, _), group)| (class, group)).collect();
        groups.sort_unstable_by_key(|(_, group)| (group.len(), group[0]));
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
