//! Changes the states of stored versions, deletes and restores them, and collects unused content.

use super::connection::Writer;
use super::read::{self, FROM_SUBJECT, Follow, IN_SCOPE, Row};
use super::{GLOBAL_KEY, Store, subject_key};
use crate::model::HashSet;
use crate::model::subject::{State, Subject};
use crate::model::words::{count, some_of};
use crate::registry::{
    DeleteMode, Deletion, Recovery, States, UnusedContent, Version, VersionFilter, WriteMode, refused,
};
use anyhow::{Result, ensure};
use rusqlite::{Connection, params};

const IS_ORPHAN: &str = "NOT EXISTS (SELECT 1 FROM versions WHERE content_id = contents.id)";

impl Store {
    /// Applies a change to the rows that `find` returns. It finds them once without writing, so that a miss creates no
    /// store, and again under the lock.
    fn change(
        &self,
        find: impl Fn(&Connection) -> Result<Vec<Row>>,
        apply: impl Fn(&Writer, Vec<Row>) -> Result<Vec<Version>>,
    ) -> Result<Vec<Version>> {
        self.read(&find)?;
        self.write(|writer| apply(writer, find(writer.db)?))
    }
}

impl States for Store {
    fn set_state(&self, version: &Version, state: State) -> Result<Version> {
        self.write(|writer| {
            let row = read::row(writer.db, &version.subject, &version.name)?;
            let current = row.version.state;
            ensure!(
                !matches!(current, State::Draft | State::Deleted),
                refused(format!("{} is now {}", version.label(), current.name()))
            );
            if current == state { Ok(row.version) } else { writer.move_to(&row, state, state.name(), None) }
        })
    }
}

impl Deletion for Store {
    fn delete(&self, subject: &Subject, version: Option<&str>, mode: DeleteMode) -> Result<Vec<Version>> {
        let is_relevant = |row: &Row| mode == DeleteMode::Permanent || row.version.state != State::Deleted;
        let find = |db: &Connection| {
            let mut rows = read::versions(db, subject, version.map_or(VersionFilter::All, VersionFilter::Named))?;
            rows.retain(is_relevant);
            ensure!(!rows.is_empty(), refused(format!("there is no {} to delete", selector_text(subject, version))));
            let users = linked_outside(db, &rows, Follow::Referrers, is_relevant)?;
            ensure!(
                users.is_empty(),
                refused(format!(
                    "{} is referenced by {}; delete those first",
                    selector_text(subject, version),
                    some_of(users)
                ))
            );
            Ok(rows)
        };
        self.change(find, |writer, rows| {
            let deletion = writer.db.query_row("SELECT max(id) FROM events", [], |row| row.get(0))?;
            let delete = |row: Row| {
                if mode == DeleteMode::Permanent {
                    writer.purge(row)
                } else {
                    writer.move_to(&row, State::Deleted, "deleted", deletion)
                }
            };
            rows.into_iter().map(delete).collect()
        })
    }
}

impl Recovery for Store {
    fn restore(&self, subject: &Subject, version: Option<&str>) -> Result<Vec<Version>> {
        let [cluster, tenant, group, name] = subject_key(subject);
        let find = |db: &Connection| {
            let latest = "(SELECT max(deletion) FROM versions WHERE subject_id = s.id)";
            let chosen = format!("v.state = 'deleted' AND iif(?5 IS NULL, v.deletion = {latest}, v.number = ?5)");
            let rest = format!("{FROM_SUBJECT} WHERE {IN_SCOPE} AND s.name = ?4 AND {chosen} ORDER BY v.published");
            let rows = read::select(db, &rest, params![cluster, tenant, group, name, version])?;
            ensure!(
                !rows.is_empty(),
                refused(format!("there is no deleted {} to restore", selector_text(subject, version)))
            );
            let needed = linked_outside(db, &rows, Follow::Targets, |target| target.version.state == State::Deleted)?;
            ensure!(
                needed.is_empty(),
                refused(format!(
                    "{} refers to the deleted {}; restore that first",
                    selector_text(subject, version),
                    some_of(needed)
                ))
            );
            Ok(rows)
        };
        self.change(find, |writer, rows| {
            rows.iter()
                .map(|row| writer.move_to(row, row.version.previous_state.unwrap_or(State::Enabled), "restored", None))
                .collect()
        })
    }

    fn collect_garbage(&self, mode: WriteMode) -> Result<Vec<UnusedContent>> {
        let find = |db: &Connection| {
            let mut statement = db.prepare(&format!(
                "SELECT format, content_hash, length(bytes) FROM contents WHERE {IS_ORPHAN} ORDER BY id"
            ))?;
            let orphans = statement.query_map([], |row| {
                Ok(UnusedContent { format: row.get(0)?, content: row.get(1)?, bytes: row.get(2)? })
            })?;
            Ok(orphans.collect::<Result<Vec<_>, _>>()?)
        };
        let orphans = self.read(find)?;
        if mode == WriteMode::DryRun || orphans.is_empty() {
            return Ok(orphans);
        }
        self.write(|writer| {
            let orphans = find(writer.db)?;
            // What is deleted for good may have been a secret.
            writer.db.execute_batch(&format!("PRAGMA secure_delete = ON; DELETE FROM contents WHERE {IS_ORPHAN}"))?;
            writer.log(GLOBAL_KEY, None, "collected", Some(&count(orphans.len(), "unused text")))?;
            Ok(orphans)
        })
    }
}

/// Returns `subject` or `subject@version`, for a message.
fn selector_text(subject: &Subject, version: Option<&str>) -> String {
    version.map_or_else(|| subject.name.clone(), |version| format!("{}@{version}", subject.name))
}

/// Returns the labels of the versions outside `rows` that are linked to them and that `counts` accepts.
fn linked_outside(
    db: &Connection,
    rows: &[Row],
    follow: Follow,
    is_relevant: impl Fn(&Row) -> bool,
) -> Result<Vec<String>> {
    let mut seen: HashSet<i64> = rows.iter().map(|row| row.id).collect();
    let mut labels = Vec::new();
    for row in rows {
        let others =
            read::linked(db, row.id, follow)?.into_iter().filter(|other| is_relevant(other) && seen.insert(other.id));
        labels.extend(others.map(|other| other.version.label()));
    }
    Ok(labels)
}

impl Writer<'_> {
    /// Gives a version a new state and logs it. `deletion` groups the versions that were deleted together.
    fn move_to(&self, row: &Row, state: State, action: &str, deletion: Option<i64>) -> Result<Version> {
        let Version { subject, name, .. } = &row.version;
        let sql = "UPDATE versions SET previous_state = state, state = ?, deletion = ?,
                                       modified_by = ?, modified_at = ? WHERE id = ?";
        self.db.prepare_cached(sql)?.execute(params![state.name(), deletion, self.stamp.by, self.stamp.at, row.id])?;
        self.log(
            subject_key(subject),
            Some(name),
            action,
            Some(&format!("from {} to {}", row.version.state.name(), state.name())),
        )?;
        Ok(read::row(self.db, subject, name)?.version)
    }

    /// Deletes a version for good.
    fn purge(&self, row: Row) -> Result<Version> {
        self.db.prepare_cached("DELETE FROM versions WHERE id = ?")?.execute([row.id])?;
        self.log(subject_key(&row.version.subject), Some(&row.version.name), "purged", None)?;
        Ok(Version {
            state: State::Deleted,
            previous_state: Some(row.version.state),
            modified: self.stamp.clone(),
            ..row.version
        })
    }
}
