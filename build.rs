//! Lists the strings that each file of markup names. One that `lang/` lacks then stops the build.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use heck::ToShoutySnakeCase;

fn strings_of(html: &str) -> String {
    let attributes = ["data-t=\"", "data-label=\""];
    let values = attributes.iter().flat_map(|attribute| html.split(attribute).skip(1));
    let keys: BTreeSet<_> = values.filter_map(|rest| rest.split('"').next()).collect();
    let pairs: Vec<_> =
        keys.iter().map(|key| format!("({key:?}, text::{})", key.to_shouty_snake_case())).collect();
    format!("Strings(&[{}])", pairs.join(", "))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=index.html");
    println!("cargo::rerun-if-changed=src/ui");
    let mut source =
        format!("pub const INDEX: Strings = {};\n", strings_of(&fs::read_to_string("index.html")?));
    for entry in fs::read_dir("src/ui")? {
        let folder = entry?;
        let Ok(html) = fs::read_to_string(folder.path().join("markup.html")) else { continue };
        let id = folder.file_name().to_string_lossy().into_owned();
        let (constant, strings) = (id.to_shouty_snake_case(), strings_of(&html));
        writeln!(
            source,
            "pub const {constant}: Markup = Markup {{ id: {id:?}, html: {html:?}, strings: {strings} }};"
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("markup.rs"), source)?)
}
