//! Finds the files that a version is compared with, besides its own earlier self.

use super::history::{Entry, History};
use crate::app::assess::candidate::{EarlierVersion, Lineage, Predecessor, VersionStep};
use crate::app::files::baseline::Baseline;
use crate::app::files::file_set::FileSet;
use crate::app::versions::lines::{LoneNumber, VersionFile};
use crate::app::versions::namespaces::aligned;
use crate::format::Bundle;
use crate::model::SourceSpec;
use crate::policy::Level;
use crate::workspace::SchemaFile;
use anyhow::Result;

pub struct LineageSearch<'a> {
    pub new: &'a FileSet,
    /// The latest source, unless it is a registry.
    pub baseline: Option<&'a Baseline>,
    pub schema: &'a SchemaFile,
    pub bundle: &'a Bundle,
    pub history: &'a History<'a>,
    pub level: Level,
}

/// An earlier version's file, with the file set that has it.
type EarlierFile<'a> = (VersionFile, &'a FileSet);

impl<'a> LineageSearch<'a> {
    /// Returns the schema's lineage, if it has one. `versions` are those of its history, oldest first; for a file such
    /// as `latest`, the last is given the namespaces of the version that it now stands for.
    pub fn find(&self, versions: &mut [EarlierVersion]) -> Result<Option<Lineage>> {
        if self.baseline.is_some_and(Baseline::is_for_one_file)
            || !self.new.projects.has_versions(&self.schema.file.path)?
        {
            return Ok(None);
        }
        let settings = self.new.settings(self.schema)?;
        let lone_number = settings.lone_number.unwrap_or_default();
        let Some(own) = self.new.as_version(self.schema)? else { return self.of_alias(versions, lone_number) };
        // A registry has judged the file when it came in.
        if self.history.last().is_some_and(Entry::is_equal_registered_version) {
            return Ok(None);
        }
        let released = versions.last().filter(|_| self.baseline.is_some()).map(|version| &version.bundle);
        let mut predecessors = Vec::new();
        for (earlier, step) in self.steps_back(&own, lone_number) {
            // A major version's breaks are shown only when it is added.
            if step != VersionStep::Major || versions.is_empty() {
                predecessors.extend(self.predecessor(&earlier, step, &own, released)?);
            }
        }
        let is_immutable = settings.has_immutable_versions == Some(true) && self.baseline.is_some();
        Ok(Some(Lineage { predecessors, is_immutable, ..Lineage::default() }))
    }

    /// Returns the earlier versions that the level asks for. The first of a major version has the one before it.
    fn steps_back(&self, own: &VersionFile, lone_number: LoneNumber) -> Vec<(EarlierFile<'a>, VersionStep)> {
        let earlier = self.earlier_files(own);
        let mut same_major = earlier.clone();
        same_major.retain(|(version, _)| version.has_same_major(own, lone_number));
        if same_major.is_empty() {
            return earlier.last().map(|latest| (latest.clone(), VersionStep::Major)).into_iter().collect();
        }
        let step = if own.major(lone_number).is_some() { VersionStep::Minor } else { VersionStep::NextNumber };
        self.level.baselines(&same_major).iter().map(|file| (file.clone(), step)).collect()
    }

    /// Returns the line's files with lower numbers, oldest first. One that this change deletes still has its data.
    fn earlier_files(&self, own: &VersionFile) -> Vec<EarlierFile<'a>> {
        let file_sets = [self.new].into_iter().chain(self.baseline.map(|baseline| &baseline.files));
        let with_set = |files: &'a FileSet| files.lines().others(own).into_iter().map(move |version| (version, files));
        let mut earlier: Vec<EarlierFile> = file_sets.flat_map(with_set).collect();
        earlier.retain(|(version, _)| version.path.number < own.path.number);
        earlier.sort_by(|(left, _), (right, _)| left.path.number.cmp(&right.path.number));
        earlier.dedup_by(|(later, _), (first, _)| later.path.number == first.path.number);
        earlier
    }

    /// Returns `None` if neither file has changed since the baseline. `own_released` is the schema as that has it.
    fn predecessor(
        &self,
        (earlier, files): &EarlierFile,
        step: VersionStep,
        own: &VersionFile,
        own_released: Option<&Bundle>,
    ) -> Result<Option<Predecessor>> {
        let bundle = files.bundle(&earlier.schema)?;
        let source = SourceSpec::Path(earlier.schema.file.name().into());
        let as_version_before = |bundle: &Bundle, later: &Bundle| -> Result<EarlierVersion> {
            let bundle = aligned((bundle, &earlier.path.number), (later, &own.path.number))?;
            Ok(EarlierVersion { source: source.clone(), bundle })
        };
        let mut released = None;
        if let Some((baseline, own_released)) = self.baseline.zip(own_released) {
            let is_deleted = std::ptr::eq(*files, &baseline.files);
            let old = if is_deleted {
                Some(earlier.schema.clone())
            } else {
                baseline.counterpart(&earlier.schema, self.new)?
            };
            if let Some(old) = old.map(|old| baseline.files.bundle(&old)).transpose()? {
                if old.same_as(&bundle) && own_released.same_as(self.bundle) {
                    return Ok(None);
                }
                released = Some((as_version_before(&old, own_released)?, own_released.clone()));
            }
        }
        Ok(Some(Predecessor { version: as_version_before(&bundle, self.bundle)?, step, released }))
    }

    /// A file such as `latest` changes with each release, and may break whenever the version that it stands for may.
    fn of_alias(&self, versions: &mut [EarlierVersion], lone_number: LoneNumber) -> Result<Option<Lineage>> {
        let Some((baseline, latest)) = self.baseline.zip(versions.last_mut()) else { return Ok(None) };
        if latest.bundle.same_as(self.bundle) {
            return Ok(None);
        }
        let path = &self.schema.file.path;
        let Some(now) = self.new.lines().meant_by(path, self.bundle.root()) else { return Ok(None) };
        let Some(before) = baseline.files.lines().meant_by(path, latest.bundle.root()) else { return Ok(None) };
        if !before.path.is_in_line_of(&now.path) || before.path.number >= now.path.number {
            return Ok(None);
        }
        latest.bundle = aligned((&latest.bundle, &before.path.number), (self.bundle, &now.path.number))?;
        Ok(Some(Lineage { has_next_major: !now.has_same_major(&before, lone_number), ..Lineage::default() }))
    }
}
