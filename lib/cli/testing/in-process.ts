import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { UsageError } from "../terminal";

/** Runs a command on a file that holds `text`. In what it wrote, that file is called FILE. */
export async function runOn(command, text, flags = {}) {
  const folder = mkdtempSync(join(tmpdir(), "callboard-"));
  const file = join(folder, "input");
  writeFileSync(file, text);
  const result = { stdout: "", stderr: "", status: 0 };
  const capture = (stream) => (chunk) => {
    result[stream] += chunk.replaceAll(file, "FILE");
    return true;
  };
  const spies = ["stdout", "stderr"].map((stream) =>
    vi.spyOn(process[stream], "write").mockImplementation(capture(stream)),
  );
  try {
    await command(file, flags);
    result.status = process.exitCode ?? 0;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    capture("stderr")(error.message);
    result.status = 2;
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.exitCode = undefined;
    rmSync(folder, { recursive: true });
  }
  return result;
}
