import clsx from "clsx";
import { ChevronDown, Code2, GraduationCap, Import, Link2, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { PROVIDERS } from "@/lib/engine/endpoint/providers";
import { useBoard, useIsReady } from "@/lib/store/board";
import { useEndpoint } from "@/lib/store/endpoints";
import { type Dialog, openDialog } from "@/lib/store/view";
import { Button } from "../ui/button";
import { Badge } from "../ui/note";

const ACTIONS: { label: string; icon: LucideIcon; dialog: Dialog }[] = [
  { label: "Lessons", icon: GraduationCap, dialog: { kind: "lessons" } },
  { label: "Import", icon: Import, dialog: { kind: "import" } },
  { label: "Export", icon: Code2, dialog: { kind: "export" } },
  { label: "Share", icon: Link2, dialog: { kind: "share" } },
];

export function Header(): ReactNode {
  const isReady = useIsReady();
  const name = useBoard((board) => board.name);
  const { provider, model } = useEndpoint();
  const isPractice = provider === "practice";
  return (
    <header className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-1 gap-y-1 border-b bg-surface px-3 py-1.5">
      <h1 className="mr-1 flex items-center gap-2 font-semibold text-base tracking-tight">
        {/* biome-ignore lint/performance/noImgElement: a tiny local icon */}
        <img src="/icon.svg" alt="" width={22} height={22} />
        <span className="max-sm:sr-only">Callboard</span>
      </h1>
      <Button
        look="quiet"
        className="text-ink! max-sm:max-w-40"
        aria-label={`Board: ${name}`}
        disabled={!isReady}
        onClick={() => openDialog({ kind: "boards" })}
      >
        <span className="max-w-56 truncate">{name}</span>
        <ChevronDown size={14} className="shrink-0 text-muted" />
      </Button>
      <Button
        className="mx-auto max-sm:order-last max-sm:w-full"
        disabled={!isReady}
        onClick={() => openDialog({ kind: "endpoint" })}
      >
        <span className="sr-only">Endpoint: </span>
        <span className={clsx(!isPractice && "text-muted")}>{PROVIDERS[provider].name}</span>{" "}
        {isPractice ? (
          <Badge>not an LLM</Badge>
        ) : (
          <span className="max-w-44 truncate">{model || "no model"}</span>
        )}
        <ChevronDown size={14} className="text-muted" />
      </Button>
      <div className="flex max-sm:ml-auto">
        {ACTIONS.map(({ label, icon, dialog }) => (
          <Button
            key={label}
            look="quiet"
            icon={icon}
            title={label}
            disabled={!isReady}
            onClick={() => openDialog(dialog)}
          >
            <span className="max-lg:sr-only">{label}</span>
          </Button>
        ))}
      </div>
    </header>
  );
}
