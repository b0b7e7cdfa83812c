//! A widget for each setting of the catalogue, which offers only what the setting allows.

use egui::{DragValue, RichText, Slider, SliderClamping, Ui};
use tomb_plan::{Allowed, Setting, Settings, Value};

use crate::style::{ALARM, FADED, GOLD, PARCHMENT};

/// A range longer than this gets a logarithmic slider.
const LONG_RANGE: i32 = 200;

fn split(key: &'static str) -> (&'static str, &'static str) {
    key.split_once('.').unwrap_or((key, key))
}

pub(super) fn tabs(ui: &mut Ui, chosen: &mut &'static str, at_fault: &[&'static str]) {
    let mut sections: Vec<_> = Setting::ALL.iter().map(|setting| split(setting.key()).0).collect();
    sections.dedup();
    for section in sections {
        let is_at_fault = at_fault.iter().any(|key| split(key).0 == section);
        let text = RichText::new(section.replace('_', " ")).color(if is_at_fault {
            ALARM
        } else {
            PARCHMENT
        });
        ui.selectable_value(chosen, section, text);
    }
}

pub(super) fn section(ui: &mut Ui, section: &str, settings: &mut Settings, at_fault: &[&str]) {
    ui.spacing_mut().slider_width = 130.0;
    for setting in Setting::ALL.iter().filter(|setting| split(setting.key()).0 == section) {
        let ink = if at_fault.contains(&setting.key()) { ALARM } else { GOLD };
        let mut value = setting.get(settings);
        ui.horizontal(|ui| {
            let name =
                RichText::new(split(setting.key()).1.replace('_', " ")).size(14.0).color(ink);
            let label = ui.label(name).on_hover_text(setting.key());
            ui.add_space((112.0 - label.rect.width()).max(0.0));
            edit(ui, &mut value, setting.allowed());
        });
        // What is not allowed, such as a typed `nan`, leaves the old value.
        setting.set(settings, value).ok();
        let range = match setting.allowed() {
            Allowed::Switch | Allowed::OneOf(_) => String::new(),
            allowed => format!(" Takes {allowed}."),
        };
        ui.label(RichText::new(format!("{}{range}", setting.help())).size(12.0).color(FADED));
        ui.add_space(6.0);
    }
}

fn edit(ui: &mut Ui, value: &mut Value, allowed: Allowed) {
    fn slider(number: &mut f64, least: i32, most: i32) -> Slider<'_> {
        let slider = Slider::new(number, f64::from(least)..=f64::from(most));
        // To clamp always would also round a value that was only looked at.
        let slider = slider.clamping(SliderClamping::Edits).trailing_fill(true);
        slider.logarithmic(least >= 0 && most - least > LONG_RANGE)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looking_at_the_settings_changes_none() {
        let mut settings = Settings::default();
        settings.lights.torch_density = 0.123_456_789;
        let (before, context) = (settings.clone(), egui::Context::default());
        for setting in Setting::ALL {
            let show = |ui: &mut Ui| section(ui, split(setting.key()).0, &mut settings, &[]);
            context.run_ui(Default::default(), show).textures_delta.clear();
        }
        assert_eq!(settings, before);
    }
}
