//! Which earlier column each column continues.

use super::Dialect;
use super::columns::key;
use crate::format::shape::Field;
use crate::model::HashMap;

/// Returns for each of `new` its position in `old`, found by number, else by name, else by an alias.
pub fn origins(dialect: &dyn Dialect, old: &[Field], new: &[Field]) -> Vec<Option<usize>> {
    let numbers: HashMap<i64, usize> = old.iter().zip(0..).filter_map(|(old, at)| Some((old.number?, at))).collect();
    let names = positions(dialect, old);
    let named = |name: &String| names.get(&key(dialect, name)).copied();
    let mut origins = vec![None; new.len()];
    let mut is_taken = vec![false; old.len()];
    type Candidates<'a> = &'a dyn Fn(&Field) -> Vec<usize>;
    let ways: [Candidates; 3] = [
        &|new| new.number.and_then(|number| numbers.get(&number).copied()).into_iter().collect(),
        &|new| named(&new.name).into_iter().collect(),
        &|new| new.aliases.iter().filter_map(named).collect(),
    ];
    for way in ways {
        for (new, origin) in new.iter().zip(&mut origins).filter(|(_, origin)| origin.is_none()) {
            *origin = way(new).into_iter().find(|at| !is_taken[*at]);
            if let Some(at) = *origin {
                is_taken[at] = true;
            }
        }
    }
    origins
}

/// Returns each column's position, by the key of its name.
pub fn positions(dialect: &dyn Dialect, columns: &[Field]) -> HashMap<String, usize> {
    columns.iter().map(|column| key(dialect, &column.name)).zip(0..).collect()
}

/// Returns the same as [`origins`] but by name alone, with a warning for each rename. It is for where data cannot be
/// renamed.
pub fn origins_by_name(
    dialect: &dyn Dialect,
    old: &[Field],
    new: &[Field],
    path: &str,
    warnings: &mut Vec<String>,
) -> Vec<Option<usize>> {
    let names = positions(dialect, old);
    let same_name = |(new, origin): (&Field, Option<usize>)| {
        let same_name = names.get(&key(dialect, &new.name)).copied();
        if let Some(origin) = origin.filter(|_| origin != same_name) {
            let (old, new) = (&old[origin].name, &new.name);
            let dialect = dialect.name();
            warnings.push(format!(
                "`{path}{old}` is now `{path}{new}`, but in {dialect} earlier data stays under the old name"
            ));
        }
        same_name
    };
    new.iter().zip(origins(dialect, old, new)).map(same_name).collect()
}
