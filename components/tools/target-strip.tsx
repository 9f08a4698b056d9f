import { Check, Minus, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";
import { TARGET_LABELS, TARGET_NOTES, TARGETS } from "@/lib/engine/lint/targets";
import { plural } from "@/lib/engine/words";
import { useFindings, useTarget } from "@/lib/store/findings";
import { setView } from "@/lib/store/view";

/** Every target's verdict on the open tool. The pressed one is underlined in the editor. */
export function TargetStrip({ toolId }: { toolId: string }): ReactNode {
  const chosen = useTarget();
  const tally = useFindings(({ tallies }) => tallies.get(toolId));
  return (
    <fieldset
      aria-label="Targets"
      className="flex min-w-0 shrink-0 flex-wrap gap-0.5 border-t bg-canvas p-1.5"
    >
      {TARGETS.map((target) => {
        const { errors = 0, warnings = 0 } = tally?.[target] ?? {};
        const { Icon, colour, verdict } = !tally
          ? { Icon: Minus, colour: "text-muted", verdict: "not checked yet" }
          : errors
            ? { Icon: X, colour: "text-bad", verdict: plural(errors, "error") }
            : warnings
              ? { Icon: TriangleAlert, colour: "text-warn", verdict: plural(warnings, "warning") }
              : { Icon: Check, colour: "text-good", verdict: "passes" };
        return (
          <button
            key={target}
            type="button"
            aria-pressed={target === chosen}
            aria-label={`${TARGET_LABELS[target]}: ${verdict}`}
            title={TARGET_NOTES[target]}
            className="flex h-6 items-center gap-1 rounded px-1 text-muted text-xs hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:ring aria-pressed:ring-edge"
            onClick={() => setView({ target })}
          >
            {TARGET_LABELS[target]}
            <span className={`flex items-center gap-0.5 font-medium tabular-nums ${colour}`}>
              <Icon size={12} strokeWidth={2.5} />
              {errors || warnings || ""}
            </span>
          </button>
        );
      })}
    </fieldset>
  );
}
