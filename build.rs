//! Gathers `lang/*.txt`, so that adding a language is adding one file.

use std::{env, fs, io, path::Path};

/// The strings below this line are for screens that the starter module does not have.
const LATE_STRINGS: &str = "# Full module only";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=lang");
    let is_full = env::var_os("CARGO_FEATURE_FULL").is_some();
    let mut languages = Vec::new();
    for entry in fs::read_dir("lang")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let text = fs::read_to_string(&path)?;
            let lines = text.lines().take_while(|line| is_full || *line != LATE_STRINGS);
            let strings: Vec<_> = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
            let code = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            languages.push((code, strings.join("\n")));
        }
    }
    languages.sort();
    let out_dir = env::var_os("OUT_DIR").unwrap_or_default();
    fs::write(Path::new(&out_dir).join("languages.rs"), format!("&{languages:?}"))
}
