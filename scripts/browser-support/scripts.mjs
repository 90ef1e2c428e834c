// Finds the browser's APIs that scripts use. It goes by types, since a name such as `size` is old
// on one object and new on another. Syntax is left to the bundler, which rewrites or refuses it.

import { dirname, resolve } from "node:path";
import ts from "typescript";
import { lookUp } from "./features.mjs";
import { styleFeatures } from "./styles.mjs";
import { elementFeatures } from "./templates.mjs";

const takesSelector = [
  "find",
  "findAll",
  "querySelector",
  "querySelectorAll",
  "closest",
  "matches",
];

/** Returns each use in the files as `{ file, line, feature }`. */
export function scriptFeatures(files) {
  // The service worker has a configuration of its own, with other globals than a page's.
  const configOf = (file) => ts.findConfigFile(resolve(dirname(file)), ts.sys.fileExists);
  return [...new Set(files.map(configOf))].flatMap((config) => {
    const governed = files.filter((file) => configOf(file) === config);
    return featuresUnder(config, governed);
  });
}

function featuresUnder(config, files) {
  const { options } = ts.getParsedCommandLineOfConfigFile(config, {}, ts.sys);
  const program = ts.createProgram(files, options);
  const finder = new Finder(program);
  const uses = [];
  for (const file of files) {
    const source = program.getSourceFile(file);
    const visit = (node) => {
      if (ts.isTypeNode(node) && !ts.isExpressionWithTypeArguments(node)) {
        return;
      }
      for (const feature of finder.featuresOf(node)) {
        const line = source.getLineAndCharacterOfPosition((node.name ?? node).getStart()).line + 1;
        uses.push({ file, line, feature });
      }
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  return uses;
}

class Finder {
  #program;
  #checker;

  constructor(program) {
    this.#program = program;
    this.#checker = program.getTypeChecker();
  }

  featuresOf(node) {
    if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      return this.#member(node.parent, (node.propertyName ?? node.name).getText());
    }
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      return [...this.#options(node), ...this.#namedInStrings(node)];
    }
    return this.#named(node);
  }

  /** The feature that a global, or a member of an object, stands for. */
  #named(node) {
    if (ts.isPropertyAccessExpression(node)) {
      return this.#member(node.expression, node.name.text);
    }
    const isGlobal = ts.isIdentifier(node) && node.parent.name !== node;
    if (isGlobal && this.#isBuiltIn(this.#checker.getSymbolAtLocation(node))) {
      return firstListed(globalFeatures(node.text));
    }
    return [];
  }

  #member(object, name) {
    const type = this.#checker.getTypeAtLocation(object).getNonNullableType();
    return (type.isUnion() ? type.types : [type]).flatMap((each) => {
      const apparent = this.#checker.getApparentType(each);
      const property = apparent.getProperty(name);
      if (property && !this.#isBuiltIn(property)) {
        return [];
      }
      const owners = this.#typeNames(apparent);
      const statics = `api.${object.getText()}.${name}_static`;
      const members = owners.flatMap((owner) => memberFeatures(owner, name));
      return firstListed([statics, ...members]);
    });
  }

  /** The names of a type and all that it extends. The data lists a member under one of them. */
  #typeNames(type) {
    if (type.isIntersection()) {
      return type.types.flatMap((part) => this.#typeNames(part));
    }
    const declared = type.target ?? type;
    const bases = (declared.getBaseTypes() ?? []).flatMap((base) => this.#typeNames(base));
    if (!this.#isBuiltIn(declared.symbol)) {
      return bases;
    }
    const isOfIntl = declared.symbol.parent?.name === "Intl";
    return [`${isOfIntl ? "Intl." : ""}${declared.symbol.name}`, ...bases];
  }

  /** The options of a call, such as `focusVisible` in `focus({ focusVisible: true })`. */
  #options(call) {
    const options = (call.arguments ?? []).flatMap(propertyNames);
    return this.#named(call.expression).flatMap((callee) => {
      const method = ts.isNewExpression(call) ? `${callee}.${callee.split(".").at(-1)}` : callee;
      return options.map((option) => `${method}.options_${option}_parameter`);
    });
  }

  /** The events, selectors and elements that a call names in its first argument. */
  #namedInStrings({ expression, arguments: [first, second] = [] }) {
    if (!first || !ts.isStringLiteralLike(first)) {
      return [];
    }
    const callee = (expression.name ?? expression).getText();
    const event = `${first.text}_event`;
    if (callee === "addEventListener") {
      const target = expression.expression;
      return target ? this.#member(target, event) : [`api.Window.${event}`];
    }
    if (takesSelector.includes(callee)) {
      return styleFeatures(first.text, "selectorList").map(({ feature }) => feature);
    }
    if (callee === "html" || callee === "createElement") {
      const attributes = propertyNames(second).map((name) => ({ name, value: "" }));
      return elementFeatures(first.text, attributes);
    }
    return [];
  }

  #isBuiltIn(symbol) {
    const source = symbol?.declarations?.[0]?.getSourceFile();
    return source !== undefined && this.#program.isSourceFileDefaultLibrary(source);
  }
}

function globalFeatures(name) {
  return [`javascript.builtins.${name}`, `api.${name}`, `api.Window.${name}`];
}

function memberFeatures(owner, name) {
  if (owner === "Window") {
    return globalFeatures(name);
  }
  const plain = owner
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^(Ui|I)nt\d+Array$|^Float\d+Array$/, "TypedArray")
    .replace(/^IteratorObject$/, "Iterator");
  return [`javascript.builtins.${plain}.${name}`, `api.${plain}.${name}`];
}

function firstListed(features) {
  return features.filter(lookUp).slice(0, 1);
}

function propertyNames(argument) {
  const properties = argument && ts.isObjectLiteralExpression(argument) ? argument.properties : [];
  return properties.flatMap(({ name }) => name?.text ?? []);
}
