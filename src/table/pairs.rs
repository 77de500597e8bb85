//! Which earlier column each column continues.

use super::Dialect;
use super::columns::key;
use crate::format::shape::Field;
use crate::model::HashMap;

/// For each of `new`, its position in `old`: by number, else by name, else by an alias.
pub fn origins(dialect: &dyn Dialect, old: &[Field], new: &[Field]) -> Vec<Option<usize>> {
    let numbers: HashMap<i64, usize> = old.iter().zip(0..).filter_map(|(old, at)| Some((old.number?, at))).collect();
    let names = positions(dialect, old);
    let named = |name: &String| names.get(&key(dialect, name)).copied();
    let (mut origins, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    type Candidates<'a> = &'a dyn Fn(&Field) -> Vec<usize>;
    let ways: [Candidates; 3] = [
        &|new| new.number.and_then(|number| numbers.get(&number).copied()).into_iter().collect(),
        &|new| named(&new.name).into_iter().collect(),
        &|new| new.aliases.iter().filter_map(named).collect(),
    ];
    for way in ways {
        for (new, origin) in new.iter().zip(&mut origins).filter(|(_, origin)| origin.is_none()) {
            *origin = way(new).into_iter().find(|at| !std::mem::replace(&mut is_taken[*at], true));
        }
    }
    origins
}

/// By each name's key.
pub fn positions(dialect: &dyn Dialect, columns: &[Field]) -> HashMap<String, usize> {
    columns.iter().map(|column| key(dialect, &column.name)).zip(0..).collect()
}

/// For a dialect that cannot rename: origins by name alone, with a warning for each rename.
pub fn namesakes(
    dialect: &dyn Dialect,
    old: &[Field],
    new: &[Field],
    path: &str,
    warnings: &mut Vec<String>,
) -> Vec<Option<usize>> {
    let names = positions(dialect, old);
    let namesake = |(new, origin): (&Field, Option<usize>)| {
        let namesake = names.get(&key(dialect, &new.name)).copied();
        if let Some(origin) = origin.filter(|_| origin != namesake) {
            let (old, new, dialect) = (&old[origin].name, &new.name, dialect.name());
            warnings.push(format!(
                "`{path}{old}` is now `{path}{new}`, but in {dialect} earlier data stays under the old name"
            ));
        }
        namesake
    };
    new.iter().zip(origins(dialect, old, new)).map(namesake).collect()
}
