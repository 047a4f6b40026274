import { hashJson } from "@/lib/base/json/hash";
import { MAX_TOOLS } from "./configuration";
import { budget, findGaps, TooMuchWork, type Gap, type Spend } from "./gaps";
import type { GapKind, Loss } from "./schema";
import type { Shift } from "./shifts";
import { stepsForServer, stepsForTool, stepsOf, type Step } from "./steps";
import { sampleOf } from "./view";
import { describeCause, describeGuard, OUTCOMES, summarize } from "./wording";

/** Each is a fraction of a second, during which the workspace is locked. */
const RULE_WORK = 30_000_000;
const TOOL_WORK = 15_000_000;
const WORK_TO_PREPARE_A_RULE = 500;
const MAX_GAPS = 20_000;

interface Compared {
  shift: Shift;
  before: Step[];
  after: Step[];
  gaps: Gap[];
}

function compareShift(shift: Shift, spend: Spend): Compared {
  const prepare = (policy: Shift["before"], server?: string): Step[] => {
    const steps = stepsOf(policy && policy.compiled());
    spend(steps.length * WORK_TO_PREPARE_A_RULE);
    return server === undefined ? steps : stepsForServer(steps, server);
  };
  const [before, after] = [
    prepare(shift.before, shift.renamed?.from),
    prepare(shift.after, shift.renamed?.to),
  ];
  return { shift, before, after, gaps: findGaps(before, after, spend) };
}

type ToolGap = Pick<Gap, "kind" | "certain"> & { tool: string };

function gapsOfTool({ shift: { renamed }, before, after }: Compared, tool: string, spend: Spend): Gap[] {
  if (renamed && !tool.startsWith(`${renamed.from}.`)) return [];
  const name = tool.slice(renamed?.from.length);
  spend(5 * (before.length + after.length));
  return findGaps(stepsForTool(before, name), stepsForTool(after, name), spend);
}

/** Which of the tools seen fall into the gaps, as far as the budget goes. */
function toolGaps(compared: Compared[], tools: string[]): { found: ToolGap[]; complete: boolean } {
  const spend = budget(TOOL_WORK);
  const found: ToolGap[] = [];
  try {
    for (const tool of tools)
      for (const one of compared)
        for (const { kind, certain } of gapsOfTool(one, tool, spend)) found.push({ kind, certain, tool });
    return { found, complete: tools.length <= MAX_TOOLS };
  } catch (error) {
    if (error instanceof TooMuchWork) return { found, complete: false };
    throw error;
  }
}

const distinct = <T>(items: T[]): T[] => [...new Set(items)];

/**
 * One loss for each kind of gap. `basis` stands for all that they say except the tools, which agents can add to
 * while a person reads the account.
 */
export function ruleLosses(shifts: Shift[], toolsSeen: string[]): { losses: Loss[]; basis: string } {
  const spend = budget(RULE_WORK);
  const compared = shifts.map((shift) => compareShift(shift, spend)).filter(({ gaps }) => gaps.length > 0);
  const all = compared.flatMap(({ shift, gaps }) => gaps.map((gap) => ({ shift, gap })));
  if (all.length > MAX_GAPS) throw new TooMuchWork();
  const { found, complete } = toolGaps(compared, toolsSeen);

  const basis: string[][] = [];
  const losses = (Object.keys(OUTCOMES) as GapKind[]).flatMap((kind): Loss[] => {
    const entries = all.filter(({ gap }) => gap.kind === kind);
    if (entries.length === 0) return [];
    const ofTools = found.filter((gap) => gap.kind === kind);
    const tools = distinct(ofTools.map(({ tool }) => tool)).sort();
    const keys = distinct(distinct(entries.map(({ shift }) => shift)).flatMap((shift) => shift.keys));
    const causes = distinct(entries.map(({ gap, shift }) => describeCause(gap, shift)));
    const rules = distinct(entries.map(({ gap, shift }) => describeGuard(gap, shift)));
    const certain = (tools.length > 0 ? ofTools : entries.map(({ gap }) => gap)).every((gap) => gap.certain);
    basis.push(
      [kind],
      causes,
      rules,
      keys.map(({ id }) => String(id)),
    );
    return [
      {
        kind,
        summary: summarize(kind, { tools: tools.length, atLeast: !complete, keys: keys.length, certain }),
        causes: sampleOf(causes),
        rules: sampleOf(rules),
        tools: sampleOf(tools),
        keys: sampleOf(keys.map(({ name }) => name)),
      },
    ];
  });
  return { losses, basis: hashJson(basis) };
}
