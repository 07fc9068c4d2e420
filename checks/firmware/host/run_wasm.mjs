// Runs the probe's WebAssembly build, with its input and output on the standard streams.

import { readFileSync, writeFileSync } from "node:fs";

const requests = readFileSync(0).values();
const replies = [];
const host = {
  getchar: () => requests.next().value ?? -1,
  putchar: (byte) => replies.push(byte),
  exit(status) {
    writeFileSync(1, Uint8Array.from(replies));
    process.exit(status);
  },
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
instance.exports.main(0, 0);
