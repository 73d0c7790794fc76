// Prints the report of the long runs, from a module that imports nothing.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const address = instance.exports.start();
if (!address) process.exit(1);
const bytes = new Uint8Array(instance.exports.memory.buffer, address);
process.stdout.write(bytes.subarray(0, bytes.indexOf(10) + 1));
