import { lazy, type ReactNode, Suspense } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { messageOf } from "@/lib/engine/outcome";
import { type Dialog, setView, useView } from "@/lib/store/view";

export type DialogProps<Kind extends Dialog["kind"]> = Dialog & { kind: Kind };

const DIALOGS: { [Kind in Dialog["kind"]]: (props: DialogProps<Kind>) => ReactNode } = {
  boards: lazy(() => import("./boards-dialog")),
  changes: lazy(() => import("./changes-dialog")),
  checklist: lazy(() => import("../lessons/checklist-dialog")),
  endpoint: lazy(() => import("../endpoint/endpoint-dialog")),
  export: lazy(() => import("./export-dialog")),
  fix: lazy(() => import("./fix-dialog")),
  import: lazy(() => import("./import-dialog")),
  lessons: lazy(() => import("../lessons/lessons-dialog")),
  reply: lazy(() => import("./reply-dialog")),
  request: lazy(() => import("./request-dialog")),
  share: lazy(() => import("./share-dialog")),
};

export function Dialogs(): ReactNode {
  const dialog = useView((view) => view.dialog);
  if (!dialog) return null;
  const Shown = DIALOGS[dialog.kind] as (props: Dialog) => ReactNode;
  return (
    <ErrorBoundary
      fallback={null}
      onError={(error) =>
        setView({ dialog: undefined, toast: { message: `That dialog failed: ${messageOf(error)}` } })
      }
    >
      <Suspense>
        <Shown {...dialog} />
      </Suspense>
    </ErrorBoundary>
  );
}
