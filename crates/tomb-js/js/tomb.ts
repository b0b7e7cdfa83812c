import { TombError } from "./error.js";
import { ask, call } from "./module.js";
import { checked, json, seedText, sourceOf } from "./source.js";
import * as wasm from "./tomb_js.js";
import type { Catalogue } from "./types/catalogue.js";
import type { Box, Cell, Info } from "./types/info.js";
import type { ExportOptions, FileData, Format, PathOptions, PlanOptions, Seed, Source } from "./types/options.js";
import type { Batch, Collider, Fault, FloorPlan, LegendEntry } from "./types/results.js";
import type { Material, Mesh, Path, Picture, Place, Sky } from "./types/results.js";

/**
 * A planned tomb. It never changes.
 *
 * Cells are in world space. Points are in metres from the lowest corner of the cell at `base_position`,
 * with y up. Every array that it gives is yours to keep.
 */
export class Tomb {
  #held: wasm.Tomb | undefined;

  /** Plans the tomb of a seed. */
  constructor(seed: Seed, source?: Source);
  /** @internal */
  constructor(made: wasm.Tomb);
  constructor(seed: Seed | wasm.Tomb, source: Source = {}) {
    this.#held = seed instanceof wasm.Tomb ? seed : call(() => plan(seedText(seed), source));
  }

  /** Opens a plan file, such as `export("json")` gives. */
  static fromPlan(file: FileData, options: PlanOptions = {}): Tomb {
    const { name = "plan", files = {}, ...rest } = checked("the options", options);
    const source = { ...rest, files: { ...checked("`files`", files), [name]: file } };
    return new Tomb(call(() => wasm.Tomb.open(sourceOf(source), name)));
  }

  get #tomb(): wasm.Tomb {
    if (!this.#held) throw new TombError("this tomb has been freed");
    return this.#held;
  }

  /** Gives its memory back now. Otherwise that waits for the garbage collector. */
  free(): void {
    this.#held?.free();
    this.#held = undefined;
  }

