// The part of an exported Python program that does not depend on its tools.
import { pythonLiteral as literal, quote } from "./literal";
import type { Plan } from "./plan";

export const pythonLoop = (plan: Plan): string => `\
class Call(NamedTuple):
    name: str
    args: Any


def confirm(call: Call) -> bool:
    print(f"Run {call.name} with {call.args!r}? [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")


def read_call(call: Any) -> Call:
    """Arguments arrive as a string, which may not be JSON at all."""
    text = call.arguments or ""
    try:
        return Call(call.name, json.loads(text))
    except ValueError:
        call.arguments = "{}"  # Some servers refuse a history that holds broken JSON.
        return Call(call.name, text or {})


def run_tool(call: Call) -> Any:
    """A failure is a result like any other, so that the model can adjust."""
    if call.name not in HANDLERS:
        return {"error": "unknown_tool", "message": f"There is no tool named {call.name}."}
    if not isinstance(call.args, dict):
        return {"error": "broken_json", "message": "The arguments must be a JSON object."}
    schema, handler = HANDLERS[call.name]
    try:
        args = schema.model_validate(call.args)
    except ValidationError as error:
        faults = [{"field": fault["loc"], "problem": fault["msg"]} for fault in error.errors()]
        return {"error": "invalid_arguments", "fields": faults}
    if call.name in HAS_SIDE_EFFECTS and not confirm(call):
        return {"error": "denied", "message": "The user did not allow this call."}
    try:
        return handler(args)
    except Exception as error:
        return {"error": "tool_failed", "message": str(error)}


def answer(call: Call) -> str:
    result = run_tool(call)
    text = result if isinstance(result, str) else json.dumps(result, ensure_ascii=False, default=str)
    print(f"{call} -> {len(text)} characters", file=sys.stderr)
    return text


def check_guards(rounds: list[list[Call]], tokens: int) -> None:
    if any(sum(call in calls for calls in rounds) >= MAX_REPEATS for call in rounds[-1]):
        sys.exit(f"Stopped: the model repeated a call in {MAX_REPEATS} rounds.")
    if len(rounds) >= MAX_ROUNDS:
        sys.exit(f"Stopped after {len(rounds)} rounds.")
    if tokens >= MAX_TOKENS:
        sys.exit(f"Stopped after {tokens} tokens.")


def main(prompt: str) -> str:
${client(plan)}
${plan.api === "chat" ? chatLoop(plan) : responsesLoop(plan)}
        tokens += response.usage.total_tokens if response.usage else 0
        check_guards(rounds, tokens)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit("Give your message as the first argument.")
    try:
        print(main(sys.argv[1]))
    except OpenAIError as error:
        sys.exit(str(error))`;

function client({ server, headers }: Plan): string {
  const pairs = headers.map(([name, variable]) => `${quote(name)}: os.environ["${variable}"]`);
  const options = [
    ...(server ? [`base_url=${quote(server.url)}`, "api_key=api_key"] : []),
    ...(pairs.length > 0 ? [`default_headers={${pairs.join(", ")}}`] : []),
  ];
  // Left as None, the key would be OPENAI_API_KEY, which is not this server's to see.
  const lines = [
    server && `api_key = os.environ.get("${server.keyVariable}")${server.needsKey ? "" : ' or "none"'}`,
    server?.needsKey && `if not api_key:\n        sys.exit("Set ${server.keyVariable}.")`,
    `client = OpenAI(${options.join(", ")})`,
  ];
  return `    ${lines.filter(Boolean).join("\n    ")}`;
}

function requestFields({ choice, settings }: Plan, history: string[]): string {
  const margin = " ".repeat(12);
  const [first, later] = [choice.first, choice.later].map((value) => literal(value, margin));
  const lines = [
    "model=MODEL,",
    ...history,
    "tools=TOOLS,",
    choice.later && "# A model that must call a tool can never answer, so only the first round forces one.",
    `tool_choice=${choice.later ? `${later} if rounds else ${first}` : first},`,
    Object.keys(settings).length > 0 && "extra_body=SETTINGS,",
  ];
  return margin + lines.filter(Boolean).join(`\n${margin}`);
}

const chatLoop = (plan: Plan): string => `\
    messages: list[Any] = [
${plan.system ? `        {"role": "${plan.system.role}", "content": SYSTEM},\n` : ""}\
        {"role": "user", "content": prompt},
    ]
    rounds: list[list[Call]] = []
    tokens = 0
    while True:
        response = client.chat.completions.create(
${requestFields(plan, ["messages=messages,"])}
        )
        if not response.choices or response.choices[0].finish_reason == "length":
            sys.exit("The reply is incomplete.")
        message = response.choices[0].message
        if not message.tool_calls:
            return message.content or message.refusal or ""

        # The turn that made the calls goes back first, then one result for each.
        rounds.append([read_call(item.function) for item in message.tool_calls])
        messages.append(message.model_dump(exclude_none=True))
        for item, call in zip(message.tool_calls, rounds[-1]):
            messages.append({"role": "tool", "tool_call_id": item.id, "content": answer(call)})`;

const responsesLoop = (plan: Plan): string => `\
    history: list[Any] = [{"role": "user", "content": prompt}]
    rounds: list[list[Call]] = []
    tokens = 0
    while True:
        response = client.responses.create(
${requestFields(plan, [...(plan.system ? ["instructions=SYSTEM,"] : []), "input=history,"])}
        )
        if response.error or response.status == "incomplete":
            sys.exit(response.error.message if response.error else "The reply is incomplete.")
        items = [item for item in response.output if item.type == "function_call"]
        if not items:
            return response.output_text

        # The output that holds the calls goes back first, then one result for each.
        rounds.append([read_call(item) for item in items])
        history += response.output
        for item, call in zip(items, rounds[-1]):
            history.append(
                {"type": "function_call_output", "call_id": item.call_id, "output": answer(call)}
            )`;
