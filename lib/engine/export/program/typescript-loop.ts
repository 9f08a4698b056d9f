// The part of an exported TypeScript program that does not depend on its tools.
import { typescriptLiteral as literal, quote } from "./literal";
import type { Plan } from "./plan";

export function typescriptLoop(plan: Plan): string {
  const isChat = plan.api === "chat";
  return `type Call = { name: string; args: unknown };

const terminal = createInterface({ input: process.stdin });
const typedLines = terminal[Symbol.asyncIterator]();

async function confirm({ name, args }: Call): Promise<boolean> {
  process.stderr.write(\`Run \${name} with \${JSON.stringify(args)}? [y/N] \`);
  const { value = "" } = await typedLines.next();
  return /^y(es)?$/i.test(value.trim());
}

/** Arguments arrive as a string, which may not be JSON at all. */
function readCall(call: { name: string; arguments: string }): Call {
  const { name, arguments: text } = call;
  try {
    return { name, args: JSON.parse(text) };
  } catch {
    call.arguments = "{}"; // Some servers refuse a history that holds broken JSON.
    return { name, args: text || {} };
  }
}

/** A failure is a result like any other, so that the model can adjust. */
async function runTool({ name, args }: Call): Promise<unknown> {
  const handler = HANDLERS.get(name);
  if (!handler) return { error: "unknown_tool", message: \`There is no tool named \${name}.\` };
  if (typeof args !== "object" || args === null || Array.isArray(args)) {
    return { error: "broken_json", message: "The arguments must be a JSON object." };
  }
  try {
    const schema = ${isChat ? "TOOLS.find((tool) => tool.function.name === name)?.function" : "TOOLS.find((tool) => tool.name === name)?"}.parameters ?? {};
    const { errors } = new Validator(schema as Schema, "2020-12", false).validate(args);
    if (errors.length > 0) {
      const faults = errors.map((fault) => \`\${fault.instanceLocation}: \${fault.error}\`);
      return { error: "invalid_arguments", message: faults.join(" ") };
    }
    if (HAS_SIDE_EFFECTS.has(name) && !(await confirm({ name, args }))) {
      return { error: "denied", message: "The user did not allow this call." };
    }
    return await handler(args as never);
  } catch (error) {
    return { error: "tool_failed", message: String(error) };
  }
}

async function answer(call: Call): Promise<string> {
  const result = await runTool(call);
  const text = typeof result === "string" ? result : JSON.stringify(result ?? null);
  console.error(\`\${JSON.stringify(call)} -> \${text.length} characters\`);
  return text;
}

function checkGuards(rounds: Call[][], tokens: number): void {
  const roundsWith = (call: Call) =>
    rounds.filter((round) => round.some((other) => isDeepStrictEqual(other, call))).length;
  if (rounds.at(-1)?.some((call) => roundsWith(call) >= MAX_REPEATS)) {
    throw new Error(\`Stopped: the model repeated a call in \${MAX_REPEATS} rounds.\`);
  }
  if (rounds.length >= MAX_ROUNDS) throw new Error(\`Stopped after \${rounds.length} rounds.\`);
  if (tokens >= MAX_TOKENS) throw new Error(\`Stopped after \${tokens} tokens.\`);
}

async function main(prompt: string | undefined): Promise<string> {
  if (!prompt) throw new Error("Give your message as the first argument.");
${client(plan)}
${isChat ? chatLoop(plan) : responsesLoop(plan)}
}

main(process.argv[2])
  .then(console.log, (error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  })
  .finally(() => terminal.close());`;
}

function client({ server, headers }: Plan): string {
  const pairs = headers.map(([name, variable]) => `${quote(name)}: process.env.${variable}`);
  const options = [
    ...(server ? [`baseURL: ${quote(server.url)}`, "apiKey"] : []),
    ...(pairs.length > 0 ? [`defaultHeaders: { ${pairs.join(", ")} }`] : []),
  ];
  // Left undefined, the key would be OPENAI_API_KEY, which is not this server's to see.
  const lines = [
    server && `const apiKey = process.env.${server.keyVariable}${server.needsKey ? "" : ' || "none"'};`,
    server?.needsKey && `if (!apiKey) throw new Error("Set ${server.keyVariable}.");`,
    `const client = new OpenAI(${options.length > 0 ? `{ ${options.join(", ")} }` : ""});`,
  ];
  return `  ${lines.filter(Boolean).join("\n  ")}`;
}

function requestFields({ choice, settings }: Plan, history: string[]): string {
  const [first, later] = [choice.first, choice.later].map((value) => literal(value, "      "));
  const lines = [
    Object.keys(settings).length > 0 && "...SETTINGS,",
    "model: MODEL,",
    ...history,
    "tools: TOOLS,",
    choice.later && "// A model that must call a tool can never answer, so only the first round forces one.",
    `tool_choice: ${choice.later ? `rounds.length === 0 ? ${first} : ${later}` : first},`,
  ];
  return `      ${lines.filter(Boolean).join("\n      ")}`;
}

const chatLoop = (plan: Plan): string => `\
  const messages: OpenAI.ChatCompletionMessageParam[] = [
${plan.system ? `    { role: "${plan.system.role}", content: SYSTEM },\n` : ""}\
    { role: "user", content: prompt },
  ];
  const rounds: Call[][] = [];
  let tokens = 0;
  while (true) {
    const { choices, usage } = await client.chat.completions.create({
${requestFields(plan, ["messages,"])}
    });
    const [choice] = choices;
    if (!choice || choice.finish_reason === "length") throw new Error("The reply is incomplete.");
    const { message } = choice;
    if (!message.tool_calls?.length) return message.content ?? message.refusal ?? "";

    // The turn that made the calls goes back first, then one result for each.
    messages.push(message);
    const round: Call[] = [];
    for (const item of message.tool_calls as OpenAI.ChatCompletionMessageFunctionToolCall[]) {
      const call = readCall(item.function);
      round.push(call);
      messages.push({ role: "tool", tool_call_id: item.id, content: await answer(call) });
    }
    rounds.push(round);
    tokens += usage?.total_tokens ?? 0;
    checkGuards(rounds, tokens);
  }`;

const responsesLoop = (plan: Plan): string => `\
  const input: OpenAI.Responses.ResponseInput = [{ role: "user", content: prompt }];
  const rounds: Call[][] = [];
  let tokens = 0;
  while (true) {
    const response = await client.responses.create({
${requestFields(plan, [...(plan.system ? ["instructions: SYSTEM,"] : []), "input,"])}
    });
    if (response.error) throw new Error(response.error.message);
    if (response.status === "incomplete") throw new Error("The reply is incomplete.");
    const items = response.output.filter((item) => item.type === "function_call");
    if (items.length === 0) return response.output_text;

    // The output that holds the calls goes back first, then one result for each.
    input.push(...(response.output as OpenAI.Responses.ResponseInput));
    const round: Call[] = [];
    for (const item of items) {
      const call = readCall(item);
      round.push(call);
      input.push({ type: "function_call_output", call_id: item.call_id, output: await answer(call) });
    }
    rounds.push(round);
    tokens += response.usage?.total_tokens ?? 0;
    checkGuards(rounds, tokens);
  }`;
