import clsx from "clsx";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export type Tone = "good" | "warn" | "bad" | "info";

const TONES: Record<Tone, { icon: LucideIcon; text: string; fill: string; name: string }> = {
  good: { icon: CircleCheck, text: "text-good", fill: "bg-good/8", name: "Fine" },
  warn: { icon: TriangleAlert, text: "text-warn", fill: "bg-warn/8", name: "Warning" },
  bad: { icon: CircleAlert, text: "text-bad", fill: "bg-bad/8", name: "Error" },
  info: { icon: Info, text: "text-muted", fill: "bg-sunken", name: "Note" },
};

export function ToneIcon({ tone, className }: { tone: Tone; className?: string }): ReactNode {
  const { icon: Icon, text, name } = TONES[tone];
  return <Icon size={14} role="img" aria-label={name} className={clsx("shrink-0", text, className)} />;
}

export function Note({
  tone,
  className,
  children,
  ...props
}: ComponentProps<"div"> & { tone: Tone }): ReactNode {
  return (
    <div className={clsx("flex gap-2 rounded-md px-2.5 py-2", TONES[tone].fill, className)} {...props}>
      <ToneIcon tone={tone} className="mt-0.75" />
      <div className="wrap-anywhere min-w-0 flex-1 space-y-2">{children}</div>
    </div>
  );
}

export function Badge({
  tone = "info",
  className,
  ...props
}: ComponentProps<"span"> & { tone?: Tone }): ReactNode {
  const { text, fill } = TONES[tone];
  return (
    <span
      className={clsx(
        "inline-flex h-5 shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs",
        text,
        fill,
        className,
      )}
      {...props}
    />
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="mx-auto flex h-full max-w-80 flex-col items-center justify-center gap-2 p-6 text-center text-muted">
      <p className="font-medium text-ink">{title}</p>
      {children}
    </div>
  );
}

export function Heading({ children }: { children: ReactNode }): ReactNode {
  return <h3 className="font-semibold text-sm">{children}</h3>;
}
