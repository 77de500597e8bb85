//! The steps from one SQL table to another. Those that are run keep every value, and let the new records in.

use super::columns::key;
use super::sql::Sql;
use super::widening::widens;
use super::{Script, Table, pairs, unseen};
use crate::format::effort::{brief, first_few};
use crate::format::shape::{Field, Type};
use crate::model::HashSet;

pub fn migrate(sql: &dyn Sql, old: &Table, new: &Table, script: &mut Script) {
    let (table, mut columns) = (sql.table(new), old.columns.clone());
    let origins = if sql.can_rename() {
        let origins = pairs::origins(sql, &old.columns, &new.columns);
        rename(sql, &table, &mut columns, new, &origins, script);
        origins
    } else {
        pairs::namesakes(sql, &old.columns, &new.columns, "", &mut script.warnings)
    };
    let kept: HashSet<usize> = origins.iter().flatten().copied().collect();
    let gone: Vec<usize> = (0..columns.len()).filter(|at| !kept.contains(at)).collect();
    for ((column, kind), origin) in new.columns.iter().zip(&new.kinds).zip(origins) {
        if let Some(at) = origin.filter(|at| keeps_values(sql, &columns[*at].kind, &column.kind)) {
            unseen::warn(sql, &old.kinds[at], kind, &column.name, &mut script.warnings);
        }
        let at = origin.unwrap_or_else(|| {
            // The rows that are there need a value.
            let added = Field { is_nullable: column.is_nullable || column.default.is_none(), ..column.clone() };
            script.run(sql.add(&table, &added));
            columns.push(added);
            columns.len() - 1
        });
        change(sql, &table, &mut columns[at], column, script);
    }
    if old.doc != new.doc {
        script.run([sql.describe(&table, new.doc.as_deref().unwrap_or_default())]);
    }
    retire(sql, &table, &columns, &gone, script);
    // Removed columns stay in the table, and take null.
    for at in gone {
        columns[at].is_nullable |= columns[at].default.is_none();
    }
    sql.check(new, &columns, script);
}

/// `gone` are the positions, in order, of the columns that the new records lack.
fn retire(sql: &dyn Sql, table: &str, columns: &[Field], gone: &[usize], script: &mut Script) {
    let kept: Vec<&Field> =
        (0..columns.len()).filter(|at| gone.binary_search(at).is_err()).map(|at| &columns[at]).collect();
    let gone: Vec<&Field> = gone.iter().map(|at| &columns[*at]).collect();
    for column in gone.iter().filter(|column| column.default.is_none()) {
        // New records have no value for it.
        script.run(sql.alter(table, column, &Field { is_nullable: true, ..(*column).clone() }));
    }
    if !gone.is_empty() {
        let names = first_few(&gone, |column| format!("`{}`", column.name));
        script.hold(sql.remove(table, &gone, &kept), format!("dropping {names} would lose data"));
    }
}

/// A column that has a wanted name first moves aside, as in a swap.
fn rename(
    sql: &dyn Sql,
    table: &str,
    columns: &mut [Field],
    new: &Table,
    origins: &[Option<usize>],
    script: &mut Script,
) {
    let (mut holders, wanted) = (pairs::positions(sql, columns), pairs::positions(sql, &new.columns));
    for (column, origin) in new.columns.iter().zip(origins) {
        let aside = holders.get(&key(sql, &column.name)).filter(|at| Some(**at) != *origin).and_then(|at| {
            let mut spares = (1..).map(|number| sql.legal(&format!("old{number}_{}", column.name)));
            let spare = spares.find(|name| ![&holders, &wanted].iter().any(|all| all.contains_key(&key(sql, name))))?;
            Some((*at, spare))
        });
        for (at, name) in aside.into_iter().chain(origin.map(|at| (at, column.name.clone()))) {
            if columns[at].name != name {
                let [from, to] = [&columns[at].name, &name].map(|name| sql.quote(name));
                script.run([format!("ALTER TABLE {table} RENAME COLUMN {from} TO {to};")]);
                holders.remove(&key(sql, &columns[at].name));
                holders.insert(key(sql, &name), at);
                columns[at].name = name;
            }
        }
    }
}

fn keeps_values(sql: &dyn Sql, old: &Type, new: &Type) -> bool {
    widens(old, new, &|old, new| sql.converts(old, new)) || sql.spell(old) == sql.spell(new)
}

fn change(sql: &dyn Sql, table: &str, old: &mut Field, new: &Field, script: &mut Script) {
    let new = Field { name: old.name.clone(), ..new.clone() };
    let keeps_values = keeps_values(sql, &old.kind, &new.kind);
    let typed = if keeps_values { &new } else { &*old };
    let safe = Field { is_nullable: old.is_nullable || new.is_nullable, doc: new.doc.clone(), ..typed.clone() };
    script.run(sql.alter(table, old, &safe));
    let reason = if keeps_values {
        format!("`{}` must now have a value, which earlier rows may lack", new.name)
    } else {
        let [from, to] = [&old.kind, &new.kind].map(|kind| brief(&sql.spell(kind)));
        format!("changing `{}` from {from} to {to} could lose data", new.name)
    };
    script.hold(sql.alter(table, &safe, &new), reason);
    *old = safe;
}
