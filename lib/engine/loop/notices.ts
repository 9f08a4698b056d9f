import type { Notice, ToolChoice, Usage } from "../board/format";
import type { Setup } from "../board/snapshots";
import { definitionsOf } from "../tools/definition";
import { readArguments } from "../wire/arguments";
import type { Reply } from "../wire/reply";
import { formatCount } from "../words";
import { isForcing } from "./guards";

/** Where a finished reply is not what the request asked for. */
export function replyNotices(reply: Omit<Reply, "error">, setup: Setup): Notice[] {
  const { calls, text } = reply;
  // llama.cpp's Responses says "completed", and vLLM "tool_calls", of a reply that the limit cut.
  const isAtLimit =
    reply.usage !== undefined &&
    reply.usage.output === setup.settings.outputLimit &&
    reply.finishReason !== "stop";
  const wasCut = reply.ending === "output_limit" || isAtLimit;
  const quirks = calls
    .map((call) => readArguments(call.arguments))
    .map((args) => (args.ok ? args.value.quirk : undefined));
  const ignored = ignoredChoice(
    setup.toolChoice,
    calls.map((call) => call.name),
    wasCut,
  );
  const notices: (Notice | false | undefined)[] = [
    wasCut && {
      code: "output_limit",
      message: "The output limit cut this reply short. Raise it in the request settings.",
    },
    setup.tools.length > 0 &&
      ignored !== undefined && {
        code: "tool_choice_ignored",
        message: `The server ignored tool_choice: ${ignored}`,
      },
    calls.length > 1 &&
      setup.settings.parallelToolCalls === false && {
        code: "parallel_ignored",
        message: `The server made ${calls.length} calls although parallel_tool_calls was false.`,
      },
    hasLeakedCall(text, setup.tools) && {
      code: "leaked_call",
      message:
        "The text holds what looks like a call that the server did not parse. It was not run. Check the server's tool parser and chat template.",
    },
    !wasCut &&
      calls.length === 0 &&
      !text.trim() && {
        code: "empty_reply",
        message:
          "The reply is empty. Check tool_choice, and the context size that the model was loaded with.",
      },
    ...(wasCut ? [] : new Map(quirks.map((quirk) => [quirk?.code, quirk])).values()),
  ];
  return notices.filter((notice) => notice !== false && notice !== undefined);
}

function ignoredChoice(choice: ToolChoice, called: string[], wasCut: boolean): string | undefined {
  if (called.length === 0)
    return isForcing(choice) && !wasCut ? "a call was required, and none came." : undefined;
  if (choice.mode === "none") return "it was none, and the reply holds a call.";
  const allowed = choice.mode === "named" ? [choice.name] : choice.mode === "subset" ? choice.names : called;
  const stray = called.find((name) => !allowed.includes(name));
  return stray === undefined ? undefined : `it did not allow ${stray}.`;
}

/** The markup that chat templates wrap calls in. */
const CALL_MARKUP =
  /<\/?(\w+:)?(tool_calls?|function_calls?|tool_use)>|<function=|<invoke name=|\[TOOL_(CALLS|REQUEST)\]|<[|｜][\w▁｜]*(tool[_▁]call|python_tag|DSML)|to=functions\.|```tool_(code|call)/;

function hasLeakedCall(text: string, sources: string[]): boolean {
  if (sources.length === 0 || !text) return false;
  if (CALL_MARKUP.test(text)) return true;
  const asJson = /"(arguments|parameters)"\s*:/.test(text) ? /"name"\s*:\s*"([^"]+)"/.exec(text) : null;
  const name = (asJson ?? /^\s*\[?([\w.-]+)\(.*\)\]?$/s.exec(text.trimEnd()))?.[1];
  return name !== undefined && definitionsOf(sources).some((tool) => tool.name === name);
}

/** Tokenizers differ, so only a large shortfall counts. */
export function truncationNotice({ input, cached = 0 }: Usage, estimate: number): Notice | undefined {
  // Some servers count cached tokens apart from the input.
  const seen = cached > input ? input + cached : input;
  if (seen > 0.6 * estimate || estimate - seen < 500) return undefined;
  const message = `The server counted ${formatCount(seen)} input tokens where about ${formatCount(estimate)} were sent. It seems to have truncated the prompt; check its context size.`;
  return { code: "prompt_truncated", message };
}
