//! Turns the page's markup into Rust, so that a name that is misspelt or forgotten stops the build.
//! `src/ui/markup/mod.rs` says what markup may contain, and what a view gets for it.

mod build {
    pub mod checks;
    pub mod html;
    pub mod page;
    pub mod screens;
    pub mod types;
}

use std::path::PathBuf;
use std::{env, fs};

use build::page::Page;
use build::{checks, screens, types};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn generate() -> Result<()> {
    let page = Page::read()?;
    checks::check(&page)?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("shared_names.rs"), types::shared_names(&page))?;
    fs::write(
        out.join("component_markup.rs"),
        types::index(&page) + &types::modules(&page, &page.components),
    )?;
    fs::write(out.join("screen_markup.rs"), types::modules(&page, &page.screens))?;
    fs::write(out.join("screens.rs"), screens::source(&page))?;
    fs::write(out.join("style.css"), &page.styles)?;
    Ok(())
}

fn main() {
    println!("cargo::rerun-if-changed=index.html");
    println!("cargo::rerun-if-changed=src/ui");
    if let Err(error) = generate() {
        println!("cargo::error={error}");
    }
}
