import type { Cell } from "./info.js";

/** Metres from the lowest corner of the cell at `base_position`, with y up. */
export type Point = [number, number, number];

/** Where a mesh or a collider goes: turn it, and then move it to its origin. */
export interface Place {
  origin: Point;
  /** Radians about y. */
  turn: number;
  /** What a game may move or take away. It is `null` for a chunk. */
  object: {
    kind: "door" | "gate" | "slab" | "container" | "need" | "treasure";
    /** A container's place in `info().containers`, or the place in `info().gates` of a gate or a need's gate. */
    index: number | null;
  } | null;
}

/** The triangles of one material, anticlockwise seen from outside. */
export interface Batch {
  /** Its place in `materials()`. */
  material: number;
  positions: Float32Array;
  normals: Float32Array;
  /** Empty if the material has no texture. */
  uvs: Float32Array;
  /** The baked light, as linear red, green and blue. */
  colours: Float32Array;
  indices: Uint32Array;
}

export interface Mesh extends Place {
  batches: Batch[];
}

export interface Collider extends Place {
  positions: Float32Array;
  indices: Uint32Array;
}

/** Draw its colour, times its texture, times the vertex colours, and apply no light. */
export interface Material {
  name: string;
  /** In linear light. */
  colour: [number, number, number];
  /** Under 1 it is blended. */
  opacity: number;
  doubleSided: boolean;
  /** The share of its own colour that it shines with. */
  glow: number;
  textured: boolean;
}

/** sRGB with alpha, row by row from the top, as `ImageData` takes it. */
export interface Picture {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

/** Colours are `#rrggbb`. */
export interface Sky {
  zenith: string;
  middle: string;
  horizon: string;
  ground: string;
  sun: string;
  toSun: [number, number, number];
}

export interface Path {
  /** Unless it is `reached`, there are no waypoints. */
  outcome: "reached" | "unreachable" | "start_not_walkable" | "goal_not_walkable";
  /** In metres of walking. */
  cost: number;
  /** The places to head for, each with how to get there. The start is not one. */
  waypoints: { cell: Cell; point: Point; kind: "walk" | "step" | "drop" | "leap" | "swim" | "climb" }[];
}
