pub mod pieces;
pub(crate) mod stalkers;

use std::time::Duration;

use pieces::VitalSettings;
use stalkers::StalkerSettings;
use tomb_core::{Material, Role};
use tomb_spawn::{LandingSettings, NestSettings, PortalSettings, SpawnSettings};

use crate::{CreatureKind, GameError, LoadError, Reader, Writer, creatures::kinds};

/// What lives in a game, and how it is played. The tomb, its traps and the desert have their
/// settings in the plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// Leaves out the traps, the spawner, the portals and the stalkers. False by default.
    pub peaceful: bool,
    /// Every kind that can be made. By default: `nest`, `portal`, `blob`, `kamikaze` and `stalker`.
    /// Of two with one name, the later counts.
    pub kinds: Vec<CreatureKind>,
    /// Your own materials. One with the name of a plan's material takes its place.
    pub materials: Vec<Material>,
    /// What the spawner places at which depth.
    pub spawns: SpawnSettings<String>,
    /// What each `nest` is like.
    pub nests: NestSettings<String>,
    /// What each `portal` is like.
    pub portals: PortalSettings<String>,
    /// How a dropped enemy finds its footing.
    pub landing: LandingSettings,
    /// How often creatures tick. Keep the bucket size at that of a chunk, or occlusion hides the
    /// wrong ones.
    pub crowd: tomb_agents::AgentSettings,
    /// What is sent after a player who lingers on a deep floor, or `None` for nothing.
    pub stalkers: Option<StalkerSettings>,
    /// What falls and lava take from a player, and what rest gives back.
    pub vitals: VitalSettings,
    /// The blocks that each player starts with besides the pickaxe, by material and number. The
    /// default is 16 of `torch`.
    pub kit: Vec<(String, u16)>,
    /// The time from the first step on a cracked slab until it falls, or `None` for slabs that hold.
    /// The default is 0.75 s, which a run outpaces and a walk does not.
    pub slab_warning: Option<Duration>,
    /// The material that the door takes, and that a blast leaves lying. The default is `gold`.
    pub gold: String,
    /// If false, the vault's door ignores blows, and you open it by taking its blocks away. True by
    /// default.
    pub door_takes_tribute: bool,
    /// If false, the treasure is a block like any other and nobody wins. True by default.
    pub treasure_wins: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            peaceful: false,
            kinds: vec![
                kinds::Nest::kind(),
                kinds::Portal::kind(),
                kinds::Blob::kind(),
                kinds::Kamikaze::kind(),
                kinds::Kamikaze::stalker(),
            ],
            materials: Vec::new(),
            spawns: SpawnSettings::default(),
            nests: NestSettings::new("blob".into()),
            portals: PortalSettings::new("kamikaze".into()),
            landing: LandingSettings::default(),
            crowd: tomb_agents::AgentSettings::default(),
            stalkers: Some(StalkerSettings::default()),
            vitals: VitalSettings::default(),
            kit: vec![("torch".into(), 16)],
            slab_warning: Some(Duration::from_millis(750)),
            gold: "gold".into(),
            door_takes_tribute: true,
            treasure_wins: true,
        }
    }
}

impl Rules {
    /// The defaults, with nothing that attacks.
    pub fn peaceful() -> Self {
        Self { peaceful: true, ..Self::default() }
    }

    /// Checks each setting, and that each name has a kind that fits where it is placed.
    pub fn validate(&self) -> Result<(), GameError> {
        self.spawns.validate()?;
        self.nests.validate()?;
        self.portals.validate()?;
        self.landing.validate()?;
        self.crowd.validate()?;
        let is_sound = |kind: &&CreatureKind| {
            kind.size.iter().all(|&side| side > 0.0 && side <= 8.0)
                && (0.0..=1000.0).contains(&kind.active_range)
        };
        if let Some(kind) = self.kinds.iter().find(|kind| !is_sound(kind)) {
            return Err(GameError::BadKind(kind.name));
        }
        self.index_of("portal")?;
        let entries = self.spawns.bands.iter().flat_map(|band| &band.entries);
        let stalkers = self.stalkers.iter().map(|stalker| &stalker.kind);
        let mut rooms = entries
            .map(|entry| (&entry.kind, [entry.width, entry.height], "its entry in a band"))
            .chain([
                (&self.nests.offspring, [1, self.nests.offspring_height], "a nest"),
                (&self.portals.offspring, [1, self.portals.offspring_height], "a portal"),
            ])
            .chain(stalkers.map(|kind| (kind, [1, 2], "the hunt for a lingerer")));
        rooms.try_for_each(|(name, room, source)| {
            let CreatureKind { name: kind, size, .. } = self.kinds[self.index_of(name)?];
            // A spot has a free cell on each side, so a little may stick out.
            let fits = size[0] <= f32::from(room[0]) + 0.25 && size[1] <= f32::from(room[1]);
            fits.then_some(()).ok_or(GameError::NoRoom { kind, size, room, place: source })
        })
    }

    /// What a material means by these rules, for an audit: only [`gold`](Self::gold) is tribute.
    pub fn role_of(&self, material: &Material) -> Role {
        match material.role {
            _ if material.name == self.gold => Role::Tribute,
            Role::Tribute => Role::None,
            role => role,
        }
    }

    /// The kinds' materials, and then the others.
    pub(crate) fn own_materials(&self) -> impl Iterator<Item = &Material> {
        self.kinds.iter().flat_map(|kind| &kind.materials).chain(&self.materials)
    }

    /// All but the kinds and the materials, which are the program's.
    pub(crate) fn save_settings(&self, out: &mut Writer) {
        let Self {
            peaceful,
            kinds: _,
            materials: _,
            spawns,
            nests,
            portals,
            landing,
            crowd,
            stalkers,
            vitals,
            kit,
            slab_warning,
            gold,
            door_takes_tribute,
            treasure_wins,
        } = self;
        out.put(peaceful).put(spawns).put(nests).put(portals).put(landing).put(crowd).put(stalkers);
        out.put(vitals).put(kit).put(slab_warning).put(gold);
        out.put(door_takes_tribute).put(treasure_wins);
    }

    pub(crate) fn load_settings(&mut self, from: &mut Reader) -> Result<(), LoadError> {
        (self.peaceful, self.spawns, self.nests) = (from.take()?, from.take()?, from.take()?);
        (self.portals, self.landing, self.crowd) = (from.take()?, from.take()?, from.take()?);
        (self.stalkers, self.vitals, self.kit) = (from.take()?, from.take()?, from.take()?);
        (self.slab_warning, self.gold) = (from.take()?, from.take()?);
        (self.door_takes_tribute, self.treasure_wins) = (from.take()?, from.take()?);
        Ok(())
    }

    pub(crate) fn index_of(&self, name: &str) -> Result<usize, GameError> {
        let found = self.kinds.iter().rposition(|kind| kind.name == name);
        found.ok_or_else(|| GameError::UnknownKind(name.to_owned()))
    }
}
