//! The steps from one SQL table to another. Those that are run keep every value, and let the new records in.

use super::columns::key;
use super::sql::Sql;
use super::widening::widens;
use super::{Script, Table, pairs};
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
        if let Some(at) = origin.filter(|at| sql.spell(&columns[*at].kind) == sql.spell(&column.kind)) {
            unseen(sql, &old.kinds[at], kind, &column.name, &mut script.warnings);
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
    for column in gone.iter().map(|at| &columns[*at]).filter(|column| column.default.is_none()) {
        // New records have no value for it.
        script.run(sql.alter(&table, column, &Field { is_nullable: true, ..column.clone() }));
    }
    if !gone.is_empty() {
        let (gone, kept): (Vec<_>, Vec<_>) =
            columns.iter().zip(0..).partition(|(_, at)| gone.binary_search(at).is_ok());
        let [gone, kept] = [gone, kept].map(|all| all.into_iter().map(|(column, _)| column).collect::<Vec<_>>());
        let names: Vec<String> = gone.iter().map(|column| format!("`{}`", column.name)).collect();
        script.hold(sql.remove(&table, &gone, &kept), format!("dropping {} would lose data", names.join(", ")));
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

/// Warns of a rename that the column's type does not show, as within JSON.
fn unseen(sql: &dyn Sql, old: &Type, new: &Type, path: &str, warnings: &mut Vec<String>) {
    match (old, new) {
        (Type::List(old), Type::List(new)) | (Type::Map(old), Type::Map(new)) => {
            unseen(sql, &old.kind, &new.kind, path, warnings)
        }
        (Type::Record(old), Type::Record(new)) => {
            for (new, origin) in new.iter().zip(pairs::namesakes(sql, old, new, &format!("{path}."), warnings)) {
                origin
                    .iter()
                    .for_each(|at| unseen(sql, &old[*at].kind, &new.kind, &format!("{path}.{}", new.name), warnings));
            }
        }
        _ => {}
    }
}

fn change(sql: &dyn Sql, table: &str, old: &mut Field, new: &Field, script: &mut Script) {
    let new = Field { name: old.name.clone(), ..new.clone() };
    let [from, to] = [&old.kind, &new.kind].map(|kind| sql.spell(kind));
    let is_wider = widens(&old.kind, &new.kind, &|old: &Type, new: &Type| sql.converts(old, new));
    let keeps_values = is_wider || from == to;
    let typed = if keeps_values { &new } else { &*old };
    let safe = Field { is_nullable: old.is_nullable || new.is_nullable, doc: new.doc.clone(), ..typed.clone() };
    script.run(sql.alter(table, old, &safe));
    let reason = if keeps_values {
        format!("`{}` must now have a value, which earlier rows may lack", new.name)
    } else {
        format!("changing `{}` from {from} to {to} could lose data", new.name)
    };
    script.hold(sql.alter(table, &safe, &new), reason);
    *old = safe;
}
