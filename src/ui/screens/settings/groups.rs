//! Which groups of settings a page has, and in what order. Each is a template in the markup.

use tetris_app::screens::settings::Scope;
use tetris_play::words::text;

use crate::platform::dom::El;
use crate::ui::markup::{Template, queries};
use crate::ui::output::Ui;
use crate::ui::screens::markup::settings::{
    BringGroup, ColorsGroup, DataGroup, DisplayGroup, HandlingGroup, KeysGroup, Markup, SoundGroup,
    TouchGroup, TrialGroup,
};

/// The optional ones are those that the page for a player's own setup leaves out.
pub struct Groups {
    pub colors: ColorsGroup,
    pub display: Option<DisplayGroup>,
    pub sound: Option<SoundGroup>,
    pub touch: Option<TouchGroup>,
    pub bring: BringGroup,
    pub keys: KeysGroup,
    pub handling: HandlingGroup,
    pub trial: TrialGroup,
    pub data: Option<DataGroup>,
}

/// What a beginner wants comes first, and an expert's handling after.
fn add_all(ui: &Ui, list: &El) {
    ColorsGroup::add_to(ui, list);
    DisplayGroup::add_to(ui, list);
    SoundGroup::add_to(ui, list);
    TouchGroup::add_to(ui, list);
    BringGroup::add_to(ui, list);
    KeysGroup::add_to(ui, list);
    HandlingGroup::add_to(ui, list);
    TrialGroup::add_to(ui, list);
    DataGroup::add_to(ui, list);
}

fn add_own_setup(ui: &Ui, list: &El) {
    BringGroup::add_to(ui, list);
    HandlingGroup::add_to(ui, list);
    TrialGroup::add_to(ui, list);
    KeysGroup::add_to(ui, list);
    ColorsGroup::add_to(ui, list);
}

impl Groups {
    pub fn mount(ui: &Ui, scope: Scope) -> Groups {
        let (name, title) = match scope {
            Scope::All => ("all", text::PAGE_SETTINGS),
            Scope::OwnSetup => ("own-setup", text::SETUP_TITLE),
        };
        let (section, list) = (Markup::section(), Markup::groups());
        // At a change of language the groups stay in the page, so that the focus stays too.
        if section.attr("data-page") != name {
            section.set("data-page", name);
            match scope {
                Scope::All => add_all(ui, list.clear()),
                Scope::OwnSetup => add_own_setup(ui, list.clear()),
            }
        }
        Markup::title().text(&ui.say(title));
        Markup::nav().show(scope == Scope::All);
        Markup::footer().show(scope == Scope::OwnSetup);
        Groups {
            colors: ColorsGroup::find(&list),
            display: DisplayGroup::try_find(&list),
            sound: SoundGroup::try_find(&list),
            touch: TouchGroup::try_find(&list),
            bring: BringGroup::find(&list),
            keys: KeysGroup::find(&list),
            handling: HandlingGroup::find(&list),
            trial: TrialGroup::find(&list),
            data: DataGroup::try_find(&list),
        }
    }
}

/// Returns the group that has this `data-group`.
pub fn named(name: &str) -> Option<El> {
    Markup::groups().children().into_iter().find(|group| group.attr("data-group") == name)
}

pub fn jump_to(group: &El) {
    queries::heading(group).focus();
    group.scroll_to_top();
}
