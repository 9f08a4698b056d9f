import { readFileSync } from "node:fs";
import { type Board, boardFormat } from "../../board/format";
import type { Test } from "../format";

const STARTER_PATH = "public/boards/order-support.callboard.json";
export const starter: Board = boardFormat.parse(JSON.parse(readFileSync(STARTER_PATH, "utf8")));

/** A test as it would be written in a board's file. */
export const written = (fields: object): Test =>
  boardFormat.shape.tests.parse([{ name: "A test", messages: ["Go"], ...fields }])[0] as Test;
