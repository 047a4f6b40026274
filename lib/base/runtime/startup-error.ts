/** A problem that the operator can mend. It is printed as one line, without a stack. */
export class StartupError extends Error {}
