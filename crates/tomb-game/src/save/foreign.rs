//! How the types of the crates below the game are saved.

use tomb_agents::{AgentId, Pace, Placement};
use tomb_combat::{BodyId, TrapId};
use tomb_core::{IVec3, Look, Material, MaterialKind, Model, Orientation, Pattern, Role};
use tomb_spawn::{
    Band, Entry, LandingSettings, Nest, NestSettings, Portal, PortalSettings, SpawnSettings,
};

use super::{LoadError, Reader, Saved, Writer, record};

record!(Entry<String> = Entry::new(String::new(), 0) => { kind, weight, width, height });
record!(Band<String> = Band::new(0..=0, [], 0, 0) => { floors, entries, density, ceiling });
record!(SpawnSettings<String> = Self::default() => {
    bands, min_distance, max_distance, cap, search_budget, land_budget,
});
record!(NestSettings<String> = Self::new(String::new()) => {
    interval, swell_time, cap, trigger_range, hit_points, offspring, offspring_height, model,
});
record!(PortalSettings<String> = Self::new(String::new()) => {
    interval, charge_time, cap, trigger_range, offspring, offspring_height,
});
record!(LandingSettings = Self::default() => {
    gravity, search_radius, clearance, min_area, patience,
});
record!(tomb_agents::AgentSettings = Self::default() => {
    near_range, far_stride, bucket_size, suspend_lighting_when_far, cull_with_chunks,
});
record!(Nest = Nest::new(IVec3::ZERO, 0) => { at, serial, timer, released, is_broken });
record!(Portal = Portal::new(IVec3::ZERO, 0) => { at, serial, timer, released });
record!(Placement = Self::default() => { position, half_extent, active_range });

record!(Material = Material::solid("") => { name, kind, role, hardness, colour, opacity, emission, look });

macro_rules! by_name {
    ($($type:ty),*) => {$(
        impl Saved for $type {
            fn save(&self, out: &mut Writer) {
                out.blob(self.name().as_bytes());
            }

            fn load(from: &mut Reader) -> Result<Self, LoadError> {
                let name = from.blob()?;
                let found = Self::ALL.iter().find(|variant| variant.name().as_bytes() == name);
                found.copied().ok_or_else(|| LoadError::damaged("a material is of no known sort"))
            }
        }
    )*};
}
by_name!(Role, MaterialKind, Orientation);

impl Saved for Look {
    fn save(&self, out: &mut Writer) {
        match self {
            Self::Block(pattern) => out.put(&1_u8).put(&pattern.name().to_owned()),
            Self::Model(model) => {
                out.put(&2_u8).put(&model.name().to_owned()).put(&model.orientation())
            }
            _ => out.put(&0_u8),
        };
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        match from.take::<u8>()? {
            0 => Ok(Self::Invisible),
            1 => Ok(Self::Block(Pattern::named(from.take()?))),
            2 => Ok(Self::Model(Model::named(from.take()?, from.take()?))),
            _ => Err(LoadError::damaged("a material has no known look")),
        }
    }
}

macro_rules! handles {
    ($($type:ty),*) => {$(
        impl Saved for $type {
            fn save(&self, out: &mut Writer) {
                out.put(&self.to_bits());
            }

            fn load(from: &mut Reader) -> Result<Self, LoadError> {
                let handle: Option<Self> = Self::from_bits(from.take()?).into();
                handle.ok_or_else(|| LoadError::damaged("a handle is of nothing"))
            }
        }
    )*};
}
handles!(AgentId, BodyId, TrapId);

impl Saved for Pace {
    fn save(&self, out: &mut Writer) {
        out.put(&match self {
            Self::Near => Some(true),
            Self::Far => Some(false),
            Self::Disabled => None,
        });
    }

    fn load(from: &mut Reader) -> Result<Self, LoadError> {
        Ok(match from.take()? {
            Some(true) => Self::Near,
            Some(false) => Self::Far,
            None => Self::Disabled,
        })
    }
}
