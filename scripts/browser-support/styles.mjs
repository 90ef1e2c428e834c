// Finds the features that a style sheet or a selector uses.

import { parse, walk } from "css-tree";
import { lookUp } from "./features.mjs";

/** Returns each use as `{ line, feature }`. The context is "stylesheet" or "selectorList". */
export function styleFeatures(text, context = "stylesheet") {
  const uses = [];
  const tree = parse(text, { context, positions: true, parseCustomProperty: true });
  walk(tree, function (node) {
    // A name such as -moz-range-thumb is meant for one browser, and the others ignore it.
    for (const feature of featuresOf(node, this).filter((each) => !each.includes(".-"))) {
      uses.push({ line: node.loc.start.line, feature });
    }
  });
  return uses;
}

function featuresOf(node, { declaration, rule, block, atrule }) {
  const isNested = rule && block?.loc.start.offset >= rule.block.loc.start.offset;
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(isNested ? [nesting] : [])];
    case "Rule":
      return isNested ? [nesting] : [];
    case "Raw":
      // The parser leaves unread a nested rule that does not begin with "&".
      return isNested && !declaration && node.value.includes("{") ? [nesting] : [];
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      return declaration ? [`css.properties.${declaration.property}.${node.name}`] : [];
    case "Function":
      return functionGroups.map((group) => `${group}.${node.name}`).concat(functionForms(node));
    case "Dimension":
      return [`css.types.length.${unitFamily(node.unit)}`];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "Feature":
      return [`css.at-rules.media.${node.name}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Condition":
      return atrule.name === "media" && isCompound(node) ? ["css.at-rules.media.or_syntax"] : [];
    default:
      return [];
  }
}

const nesting = "css.selectors.nesting";

// The data lists functions under the types that they yield.
const functionGroups = groupsUnder("css.types");

function groupsUnder(path) {
  const names = Object.keys(lookUp(path)).filter((name) => name !== "__compat");
  const isTop = path === "css.types";
  const types = isTop ? names.flatMap((name) => groupsUnder(`${path}.${name}`)) : [];
  return [path, ...types];
}

// A colour such as rgb(from …) is much newer than its function.
function functionForms({ name, children }) {
  return children.first?.name === "from" ? [`css.types.color.${name}.relative_syntax`] : [];
}

function unitFamily(unit) {
  if (unit.startsWith("cq")) {
    return "container_query_length_units";
  }
  const viewport = { dv: "dynamic", sv: "small", lv: "large" }[unit.slice(0, 2)];
  return viewport ? `viewport_percentage_units_${viewport}` : unit;
}

// Browsers learnt "or", "not" before a bracket, and brackets within brackets all at once.
function isCompound(condition) {
  const isNewer = ({ type, name }) => type === "Condition" || name === "or" || name === "not";
  return condition.children.some(isNewer);
}
