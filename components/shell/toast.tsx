import { X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { setView, useView } from "@/lib/store/view";
import { IconButton, LinkButton } from "../ui/button";

const SHOWN_MS = 12_000;
const dismiss = (): void => setView({ toast: undefined });

export function ToastView(): ReactNode {
  const toast = useView((view) => view.toast);
  useEffect(() => {
    const timer = toast && setTimeout(dismiss, SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <div
      role="status"
      aria-live="polite"
      className="fixed right-4 bottom-4 z-30 ml-4 max-w-xs max-[959px]:bottom-40"
    >
      {toast && (
        <div className="flex items-center gap-3 rounded-lg border border-edge bg-surface py-2 pr-2 pl-3 shadow-lg">
          <p className="wrap-anywhere">{toast.message}</p>
          {toast.undo && (
            <LinkButton
              onClick={() => {
                dismiss();
                toast.undo?.();
              }}
            >
              Undo
            </LinkButton>
          )}
          <IconButton icon={X} label="Dismiss" onClick={dismiss} />
        </div>
      )}
    </div>
  );
}
