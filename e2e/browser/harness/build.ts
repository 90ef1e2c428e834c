import { execFileSync } from "node:child_process";
import { join, resolve } from "node:path";

export const repository = resolve(import.meta.dirname, "../../..");

// Kept between runs, so that an unchanged program is not linked again.
export const program = join(repository, ".tools", "e2e", "chuhe");

export default function build(): void {
  execFileSync("go", ["build", "-buildvcs=false", "-o", program, "./cmd/chuhe"], {
    cwd: repository,
    stdio: "inherit",
  });
}
