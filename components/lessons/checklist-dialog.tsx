import type { ReactNode } from "react";
import { LESSONS } from "@/lib/engine/lessons/catalogue";
import { checklist, type Item, type Place } from "@/lib/engine/lessons/checklist";
import { derived, useBoard } from "@/lib/store/board";
import { openSource } from "@/lib/store/lessons";
import { closeDialog, setView, showInspector, showTool } from "@/lib/store/view";
import { LinkButton } from "../ui/button";
import { Modal } from "../ui/modal";
import { Badge, type Tone } from "../ui/note";

const STATUSES: Record<Item["status"], { tone: Tone; label: string }> = {
  met: { tone: "good", label: "yes" },
  unmet: { tone: "warn", label: "no" },
  untried: { tone: "info", label: "not tried yet" },
  unknowable: { tone: "info", label: "Callboard cannot know" },
};

const PLACES: Record<Place["at"], string> = {
  tool: "Open the tool",
  transcript: "See the conversation",
  request: "See the request",
  tokens: "See the tokens",
  settings: "Open the settings",
};

const itemsOf = derived(["tools", "turns", "head", "caps", "toolChoice", "keepForcing"], checklist);

function goTo(place: Place): void {
  closeDialog();
  if (place.at === "tool") showTool(place.id, place.tab);
  else if (place.at === "transcript") setView({ pane: { name: "main" }, main: "transcript" });
  else showInspector(place.at);
}

export default function ChecklistDialog(): ReactNode {
  const items = useBoard(itemsOf);
  return (
    <Modal
      title="Before you ship"
      className="px-4"
      footer={
        <p className="mr-auto text-muted text-xs">
          Judged by this board and its open conversation. Your own program must do the same.
        </p>
      }
    >
      <ol className="divide-y">
        {items.map(({ title, status, detail, place, lesson }) => (
          <li key={title} className="py-2.5">
            <div className="flex items-start justify-between gap-3">
              <h3 className="font-medium">{title}</h3>
              <Badge tone={STATUSES[status].tone}>{STATUSES[status].label}</Badge>
            </div>
            <p className="wrap-anywhere text-muted">{detail}</p>
            <p className="flex flex-wrap gap-x-4 text-xs *:min-h-6">
              {place && <LinkButton onClick={() => goTo(place)}>{PLACES[place.at]}</LinkButton>}
              <LinkButton onClick={() => openSource({ kind: "lesson", name: lesson }).then(closeDialog)}>
                Lesson: {LESSONS[lesson][0]}
              </LinkButton>
            </p>
          </li>
        ))}
      </ol>
    </Modal>
  );
}
