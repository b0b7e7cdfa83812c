use tomb_art::BuiltIn;
use tomb_plan::{Setting, Settings};

use super::keys::split;
use crate::theme::built_in_names;

const ROOMS_HELP: &str = r##"
# Rooms of your own. Give each a table like this one. Only `file` and `doorways` are required.
#
# [[rooms]]
# file = "rooms/chapel.vox"  # Relative to this file.
# name = "chapel"            # By default, the name of the file.
# doorways = [255]           # The palette indices or colours that its doorways are filled with.
# floors = [0, 63]           # The first and the last floor that it may be on.
# weight = 10                # How often it is drawn, 0 to 1000. Our kinds have 60 in all.
# least = 0                  # How many every tomb has.
# most = 4096                # The most that a tomb has.
# on_route = false           # Whether the only way to the next floor leads through it.
# materials = { 1 = "limestone", "#3c96be" = "water", 3 = { name = "mygame:ice", like = "faience" } }
# markers = { 250 = "mygame:altar", 251 = { name = "mygame:bell", facing = "east", reachable = false } }
"##;

/// Every setting with its value, as commented TOML that [`SettingsReader`](crate::SettingsReader)
/// reads back.
///
/// An authored room is voxels and not a path, so it cannot be written. It gets a table that says so,
/// and that is refused until its `file` is put in: no room is lost unseen. The same goes for a theme
/// of one's own.
pub fn settings_toml(settings: &Settings) -> String {
    let mut toml =
        String::from("# Settings for a tomb. Whatever you leave out keeps its default.\n");
    let theme = BuiltIn::of(&settings.theme).map(BuiltIn::name);
    toml +=
        &format!("\n# How it looks: the path of a theme file, or a name; {}.\n", built_in_names());
    if theme.is_none() {
        toml +=
            "# Your theme cannot be printed. This file is refused until you put its path here.\n";
    }
    toml += &format!("theme = \"{}\"\n", theme.unwrap_or_default());
    for section in Setting::ALL.chunk_by(|a, b| split(a.key()).0 == split(b.key()).0) {
        toml += &format!("\n[{}]\n", split(section[0].key()).0);
        for setting in section {
            let (field, value) = (split(setting.key()).1, setting.get(settings));
            let (help, allowed) = (setting.help(), setting.allowed());
            toml += &format!("# {help}\n# Takes {allowed}.\n{field} = {value}\n");
        }
    }
    toml += ROOMS_HELP;
    for room in &settings.rooms {
        let name = room.name.replace(char::is_control, " ");
        toml += &format!(
            "\n# The room `{name}` cannot be printed: settings hold its voxels, and not its path.\n\
             # This file is refused until you put the room's table here, or take this one out.\n\
             [[rooms]]\n"
        );
    }
    toml
}
