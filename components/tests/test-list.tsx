import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { describeExpectation } from "@/lib/engine/tests/expectations";
import type { Test } from "@/lib/engine/tests/format";
import { setView } from "@/lib/store/view";
import { Heading } from "../ui/note";

export function TestList({ tests }: { tests: Test[] }): ReactNode {
  return (
    <section aria-label="The board's tests" className="space-y-2">
      <Heading>The board's tests</Heading>
      <ul className="divide-y overflow-hidden rounded-lg border bg-surface">
        {tests.map(({ id, name, expectations }) => (
          <li key={id}>
            <button
              type="button"
              className="flex w-full items-center gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-ink/3"
              onClick={() => setView({ testId: id })}
            >
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{name || "No name"}</span>
                <span className="block truncate text-muted text-xs">
                  {expectations.map(describeExpectation).join(" · ")}
                </span>
              </span>
              <ChevronRight size={14} className="text-muted" />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
