//! A widget for each setting of a catalogue, which offers only what the setting allows.

use egui::{DragValue, RichText, Slider, SliderClamping, TextEdit, Ui};
use tomb_plan::{Allowed, Setting, Settings, Value};

use crate::style::{ALARM, FADED, GOLD, PARCHMENT};

/// A range longer than this gets a logarithmic slider.
const LONG_RANGE: f64 = 200.0;

/// One for each run of equal names.
pub(super) fn tabs<'a>(
    ui: &mut Ui,
    names: impl Iterator<Item = &'a str>,
    chosen: &mut String,
    is_at_fault: impl Fn(&str) -> bool,
) {
    let mut names = Vec::from_iter(names);
    names.dedup();
    if !names.contains(&&**chosen) {
        *chosen = names.first().copied().unwrap_or_default().to_owned();
    }
    ui.horizontal_wrapped(|ui| {
        for name in names {
            let ink = if is_at_fault(name) { ALARM } else { PARCHMENT };
            ui.selectable_value(
                chosen,
                name.to_owned(),
                RichText::new(name.replace('_', " ")).color(ink),
            );
        }
    });
}

pub(super) fn section_of(key: &str) -> &str {
    key.split('.').next().unwrap_or(key)
}

pub(super) fn section(ui: &mut Ui, section: &str, settings: &mut Settings, at_fault: &[&str]) {
    for setting in Setting::ALL.iter().filter(|setting| section_of(setting.key()) == section) {
        let (key, mut value) = (setting.key(), setting.get(settings));
        row(ui, (key, at_fault.contains(&key)), &mut value, setting.allowed(), setting.help());
        // What is not allowed, such as a typed `nan`, leaves the old value.
        setting.set(settings, value).ok();
    }
}

pub(super) fn row(
    ui: &mut Ui,
    (key, is_at_fault): (&str, bool),
    value: &mut Value,
    allowed: Allowed,
    help: &str,
) {
    ui.spacing_mut().slider_width = 130.0;
    ui.push_id(key, |ui| {
        ui.horizontal(|ui| {
            let name = key.rsplit('.').next().unwrap_or(key).replace('_', " ");
            let ink = if is_at_fault { ALARM } else { GOLD };
            let label = ui.label(RichText::new(name).size(14.0).color(ink)).on_hover_text(key);
            ui.add_space((112.0 - label.rect.width()).max(0.0));
            edit(ui, value, allowed);
        })
    });
    let range = match allowed {
        Allowed::Switch | Allowed::OneOf(_) | Allowed::Text | Allowed::Name => String::new(),
        allowed => format!(" Takes {allowed}."),
    };
    ui.label(RichText::new(format!("{help}{range}")).size(12.0).color(FADED));
    ui.add_space(6.0);
}

/// Gives what was typed once the field is left, since half a name is the name of nothing.
pub(super) fn text_field(ui: &mut Ui, text: &str, hint: &str) -> Option<String> {
    let id = ui.scope_id().with(hint);
    let mut typed = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| text.to_owned());
    let field = ui.add(TextEdit::singleline(&mut typed).hint_text(hint).desired_width(150.0));
    // Asking within `data_mut` would wait for the lock that it holds.
    let has_focus = field.has_focus();
    ui.data_mut(|data| match has_focus {
        true => _ = data.insert_temp(id, typed.clone()),
        false => data.remove::<String>(id),
    });
    Some(typed.trim().to_owned()).filter(|typed| field.lost_focus() && typed != text)
}

fn edit(ui: &mut Ui, value: &mut Value, allowed: Allowed) {
    fn slider<N: Into<f64>>(number: &mut f64, least: N, most: N) -> Slider<'_> {
        let (least, most) = (least.into(), most.into());
        let slider = Slider::new(number, least..=most);
        // To clamp always would also round a value that was only looked at.
        let slider = slider.clamping(SliderClamping::Edits).trailing_fill(true);
        slider.logarithmic(least >= 0.0 && most - least > LONG_RANGE)
    }
    match (allowed, value) {
        (Allowed::Whole(least, most), Value::Number(n)) => {
            _ = ui.add(slider(n, least, most).integer())
        }
        (Allowed::WholeOrAny(least, most), value) => {
            let mut is_any = matches!(value, Value::Text(_));
            if ui.checkbox(&mut is_any, "any").changed() {
                *value =
                    if is_any { Value::Text("any".into()) } else { Value::Number(least.into()) };
            }
            if !is_any {
                ui.spacing_mut().slider_width = 80.0;
                edit(ui, value, Allowed::Whole(least, most));
            }
        }
        (Allowed::Between(least, most), Value::Number(n)) => _ = ui.add(slider(n, least, most)),
        (Allowed::Real(least, most), Value::Number(n)) => {
            _ = ui.add(slider(n, least, most).smallest_positive(0.01))
        }
        (Allowed::Text | Allowed::Name, Value::Text(text)) => {
            *text = text_field(ui, text, "").unwrap_or_else(|| text.clone());
        }
        (Allowed::Pair(each), Value::List(items)) => {
            ui.vertical(|ui| items.iter_mut().for_each(|item| edit(ui, item, *each)));
        }
        (Allowed::Each(each), Value::Table(entries)) => {
            _ = ui.vertical(|ui| table(ui, entries, *each))
        }
        (Allowed::Share, Value::Number(n)) => _ = ui.add(slider(n, 0, 1)),
        (_, Value::Switch(on)) => _ = ui.checkbox(on, if *on { "on" } else { "off" }),
        (Allowed::OneOf(words), Value::Text(chosen)) => {
            ui.horizontal_wrapped(|ui| {
                words
                    .iter()
                    .for_each(|&word| _ = ui.selectable_value(chosen, word.to_owned(), word));
            });
        }
        (Allowed::Cell(reach), Value::List(axes)) => {
            for axis in axes {
                let Value::Number(number) = axis else { continue };
                let mut whole = *number as i32;
                ui.add(DragValue::new(&mut whole).range(-reach..=reach));
                *number = whole.into();
            }
        }
        (_, value) => _ = ui.label(value.to_string()),
    }
}

fn table(ui: &mut Ui, entries: &mut Vec<(String, Value)>, each: Allowed) {
    ui.spacing_mut().slider_width = 56.0;
    entries.retain_mut(|(name, value)| {
        let row = ui.horizontal(|ui| {
            let is_removed = ui.small_button("×").clicked();
            edit(ui, value, each);
            ui.label(&*name);
            !is_removed
        });
        row.inner
    });
    entries
        .extend(text_field(ui, "", "add one, then Enter").map(|name| (name, Value::Number(1.0))));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looking_at_the_settings_changes_none() {
        let mut settings = Settings::default();
        settings.lights.torch_density = 0.123_456_789;
        let (before, context) = (settings.clone(), egui::Context::default());
        crate::style::apply(&context);
        for setting in Setting::ALL {
            let show = |ui: &mut Ui| section(ui, section_of(setting.key()), &mut settings, &[]);
            context.run_ui(Default::default(), show).textures_delta.clear();
        }
        assert_eq!(settings, before);
    }
}
