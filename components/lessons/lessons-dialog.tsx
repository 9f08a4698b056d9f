import { Check, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { EXAMPLES, LESSONS, type Source } from "@/lib/engine/lessons/catalogue";
import { useOpenBoard } from "@/lib/store/board";
import { openSource, readStandings, type Standing, sourceOf } from "@/lib/store/lessons";
import { closeDialog, openDialog } from "@/lib/store/view";
import { Button } from "../ui/button";
import { Modal } from "../ui/modal";
import { Badge, Heading } from "../ui/note";
import { useAsync } from "../ui/use-async";

export default function LessonsDialog(): ReactNode {
  const { value: standings } = useAsync(readStandings);
  return (
    <Modal
      wide
      title="Lessons"
      className="grid gap-x-8 gap-y-5 p-4 md:grid-cols-[3fr_2fr]"
      footer={
        <>
          <p className="mr-auto text-muted text-xs">
            Each opens as a board of its own. This browser keeps your progress.
          </p>
          <Button icon={ListChecks} onClick={() => openDialog({ kind: "checklist" })}>
            Checklist for this board
          </Button>
        </>
      }
    >
      <Shelf
        kind="lesson"
        title="Ten lessons"
        note="About five minutes each, and no key."
        entries={LESSONS}
        standings={standings}
      />
      <Shelf
        kind="example"
        title="Examples"
        note="For the practice model, or a real one."
        entries={EXAMPLES}
      />
    </Modal>
  );
}

type ShelfProps = {
  kind: Source["kind"];
  title: string;
  note: string;
  entries: Record<string, readonly [title: string, summary: string]>;
  standings?: Map<string, Standing>;
};

function Shelf({ kind, title, note, entries, standings }: ShelfProps): ReactNode {
  const open = sourceOf(useOpenBoard(({ id }) => id));
  return (
    <section aria-label={title} className="min-w-0 space-y-1.5">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <Heading>{title}</Heading>
        <p className="text-muted text-xs">{note}</p>
      </div>
      <ol className="-mx-2">
        {Object.entries(entries).map(([name, [label, summary]], index) => (
          <li key={name}>
            <button
              type="button"
              aria-current={open?.kind === kind && open.name === name}
              className="flex w-full items-center gap-3 rounded-md px-2 py-1.5 text-left hover:bg-ink/4 aria-[current=true]:bg-accent/10"
              onClick={() => openSource({ kind, name }).then(closeDialog)}
            >
              {kind === "lesson" && (
                <span className="grid size-6 shrink-0 place-items-center rounded-full border border-edge font-medium text-muted text-xs tabular-nums">
                  {index + 1}
                </span>
              )}
              <span className="min-w-0 flex-1">
                <span className="block font-medium">{label}</span>
                <span className="block text-muted text-xs">{summary}</span>
              </span>
              <StandingBadge standing={standings?.get(name)} />
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function StandingBadge({ standing }: { standing?: Standing }): ReactNode {
  if (!standing) return null;
  const { done, steps } = standing;
  return done < steps ? (
    <Badge className="tabular-nums">
      {done} of {steps}
    </Badge>
  ) : (
    <Badge tone="good" className="bg-surface!">
      <Check size={12} />
      done
    </Badge>
  );
}
