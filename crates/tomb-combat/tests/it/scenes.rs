//! Worlds, seeded scenes and small helpers.

use std::time::Duration;

use proptest::test_runner::{Config, RngSeed};
use tomb_combat::*;

use crate::exact::Ray;

pub(crate) const FRAME: Duration = Duration::from_nanos(16_666_667);

pub(crate) fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

pub(crate) const fn ms(milliseconds: u64) -> Duration {
    Duration::from_millis(milliseconds)
}

/// The defaults, with a few changes.
pub(crate) fn with<S: Default>(change: impl FnOnce(&mut S)) -> S {
    let mut settings = S::default();
    change(&mut settings);
    settings
}

/// A player who survives anything.
pub(crate) fn hero() -> BodySettings {
    with(|settings: &mut BodySettings| {
        (settings.triggers_traps, settings.max_hit_points) = (true, u32::MAX)
    })
}

/// The events of so many steps.
pub(crate) fn run<T: Clone>(
    combat: &mut Combat<T>,
    steps: u32,
    frame: Duration,
    walls: &impl Walls,
) -> Vec<CombatEvent<T>> {
    (0..steps).flat_map(|_| combat.step(frame, walls).unwrap().to_vec()).collect()
}

/// Who was damaged, and by how much.
pub(crate) fn wounds<T>(events: &[CombatEvent<T>]) -> Vec<(BodyId, u32)> {
    let wound = |event: &CombatEvent<T>| match *event {
        CombatEvent::Damaged { body, amount, .. } => Some((body, amount)),
        _ => None,
    };
    events.iter().filter_map(wound).collect()
}

/// Closed boxes, which may have no thickness. A hit is a box's index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blocks(pub(crate) Vec<(Vec3, Vec3)>);

impl Blocks {
    /// Wide walls, each from one x to another.
    pub(crate) fn across_x(spans: &[(f32, f32)]) -> Self {
        let wall = |&(low, high)| (Vec3::new(low, -1e4, -1e4), Vec3::new(high, 1e4, 1e4));
        Self(spans.iter().map(wall).collect())
    }

