import { deflateSync } from "node:zlib";
import fc from "fast-check";
import { expect, it } from "vitest";
import { MAX_BYTES } from "../limits";
import { newBoard, newTool } from "./format";
import { packBoard, unpackBoard } from "./link";
import { openBoard } from "./open";

it("carries any text in a board", async () => {
  const property = fc.asyncProperty(fc.string({ unit: "binary" }), async (text) => {
    const board = newBoard({ name: text, draft: `${text}\ud800`, tools: [newTool(text)] });
    const packed = await packBoard(board);
    expect(packed).toMatch(/^[\w-]+$/);
    expect(openBoard(JSON.parse((await unpackBoard(packed)).value)).value).toEqual(board);
  });
  await fc.assert(property, { seed: 1 });
});

it("calls a cut or garbled link damaged", async () => {
  const packed = await packBoard(newBoard());
  const cut = fc.nat(packed.length - 1).map((length) => packed.slice(0, length));
  const property = fc.asyncProperty(fc.oneof(cut, fc.string()), async (link) => {
    expect((await unpackBoard(link)).error).toContain("damaged");
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

it("opens a link at the limit, and refuses one far past it", async () => {
  const link = (bytes) => deflateSync(Buffer.alloc(bytes, " "), { level: 1 }).toString("base64url");
  expect((await unpackBoard(link(MAX_BYTES))).value).toHaveLength(MAX_BYTES);
  expect((await unpackBoard(link(4 * MAX_BYTES))).error).toContain("larger than the limit of 32 MB");
}, 60_000);
