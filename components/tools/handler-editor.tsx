import { Play } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Tool } from "@/lib/engine/board/format";
import type { Answer } from "@/lib/engine/mocks/answer-call";
import { useOpenBoard } from "@/lib/store/board";
import { changeTool } from "@/lib/store/tools";
import { tryHandler } from "@/lib/store/trying";
import { CodeEditor } from "../editor/code-editor";
import { ConsoleLines } from "../transcript/console-lines";
import { Button } from "../ui/button";
import { Code } from "../ui/code";
import { Field } from "../ui/fields";
import { onSubmitKey } from "../ui/input-events";
import { TextArea } from "../ui/text-area";
import { useExampleArguments } from "./example-arguments";

const TEMPLATE = `function handler(args, state) {
  console.log("called with", args);
  return { ok: true };
}
`;

export function HandlerEditor({ tool }: { tool: Tool }): ReactNode {
  const boardId = useOpenBoard((open) => open.id);
  const [args, setArgs] = useExampleArguments(tool);
  const [tried, setTried] = useState<Answer | "running">();
  async function run(): Promise<void> {
    setTried("running");
    setTried(await tryHandler(tool, args));
  }
  if (!tool.handler) {
    return (
      <div className="p-3.5">
        <Button onClick={() => changeTool(tool.id, { handler: TEMPLATE })}>Write a handler</Button>
      </div>
    );
  }
  return (
    <>
      <div className="min-h-44 flex-1 overflow-hidden">
        <CodeEditor
          path={`${boardId}/handler/${encodeURIComponent(tool.id)}`}
          label="Handler"
          language="javascript"
          value={tool.handler}
          // An emptied editor stays open.
          onChange={(handler) => changeTool(tool.id, { handler: handler || "\n" })}
          onSubmit={run}
        />
      </div>
      <div className="shrink-0 space-y-2 border-t p-3.5">
        <div className="flex items-end gap-2">
          <Field label="Arguments to try" className="flex-1">
            {(props) => (
              <TextArea
                {...props}
                code
                className="max-h-24!"
                value={args}
                onChange={setArgs}
                onKeyDown={onSubmitKey(run)}
              />
            )}
          </Field>
          <Button icon={Play} disabled={tried === "running"} onClick={run}>
            Try handler
          </Button>
        </div>
        <output aria-label="Handler's result" className="block space-y-2">
          {typeof tried === "object" && (
            <>
              <Code text={tried.result.text} className="rounded-md bg-sunken p-2" />
              <ConsoleLines lines={tried.result.console} />
              {tried.state && (
                <p className="wrap-anywhere text-muted text-xs">
                  In a conversation, state would become {tried.state}
                </p>
              )}
            </>
          )}
        </output>
      </div>
    </>
  );
}
