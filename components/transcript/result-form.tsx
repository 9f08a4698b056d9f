import { type ReactNode, useCallback, useEffect, useState } from "react";
import type { Call, ModelTurn } from "@/lib/engine/board/format";
import { describeFault, parseJson } from "@/lib/engine/json/parse";
import { errorText, invalidResult, TOOL_FAILED } from "@/lib/engine/mocks/results";
import { plural } from "@/lib/engine/words";
import { setDraft, useBoard, useDraft } from "@/lib/store/board";
import { answer, answerWithMock } from "@/lib/store/conversation";
import { useTokenCount } from "@/lib/store/sizes";
import { Button } from "../ui/button";
import { onSubmitKey } from "../ui/input-events";
import { Note } from "../ui/note";
import { TextArea } from "../ui/text-area";
import { useAsync } from "../ui/use-async";
import { focusNextAction, NEXT_ACTION } from "./next-action";

/** The JSON is checked on each key, which a longer text would slow. */
const MAX_CHECKED = 100_000;
/** A result this long is worth knowing the cost of before it is sent. */
const WORTH_COUNTING = 2000;
const TYPING_MS = 400;
const NOTHING_FOUND = errorText("no_results", "The tool ran and found nothing.");

/** Answers a waiting call by hand. */
export function ResultForm({ turn, call }: { turn: ModelTurn; call: Call }): ReactNode {
  const refusal = call.verdict?.kind === "invalid" ? invalidResult(call.verdict) : undefined;
  const text = useDraft(call.id) ?? refusal?.text ?? "";
  const [isQuestioned, setQuestioned] = useState(false);
  useEffect(focusNextAction, []);
  const give = (given: string): void =>
    answer(turn, call, given === refusal?.text ? refusal : { source: "hand", text: given });
  const submit = (): void => (text.trim() ? give(text) : setQuestioned(true));
  const json = text.length < MAX_CHECKED && /^\s*[[{]/.test(text) ? parseJson(text) : undefined;
  return (
    <div className="space-y-2 border-t bg-accent/4 px-3 py-2.5">
      <p className="text-muted text-xs">
        {refusal
          ? "An invalid call is never run. Its result tells the model what to mend."
          : "Your turn: the model waits for this tool's result."}
      </p>
      <TextArea
        {...NEXT_ACTION}
        code
        aria-label="Result"
        placeholder="Text or JSON"
        value={text}
        onChange={(typed) => setDraft(call.id, typed)}
        onKeyDown={onSubmitKey(submit)}
      />
      {text.length > WORTH_COUNTING && <Cost text={text} />}
      {json?.ok === false && (
        <p className="text-muted text-xs">Not JSON ({describeFault(json.error)}) It will go as text.</p>
      )}
      {isQuestioned && !text.trim() && (
        <Note tone="warn" role="alert">
          <p>
            An empty result does not say whether the tool failed or found nothing, so a model may guess or
            call again.
          </p>
          <div className="flex flex-wrap gap-2">
            <Button onClick={() => give(NOTHING_FOUND)}>Say that nothing was found</Button>
            <Button onClick={() => give(text)}>Return it empty</Button>
          </div>
        </Note>
      )}
      <div className="flex flex-wrap gap-2">
        <Button look={text.trim() ? "primary" : "plain"} onClick={submit}>
          Return result
        </Button>
        {!refusal && (
          <>
            <Button look={text.trim() ? "plain" : "primary"} onClick={() => answerWithMock(turn, call)}>
              Use mock
            </Button>
            <Button look="quiet" className="ml-auto" onClick={() => give(TOOL_FAILED)}>
              Return an error
            </Button>
          </>
        )}
      </div>
    </div>
  );
}

function Cost({ text }: { text: string }): ReactNode {
  const { value: settled = "" } = useAsync(
    useCallback(async () => text, [text]),
    TYPING_MS,
  );
  const count = useTokenCount(settled);
  const isPastCap = useBoard(({ caps }) => (count ?? 0) >= caps.tokens);
  return (
    <Note tone={isPastCap ? "warn" : "info"}>
      {count ? `~${plural(count, "token")}, which every later request sends again.` : "Counting its tokens…"}
      {isPastCap && " That alone is past the run's token cap."}
    </Note>
  );
}
