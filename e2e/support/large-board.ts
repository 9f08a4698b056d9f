const WORDS =
  "order parcel customer invoice account region status refund depot carrier weight address number window review stock price label route update".split(
    " ",
  );

/** The same words for the same seed. */
export function words(count, seed) {
  let state = seed + 1;
  return Array.from({ length: count }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return WORDS[(state >>> 8) % WORDS.length];
  }).join(" ");
}

export function generatedTool(index) {
  const about = (seed) => `The ${words(9, index * 31 + seed)}.`;
  const properties = {
    id: { type: "string", description: about(1) },
    mode: { type: "string", enum: ["fast", "full", "dry"], description: about(2) },
    limit: { type: "integer", minimum: 1, maximum: 100, default: 10, description: about(3) },
    tags: { type: "array", items: { type: "string" }, description: about(4) },
    filter: {
      type: "object",
      properties: { after: { type: "string", format: "date" }, open: { type: "boolean" } },
      description: about(5),
    },
  };
  return {
    name: `tool_${index}`,
    description: `Finds the ${words(25, index)}.`,
    parameters: { type: "object", properties, required: ["id"] },
  };
}

/** At scale 1, 128 tools and 400 messages: 100 times a question, a call, its result and an answer. */
export function largeBoard(scale) {
  const tools = Array.from({ length: 128 * scale }, (_, index) => ({ source: generatedTool(index) }));
  const sent = {
    model: "small",
    api: "chat",
    server: "",
    toolChoice: { mode: "auto" },
    tools: 0,
    system: 1,
    settings: 2,
    dialect: 3,
  };
  const snapshots = [
    JSON.stringify(tools.map((_, index) => index + 4)),
    "",
    "{}",
    '{"outputLimitName":"max_tokens","streamUsage":true}',
    ...tools.map(({ source }) => JSON.stringify(source, null, 2)),
  ];
  const turns = Array.from({ length: 100 * scale }, (_, round) => {
    const reply = {
      kind: "model",
      sent,
      usage: { input: 15_000 * scale + 260 * round, output: 40, estimated: false },
    };
    const result = { source: "hand", text: JSON.stringify({ id: round, notes: words(80, round) }) };
    const call = {
      serverId: `call_${round}`,
      name: `tool_${round}`,
      arguments: `{"id":"A-${round}"}`,
      verdict: { kind: "valid" },
      result,
    };
    return [
      { kind: "user", text: `Question ${round}: ${words(20, round + 7)}?` },
      { ...reply, calls: [call] },
      { ...reply, text: `Answer ${round}: the **${words(2, round)}** is ${words(50, round + 3)}.` },
    ];
  })
    .flat()
    .map((turn, index) => ({ ...turn, id: `t${index}`, parent: index ? `t${index - 1}` : null }));
  return {
    format: "callboard",
    version: 1,
    name: `Large board ×${scale}`,
    tools,
    snapshots,
    turns,
    head: turns.at(-1).id,
  };
}
