export const TRY_MS = 10_000;

/** The wait after each failed try. After the last, the message has failed. */
export const RETRY_SECONDS = [1, 5, 30, 300, 1800, 7200, 28_800];

export interface Attempt {
  result: "delivered" | "retry" | "cancelled";
  status?: number;
  error?: string;
}
