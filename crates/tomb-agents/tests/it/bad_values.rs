//! Contract: a bad value gets an error that names it, and changes nothing.

use std::time::Duration;

use tomb_agents::*;

use crate::scenes::*;

const WILD: [f32; 5] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -2e9];

/// Two agents are near, two far, and one place is vacant.
fn busy() -> (Scheduler, AgentId) {
    let mut scheduler = Scheduler::default();
    let ids =
        [0.0, 1.0, 2.0, 99.0, 99.0].map(|x| scheduler.add((), Placement::at([x; 3])).unwrap());
    scheduler.remove(ids[1]).unwrap();
    (0..5).for_each(|_| drop(frame(&mut scheduler, AT_ZERO)));
    (scheduler, ids[0])
}

fn refusal<T>(call: impl FnOnce(&mut Scheduler, AgentId) -> Result<T, AgentError>) -> AgentError {
    let ((mut scheduler, id), (mut untouched, _)) = (busy(), busy());
    let error = call(&mut scheduler, id).err().expect("it should be refused");
    assert_eq!(scheduler.snapshot(), untouched.snapshot());
    assert_eq!(frame(&mut scheduler, AT_ZERO), frame(&mut untouched, AT_ZERO));
    error
}

fn refused_field<T>(
    call: impl FnOnce(&mut Scheduler, AgentId) -> Result<T, AgentError>,
) -> &'static str {
    match refusal(call) {
        AgentError::OutOfRange { field, .. } => field,
        other => panic!("{other}"),
    }
}

/// Each setting is held to its range.
#[test]
fn bad_settings_are_refused() {
    let set = |settings| refused_field(|it, _| it.set_settings(settings));
    for bad in WILD.into_iter().chain([0.0, -1.0, 1e-30]) {
        assert_eq!(set(settings(|it| it.near_range = bad)), "near_range");
        assert_eq!(set(settings(|it| it.bucket_size = bad)), "bucket_size");
    }
    for bad in [0, 65_537, u32::MAX] {
        assert_eq!(set(settings(|it| it.far_stride = bad)), "far_stride");
    }
}

/// A message gives the field, the value as it was written, and the range.
#[test]
fn messages_name_field_value_and_range() {
    let message = |settings| Agents::<()>::new(settings).unwrap_err().to_string();
    assert_eq!(
        message(settings(|it| it.bucket_size = 0.1)),
        "`bucket_size` is 0.1, but must be from 1 to 1000000000"
    );
    assert_eq!(
        message(settings(|it| it.far_stride = u32::MAX)),
        "`far_stride` is 4294967295, but must be from 1 to 65536"
    );
}

/// Every way in for a position, a range or an extent checks it.
#[test]
fn bad_placements_and_players_are_refused() {
    for bad in WILD {
        let point = [0.0, 0.0, bad];
        assert_eq!(refused_field(|it, _| it.add((), Placement::at(point))), "position");
        assert_eq!(refused_field(|it, id| it.set_position(id, point)), "position");
        assert_eq!(refused_field(|it, _| it.begin_frame(FRAME, [[99.0; 3], point])), "players");
    }
    for bad in WILD.into_iter().chain([-0.1]) {
        let (zero, extent) = (Placement::default(), [0.0, bad, 0.0]);
        assert_eq!(refused_field(|it, _| it.add((), zero.with_active_range(bad))), "active_range");
        assert_eq!(refused_field(|it, id| it.set_active_range(id, bad)), "active_range");
        assert_eq!(refused_field(|it, _| it.add((), zero.with_half_extent(extent))), "half_extent");
        assert_eq!(refused_field(|it, id| it.set_half_extent(id, extent)), "half_extent");
    }
}

/// A frame can be as short as zero, but the clock never wraps.
#[test]
fn the_clock_does_not_overflow() {
    for delta in [Duration::MAX, Duration::from_nanos(u64::MAX)] {
        assert_eq!(
            refusal(|it, _| it.begin_frame(delta, [Vec3::ZERO])),
            AgentError::ClockOverflow(delta)
        );
    }
    let (mut scheduler, _) = busy();
    scheduler.begin_frame(Duration::ZERO, [Vec3::ZERO]).unwrap();
    assert_eq!(scheduler.next_due().unwrap().delta, Duration::ZERO);
}

