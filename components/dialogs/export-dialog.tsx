import { Download } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { conversationAsMarkdown, conversationAsMessages } from "@/lib/engine/board/conversation-text";
import type { Board } from "@/lib/engine/board/format";
import { boardText } from "@/lib/engine/board/open";
import type { Endpoint } from "@/lib/engine/endpoint/endpoint";
import { exportNextRequest } from "@/lib/engine/export/next-request";
import { exportProgram } from "@/lib/engine/export/program";
import { exportTools, type ToolFormat } from "@/lib/engine/export/tools";
import { stringifyJson } from "@/lib/engine/json/value";
import { brokenTool } from "@/lib/engine/loop/send-problem";
import { fail, type Outcome, ok } from "@/lib/engine/outcome";
import { definitionsOf, enabledSources } from "@/lib/engine/tools/definition";
import { useBoard } from "@/lib/store/board";
import { download, fileNameOf } from "@/lib/store/boards";
import { reachable, useEndpoint } from "@/lib/store/endpoints";
import { CodeEditor, type EditorProps } from "../editor/code-editor";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy-button";
import { Select } from "../ui/fields";
import { Modal } from "../ui/modal";
import { Note } from "../ui/note";

type Format = {
  group: string;
  language: EditorProps["language"];
  extension: string;
  /** The name that the text itself mentions, if not the board's. */
  fileName?: string;
  /** It leaves out no enabled tool, so a broken one stops it. */
  needsTools?: boolean;
  write(board: Board, endpoint: Endpoint): Outcome<string>;
};

const program = (language: "typescript" | "python", extension: string): Format => ({
  group: "A working program",
  language,
  extension,
  fileName: "agent",
  write: (board, endpoint) => exportProgram(board, endpoint, language),
});

const tools = (format: ToolFormat): Format => ({
  group: "The enabled tools",
  language: "json",
  extension: `${format}.json`,
  needsTools: true,
  write: (board) => ok(stringifyJson(exportTools(definitionsOf(enabledSources(board.tools)), format), 2)),
});

const FORMATS: Record<string, Format> = {
  TypeScript: program("typescript", "ts"),
  Python: program("python", "py"),
  curl: {
    group: "The next request",
    language: "shell",
    extension: "sh",
    write: exportNextRequest,
  },
  "Chat Completions tools": tools("chat"),
  "Responses tools": tools("responses"),
  "Anthropic tools": tools("anthropic"),
  "Gemini tools": tools("gemini"),
  "MCP tools": tools("mcp"),
  Markdown: {
    group: "This conversation",
    language: "plaintext",
    extension: "md",
    write: (board) => ok(conversationAsMarkdown(board)),
  },
  "JSON messages": {
    group: "This conversation",
    language: "json",
    extension: "messages.json",
    write: (board) => ok(conversationAsMessages(board)),
  },
  "Board file": {
    group: "Everything",
    language: "json",
    extension: "callboard.json",
    write: (board) => ok(boardText(board)),
  },
};

const GROUPS = [...new Set(Object.values(FORMATS).map(({ group }) => group))];

export default function ExportDialog(): ReactNode {
  const board = useBoard((whole) => whole);
  const endpoint = useEndpoint();
  const [name, setName] = useState("TypeScript");
  const format = FORMATS[name] as Format;
  const written = useMemo(() => {
    const broken = format.needsTools && brokenTool(board);
    return broken ? fail(broken.message) : format.write(board, reachable(endpoint));
  }, [format, board, endpoint]);
  const text = written.ok ? written.value : "";
  return (
    <Modal
      wide
      title="Export"
      className="flex h-[70vh] flex-col"
      footer={
        <>
          <Button
            icon={Download}
            disabled={!written.ok}
            onClick={() => download(`${format.fileName ?? fileNameOf(board.name)}.${format.extension}`, text)}
          >
            Download
          </Button>
          <CopyButton look="primary" disabled={!written.ok} text={() => text}>
            Copy
          </CopyButton>
        </>
      }
    >
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b px-4 py-2.5">
        <Select aria-label="Format" value={name} onChange={(event) => setName(event.target.value)}>
          {GROUPS.map((group) => (
            <optgroup key={group} label={group}>
              {Object.keys(FORMATS).map(
                (label) => FORMATS[label]?.group === group && <option key={label}>{label}</option>,
              )}
            </optgroup>
          ))}
        </Select>
        <p className="text-muted">{format.group}. No export holds a key.</p>
      </div>
      <div className="min-h-0 flex-1 overflow-hidden">
        {written.ok ? (
          <CodeEditor
            path={`export.${format.extension}`}
            label="Exported text"
            language={format.language}
            value={text}
          />
        ) : (
          <Note tone="bad" className="m-4">
            {written.error}
          </Note>
        )}
      </div>
    </Modal>
  );
}
