import { test } from "@playwright/test";
import { diagram } from "./picture.ts";

test("the position that the guide's program draws", () => {
  diagram("engine-move", "--fen", "3aka3/9/9/9/9/4C4/9/1C7/9/3K5 w", "--arrow", "b2e2");
});
