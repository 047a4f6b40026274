import { INSTALL_STEP, type Snippet } from "./snippet";

export const claudeCode: Snippet = {
  id: "claude-code",
  label: "Claude Code",
  steps: [
    INSTALL_STEP,
    {
      text: "Set this, and HOLDPOINT_KEY, in the shell that starts Claude Code.",
      code: ({ url }) => `export HOLDPOINT_URL=${url}`,
    },
    {
      text: "Paste what this prints into .claude/settings.json. The coding agent preset has rules to start from.",
      code: () => "npx holdpoint hook claude-code --print-config",
    },
  ],
};

export const script: Snippet = {
  id: "script",
  label: "Script",
  steps: [
    INSTALL_STEP,
    {
      text: "Put this before any command or deploy step. Rules see its tool name and $.command.",
      code: ({ url }) => `HOLDPOINT_URL=${url} npx holdpoint run --tool deploy.production -- echo Running`,
    },
  ],
};
