"use client";
import { Check, Copy } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { Button } from "./button";

export function CodeBlock({ label, code }: { label: string; code: string }): ReactNode {
  const block = useRef<HTMLPreElement>(null);
  const [copied, setCopied] = useState(false);

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(code);
      setCopied(true);
    } catch {
      // Browsers keep the clipboard from pages on plain HTTP; the text is left ready to copy by hand.
      if (block.current) getSelection()?.selectAllChildren(block.current);
    }
  };
  return (
    <div className="flex w-full items-start rounded-lg border bg-sunken text-left">
      <pre
        ref={block}
        className="min-w-0 flex-1 py-2.5 pl-3 font-mono text-xs leading-5 whitespace-pre-wrap wrap-anywhere"
      >
        {code}
      </pre>
      <Button
        variant="ghost"
        size="small"
        className="m-1.5"
        aria-label={copied ? "Copied" : `Copy ${label}`}
        onClick={() => void copy()}
        onBlur={() => setCopied(false)}
      >
        {copied ? <Check /> : <Copy />}
      </Button>
    </div>
  );
}
