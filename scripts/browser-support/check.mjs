// Fails if the styles, templates or scripts in a folder use something that one of the browsers in
// package.json lacks. See "Supported browsers" in docs/web.md.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { lacking } from "./features.mjs";
import { scriptFeatures } from "./scripts.mjs";
import { styleFeatures } from "./styles.mjs";
import { templateFeatures } from "./templates.mjs";

const folder = process.argv[2];
const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const ending = (suffix) => files.filter((file) => file.endsWith(suffix)).sort();

function usesIn(suffix, findFeatures) {
  return ending(suffix).flatMap((file) =>
    findFeatures(readFileSync(file, "utf8")).map((use) => ({ file, ...use })),
  );
}

const uses = [
  ...usesIn(".css", styleFeatures),
  ...usesIn(".html", templateFeatures),
  ...scriptFeatures(ending(".ts")),
];

const faults = new Set();
for (const { file, line, feature } of uses) {
  const browsers = lacking(feature);
  if (browsers.length > 0) {
    faults.add(`${file}:${line}: ${feature} is missing from ${browsers.join(", ")}`);
  }
}
if (faults.size > 0) {
  console.error([...faults].join("\n"));
  console.error('Use something older, or see "Supported browsers" in docs/web.md.');
  process.exitCode = 1;
}
