// Monaco from our own bundle, not from a CDN.
import { loader } from "@monaco-editor/react";
import * as monaco from "monaco-editor/editor";
import "monaco-editor/features/register.all";
import "monaco-editor/languages/definitions/javascript/register";
import "monaco-editor/languages/definitions/python/register";
import "monaco-editor/languages/definitions/shell/register";
import "monaco-editor/languages/definitions/typescript/register";
import { jsonDefaults } from "monaco-editor/languages/features/json/register";
import { defineThemes } from "./themes";
import { TOOL_SCHEMA } from "./tool-schema";

self.MonacoEnvironment = {
  getWorker: (_, label) =>
    label === "json"
      ? new Worker(new URL("./json.worker.ts", import.meta.url), { type: "module" })
      : new Worker(new URL("./editor.worker.ts", import.meta.url), { type: "module" }),
};

// The schema gives completion and hover. Marks come from our own lint.
jsonDefaults.setDiagnosticsOptions({
  validate: false,
  enableSchemaRequest: false,
  schemas: [{ uri: "callboard://tool.schema.json", fileMatch: ["**/tool/*"], schema: TOOL_SCHEMA }],
});

/** A text keeps its model, and so its undo history, after its editor has gone. The oldest give way. */
const MAX_MODELS = 60;
monaco.editor.onDidCreateModel(() => {
  for (const model of monaco.editor.getModels().slice(0, -MAX_MODELS))
    if (!model.isAttachedToEditor()) model.dispose();
});

defineThemes(monaco.editor);
document.fonts.load('13px "JetBrains Mono Variable"').then(() => monaco.editor.remeasureFonts());
loader.config({ monaco });

export { monaco };
