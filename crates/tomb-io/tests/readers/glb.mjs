// Prints, as JSON, what Khronos's validator says of the .glb on standard input, and what three.js
// makes of it. Points and directions are in world space.
import { buffer } from 'node:stream/consumers';
import validator from 'gltf-validator';
import {  Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const bytes = new Uint8Array(await buffer(process.stdin));
const { issues } = await validator.validateBytes(bytes, { maxIssues: 20 });

// Without a browser nothing decodes a picture, so each is passed on as it is.
const pictures = {};
const loader = new GLTFLoader().register((parser) => ({
  name: 'undecoded pictures',
  async loadTexture(index) {
    const image = parser.json.images[parser.json.textures[index].source];
    pictures[index] = Buffer.from(await parser.getDependency('bufferView', image.bufferView)).toString('hex');
    return Object.assign(new Texture(), { name: `${index}` });
  },
}));
const [root] = (await loader.parseAsync(bytes.buffer, '')).scene.children;
root.updateMatrixWorld();

const materials = {};
function describeMaterial({ name, color, emissive, opacity, transparent, alphaTest, map, emissiveMap, isMeshBasicMaterial }) {
  const [picture, glowPicture] = [map?.name, emissiveMap?.name];
  materials[name] = { colour: color.getHex(), glow: emissive?.toArray(), unlit: isMeshBasicMaterial === true, opacity, transparent, alphaTest, picture, glowPicture };
  return name;
}

// Sums over the corners of all triangles, which any wrong vertex, index or transform would change.
function sums(mesh) {
  const { index, attributes: { position, normal, uv, color } } = mesh.geometry;
  const total = { count: index.count, position: [0, 0, 0], area: [0, 0, 0], normal: [0, 0, 0], uv: [0, 0], color: [0, 0, 0] };
  const add = (name, values) => values.forEach((value, axis) => { total[name][axis] += value; });
  for (let first = 0; first < index.count; first += 3) {
    const corners = [0, 1, 2].map((n) => index.getX(first + n));
    const [a, b, c] = corners.map((n) => mesh.localToWorld(new Vector3().fromBufferAttribute(position, n)));
    for (const point of [a, b, c]) add('position', point.toArray());
    add('area', b.sub(a).cross(c.sub(a)).toArray());
    for (const [name, attribute] of Object.entries({ normal, uv, color })) {
      for (const n of attribute ? corners : []) add(name, total[name].map((_, axis) => attribute.getComponent(n, axis)));
    }
  }
  // A model's few colours, each as its place in the palette, with the corners that have it.
  total.places = {};
  for (const n of mesh.material.name.startsWith('model ') ? index.array : []) {
    const place = `${uv.getX(n)},${uv.getY(n)}`;
    total.places[place] = (total.places[place] ?? 0) + 1;
  }
  return total;
}

const isNode = (object) => 'name' in object.userData;
function describe(node) {
  const meshes = [node, ...node.children.filter((child) => !isNode(child))].filter((it) => it.isMesh);
  
  return {
    name: node.name,
    extras: node.userData,
    at: node.getWorldPosition(new Vector3()).toArray(),
    front: node.getWorldDirection(new Vector3()).toArray(),
    light: node.isPointLight && { range: node.distance, intensity: node.intensity, colour: node.color.toArray() },
    surfaces: meshes.map((mesh) => ({ material: describeMaterial(mesh.material), sums: sums(mesh) })),
    children: node.children.filter(isNode).map(describe),
  };
}

console.log(JSON.stringify({ issues: issues.messages, root: describe(root), materials, pictures }));
