import fc from "fast-check";
import { expect, test } from "vitest";
import { validate } from "../schema/validate";
import { readDefinition } from "../tools/definition";
import { applyEdits } from "./finding";
import { fixTool } from "./fix-tool";
import { modelView } from "./model-view";
import { TARGETS } from "./targets";
import { damagedSchema, soundSchema, value, wildSchema } from "./testing/schemas";
import { findingsOf, toolOf } from "./testing/tools";

const runs = { seed: 4, numRuns: 200 };
const anyTool = fc
  .tuple(fc.oneof(soundSchema, damagedSchema, wildSchema), fc.constantFrom(0, 2, "\t"))
  .map(([schema, indent]) => JSON.stringify(JSON.parse(toolOf(schema)), null, indent));

test("any text gets findings that lie inside it", () => {
  const cut = fc
    .tuple(anyTool, fc.nat(400), fc.string({ maxLength: 2 }))
    .map(([text, at, stray]) => text.slice(0, at) + stray + text.slice(at + 1));
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), fc.json(), cut, anyTool), (source) => {
      for (const target of TARGETS) {
        const findings = findingsOf(source, target);
        expect(structuredClone(findings)).toEqual(findings);
        modelView(source, target);
        for (const { offset, length } of findings)
          expect(offset >= 0 && offset + length <= source.length).toBe(true);
      }
    }),
    runs,
  );
});

test("a quick fix leaves JSON, without its finding", () => {
  fc.assert(
    fc.property(anyTool, (source) => {
      for (const target of TARGETS) {
        for (const finding of findingsOf(source, target).filter(({ fix }) => fix)) {
          const fixed = applyEdits(source, finding.fix.edits);
          expect(readDefinition(fixed).ok).toBe(true);
          const isSame = ({ message, pointer }) => message === finding.message && pointer === finding.pointer;
          expect(findingsOf(fixed, target).some(isSame), `${target}: ${finding.fix.title}`).toBe(false);
        }
      }
    }),
    runs,
  );
});

test("fixing for a target leaves nothing to fix, so a second time changes nothing", () => {
  fc.assert(
    fc.property(anyTool, (source) => {
      for (const target of TARGETS) {
        const once = fixTool(source, target);
        expect(once.remaining.find(({ fix }) => fix)?.fix.title, target).toBeUndefined();
        expect(fixTool(once.source, target)).toEqual({ ...once, changes: [] });
      }
    }),
    runs,
  );
});

test("a fix that names no change of meaning accepts and rejects the same values", () => {
  const accepts = (source, args) => {
    const faults = validate(JSON.stringify(JSON.parse(source).parameters), JSON.stringify(args));
    return faults.ok ? faults.value.length === 0 : undefined;
  };
  const samples = fc.array(fc.record({ a: value, b: value, c: value }, { requiredKeys: [] }), {
    minLength: 10,
    maxLength: 10,
  });
  fc.assert(
    fc.property(soundSchema, samples, ({ required, ...schema }, values) => {
      const source = toolOf(schema);
      const fixes = new Set(TARGETS.flatMap((target) => findingsOf(source, target).map(({ fix }) => fix)));
      const parts = values.flatMap((args) =>
        Object.entries(args).map((entry) => Object.fromEntries([entry])),
      );
      const verdicts = parts.map((args) => accepts(source, args));
      for (const fix of [...fixes].filter((fix) => fix && !fix.changesMeaning)) {
        const fixed = applyEdits(source, fix.edits);
        for (const [index, args] of parts.entries()) {
          if (verdicts[index] !== undefined)
            expect(accepts(fixed, args), `${fix.title} ${JSON.stringify(args)}`).toBe(verdicts[index]);
        }
      }
    }),
    runs,
  );
});
