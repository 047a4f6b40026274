import { createHmac, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { Api, type Json } from "./api";
import { until } from "./wait";

const newId = (prefix: string) => prefix + randomBytes(5).toString("hex").toUpperCase();
const refuse = (error: string) => ({ ok: false, error });

/** Every text object in these blocks. */
export const textsOf = (blocks: Json[]): Json[] =>
  blocks.flatMap(
    (block) => block.text ?? block.elements.map((each) => (each.type === "button" ? each.text : each)),
  );
export const wordsOf = ({ blocks }: Json) =>
  textsOf(blocks)
    .map((each) => each.text)
    .join("\n");
export const buttonsOf = ({ blocks }: Json) =>
  blocks.find((block) => block.type === "actions")?.elements ?? [];

/** Block Kit's documented limits. */
const fits = (blocks: Json[]) =>
  blocks.length <= 50 &&
  blocks.every((block) => (block.elements?.length ?? 0) <= 10) &&
  textsOf(blocks).every((each) => each.text.length >= 1 && each.text.length <= 3000);

/** A Slack workspace with the app installed and two channels, #approvals and #finance. */
export class Team {
  readonly id = newId("T");
  readonly channel = newId("C");
  readonly finance = newId("C");
  readonly token = `xoxb-${newId("")}`;
  readonly secret = randomBytes(16).toString("hex");
  readonly calls: { method: string; fields: Json; at: number }[] = [];
  readonly messages: Json[] = [];
  readonly whispers: Json[] = [];
  readonly #users = new Map<string, object>();
  invited = true;
  /** Runs before a call is answered. A number from it becomes a 429 with that Retry-After. */
  before: (method: string) => unknown = () => {};

  get settings() {
    return { bot_token: this.token, signing_secret: this.secret, channel: "#approvals" };
  }

  addUser(email: string, fields: object = {}) {
    const id = newId("U");
    const usual = { deleted: false, is_bot: false, is_email_confirmed: true };
    this.#users.set(id, { id, team_id: this.id, ...usual, profile: { email }, ...fields });
    return id;
  }

  /** Leaves the calls of one method unanswered until the returned function is called. */
  stall(stalled: string) {
    let release: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    this.before = (method) => method === stalled && released;
    return release;
  }

  answer(method: string, { channel: named, user, ts, thread_ts, text, blocks }: Json) {
    if (method === "auth.test") return { ok: true, team: "Acme Slack", team_id: this.id };
    if (method === "users.info")
      return this.#users.has(user) ? { ok: true, user: this.#users.get(user) } : refuse("user_not_found");
    const byName =
      method === "chat.postMessage" && { "#approvals": this.channel, "#finance": this.finance }[named];
    const channel = byName || named;
    if (channel !== this.channel && channel !== this.finance) return refuse("channel_not_found");
    if (!this.invited) return refuse("not_in_channel");
    if (!fits(blocks)) return refuse("invalid_blocks");
    if (JSON.stringify(blocks).length > 13_000) return refuse("msg_blocks_too_long");
    if (method === "chat.postEphemeral") {
      this.whispers.push({ user, text, blocks });
      return { ok: true, message_ts: "1700000000.999999" };
    }
    if (method === "chat.postMessage") {
      const posted = `1700000000.${String(this.calls.length).padStart(6, "0")}`;
      this.messages.push({ channel, ts: posted, thread_ts, text, blocks });
      return { ok: true, channel, ts: posted };
    }
    if (method !== "chat.update") return refuse("unknown_method");
    const message = this.messages.find((each) => each.channel === channel && each.ts === ts);
    if (!message) return refuse("message_not_found");
    Object.assign(message, { text, blocks });
    return { ok: true, channel, ts };
  }

  /** Waits until the approval's message has these words, and gives it as it then is. */
  async message(approvalId: string, words = "") {
    const isIt = (message) => [approvalId, words].every((part) => wordsOf(message).includes(part));
    return { ...(await until(`"${words}" in the message of ${approvalId}`, () => this.messages.find(isIt))) };
  }

  /** Waits for the next thing said privately to the user. */
  async whisperTo(user: string) {
    const whisper = await until("a private message", () => this.whispers.find((each) => each.user === user));
    this.whispers.splice(this.whispers.indexOf(whisper), 1);
    return wordsOf(whisper);
  }

  /** Presses a button: a signed, form-encoded `block_actions` payload. */
  click(url: string, message: Json, label: string, user: string, { secret = this.secret, age = 0 } = {}) {
    const payload = {
      type: "block_actions",
      team: { id: this.id },
      user: { id: user, team_id: this.id },
      channel: { id: this.channel, name: "approvals" },
      container: { type: "message", message_ts: message.ts, channel_id: this.channel },
      message,
      actions: [buttonsOf(message).find((button) => button.text.text === label)],
    };
    const body = new URLSearchParams({ payload: JSON.stringify(payload) }).toString();
    const timestamp = String(Math.floor(Date.now() / 1000) - age);
    return new Api(url).send("POST", url, body, {
      "content-type": "application/x-www-form-urlencoded",
      "x-slack-request-timestamp": timestamp,
      "x-slack-signature": `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${body}`).digest("hex")}`,
    });
  }
}

/** A stand-in for the five methods of Slack's Web API that Holdpoint calls, written from Slack's documentation. */
export async function startSlack() {
  const teams: Team[] = [];
  const listener = createServer(async (request, response) => {
    const method = request.url.replace("/api/", "");
    const fields: Json = Object.fromEntries(new URLSearchParams(await text(request)));
    fields.blocks &&= JSON.parse(fields.blocks);
    const team = teams.find(({ token }) => request.headers.authorization === `Bearer ${token}`);
    team?.calls.push({ method, fields, at: Date.now() });
    const pause = await team?.before(method);
    const limited = typeof pause === "number";
    response
      .writeHead(limited ? 429 : 200, {
        "content-type": "application/json",
        ...(limited && { "retry-after": pause }),
      })
      .end(
        JSON.stringify(
          limited ? refuse("ratelimited") : (team?.answer(method, fields) ?? refuse("invalid_auth")),
        ),
      );
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  return {
    env: { HOLDPOINT_SLACK_API_URL: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/api` },
    addTeam: () => teams[teams.push(new Team()) - 1],
    stop: () => listener.close().closeAllConnections(),
  };
}
