//! Which groups of settings a page has, and in what order. Each is a template in the markup.

use tetris_app::screens::settings::Scope;
use tetris_app::words::text;

use crate::platform::dom::{El, el};
use crate::ui::markup;
use crate::ui::view::Ui;

/// What a beginner wants comes first, and an expert's handling after.
const ALL: &[&str] = &["colors", "display", "sound", "touch", "bring", "keys", "handling", "trial", "data"];
const OWN_SETUP: &[&str] = &["bring", "handling", "trial", "keys", "colors"];

pub fn mount(ui: &Ui, section: &El, scope: Scope) {
    let (name, title, groups) = match scope {
        Scope::All => ("all", text::PAGE_SETTINGS, ALL),
        Scope::OwnSetup => ("own-setup", text::SETUP_TITLE, OWN_SETUP),
    };
    // At a change of language they stay, and so does the focus.
    if section.attr("data-page") != name {
        let list = section.set("data-page", name).find(".columns");
        list.clear();
        for group in groups {
            list.add_copy(&format!("#{group}-group"));
        }
        markup::SETTINGS.strings.translate(&list, ui.language);
    }
    section.find("h1").text(&ui.say(title));
    section.find("nav").show(scope == Scope::All);
    section.find("footer").show(scope == Scope::OwnSetup);
}

pub fn jump_to(group: &str) {
    let group = el(&format!("#settings [data-group={group}]"));
    group.find("legend").focus();
    group.scroll_to_top();
}
