import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const samples = "scripts/browser-support/testdata";

test("the check reports the lines of the samples that are marked as too new, and no others", () => {
  const marked = readdirSync(samples).flatMap((name) => {
    const file = join(samples, name);
    const lines = readFileSync(file, "utf8").split("\n");
    return lines.flatMap((line, index) => (line.includes("too new") ? `${file}:${index + 1}` : []));
  });
  const check = spawnSync(process.execPath, ["scripts/browser-support/check.mjs", samples], {
    encoding: "utf8",
  });
  const reported = new Set(check.stderr.match(/^\S+:\d+(?=: )/gm));
  assert.deepEqual([...reported].sort(), marked.sort());
  assert.match(check.stderr, /css\.selectors\.has is missing from Firefox 115\n/);
  assert.equal(check.status, 1);
});
