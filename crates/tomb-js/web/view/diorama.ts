// A tomb as a three.js scene, which can be cut open at any storey.

import * as THREE from "three";

import type { Mark } from "../marks.js";
import type { Box, Cell } from "../tomb-js/index.js";
import type { Model } from "../worker/model.js";
import { lidOf, meshOf, pinOf, plainOf, plinthOf, skyOf } from "./objects.js";

/** The baked light has no sun's shadow, so some of it is given up for a sun that casts one. */
const LIGHT = { ambient: 0.62 * Math.PI, sun: 0.95 * Math.PI, within: 1.9 * Math.PI };
/** Radians from straight before the door to where the camera starts. */
const ASIDE = 0.42;
/** The river and the vault lie behind the burial chamber, and are no larger in a large tomb. */
const DEPTHS = { behind: 22, radius: 52 };
const DARK = new THREE.Color("#0d0a0b");
/** Pixels across a gate's label, times the height that a sprite of 1 has on the screen. */
const PIN = 15;

export class Diorama {
  readonly scene = new THREE.Scene();
  readonly #bounds: THREE.Box3;
  readonly #meshes: THREE.Mesh<THREE.BufferGeometry, THREE.Material>[];
  readonly #outdoors = new THREE.Group();
  readonly #atCut = new THREE.Group();
  readonly #ambient = new THREE.AmbientLight();
  readonly #sun: THREE.DirectionalLight;
  readonly #fog: THREE.Fog;
  #haze = 0;

  constructor(
    private readonly model: Model,
    private readonly marks: Mark[],
  ) {
    this.#bounds = this.#box(model.bounds);
    this.#meshes = model.parts.map(meshOf);
    this.#outdoors.add(skyOf(model.sky), plainOf(model.sky, model.land && this.#box(model.land).expandByScalar(-1)));
    this.scene.fog = this.#fog = new THREE.Fog(model.sky.horizon);
    this.scene.background = DARK;

    const reach = 1.1 * this.#bounds.getSize(new THREE.Vector3()).length();
    this.#sun = new THREE.DirectionalLight(model.sky.sun);
    this.#sun.position.fromArray(model.sky.toSun).multiplyScalar(2 * reach);
    this.#sun.castShadow = true;
    Object.assign(this.#sun.shadow, { normalBias: reach / 700, bias: -0.0004 }).mapSize.setScalar(2048);
    Object.assign(this.#sun.shadow.camera, {
      left: -reach,
      right: reach,
      top: reach / 2,
      bottom: -reach / 2,
      far: 4 * reach,
    });
    this.scene.add(...this.#meshes, this.#outdoors, this.#atCut, this.#ambient, this.#sun);
  }

  /** Returns what the camera is to look at, and from which bearing. */
  cut(storey: number): { centre: THREE.Vector3; radius: number; bearing: number } {
    const [cut, { min, max }] = [this.model.cuts[storey], this.#bounds];
    // Just under the layer's top, so that faces which lie in it go too.
    const top = cut ? cut.top - this.model.origin[1] - 0.02 : max.y + 1;
    const isBuried = top < 0;

    // Above ground only the tomb is cut. Below it, all around the tomb goes too.
    const side = isBuried ? 1 : -1;
    const plane = (x: number, z: number, at: number) =>
      new THREE.Plane(new THREE.Vector3(side * x, 0, side * z), side * at);
    const sides = [plane(1, 0, -min.x), plane(-1, 0, max.x), plane(0, 1, -min.z), plane(0, -1, max.z)];
    const clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, -1, 0), top), ...sides];
    for (const { material } of this.#meshes) {
      Object.assign(material, { clippingPlanes, clipIntersection: !isBuried, clipShadows: true });
    }
    this.#outdoors.visible = !isBuried;
    this.#ambient.intensity = isBuried ? LIGHT.within : cut ? Math.PI : LIGHT.ambient;
    this.#sun.intensity = isBuried ? 0 : cut ? LIGHT.sun / 3 : LIGHT.sun;
    this.#haze = isBuried ? 1e6 : 7 * (max.x - min.x);

    release(this.#atCut);
    this.#atCut.clear();
    if (cut) this.#atCut.add(lidOf(cut.lid, this.#bounds, top));
    if (isBuried) this.#atCut.add(plinthOf(this.#bounds, top));
    for (const mark of this.marks.filter((it) => it.storey === storey)) {
      const pin = pinOf(mark);
      pin.position.copy(this.#point(mark.at)).setY(top + 0.5);
      this.#atCut.add(pin);
    }

    const width = Math.min(max.x - min.x, max.z - min.z);
    const bearing = Math.atan2(this.model.front[0], this.model.front[2]) + ASIDE;
    if (!cut)
      return { centre: new THREE.Vector3(0, 0.36 * max.y, 0), radius: Math.max(0.7 * width, 0.74 * max.y), bearing };
    const { isDepths } = cut;
    const centre = new THREE.Vector3(...this.model.front).multiplyScalar(isDepths ? -DEPTHS.behind : 0);
    const radius = isDepths ? DEPTHS.radius : 0.66 * width;
    return { centre: centre.setY(top - 0.2 * radius), radius, bearing };
  }

  /** Keeps the haze behind the tomb, and the labels at one size in a view so many pixels high. */
  seeFrom(distance: number, height: number): void {
    [this.#fog.near, this.#fog.far] = [distance + 0.1 * this.#haze, distance + this.#haze];
    for (const pin of this.#atCut.children) if (pin instanceof THREE.Sprite) pin.scale.setScalar(PIN / height);
  }

  dispose(): void {
    release(this.scene);
    this.#sun.dispose();
  }

  #point(cell: Cell): THREE.Vector3 {
    return new THREE.Vector3(...cell).sub(new THREE.Vector3(...this.model.origin));
  }

  #box({ min, max }: Box): THREE.Box3 {
    return new THREE.Box3(this.#point(min), this.#point(max));
  }
}

/** Frees what the GPU holds of all in a group. */
function release(group: THREE.Object3D): void {
  group.traverse((object) => {
    const { geometry, material } = object as Partial<THREE.Mesh<THREE.BufferGeometry, THREE.MeshBasicMaterial>>;
    for (const held of [geometry, material, material?.map]) held?.dispose();
  });
}
