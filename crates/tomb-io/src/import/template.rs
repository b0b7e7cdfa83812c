use tomb_plan::{Setting, Settings};

use super::keys::split;

/// Every setting with its value, as commented TOML that [`SettingsReader`](crate::SettingsReader)
/// reads back.
pub fn settings_toml(settings: &Settings) -> String {
    let mut toml =
        String::from("# Settings for a tomb. Whatever you leave out keeps its default.\n");
    for section in Setting::ALL.chunk_by(|a, b| split(a.key()).0 == split(b.key()).0) {
        toml += &format!("\n[{}]\n", split(section[0].key()).0);
        for setting in section {
            let (field, value) = (split(setting.key()).1, setting.get(settings));
            toml += &format!(
                "# {}\n# Takes {}.\n{field} = {value}\n",
                setting.help(),
                setting.allowed()
            );
        }
    }
    toml
}
