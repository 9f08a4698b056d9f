import { parseTree } from "jsonc-parser";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { checkHistory } from "@/lib/engine/history/check-history";
import { repairHistory } from "@/lib/engine/history/repair-history";
import { describeFault, parseJson } from "@/lib/engine/json/parse";
import { nodeAt } from "@/lib/engine/json/syntax-tree";
import { isObject, stringifyJson } from "@/lib/engine/json/value";
import { MAX_DEPTH } from "@/lib/engine/limits";
import { ADAPTERS } from "@/lib/engine/wire/adapters";
import { storedJson } from "@/lib/engine/wire/history";
import { listed } from "@/lib/engine/words";
import { currentBoard, setDraft, useBoard, useDraft } from "@/lib/store/board";
import { adoptRequest, sendRequest } from "@/lib/store/conversation";
import { useEndpoint } from "@/lib/store/endpoints";
import { closeDialog, toast } from "@/lib/store/view";
import { upcomingRequest } from "@/lib/store/wire";
import { CodeEditor, type Mark } from "../editor/code-editor";
import { Button, LinkButton } from "../ui/button";
import { onSingleClick } from "../ui/input-events";
import { Modal } from "../ui/modal";
import { Note } from "../ui/note";
import { onDemand } from "../ui/on-demand";
import type { DialogProps } from "./dialogs";

const MAX_LISTED = 50;

function check(text: string): { problem?: string; marks: Mark[]; findings: ReturnType<typeof checkHistory> } {
  const parsed = parseJson(text, 2 * MAX_DEPTH);
  if (!parsed.ok)
    return {
      problem: `Broken at ${describeFault(parsed.error)}`,
      marks: [{ severity: "error", ...parsed.error }],
      findings: [],
    };
  if (!isObject(parsed.value)) return { problem: "A request is one JSON object.", marks: [], findings: [] };
  const findings = checkHistory(parsed.value).slice(0, MAX_LISTED);
  const tree = findings.length > 0 ? parseTree(text) : undefined;
  const marks = findings.map(({ severity, message, path }) => {
    const { offset = 0, length = 1 } = (tree && nodeAt(tree, path)) ?? {};
    return { severity, message, offset, length };
  });
  return { marks, findings };
}

const HISTORY_FIELDS = ["messages", "input", "instructions"];

/** The fields outside its history in which a request differs from the one that was built. */
function otherEdits(built: string, text: string): string[] {
  if (built === text) return [];
  const [before, after] = [built, text].map(storedJson);
  if (!isObject(before) || !isObject(after)) return [];
  return Object.keys({ ...before, ...after }).filter(
    (field) =>
      !HISTORY_FIELDS.includes(field) && stringifyJson([before[field]]) !== stringifyJson([after[field]]),
  );
}

const StepReminder = onDemand(() => import("../lessons/step-reminder"));

export default function RequestDialog(given: DialogProps<"request">): ReactNode {
  const endpoint = useEndpoint();
  const { api = endpoint.api } = given;
  const [built] = useState(() =>
    stringifyJson(upcomingRequest(currentBoard(), { ...endpoint, api }).json, 2),
  );
  const [draftKey] = useState(() => `request ${api} ${currentBoard().head}`);
  const text = useDraft(draftKey) ?? built;
  const checkedText = useDeferredValue(text);
  const { problem, marks, findings } = useMemo(() => check(checkedText), [checkedText]);
  const edits = useMemo(() => otherEdits(built, checkedText), [built, checkedText]);
  const hasLesson = useBoard((board) => board.lesson !== undefined);
  function send(): void {
    if (check(text).problem) return;
    closeDialog();
    setDraft(draftKey, undefined);
    sendRequest(api, text);
  }
  async function adopt(): Promise<void> {
    const refusal = await adoptRequest(text, built);
    if (refusal) toast(refusal);
    else closeDialog();
  }
  const isOwnForm = api === endpoint.api;
  const isSound = !problem && findings.every(({ severity, waiting }) => severity !== "error" || waiting);
  return (
    <Modal
      wide
      title="Edit the next request"
      className="flex h-[70vh] flex-col"
      footer={
        <>
          <p className="mr-auto text-muted text-xs">
            In {ADAPTERS[api].label} form.
            {!isOwnForm && ` Your endpoint gets its history as ${ADAPTERS[endpoint.api].label}.`}
          </p>
          <Button disabled={text === built} onClick={() => setDraft(draftKey, undefined)}>
            Discard my edits
          </Button>
          <Button
            disabled={!isSound}
            title="Make its history ordinary turns, keep its tools and settings, and send nothing"
            onClick={onSingleClick(adopt)}
          >
            Make it a conversation
          </Button>
          <Button look="primary" disabled={problem !== undefined} onClick={send}>
            {isOwnForm ? "Send as it stands" : "Translate and send"}
          </Button>
        </>
      }
    >
      {hasLesson && <StepReminder />}
      <div className="min-h-0 flex-1 overflow-hidden">
        <CodeEditor
          path="edited-request"
          label="Request to send"
          language="json"
          value={text}
          marks={marks}
          onChange={(edited) => setDraft(draftKey, edited)}
          onSubmit={send}
        />
      </div>
      <section
        aria-label="History check"
        aria-live="polite"
        className="max-h-40 shrink-0 space-y-1.5 overflow-y-auto border-t p-2.5"
      >
        {problem && <Note tone="bad">{problem}</Note>}
        {edits.length > 0 && (
          <Note tone="warn">
            You changed {listed(edits)}. If you send it, that holds for this one request. If you make it a
            conversation, its tools and settings go on the board.
          </Note>
        )}
        {!problem && findings.length === 0 && (
          <Note tone="good">The history is well formed: every call has its result, in its place.</Note>
        )}
        {findings.map((finding) => (
          <Note key={finding.message} tone={finding.severity === "error" ? "bad" : "warn"}>
            <p>
              {finding.message}{" "}
              {finding.repair && (
                <LinkButton onClick={() => setDraft(draftKey, repairHistory(text, finding))}>
                  {finding.repair}
                </LinkButton>
              )}
            </p>
          </Note>
        ))}
      </section>
    </Modal>
  );
}
