import { expect, test } from "vitest";
import { newBoard } from "../board/format";
import { addTurn, modelTurn } from "../board/turns";
import { sendMessage } from "../loop/moves";
import { testEndpoint } from "../testing/effects";
import { exportNextRequest } from "./next-request";

const asked = sendMessage(newBoard(), "first");
const after = (fields, draft = "") => ({ ...addTurn(asked, modelTurn(asked.head, fields)), draft });
const failure = { kind: "server", message: "Down." };

test.each([
  ["a failure", after({ failure }), ["first"]],
  ["a failure and a typed message", after({ failure }, "second"), ["first", "second"]],
  ["an answer", after({ text: "Yes." }), ["first", "Yes.", "Your message"]],
])("the next request after %s", (_, board, contents) => {
  const command = exportNextRequest(board, testEndpoint()).value;
  expect([...command.matchAll(/"content": "(.*)"/g)].map(([, content]) => content)).toEqual(contents);
});
