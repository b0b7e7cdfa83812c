//! The pass that lets a body walk from any column to any other.

use std::{cmp::Reverse, collections::BinaryHeap};

use tomb_core::{Facing, IVec3};

use super::land::Land;
use crate::build::FULL;

/// Floods the land from the tomb in steps of one cell, up or down. Whenever the flood is stuck, it
/// makes a step of the lowest cliff at its edge, and goes on from there.
///
/// Ramps and slopes need nothing. A ledge or the top of an outcrop gains a few steps.
pub(super) fn join_all(land: &mut Land) {
    let area = land.area;
    let index_of = |at: IVec3| area.index_of(at);
    let mut reached = vec![false; land.columns.len()];
    let mut open = vec![IVec3::ZERO];
    let mut cliffs = BinaryHeap::new();
    loop {
        while let Some(at) = open.pop() {
            let ground = land.ground(at);
            for next in Facing::ALL.map(|way| at + way.step()) {
                let Some(index) = index_of(next).filter(|&index| !reached[index]) else { continue };
                let column = land.columns[index];
                let rise = column.ground() - ground;
                if rise.abs() <= 1 {
                    reached[index] = true;
                    open.push(next);
                } else if column.leeway > 0 {
                    cliffs.push(Reverse((rise.abs(), next.to_array(), ground + rise.signum())));
                }
            }
        }
        let Some(Reverse((_, at, step))) = cliffs.pop() else { return };
        if let Some(index) = index_of(at.into()).filter(|&index| !reached[index]) {
            (land.columns[index].height, reached[index]) = (step * FULL, true);
            open.push(at.into());
        }
    }
}
