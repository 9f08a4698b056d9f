#!/usr/bin/env node
// Each command is loaded only when it runs, so that none pays for another's start.
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { PROVIDER_IDS } from "../engine/endpoint/providers";
import { MAX_RETRIES, MAX_TRIALS } from "../engine/limits";
import { TARGETS } from "../engine/lint/targets";
import { report, UsageError } from "./terminal";

const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

function share(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.9.");
}

const withEndpoint = (command: Command): Command =>
  command
    .option("--provider <name>", PROVIDER_IDS.join(", "))
    .option("--base-url <url>", "an OpenAI-compatible server; its key is CALLBOARD_API_KEY")
    .option("--model <model>", "the model's id")
    .addOption(new Option("--api <api>", "the API to speak").choices(["chat", "responses"]));

const program = new Command("callboard")
  .description("A playground for LLM function calling. With no command, it starts the app.")
  .version(version)
  .enablePositionalOptions()
  .exitOverride();

withEndpoint(program)
  .option("--port <number>", "the port to serve on", wholeNumber(0, 65535), 4747)
  .option("--host <host>", "the address to bind; any but loopback is hosted mode", "127.0.0.1")
  .option("--no-open", "do not open a browser")
  .action(async (flags) => (await import("./serve")).serve(flags));

withEndpoint(program.command("run <file>"))
  .description("continue a board's or a request's conversation to its end")
  .option("--prompt <text>", "a message to send first")
  .option("--answer <text>", "the result for each valid call that would be answered by hand")
  .option("--approve", "let tools with side effects run")
  .option("--retries <number>", "attempts after a passing failure", wholeNumber(0, 10), MAX_RETRIES)
  .option("--json", "print the run as JSON")
  .action(async (file, flags) => (await import("./run")).run(file, flags));

withEndpoint(program.command("test <file>"))
  .description("run a board's tests")
  .option("--trials <number>", "how many times to run each test", wholeNumber(1, MAX_TRIALS), 1)
  .option("--min-pass-rate <share>", "the share of each test's trials that must pass", share, 1)
  .option("--concurrency <number>", "trials under way at once", wholeNumber(1, 64), 4)
  .option("--retries <number>", "attempts after a passing failure", wholeNumber(0, 10), MAX_RETRIES)
  .option("--junit <path>", "also write a JUnit report")
  .option("--json", "print the results as JSON")
  .action(async (file, flags) => (await import("./test")).test(file, flags));

program
  .command("lint <file>")
  .description("check tools and history")
  .option("--target <target>", `${TARGETS.join(", ")}; may be repeated`, (target, before: string[] = []) => [
    ...before,
    target,
  ])
  .option("--all", "list every finding, however many there are")
  .option("--json", "print the findings as JSON")
  .action(async (file, flags) => (await import("./lint")).lint(file, flags));

withEndpoint(program.command("convert <file>"))
  .description("print the tools in a provider's shape, the board, or code")
  .requiredOption(
    "--to <format>",
    "chat, responses, anthropic, gemini, mcp, board, typescript, python or curl",
  )
  .addOption(new Option("--fix <target>", "first fix the tools for a target").choices(TARGETS))
  .option("--strict", 'with a strict target, set "strict": true on the tools that then pass')
  .action(async (file, flags) => (await import("./convert")).convert(file, flags));

withEndpoint(program.command("tokens <file>"))
  .description("estimate the next request's input tokens")
  .option("--json", "print one JSON line a request")
  .action(async (file, flags) => (await import("./tokens")).tokens(file, flags));

// A reader such as `head` may leave early.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof UsageError) report(error.message);
  else if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
}
