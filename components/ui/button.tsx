import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

const LOOKS = {
  primary: "bg-accent text-on-accent enabled:hover:brightness-110",
  plain: "border border-edge bg-surface enabled:hover:bg-sunken",
  quiet:
    "text-muted enabled:hover:bg-ink/6 enabled:hover:text-ink aria-pressed:bg-accent/10 aria-pressed:text-accent",
};

type ButtonProps = ComponentProps<"button"> & { look?: keyof typeof LOOKS; icon?: LucideIcon };

export function Button({
  look = "plain",
  icon: Icon,
  className,
  children,
  ...props
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={clsx(
        "inline-flex h-7 shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md px-2.5 font-medium text-sm outline-offset-1 disabled:opacity-45",
        LOOKS[look],
        className,
      )}
      {...props}
    >
      {Icon && <Icon size={14} className="shrink-0" />}
      {children}
    </button>
  );
}

type IconButtonProps = ComponentProps<"button"> & { icon: LucideIcon; label: string };

export function IconButton({ icon: Icon, label, className, ...props }: IconButtonProps): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className={clsx(
        "inline-grid size-6 shrink-0 place-items-center rounded-md disabled:opacity-35",
        LOOKS.quiet,
        className,
      )}
      {...props}
    >
      <Icon size={14} />
    </button>
  );
}

export function LinkButton({ className, ...props }: ComponentProps<"button">): ReactNode {
  return (
    <button
      type="button"
      className={clsx("text-left font-medium text-accent hover:underline", className)}
      {...props}
    />
  );
}
