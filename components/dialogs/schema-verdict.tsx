import { type ReactNode, useCallback } from "react";
import type { Tool } from "@/lib/engine/board/format";
import { TARGET_LABELS } from "@/lib/engine/lint/targets";
import { plural } from "@/lib/engine/words";
import { useTarget, withLinter } from "@/lib/store/findings";
import { Note } from "../ui/note";
import { useAsync } from "../ui/use-async";

/** Says so if the current target would refuse tools that are about to be imported. */
export function SchemaVerdict({ tools }: { tools: Tool[] }): ReactNode {
  const target = useTarget();
  const { value, isCurrent } = useAsync(
    useCallback(
      () => withLinter((api) => api.lint({ tools, open: -1, target, viaCompatibility: [] })),
      [tools, target],
    ),
  );
  const counts = isCurrent && value?.ok ? value.value.tallies.map((tally) => tally[target].errors) : [];
  const errors = counts.reduce((sum, count) => sum + count, 0);
  return (
    errors > 0 && (
      <Note tone="bad">
        {plural(errors, "schema error")} for {TARGET_LABELS[target]}, in{" "}
        {plural(counts.filter(Boolean).length, "tool")}. The editor will show each one.
      </Note>
    )
  );
}
