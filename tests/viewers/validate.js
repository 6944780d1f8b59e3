// Prints each error and warning that the Khronos validator finds in the files named.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const WARNING = 1;

for (const path of process.argv.slice(2)) {
  const report = await validator.validateBytes(new Uint8Array(readFileSync(path)));
  for (const { severity, code, message, pointer } of report.issues.messages) {
    if (severity <= WARNING) console.log(`${path}: ${code} at ${pointer}: ${message}`);
  }
}
