// Prints, as JSON, what Khronos's validator says of the .glb on standard input, and what three.js
// makes of it. Points and directions are in world space.
import { buffer } from 'node:stream/consumers';
import validator from 'gltf-validator';
import { Box3, Texture, Vector3 } from 'three';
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
function describeMaterial({ name, color, emissive, opacity, transparent, alphaTest, map, emissiveMap }) {
  const [picture, glowPicture] = [map?.name, emissiveMap?.name];
  materials[name] = { colour: color.getHex(), glow: emissive.toArray(), opacity, transparent, alphaTest, picture, glowPicture };
  return name;
}

// For each corner of each triangle: its position, then its normal and texture coordinates if it has any.
function corners(mesh) {
  const { index, attributes: { position, normal, uv } } = mesh.geometry;
  return Array.from(index.array, (n) => [
    ...mesh.localToWorld(new Vector3().fromBufferAttribute(position, n)),
    ...(normal ? [...new Vector3().fromBufferAttribute(normal, n), uv.getX(n), uv.getY(n)] : []),
  ]);
}

const isNode = (object) => 'name' in object.userData;
function describe(node) {
  const meshes = [node, ...node.children.filter((child) => !isNode(child))].filter((it) => it.isMesh);
  const isModel = meshes.some((mesh) => mesh.geometry.attributes.color);
  const box = isModel && new Box3().setFromObject(node, true);
  return {
    name: node.name,
    extras: node.userData,
    at: node.getWorldPosition(new Vector3()).toArray(),
    front: node.getWorldDirection(new Vector3()).toArray(),
    light: node.isPointLight && { range: node.distance, intensity: node.intensity, colour: node.color.toArray() },
    box: box && [box.min.toArray(), box.max.toArray()],
    surfaces: isModel ? [] : meshes.map((mesh) => ({ material: describeMaterial(mesh.material), corners: corners(mesh) })),
    children: node.children.filter(isNode).map(describe),
  };
}

console.log(JSON.stringify({ issues: issues.messages, root: describe(root), materials, pictures }));
