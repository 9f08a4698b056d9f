import { create } from "zustand";
import { keep, recall } from "../browser/web-storage";
import type { ChangedTool } from "../engine/board/changed-tools";
import type { Api, ModelTurn, Tool } from "../engine/board/format";
import type { Target } from "../engine/lint/targets";
import type { PartKind } from "../engine/tokens/estimate";

export type Pane = "tools" | "main" | "inspector";
export type ToolTab = "definition" | "answer" | "try" | "model";
export type InspectorTab = "tokens" | "request" | "reply" | "settings";

export type Dialog =
  | { kind: "endpoint" | "boards" | "share" | "export" | "lessons" | "checklist" }
  | { kind: "import"; text?: string; origin?: string; isLink?: boolean; problem?: string }
  | { kind: "request"; api?: Api }
  | { kind: "reply"; replaces?: ModelTurn }
  | { kind: "fix"; tools: Tool[] }
  | { kind: "changes"; tools: ChangedTool[] };

type Toast = { message: string; undo?: () => void };

/** What is on screen. None of it belongs to a board. */
type View = {
  /** The pane that a narrow screen shows. A new object asks a wide one to expand it. */
  pane: { name: Pane };
  main: "transcript" | "tests";
  /** The test that is being edited. */
  testId?: string;
  toolId?: string;
  toolTab: ToolTab;
  target?: Target;
  /** A place in the open tool's source for the cursor to go to. */
  reveal?: { offset: number };
  inspectorTab: InspectorTab;
  /** The turn whose request and reply are shown, if not the latest. */
  inspected?: string;
  highlight?: PartKind;
  dialog?: Dialog;
  toast?: Toast;
};

export const useView = create<View>(() => ({
  pane: { name: "main" },
  main: "transcript",
  toolTab: "definition",
  inspectorTab: "tokens",
}));

export const setView = (fields: Partial<View>): void => useView.setState(fields);
export const openDialog = (dialog: Dialog): void => setView({ dialog });
export const closeDialog = (): void => setView({ dialog: undefined });
export const toast = (message: string, undo?: () => void): void => setView({ toast: { message, undo } });

export const showTool = (toolId: string, toolTab: ToolTab = "definition", offset?: number): void =>
  setView({
    pane: { name: "tools" },
    toolId,
    toolTab,
    reveal: offset === undefined ? undefined : { offset },
  });

export const showInspector = (inspectorTab: InspectorTab, inspected?: string): void =>
  setView({ pane: { name: "inspector" }, inspectorTab, inspected });

/** Each pane's share of the width, as the user last dragged them. */
type Widths = Record<string, number>;
export const keptWidths = (): Widths | undefined => recall("browser", "widths");
export const keepWidths = (widths: Widths): void => void keep("browser", "widths", widths);
