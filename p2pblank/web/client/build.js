// Bundles the page into ../static, with the licence of every package that went into it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const { metafile } = await build({
  entryPoints: { page: "src/main.tsx", index: "src/index.html", icon: "src/icon.svg" },
  loader: { ".html": "copy", ".svg": "copy", ".woff": "file" },
  outdir: "../static",
  bundle: true,
  minify: true,
  target: ["safari15", "chrome96", "firefox100"],
  legalComments: "none",
  metafile: true,
  logLevel: "warning",
});

const folderOf = (input) => input.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [];
const folders = [...new Set(Object.keys(metafile.inputs).flatMap(folderOf))].sort();

function licenceOf(folder) {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} comes with no licence, so it cannot be shipped.`);
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8")}`;
}

writeFileSync("../static/licences.txt", folders.map(licenceOf).join("\n\n"));
