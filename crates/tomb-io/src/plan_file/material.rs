use serde::{Deserialize, Serialize};
use tomb_core::{
    Look, Material, MaterialKind, Model, Orientation, Pattern, Role, theme::ShortName,
};

use super::{fields::Flaw, names::Name};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a material")]
pub(crate) struct MaterialRecord {
    name: String,
    kind: Name<MaterialKind>,
    /// Only if it is not the one that goes with the name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    role: Option<Name<Role>>,
    // Named so that serde does not take a missing field for `null`, which is unbreakable.
    #[serde(deserialize_with = "Option::deserialize")]
    hardness: Option<u16>,
    colour: [u8; 3],
    opacity: u8,
    emission: [u8; 3],
    look: LookRecord,
    /// Only if it is not the one that goes with the model's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    orientation: Option<Name<Orientation>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum LookRecord {
    Invisible,
    Block(ShortName),
    Model(ShortName),
}

/// As version 1 turned the models of these names.
fn usual_orientation(model: &str) -> Orientation {
    match model {
        "torch" => Orientation::Mounted,
        "planks" | "handrails" | "ribs" => Orientation::AlongRow,
        "skull" => Orientation::OffRow,
        "stalactite" | "stalagmite" | "crystals" | "glow_worms" | "vine" | "papyrus" | "fronds"
        | "tussock" | "stones" => Orientation::Random,
        _ => Orientation::OffWall,
    }
}

impl MaterialRecord {
    pub(crate) fn of(material: &Material) -> Result<Self, Flaw> {
        let Material { kind, hardness, colour, opacity, emission, .. } = *material;
        let (short, mut orientation) = (|name| ShortName::new(name).expect("it is one"), None);
        let look = match &material.look {
            Look::Invisible => LookRecord::Invisible,
            Look::Block(pattern) => LookRecord::Block(short(pattern.name())),
            Look::Model(model) => {
                orientation = Some(model.orientation())
                    .filter(|&way| way != usual_orientation(model.name()))
                    .map(Name);
                LookRecord::Model(short(model.name()))
            }
            _ => return Err(Flaw::new("look", "this release of tomb-io cannot write it")),
        };
        let name = material.name.clone();
        let role = (material.role != Role::default_for(&name)).then_some(Name(material.role));
        Ok(Self {
            name,
            kind: Name(kind),
            role,
            hardness,
            colour,
            opacity,
            emission,
            look,
            orientation,
        })
    }

    pub(crate) fn restore(self) -> Material {
        let mut material = Material::new(self.name, self.kind.0)
            .with_hardness(self.hardness)
            .with_opacity(self.opacity)
            .with_emission(self.emission);
        material.colour = self.colour;
        material.role = self.role.map_or(material.role, |role| role.0);
        material.look = match self.look {
            LookRecord::Invisible => Look::Invisible,
            LookRecord::Block(name) => Look::Block(Pattern::named(name)),
            LookRecord::Model(name) => {
                let usual = usual_orientation(name.as_str());
                Look::Model(Model::named(name, self.orientation.map_or(usual, |way| way.0)))
            }
        };
        material
    }
}

#[cfg(test)]
mod tests {
    use super::{super::through_json, *};

    #[test]
    fn every_kind_and_look_comes_back() {
        let ours = tomb_plan::materials();
        let turned = Orientation::ALL
            .iter()
            .map(|&way| Look::Model(Model::named(ShortName::of("ribs"), way)));
        let looks = ours.iter().map(|(_, material)| material.look).chain(turned);
        for ((n, look), &kind) in (0..).zip(looks).zip(MaterialKind::ALL.iter().cycle()) {
            let mut material = Material::new(format!("my:\"{n}\"\u{a0}\n"), kind)
                .with_hardness(u16::from(n).checked_sub(9))
                .with_opacity(n + 1)
                .with_emission([n, 0, 200]);
            material.role = Role::ALL[usize::from(n) % Role::ALL.len()];
            (material.look, material.colour) = (look, [1, n, 3]);
            assert_eq!(through_json(&MaterialRecord::of(&material).unwrap()).restore(), material);
        }
    }
}
