//! `pull`: registered schemas as files that find each other again.

use super::client::RegistryClient;
use super::fetch::Fetched;
use crate::atomic_file::{Readers, Staged};
use crate::format::{Bundle, Link, Naming, Target};
use crate::interruption::Interruption;
use crate::model::subject::Selector;
use crate::model::words::some_of;
use crate::model::{HashMap, HashSet};
use crate::registry::{Version, refused};
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A path under the target folder, in parts that are safe as file names.
type Parts = Vec<String>;
type Layout = BTreeMap<Parts, Arc<Fetched>>;

/// On average, of each schema. References through `../` or subfolders can multiply the paths, or make them endless.
const MOST_COPIES: usize = 64;
const MOST_FOLDERS: usize = 64;
/// In bytes, on common file systems.
const LONGEST_NAME: usize = 255;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Written {
    Created,
    Unchanged,
    Replaced,
}

pub struct Pulled {
    pub version: Version,
    pub file: PathBuf,
    pub action: Written,
    /// The parts of the version's data contract, which the file lacks.
    pub contract_parts: Option<String>,
}

/// No selector means the latest version of every subject.
pub fn pull(client: &RegistryClient, selectors: &[Selector], target: &Path, force: bool) -> Result<Vec<Pulled>> {
    let mut selectors = selectors.to_vec();
    if selectors.is_empty() {
        let subjects = client.registry.subjects(&client.scope)?.into_iter().filter(|info| info.latest.is_some());
        selectors.extend(subjects.map(|info| Selector { subject: info.subject, version: info.latest }));
        ensure!(!selectors.is_empty(), refused(client.lacks("schema to pull")));
    }
    let roots = client.parsing(&selectors, |selector| client.bundle(&client.resolve(selector)?))?;
    write(lay_out_all(roots)?, target, force)
}

fn lay_out_all(mut roots: Vec<(Bundle, Vec<Arc<Fetched>>)>) -> Result<Layout> {
    // What others refer to is then already in the place where they look for it.
    roots.sort_by_key(|(bundle, _)| std::cmp::Reverse(bundle.members.len()));
    let (mut layout, mut placed) = (Layout::new(), HashSet::default());
    let mut taken: HashMap<String, *const Fetched> = HashMap::default();
    let sought = sought_names(&roots);
    let mut declared: HashMap<&str, *const Fetched> = HashMap::default();
    for (bundle, members) in &roots {
        if placed.contains(&Arc::as_ptr(&members[0])) {
            continue;
        }
        let own = lay_out(bundle, members)?;
        // Some file systems ignore case. Versions that need the same path or name get a folder of their own.
        let key = |parts: &Parts| parts.join("/").to_lowercase();
        let names = members.iter().flat_map(|member| {
            member.document.parsed.exports.iter().map(|export| (&*export.name, Arc::as_ptr(member)))
        });
        let names: Vec<_> = names.filter(|(name, _)| sought.contains(name)).collect();
        let clashes =
            own.iter().any(|(parts, member)| taken.get(&key(parts)).is_some_and(|other| *other != Arc::as_ptr(member)))
                || names.iter().any(|(name, member)| declared.get(name).is_some_and(|other| other != member));
        declared.extend(names.into_iter().filter(|_| !clashes));
        for (parts, member) in own {
            let parts: Parts = clashes.then(|| safe(&members[0].version.label())).into_iter().chain(parts).collect();
            ensure!(
                taken.insert(key(&parts), Arc::as_ptr(&member)).is_none_or(|other| other == Arc::as_ptr(&member)),
                "two schemas need the path {}; pull them apart",
                parts.join("/")
            );
            placed.extend((!clashes).then_some(Arc::as_ptr(&member)));
            layout.insert(parts, member);
        }
    }
    Ok(layout)
}

/// The names by which files look for each other, wherever they lie.
fn sought_names(roots: &[(Bundle, Vec<Arc<Fetched>>)]) -> HashSet<&str> {
    let references =
        roots.iter().flat_map(|(_, members)| members).flat_map(|member| &member.document.parsed.references);
    let names = references.filter_map(|reference| match reference.targets.first()? {
        Target::Declared(name) => Some(&**name),
        _ => None,
    });
    names.collect()
}

/// Nests the root as deep as its `../` references need.
fn lay_out(bundle: &Bundle, members: &[Arc<Fetched>]) -> Result<Layout> {
    let failure = format!("the references of {} cannot be laid out as files", members[0].version.label());
    for depth in 0..MOST_FOLDERS / 2 {
        match lay_out_at(bundle, members, depth) {
            Ok(layout) => return Ok(layout),
            Err(Misfit::AtThisDepth) => {}
            Err(Misfit::Sprawls) => {
                bail!("{failure} within the limits of {MOST_COPIES} copies and {MOST_FOLDERS} folders; use `get`")
            }
        }
    }
    bail!("{failure}; use `get`")
}

enum Misfit {
    /// A path leads out of the target, or two schemas need the same one.
    AtThisDepth,
    Sprawls,
}

fn lay_out_at(bundle: &Bundle, members: &[Arc<Fetched>], depth: usize) -> Result<Layout, Misfit> {
    let root = [vec![safe(&members[0].version.subject.name); depth], own_path(&members[0])].concat();
    let (mut layout, mut pending) = (Layout::new(), vec![(root, 0)]);
    while let Some((parts, index)) = pending.pop() {
        match layout.insert(parts.clone(), Arc::clone(&members[index])) {
            Some(other) if Arc::ptr_eq(&other, &members[index]) => continue,
            Some(_) => return Err(Misfit::AtThisDepth),
            None if layout.len() > MOST_COPIES * members.len() || parts.len() > MOST_FOLDERS => {
                return Err(Misfit::Sprawls);
            }
            None => {}
        }
        for (reference, link) in bundle.members[index].references() {
            let Link::Found(target) = *link else { continue };
            let path = match reference.targets.first().ok_or(Misfit::AtThisDepth)? {
                Target::Import(path) => path.split('/').map(safe).collect(),
                Target::Relative(path) => beside(&parts, path).ok_or(Misfit::AtThisDepth)?,
                Target::Declared(_) if target == 0 => continue,
                Target::Declared(_) => own_path(&members[target]),
            };
            pending.push((path, target));
        }
    }
    Ok(layout)
}

