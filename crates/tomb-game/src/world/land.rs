//! A plan together with the land that a game puts around it.

use tomb_core::{Blueprint, CellBox, MaterialError, Materials, Stroke};
use tomb_plan::{Plan, Prop};

use super::ground::Ground;
use crate::{Game, GameError, Rules};

/// Cells of level ground around a plan that has no desert.
const APRON: i32 = 16;

/// Why the land could not be added to a plan.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LandError {
    /// No game can be made of the plan.
    #[error(transparent)]
    Game(#[from] GameError),
    /// The two together are more than a plan holds.
    #[error("the land does not fit in one plan with the tomb: {0}")]
    TooLarge(String),
}

/// The plan with the ground, the desert and the props of its game in its own blueprint, for an
/// export. Its materials keep their ids. The ground is only as deep as it takes to cover the rifts.
///
/// Do not play the result: a game would add the land again.
pub fn with_land(plan: &Plan) -> Result<Plan, LandError> {
    let too_large = |cause: &dyn std::error::Error| LandError::TooLarge(cause.to_string());
    let mut rules = Rules::default();
    rules.peaceful = true;
    let game = Game::new(plan.clone(), rules)?;
    let (origin, theme) = (plan.blueprint().origin(), &plan.settings().theme);
    let props = Prop::blueprint_in(theme, origin, game.props().iter().copied())
        .map_err(|cause| too_large(&cause))?;
    let desert = game.desert().map(|desert| desert.blueprint());

    let area = game.land_bounds().union(plan.bounds().grown([APRON, 0, APRON]));
    let lowest = desert.map(Blueprint::bounds).filter(|bounds| !bounds.is_empty());
    let ground = Ground::under(plan, &[]).map_err(GameError::from)?;
    let ground = ground.crust(area, lowest.map_or(i32::MAX, |bounds: CellBox| bounds.min.y));
    let ground = ground.map_err(|cause| too_large(&cause))?;

    let mut parts = plan.parts().clone();
    let (mut materials, mut strokes) = (plan.blueprint().materials().clone(), Vec::new());
    for layer in [Some(&ground), desert, Some(plan.blueprint()), Some(&props)].into_iter().flatten()
    {
        append(layer, &mut materials, &mut strokes).map_err(GameError::from)?;
    }
    parts.blueprint =
        Blueprint::new(origin, materials, strokes).map_err(|cause| too_large(&cause))?;
    parts.markers.extend(game.desert().iter().flat_map(|desert| desert.markers()));
    Plan::from_parts(parts).map_err(|cause| too_large(&cause))
}

/// Materials are matched by name, as a world matches them.
fn append(
    layer: &Blueprint,
    materials: &mut Materials,
    strokes: &mut Vec<Stroke>,
) -> Result<(), MaterialError> {
    for stroke in layer.strokes() {
        let (material, mut stroke) = (&layer.materials()[stroke.material], stroke.clone());
        let known = materials.id(&material.name);
        stroke.material = known.map_or_else(|| materials.add(material.clone()), Ok)?;
        strokes.push(stroke);
    }
    Ok(())
}
