//! Contract: a `.schem` has a real block that fits in every cell, and Minecraft would keep it there.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use tomb_core::{Facing, IVec3, Look, MarkerKind, MaterialKind as Kind};
use tomb_plan::Plan;

use super::{
    SCHEM, exported,
    plans::{self, AWKWARD},
    readers::{self, from_hex, items, text},
};

struct Pasted<'a> {
    plan: &'a Plan,
    file: Value,
    blocks: Vec<u8>,
}

impl<'a> Pasted<'a> {
    fn new(plan: &'a Plan) -> Option<Self> {
        let file = readers::read("schem.py", &exported(SCHEM, plan))?;
        let (bounds, base) = (plan.bounds(), plan.settings().monument.base_position);
        for (field, expected) in [
            ("root", json!("Schematic")),
            ("version", json!(2)),
            ("dataVersion", file["knownDataVersion"].clone()),
            ("name", json!(format!("tomb {AWKWARD}"))),
            ("size", json!(bounds.size().to_array())),
            ("corner", json!((bounds.min - base).to_array())),
            ("numbers", (0..file["paletteMax"].as_u64().unwrap()).collect()),
        ] {
            assert_eq!(file[field], expected, "{field}");
        }
        // Pasted at its own place, it lands whole, and has moved no farther than that takes.
        let offset = readers::vector(&file["offset"]).as_ivec3();
        let fits = |y: &i32| *y >= -64 && y + bounds.size().y <= 320;
        let nearest = (-64..320).filter(fits).min_by_key(|y| y.abs_diff(bounds.min.y));
        assert_eq!(offset, bounds.min.with_y(nearest.unwrap()));
        Some(Self { plan, blocks: from_hex(&file["blocks"]), file })
    }

    fn state(&self, cell: IVec3) -> &Value {
        let index = self.plan.bounds().index_of(cell);
        index.map_or(&Value::Null, |index| &self.file["states"][usize::from(self.blocks[index])])
    }

    fn name(&self, cell: IVec3) -> &str {
        self.state(cell)["name"].as_str().unwrap_or_default()
    }

    fn has(&self, cell: IVec3, property: &str, value: &str) -> bool {
        self.state(cell)["properties"][property] == value
    }

    fn is_whole(&self, cell: IVec3) -> bool {
        let is_block = !matches!(self.plan.material_at(cell).look, Look::Model(_));
        is_block && self.state(cell)["collides"] == true && !self.name(cell).ends_with("carpet")
            || plans::is_ground(self.plan, cell)
    }

    /// Minecraft's rules for what stays when a block beside it changes.
    fn is_held(&self, cell: IVec3) -> bool {
        let (above, below) = (cell + IVec3::Y, cell - IVec3::Y);
        let mut ways = Facing::ALL.into_iter();
        match self.name(cell) {
            "wall_torch" | "soul_wall_torch" => ways.any(|way| {
                self.has(cell, "facing", way.name()) && self.is_whole(cell - way.step())
            }),
            "vine" => {
                let hangs =
                    |way: Facing| self.name(above) == "vine" && self.has(above, way.name(), "true");
                let mut sides = ways.filter(|way| self.has(cell, way.name(), "true")).peekable();
                sides.peek().is_some()
                    && sides.all(|way| self.is_whole(cell + way.step()) || hangs(way))
            }
            "cave_vines" | "cave_vines_plant" => {
                self.is_whole(above) || self.name(above) == "cave_vines_plant"
            }
            "twisting_vines" | "twisting_vines_plant" => {
                self.is_whole(below) || self.name(below) == "twisting_vines_plant"
            }
            "pointed_dripstone" if self.has(cell, "vertical_direction", "down") => {
                self.is_whole(above)
            }
            "lantern" | "soul_lantern" if !self.has(cell, "hanging", "true") => {
                self.is_whole(below)
            }
            "lantern" | "soul_lantern" | "glow_lichen" | "hanging_roots" => self.is_whole(above),
            "fern" => ["moss_block", "grass_block", "coarse_dirt", "rooted_dirt"]
                .contains(&self.name(below)),
            "dead_bush" => self.name(below) == "sand",
            "torch" | "soul_torch" | "sand" | "red_sand" | "gravel" | "pointed_dripstone"
            | "amethyst_cluster" | "stone_button" | "candle" => self.is_whole(below),
            name => self.is_whole(below) || !(name.ends_with("carpet") || name.ends_with("plate")),
        }
    }

    /// Checks each cell against its material's kind. Returns the blocks that each material became,
    /// and the cells that nothing holds.
    fn survey(&self) -> (BTreeMap<&str, BTreeSet<&str>>, Vec<IVec3>) {
        let (mut blocks, mut loose, mut checked) = (BTreeMap::new(), Vec::new(), BTreeMap::new());
        for (cell, &number) in self.plan.bounds().cells().zip(&self.blocks) {
            let id = self.plan.blueprint().block_at(cell);
            // Most cells are of a few whole blocks, which need no second look.
            let is_settled = *checked.entry((id, number)).or_insert_with(|| {
                let (material, name) = (self.plan.material_at(cell), self.name(cell));
                let fits = match material.kind {
                    Kind::Untouched => name == "structure_void",
                    Kind::Air => name == "air",
                    Kind::Water | Kind::Lava => {
                        name == material.kind.name() && self.has(cell, "level", "0")
                    }
                    Kind::Climbable => name.contains("vine"),
                    Kind::Decor => name != "structure_void",
                    _ => self.state(cell)["collides"] == true,
                };
                assert!(fits, "{} became {name}", material.name);
                blocks.entry(&*material.name).or_insert_with(BTreeSet::new).insert(name);
                material.kind.is_empty() || ["cut_sandstone", "stone_bricks"].contains(&name)
            });
            loose.extend((!is_settled && !self.is_held(cell)).then_some(cell));
        }
        (blocks, loose)
    }
}

