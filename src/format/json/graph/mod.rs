//! Sets of instances, as one graph of Boolean operators and constraints. Equal nodes are one node.
//!
//! A constraint holds only for instances of its own type, and says how a keyword is *violated*. So a keyword is a
//! negated node, which holds for every other type, as JSON Schema has it.

mod recursion;

use super::instance::{Instance, Type, Types};
use super::pattern::Pattern;
use crate::model::HashMap;
use bigdecimal::BigDecimal;
use std::ops::Not;
use std::rc::Rc;

/// A node or its complement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Set(u32);

impl Set {
    pub const EVERYTHING: Self = Self(0);
    pub const NOTHING: Self = Self(1);

    pub fn is_complement(self) -> bool {
        self.0 & 1 == 1
    }

    /// Returns the set of the node at an index.
    fn at(index: usize) -> Self {
        Self(index as u32 * 2)
    }

    fn index(self) -> usize {
        self.0 as usize >> 1
    }

    /// Returns its number. Sets are numbered from 0 without gaps.
    pub fn number(self) -> usize {
        self.0 as usize
    }

    /// Returns `other`, complemented if this set is a complement.
    pub fn signed(self, other: Set) -> Set {
        Set(other.0 ^ (self.0 & 1))
    }
}

impl Not for Set {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Below,
    Above,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    All(Vec<Set>),
    /// At least two of these, where a set may come twice.
    Two(Vec<Set>),
    /// Stands for a recursive schema while it is being lowered.
    Pending(u32),
    Types(Types),
    /// One of these scalars, sorted.
    Values(Vec<Instance>),
    /// A number past the limit, or at it if `inclusive`.
    Beyond {
        side: Side,
        limit: BigDecimal,
        inclusive: bool,
    },
    NotMultiple(BigDecimal),
    /// A string, array or object whose size is past the limit.
    Size {
        of: Type,
        side: Side,
        limit: u64,
    },
    /// A string that the pattern with this number does not match.
    Unmatched(usize),
    /// An object without this member.
    Lacks(Rc<str>),
    /// An object that has this member, with a value in the set.
    Member(Rc<str>, Set),
    SomeMember {
        names: Set,
        values: Set,
    },
    /// An array with `least` or more items in `values`, at positions from `from` and before `to`.
    Items {
        from: u64,
        to: u64,
        values: Set,
        least: u64,
    },
    Duplicates,
    /// What is not modelled; the first line is the reason for doubt. Equal texts and operands are equal sets, and nothing else is
    /// known.
    Opaque(Rc<str>, Vec<Set>),
}

impl Node {
    fn with_children(&self, mut map: impl FnMut(Set) -> Set) -> Self {
        let mut sorted = |sets: &[Set]| {
            let mut sets: Vec<Set> = sets.iter().map(|set| map(*set)).collect();
            sets.sort();
            sets
        };
        match self {
            Self::All(sets) => Self::All(sorted(sets)),
            Self::Two(sets) => Self::Two(sorted(sets)),
            Self::Member(name, values) => Self::Member(Rc::clone(name), map(*values)),
            Self::SomeMember { names, values } => Self::SomeMember { names: map(*names), values: map(*values) },
            &Self::Items { from, to, values, least } => Self::Items { from, to, values: map(values), least },
            Self::Opaque(text, operands) => {
                Self::Opaque(Rc::clone(text), operands.iter().map(|set| map(*set)).collect())
            }
            leaf => leaf.clone(),
        }
    }
}

pub struct Graph {
    nodes: Vec<Rc<Node>>,
    numbers: HashMap<Rc<Node>, Set>,
    patterns: Vec<Rc<Pattern>>,
    pattern_numbers: HashMap<Box<str>, usize>,
    /// What each pending node turned out to be.
    settled: HashMap<usize, Set>,
}

