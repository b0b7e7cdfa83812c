// The camera and the renderer. A frame is drawn only when something has changed.

import * as THREE from "three";
import { OrbitControls } from "three/OrbitControls.js";

import type { Mark } from "../marks.js";
import type { Model } from "../worker/model.js";
import { Diorama } from "./diorama.js";

/** Of one key press, in radians, as a factor, and in pixels. */
const [TURN, ZOOM, PAN] = [0.13, 0.87, 30];
/** Radians from straight down, at which the monument and a floor are first seen. */
const [FROM_OUTSIDE, FROM_ABOVE] = [1.41, 0.66];

export class Viewer {
  readonly #renderer: THREE.WebGLRenderer;
  readonly #camera = new THREE.PerspectiveCamera(38, 1, 1, 20_000);
  readonly #controls: OrbitControls;
  #diorama: Diorama | undefined;
  /** What the camera was last fitted to. While that stays, so does the way that someone has turned it. */
  #framed = { radius: 0, isCut: false, bearing: NaN };
  #isDue = false;

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext) {
    this.#renderer = new THREE.WebGLRenderer({ canvas, context });
    this.#renderer.localClippingEnabled = true;
    Object.assign(this.#renderer.shadowMap, { enabled: true, autoUpdate: false });
    this.#controls = new OrbitControls(this.#camera, canvas);
    Object.assign(this.#controls, { maxPolarAngle: Math.PI / 2 - 0.02, minDistance: 6, screenSpacePanning: false });

    const redraw = () => {
      this.#redraw();
    };
    this.#controls.addEventListener("change", redraw);
    new ResizeObserver(redraw).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => {
      this.#renderer.shadowMap.needsUpdate = true;
      redraw();
    });
    canvas.addEventListener("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#press(event)) event.preventDefault();
    });
  }

  show(model: Model, marks: Mark[]): void {
    this.#diorama?.dispose();
    this.#diorama = new Diorama(model, marks);
  }

  /** Takes away all over a storey, or nothing for -1. */
  cut(storey: number): void {
    if (!this.#diorama) return;
    const { centre, radius, bearing } = this.#diorama.cut(storey);
    const [old, isCut, { target }] = [this.#framed, storey >= 0, this.#controls];
    const eye = new THREE.Spherical().setFromVector3(this.#camera.position.clone().sub(target));
    if (bearing !== old.bearing) eye.theta = bearing;
    if (isCut !== old.isCut || radius !== old.radius) {
      const { clientWidth, clientHeight } = this.#renderer.domElement;
      eye.radius = (3 * radius) / Math.min(1, clientWidth / clientHeight || 1);
      eye.phi = isCut ? FROM_ABOVE : FROM_OUTSIDE;
    }
    this.#framed = { radius, isCut, bearing };
    this.#controls.maxDistance = 9 * radius;
    this.#camera.position.setFromSpherical(eye).add(target.copy(centre));
    this.#controls.update();
    this.#renderer.shadowMap.needsUpdate = true;
    this.#redraw();
  }

  #press({ key, shiftKey }: KeyboardEvent): boolean {
    const [right, up] = [
      +(key === "ArrowRight") - +(key === "ArrowLeft"),
      +(key === "ArrowUp") - +(key === "ArrowDown"),
    ];
    if (key === "+" || key === "=") this.#controls.dollyIn(ZOOM);
    else if (key === "-") this.#controls.dollyOut(ZOOM);
    else if (!right && !up) return false;
    else if (shiftKey) this.#controls.pan(-right * PAN, up * PAN);
    else if (right) this.#controls.rotateLeft(-right * TURN);
    else this.#controls.rotateUp(up * TURN);
    return true;
  }

  #redraw(): void {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      const { clientWidth, clientHeight } = this.#renderer.domElement;
      if (!this.#diorama || clientWidth === 0) return;
      const distance = this.#controls.getDistance();
      Object.assign(this.#camera, { aspect: clientWidth / clientHeight, near: distance / 20 });
      this.#camera.updateProjectionMatrix();
      const [size, ratio] = [this.#renderer.getSize(new THREE.Vector2()), Math.min(devicePixelRatio, 2)];
      if (size.x !== clientWidth || size.y !== clientHeight || this.#renderer.getPixelRatio() !== ratio) {
        this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, ratio);
      }
      this.#diorama.seeFrom(distance, clientHeight);
      this.#renderer.render(this.#diorama.scene, this.#camera);
    });
  }
}
