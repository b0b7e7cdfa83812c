//! Named places to look from, found from the plan so that they work for any seed and settings.

mod framing;
mod gates;
mod nest;
mod outdoors;
mod underworld;

use std::cmp::Reverse;

use tomb_core::{CellBox, Facing, IVec3, Marker, MarkerKind, Terrain, Vec3};
use tomb_game::{Game, Gaze};
use tomb_plan::{
    Character, FeatureKind, FloorLayout, GateKind, Plan, RoomKind, Square, SquareKind,
};

const EYE_HEIGHT: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum View {
    Exterior,
    Entrance,
    Gallery,
    Shaft,
    Burial,
    Upper,
    Terrace,
    Corridor,
    Hall,
    Crypt,
    Shrine,
    Treasury,
    Cistern,
    Statues,
    Archive,
    Storeroom,
    Embalming,
    Throne,
    Garden,
    Ossuary,
    Atrium,
    Colossus,
    Desert,
    Portal,
    Nest,
    Guardian,
    Trap,
    Slab,
    Gate,
    Key,
    Bars,
    Barred,
    Secret,
    Cavern,
    Lake,
    Underwater,
    Lava,
    River,
    Door,
    Vault,
}

/// The tomb has nothing to show in a view, and this is why.
#[derive(Debug, thiserror::Error)]
#[error("this tomb has no such view, because {0}")]
pub(crate) struct Absent(&'static str);

pub(crate) struct Pose {
    pub(crate) feet: Vec3,
    pub(crate) gaze: Gaze,
    pub(crate) airborne: bool,
}

impl Pose {
    fn standing(feet: Vec3, subject: Vec3) -> Self {
        Self { feet, gaze: Gaze::along(subject - feet - Vec3::Y * EYE_HEIGHT), airborne: false }
    }

    fn hovering(feet: Vec3, subject: Vec3) -> Self {
        Self { airborne: true, ..Self::standing(feet, subject) }
    }
}

impl View {
    /// Those of the kinds of room, in the order of [`RoomKind::ALL`] after the light well.
    pub(crate) const ROOMS: [Self; RoomKind::ALL.len() - 1] = {
        use View::*;
        [
            Hall, Crypt, Shrine, Treasury, Cistern, Statues, Archive, Storeroom, Embalming, Throne,
            Garden, Ossuary, Atrium, Colossus,
        ]
    };

    /// Says why, if a game of this plan has nothing to show in this view.
    pub(crate) fn check(self, plan: &Plan, peaceful: bool) -> Result<(), Absent> {
        use View::*;
        let settings = plan.settings();
        let has_portals = match plan.is_level() {
            true => plan.markers_of(MarkerKind::Portal).next().is_some(),
            false => settings.desert.enabled && settings.desert.portals > 0,
        };
        Err(Absent(match self {
            Trap | Nest | Portal | Guardian if peaceful => "the game is peaceful",
            Portal if !has_portals => "it has no portal",
            Exterior | Portal => return Ok(()),
            _ if plan.is_level() => "it is an authored level",
            Trap if plan.markers_of(MarkerKind::Trap).next().is_none() => "it has no trap",
            Upper | Terrace if plan.feature(FeatureKind::Terrace).is_none() => {
                "it has no upper rooms"
            }
            Gate | Key | Bars | Barred | Secret if plan.gates().is_empty() => "it has no gates",
            Desert if !settings.desert.enabled => "`desert.enabled` is false",
            Cavern if !settings.caverns.enabled => "`caverns.enabled` is false",
            Lake | Underwater if !settings.lake.enabled => "`lake.enabled` is false",
            Lava if !settings.lava.enabled => "`lava.enabled` is false",
            River | Door | Vault if !settings.river.enabled => "`river.enabled` is false",
            _ => return Ok(()),
        }))
    }

    /// How long the game has to run before there is something to see.
    pub(crate) fn seconds_to_wait(self) -> f32 {
        match self {
            Self::Nest => 7.7,
            Self::Portal => 10.8,
            Self::Slab => 0.55,
            Self::Guardian => 0.4,
            _ => 0.0,
        }
    }

    /// While the game `is_recorded`, this changes nothing in it.
    pub(crate) fn pose(self, game: &mut Game, is_recorded: bool) -> Result<Pose, Absent> {
        self.check(game.plan(), game.rules().peaceful)?;
        let pose = match self {
            Self::Exterior if game.plan().is_level() => Some(outdoors::level(game)),
            Self::Desert => outdoors::desert(game),
            Self::Portal => outdoors::portal(game),
            Self::Nest if is_recorded => {
                let none_yet =
                    "no nest is awake yet, and a recording cannot hold one made for show";
                return nest::nest(game, false).ok_or(Absent(none_yet));
            }
            Self::Nest => nest::nest(game, true),
            Self::Guardian => guardian(game),
            Self::Trap => trap(game),
            Self::Slab => slab(game),
            Self::Gate => gates::gate(game, GateKind::KeyDoor),
            Self::Key => gates::key(game),
            Self::Bars => gates::gate(game, GateKind::LeverGate),
            Self::Barred => gates::gate(game, GateKind::BarredDoor),
            Self::Secret => gates::gate(game, GateKind::SecretWall),
            Self::Cavern => underworld::cavern(game),
            Self::Lake => underworld::lake(game),
            Self::Underwater => underworld::underwater(game),
            Self::Lava => underworld::lava(game),
            Self::River => underworld::river(game),
            Self::Door => underworld::door(game),
            Self::Vault => underworld::vault(game),
            _ => self.of_masonry(game),
        };
        pose.ok_or(Absent("its subject found no place in it"))
    }

    fn of_masonry(self, game: &Game) -> Option<Pose> {
        let plan = game.plan();
        let out = plan.entrance().facing.step().as_vec3();
        let right = Vec3::Y.cross(out);
        let half = |cells: CellBox| cells.size().as_vec3().dot(out.abs()) / 2.0;
        let base = floor_middle(game, plan.entrance_hall());
        let size = plan.settings().monument.base_size as f32;
        let door = base + out * size / 2.0;
        Some(match self {
            Self::Exterior => {
                // From farther off, the taller it is.
                let height = (plan.shaft().max.y - plan.entrance().at.y) as f32;
                let span = size.max(1.3 * height);
                framing::over_trees(
                    game,
                    door + out * (0.3 * span + 22.0) + right * 0.66 * span + Vec3::Y * 0.16 * size,
                    base + out * 0.1 * size + Vec3::Y * 0.33 * height,
                )
            }
            Self::Upper => from_corner(game, plan.feature(FeatureKind::UpperChamber)?.bounds),
            Self::Terrace => {
                let marker = plan.markers_of(MarkerKind::Terrace).next()?;
                let feet = floor_middle(game, CellBox::cell(marker.at));
                Pose::hovering(
                    feet + marker.facing.step().as_vec3() * 12.0
                        + out * 4.0 * (feet - base).dot(out).signum()
                        + Vec3::Y * 3.0,
                    feet + Vec3::Y * 2.0,
                )
            }
            Self::Corridor => corridor(game)?,
            Self::Entrance => Pose::standing(door + out * 12.0 + right * 1.5, door + Vec3::Y * 5.0),
            Self::Gallery => gallery(game),
            Self::Shaft => {
                let back = half(plan.entrance_hall()) - 1.0;
                Pose::standing(base + out * back + right * 1.0, base + Vec3::Y * 4.5)
            }
            Self::Burial => {
                let chamber = plan.burial_chamber();
                let middle = floor_middle(game, chamber);
                let back = (half(chamber) - 1.5).min(7.5);
                Pose::hovering(
                    middle + out * back + right * 0.5 * back + Vec3::Y * 3.5,
                    middle + Vec3::Y * 3.0,
                )
            }
            _ => room(game, RoomKind::ALL[1 + Self::ROOMS.iter().position(|&view| view == self)?]),
        })
    }
}

fn floor_middle(game: &Game, cells: CellBox) -> Vec3 {
    (cells.min - game.world().origin()).as_vec3() + cells.size().with_y(0).as_vec3() / 2.0
}

/// Down a long straight stretch of gallery, the one with the most torches.
fn gallery(game: &Game) -> Pose {
    let stretches = game.plan().floors().iter().flat_map(|floor| {
        let length = move |start: Square, way: Facing| {
            let ahead = |&at: &Square| floor.is_open(at, way).then(|| at.toward(way));
            let line = std::iter::successors(Some(start), ahead);
            line.take_while(|&at| floor.kind(at) == Some(SquareKind::Gallery)).take(6).count()
        };
        let starts = floor.route().iter().flat_map(|&start| Facing::ALL.map(|way| (start, way)));
        starts.map(move |(start, way)| (length(start, way), floor, start, way))
    });
    let torches = |floor: &FloorLayout, start: Square, way: Facing| {
        let near = floor.grid().cells(start).moved(way.step() * 4 + 2 * IVec3::Y);
        let ahead = near.union(near.moved(way.step() * 18));
        game.plan().markers_of(MarkerKind::Torch).filter(|marker| ahead.contains(marker.at)).count()
    };
    let longest = stretches.min_by_key(|&(length, floor, start, way)| {
        Reverse((length.min(4), if length >= 4 { torches(floor, start, way) } else { 0 }, length))
    });
    let (_, floor, start, way) = longest.expect("every floor has a route");
    let (middle, ahead) = (floor_middle(game, floor.grid().cells(start)), way.step().as_vec3());
    let aside = Vec3::Y.cross(ahead);
    Pose::standing(
        middle + ahead * 3.0 + aside * 0.5,
        middle + ahead * 13.0 - aside * 1.2 + Vec3::Y * 2.1,
    )
}

/// Down the longest stretch of the top floor that is off the gallery and shows its character.
fn corridor(game: &Game) -> Option<Pose> {
    let floor = game.plan().floors().first()?;
    let is_open_hall = floor.character() == Character::Columns;
    let interest = |at: Square| match floor.kind(at)? {
        SquareKind::Flooded | SquareKind::Rubble => Some(3),
        SquareKind::Corridor => {
            Some([1, 1, 2, 1, if is_open_hall { 3 } else { 1 }][floor.exits(at).count()])
        }
        _ => None,
    };
    let score = |&(start, way): &(Square, Facing)| {
        let line = std::iter::successors(Some(start), |&at| {
            floor.is_open(at, way).then(|| at.toward(way))
        });
        let near = floor.grid().cells(start.toward(way)).grown([3; 3]);
        let is_lit = game.plan().markers_of(MarkerKind::Torch).any(|torch| near.contains(torch.at));
        line.take(4).map_while(interest).sum::<usize>() + 2 * usize::from(is_lit)
    };
    let starts =
        floor.grid().squares().iter().flat_map(|start| Facing::ALL.map(|way| (start, way)));
    let (start, way) = starts.max_by_key(score)?;
    let (middle, ahead) = (floor_middle(game, floor.grid().cells(start)), way.step().as_vec3());
    Some(Pose::hovering(
        middle + ahead * 2.0,
        middle + ahead * 12.0 + Vec3::Y.cross(ahead) * 2.5 + Vec3::Y * 1.3,
    ))
}

/// Face to face with a boss.
fn guardian(game: &Game) -> Option<Pose> {
    let boss = game.creatures().find(|creature| creature.is_boss)?;
    Some(Pose::standing(boss.feet + boss.appearance.ahead * 4.0, boss.feet + Vec3::Y * 1.4))
}

/// From just out of the line of fire of a trap in a gallery, or else of any trap.
fn trap(game: &Game) -> Option<Pose> {
    let is_in_gallery = |marker: &Marker| {
        let floor = &game.plan().floors()[usize::from(marker.floor.0)];
        floor.grid().square_at(marker.at).and_then(|square| floor.kind(square))
            == Some(SquareKind::Gallery)
    };
    let trap =
        game.plan().markers_of(MarkerKind::Trap).min_by_key(|marker| !is_in_gallery(marker))?;
    let (slit, out) = (game.world().centre_of(trap.at), trap.facing.step().as_vec3());
    Some(Pose::standing(slit + out + Vec3::Y.cross(out) * 2.5 - Vec3::Y * 1.5, slit))
}

/// With the toes on the edge of the best lit cracked slab, so that it gives way and the player stays.
fn slab(game: &Game) -> Option<Pose> {
    let slabs = game.plan().floors().iter().flat_map(|floor| {
        let squares = floor.squares_of(SquareKind::CrackedSlab);
        squares.filter_map(move |square| {
            Some((floor.grid().cells(square), floor.exits(square).next()?))
        })
    });
    let darkness = |&(cells, _): &(CellBox, Facing)| {
        let torches = game.plan().markers_of(MarkerKind::Torch);
        torches.map(|torch| torch.at.distance_squared(cells.centre())).min()
    };
    let (cells, way) = slabs.min_by_key(darkness)?;
    let (middle, out) = (floor_middle(game, cells), way.step().as_vec3());
    Some(Pose::standing(middle + out * (cells.size().x as f32 / 2.0 + 0.2), middle - out))
}

/// From a corner of the largest room of a kind, or of the light well if the tomb has none.
fn room(game: &Game, kind: RoomKind) -> Pose {
    let rooms = |floor: &FloorLayout| {
        floor.rooms().iter().map(|room| (room.kind, floor.room_bounds(room))).collect::<Vec<_>>()
    };
    let rank = |&(its_kind, cells): &(RoomKind, CellBox)| {
        (its_kind != kind, its_kind != RoomKind::LightWell, cells.volume().abs_diff(1200))
    };
    let best = game.plan().floors().iter().flat_map(rooms).min_by_key(rank);
    let (_, cells) = best.expect("every floor has a light well");
    // One of two storeys is seen from its marker, under the edge of its balcony.
    match game.plan().markers_of(MarkerKind::Room).find(|marker| cells.contains(marker.at)) {
        Some(marker) if kind.has_two_storeys() => {
            let feet = floor_middle(game, CellBox::cell(marker.at))
                + marker.facing.turned(1).step().as_vec3() * 2.0;
            Pose::standing(feet, floor_middle(game, cells) + Vec3::Y * 5.0)
        }
        _ => from_corner(game, cells),
    }
}

fn from_corner(game: &Game, cells: CellBox) -> Pose {
    let (middle, half) = (floor_middle(game, cells), cells.size().with_y(0).as_vec3() / 2.0);
    let poses = [[0.7, 1.4], [1.4, 0.7], [0.7, 4.5], [4.5, 0.7]].into_iter().flat_map(|[x, z]| {
        [[-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [1.0, -1.0]].map(|[east, south]| {
            let corner = (half - Vec3::new(x, 0.0, z)) * Vec3::new(east, 0.0, south);
            Pose::standing(middle + corner, middle + Vec3::Y * 1.6)
        })
    });
    let is_free = |pose: &Pose| game.world().kind_at(game.world().cell_at(pose.feet)).is_empty();
    let (free, taken): (Vec<_>, _) = poses.partition(is_free);
    framing::clearest(game, if free.is_empty() { taken } else { free }, 3.5)
        .expect("it has corners")
}