  /** A tomb whose blocks and meshes include the ground, the desert and its props. */
  withLand(): Tomb {
    return new Tomb(call(() => this.#tomb.with_land()));
  }

  /** What `tomb info --json` prints. */
  info(): Info {
    return ask(() => this.#tomb.info()) as Info;
  }

  /** Its settings and rules. */
  catalogue(): Catalogue {
    return ask(() => this.#tomb.catalogue()) as Catalogue;
  }

  /** For each cell of a box, its place in `info().materials`. As in a `.npy`, z runs fastest, then y, then x. */
  blocks(box: Box): Uint16Array {
    return call(() => this.#tomb.blocks(json(checked("the box", box))));
  }

  /** The meshes of its chunks and then of its objects, with baked light. Each is made when it is reached. */
  *meshes(): Generator<Mesh, void> {
    for (const [pieces, number, place] of this.#pieces()) {
      const batches: Batch[] = [];
      const batch = (material: number, ...views: [Float32Array, Float32Array, Float32Array, Float32Array]) => {
        const [positions, normals, uvs, colours] = views.map((view) => view.slice()) as typeof views;
        batches.push({ material, positions, normals, uvs, colours, indices: quadIndices(positions.length / 12) });
      };
      call(() => {
        pieces.mesh(this.#tomb, number, { batch });
      });
      if (batches.length > 0) yield { ...place, batches };
    }
  }

  /** What stops a body, in the same pieces, with a ramp at each step. */
  *colliders(): Generator<Collider, void> {
    for (const [pieces, number, place] of this.#pieces()) {
      const found: Collider[] = [];
      const triangles = (positions: Float32Array, indices: Uint32Array) => {
        if (indices.length > 0) found.push({ ...place, positions: positions.slice(), indices: indices.slice() });
      };
      call(() => {
        pieces.collider(this.#tomb, number, { triangles });
      });
      yield* found;
    }
  }

  *#pieces(): Generator<[wasm.Pieces, number, Place], void> {
    const pieces = call(() => new wasm.Pieces(this.#tomb));
    try {
      const places = ask(() => pieces.places(this.#tomb)) as Place[];
      for (const [number, place] of places.entries()) yield [pieces, number, place];
    } finally {
      pieces.free();
    }
  }

  /** Every material that a batch may name. */
  materials(): Material[] {
    return ask(() => this.#tomb.materials()) as Material[];
  }

  /** Paints a material's texture, if it has one. It tiles, and its first row is at a `v` of 0. */
  texture(material: number, pixelsPerCell = 32): Picture | undefined {
    const rgb = call(() => this.#tomb.texture(material, pixelsPerCell));
    return rgb && picture(Math.sqrt(rgb.length / 3), rgb);
  }

  /** The theme's colours for what is around the meshes. */
  sky(): Sky {
    return ask(() => this.#tomb.sky()) as Sky;
  }

  /** A player's way between two cells in which feet can stand. */
  path(from: Cell, to: Cell, options: PathOptions = {}): Path {
    return ask(() => this.#tomb.path(json({ ...checked("the options", options), from, to }))) as Path;
  }

  /** The faults that `tomb check` finds. A sound tomb has none. */
  audit(): Fault[] {
    return ask(() => this.#tomb.audit()) as Fault[];
  }

  /** A plan of each storey, from the top down. */
  floorPlans(): FloorPlan[] {
    const pictures: Picture[] = [];
    const plans = ask(() => this.#tomb.floor_plans(into(pictures))) as FloorPlan[];
    return plans.map((plan, number) => ({ ...plan, ...pictures[number] }));
  }

  /** What each colour of the floor plans means. */
  legend(): LegendEntry[] {
    return ask(() => this.#tomb.legend()) as LegendEntry[];
  }

  /** A small picture of the monument. An authored level has none. */
  thumbnail(): Picture | undefined {
    const pictures: Picture[] = [];
    call(() => {
      this.#tomb.monument(into(pictures));
    });
    return pictures[0];
  }

  /** A file with the same bytes as `tomb export` writes. */
  export(format: Format, options: ExportOptions = {}): Uint8Array<ArrayBuffer> {
    const { onProgress, ...rest } = checked("the options", options);
    const [pieces, thrown]: [Uint8Array[], unknown[]] = [[], []];
    const write = (view: Uint8Array) => pieces.push(view.slice());
    const progress = (done: number, total: number) => {
      // An exception must not pass through the wasm, which would never clean up.
      try {
        if (thrown.length === 0) onProgress?.(done, total);
      } catch (failure) {
        thrown.push(failure);
      }
    };
    call(() => {
      this.#tomb.export(json({ ...rest, format }), { write, progress });
    });
    if (thrown.length > 0) throw thrown[0];
    return joined(pieces);
  }
}

const plan = (seed: string, source: Source) => wasm.Tomb.plan(sourceOf(source), seed);

const into = (pictures: Picture[]) => ({
  picture: (width: number, rgb: Uint8Array) => pictures.push(picture(width, rgb)),
});

function picture(width: number, rgb: Uint8Array): Picture {
  const pixels = new Uint8ClampedArray((rgb.length / 3) * 4);
  for (let at = 0; at < pixels.length; at++) pixels[at] = at % 4 === 3 ? 255 : (rgb[at - (at >> 2)] ?? 0);
  return { width, height: rgb.length / 3 / width, pixels };
}

function quadIndices(quads: number): Uint32Array {
  const indices = new Uint32Array(6 * quads);
  for (let at = 0, first = 0; at < indices.length; at += 6, first += 4) {
    indices[at] = indices[at + 3] = first;
    indices[at + 1] = first + 1;
    indices[at + 2] = indices[at + 4] = first + 2;
    indices[at + 5] = first + 3;
  }
  return indices;
}

function joined(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}
