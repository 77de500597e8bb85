//! Which registry a command means.

use super::Registry;
use super::local::Store;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf, is_separator};

/// The flag, else the environment, else the store in the user's data folder. Opening creates nothing.
pub fn open(flag: Option<&Path>) -> Result<Box<dyn Registry>> {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let given =
        flag.map(Path::to_owned).or_else(|| variable("SCHEMACTL_REGISTRY")).or_else(|| variable("SCHEMA_REGISTRY_URL"));
    let Some(path) = given else {
        let folder =
            dirs::data_dir().context("there is no data folder for the local registry; name a file with --registry")?;
        return Ok(Box::new(Store::open(&folder.join("schemactl").join("registry.db"))?));
    };
    // The value is not shown, since a URL may hold a password.
    let text = path.to_string_lossy();
    if text.contains("://") {
        bail!("this version cannot use a registry at a URL; name a store file with --registry");
    }
    if !text.contains(is_separator) && !text.ends_with(".db") {
        bail!("a registry is the path of a store file, which has a `/` or ends in `.db`");
    }
    Ok(Box::new(Store::open(&path)?))
}
