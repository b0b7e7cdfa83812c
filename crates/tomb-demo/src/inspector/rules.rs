//! The part of the inspector that edits the rules.

use egui::Ui;
use tomb_core::Materials;
use tomb_game::{RuleError, RuleSetting, Rules};
use tomb_plan::Value;

use super::fields::{self, section_of};

pub(super) struct RulesForm {
    pub(super) rules: Rules,
    section: String,
    /// Which band, creature or item.
    part: String,
    /// Why the last change was not made.
    refusal: Option<String>,
}

impl RulesForm {
    pub(super) fn new(rules: Rules) -> Self {
        Self { rules, section: "player".into(), part: String::new(), refusal: None }
    }

    pub(super) fn fault(&self, materials: &Materials) -> Option<RuleError> {
        self.rules.check(|name| materials.id(name).is_some()).err()
    }

    pub(super) fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    pub(super) fn tabs(&mut self, ui: &mut Ui, at_fault: &[String]) {
        let all = self.rules.catalogue();
        let is_at_fault = |start: &str| at_fault.iter().any(|key| key.starts_with(start));
        fields::tabs(
            ui,
            all.iter().map(|rule| section_of(&rule.key)),
            &mut self.section,
            is_at_fault,
        );
        let section = &self.section;
        let own = all.iter().filter(|rule| section_of(&rule.key) == section);
        let parts = Vec::from_iter(own.filter_map(part_of));
        if !parts.is_empty() {
            ui.separator();
            fields::tabs(ui, parts.into_iter(), &mut self.part, |it| {
                is_at_fault(&format!("{section}.{it}."))
            });
        }
    }

    pub(super) fn fields(&mut self, ui: &mut Ui, at_fault: &[String]) {
        let mut shown = self.rules.catalogue();
        shown.retain(|it| {
            section_of(&it.key) == self.section && part_of(it).is_none_or(|part| part == self.part)
        });
        for rule in &shown {
            let mut value = rule.value.clone();
            fields::row(
                ui,
                (&rule.key, at_fault.contains(&rule.key)),
                &mut value,
                rule.allowed,
                rule.help,
            );
            if value != rule.value {
                self.set(&rule.key, value);
            }
        }
        // Its first rule is the one that makes another.
        if let Some(first) =
            shown.first().filter(|_| ["creatures", "items"].contains(&&*self.section))
            && let Some(name) = fields::text_field(ui, "", "name a new one like it")
        {
            let field = first.key.rsplit('.').next().unwrap_or_default();
            self.set(&format!("{}.{name}.{field}", self.section), first.value.clone());
            self.part = name;
        }
    }

    fn set(&mut self, key: &str, value: Value) {
        self.refusal = self.rules.set(key, value).err().map(|error| error.to_string());
    }
}

fn part_of(rule: &RuleSetting) -> Option<&str> {
    Some(rule.key.split_once('.')?.1.rsplit_once('.')?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn looking_at_the_rules_changes_none() {
        let (mut form, context) = (RulesForm::new(Rules::default()), egui::Context::default());
        crate::style::apply(&context);
        for rule in Rules::default().catalogue() {
            form.section = section_of(&rule.key).into();
            form.part = part_of(&rule).unwrap_or_default().into();
            context.run_ui(Default::default(), |ui| form.fields(ui, &[])).textures_delta.clear();
        }
        assert_eq!(form.rules.differences(&Rules::default()), [""; 0]);
    }
}
