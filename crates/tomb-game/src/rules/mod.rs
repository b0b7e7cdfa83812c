pub(crate) mod catalogue;
pub(crate) mod creatures;
pub(crate) mod items;
pub mod pieces;
pub(crate) mod player;
pub(crate) mod sounds;
pub(crate) mod stalkers;
pub(crate) mod validate;

use std::{collections::BTreeMap, time::Duration};

use creatures::CreatureSettings;
use items::ItemSettings;
use pieces::VitalSettings;
use player::PlayerSettings;
use sounds::SoundSettings;
use stalkers::StalkerSettings;
use tomb_core::{Material, Role};
use tomb_spawn::{LandingSettings, NestSettings, PortalSettings, SpawnSettings};

use crate::{CreatureKind, LoadError, Reader, SystemKind, Writer, creatures::kinds};

/// What lives in a game, and how it is played. The tomb, its traps and the desert have their
/// settings in the plan.
///
/// `kinds`, `materials` and `systems` are your program's code. All else is settings, which a save
/// holds, and which a file or an editor can [set by key](Self::set).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rules {
    /// Leaves out the traps, and each creature that you do not spawn yourself. False by default.
    pub peaceful: bool,
    /// The kinds in code. By default: `nest`, `portal`, `blob`, `kamikaze`, `stalker` and `guardian`.
    /// Of two with one name, the later counts.
    pub kinds: Vec<CreatureKind>,
    /// Changes to those, and new kinds made of them, by name: up to 256, and none by default.
    pub creatures: BTreeMap<String, CreatureSettings>,
    /// Up to 256 items, by [name](tomb_core::theme::ShortName). By default: `hand`, `pickaxe`,
    /// `sword`, `draught` and `bomb`. One with the name of a material says what that block is like.
    pub items: BTreeMap<String, ItemSettings>,
    /// Your own code that runs in each step, in this order.
    pub systems: Vec<SystemKind>,
    /// The players' health and speed, and what they may do.
    pub player: PlayerSettings,
    /// What traps sound like.
    pub sounds: SoundSettings,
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
    /// What was set by key while they were switched off.
    idle_stalkers: Option<StalkerSettings>,
    /// What falls and lava take from a player, and what rest gives back.
    pub vitals: VitalSettings,
    /// The items and blocks that each player starts with besides the pickaxe, by name and number. The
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
                kinds::Guardian::kind(),
            ],
            creatures: BTreeMap::new(),
            items: ItemSettings::ours(),
            systems: Vec::new(),
            player: PlayerSettings::default(),
            sounds: SoundSettings::default(),
            idle_stalkers: None,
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

    /// All but the code.
    pub(crate) fn save_settings(&self, out: &mut Writer) {
        let Self {
            peaceful,
            kinds: _,
            creatures,
            items,
            systems: _,
            player,
            sounds,
            idle_stalkers: _,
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
        out.put(creatures).put(items).put(player).put(sounds);
    }

    /// Those that an older save lacks stay as they are.
    pub(crate) fn load_settings(&mut self, from: &mut Reader) -> Result<(), LoadError> {
        (self.peaceful, self.spawns, self.nests) = (from.take()?, from.take()?, from.take()?);
        (self.portals, self.landing, self.crowd) = (from.take()?, from.take()?, from.take()?);
        (self.stalkers, self.vitals, self.kit) = (from.take()?, from.take()?, from.take()?);
        (self.slab_warning, self.gold) = (from.take()?, from.take()?);
        (self.door_takes_tribute, self.treasure_wins) = (from.take()?, from.take()?);
        if from.version() >= 2 {
            (self.creatures, self.items) = (from.take()?, from.take()?);
            (self.player, self.sounds) = (from.take()?, from.take()?);
        }
        Ok(())
    }
}
