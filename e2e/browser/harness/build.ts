import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const repository = resolve(import.meta.dirname, "../../..");

// Kept between runs, so that an unchanged program is not linked again.
const folder = join(repository, ".tools", "e2e");
export const program = join(folder, "chuhe");
export const clockedProgram = join(folder, "clocked");

export default function build(): void {
  const packages = ["./cmd/chuhe", "./e2e/clocked"];
  execFileSync("go", ["build", "-buildvcs=false", "-o", `${folder}/`, ...packages], {
    cwd: repository,
    stdio: "inherit",
  });
}
