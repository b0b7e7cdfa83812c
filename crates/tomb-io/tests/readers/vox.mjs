// Prints, as JSON, the objects that three.js finds in the .vox on standard input. Y is up.
import { buffer } from 'node:stream/consumers';
import { Box3 } from 'three';
import { VOXLoader } from 'three/addons/loaders/VOXLoader.js';

const { chunks, scene } = new VOXLoader().parse(new Uint8Array(await buffer(process.stdin)).buffer);
const objects = scene.children.map((mesh, n) => {
  const { size, data } = chunks[n];
  // The box around the triangles that three.js made shows that the cells are placed as it places them.
  const { min, max } = new Box3().setFromObject(mesh, true);
  const { x, y, z } = mesh.position;
  return {
    size: [size.x, size.y, size.z],
    firstCell: [x - size.x / 2, y - size.z / 2, z + size.y / 2 - 1],
    box: [min.toArray(), max.toArray()],
    voxels: Buffer.from(data).toString('hex'),
  };
});
console.log(JSON.stringify({ objects, palette: chunks[0].palette }));
