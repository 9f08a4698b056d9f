import type { ReactNode } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { messageOf } from "@/lib/engine/outcome";
import { type Dialog, setView, useView } from "@/lib/store/view";
import { onDemand } from "../ui/on-demand";

export type DialogProps<Kind extends Dialog["kind"]> = Dialog & { kind: Kind };

const DIALOGS: { [Kind in Dialog["kind"]]: (props: DialogProps<Kind>) => ReactNode } = {
  boards: onDemand(() => import("./boards-dialog")),
  changes: onDemand(() => import("./changes-dialog")),
  checklist: onDemand(() => import("../lessons/checklist-dialog")),
  endpoint: onDemand(() => import("../endpoint/endpoint-dialog")),
  export: onDemand(() => import("./export-dialog")),
  fix: onDemand(() => import("./fix-dialog")),
  import: onDemand(() => import("./import-dialog")),
  lessons: onDemand(() => import("../lessons/lessons-dialog")),
  reply: onDemand(() => import("./reply-dialog")),
  request: onDemand(() => import("./request-dialog")),
  share: onDemand(() => import("./share-dialog")),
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
      <Shown {...dialog} />
    </ErrorBoundary>
  );
}
