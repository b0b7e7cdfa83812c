use crate::{Player, save::record};

/// What each player is like. The speeds are in metres a second, and are held to those at which a
/// body makes every move that the audit counts on, and no other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerSettings {
    /// At full health: 1 to 1,000,000. The default is 100.
    pub hit_points: u32,
    /// 3 to 7. The default is 4.5.
    pub walk_speed: f32,
    /// From `walk_speed` to 8.5. The default is 7.
    pub run_speed: f32,
    /// 2 to 4.5. The default is 3.
    pub swim_speed: f32,
    /// 2 to 4.5. The default is 2.5.
    pub climb_speed: f32,
    /// Upward, at the start of a jump: 8.2 to 8.4. The default is 8.2.
    pub jump_speed: f32,
    /// Whether [`Input::fly`](crate::Input::fly) counts. True by default.
    pub may_fly: bool,
    /// Whether [`Input::retry`](crate::Input::retry) counts. True by default.
    pub may_retry: bool,
}

record! { PlayerSettings {
    hit_points, walk_speed, run_speed, swim_speed, climb_speed, jump_speed, may_fly, may_retry,
}}

impl Default for PlayerSettings {
    fn default() -> Self {
        Self {
            hit_points: Player::HIT_POINTS,
            walk_speed: 4.5,
            run_speed: 7.0,
            swim_speed: 3.0,
            climb_speed: 2.5,
            jump_speed: 8.2,
            may_fly: true,
            may_retry: true,
        }
    }
}
