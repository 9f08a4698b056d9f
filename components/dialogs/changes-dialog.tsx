import type { ReactNode } from "react";
import { runAgain } from "@/lib/store/conversation";
import { closeDialog } from "@/lib/store/view";
import { Button } from "../ui/button";
import { Diff } from "../ui/diff";
import { Modal } from "../ui/modal";
import type { DialogProps } from "./dialogs";

const MAX_SHOWN = 20;

export default function ChangesDialog({ tools }: DialogProps<"changes">): ReactNode {
  return (
    <Modal
      title="Changed since this turn"
      footer={
        <Button onClick={() => runAgain().then(closeDialog)} look="primary">
          Run again with the new tools
        </Button>
      }
    >
      {tools.slice(0, MAX_SHOWN).map(({ name, before, after }) => (
        <section key={before} className="overflow-hidden rounded-lg border">
          <h3 className="border-b px-3 py-1.5">
            <span className="font-medium font-mono">{name}</span>{" "}
            {!after && <span className="text-muted">was deleted or renamed</span>}
          </h3>
          <Diff before={before} after={after} />
        </section>
      ))}
      {tools.length > MAX_SHOWN && <p className="text-muted">and {tools.length - MAX_SHOWN} more</p>}
    </Modal>
  );
}
