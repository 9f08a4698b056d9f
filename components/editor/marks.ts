// Findings as underlines and quick fixes.
import type { Mark } from "./code-editor";
import { monaco } from "./monaco-setup";

type Model = monaco.editor.ITextModel;

const SEVERITIES = {
  error: monaco.MarkerSeverity.Error,
  warning: monaco.MarkerSeverity.Warning,
  advice: monaco.MarkerSeverity.Info,
};

const shown = new WeakMap<Model, { version: number; marks: Mark[] }>();

const rangeOf = (model: Model, { offset, length }: { offset: number; length: number }): monaco.Range =>
  monaco.Range.fromPositions(model.getPositionAt(offset), model.getPositionAt(offset + length));

export function showMarks(model: Model, marks: Mark[]): void {
  shown.set(model, { version: model.getVersionId(), marks });
  monaco.editor.setModelMarkers(
    model,
    "callboard",
    marks.map((mark) => ({
      ...rangeOf(model, mark),
      severity: SEVERITIES[mark.severity],
      message: mark.message,
    })),
  );
}

monaco.languages.registerCodeActionProvider("json", {
  provideCodeActions(model, range) {
    const { version, marks = [] } = shown.get(model) ?? {};
    // A fix's offsets hold only for the text that it was found in.
    const near =
      version === model.getVersionId()
        ? marks.filter((mark) => monaco.Range.areIntersectingOrTouching(rangeOf(model, mark), range))
        : [];
    const actions = near
      .flatMap(({ fix }) => fix ?? [])
      .map((fix) => ({
        title: fix.title,
        kind: "quickfix",
        edit: {
          edits: fix.edits.map((edit) => ({
            resource: model.uri,
            versionId: version,
            textEdit: { range: rangeOf(model, edit), text: edit.text },
          })),
        },
      }));
    return { actions, dispose() {} };
  },
});
