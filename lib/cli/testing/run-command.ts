import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Fetch } from "../../engine/endpoint/endpoint";

const BIN = join(import.meta.dirname, "../../../dist/callboard.js");

type Given = { input?: object | string; env?: Record<string, string>; envFile?: string };

/** Starts the built command in a folder of its own, with `input` as input.json and no variables but `env`. */
export function startCommand(args: string[], { input = "", env = {}, envFile }: Given = {}) {
  const cwd = mkdtempSync(join(tmpdir(), "callboard-"));
  writeFileSync(join(cwd, "input.json"), typeof input === "string" ? input : JSON.stringify(input));
  if (envFile) writeFileSync(join(cwd, ".env.local"), envFile);
  let interrupt = (): void => {};
  const ended = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
    const child = execFile(process.execPath, [BIN, ...args], { cwd, env }, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    interrupt = () => void child.kill("SIGINT");
    onTestFinished(() => {
      child.kill();
      rmSync(cwd, { recursive: true, force: true });
    });
  });
  return { ended, interrupt };
}

export const runCommand = (args: string[], given?: Given) => startCommand(args, given).ended;

type Received = { path: string; headers: IncomingHttpHeaders; body: string };
type Responder = (request: Received, response: ServerResponse) => unknown;

/** An HTTP server on a free loopback port, for the length of one test. */
export async function serve(respond: Responder): Promise<{ url: string; received: Received[] }> {
  const received: Received[] = [];
  const server = createServer(async (request, response) => {
    const entry = { path: request.url ?? "", headers: request.headers, body: await text(request) };
    received.push(entry);
    respond(entry, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, received };
}

export const answerWith =
  (fetch: Fetch): Responder =>
  async ({ path, body }, response) => {
    const reply = await fetch(path, { body });
    response.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  };
