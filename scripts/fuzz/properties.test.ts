import { test } from "vitest";
import { PROPERTIES } from "./properties";

test.for(PROPERTIES)("hostile $name", ({ check, quickRuns }) => check(1, quickRuns));
