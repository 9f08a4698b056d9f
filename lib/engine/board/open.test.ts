import { readFileSync } from "node:fs";
import { Validator } from "@cfworker/json-schema";
import fc from "fast-check";
import { expect, it } from "vitest";
import * as z from "zod/mini";
import { MAX_TOOLS } from "../limits";
import { nextStep } from "../loop/next-step";
import { requestOf } from "../wire/request";
import { boardFormat } from "./format";
import { boardText, openBoard } from "./open";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const FROZEN = read("cases/version-1.callboard.json");
const schema = {
  title: "A Callboard board",
  ...z.toJSONSchema(boardFormat, { io: "input", override: ({ jsonSchema }) => delete jsonSchema.default }),
};

it("opens a version-1 file whole", () => {
  const board = openBoard(FROZEN).value;
  expect(JSON.parse(boardText(board))).toMatchObject(FROZEN);
  const sent = board.turns.filter((turn) => turn.sent);
  expect(sent.map((turn) => requestOf(board, turn).body)).toEqual(read("cases/version-1.requests.json"));
});

it("publishes a JSON Schema that is in step with the format, and that its own files pass", async () => {
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    "../../../public/callboard.schema.json",
  );
  const validator = new Validator(structuredClone(schema), "2020-12");
  for (const board of [FROZEN, read("../../../public/boards/order-support.callboard.json")])
    expect(validator.validate(board).errors).toEqual([]);
});

it.each([
  ["format version 2", { version: 2, tools: "whatever a newer one holds" }],
  ["/caps/rounds", { caps: { rounds: 0 } }],
  ["its head", { head: "nowhere" }],
  ["no parent before it", { turns: FROZEN.turns.toReversed() }],
  [
    "have the same id",
    {
      head: null,
      turns: [
        {
          kind: "model",
          id: "m",
          parent: null,
          calls: Array(2).fill({ id: "c", serverId: "", name: "", arguments: "" }),
        },
      ],
    },
  ],
  ["lacks a snapshot", { snapshots: [] }],
  ["at most 2000 tools", { tools: Array(MAX_TOOLS + 1).fill({ source: "{}" }) }],
])("refuses a board and names the cause: %s", (cause, fields) => {
  expect(openBoard({ ...FROZEN, ...fields }).error).toContain(cause);
});

it("either refuses a board with any one value replaced, or can use it", () => {
  const places = (value, path = []) => [
    path,
    ...Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, inner]) =>
      places(inner, [...path, key]),
    ),
  ];
  const property = fc.property(
    fc.constantFrom(...places(FROZEN).slice(1)),
    fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.json(), fc.nat(9)),
    (path, value) => {
      const damaged = structuredClone(FROZEN);
      path.slice(0, -1).reduce((parent, key) => parent[key], damaged)[path.at(-1)] = value;
      const { ok, value: board, error } = openBoard(damaged);
      if (!ok) return expect(error).toMatch(/^This /) && undefined;
      for (const turn of board.turns) if (turn.sent) requestOf(board, turn);
      expect(nextStep(board).kind).toBeTypeOf("string");
    },
  );
  fc.assert(property, { seed: 1, numRuns: 2000 });
}, 60_000);
