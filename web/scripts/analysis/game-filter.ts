// Finds games in a file's list as the library's search does. See internal/site/library/fold.

import type { AnalysisFile } from "#api";

/** Returns a function that says, for each of the file's games, whether it has every word typed. */
export function gameFilter({
  games = [],
  variants = {},
}: AnalysisFile): (typed: string) => boolean[] {
  const words = (text: string) => {
    const plain = text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/\p{Mn}/gu, "");
    const folded = [...plain].map((character) => variants[character] ?? character).join("");
    return folded.match(/[\p{L}\p{Nd}]+/gu) ?? [];
  };
  // Records space out short names, so the words of each fact are joined.
  const descriptions = games.map(({ number, title, red, black, event, date, result }) => {
    const facts = [String(number), title, red, black, event, date, result];
    return facts.map((fact) => words(fact).join("")).join(" ");
  });
  return (typed) => {
    const wanted = words(typed);
    return descriptions.map((text) => wanted.every((word) => text.includes(word)));
  };
}
