import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findingsOf } from "./testing/tools";

const folder = new URL("cases/", import.meta.url);

describe.each(readdirSync(folder))("%s", (file) => {
  const { tool, expect: verdicts, pointer } = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
  test.each(Object.entries(verdicts))("%s would %s it", (target, verdict) => {
    const places = findingsOf(JSON.stringify(tool, null, 2), target)
      .filter(({ severity }) => severity === "error")
      .map((error) => `${error.pointer}/`);
    if (verdict === "accept") expect(places).toEqual([]);
    else expect(places.filter((place) => place.startsWith(`${pointer}/`))).not.toEqual([]);
  });
});
