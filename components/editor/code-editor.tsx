import dynamic from "next/dynamic";
import { createContext, type ReactNode, use } from "react";
import type { Finding } from "@/lib/engine/lint/finding";
import { useIsSettled } from "@/lib/store/stages";

export type Mark = Pick<Finding, "severity" | "message" | "offset" | "length" | "fix">;

export type EditorProps = {
  /** Each path has its own undo history. One that starts with `tool/` gets completion for a tool. */
  path: string;
  label: string;
  language: "json" | "javascript" | "python" | "shell" | "typescript" | "plaintext";
  value: string;
  /** Without it, the text is read-only. */
  onChange?: (value: string) => void;
  marks?: Mark[];
  /** A new object moves the cursor there. */
  reveal?: { offset: number };
  onSubmit?: () => void;
};

const Text = createContext("");

export function StandIn(): ReactNode {
  return (
    <pre aria-busy className="size-full overflow-hidden whitespace-pre-wrap py-2 pr-3 pl-9 text-muted">
      {use(Text)}
    </pre>
  );
}

const MonacoEditor = dynamic(() => import("./monaco-editor"), { ssr: false, loading: StandIn });

/** Monaco, once the page is usable. Until then the text stands in its place. */
export function CodeEditor(props: EditorProps): ReactNode {
  const isSettled = useIsSettled();
  return (
    <Text value={props.value.slice(0, 4000)}>{isSettled ? <MonacoEditor {...props} /> : <StandIn />}</Text>
  );
}
