//! The steps from one SQL table to another. Those that are run keep every value, and let the new records in.

use super::columns::key;
use super::sql::Sql;
use super::widening::widens;
use super::{Script, Table, hidden_changes, matching};
use crate::format::effort::{brief, first_few};
use crate::format::shape::{Field, Type};
use crate::model::HashSet;

pub fn migrate(sql: &dyn Sql, old: &Table, new: &Table, script: &mut Script) {
    let table = sql.table(new);
    let mut columns = old.columns.clone();
    let origins = if sql.can_rename() {
        let origins = matching::origins(sql, &old.columns, &new.columns);
        rename(sql, &table, &mut columns, new, &origins, script);
        origins
    } else {
        matching::origins_by_name(sql, &old.columns, &new.columns, "", &mut script.warnings)
    };
    let kept: HashSet<usize> = origins.iter().flatten().copied().collect();
    let removed: Vec<usize> = (0..columns.len()).filter(|at| !kept.contains(at)).collect();
    for ((column, kind), origin) in new.columns.iter().zip(&new.kinds).zip(origins) {
        if let Some(at) = origin.filter(|at| keeps_values(sql, &columns[*at].kind, &column.kind)) {
            hidden_changes::warn(sql, &old.kinds[at], kind, &column.name, &mut script.warnings);
        }
        let at = origin.unwrap_or_else(|| {
            // The rows that are there need a value.
            let added = Field { is_nullable: column.is_nullable || column.default.is_none(), ..column.clone() };
            script.add_steps(sql.add(&table, &added));
            columns.push(added);
            columns.len() - 1
        });
        change(sql, &table, &mut columns[at], column, script);
    }
    if old.doc != new.doc {
        script.add_steps([sql.comment_on_table(&table, new.doc.as_deref().unwrap_or_default())]);
    }
    retire_columns(sql, &table, &columns, &removed, script);
    // Removed columns stay in the table, and take null.
    for at in removed {
        columns[at].is_nullable |= columns[at].default.is_none();
    }
    sql.check(new, &columns, script);
}

/// Lets the columns that new records lack take null, and shows how to drop them. `removed` are their positions, in
/// order.
fn retire_columns(sql: &dyn Sql, table: &str, columns: &[Field], removed: &[usize], script: &mut Script) {
    let kept: Vec<&Field> =
        (0..columns.len()).filter(|at| removed.binary_search(at).is_err()).map(|at| &columns[at]).collect();
    let removed: Vec<&Field> = removed.iter().map(|at| &columns[*at]).collect();
    for column in removed.iter().filter(|column| column.default.is_none()) {
        // New records have no value for it.
        script.add_steps(sql.alter(table, column, &Field { is_nullable: true, ..(*column).clone() }));
    }
    if !removed.is_empty() {
        let names = first_few(&removed, |column| format!("`{}`", column.name));
        script.add_commented_out(sql.remove(table, &removed, &kept), format!("dropping {names} would lose data"));
    }
}

/// Gives each continued column its new name. A column that has that name already first moves aside, as in a swap.
fn rename(
    sql: &dyn Sql,
    table: &str,
    columns: &mut [Field],
    new: &Table,
    origins: &[Option<usize>],
    script: &mut Script,
) {
    let mut current_positions = matching::positions(sql, columns);
    let wanted = matching::positions(sql, &new.columns);
    for (column, origin) in new.columns.iter().zip(origins) {
        let aside = current_positions.get(&key(sql, &column.name)).filter(|at| Some(**at) != *origin).and_then(|at| {
            let mut spares = (1..).map(|number| sql.legal_name(&format!("old{number}_{}", column.name)));
            let spare = spares
                .find(|name| ![&current_positions, &wanted].iter().any(|all| all.contains_key(&key(sql, name))))?;
            Some((*at, spare))
        });
        for (at, name) in aside.into_iter().chain(origin.map(|at| (at, column.name.clone()))) {
            if columns[at].name != name {
                let [from, to] = [&columns[at].name, &name].map(|name| sql.quote(name));
                script.add_steps([format!("ALTER TABLE {table} RENAME COLUMN {from} TO {to};")]);
                current_positions.remove(&key(sql, &columns[at].name));
                current_positions.insert(key(sql, &name), at);
                columns[at].name = name;
            }
        }
    }
}

fn keeps_values(sql: &dyn Sql, old: &Type, new: &Type) -> bool {
    widens(old, new, &|old, new| sql.converts(old, new)) || sql.type_name(old) == sql.type_name(new)
}

/// Runs the part of a column's change that is safe, and only shows the rest. `old` becomes the column as the script
/// leaves it.
fn change(sql: &dyn Sql, table: &str, old: &mut Field, new: &Field, script: &mut Script) {
    let new = Field { name: old.name.clone(), ..new.clone() };
    let keeps_values = keeps_values(sql, &old.kind, &new.kind);
    let typed = if keeps_values { &new } else { &*old };
    let safe = Field { is_nullable: old.is_nullable || new.is_nullable, doc: new.doc.clone(), ..typed.clone() };
    script.add_steps(sql.alter(table, old, &safe));
    let reason = if keeps_values {
        format!("`{}` must now have a value, which earlier rows may lack", new.name)
    } else {
        let [from, to] = [&old.kind, &new.kind].map(|kind| brief(&sql.type_name(kind)));
        format!("changing `{}` from {from} to {to} could lose data", new.name)
    };
    script.add_commented_out(sql.alter(table, &safe, &new), reason);
    *old = safe;
}
