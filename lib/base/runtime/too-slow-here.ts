/** A request that must be quick turns out to be costly. Nothing has been done, so another thread can run it afresh. */
export class TooSlowHere extends Error {
  /** The request's body, which can no longer be read from its connection. */
  body: Uint8Array | undefined;
}
