//! Adding, moving and removing bodies.

use glam::Vec3;

use super::Combat;
use crate::{
    BodyId, BodySettings, BodyState,
    error::{Result, checked_point},
};

impl<T: Clone> Combat<T> {
    /// Adds a body at full health, standing at `position`.
    pub fn add_body(
        &mut self,
        position: impl Into<Vec3>,
        settings: &BodySettings,
        tag: T,
    ) -> Result<BodyId> {
        let position = checked_point("position", position)?;
        settings.validate()?;
        let (id, hit_points) = (BodyId(self.take_serial()), settings.max_hit_points);
        let settings = *settings;
        let ready_at = self.time;
        self.bodies.insert(BodyState { id, position, settings, hit_points, ready_at, tag });
        Ok(id)
    }

    /// Puts a body somewhere else. It is not hit by what lies between.
    pub fn move_body(&mut self, id: BodyId, position: impl Into<Vec3>) -> Result {
        self.bodies.set_position(id, checked_point("position", position)?)
    }

    /// Changes a body's settings. It keeps its hit points, up to the new maximum.
    pub fn configure_body(&mut self, id: BodyId, settings: &BodySettings) -> Result {
        settings.validate()?;
        self.bodies.set_settings(id, *settings)
    }

    /// Gives a body another tag, such as the handle of an agent that was made after it.
    pub fn set_tag(&mut self, id: BodyId, tag: T) -> Result {
        self.bodies.get_mut(id).map(|body| body.tag = tag)
    }

    /// Takes a body out with no event, and returns it if it was there.
    pub fn remove_body(&mut self, id: BodyId) -> Option<BodyState<T>> {
        self.bodies.remove(id)
    }

    /// A body, unless it has been removed.
    pub fn body(&self, id: BodyId) -> Option<&BodyState<T>> {
        self.bodies.get(id)
    }

    /// All bodies, oldest first. Each call sorts them, and so allocates.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = &BodyState<T>> {
        self.bodies.oldest_first(|_| true)
    }

    /// The bodies whose positions are less than `range` from a point, oldest first. It sorts only those.
    pub fn bodies_within(
        &self,
        range: f32,
        point: impl Into<Vec3>,
    ) -> impl ExactSizeIterator<Item = &BodyState<T>> {
        let point = point.into();
        self.bodies.oldest_first(move |body| body.position.distance(point) < range)
    }
}
