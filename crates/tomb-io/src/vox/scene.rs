//! From the scene graph to a list of placed models.

use tomb_core::IVec3;
use tomb_plan::{Level, LevelError};

use super::{
    file::VoxFile,
    node::{Node, Pose},
};

/// Nodes from the root to a shape. With `MAX_SHIFT`, it keeps sums far from overflow.
const MAX_DEPTH: usize = 128;
/// Groups that share groups multiply: thirty small ones can stand for a billion objects.
const MAX_VISITS: u32 = 1 << 18;

/// One visible object.
pub(super) struct Instance {
    pub(super) model: usize,
    /// From the model's lowest corner to the world.
    pose: Pose,
}

impl Instance {
    pub(super) fn to_world(&self, cell: IVec3) -> IVec3 {
        // Poses move points, so move the cell's middle. Doubling keeps it whole.
        (self.pose.turn(2 * cell + 1) >> 1) + self.pose.shift
    }
}

pub(super) fn instances(file: &VoxFile) -> Result<Vec<Instance>, String> {
    if file.nodes.is_empty() {
        // Before there were scenes, further models were the frames of an animation.
        let first = Instance { model: 0, pose: Pose::IDENTITY };
        let model = file.models.first().filter(|model| !model.voxels.is_empty());
        return Ok(model.map(|_| first).into_iter().collect());
    }
    let mut walk = Walk { file, path: Vec::new(), visits: 0, voxels: 0, found: Vec::new() };
    walk.visit(0, Pose::IDENTITY)?;
    Ok(walk.found)
}

struct Walk<'a> {
    file: &'a VoxFile,
    /// The nodes above the one in hand.
    path: Vec<u32>,
    visits: u32,
    voxels: usize,
    found: Vec<Instance>,
}

impl Walk<'_> {
    fn visit(&mut self, id: u32, outer: Pose) -> Result<(), String> {
        self.visits += 1;
        if self.path.contains(&id) {
            return Err(format!("node {id} of the scene contains itself"));
        } else if self.path.len() == MAX_DEPTH {
            return Err(format!("the scene is nested more than {MAX_DEPTH} nodes deep"));
        } else if self.visits > MAX_VISITS {
            return Err(format!("the scene unfolds to more than {MAX_VISITS} nodes"));
        }
        self.path.push(id);
        match self.file.nodes.get(&id).ok_or_else(|| format!("the scene lacks its node {id}"))? {
            Node::Transform { layer, .. } if self.file.hidden_layers.contains(layer) => {}
            Node::Transform { pose, child, .. } => self.visit(*child, outer.around(*pose))?,
            Node::Group(children) => {
                children.iter().try_for_each(|&child| self.visit(child, outer))?
            }
            Node::Shape(model) => self.place(*model, outer)?,
            Node::Nothing => {}
        }
        self.path.pop();
        Ok(())
    }

    fn place(&mut self, index: usize, pose: Pose) -> Result<(), String> {
        let model = self.file.models.get(index);
        let model = model.ok_or_else(|| format!("the scene lacks its model {index}"))?;
        self.voxels += model.voxels.len();
        if self.voxels > Level::MAX_VOXELS {
            return Err(LevelError::TooManyVoxels.to_string());
        }
        if !model.voxels.is_empty() {
            let about_its_middle = Pose { shift: -(model.size / 2), ..Pose::IDENTITY };
            self.found.push(Instance { model: index, pose: pose.around(about_its_middle) });
        }
        Ok(())
    }
}
