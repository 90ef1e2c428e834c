// Finds the elements and attributes that a template uses.

import { Tokenizer } from "parse5";

/** Returns each use as `{ line, feature }`. */
export function templateFeatures(text) {
  // A template's actions are not HTML. Blanking them keeps the lines' numbers.
  const markup = text.replace(/\{\{.*?\}\}/gs, (action) => action.replace(/./g, " "));
  const uses = [];
  const ignore = () => {};
  const handler = {
    onStartTag({ tagName, attrs, location }) {
      for (const feature of elementFeatures(tagName, attrs)) {
        uses.push({ line: location.startLine, feature });
      }
    },
    onEndTag: ignore,
    onComment: ignore,
    onDoctype: ignore,
    onCharacter: ignore,
    onWhitespaceCharacter: ignore,
    onNullCharacter: ignore,
    onEof: ignore,
  };
  // Building a tree would drop a partial's table rows, which have no table around them.
  new Tokenizer({ sourceCodeLocationInfo: true }, handler).write(markup, true);
  return uses;
}

/** Returns the features of an element with attributes of the form `{ name, value }`. */
export function elementFeatures(tag, attributes) {
  const element = `html.elements.${tag}`;
  const ofAttribute = ({ name, value }) => [
    `html.global_attributes.${name}`,
    `html.global_attributes.${name}.${value.trim()}`,
    `${element}.${name}`,
    `${element}.${name}.${value.trim()}`,
    `${element}.${name}_${value.trim()}`,
  ];
  return [element, ...attributes.flatMap(ofAttribute)];
}
