import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

const VARIANTS = {
  primary: "bg-solid text-on-solid shadow-xs enabled:hover:brightness-95",
  secondary: "border border-edge bg-surface shadow-xs enabled:hover:bg-sunken",
  danger: "border border-bad/40 bg-bad-soft text-bad enabled:hover:border-bad",
  ghost: "text-muted enabled:hover:bg-sunken enabled:hover:text-ink",
};
const SIZES = {
  normal: "h-9 px-3.5 pointer-coarse:h-11",
  small: "h-7 px-2 text-[13px] pointer-coarse:h-9",
};

export interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

/** Also for a link that looks like a button. */
export function buttonClass(
  variant: keyof typeof VARIANTS,
  size: keyof typeof SIZES,
  className?: string,
): string {
  return clsx(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg font-medium whitespace-nowrap select-none disabled:opacity-60 [&_svg]:size-4 [&_svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
    className,
  );
}

export function Button({
  variant = "secondary",
  size = "normal",
  className,
  ...rest
}: ButtonProps): ReactNode {
  return <button type="button" className={buttonClass(variant, size, className)} {...rest} />;
}
