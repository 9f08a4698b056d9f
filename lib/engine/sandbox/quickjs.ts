import release from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  Scope,
} from "quickjs-emscripten-core";
import { fingerprint } from "../id";
import { HANDLER_BYTES, HANDLER_MS } from "../limits";
import { clip } from "../words";
import { PRELUDE } from "./prelude";
import { HANDLER_TIMEOUT_MESSAGE, type HandlerJob, type HandlerOutcome } from "./sandbox";

const PAGE_BYTES = 2 ** 16;
const MAX_CONSOLE_LINES = 200;

/** With no memory left for an error, QuickJS throws null, as a handler may too. Only this tells them apart. */
class CappedMemory extends WebAssembly.Memory {
  wasRefused = false;

  override grow(pages: number): number {
    this.wasRefused = true;
    const before = super.grow(pages);
    this.wasRefused = false;
    return before;
  }
}

type Limits = { deadline: number; memory: CappedMemory };

export async function createHandlerRunner(): Promise<(job: HandlerJob) => HandlerOutcome> {
  // QuickJS's own memory limit lets a script reach gigabytes, so the WebAssembly memory is capped.
  const wasmMemory = new CappedMemory({ initial: 256, maximum: HANDLER_BYTES / PAGE_BYTES });
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(release, { wasmMemory }));
  return (job) =>
    Scope.withScope((scope) => {
      const runtime = scope.manage(quickJs.newRuntime());
      const deadline = Date.now() + HANDLER_MS;
      wasmMemory.wasRefused = false;
      // A larger stack can overflow the host's before QuickJS notices.
      runtime.setMaxStackSize(2 ** 16);
      runtime.setInterruptHandler(() => Date.now() > deadline);
      return inUtc(() =>
        call(scope.manage(runtime.newContext()), scope, job, { deadline, memory: wasmMemory }),
      );
    });
}

/** QuickJS asks the host for its time zone, which would make a handler's dates differ between machines. */
function inUtc<Value>(work: () => Value): Value {
  const { getTimezoneOffset } = Date.prototype;
  Date.prototype.getTimezoneOffset = () => 0;
  try {
    return work();
  } finally {
    Date.prototype.getTimezoneOffset = getTimezoneOffset;
  }
}

function call(vm: QuickJSContext, scope: Scope, job: HandlerJob, limits: Limits): HandlerOutcome {
  const lines: string[] = [];
  const own = <Handle extends QuickJSHandle>(handle: Handle): Handle => scope.manage(handle);
  const failed = (error?: QuickJSHandle): HandlerOutcome => ({
    ok: false,
    console: lines,
    ...explain(vm, error && own(error), limits),
  });
  const log = vm.newFunction("log", (line) => {
    if (lines.length < MAX_CONSOLE_LINES) lines.push(clip(vm.getString(line), 2000));
    else lines[MAX_CONSOLE_LINES] = "… more lines were left out";
  });
  const seed = vm.newNumber(Number.parseInt(fingerprint(job.seed), 36) % 2 ** 32);
  const prelude = own(vm.unwrapResult(vm.evalCode(PRELUDE, "prelude.js")));
  const invoke = own(vm.unwrapResult(vm.callFunction(prelude, vm.undefined, own(log), own(seed))));

  const handler = vm.evalCode(asProgram(vm, job.source), "handler.js", { type: "global" });
  if (handler.error) return failed(handler.error);
  const started = vm.callFunction(
    invoke,
    vm.undefined,
    own(handler.value),
    own(vm.newString(job.arguments)),
    own(vm.newString(job.state)),
  );
  if (started.error) return failed(started.error);
  own(started.value);
  const jobs = vm.runtime.executePendingJobs();
  if (jobs.error) return failed(jobs.error);
  const promise = vm.getPromiseState(started.value);
  if (promise.type !== "fulfilled") return failed(promise.type === "rejected" ? promise.error : undefined);
  const [text, state] = JSON.parse(vm.getString(own(promise.value)));
  return { ok: true, text, state, console: lines };
}

/** The source is one function, or a script that defines `handler`. Its line numbers are kept either way. */
function asProgram(vm: QuickJSContext, source: string): string {
  const script = source.replace(/^export default /m, "globalThis.handler = ").replace(/^export /gm, "");
  const compiles = (code: string): boolean =>
    Scope.withScope(
      (scope) => !scope.manage(vm.evalCode(code, "handler.js", { type: "global", compileOnly: true })).error,
    );
  const [whole, unterminated] = [`(${script}\n)`, `(${script.replace(/;\s*(\/\/.*\s*)?$/, "")}\n)`];
  // A nameless function can only be an expression, so its syntax errors are found as one.
  const isNameless = /^\s*(async\s+)?function\s*\(/.test(script);
  if (compiles(whole)) return whole;
  if (isNameless || compiles(unterminated)) return unterminated;
  return `${script}\n;typeof handler === "undefined" ? undefined : handler`;
}

type Explanation = Pick<Extract<HandlerOutcome, { ok: false }>, "code" | "message">;

function explain(
  vm: QuickJSContext,
  error: QuickJSHandle | undefined,
  { deadline, memory }: Limits,
): Explanation {
  if (Date.now() > deadline) return { code: "handler_timeout", message: HANDLER_TIMEOUT_MESSAGE };
  if (!error) return { code: "handler_error", message: "The handler's promise never settled." };
  const thrown = vm.dump(error);
  const isSpeechless = thrown === null || thrown === "";
  if ((isSpeechless && memory.wasRefused) || /^(out of memory|string too long)$/.test(thrown?.message)) {
    return {
      code: "handler_out_of_memory",
      message: `The handler used more than ${HANDLER_BYTES / 2 ** 20} MB.`,
    };
  }
  const line = /handler\.js:(\d+)/.exec(thrown?.stack ?? "")?.[1];
  const words = thrown?.message
    ? `${thrown.name ?? "Error"}: ${thrown.message}`
    : typeof thrown === "object" || thrown === ""
      ? JSON.stringify(thrown)
      : String(thrown);
  return { code: "handler_error", message: clip(words, 2000) + (line ? ` (line ${line})` : "") };
}
