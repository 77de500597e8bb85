//! Which subjects a topic accepts.

use super::{Store, subject_key};
use crate::model::subject::{Scope, Subject};
use crate::registry::{Binding, BindingChange, Topics};
use anyhow::Result;

impl Topics for Store {
    fn bindings(&self, scope: &Scope, topic: Option<&str>) -> Result<Vec<Binding>> {
        self.read(|db| {
            // A store of format 1 that nothing has written to since.
            if !db.table_exists(None, "topics")? {
                return Ok(Vec::new());
            }
            let sql = "SELECT topic, group_name, subject FROM topics
                       WHERE cluster = ?1 AND tenant = ?2 AND (?3 IS NULL OR topic = ?3) ORDER BY 1, 2, 3";
            let mut statement = db.prepare_cached(sql)?;
            let rows = statement.query_map((&scope.cluster, &scope.tenant, topic), |row| {
                Ok(Binding { topic: row.get(0)?, group: row.get(1)?, subject: row.get(2)? })
            })?;
            Ok(rows.collect::<Result<_, _>>()?)
        })
    }

    fn change_binding(&self, topic: &str, subject: &Subject, change: BindingChange) -> Result<()> {
        let (sql, action) = if change == BindingChange::Add {
            ("INSERT OR IGNORE INTO topics VALUES (?, ?, ?, ?, ?)", "bound")
        } else {
            ("DELETE FROM topics WHERE (cluster, tenant, topic, group_name, subject) = (?, ?, ?, ?, ?)", "unbound")
        };
        self.write(|writer| {
            let [cluster, tenant, group, name] = subject_key(subject);
            if writer.db.execute(sql, [cluster, tenant, topic, group, name])? > 0 {
                writer.log(subject_key(subject), None, action, Some(&format!("topic {topic}")))?;
            }
            Ok(())
        })
    }
}
