// Converts models to glTF in each way that moter can, and runs the Khronos validator on the results.
// It is optional, since it needs Node.js:
//
//     npm install --prefix /tmp/peers gltf-validator
//     NODE_PATH=/tmp/peers/node_modules node tests/peers/validate_gltf.js build/moter [MODEL...]
//
// With no MODEL it takes the MoTer scene. An error or a warning from the validator fails the run.
'use strict';

const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const validator = require('gltf-validator');

const SCENE = path.join(__dirname, '../../assets/scene/MoTer3D.MESH3DANIMX');
const WAYS = [['plain.glb'], ['small.gltf', '--quantize'], ['pose.glb', '--frame', '0']];
const WARNING = 1;

async function faultsOf(moter, model, [name, ...options]) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'moter-'));
  const read = (uri) => new Uint8Array(fs.readFileSync(path.join(folder, decodeURIComponent(uri))));
  try {
    execFileSync(moter, ['convert', model, path.join(folder, name), ...options], { stdio: 'pipe' });
    const report = await validator.validateBytes(read(name), {
      externalResourceFunction: async (uri) => read(uri),
    });
    return report.issues.messages
      .filter((issue) => issue.severity <= WARNING)
      .map((issue) => `${issue.pointer}: ${issue.message}`);
  } catch (failure) {
    return [String(failure.stderr ?? failure).trim()];
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

async function main([moter, ...models]) {
  if (!moter) {
    console.error('usage: node validate_gltf.js MOTER [MODEL...]');
    return 2;
  }
  let valid = 0;
  let faulty = 0;
  for (const model of models.length ? models : [SCENE]) {
    for (const way of WAYS) {
      const faults = await faultsOf(moter, model, way);
      faults.forEach((fault) => console.log(`${model} as ${way.join(' ')}: ${fault}`));
      faults.length ? faulty++ : valid++;
    }
  }
  console.log(`${valid} valid, ${faulty} faulty`);
  return faulty ? 1 : 0;
}

main(process.argv.slice(2)).then((status) => (process.exitCode = status));
