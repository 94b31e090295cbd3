//! Where the site and the data are.
//!
//! A server that was unpacked from the archive has `site/` beside it, and runs from any working folder. A
//! server in a checkout has none, and uses `dist/` and `data/` in the working folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use etcetera::BaseStrategy;
use etcetera::base_strategy::choose_native_strategy;

use crate::options::ServerOptions;
use crate::store::SQLITE_FILE;

const CHECKOUT_SITE: &str = "dist";
const CHECKOUT_DATA: &str = "data";

/// Returns the site's folder, as an absolute path without symbolic links.
pub fn site(options: &ServerOptions) -> anyhow::Result<PathBuf> {
    // An installed site comes before `dist/`, which could be that of any project in the working folder.
    let site = options.site.clone().or_else(installed_site).unwrap_or(CHECKOUT_SITE.into());
    site.canonicalize().ok().filter(|site| has_page(site)).with_context(|| {
        format!("{site:?} has no index.html; scripts/build writes the site, and --site says where it is")
    })
}

/// Returns the folder for the SQLite database and for waiting matches, as an absolute path. It may not exist yet.
pub fn data(options: &ServerOptions) -> anyhow::Result<PathBuf> {
    Ok(std::path::absolute(options.data.clone().map_or_else(default_data, Ok)?)?)
}

pub fn check_not_served(data: &Path, site: &Path) -> anyhow::Result<()> {
    let is_served = data.ancestors().any(|folder| folder.canonicalize().is_ok_and(|folder| folder == site));
    ensure!(!is_served, "--data is inside --site, where anyone could download the database");
    Ok(())
}

fn has_page(folder: &Path) -> bool {
    folder.join("index.html").is_file()
}

fn installed_site() -> Option<PathBuf> {
    // The program may have been started through a symbolic link, as from a folder on the PATH.
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    Some(program.with_file_name("site")).filter(|site| has_page(site))
}

fn default_data() -> anyhow::Result<PathBuf> {
    // A database that is already in the working folder is kept, so that moving to the archive loses no ratings.
    if installed_site().is_none() || Path::new(CHECKOUT_DATA).join(SQLITE_FILE).is_file() {
        return Ok(CHECKOUT_DATA.into());
    }
    // The data is not kept beside the program, whose folder may be read-only and is replaced by an upgrade.
    let user =
        choose_native_strategy().context("there is no home folder for the database; give --data a folder")?;
    Ok(user.data_dir().join("fangkuai"))
}
