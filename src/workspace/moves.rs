//! Tells which of the files that disappeared are the files that appeared.

use super::file::SchemaFile;
use crate::model::HashMap;
use std::cell::OnceCell;

/// The share of the larger text that two files must have in common, where nothing else links them.
const ALIKE: f64 = 0.7;
/// Comparing every text with every other is quadratic, so it stops at this many pairs, as git's does.
const MOST_TEXT_PAIRS: usize = 250_000;

/// Pairs of an index into `departed` and one into `arrived`.
pub fn pair(departed: &[SchemaFile], arrived: &[SchemaFile]) -> Vec<(usize, usize)> {
    if departed.is_empty() || arrived.is_empty() {
        return Vec::new();
    }
    let mut pairing = Pairing { old: Candidate::all(departed), new: Candidate::all(arrived), pairs: Vec::new() };
    pairing.by(0.0, |schema| schema.file.source().map(|source| source.text.clone()).into_iter().collect());
    pairing.by(0.0, declared);
    pairing.by(0.0, |schema| vec![schema.file.path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()]);
    pairing.by(ALIKE, |_| vec![String::new()]);
    pairing.pairs
}

fn declared(schema: &SchemaFile) -> Vec<String> {
    let Ok(document) = schema.document() else { return Vec::new() };
    document.parsed.exports.iter().filter(|export| !export.nested).map(|export| export.name.clone()).collect()
}

struct Candidate<'a> {
    schema: &'a SchemaFile,
    is_free: bool,
    /// How many bytes of the text each distinct statement accounts for.
    weights: OnceCell<HashMap<String, usize>>,
}

impl<'a> Candidate<'a> {
    fn all(schemas: &'a [SchemaFile]) -> Vec<Self> {
        SchemaFile::parse_all(schemas);
        schemas.iter().map(|schema| Self { schema, is_free: true, weights: OnceCell::new() }).collect()
    }

    fn weights(&self) -> &HashMap<String, usize> {
        self.weights.get_or_init(|| {
            let text: String = self.schema.file.source().map(|source| source.text.replace(' ', "")).unwrap_or_default();
            let mut weights = HashMap::default();
            for statement in text.split(['\n', ',', ';', '{', '}', '[', ']']).map(str::trim) {
                *weights.entry(statement.to_owned()).or_default() += statement.len();
            }
            weights
        })
    }

    fn likeness(&self, other: &Self) -> f64 {
        let (own, others) = (self.weights(), other.weights());
        let common: usize =
            own.iter().map(|(text, weight)| others.get(text).map_or(0, |other| *weight.min(other))).sum();
        common as f64 / own.values().sum::<usize>().max(others.values().sum()).max(1) as f64
    }

    fn common_path_ending(&self, other: &Self) -> usize {
        let parts = self.schema.file.path.components().rev().zip(other.schema.file.path.components().rev());
        parts.take_while(|(own, others)| own == others).count()
    }
}

struct Pairing<'a> {
    old: Vec<Candidate<'a>>,
    new: Vec<Candidate<'a>>,
    pairs: Vec<(usize, usize)>,
}

impl Pairing<'_> {
    /// Pairs free files that share a key: the most alike first, then by path, `v2` before `v1`.
    fn by(&mut self, least_likeness: f64, keys: impl Fn(&SchemaFile) -> Vec<String>) {
        let mut groups: HashMap<(&str, String), [Vec<usize>; 2]> = HashMap::default();
        for (side, candidates) in [&self.old, &self.new].into_iter().enumerate() {
            for (index, Candidate { schema, .. }) in
                candidates.iter().enumerate().filter(|(_, candidate)| candidate.is_free)
            {
                keys(schema)
                    .into_iter()
                    .for_each(|key| groups.entry((schema.provider.name(), key)).or_default()[side].push(index));
            }
        }
        let mut scored = Vec::new();
        for [old, new] in groups.into_values() {
            let pairs: Vec<(usize, usize)> = if old.len() * new.len() <= MOST_TEXT_PAIRS {
                old.iter().flat_map(|&from| new.iter().map(move |&to| (from, to))).collect()
            } else {
                old.into_iter().zip(new).collect()
            };
            scored.extend(pairs.into_iter().map(|(from, to)| {
                (self.old[from].likeness(&self.new[to]), self.old[from].common_path_ending(&self.new[to]), from, to)
            }));
        }
        scored.retain(|(likeness, ..)| *likeness >= least_likeness);
        scored.sort_by(|left, right| right.partial_cmp(left).unwrap_or(std::cmp::Ordering::Equal));
        for (_, _, from, to) in scored {
            if self.old[from].is_free && self.new[to].is_free {
                (self.old[from].is_free, self.new[to].is_free) = (false, false);
                self.pairs.push((from, to));
            }
        }
    }
}
