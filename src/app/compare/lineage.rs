//! Finds the earlier files in a line of versions that a version is compared with, besides its own history.

use super::history::{Entry, History};
use super::retired::RetiredVersion;
use crate::app::assess::candidate::{EarlierVersion, Lineage, Predecessor, VersionStep};
use crate::app::files::baseline::Baseline;
use crate::app::files::file_set::FileSet;
use crate::app::registry::identity::StoredForm;
use crate::app::versions::lines::VersionFile;
use crate::app::versions::namespaces::aligned;
use crate::format::Bundle;
use crate::model::SourceSpec;
use crate::policy::Level;
use anyhow::Result;

pub struct LineageSearch<'a> {
    pub new: &'a FileSet,
    /// The latest source, unless it is a registry.
    pub baseline: Option<&'a Baseline>,
    pub version: &'a VersionFile,
    pub bundle: &'a Bundle,
    pub history: &'a History<'a>,
    pub level: Level,
    /// The versions whose files only the commits before the baseline have.
    pub retired: &'a [RetiredVersion],
}

/// The file of an earlier version in the line.
#[derive(Clone)]
struct EarlierFile<'a> {
    version: VersionFile,
    /// The baseline, if only that has the file. It counts, since messages that were written with it still exist.
    deleted_from: Option<&'a Baseline>,
}

/// A version's file as the baseline has it.
struct Released {
    version: VersionFile,
    bundle: Bundle,
}

impl<'a> LineageSearch<'a> {
    pub fn find(&self) -> Result<Lineage> {
        let lone_number = self.new.settings(&self.version.schema)?.lone_number.unwrap_or_default();
        let earlier = self.earlier_files();
        let mut same_major = earlier.clone();
        same_major.retain(|file| file.version.has_same_major(self.version, lone_number));
        if self.was_judged_by_registry(&same_major)? {
            return Ok(Lineage::default());
        }

        let released = self.released(self.version)?;
        let (files, step) = match self.version.major(lone_number) {
            // The first file of a major version is compared with the last of the one before, but only when it is added.
            _ if same_major.is_empty() && released.is_some() => return Ok(Lineage::default()),
            _ if same_major.is_empty() => (Level::Backward.baselines(&earlier), VersionStep::Major),
            Some(_) => (self.level.baselines(&same_major), VersionStep::Minor),
            None => (self.level.baselines(&same_major), VersionStep::NextNumber),
        };
        let mut predecessors = Vec::new();
        for retired in
            self.retired.iter().filter(|retired| released.is_none() && retired.binds(self.version, lone_number))
        {
            let bundle =
                aligned((&retired.version.bundle, &retired.path.number), (self.bundle, &self.version.path.number))?;
            let version = EarlierVersion { source: retired.version.source.clone(), bundle };
            predecessors.push(Predecessor { version, step: VersionStep::Minor, released: None });
        }
        for file in files {
            predecessors.extend(self.predecessor(file, step, released.as_ref())?);
        }
        Ok(Lineage { predecessors, ..Lineage::default() })
    }

    /// Returns the line's files with lower numbers, oldest first.
    fn earlier_files(&self) -> Vec<EarlierFile<'a>> {
        let present = self.new.lines().others(self.version).into_iter();
        let mut earlier: Vec<EarlierFile> =
            present.map(|version| EarlierFile { version, deleted_from: None }).collect();
        if let Some(baseline) = self.baseline {
            let old = baseline.files.lines().others(self.version).into_iter();
            earlier.extend(old.map(|version| EarlierFile { version, deleted_from: Some(baseline) }));
        }
        earlier.retain(|file| file.version.path.number < self.version.path.number);
        // The sort is stable, so of two files with one number, the present one stays.
        earlier.sort_by(|left, right| left.version.path.number.cmp(&right.version.path.number));
        earlier.dedup_by(|later, first| later.version.path.number == first.version.path.number);
        earlier
    }

    /// Whether the registry has this version. An equal one does not show that, if it may be an earlier file's.
    fn was_judged_by_registry(&self, earlier: &[EarlierFile]) -> Result<bool> {
        if !self.history.last().is_some_and(Entry::is_equal_registered_version) {
            return Ok(false);
        }
        let hash = |bundle: &Bundle| StoredForm::as_text(bundle).map(|form| form.identity.normalized);
        let own = hash(self.bundle)?;
        for file in earlier {
            if hash(&self.new.bundle(&file.version.schema)?)? == own {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns a version as the baseline has it, if it has the same number there. A draft that has been moved into the
    /// line was never compared with the others.
    fn released(&self, version: &VersionFile) -> Result<Option<Released>> {
        let Some(baseline) = self.baseline else { return Ok(None) };
        let Some(old) = baseline.counterpart(&version.schema, self.new)? else { return Ok(None) };
        let is_in_same_place = baseline.file_at_same_path(&version.schema.file.path).is_some();
        match if is_in_same_place { Some(version.clone()) } else { baseline.files.as_version(&old)? } {
            Some(old_version) if old_version.path.number == version.path.number => {
                Ok(Some(Released { version: old_version, bundle: baseline.files.bundle(&old)? }))
            }
            _ => Ok(None),
        }
    }

    /// Returns `None` if the baseline has both files, related as they are now, and neither has changed.
    fn predecessor(
        &self,
        file: &EarlierFile,
        step: VersionStep,
        own: Option<&Released>,
    ) -> Result<Option<Predecessor>> {
        let EarlierFile { version, deleted_from } = file;
        let bundle = deleted_from.map_or(self.new, |baseline| &baseline.files).bundle(&version.schema)?;
        let earlier = match deleted_from {
            Some(_) => Some(Released { version: version.clone(), bundle: bundle.clone() }),
            None => self.released(version)?,
        };
        let as_version_before = |bundle: &Bundle, later: &Bundle| -> Result<EarlierVersion> {
            let bundle = aligned((bundle, &version.path.number), (later, &self.version.path.number))?;
            Ok(EarlierVersion { source: SourceSpec::Path(version.schema.file.name().into()), bundle })
        };
        let mut released = None;
        if let Some((earlier, own)) = earlier.zip(own)
            && (earlier.version.path.is_in_line_of(&own.version.path)
                || !version.path.is_in_line_of(&self.version.path))
        {
            if earlier.bundle.same_as(&bundle) && own.bundle.same_as(self.bundle) {
                return Ok(None);
            }
            released = Some((as_version_before(&earlier.bundle, &own.bundle)?, own.bundle.clone()));
        }
        Ok(Some(Predecessor { version: as_version_before(&bundle, self.bundle)?, step, released }))
    }
}
