import type { Sandbox } from "../sandbox/sandbox";

const MAX_ENTRIES = 500;

/**
 * Trials repeat their calls, and the sandbox, whose clock and randomness are fixed, would repeat its
 * answers. A failure is not remembered: it may be a timeout on a busy machine.
 */
export function remembering(sandbox: Sandbox): Sandbox {
  return {
    validate: remembered((schema, value) => sandbox.validate(schema, value)),
    runHandler: remembered((job) => sandbox.runHandler(job)),
  };
}

function remembered<Input extends unknown[], Output extends { ok: boolean }>(
  work: (...input: Input) => Promise<Output>,
): (...input: Input) => Promise<Output> {
  const known = new Map<string, Output>();
  return async (...input) => {
    const key = JSON.stringify(input);
    const output = known.get(key) ?? (await work(...input));
    if (output.ok && known.size < MAX_ENTRIES) known.set(key, output);
    return output;
  };
}
