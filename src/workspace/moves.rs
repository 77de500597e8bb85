//! Tells which of the files that disappeared are the files that appeared.

use super::file::SchemaFile;
use crate::model::HashMap;
use std::collections::hash_map::Entry;

/// The share of the larger text that two files must have in common, where nothing else links them.
const ALIKE: f64 = 0.6;
/// Comparing every text with every other is quadratic, so it stops at this many pairs, as git's does.
const MOST_TEXT_PAIRS: usize = 250_000;

/// Pairs of an index into `departed` and one into `arrived`.
pub fn pair(departed: &[SchemaFile], arrived: &[SchemaFile]) -> Vec<(usize, usize)> {
    if departed.is_empty() || arrived.is_empty() {
        return Vec::new();
    }
    SchemaFile::parse_all(departed);
    SchemaFile::parse_all(arrived);
    let mut pairing = Pairing { departed, arrived, pairs: Vec::new() };
    pairing.by(|schema| schema.file.source().map(|source| source.text.clone()).into_iter().collect());
    pairing.by(|schema| declared(schema).map(|name| format!("{name} {}", file_name(schema))).collect());
    pairing.by(|schema| declared(schema).collect());
    pairing.by(|schema| vec![file_name(schema)]);
    pairing.by_likeness();
    pairing.pairs
}

fn declared(schema: &SchemaFile) -> impl Iterator<Item = String> {
    let names = schema.document().map(|document| {
        let exports = document.parsed.exports.iter().filter(|export| !export.nested);
        exports.map(|export| export.name.clone()).collect::<Vec<_>>()
    });
    names.unwrap_or_default().into_iter()
}

fn file_name(schema: &SchemaFile) -> String {
    schema.file.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

struct Pairing<'a> {
    departed: &'a [SchemaFile],
    arrived: &'a [SchemaFile],
    pairs: Vec<(usize, usize)>,
}

impl Pairing<'_> {
    /// The indexes of the departed and of the arrived files that have no partner yet.
    fn unpaired(&self) -> (Vec<usize>, Vec<usize>) {
        let (mut old, mut new) = (vec![true; self.departed.len()], vec![true; self.arrived.len()]);
        self.pairs.iter().for_each(|&(from, to)| (old[from], new[to]) = (false, false));
        let indexes = |free: Vec<bool>| (0..free.len()).filter(|&index| free[index]).collect();
        (indexes(old), indexes(new))
    }

    /// Pairs files that share a key, in path order where several do.
    fn by(&mut self, keys: impl Fn(&SchemaFile) -> Vec<String>) {
        let (old, new) = self.unpaired();
        let mut owners: HashMap<(&str, String), Vec<usize>> = HashMap::default();
        for &index in old.iter().rev() {
            let schema = &self.departed[index];
            keys(schema)
                .into_iter()
                .for_each(|key| owners.entry((schema.provider.name(), key)).or_default().push(index));
        }
        let mut taken = vec![false; self.departed.len()];
        for index in new {
            let schema = &self.arrived[index];
            let partner = keys(schema).into_iter().find_map(|key| match owners.entry((schema.provider.name(), key)) {
                Entry::Occupied(mut waiting) => {
                    std::iter::from_fn(|| waiting.get_mut().pop()).find(|&owner| !taken[owner])
                }
                Entry::Vacant(_) => None,
            });
            if let Some(partner) = partner {
                taken[partner] = true;
                self.pairs.push((partner, index));
            }
        }
    }

    fn by_likeness(&mut self) {
        let (old, new) = self.unpaired();
        if old.len() * new.len() > MOST_TEXT_PAIRS {
            return;
        }
        let new_lines: Vec<_> = new.iter().map(|&index| line_weights(&self.arrived[index])).collect();
        let mut scored = Vec::new();
        for &from in &old {
            let before = line_weights(&self.departed[from]);
            for (&to, after) in
                new.iter().zip(&new_lines).filter(|(to, _)| self.arrived[**to].provider == self.departed[from].provider)
            {
                let common: usize =
                    before.iter().map(|(line, weight)| after.get(line).map_or(0, |other| *weight.min(other))).sum();
                let larger = before.values().sum::<usize>().max(after.values().sum()).max(1);
                scored.push((common as f64 / larger as f64, from, to));
            }
        }
        scored.retain(|(score, ..)| *score >= ALIKE);
        scored.sort_by(|left, right| right.0.total_cmp(&left.0));
        for (_, from, to) in scored {
            if self.pairs.iter().all(|pair| pair.0 != from && pair.1 != to) {
                self.pairs.push((from, to));
            }
        }
    }
}

/// How many bytes of the text each distinct line accounts for.
fn line_weights(schema: &SchemaFile) -> HashMap<String, usize> {
    let mut weights = HashMap::default();
    if let Ok(source) = schema.file.source() {
        source.text.lines().map(str::trim).for_each(|line| *weights.entry(line.to_owned()).or_default() += line.len());
    }
    weights
}
