import * as THREE from "three";
import { init, Tomb } from "tomb-js";

await init();
const tomb = new Tomb("Khufu", { preset: "tiny" });
const scene = new THREE.Scene();
scene.background = new THREE.Color(tomb.sky().middle);

// The light is baked into the vertex colours, so the materials need none.
const materials = tomb.materials().map(({ colour, opacity, doubleSided }, index) => {
  const picture = tomb.texture(index, 16);
  const map = picture ? new THREE.DataTexture(picture.pixels, picture.width, picture.height) : null;
  if (map) {
    map.wrapS = map.wrapT = THREE.RepeatWrapping;
    map.colorSpace = THREE.SRGBColorSpace;
    map.minFilter = THREE.LinearMipmapLinearFilter;
    map.generateMipmaps = map.needsUpdate = true;
  }
  const [color, side] = [new THREE.Color(...colour), doubleSided ? THREE.DoubleSide : THREE.FrontSide];
  return new THREE.MeshBasicMaterial({ color, map, side, opacity, transparent: opacity < 1, vertexColors: true });
});

for (const { origin, turn, batches } of tomb.meshes()) {
  for (const { material, positions, uvs, colours, indices } of batches) {
    const geometry = new THREE.BufferGeometry().setIndex(new THREE.BufferAttribute(indices, 1));
    geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
    geometry.setAttribute("color", new THREE.BufferAttribute(colours, 3));
    if (uvs.length > 0) geometry.setAttribute("uv", new THREE.BufferAttribute(uvs, 2));
    const mesh = new THREE.Mesh(geometry, materials[material]).rotateY(turn);
    mesh.position.set(...origin);
    scene.add(mesh);
  }
}
tomb.free();

// All under the base is hidden, as it would be by your ground.
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 1, 0), 0.5)];
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight, 1, 1000);
renderer.setAnimationLoop((time) => {
  camera.position.setFromCylindricalCoords(110, time / 8000, 45);
  camera.lookAt(0, 14, 0);
  renderer.render(scene, camera);
});
