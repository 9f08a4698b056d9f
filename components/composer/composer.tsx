import { ArrowUp, Square } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { MISBEHAVIOURS, type Misbehaviour } from "@/lib/engine/practice/misbehaviour";
import { currentBoard, patchBoard, useBoard, useIsReady, useOpenBoard } from "@/lib/store/board";
import { send } from "@/lib/store/conversation";
import { useEndpoint, useEndpoints } from "@/lib/store/endpoints";
import { stop, useRun } from "@/lib/store/run";
import { NEXT_ACTION } from "../transcript/next-action";
import { Button } from "../ui/button";
import { Options, Select } from "../ui/fields";
import { onSingleClick } from "../ui/input-events";
import { ProblemNote } from "./problem-note";
import { ChoiceDetails, ToolChoiceSelect } from "./tool-choice";
import { Totals } from "./totals";

export function Composer(): ReactNode {
  return (
    <div className="mx-auto w-full max-w-3xl shrink-0 space-y-1.5 px-3 pb-2">
      <ProblemNote />
      <div
        data-composer
        className="rounded-xl border border-edge bg-surface shadow-xs has-[textarea:focus]:border-accent"
      >
        <MessageBox />
        <ChoiceDetails />
        <div className="flex flex-wrap items-center gap-2 p-2 pt-0">
          <NextReply />
          <div className="ml-auto flex min-w-0 items-center gap-2">
            <ToolChoiceSelect />
            <SendOrStop />
          </div>
        </div>
      </div>
      <Totals />
    </div>
  );
}

/** React does not hold its text, so a keystroke renders nothing. The board does, and may change it. */
function MessageBox(): ReactNode {
  const isReady = useIsReady();
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const show = (): void => {
      const { draft } = currentBoard();
      if (box.current && box.current.value !== draft) box.current.value = draft;
    };
    show();
    return useOpenBoard.subscribe(show);
  }, []);
  return (
    <textarea
      ref={box}
      {...NEXT_ACTION}
      aria-label="Message"
      placeholder="Write a message"
      className="field-sizing-content block max-h-[30vh] min-h-13 w-full squat:min-h-9 resize-none px-3 pt-2.5 pb-1 text-base outline-none"
      disabled={!isReady}
      onInput={(event) => patchBoard({ draft: event.currentTarget.value })}
    />
  );
}

function SendOrStop(): ReactNode {
  const hasText = useBoard((board) => board.draft.trim() !== "");
  const isWorking = useRun((run) => run.isWorking);
  return isWorking ? (
    <Button key="stop" icon={Square} className="w-19" onClick={onSingleClick(stop)}>
      Stop
    </Button>
  ) : (
    <Button
      key="send"
      look="primary"
      icon={ArrowUp}
      className="w-19"
      title="Cmd/Ctrl+Enter"
      disabled={!hasText}
      onClick={onSingleClick(send)}
    >
      Send
    </Button>
  );
}

function NextReply(): ReactNode {
  const isReady = useIsReady();
  const misbehaviour = useEndpoints((endpoints) => endpoints.misbehaviour);
  if (useEndpoint().provider !== "practice" || !isReady) return null;
  return (
    <div
      className="flex items-center gap-1.5 pl-1 text-muted text-xs"
      title="Make the practice model go wrong once"
    >
      <label htmlFor="next-reply">Next reply</label>
      <Select
        id="next-reply"
        className={misbehaviour ? "field-sizing-content border-warn! text-warn!" : "field-sizing-content"}
        value={misbehaviour ?? ""}
        onChange={({ target }) =>
          useEndpoints.setState({ misbehaviour: (target.value || undefined) as Misbehaviour })
        }
      >
        <option value="">Normal</option>
        <Options labels={MISBEHAVIOURS} />
      </Select>
    </div>
  );
}
