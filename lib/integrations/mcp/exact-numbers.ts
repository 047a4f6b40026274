import { randomUUID } from "node:crypto";
import { ExactNumber, isJsonObject, type JsonValue } from "@/lib/base/json/value";

/** The SDK writes numbers as doubles. Those that a double would change cross it as marked strings. */
export class ExactNumbers {
  readonly #mark = randomUUID();
  #used = false;

  wrap(value: JsonValue): JsonValue {
    if (value instanceof ExactNumber) {
      this.#used = true;
      return `${this.#mark}${value}`;
    }
    if (Array.isArray(value)) return value.map((item) => this.wrap(item));
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, this.wrap(member)]));
  }

  /** For the SDK's event stream, in which a chunk is a whole event. */
  unwrapping(): TransformStream<Uint8Array, Uint8Array> {
    // The quotes are escaped where the SDK repeats structured content as text.
    const marked = new RegExp(String.raw`(\\?")${this.#mark}([\de.+-]+)\1`, "g");
    return new TransformStream({
      transform: (chunk, stream) =>
        stream.enqueue(this.#used ? Buffer.from(Buffer.from(chunk).toString().replace(marked, "$2")) : chunk),
    });
  }
}
