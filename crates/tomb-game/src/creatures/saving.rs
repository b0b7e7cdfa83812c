//! The creatures in a saved game.

use tomb_agents::{Agents, SavedAgent, Snapshot};
use tomb_core::Vec3;

use super::{Crowd, Kinds, chaser::MAX_CLAIM, crowd::Member, turn::Standing};
use crate::{LoadError, Reader, Rules, Writer, world::limits::is_confined};

impl Crowd {
    pub(crate) fn save(&self, out: &mut Writer) {
        let Snapshot { frame, elapsed, far_share, added, vacant, agents, .. } =
            self.agents.scheduler().snapshot();
        out.put(&self.born).put(&frame).put(&elapsed).put(&far_share).put(&added).put(&vacant);
        out.list(agents.into_iter(), |agent, out| {
            out.put(&agent.id);
            self.agents.get(agent.id).expect("no tick is under way").save(out);
            out.put(&agent.placement).put(&agent.pace).put(&agent.owed).put(&agent.frames_waited);
            out.put(&agent.was_near).put(&agent.has_light);
        });
    }

    pub(crate) fn load(from: &mut Reader, rules: &Rules, kinds: &Kinds) -> Result<Self, LoadError> {
        let (born, mut all) = (from.take()?, Snapshot::default());
        (all.settings, all.frame, all.elapsed) = (rules.crowd, from.take()?, from.take()?);
        (all.far_share, all.added, all.vacant) = (from.take()?, from.take()?, from.take()?);
        all.agents = from.list(|from| {
            let mut it = SavedAgent::new(from.take()?, Member::load(from, kinds)?, from.take()?);
            (it.pace, it.owed, it.frames_waited) = (from.take()?, from.take()?, from.take()?);
            (it.was_near, it.has_light) = (from.take()?, from.take()?);
            LoadError::unless(is_confined(it.value.feet), "a creature is too far")?;
            let is_near = |claim: Vec3| claim.distance(it.value.feet) <= MAX_CLAIM;
            LoadError::unless(it.value.standing.claim.is_none_or(is_near), "a move is too long")?;
            // Creatures work in proportion to the time that they are given.
            LoadError::unless(it.owed.as_secs() < 3600, "a creature has slept too long")?;
            Ok(it)
        })?;
        LoadError::unless(born <= all.added, "more creatures were born than added")?;
        let agents = Agents::restore(all).map_err(LoadError::damaged)?;
        Ok(Self { agents, born, is_spaced: false })
    }
}

impl Member {
    fn save(&self, out: &mut Writer) {
        let Standing { kind, body, offspring, is_defeated, claim, .. } = &self.standing;
        out.blob(kind.name.as_bytes());
        out.piece(|out| self.creature.save(out));
        out.put(body).put(offspring).put(is_defeated);
        out.put(&self.parent).put(&self.feet).put(&self.velocity).put(claim);
    }

    fn load(from: &mut Reader, kinds: &Kinds) -> Result<Self, LoadError> {
        let kind = kinds.get(from.text()?)?;
        let creature = from.piece(&*kind.load).map_err(|error| error.within(&kind.name))?;
        let mut standing = Standing::of(kind.clone());
        (standing.body, standing.offspring) = (from.take()?, from.take()?);
        standing.is_defeated = from.take()?;
        let (parent, feet, velocity) = (from.take()?, from.take()?, from.take()?);
        standing.claim = from.since(2, Reader::take)?;
        Ok(Self { creature, standing, parent, feet, velocity })
    }
}
