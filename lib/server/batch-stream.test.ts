import { expect, it } from "vitest";
import { inBatches } from "./batch-stream";

async function* counting(count, failure) {
  for (let number = 0; number < count; number++) yield Buffer.from(`${number},`);
  if (failure) throw failure;
}

const whole = (count) => Array.from({ length: count }, (_, number) => `${number},`).join("");

it("passes the first pieces one by one, and joins a fast stream's others in order", async () => {
  const pieces = [];
  for await (const piece of inBatches(ReadableStream.from(counting(1000)))) pieces.push(String(piece));
  expect(pieces.slice(0, 3)).toEqual(["0,", "1,", "2,"]);
  expect(pieces.length).toBeLessThan(500);
  expect(pieces.join("")).toBe(whole(1000));
});

it("delivers all that came before a broken connection", async () => {
  const body = inBatches(ReadableStream.from(counting(100, new Error("reset"))));
  expect(await new Response(body).text()).toBe(whole(100));
});
