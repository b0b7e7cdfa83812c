//! A plan in another look.

use std::sync::Arc;

use tomb_core::{Blueprint, Material, Materials, Theme, ThemeError};

use crate::{Plan, PropKind, materials};

impl Plan {
    /// The same tomb in another theme, which takes the place of its own.
    pub fn with_theme(&self, theme: impl Into<Arc<Theme>>) -> Result<Self, ThemeError> {
        let (theme, mut plan) = (theme.into(), self.clone());
        validate(&theme, [self.blueprint().materials()])?;
        plan.0.blueprint = self.rethemed(self.blueprint(), &theme);
        plan.0.settings.theme = theme;
        Ok(plan)
    }

    /// A blueprint that is in this plan's theme, such as its desert's, in another.
    pub fn rethemed(&self, blueprint: &Blueprint, theme: &Theme) -> Blueprint {
        let (palette, old) = (materials(), &self.settings().theme);
        blueprint.with_changed_materials(|material| {
            let usual = palette.id(&material.name).map(|id| &palette[id]);
            let is_themed = |usual: &&Material| {
                let mut themed = Material::clone(usual);
                old.apply(&mut themed);
                themed.look == material.look && old.materials.contains_key(&material.name)
            };
            if let Some(usual) = usual.filter(is_themed) {
                (material.look, material.colour) = (usual.look, usual.colour);
                (material.opacity, material.emission) = (usual.opacity, usual.emission);
            }
            theme.apply(material);
        })
    }

    /// The same voxels, with these materials in place of its own of the same names. So a game's
    /// `Rules::materials` reach previews, exports and the audit.
    #[must_use]
    pub fn with_materials(mut self, materials: &[Material]) -> Self {
        self.0.blueprint = self.0.blueprint.with_changed_materials(|material| {
            materials
                .iter()
                .rfind(|own| own.name == material.name)
                .inspect(|own| material.clone_from(own));
        });
        self
    }
}

/// A blueprint of the planner's in a theme.
pub(crate) fn themed(blueprint: Blueprint, theme: &Theme) -> Blueprint {
    match theme.materials.is_empty() {
        true => blueprint,
        false => blueprint.with_changed_materials(|material| theme.apply(material)),
    }
}

/// Checks a theme against the planner's materials and props, and against the user's materials in some
/// tables.
pub(crate) fn validate<'a>(
    theme: &Theme,
    tables: impl IntoIterator<Item = &'a Materials>,
) -> Result<(), ThemeError> {
    if *theme == Theme::default() {
        return Ok(());
    }
    theme.validate()?;
    let (palette, tables) = (materials(), Vec::from_iter(tables));
    let ours = || palette.iter().map(|(_, material)| &*material.name);
    for name in theme.materials.keys() {
        let has_prefix = name.contains(':');
        let tables = if has_prefix { &tables[..] } else { &[&palette] };
        let mut found = tables.iter().filter_map(|table| Some(&table[table.id(name)?])).peekable();
        if found.peek().is_some() {
            found.try_for_each(|material| theme.validate_for(material))?;
        } else if !has_prefix {
            return Err(unknown(&["materials", name], "material", name, ours()));
        }
    }
    for (name, design) in &theme.props {
        let (name, kinds) = (name.as_str(), PropKind::ALL.iter().map(PropKind::name));
        let is_ours = kinds.clone().any(|ours| ours == name);
        let has_more =
            design.shapes.is_some() || design.stretch.is_some() || design.on_slopes.is_some();
        if !is_ours && !name.contains(':') {
            return Err(unknown(&["props", name], "prop", name, kinds));
        } else if is_ours && has_more {
            let cause = "ours take only a `weight`; set that to 0, and add a prop with a prefix";
            return Err(ThemeError::new(&["props", name], cause));
        } else if !is_ours && design.shapes.as_ref().is_none_or(Vec::is_empty) {
            return Err(ThemeError::new(&["props", name], "it needs `shapes`, or a `file`"));
        }
        for (index, shape) in design.shapes.iter().flatten().enumerate() {
            let keys = ["props", name, "shapes", &index.to_string(), "material"];
            match (palette.id(&shape.material), theme.own_material(&shape.material)) {
                (Some(id), _) if palette[id].kind.is_empty() => {
                    return Err(ThemeError::new(&keys, "a prop cannot hollow out the land"));
                }
                (Some(_), _) => {}
                (None, Some(own)) => theme.validate_for(&own)?,
                (None, None) => {
                    let names = ours().chain(theme.materials.keys().map(String::as_str));
                    return Err(unknown(&keys, "material", &shape.material, names));
                }
            }
        }
    }
    Ok(())
}

fn unknown<'a>(
    keys: &[&str],
    what: &str,
    name: &str,
    known: impl Iterator<Item = &'a str>,
) -> ThemeError {
    let name = format!("{name:.60}");
    let likeness = |other: &&str| strsim::jaro_winkler(&name, other);
    let nearest = known.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
    let cause = format!(
        "unknown {what} `{name}`; the nearest is `{nearest}`, and one of your own has a prefix, as \
         in `mygame:{name}`"
    );
    ThemeError::new(keys, cause)
}
