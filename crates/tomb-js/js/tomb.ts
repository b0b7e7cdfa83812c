import { TombError } from "./error.js";
import { ask, call } from "./module.js";
import { pictureOf } from "./picture.js";
import { checked, json, seedText, sourceOf } from "./source.js";
import * as wasm from "./tomb_js.js";
import type { Catalogue } from "./types/catalogue.js";
import type { Box, Cell, Info } from "./types/info.js";
import type { ExportOptions, Format, PathOptions, Seed, Source } from "./types/options.js";
import type { Batch, Collider, Material, Mesh, Path, Picture, Place, Sky } from "./types/results.js";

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

  /** @internal */
  get raw(): wasm.Tomb {
    if (!this.#held) throw new TombError("this tomb has been freed");
    return this.#held;
  }

  /** Gives its memory back now. Otherwise that waits for the garbage collector. */
  free(): void {
    this.#held?.free();
    this.#held = undefined;
  }

  /** What `tomb info --json` prints. */
  info(): Info {
    return ask(() => this.raw.info()) as Info;
  }

  /** Its settings and rules. */
  catalogue(): Catalogue {
    return ask(() => this.raw.catalogue()) as Catalogue;
  }

  /** For each cell of a box, its place in `info().materials`. As in a `.npy`, z runs fastest, then y, then x. */
  blocks(box: Box): Uint16Array {
    return call(() => this.raw.blocks(json(checked("the box", box))));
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
        pieces.mesh(this.raw, number, { batch });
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
        pieces.collider(this.raw, number, { triangles });
      });
      yield* found;
    }
  }

  *#pieces(): Generator<[wasm.Pieces, number, Place], void> {
    const pieces = call(() => new wasm.Pieces(this.raw));
    try {
      const places = ask(() => pieces.places(this.raw)) as Place[];
      for (const [number, place] of places.entries()) yield [pieces, number, place];
    } finally {
      pieces.free();
    }
  }

  /** Every material that a batch may name. */
  materials(): Material[] {
    return ask(() => this.raw.materials()) as Material[];
  }

  /** Paints a material's texture, if it has one. It tiles, and its first row is at a `v` of 0. */
  texture(material: number, pixelsPerCell = 32): Picture | undefined {
    const rgb = call(() => this.raw.texture(material, pixelsPerCell));
    return rgb && pictureOf(Math.sqrt(rgb.length / 3), rgb);
  }

  /** The theme's colours for what is around the meshes. */
  sky(): Sky {
    return ask(() => this.raw.sky()) as Sky;
  }

  /** A player's way between two cells in which feet can stand. */
  path(from: Cell, to: Cell, options: PathOptions = {}): Path {
    return ask(() => this.raw.path(json({ ...checked("the options", options), from, to }))) as Path;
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
      this.raw.export(json({ ...rest, format }), { write, progress });
    });
    if (thrown.length > 0) throw thrown[0];
    return joined(pieces);
  }
}

const plan = (seed: string, source: Source) => wasm.Tomb.plan(sourceOf(source), seed);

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
