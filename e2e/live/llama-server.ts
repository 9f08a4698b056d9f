// Serves a small real model on a free loopback port. What is not given is fetched into .cache, once.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, openSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    baseUrl: string;
  }
}

const MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";
const CACHE = ".cache/live";
const LOG = `${CACHE}/server.log`;

const run = (program: string, ...args: string[]): void =>
  void execFileSync(program, args, { stdio: "inherit" });

function installedServer(): string {
  const program = `${CACHE}/llama/bin/llama-server`;
  if (!existsSync(program))
    run("micromamba", "create", "-qy", "-p", `./${CACHE}/llama`, "-c", "conda-forge", "llama.cpp");
  return program;
}

function convertedModel(): string {
  const file = `${CACHE}/model.gguf`;
  if (existsSync(file)) return file;
  run("python3", "-m", "venv", `${CACHE}/venv`);
  run(`${CACHE}/venv/bin/pip`, "install", "-qr", "e2e/live/requirements.txt");
  run(`${CACHE}/venv/bin/python`, "e2e/live/convert.py", MODEL, file);
  return file;
}

export async function freePort(): Promise<number> {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

export default async function setup(project: TestProject): Promise<() => void> {
  mkdirSync(CACHE, { recursive: true });
  const program = process.env.LLAMA_SERVER ?? installedServer();
  const model = process.env.LIVE_MODEL ?? convertedModel();
  const port = await freePort();
  const flags = `--host 127.0.0.1 --port ${port} --threads 1 --parallel 1 --ctx-size 2048 --jinja`.split(" ");
  const log = openSync(LOG, "w");
  const server = spawn(program, ["--model", model, ...flags], { stdio: ["ignore", log, log] });
  await once(server, "spawn");
  const baseUrl = `http://127.0.0.1:${port}/v1`;
  while (!(await fetch(`${baseUrl}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode) throw new Error(`llama-server ended. See ${LOG}.`);
    await pause(200);
  }
  project.provide("baseUrl", baseUrl);
  return () => void server.kill();
}
