import { setFlagsFromString } from "node:v8";

/**
 * For a command that is over in under a second. Node 20 optimises any function that has run for a moment, which
 * then costs more than it saves, so this makes it wait fifteen times as long. Later versions lack the flag.
 * Call it after imports: Node's own modules load more slowly once a flag has changed.
 */
export function optimiseLater(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}
