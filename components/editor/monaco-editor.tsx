import { Editor } from "@monaco-editor/react";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from "react";
import { useMediaQuery } from "../ui/media-query";
import { type EditorProps, StandIn } from "./code-editor";
import { showMarks } from "./marks";
import type { monaco } from "./monaco-setup";

const OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  fontFamily: '"JetBrains Mono Variable", ui-monospace, monospace',
  fontSize: 13,
  lineHeight: 20,
  tabSize: 2,
  minimap: { enabled: false },
  stickyScroll: { enabled: false },
  scrollbar: { verticalScrollbarSize: 8, useShadows: false, alwaysConsumeMouseWheel: false },
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 12,
  folding: false,
  wordWrap: "on",
  wrappingIndent: "indent",
  scrollBeyondLastLine: false,
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  renderLineHighlightOnlyWhenFocus: true,
  fixedOverflowWidgets: true,
  quickSuggestions: { other: true, strings: true },
  wordBasedSuggestions: "off",
  links: false,
  disableLayerHinting: true,
  unusualLineTerminators: "off",
};

let lastRevealed: EditorProps["reveal"];

export default function MonacoEditor(props: EditorProps): ReactNode {
  const { path, label, language, value, onChange, marks, reveal } = props;
  const [editor, setEditor] = useState<monaco.editor.IStandaloneCodeEditor>();
  const isDark = useMediaQuery("(prefers-color-scheme: dark)");
  const readOnly = !onChange;
  const options = useMemo(() => ({ ...OPTIONS, readOnly, ariaLabel: label }), [readOnly, label]);
  const submit = useEffectEvent(() => props.onSubmit?.());

  // A change from outside, such as a fix, is one step in this text's undo history.
  // biome-ignore lint/correctness/useExhaustiveDependencies: each path has its own model
  useEffect(() => {
    const model = editor?.getModel();
    if (!model || isSameText(model.getValue(), value)) return;
    if (readOnly) return model.setValue(value);
    model.pushStackElement();
    model.pushEditOperations(
      editor?.getSelections() ?? null,
      [{ range: model.getFullModelRange(), text: value }],
      () => null,
    );
    model.pushStackElement();
  }, [editor, path, value, readOnly]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: each path has its own model
  useEffect(() => {
    const model = editor?.getModel();
    if (model && marks) showMarks(model, marks);
  }, [editor, path, marks]);

  useEffect(() => {
    const position = reveal && reveal !== lastRevealed && editor?.getModel()?.getPositionAt(reveal.offset);
    if (!position) return;
    lastRevealed = reveal;
    editor?.setPosition(position);
    editor?.revealPositionInCenterIfOutsideViewport(position);
    editor?.focus();
  }, [editor, reveal]);

  useEffect(() => {
    const box = editor?.getContainerDomNode();
    let mayLeave = true;
    let lastKey = "";
    let isFirstEscape = false;
    const onKey = (event: KeyboardEvent): void => {
      const isSubmit = event.key === "Enter" && (event.metaKey || event.ctrlKey);
      // Tab passes through until the user works in here. Then it indents, and Escape frees it again.
      if (isSubmit || (event.key === "Tab" && (mayLeave || readOnly))) event.stopPropagation();
      isFirstEscape = event.key === "Escape" && lastKey !== "Escape" && !readOnly;
      lastKey = event.key;
      if (event.key !== "Shift" && event.key !== "Tab") mayLeave = event.key === "Escape";
      if (!isSubmit) return;
      event.preventDefault();
      submit();
    };
    const listening = new AbortController();
    const { signal } = listening;
    box?.addEventListener("keydown", onKey, { capture: true, signal });
    const settle = ({ type }: Event): void => {
      mayLeave = type === "focusout";
    };
    for (const type of ["focusout", "pointerup"]) box?.addEventListener(type, settle, { signal });
    // That Escape must not also close a dialog around the editor. A second one does.
    box?.addEventListener("keydown", (event) => isFirstEscape && event.stopPropagation(), { signal });
    return () => listening.abort();
  }, [editor, readOnly]);

  return (
    <Editor
      path={`file:///${path}`}
      defaultLanguage={language}
      defaultValue={value}
      theme={isDark ? "callboard-dark" : "callboard-light"}
      options={options}
      loading={<StandIn />}
      keepCurrentModel
      onMount={setEditor}
      onChange={(text = "") => !isSameText(text, value) && onChange?.(text)}
    />
  );
}

/** Monaco gives a text one kind of line ending, which is no edit of the user's. */
const isSameText = (a: string, b: string): boolean =>
  a === b || a.replaceAll("\r", "") === b.replaceAll("\r", "");
