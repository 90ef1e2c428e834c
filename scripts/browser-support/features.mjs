// Which of the supported browsers lack a feature, according to MDN's compatibility data. A feature
// is named by its path in that data, such as "css.selectors.has".

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { exempt } from "./exceptions.mjs";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const manifest = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));

const browsers = manifest.browserslist.map((query) => {
  const [name, version] = query.split(" >= ");
  const id = name === "ios_saf" ? "safari_ios" : name;
  return { id, version, label: `${data.browsers[id].name} ${version}` };
});

/** Returns the data's entry for a feature, whose keys are its sub-features, if there is one. */
export function lookUp(feature) {
  const child = (entry, key) => (entry && Object.hasOwn(entry, key) ? entry[key] : undefined);
  return feature.split(".").reduce(child, data);
}

/** Returns the browsers that lack a feature. They all have one that the data does not list. */
export function lacking(feature) {
  const support = lookUp(feature)?.__compat?.support;
  if (!support || isWithin(feature, exempt)) {
    return [];
  }
  const hasFeature = ({ id, version }) =>
    [support[id]].flat().some((statement) => covers(statement, version));
  return browsers.filter((browser) => !hasFeature(browser)).map(({ label }) => label);
}

function isWithin(feature, list) {
  return list.some((listed) => feature === listed || feature.startsWith(`${listed}.`));
}

function covers(statement, version) {
  if (statement.flags || statement.alternative_name || statement.prefix) {
    return false;
  }
  const reached = (release) => typeof release === "string" && isAtMost(release, version);
  return reached(statement.version_added) && !reached(statement.version_removed);
}

// A release may also be "≤37" or "preview", which sorts after every number.
function isAtMost(release, version) {
  return release.replace("≤", "").localeCompare(version, "en", { numeric: true }) <= 0;
}
