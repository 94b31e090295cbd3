//! Turns the keys of `lang/en.json` into constants, so that code cannot name a string that does not exist, and lists
//! the languages in `lang/`. The strings themselves are not linked: the page fetches them.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use heck::ToShoutySnakeCase;
use serde_json::Value;

const FOLDER: &str = "../../lang";
const ENGLISH: &str = "en";

type Strings = BTreeMap<String, Value>;

/// Each language's strings, by its code.
fn read_languages() -> Result<BTreeMap<String, Strings>, Box<dyn Error>> {
    let mut languages = BTreeMap::new();
    for entry in fs::read_dir(FOLDER)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if let Some(code) = name.strip_suffix(".json") {
            let text = fs::read_to_string(Path::new(FOLDER).join(&name))?;
            // A bad translation is shown as English, and only the tests fail for it.
            let strings = match serde_json::from_str(&text) {
                Err(error) if code == ENGLISH => return Err(format!("lang/{name}: {error}").into()),
                parsed => parsed.unwrap_or_default(),
            };
            languages.insert(code.to_owned(), strings);
        }
    }
    Ok(languages)
}

/// Lists each language's code and its name for itself, with English first.
fn list_languages(languages: &BTreeMap<String, Strings>) -> String {
    let mut list: Vec<_> = languages
        .iter()
        .map(|(code, strings)| (code, strings.get("language.name").and_then(Value::as_str).unwrap_or(code)))
        .collect();
    list.sort_by_key(|&(code, name)| (code != ENGLISH, name));
    format!("&{list:?}")
}

fn define_constants(english: &Strings) -> Result<String, Box<dyn Error>> {
    let (mut source, mut groups) = (String::new(), BTreeMap::<&str, String>::new());
    for key in english.keys() {
        let constant = key.to_shouty_snake_case();
        writeln!(source, "pub const {constant}: Text = Text({key:?});")?;
        if let Some((group, _)) = key.split_once('.') {
            write!(groups.entry(group).or_default(), "{constant},")?;
        }
    }
    for (group, members) in groups {
        writeln!(source, "pub const {}_GROUP: Group = Group(&[{members}]);", group.to_shouty_snake_case())?;
    }
    Ok(source)
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let (languages, out) = (read_languages()?, env::var("OUT_DIR")?);
    fs::write(Path::new(&out).join("text.rs"), define_constants(&languages[ENGLISH])?)?;
    fs::write(Path::new(&out).join("languages.rs"), list_languages(&languages))?;
    Ok(())
}
