// What the sandbox's worker exposes, in a page and in Node alike.
import { validate } from "../schema/validate";
import type { HandlerJob, HandlerOutcome } from "./sandbox";

let quickJs: Promise<(job: HandlerJob) => HandlerOutcome> | undefined;

function handlerRunner(): NonNullable<typeof quickJs> {
  quickJs ??= import("./quickjs").then((module) => module.createHandlerRunner());
  return quickJs;
}

export const sandboxJobs = {
  ready: (): void => {},
  validate,
  /** Does not wait, so that validation goes on meanwhile. A failure shows when a handler needs it. */
  startLoadingQuickJs: (): void => void handlerRunner().catch(() => {}),
  loadQuickJs: async (): Promise<void> => void (await handlerRunner()),
  runHandler: async (job: HandlerJob): Promise<HandlerOutcome> => (await handlerRunner())(job),
};

export type SandboxJobs = typeof sandboxJobs;
