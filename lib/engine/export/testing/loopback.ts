import { execFile } from "node:child_process";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Fetch } from "../../endpoint/endpoint";
import { practiceFetch } from "../../practice/practice-fetch";
import { countLazily } from "../../tokens/count-lazily";

export type Received = { headers: IncomingHttpHeaders; text: string; body: ReturnType<typeof JSON.parse> };

export const practice: Fetch = practiceFetch({ countTokens: countLazily });

/** Serves a `fetch` on a free loopback port until the test ends. */
export async function serve(fetch: Fetch = practice): Promise<{ url: string; received: Received[] }> {
  const received: Received[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    received.push({ headers: request.headers, text: body, body: JSON.parse(body) });
    const reply = await fetch(request.url ?? "", { body });
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, received };
}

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
