import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../ui/button";

type Props = { label: string; back?: string; onBack: () => void; actions: ReactNode; children: ReactNode };

export function Subpage({ label, back = "All tests", onBack, actions, children }: Props): ReactNode {
  return (
    <section aria-label={label} className="h-full overflow-y-auto">
      <div className="mx-auto max-w-3xl space-y-5 p-4 pt-2">
        <div className="flex flex-wrap items-center gap-2">
          <Button autoFocus look="quiet" icon={ArrowLeft} className="mr-auto -ml-2.5" onClick={onBack}>
            {back}
          </Button>
          {actions}
        </div>
        {children}
      </div>
    </section>
  );
}