#[test]
fn a_tomb_is_pasted_with_all_that_hangs_attached() {
    let plan = plans::tomb();
    let Some(pasted) = Pasted::new(&plan) else { return };
    let (blocks, loose) = pasted.survey();
    assert_eq!(loose, []);
    for (material, became) in &blocks {
        // Only these depend on what is beside them. Nothing else is lost for want of a hold.
        let may_vary = ["vine", "papyrus", "shingle", "gravel"].contains(material);
        assert!(may_vary || became.len() == 1, "{material} became {became:?}");
    }
    for (material, block) in [
        ("gold", "gold_block"),
        ("torch", "wall_torch"),
        ("brazier", "campfire"),
        ("cascade", "water"),
        ("coins", "light_weighted_pressure_plate"),
        ("stalactite", "pointed_dripstone"),
        ("vine", "cave_vines"),
        ("papyrus", "fern"),
    ] {
        assert!(blocks[material].contains(block), "{material} became {:?}", blocks[material]);
    }
    for marker in plan.markers() {
        let (at, way) = (marker.at, marker.facing);
        let is_right = match marker.kind {
            MarkerKind::Torch => pasted.has(at, "facing", way.name()),
            MarkerKind::Trap => pasted.has(at - way.step(), "facing", way.name()),
            MarkerKind::Cascade => pasted.has(at, "level", "8"),
            _ => true,
        };
        assert!(is_right, "{marker:?}");
    }
}

#[test]
fn each_theme_names_real_blocks_that_stay_where_they_are() {
    let expected = [
        ("emerald_block", "wall_torch", &["mossy_stone_bricks"][..]),
        ("honeycomb_block", "soul_wall_torch", &["stone_bricks"]),
        ("copper_block", "wall_torch", &["cut_sandstone", "purple_terracotta"]),
    ];
    for (plan, (gold, torch, sandstone)) in plans::themed_tombs().iter().zip(expected) {
        let Some(pasted) = Pasted::new(plan) else { return };
        let (blocks, loose) = pasted.survey();
        assert!(loose.is_empty(), "{:?}", Vec::from_iter(loose.iter().map(|&at| pasted.name(at))));
        assert!(
            blocks["gold"].iter().eq([&gold]) && blocks["torch"].iter().eq([&torch]),
            "{blocks:?}"
        );
        assert!(blocks["sandstone"].iter().eq(sandstone), "{blocks:?}");
        // These have the blocks that no tomb of this seed does.
        let sampler = plans::sampler().with_theme(plan.settings().theme.clone()).unwrap();
        Pasted::new(&sampler).unwrap().survey();
    }
}

#[test]
fn nothing_on_a_foundation_counts_on_the_hosts_ground() {
    let plan = plans::founded();
    let base = plan.settings().monument.base_position;
    assert!(plan.markers_of(MarkerKind::Vine).any(|vine| (vine.at - base).x.abs() > 26));
    let Some(pasted) = Pasted::new(&plan) else { return };
    assert_eq!(pasted.survey().1, []);
}

#[test]
fn every_material_gets_a_real_block_wherever_it_is() {
    let plan = plans::sampler();
    let Some(pasted) = Pasted::new(&plan) else { return };
    assert!(items(&pasted.file["numbers"]).len() > 128, "no block takes two bytes");
    let (blocks, loose) = pasted.survey();
    assert_eq!(blocks.len(), plan.blueprint().materials().iter().len());
    for cell in loose {
        let is_alone = !Facing::ALL.into_iter().any(|way| pasted.is_whole(cell + way.step()));
        assert!(is_alone && text(&pasted.state(cell)["name"]) == "cave_vines_plant", "at {cell}");
    }
    let torches = ["end_rod", "lantern", "torch", "wall_torch"];
    for (material, expected) in [
        ("torch", &torches[..]),
        (&format!("{AWKWARD}2"), &torches[..3]),
        ("vine", &["cave_vines", "cave_vines_plant", "twisting_vines", "vine"]),
        ("sand", &["sand", "sandstone"]),
        (AWKWARD, &["red_concrete"]),
        ("my:blue", &["blue_concrete"]),
        ("my:glass63", &["white_stained_glass"]),
        ("my:veil3", &["air", "red_carpet"]),
        ("my:unseen", &["barrier"]),
        ("my:lamp", &["sea_lantern"]),
    ] {
        assert!(blocks[material].iter().eq(expected), "{material} became {:?}", blocks[material]);
    }
}

#[test]
fn a_tomb_lands_between_minecrafts_floor_and_ceiling_or_is_refused() {
    let mut settings = tomb_plan::Settings::default();
    for height in [0, 64, 300] {
        settings.monument.base_position.y = height;
        Pasted::new(&Plan::new(AWKWARD, &settings).unwrap());
    }
    settings.maze.floors = 40;
    let cause = super::refusal(SCHEM, &Plan::new(1, &settings).unwrap());
    assert!(cause.limit == 384 && cause.needed > 384, "{cause}");
}
