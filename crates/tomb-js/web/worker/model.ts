// What the 3D view draws: a mesh for each material, and a lid for each cut.

import type { Recipe } from "../recipe.js";
import { floorPlansOf, withLand } from "../tomb-js/explorer.js";
import { type Batch, type Box, type Info, type Picture, type Place, type Tomb, TombError } from "../tomb-js/index.js";
import { open } from "./open.js";

/** Columns of the tomb times its floors, and columns of the land, whose meshes a browser can hold. */
const MOST_OF_TOMB = 1_500_000;
const MOST_OF_LAND = 800 ** 2;
/** The layers over a floor that a cut leaves standing. */
const WALL = 3;
/** Under 1, it lifts the dark. The light is baked for a player who stands in it. */
const GAMMA = 0.72;

const SOLID = ["solid", "crumbling"];
const LID = { earth: [24, 19, 19], stone: [44, 36, 33], edge: [112, 88, 58], gate: [244, 202, 106] };

export type Model = ReturnType<typeof model>;

export function model(recipe: Recipe) {
  const tomb = open(recipe);
  const info = tomb.info();
  if (columns(info.bounds) * info.floors.length > MOST_OF_TOMB) {
    throw new TombError("This tomb is too large to draw in 3D. Its floor plans and downloads work.");
  }
  const land = landOf(tomb);
  const drawn = land?.tomb ?? tomb;

  const byMaterial = new Map<number, [Place, Batch][]>();
  for (const mesh of drawn.meshes()) {
    for (const batch of mesh.batches) {
      const list = byMaterial.get(batch.material) ?? [];
      byMaterial.set(batch.material, list);
      list.push([mesh, batch]);
    }
  }
  const parts = drawn.materials().flatMap((material, index) => {
    const batches = byMaterial.get(index);
    return batches ? [{ material, texture: drawn.texture(index), ...merged(batches) }] : [];
  });
  const storeys = floorPlansOf(tomb).map(({ name, cells }) => ({ name, level: cells.min[1] }));
  // One plan has the burial chamber and the vault, but steps may lead down from one to the other.
  const [vault, last] = [info.features.find((feature) => feature.kind === "vault"), storeys.at(-1)];
  if (vault && last && vault.bounds.min[1] < last.level) storeys.push({ name: "vault", level: vault.bounds.min[1] });
  const cuts = storeys.map(({ name, level }) => ({
    name,
    top: level + WALL,
    lid: lid(tomb, info, level + WALL - 1),
    isDepths: level < (info.floors.at(-1)?.level ?? -Infinity),
  }));
  const front = info.markers.find((marker) => marker.kind === "entrance")?.facing ?? [0, 0, 1];
  return { parts, cuts, front, sky: tomb.sky(), origin: info.base_position, bounds: info.bounds, land: land?.bounds };
}

const columns = ({ min, max }: Box) => (max[0] - min[0]) * (max[2] - min[2]);

/** Without its land, a tomb stands on a plain. */
function landOf(alone: Tomb) {
  try {
    const tomb = withLand(alone);
    const { bounds } = tomb.info();
    return columns(bounds) <= MOST_OF_LAND ? { tomb, bounds } : undefined;
  } catch (refusal) {
    if (refusal instanceof TombError) return undefined;
    throw refusal;
  }
}

function merged(batches: [Place, Batch][]) {
  const total = (list: "positions" | "uvs" | "indices") => batches.reduce((sum, [, it]) => sum + it[list].length, 0);
  const all = {
    positions: new Float32Array(total("positions")),
    colours: new Float32Array(total("positions")),
    uvs: new Float32Array(total("uvs")),
    indices: new Uint32Array(total("indices")),
  };
  let [vertex, index] = [0, 0];
  for (const [{ origin, turn }, { positions, colours, uvs, indices }] of batches) {
    const [sin, cos] = [Math.sin(turn), Math.cos(turn)];
    for (let at = 0, to = 3 * vertex; at < positions.length; at += 3, to += 3) {
      const [x, z] = [positions[at] ?? 0, positions[at + 2] ?? 0];
      all.positions[to] = origin[0] + x * cos + z * sin;
      all.positions[to + 1] = origin[1] + (positions[at + 1] ?? 0);
      all.positions[to + 2] = origin[2] + z * cos - x * sin;
    }
    const [lifted, shifted] = [colours.map((light) => light ** GAMMA), indices.map((it) => it + vertex)];
    all.colours.set(lifted, 3 * vertex);
    all.indices.set(shifted, index);
    if (uvs.length > 0) all.uvs.set(uvs, 2 * vertex);
    [vertex, index] = [vertex + positions.length / 3, index + indices.length];
  }
  return all;
}

/** The stone that a cut goes through, which has no faces of its own. It is clear over what is hollow. */
function lid(tomb: Tomb, { bounds: { min, max }, materials, base_position }: Info, y: number): Picture {
  const [width, height] = [max[0] - min[0], max[2] - min[2]];
  const blocks = tomb.blocks({ min: [min[0], y, min[2]], max: [max[0], y + 1, max[2]] });
  const kindAt = (x: number, z: number) => {
    const isInside = z >= 0 && z < height;
    return materials[(isInside ? blocks[x * height + z] : 0) ?? 0]?.kind ?? "untouched";
  };
  const isOpen = (x: number, z: number) => ![...SOLID, "untouched"].includes(kindAt(x, z));
  const colourAt = (x: number, z: number) => {
    const kind = kindAt(x, z);
    if (kind === "untouched") return y < base_position[1] ? LID.earth : undefined;
    if (kind === "gate" || kind === "door") return LID.gate;
    if (!SOLID.includes(kind)) return undefined;
    return [-1, 0, 1].some((dx) => [-1, 0, 1].some((dz) => isOpen(x + dx, z + dz))) ? LID.edge : LID.stone;
  };
  const pixels = new Uint8ClampedArray(4 * width * height);
  for (let z = 0; z < height; z++) {
    for (let x = 0; x < width; x++) {
      const colour = colourAt(x, z);
      if (colour) pixels.set([...colour, 255], 4 * (z * width + x));
    }
  }
  return { width, height, pixels };
}