/// The largest and the smallest values that are allowed work together, and promptly.
#[test]
fn the_limits_themselves_work() {
    let corner = Vec3::new(MAX_DISTANCE, -MAX_DISTANCE, MAX_DISTANCE);
    for (near_range, bucket_size) in [(0.001, 1.0), (MAX_DISTANCE, 1.0), (0.001, MAX_DISTANCE)] {
        let mut scheduler = Scheduler::default();
        let vast =
            Placement::at(-corner).with_half_extent(corner.abs()).with_active_range(MAX_DISTANCE);
        let ids = [Placement::at(corner), vast].map(|it| scheduler.add((), it).unwrap());
        scheduler
            .set_settings(settings(|it| {
                (it.near_range, it.bucket_size) = (near_range, bucket_size)
            }))
            .unwrap();
        for chunk in [IVec3::MIN, IVec3::MAX, (corner / bucket_size).as_ivec3()] {
            scheduler.set_occluded(chunk, true);
        }
        assert_eq!(frame(&mut scheduler, &[corner, -corner]).len(), 2);
        assert_eq!(ids.map(|id| scheduler.status(id).unwrap().is_shown), [false, true]);
        assert!(scheduler.set_position(ids[0], corner.with_x(MAX_DISTANCE.next_up())).is_err());
    }
}

/// A handle that is stale or made up reaches nobody, not even the agent that has taken its place.
#[test]
fn stale_handles_reach_nobody() {
    let (mut scheduler, old) = busy();
    scheduler.remove(old).unwrap();
    let new = scheduler.add((), Placement::default()).unwrap();
    assert!(new > old && scheduler.tag(new).is_some() && AgentId::from_bits(0).is_none());
    for id in [old, AgentId::from_bits(u64::MAX).unwrap()] {
        let results = [
            scheduler.set_position(id, Vec3::X),
            scheduler.set_half_extent(id, Vec3::X),
            scheduler.set_active_range(id, 1.0),
            scheduler.set_enabled(id, false),
            scheduler.remove(id).map(drop),
        ];
        assert_eq!(results, [Err(AgentError::NoSuchAgent(id)); 5]);
        assert_eq!(
            (scheduler.status(id), scheduler.position(id), scheduler.tag(id)),
            (None, None, None)
        );
    }
}

/// When serial numbers run out, an add is refused rather than given an old handle.
#[test]
fn handles_are_never_used_twice() {
    for added in [(1 << 40) - 1, u64::MAX] {
        let mut snapshot = busy().0.snapshot();
        snapshot.added = added;
        let mut scheduler = Scheduler::restore(snapshot.clone()).unwrap();
        assert_eq!(scheduler.add((), Placement::default()), Err(AgentError::Full));
        assert_eq!(scheduler.snapshot(), snapshot);
    }
}

/// A snapshot that contradicts itself is refused.
#[test]
fn damaged_snapshots_are_refused() {
    let damages: [fn(&mut Snapshot<()>); 12] = [
        |it| it.settings.far_stride = 0,
        |it| it.frame = u64::MAX,
        |it| it.elapsed = Duration::MAX,
        |it| it.added = 4,
        |it| it.vacant.clear(),
        |it| it.vacant[0] = 0,
        |it| it.vacant.push(u32::MAX),
        |it| it.agents[0].id = it.agents[1].id,
        |it| it.agents[0].placement.position.y = f32::NAN,
        |it| it.agents[0].owed = it.elapsed * 2,
        |it| it.agents[0].frames_waited = it.frame + 1,
        |it| it.agents.swap(2, 3),
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut snapshot = busy().0.snapshot();
        damage(&mut snapshot);
        assert!(Scheduler::restore(snapshot).is_err(), "damage {index}");
    }
}
