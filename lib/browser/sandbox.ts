import type { Tool } from "../engine/board/format";
import { createSandbox, type Sandbox } from "../engine/sandbox/sandbox";
import { spawned } from "./spawn";

export const sandbox: Sandbox = createSandbox(() =>
  spawned(new Worker(new URL("./sandbox.worker.ts", import.meta.url), { type: "module" })),
);

/** Loads what these tools' calls will need while the model is at work, and not after it has answered. */
export function warmSandbox(tools: Tool[]): void {
  const enabled = tools.filter((tool) => tool.enabled);
  if (enabled.length > 0) sandbox.validate("{}", "{}");
  if (enabled.some((tool) => tool.answer === "handler"))
    sandbox.runHandler({ source: "() => {}", arguments: "{}", state: "{}", seed: "" });
}
