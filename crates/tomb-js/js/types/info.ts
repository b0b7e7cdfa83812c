/** `[x, y, z]` in world space. North is -z, and y is up. */
export type Cell = readonly [number, number, number];

/** It includes `min`, but not `max`. */
export interface Box {
  min: Cell;
  max: Cell;
}

export interface Marker {
  /** Such as `entrance`, `vault`, `torch` or `nest`. */
  kind: string;
  at: Cell;
  facing: Cell;
  floor: number;
}

export interface Floor {
  /** 0 is the topmost. */
  floor: number;
  /** The height at which feet stand. */
  level: number;
  character: string;
  rooms: { kind: string; bounds: Box }[];
  pits: number;
  cracked_slabs: number;
}

/** Solid until each of its needs has been visited. */
export interface Gate {
  kind: "key_door" | "lever_gate" | "barred_door" | "secret_wall";
  bounds: Box;
  needs: Cell[];
  /** Whether the treasure cannot be reached on foot without it. */
  required: boolean;
  /** How many required gates are opened before it. */
  stage: number;
  facing: Cell;
  floor: number;
  sign: string | null;
  cycle: string | null;
}

/** What is in a tomb or a level. The manual's page on the command line explains each field. */
export interface Info {
  seed: string;
  kind: "tomb" | "level";
  theme: string;
  base_position: Cell;
  bounds: Box;
  materials: { name: string; kind: string; breakable: boolean }[];
  markers: Marker[];
  floors: Floor[];
  features: { kind: string; bounds: Box; floor: number }[];
  placed_rooms: { name: string; bounds: Box; facing: Cell; floor: number }[];
  vault: { door: Box | null; tribute: number } | null;
  gates: Gate[];
  /** The places in `gates` of the required ones, in the order in which they open. */
  solution: number[];
  zones: { floor: number; stage: number; boxes: Box[] }[];
  containers: { kind: string; at: Cell; front: Cell; floor: number; items: Record<string, number> }[];
  links: { kind: string; from: number | string; to: number | string; bounds: Box }[];
  /** What a `Search` asks about. One of something that the tomb lacks is `none`. */
  measures: Record<string, number | string>;
}
