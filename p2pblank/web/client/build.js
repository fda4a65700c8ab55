// Bundles the page into ../static, with the licence of every package that went into it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const common = {
  bundle: true,
  minify: true,
  target: ["safari15", "chrome96", "firefox100"],
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
};
const page = await build({
  ...common,
  entryPoints: { page: "src/main.tsx", index: "src/index.html", icon: "src/icon.svg" },
  loader: { ".html": "copy", ".svg": "copy", ".woff": "file" },
  outdir: "../static",
});
// scripts/build_runtime.py packs it with the rest of the runtime.
const worker = await build({
  ...common,
  entryPoints: ["src/worker/main.ts"],
  outfile: "node_modules/.cache/worker.js",
  format: "esm",
  external: ["node:*", "crypto", "ws"],
  alias: {
    "automerge-wasm":
      "./node_modules/@automerge/automerge/dist/mjs/wasm_bindgen_output/web/automerge_wasm.js",
  },
});
const inputs = Object.keys({ ...page.metafile.inputs, ...worker.metafile.inputs });

const folderOf = (input) => input.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
const folders = [...new Set(inputs.flatMap(folderOf))].sort();

// Its package has no licence file.
const PYODIDE = `Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/), and its
source is at https://github.com/pyodide/pyodide. It holds CPython, copyright the Python Software
Foundation, under the PSF License 2 (https://docs.python.org/3/license.html). Both are unchanged,
but for being compiled and packed.`;

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  if (name === "pyodide") return `${name} ${version}\n\n${PYODIDE}`;
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} comes with no licence, so it cannot be shipped.`);
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
}

writeFileSync("../static/licences.txt", folders.map(licenceOf).join("\n\n"));
