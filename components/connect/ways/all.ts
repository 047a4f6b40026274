import { claudeCode, script } from "./commands";
import { curl } from "./curl";
import { python } from "./python";
import { aiSdk, hashOnly, openAiAgents, sdk } from "./sdk";
import type { Snippet } from "./snippet";

export const SNIPPETS: Snippet[] = [curl, sdk, python, aiSdk, openAiAgents, claudeCode, script, hashOnly];
