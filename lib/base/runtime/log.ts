// Only pino's types: pages import this file, and Next would reach pino by a link that npm does not pack.
import type { Logger } from "pino";
import { slot } from "./shared";

export const { get: log, set: setLog } = slot<Logger>("log");
