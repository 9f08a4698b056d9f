import { expect, test } from "vitest";
import { scriptedReply } from "./script";

const script = [
  { message: "Umbrella", text: "", calls: [{ name: "get_weather", arguments: "{}" }] },
  { message: "umbrella", result: "rain", text: "Take one.", calls: [] },
];
const asked = {
  message: "Do I need an umbrella?",
  result: undefined,
  allowed: ["get_weather"],
  mustCall: false,
};

test.each([
  [{}, 0],
  [{ result: "Heavy rain" }, 1],
  [{ message: "Hello" }, -1],
  [{ result: "Sun" }, -1],
  [{ result: "" }, -1],
  [{ allowed: [] }, -1],
  [{ result: "rain", mustCall: true }, -1],
])("with %j, the reply at %i is used", (change, index) => {
  expect(scriptedReply(script, { ...asked, ...change })).toBe(script[index]);
});
