import { execFileSync } from "node:child_process";

const FOLDER = ".cache/python";
export const PYTHON = `${FOLDER}/bin/python`;

/** Makes the virtual environment that the exported programs run in, or brings it up to date. */
export function setup(): void {
  execFileSync("python3", ["-m", "venv", FOLDER], { stdio: "inherit" });
  execFileSync(PYTHON, ["-m", "pip", "install", "--quiet", "-r", "e2e/python/requirements.txt"], {
    stdio: "inherit",
  });
}
