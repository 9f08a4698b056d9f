import { spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { freePort } from "../live/llama-server";

/** llama.cpp's own web page. It needs a model to offer its message box, but replies come from the benchmark. */
export async function startPeer(program, model) {
  const port = await freePort();
  const child = spawn(
    program,
    ["--offline", "--model", model, "--host", "127.0.0.1", "--port", String(port), "--threads", "1"],
    { stdio: "ignore" },
  );
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${origin}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) throw new Error("llama-server ended.");
    await pause(200);
  }
  async function proxy({ url, method }, body, response) {
    const reply = await fetch(origin + url, { method, body: body || undefined });
    response
      .writeHead(reply.status, { "content-type": reply.headers.get("content-type") ?? "" })
      .end(Buffer.from(await reply.arrayBuffer()));
  }
  return { origin, proxy, stop: () => child.kill("SIGKILL") };
}