    pub(crate) fn first_on(&self, ray: Ray) -> Option<(f64, usize)> {
        let hits =
            self.0.iter().zip(0..).filter_map(|(it, i)| Some((ray.meets_box(it.0, it.1)?, i)));
        hits.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Walls for Blocks {
    type Hit = usize;

    fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<(f32, usize)> {
        assert!(from.is_finite() && direction.is_normalized() && reach > 0.0);
        let (distance, index) = self.first_on(Ray::new(from, direction))?;
        (distance <= reach.into()).then_some((distance as f32, index))
    }
}

/// A seeded stream of scenery, within `SPREAD` metres of zero.
#[derive(Clone)]
pub(crate) struct Dice(pub(crate) u64);

impl Dice {
    const SPREAD: f32 = 25.0;

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.0 >> 32) * limit as u64) >> 32) as usize
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.below(1 << 24) as f32 / (1 << 24) as f32)
    }

    pub(crate) fn pick<V: Copy>(&mut self, values: &[V]) -> V {
        values[self.below(values.len())]
    }

    pub(crate) fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        [(); 3].map(|()| self.between(low, high)).into()
    }

    pub(crate) fn point(&mut self) -> Vec3 {
        self.vector(-Self::SPREAD, Self::SPREAD)
    }

    pub(crate) fn direction(&mut self) -> Vec3 {
        let any = self.vector(-1.0, 1.0).normalize();
        self.pick(&[any, any, any, any, any, Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z])
    }

    /// From 1 ms to 2 s, and mostly short.
    pub(crate) fn frame(&mut self) -> Duration {
        let most = self.pick(&[1.0, 4.0, 20.0, 20.0, 100.0, 100.0, 500.0, 2000.0]);
        Duration::from_secs_f32(self.between(most / 2.0, most).max(1.0) / 1000.0)
    }

    pub(crate) fn body(&mut self, hit_points: u32) -> BodySettings {
        // A few are large, and fewer are poles, for the coarser levels of the broad phase.
        let most = if self.below(40) == 0 { 12.0 } else { 3.0 };
        let mut size = self.vector(0.05, most);
        if self.below(60) == 0 {
            size.y = self.between(20.0, 200.0);
        }
        let shapes =
            [BodyShape::cuboid(size), BodyShape::capsule(size.x / 2.0, size.x.max(size.y))];
        let mut settings = BodySettings::new(self.pick(&shapes), hit_points);
        settings.teams = self.pick(&[1, 2, 3, 4]);
        settings
    }

    pub(crate) fn bolt(&mut self) -> BoltSettings {
        let fastest = self.pick(&[10.0, 50.0, 5000.0]);
        let mut settings = BoltSettings::new(1 + self.below(20) as u32, self.between(2.0, fastest));
        settings.kind = BoltKind(self.below(3) as u16);
        settings.range = self.between(5.0, 50.0);
        settings.hit_radius = self.pick(&[0.02, 0.15, 0.4, 1.0]);
        settings.hurts = self.pick(&[1, 6, u32::MAX]);
        settings
    }

    /// Plates, half of them with no thickness.
    pub(crate) fn blocks(&mut self, count: usize) -> Blocks {
        let plate = |_| {
            let (low, mut size) = (self.point() - 5.0, self.vector(5.0, 25.0));
            size[self.below(3)] = self.pick(&[0.0, 0.5]);
            (low, low + size)
        };
        Blocks((0..count).map(plate).collect())
    }

    /// A frail crowd under heavy fire, in which it matters which bolt lands first.
    pub(crate) fn battle(&mut self) -> (Combat<usize>, Blocks) {
        let mut combat = Combat::new();
        for tag in 0..250 {
            let mut body = self.body(8);
            body.triggers_traps = tag % 10 == 0;
            body.remove_on_defeat = tag % 3 != 0;
            combat.add_body(self.point() / 2.0, &body, tag).unwrap();
        }
        for _ in 0..40 {
            let trap = with(|settings: &mut TrapSettings| {
                settings.interval = ms(self.pick(&[100, 250, 1000]));
                settings.phase = self.pick(&[None, Some(0.0)]);
                settings.sound = self.pick(&[None, Some(7)]);
                settings.trigger_range = 8.0;
                settings.bolt = self.bolt();
            });
            combat.add_trap(self.point() / 2.0, self.direction(), &trap).unwrap();
            combat.fire(self.point() / 2.0, self.direction(), &self.bolt(), None).unwrap();
        }
        (combat, self.blocks(4))
    }

    /// Adds, moves, reshapes and removes bodies.
    pub(crate) fn stir(&mut self, combat: &mut Combat<usize>, hit_points: u32, changes: usize) {
        let ids: Vec<_> = combat.bodies().map(|body| body.id).collect();
        for _ in 0..changes {
            let id = self.pick(&ids);
            let Some(at) = combat.body(id).map(|body| body.position) else { continue };
            match self.below(8) {
                0 => drop(combat.remove_body(id).unwrap()),
                1 => drop(combat.add_body(self.point(), &self.body(hit_points), 0).unwrap()),
                2 => combat.configure_body(id, &self.body(hit_points)).unwrap(),
                3 => combat.move_body(id, self.point()).unwrap(),
                _ => combat.move_body(id, at + self.vector(-1.0, 1.0)).unwrap(),
            }
        }
    }

    /// A crowd that cannot be defeated, with a history of changes.
    pub(crate) fn crowd(&mut self, count: usize) -> Combat<usize> {
        let mut combat = Combat::new();
        for tag in 0..count {
            combat.add_body(self.point(), &self.body(u32::MAX), tag).unwrap();
        }
        self.stir(&mut combat, u32::MAX, count);
        combat
    }
}

/// Metres by which the crate may differ from exact geometry.
pub(crate) const SLACK: f64 = 0.001;

/// By brute force, what a ball on a ray meets first within `reach`: a body, or a wall or nothing.
///
/// It answers for a slightly larger ball that goes slightly farther, and for a smaller one. The
/// truth lies between, so this gives the span of distances, or `Err` if the two meet different
/// things.
pub(crate) fn first_body<'a>(
    bodies: impl Iterator<Item = &'a BodyState<usize>> + Clone,
    ray: Ray,
    ball: f64,
    reach: f64,
) -> Result<Option<(BodyId, f64, f64)>, ()> {
    let sweep = |slack: f64| {
        let hits = bodies.clone().filter_map(|body| {
            Some((ray.meets_body(body.position, body.settings.shape, ball + slack)?, body.id))
        });
        hits.filter(|hit| hit.0 <= reach + slack).min_by(|a, b| a.0.total_cmp(&b.0))
    };
    match (sweep(SLACK), sweep(-SLACK.min(ball))) {
        (None, None) => Ok(None),
        (Some(early), Some(late)) if early.1 == late.1 => {
            Ok(Some((early.1, early.0 - SLACK, late.0 + SLACK)))
        }
        _ => Err(()),
    }
}
