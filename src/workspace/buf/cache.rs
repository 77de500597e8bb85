//! Finds the dependencies of `buf.lock` in buf's module cache. Nothing is downloaded.

use super::yaml::YamlFile;
use crate::model::json::Json;
use anyhow::Result;
use std::path::PathBuf;

pub const LOCK_FILE: &str = "buf.lock";

/// The cache has a folder for each kind of digest.
const DIGEST_KINDS: [&str; 2] = ["b5", "shake256"];

/// Returns the folder of each locked commit that the cache has.
pub fn locked_folders(lock: &YamlFile) -> Result<Vec<PathBuf>> {
    let Some(modules) = cache_folder().map(|cache| cache.join("v3/modules")) else { return Ok(Vec::new()) };
    let mut folders = Vec::new();
    for dependency in lock.items(lock.root.get("deps"))? {
        let Some(relative) = module_folder(lock, dependency) else { continue };
        let mut candidates = DIGEST_KINDS.iter().map(|kind| modules.join(kind).join(&relative).join("files"));
        folders.extend(candidates.find_map(|folder| dunce::canonicalize(folder).ok()));
    }
    Ok(folders)
}

/// Returns `REGISTRY/OWNER/NAME/COMMIT`. Version 1 of the lock file has the name in three parts.
fn module_folder(lock: &YamlFile, dependency: &Json) -> Option<String> {
    let part = |key: &str| lock.text(dependency.get(key)?).ok();
    let name = match part("name") {
        Some(name) => name.to_owned(),
        None => [part("remote")?, part("owner")?, part("repository")?].join("/"),
    };
    let folder = format!("{name}/{}", part("commit")?.replace('-', ""));
    // A lock file must not lead out of the cache.
    folder.split(['/', '\\']).all(|part| !matches!(part, "" | "..")).then_some(folder)
}

fn cache_folder() -> Option<PathBuf> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    if let Some(chosen) = variable("BUF_CACHE_DIR") {
        return Some(chosen);
    }
    // Buf has Linux's layout on macOS too.
    let caches = match cfg!(windows) {
        true => variable("LOCALAPPDATA")?,
        false => variable("XDG_CACHE_HOME").or_else(|| Some(dirs::home_dir()?.join(".cache")))?,
    };
    Some(caches.join("buf"))
}
