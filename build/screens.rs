//! Writes the code that joins the model's list of screens to the folders of `src/ui/screens/`.

use std::collections::BTreeMap;

use heck::ToUpperCamelCase;

use crate::build::page::Page;
use crate::build::types::lines;

pub fn source(page: &Page) -> String {
    [modules(page), mount(page), page_named(page)].concat()
}

/// A `mod` line in an included file would look for its module beside that file, in `OUT_DIR`. In a macro, it
/// looks beside the file that calls the macro.
fn modules(page: &Page) -> String {
    let modules = lines(&page.screen_names, |name| format!("pub mod {name};"));
    format!("macro_rules! screen_modules {{ () => {{\n{modules}}} }}\n")
}

fn mount(page: &Page) -> String {
    let arms = lines(&page.screen_names, |name| {
        let variant = name.to_upper_camel_case();
        format!(
            "AnyScreen::{variant}(screen) => {name}::{variant}View::open(ui, screen), // src/ui/screens/{name}/"
        )
    });
    format!(
        "/// Mounts the view of a screen.
        pub fn mount(ui: &Ui, screen: &AnyScreen) -> Box<dyn Mounted> {{
            match screen {{ // Every screen needs a folder of its name in src/ui/screens/.\n{arms}}}
        }}\n"
    )
}

fn page_named(page: &Page) -> String {
    let mut names = BTreeMap::new();
    for markup in page.markups() {
        for (_, button) in markup.values("data-do").into_iter().filter(|&(name, _)| name == "open") {
            names.insert(button.attr("value").unwrap_or_default(), markup.place(button));
        }
    }
    let arms = lines(names, |(name, place)| {
        format!("{name:?} => Some(Page::{}), // {place}", name.to_upper_camel_case())
    });
    format!(
        "/// Returns the page that a button with `data-do=\"open\"` and this value leads to.
        pub fn page_named(value: &str) -> Option<Page> {{
            match value {{\n{arms}_ => None,\n}}
        }}\n"
    )
}
