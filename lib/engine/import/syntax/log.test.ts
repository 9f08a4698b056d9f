import { expect, test } from "vitest";
import { importEach } from "../import-text";
import { imported, refused } from "../testing/imported";

const body = (content) => JSON.stringify({ model: "m", messages: [{ role: "user", content }] });

test.each([
  `2027-01-04 10:00:00 ERROR request failed body=${body("Hi")} status=400`,
  `[10:00:00] starting {workers: 2}\r\n[10:00:01] sending ${body("Hi")}\r\n[10:00:02] done`,
  `DEBUG:openai._base_client:Request options: {'method': 'post', 'files': None, 'json_data': ${body("Hi").replaceAll('"', "'")}}`,
])("a request is found on a log's line: %s", async (text) => {
  expect(await imported(text)).toMatchObject({ model: "m", board: { turns: [{ text: "Hi" }] } });
});

test("each of a log's requests is read, and one that was cut short is named", async () => {
  const { value } = await importEach(`INFO ${body("One")}\nINFO ${body("Two")}`);
  expect(value.map(({ board }) => board.turns[0].text)).toEqual(["One", "Two"]);
  expect(await refused(`INFO ${body("One")}\nINFO ${body("Two").slice(0, -9)}`)).toMatchObject({ line: 2 });
});

test("a program that starts like a log is a program", async () => {
  const text =
    'DEBUG = True\ntools = [{"name": "a", "parameters": {"properties": {"input": {}}}},\n{"name": "b"}]';
  expect((await imported(text)).board.tools).toHaveLength(2);
});