/// `None` if it leads out of the target.
fn beside(file: &Parts, relative: &str) -> Option<Parts> {
    let mut parts = file[..file.len() - 1].to_vec();
    for part in relative.split('/').filter(|part| !["", "."].contains(part)) {
        if part == ".." { parts.pop().map(drop)? } else { parts.push(safe(part)) }
    }
    Some(parts).filter(|parts| !parts.is_empty())
}

/// A file named after its subject. Only an import path keeps its folders.
fn own_path(member: &Fetched) -> Parts {
    let (name, document) = (&member.version.subject.name, &member.document);
    let known = [document.provider.extensions(), document.provider.shared_extensions()].concat();
    let by_name = known.iter().copied().find(|extension| name.ends_with(&format!(".{extension}")));
    let by_look = match document.source.text.trim_start() {
        _ if !known.is_empty() => None,
        text if text.starts_with('{') => Some("json"),
        text => text
            .lines()
            .any(|line| line.strip_prefix(document.provider.name()).is_some_and(|rest| rest.starts_with(':')))
            .then_some("yaml"),
    };
    let own = member.extension.as_deref().filter(|own| known.contains(own) || document.parsed.is_binary);
    let extension = own.or(by_name).or(by_look).unwrap_or(document.provider.usual_extension());
    let file = if name.ends_with(&format!(".{extension}")) { name.clone() } else { format!("{name}.{extension}") };
    if matches!(document.parsed.naming, Naming::ImportPath { .. }) {
        file.split('/').map(safe).collect()
    } else {
        vec![safe(&file)]
    }
}

/// One part of a path that can mean nothing but a name in its folder.
fn safe(part: &str) -> String {
    let is_special = part.trim_matches(['.', ' ']).is_empty() || part.eq_ignore_ascii_case(".git");
    let escape = |letter: char| {
        let is_plain =
            !(letter.is_control() || "/\\:*?\"<>|".contains(letter) || (is_special && letter.is_ascii_punctuation()));
        if is_plain { letter.to_string() } else { format!("%{:02X}", letter as u32) }
    };
    let mut name: String = if part.is_empty() { "%".into() } else { part.chars().map(escape).collect() };
    if name.len() > LONGEST_NAME {
        name.replace_range(name.floor_char_boundary(100)..name.floor_char_boundary(name.len() - 100), "~");
    }
    name
}

/// Looks at every file before it writes any.
fn write(layout: Layout, target: &Path, force: bool) -> Result<Vec<Pulled>> {
    let mut plan = Vec::new();
    for (parts, member) in &layout {
        let mut file = target.to_owned();
        for part in parts {
            file.push(part);
            ensure!(
                !file.is_symlink(),
                "{} is a link, which could lead out of {}; remove it",
                file.display(),
                target.display()
            );
        }
        let action = match std::fs::read(&file) {
            Ok(bytes) if bytes == member.document.source.bytes() => Written::Unchanged,
            Ok(_) => Written::Replaced,
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => Written::Created,
            Err(error) => return Err(error).with_context(|| format!("cannot read {}", file.display())),
        };
        plan.push(Pulled { version: member.version.clone(), file, action, contract_parts: member.contract_parts() });
    }
    let differing: Vec<_> =
        plan.iter().filter(|pulled| pulled.action == Written::Replaced).map(|pulled| pulled.file.display()).collect();
    ensure!(
        force || differing.is_empty(),
        refused(format!(
            "nothing was written, because these differ from the registry: {}; --force overwrites them",
            some_of(differing)
        ))
    );
    let changed = plan.iter().zip(layout.values()).filter(|(pulled, _)| pulled.action != Written::Unchanged);
    let files: Vec<_> = changed.map(|(pulled, member)| (&*pulled.file, member.document.source.bytes())).collect();
    // A signal would otherwise leave the temporary files behind.
    let interruption = Interruption::default();
    interruption.watch(|| (), || write_together(&files, &interruption))?;
    Ok(plan)
}

/// Has all the content on disk before any file is replaced, so that a full disk leaves the folder as it was.
fn write_together(files: &[(&Path, &[u8])], interruption: &Interruption) -> Result<()> {
    let mut new_folders = BTreeSet::new();
    let failure = |file: &Path| format!("cannot write {}", file.display());
    let mut stage = |file: &Path, bytes: &[u8]| {
        interruption.check()?;
        let folder = file.parent().unwrap_or(file);
        new_folders.extend(folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned));
        std::fs::create_dir_all(folder)
            .and_then(|()| Staged::new(file, bytes, Readers::AsBefore))
            .with_context(|| failure(file))
    };
    let staged: Result<Vec<Staged>> = files.iter().map(|(file, bytes)| stage(file, bytes)).collect();
    if staged.is_err() {
        // The innermost first. One that someone has filled meanwhile stays.
        for folder in new_folders.iter().rev() {
            let _ = std::fs::remove_dir(folder);
        }
    }
    staged?.into_iter().zip(files).try_for_each(|(staged, (file, _))| staged.commit().with_context(|| failure(file)))
}
