import { Dialog } from "@base-ui/react/dialog";
import clsx from "clsx";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { closeDialog } from "@/lib/store/view";
import { IconButton } from "./button";

type Props = { title: string; wide?: boolean; footer?: ReactNode; className?: string; children: ReactNode };

export function Modal({ title, wide, footer, className, children }: Props): ReactNode {
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 z-20 bg-shade" />
        <Dialog.Viewport className="fixed inset-0 z-20 flex items-start justify-center p-2 sm:pt-[8vh]">
          <Dialog.Popup
            className={clsx(
              "relative flex max-h-full w-full flex-col rounded-xl border bg-surface shadow-2xl outline-none sm:max-h-[84vh]",
              wide ? "max-w-4xl" : "max-w-xl",
            )}
          >
            <Dialog.Title className="shrink-0 border-b py-3 pr-12 pl-4 font-semibold text-base">
              {title}
            </Dialog.Title>
            <div className={clsx("min-h-0 overflow-y-auto", className ?? "space-y-4 p-4")}>{children}</div>
            {footer && (
              <div className="flex shrink-0 flex-wrap items-center justify-end gap-2 border-t px-4 py-3">
                {footer}
              </div>
            )}
            <IconButton icon={X} label="Close" className="absolute top-3 right-3" onClick={closeDialog} />
          </Dialog.Popup>
        </Dialog.Viewport>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
