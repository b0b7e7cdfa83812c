//! Finding the seeds whose tombs meet some conditions.

mod condition;
mod measure;

use condition::Condition;
pub use condition::SearchError;
use measure::{Measure, Stage, Survey};
use tomb_core::Seed;

use crate::{
    FeatureKind, Plan, Settings, Value,
    authored::Template,
    build::Site,
    maze::arrangement::Arrangement,
    monument::{profile::Profile, upper_rooms::UpperRooms},
    underworld::siting::lake_and_lava,
};

impl Plan {
    /// The numbers and words that describe a tomb, each after its name. A [`Search`] asks about these.
    /// One whose subject the tomb lacks is the word `none`. A level has no measures.
    pub fn measures(&self) -> Vec<(String, Value)> {
        let floor_of = |kind| self.feature(kind).map(|feature| feature.floor);
        let survey = Survey {
            design: self.design(),
            height: self.shaft().max.y - self.settings().monument.base_position.y,
            has_upper_rooms: floor_of(FeatureKind::UpperChamber).is_some(),
            has_vault: floor_of(FeatureKind::Vault).is_some(),
            lake: floor_of(FeatureKind::Lake),
            lava: floor_of(FeatureKind::Lava),
            floors: self.floors(),
            gates: self.gates(),
            own_rooms: self.placed_rooms().iter().map(|room| &*room.name).collect(),
        };
        let measures = Measure::all(self.settings()).filter(|_| !self.is_level());
        measures
            .map(|measure| (measure.read(&survey), measure.name))
            .map(|(value, name)| (name, value))
            .collect()
    }
}

/// A test of seeds by the [measures](Plan::measures) of their tombs. It plans no more of each than its
/// conditions need, and any number of threads can share it.
///
/// ```
/// use tomb_plan::{Form, Plan, Search, Settings};
///
/// let settings = Settings::default();
/// let search = Search::new(&settings, ["monument.form=ziggurat", "rooms.crypt>=6"])?;
/// let seed = search.find(0..10_000).next().unwrap();
/// assert_eq!(Plan::new(seed, &settings)?.design().form, Form::Ziggurat);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Search {
    settings: Settings,
    templates: Vec<Template>,
    conditions: Vec<Condition>,
}

impl Search {
    /// Each condition is a measure's name, one of `=`, `!=`, `<`, `<=`, `>` and `>=`, and a value. A tomb
    /// has to meet them all.
    pub fn new(
        settings: &Settings,
        conditions: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, SearchError> {
        let templates = settings.checked()?.templates;
        let conditions =
            conditions.into_iter().map(|text| Condition::parse(text.as_ref(), settings));
        Ok(Self {
            settings: settings.clone(),
            templates,
            conditions: conditions.collect::<Result<_, _>>()?,
        })
    }

    /// Those of the seeds that [match](Self::matches), in their order. Each is tried when it is reached.
    pub fn find<S: Into<Seed> + Clone>(
        &self,
        seeds: impl IntoIterator<Item = S>,
    ) -> impl Iterator<Item = S> {
        seeds.into_iter().filter(|seed| self.matches(seed.clone()))
    }

    /// Whether the tomb of a seed meets all the conditions.
    pub fn matches(&self, seed: impl Into<Seed>) -> bool {
        let (seed, settings) = (seed.into(), &self.settings);
        let site = Site::new(&seed, settings);
        let of_stage = |stage| {
            self.conditions.iter().filter(move |condition| condition.measure.stage == stage)
        };
        let holds =
            |stage, survey: &Survey| of_stage(stage).all(|condition| condition.holds(survey));
        let needs = |stage| of_stage(stage).next().is_some();

        if needs(Stage::Monument) {
            let profile = Profile::new(&site);
            let (height, has_upper_rooms) =
                (profile.apex(), UpperRooms::site(&site, &profile).is_some());
            let (design, has_vault) = (site.design, settings.river.enabled);
            if !holds(
                Stage::Monument,
                &Survey { design, height, has_upper_rooms, has_vault, ..Survey::default() },
            ) {
                return false;
            }
        }
        if !needs(Stage::Claims) && !needs(Stage::Maze) {
            return true;
        }
        let mut arrangement = Arrangement::claim(&site, &self.templates);
        let Arrangement { caverns, own_rooms, floors, .. } = &arrangement;
        let [lake, lava] = lake_and_lava(settings).map(|number| Some(caverns[number?].floor));
        let own_rooms = own_rooms.iter().map(|placed| &*settings.rooms[placed.room].name).collect();
        if !holds(Stage::Claims, &Survey { lake, lava, floors, own_rooms, ..Survey::default() }) {
            return false;
        }
        if needs(Stage::Maze) {
            arrangement.grow(&site, &self.templates);
        }
        let (floors, gates) = (&arrangement.floors, &arrangement.gates.gates);
        holds(Stage::Maze, &Survey { floors, gates, ..Survey::default() })
    }
}
