//! Props strewn over the ground, a few tries at a time.

use hashbrown::HashSet;
use tomb_core::{CellBox, Facing, IVec3, Seed, Terrain};

use crate::{
    Progress, ScatterSettings, SpawnError, draw,
    error::{check_space, check_whole},
    ground::{Ground, SLOPE_MARGIN},
    window::Window,
};

const TRIES_PER_PROP: u32 = 15;

/// Where a prop stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedProp<K> {
    /// What it is.
    pub kind: K,
    /// The middle cell of its footprint. Where there are two, the higher one.
    pub at: IVec3,
    /// The way that it faces.
    pub facing: Facing,
    /// Its lowest layer, already turned. It rests on the highest ground under it.
    pub footprint: CellBox,
    /// The widest gap between the footprint and the ground, in cells. Fill the empty cells this far
    /// down, and nothing floats.
    pub foundation: u8,
}

/// Places props by casting rays down at random points. It gives each prop 15 tries, so it ends.
///
/// The result is a function of the seed, the settings and the terrain, however it is sliced. So
/// there is nothing to save but the result.
#[derive(Clone, Debug)]
pub struct Scatter<K> {
    seed: Seed,
    area: CellBox,
    settings: ScatterSettings<K>,
    /// The props that are placed or given up.
    done: u32,
    /// The tries that the next prop has had.
    tries: u32,
    placed: Vec<PlacedProp<K>>,
    /// The columns under footprints, as cells of layer 0.
    taken: HashSet<IVec3>,
    window: Window,
}

impl<K: Clone> Scatter<K> {
    /// A scatter over the columns of `area`, which is at most 4,096 cells high. Rays start in its top
    /// layer, which should be over the highest ground, and end in its lowest.
    pub fn new(
        seed: impl Into<Seed>,
        area: CellBox,
        settings: ScatterSettings<K>,
    ) -> Result<Self, SpawnError> {
        settings.validate()?;
        check_space(area)?;
        check_whole("area.size().y", area.size().y, 0..=4096)?;
        let (done, tries, placed, taken, window) = Default::default();
        Ok(Self { seed: seed.into(), area, settings, done, tries, placed, taken, window })
    }

    /// Makes at most `budget` tries. Progress is in props that are placed or given up.
    ///
    /// `is_ground` says whether a solid cell is the ground itself, and not a roof or another prop.
    pub fn run(
        &mut self,
        terrain: &impl Terrain,
        is_ground: impl Fn(IVec3) -> bool,
        budget: u32,
    ) -> Progress {
        self.run_where(terrain, is_ground, |_| true, budget)
    }

    /// Like [`run`](Self::run), with a last word for you: a place that `accepts` refuses costs its
    /// prop one try.
    pub fn run_where(
        &mut self,
        terrain: &impl Terrain,
        is_ground: impl Fn(IVec3) -> bool,
        accepts: impl Fn(&PlacedProp<K>) -> bool,
        budget: u32,
    ) -> Progress {
        for _ in 0..budget {
            if self.progress().is_done() {
                break;
            }
            let placement = self.attempt(terrain, &is_ground).filter(&accepts);
            self.tries += 1;
            if placement.is_some() || self.tries == TRIES_PER_PROP {
                (self.done, self.tries) = (self.done + 1, 0);
            }
            if let Some(placement) = placement {
                self.taken.extend(placement.footprint.layers(0, 1).cells());
                self.placed.push(placement);
            }
        }
        self.progress()
    }

    /// How far it has got, in props that are placed or given up.
    pub fn progress(&self) -> Progress {
        Progress::new(self.done, self.settings.count)
    }

    /// The props that it has placed so far, in order.
    pub fn placed(&self) -> &[PlacedProp<K>] {
        &self.placed
    }

    fn attempt(
        &mut self,
        terrain: &impl Terrain,
        is_ground: &impl Fn(IVec3) -> bool,
    ) -> Option<PlacedProp<K>> {
        let (area, props) = (self.area, &self.settings.props);
        let serial = self.done * TRIES_PER_PROP + self.tries;
        let mut stream = self.seed.numbered_stream("spawn.props", serial.into());
        let prop = &props[draw::by_weight(&mut stream, props.iter().map(|prop| prop.weight))?];
        let facing = draw::facing(&mut stream);
        let [across, along] = prop.footprint.map(i32::from);
        let [width, depth] = if facing.step().x == 0 { [across, along] } else { [along, across] };
        let [x, z] =
            [area.size().x - width, area.size().z - depth].map(|slack| stream.between(0, slack));
        let corner = area.min.saturating_add(IVec3::new(x, 0, z));
        let shaft = CellBox::sized(corner, [width, area.size().y, depth]);
        if shaft.is_empty() || !area.encloses(shaft) || !self.is_vacant(shaft) {
            return None;
        }

        let around = prop.max_slope.map_or(shaft, |_| shaft.grown(SLOPE_MARGIN));
        self.window.load(terrain, around);
        let ground = Ground { window: &self.window, is_ground };
        let (low, high) = ground.bare_levels(shaft)?;
        let foundation = u8::try_from(high - low).ok().filter(|&gap| gap <= prop.max_foundation)?;
        if let Some(degrees) = prop.max_slope
            && ground.gradient(around)? > libm::tanf(degrees.to_radians())
        {
            return None;
        }
        let (kind, footprint) = (prop.kind.clone(), shaft.layers(high, high + 1));
        Some(PlacedProp { kind, at: footprint.centre(), facing, footprint, foundation })
    }

    fn is_vacant(&self, shaft: CellBox) -> bool {
        let (columns, gap) = (shaft.layers(0, 1), self.settings.gap.into());
        let meets = |clear: &CellBox| !clear.is_empty() && clear.layers(0, 1).meets(columns);
        !self.settings.keep_clear.iter().any(meets)
            && !columns.grown([gap, 0, gap]).cells().any(|column| self.taken.contains(&column))
    }
}
