import type { Board } from "../engine/board/format";
import { rawTurnOf } from "../engine/board/turns";
import { isObject, type JsonPath } from "../engine/json/value";
import { readLesson } from "../engine/lessons/format";
import { storedJson } from "../engine/wire/history";

type Damage = { rule: string; message: string; path: JsonPath };

/** A board opens whatever its lesson and its raw turns hold, so faults there are looked for apart. */
export function damageIn(board: Board): Damage[] {
  const found: Damage[] = [];
  const lesson = board.lesson && readLesson(board);
  if (lesson && !lesson.ok) found.push({ rule: "damaged-lesson", message: lesson.error, path: ["lesson"] });
  const raw = rawTurnOf(board);
  if (raw && !isObject(storedJson(raw.body))) {
    const message =
      "This raw turn's body is not a JSON object, so the history that it stands for cannot be read.";
    found.push({ rule: "unreadable-request", message, path: ["turns", board.turns.indexOf(raw), "body"] });
  }
  return found;
}
