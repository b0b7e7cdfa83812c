//! The rules, with no thought for speed: every frame looks at every agent.

use std::{collections::BTreeMap, mem, time::Duration};

use tomb_agents::*;

#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) placement: Placement,
    pub(crate) owed: Duration,
    pub(crate) was_near: bool,
    was_hidden: bool,
    has_light: bool,
    frames_waited: u32,
}

#[derive(Default)]
pub(crate) struct Naive {
    pub(crate) settings: AgentSettings,
    pub(crate) agents: BTreeMap<AgentId, Entry>,
    pub(crate) occluded: Vec<IVec3>,
    near: Vec<AgentId>,
    far: Vec<AgentId>,
    frames: usize,
    share: usize,
}

impl Naive {
    pub(crate) fn add(&mut self, id: AgentId, placement: Placement) {
        self.agents.insert(id, Entry { placement, ..Entry::default() });
        self.set_enabled(id, true);
    }

    pub(crate) fn remove(&mut self, id: AgentId) -> Duration {
        self.set_enabled(id, false);
        self.agents.remove(&id).unwrap().owed
    }

    pub(crate) fn is_enabled(&self, id: AgentId) -> bool {
        self.near.contains(&id) || self.far.contains(&id)
    }

    pub(crate) fn set_enabled(&mut self, id: AgentId, is_enabled: bool) {
        if !is_enabled {
            self.near.retain(|&it| it != id);
            self.far.retain(|&it| it != id);
        } else if !self.is_enabled(id) {
            let entry = self.agents.get_mut(&id).unwrap();
            (entry.frames_waited, entry.has_light) = (0, false);
            self.far.push(id);
        }
    }

    /// The first and the last chunk that a body touches.
    pub(crate) fn chunks(&self, id: AgentId) -> [IVec3; 2] {
        let Placement { position, half_extent, .. } = self.agents[&id].placement;
        [position - half_extent, position + half_extent]
            .map(|it| (it / self.settings.bucket_size).floor().as_ivec3())
    }

    pub(crate) fn is_hidden(&self, id: AgentId) -> bool {
        let [min, max] = self.chunks(id);
        let occluded = self.occluded.iter().filter(|it| it.clamp(min, max) == **it).count();
        self.settings.cull_with_chunks
            && occluded as f32 == (max - min + 1).as_vec3().element_product()
    }

    /// After a restore, the host has been told nothing of occlusion.
    pub(crate) fn forget_occlusion(&mut self) {
        self.occluded.clear();
        self.agents.values_mut().for_each(|entry| entry.was_hidden = false);
    }

    pub(crate) fn begin_frame(
        &mut self,
        delta: Duration,
        players: &[Vec3],
    ) -> Vec<(AgentId, Change)> {
        let mut events = Vec::new();
        for id in self.agents.keys().copied().collect::<Vec<_>>() {
            let (is_enabled, is_hidden) = (self.is_enabled(id), self.is_hidden(id));
            let entry = self.agents.get_mut(&id).unwrap();
            let range = entry.placement.active_range.max(self.settings.near_range);
            let in_range = |&it| entry.placement.position.distance_squared(it) <= range * range;
            let is_near = is_enabled && players.iter().any(in_range);

            let (from, to) = if is_near {
                (&mut self.far, &mut self.near)
            } else {
                (&mut self.near, &mut self.far)
            };
            if let Some(place) = from.iter().position(|&it| it == id) {
                to.push(from.remove(place));
                entry.frames_waited = 0;
                entry.has_light &= !self.settings.suspend_lighting_when_far;
            }
            if is_enabled {
                entry.owed += delta;
                entry.frames_waited += 1;
            }
            if mem::replace(&mut entry.was_near, is_near) != is_near {
                events.push((id, if is_near { Change::CameNear } else { Change::WentFar }));
            }
            if mem::replace(&mut entry.was_hidden, is_hidden) != is_hidden {
                events.push((id, if is_hidden { Change::Hidden } else { Change::Shown }));
            }
        }
        let stride = self.settings.far_stride as usize;
        let dealt = |frames| frames * self.far.len() / stride;
        self.share = dealt(self.frames + 1) - dealt(self.frames);
        self.frames += 1;
        events
    }

    pub(crate) fn next_due(&mut self) -> Option<(AgentId, Duration, bool, Lighting)> {
        let waited = |line: &[AgentId]| line.first().map_or(0, |id| self.agents[id].frames_waited);
        let (is_near, far_wait) = (waited(&self.near) > 0, waited(&self.far));
        let line = if is_near {
            &mut self.near
        } else if far_wait >= self.settings.far_stride || far_wait > 0 && self.share > 0 {
            self.share = self.share.saturating_sub(1);
            &mut self.far
        } else {
            return None;
        };
        let id = line[0];
        line.rotate_left(1);

        let entry = self.agents.get_mut(&id).unwrap();
        let lighting = match () {
            () if !is_near && self.settings.suspend_lighting_when_far => Lighting::Suspended,
            () if entry.has_light => Lighting::Sample,
            () => Lighting::Refresh,
        };
        (entry.has_light, entry.frames_waited) = (lighting != Lighting::Suspended, 0);
        Some((id, mem::take(&mut entry.owed), is_near, lighting))
    }
}