impl Graph {
    /// Returns a graph with capacity for about `capacity` nodes.
    pub fn new(capacity: usize) -> Self {
        let mut graph = Self {
            nodes: Vec::with_capacity(capacity),
            numbers: HashMap::with_capacity_and_hasher(capacity, Default::default()),
            patterns: Vec::new(),
            pattern_numbers: HashMap::default(),
            settled: HashMap::default(),
        };
        graph.add(Node::All(Vec::new()));
        graph
    }

    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, set: Set) -> Rc<Node> {
        Rc::clone(&self.nodes[set.index()])
    }

    pub fn add(&mut self, node: Node) -> Set {
        match &node {
            Node::Member(_, Set::NOTHING) | Node::Items { values: Set::NOTHING, least: 1.., .. } => {
                return Set::NOTHING;
            }
            Node::SomeMember { names, values } if *names == Set::NOTHING || *values == Set::NOTHING => {
                return Set::NOTHING;
            }
            Node::Values(values) if values.is_empty() => return Set::NOTHING,
            _ => {}
        }
        if let Some(&known) = self.numbers.get(&node) {
            return known;
        }
        let set = Set::at(self.nodes.len());
        let node = Rc::new(node);
        self.nodes.push(Rc::clone(&node));
        self.numbers.insert(node, set);
        set
    }

    pub fn all(&mut self, sets: impl IntoIterator<Item = Set>) -> Set {
        let mut sets: Vec<Set> = sets.into_iter().filter(|set| *set != Set::EVERYTHING).collect();
        sets.sort_unstable();
        sets.dedup();
        match sets[..] {
            [] => Set::EVERYTHING,
            [only] => only,
            _ if sets[0] == Set::NOTHING || sets.windows(2).any(|pair| pair[0] == !pair[1]) => Set::NOTHING,
            _ => self.add(Node::All(sets)),
        }
    }

    pub fn any(&mut self, sets: impl IntoIterator<Item = Set>) -> Set {
        !self.all(sets.into_iter().map(Set::not))
    }

    /// Returns the instances that are in at least two of the sets.
    pub fn two(&mut self, mut sets: Vec<Set>) -> Set {
        sets.sort();
        if sets.len() < 2 { Set::NOTHING } else { self.add(Node::Two(sets)) }
    }

    pub fn types(&mut self, types: Types) -> Set {
        self.add(Node::Types(types))
    }

    pub fn names<'a>(&mut self, names: impl IntoIterator<Item = &'a str>) -> Set {
        let mut names: Vec<&str> = names.into_iter().collect();
        names.sort_unstable();
        names.dedup();
        self.add(Node::Values(names.into_iter().map(|name| Instance::String(name.into())).collect()))
    }

    /// Returns the set of exactly these instances. An array or object is spelt out as constraints.
    pub fn among(&mut self, instances: impl IntoIterator<Item = Instance>) -> Set {
        let mut scalars = Vec::new();
        let mut sets = Vec::new();
        for instance in instances {
            let (size, mut parts) = match &instance {
                Instance::Array(items) => {
                    (items.len(), items.iter().zip(0..).map(|(item, at)| self.item_is(at, item)).collect::<Vec<_>>())
                }
                Instance::Object(members) => {
                    (members.len(), members.iter().map(|(name, value)| self.member_is(name, value)).collect())
                }
                _ => {
                    scalars.push(instance);
                    continue;
                }
            };
            parts.extend([
                self.types(instance.kind().bit()),
                !self.add(Node::Size { of: instance.kind(), side: Side::Above, limit: size as u64 }),
            ]);
            sets.push(self.all(parts));
        }
        scalars.sort();
        scalars.dedup();
        sets.push(self.add(Node::Values(scalars)));
        self.any(sets)
    }

    fn item_is(&mut self, position: u64, item: &Instance) -> Set {
        let values = self.among([item.clone()]);
        self.add(Node::Items { from: position, to: position + 1, values, least: 1 })
    }

    fn member_is(&mut self, name: &Rc<str>, value: &Instance) -> Set {
        let values = self.among([value.clone()]);
        self.add(Node::Member(Rc::clone(name), values))
    }

    /// Returns the set of the strings that match a pattern, and of all that is no string.
    pub fn matching(&mut self, text: &str) -> Set {
        let Some(parts) = Pattern::split_lookaheads(text) else { return !self.unmatched(text) };
        let parts: Vec<Set> = parts
            .into_iter()
            .map(|(must_match, part)| if must_match { !self.unmatched(&part) } else { self.unmatched(&part) })
            .collect();
        let string = self.types(Type::String.bit());
        let whole = self.all(parts);
        self.any([!string, whole])
    }

    fn unmatched(&mut self, text: &str) -> Set {
        let number = self.pattern_number(text);
        self.add(Node::Unmatched(number))
    }

    fn pattern_number(&mut self, text: &str) -> usize {
        self.pattern_numbers.get(text).copied().unwrap_or_else(|| {
            self.pattern_numbers.insert(text.into(), self.patterns.len());
            self.patterns.push(Rc::new(Pattern::new(text)));
            self.patterns.len() - 1
        })
    }

    pub fn pattern(&self, number: usize) -> Rc<Pattern> {
        Rc::clone(&self.patterns[number])
    }

    pub fn is_match(&mut self, pattern: &str, text: &str) -> Option<bool> {
        let number = self.pattern_number(pattern);
        self.patterns[number].is_match(text)
    }
}
