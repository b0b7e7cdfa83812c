// The things that a diorama is made of.

import * as THREE from "three";

import { make } from "../dom.js";
import type { Mark } from "../marks.js";
import type { Picture, Sky } from "../tomb-js/index.js";
import type { Model } from "../worker/model.js";

/** Metres to the sky, and to the end of the plain. */
const FAR = 12_000;

function textureOf({ pixels, width, height }: Picture): THREE.Texture {
  const texture = new THREE.DataTexture(pixels, width, height);
  return Object.assign(texture, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true });
}

export function meshOf({ material, texture, positions, colours, uvs, indices }: Model["parts"][number]) {
  const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
  geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
  geometry.setAttribute("color", new THREE.BufferAttribute(colours, 3));
  if (texture) geometry.setAttribute("uv", new THREE.BufferAttribute(uvs, 2));
  // To work it out would take a pass over every vertex, on the page's thread.
  geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), FAR);

  const map = texture ? textureOf(texture) : null;
  map?.setValues({ wrapS: THREE.RepeatWrapping, wrapT: THREE.RepeatWrapping, generateMipmaps: true });
  map?.setValues({ minFilter: THREE.LinearMipmapLinearFilter, magFilter: THREE.LinearFilter });
  const look = new THREE.MeshLambertMaterial({ map, vertexColors: true, flatShading: true, opacity: material.opacity });
  const isClear = material.opacity < 1;
  look.setValues({ transparent: isClear, depthWrite: !isClear, forceSinglePass: true });
  look.setValues({
    color: new THREE.Color(...material.colour),
    side: material.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
  });
  return Object.assign(new THREE.Mesh(geometry, look), { castShadow: !isClear, receiveShadow: true });
}

export function skyOf({ zenith, middle, horizon }: Sky): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(FAR, 24, 96);
  const [heights, colours] = [geometry.getAttribute("position"), [] as number[]];
  for (let vertex = 0; vertex < heights.count; vertex++) {
    const up = heights.getY(vertex) / FAR;
    const low = new THREE.Color(horizon).lerp(new THREE.Color(middle), THREE.MathUtils.smoothstep(up, -0.01, 0.08));
    colours.push(...low.lerp(new THREE.Color(zenith), THREE.MathUtils.smoothstep(up, 0.02, 0.28)).toArray());
  }
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours, 3));
  const look = { vertexColors: true, side: THREE.BackSide, fog: false, dithering: true };
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(look));
}

/** Level ground out to the horizon, with a hole for the land. */
export function plainOf({ ground }: Sky, land: THREE.Box3 | undefined): THREE.Mesh {
  const corners = (min: THREE.Vector3Like, max: THREE.Vector3Like) =>
    [
      [min.x, min.z],
      [max.x, min.z],
      [max.x, max.z],
      [min.x, max.z],
    ].map(([x = 0, z = 0]) => new THREE.Vector2(x, -z));
  const shape = new THREE.Shape(corners({ x: -FAR, y: 0, z: -FAR }, { x: FAR, y: 0, z: FAR }));
  if (land) shape.holes.push(new THREE.Path(corners(land.min, land.max)));
  const geometry = new THREE.ShapeGeometry(shape).rotateX(-Math.PI / 2).translate(0, -0.05, 0);
  const color = new THREE.Color(ground).multiplyScalar(0.9);
  return Object.assign(new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color })), { receiveShadow: true });
}

export function lidOf(picture: Picture, { min, max }: THREE.Box3, top: number): THREE.Mesh {
  // Turned so that the picture's first row is in the north, which leaves its back up.
  const geometry = new THREE.PlaneGeometry(max.x - min.x, max.z - min.z).rotateX(Math.PI / 2);
  geometry.translate((min.x + max.x) / 2, top, (min.z + max.z) / 2);
  const look = new THREE.MeshBasicMaterial({ map: textureOf(picture), alphaTest: 0.5, side: THREE.DoubleSide });
  return Object.assign(new THREE.Mesh(geometry, look), { castShadow: true });
}

/** The sides of the earth under a cut. The tomb has no faces toward it. */
export function plinthOf({ min, max }: THREE.Box3, top: number): THREE.Mesh {
  const geometry = new THREE.CylinderGeometry(Math.SQRT1_2, Math.SQRT1_2, 1, 4, 1, true, Math.PI / 4);
  geometry.scale(max.x - min.x + 0.1, top - min.y, max.z - min.z + 0.1);
  geometry.translate((min.x + max.x) / 2, (top + min.y) / 2, (min.z + max.z) / 2);
  const rows = ["#2a211d", "#0d0a0b"].flatMap((colour) => Array<number[]>(5).fill(new THREE.Color(colour).toArray()));
  geometry.setAttribute("color", new THREE.Float32BufferAttribute(rows.flat(), 3));
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ vertexColors: true }));
}

/** As on the floor plans. */
export function pinOf({ label, colour, isGate }: Mark): THREE.Sprite {
  const canvas = make("canvas", { width: 48, height: 48 });
  const pen = canvas.getContext("2d");
  if (pen) {
    Object.assign(pen, { fillStyle: colour, lineWidth: 4, font: "bold 28px system-ui", textAlign: "center" });
    pen.roundRect(3, 3, 42, 42, isGate ? 3 : 21);
    pen.fill();
    pen.stroke();
    pen.fillStyle = "black";
    pen.fillText(label, 24, 34);
  }
  const map = Object.assign(new THREE.CanvasTexture(canvas), { colorSpace: THREE.SRGBColorSpace });
  const pin = new THREE.Sprite(new THREE.SpriteMaterial({ map, sizeAttenuation: false, depthTest: false, fog: false }));
  return Object.assign(pin, { renderOrder: 1 });
}
