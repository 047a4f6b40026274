import type { Logger } from "pino";
import { slot } from "./shared";

export const { get: log, set: setLog } = slot<Logger>("log");
