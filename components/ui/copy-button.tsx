import { Check, Copy } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { toast } from "@/lib/store/view";
import { Button } from "./button";

type Props = ComponentProps<typeof Button> & { text: () => string };

export function CopyButton({ text, ...props }: Props): ReactNode {
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    // A classroom's plain http page has no navigator.clipboard.
    const didCopy = await (await import("copy-to-clipboard")).default(text());
    if (!didCopy) return toast("The browser did not allow copying.");
    setCopied(true);
    setTimeout(setCopied, 1500, false);
  }
  return <Button icon={isCopied ? Check : Copy} onClick={copy} {...props} />;
}
