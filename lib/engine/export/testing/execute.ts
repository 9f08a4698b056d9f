import { execFile } from "node:child_process";
import type { Fetch } from "../../endpoint/endpoint";
import { practiceFetch } from "../../practice/practice-fetch";
import { countLazily } from "../../tokens/count-lazily";

export const practice: Fetch = practiceFetch({ countTokens: countLazily });

export type Ended = { status: number; stdout: string; stderr: string };

/** Runs a command that sees none of this process's keys or proxies. */
export function execute(
  [file = "", ...args]: string[],
  env: Record<string, string> = {},
  input = "",
): Promise<Ended> {
  const { PATH, HOME, SystemRoot } = process.env;
  return new Promise((resolve) => {
    const options = { env: { PATH, HOME, SystemRoot, ...env } as NodeJS.ProcessEnv };
    const child = execFile(file, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? Number(error.code) : 0, stdout, stderr }),
    );
    child.stdin?.on("error", () => {}).end(input);
  });
}
