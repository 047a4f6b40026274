export interface SnippetContext {
  /** This server's public address. */
  url: string;
  /** A key that was just made, or the shell variable that stands for one. */
  key: string;
}

export interface Snippet {
  id: string;
  label: string;
  steps: { text: string; code: (context: SnippetContext) => string }[];
  /** What gets past this way unjudged. */
  unseen?: string;
}

export const INSTALL_STEP: Snippet["steps"][number] = {
  text: "Install the package from a built clone of Holdpoint. It has the SDK and the holdpoint command.",
  code: () => "npm install /path/to/holdpoint",
};
