import { expect, test } from "vitest";
import { parseJson } from "@/lib/base/json/parse";
import { stringifyJson } from "@/lib/base/json/write";
import { maskJson, maskText } from "./mask";

const RANDOM = "aB3dE6gH9j".repeat(4);

test.each([
  [`id AKIA${"Q7".repeat(8)}.`, "id [redacted:aws_access_key]."],
  [`AWS_SECRET_ACCESS_KEY=${RANDOM} aws s3 ls`, "AWS_SECRET_ACCESS_KEY=[redacted:aws_secret_key] aws s3 ls"],
  [`key=sk-proj-${RANDOM}&x=1`, "key=[redacted:openai_key]&x=1"],
  [`{"a":"x\\nsk-${RANDOM}`, '{"a":"x\\n[redacted:openai_key]'],
  [`sk-ant-api03-${RANDOM}`, "[redacted:anthropic_key]"],
  [`hp_key_-${RANDOM} hp_tok__${RANDOM}`, "[redacted:holdpoint_secret] [redacted:holdpoint_secret]"],
  [`-H "Authorization: Bearer eyJ.${RANDOM}.a-_" x`, '-H "Authorization: Bearer [redacted:bearer_token]" x'],
  [`I used bearer ${RANDOM}/x+y==.`, "I used bearer [redacted:bearer_token]."],
  ["Bearer abc123.", "Bearer [redacted:bearer_token]."],
])("masks %s", (text, masked) => {
  expect(maskText(text)).toBe(masked);
  expect(maskText(masked)).toBe(masked);
});

test.each([
  "Bearer authentication is on",
  "task-runner-for-the-nightly-build",
  `commit ${RANDOM}`,
  "admin@example.com",
  "rm -r Bearer /srv/data1",
  "rm -r Bearer data/prod1",
  "echo Bearer\nshutdown-now",
])("leaves %j alone", (text) => expect(maskText(text)).toBe(text));

test.each([
  ";rm -r x",
  " rm -r x",
  "\nrm -r x",
  "|sh",
  "&&reboot",
  "$(reboot)",
  "`reboot`",
  ">out",
  "'--",
  "/../../keys",
])("no mask hides a following %j", (rest) => {
  for (const secret of [`Bearer ${RANDOM}`, `sk-${RANDOM}`, `hp_key_${RANDOM}`]) {
    expect(maskText(secret + rest)).toBe(maskText(secret) + rest);
  }
});

test.each(["sk-", "Bearer ", "Bearer a", "bearer.", "aws_secret ", "AKIA", "hp_key", " "])(
  "gets through 1 MiB of %j to the credential behind it",
  (unit) => {
    const text = `${unit.repeat(2 ** 20 / unit.length)};\nsk-ant-${RANDOM}`;
    expect(maskText(text).slice(-26)).toBe(";\n[redacted:anthropic_key]");
  },
);

test.each([
  "password",
  "DB_PASSWORD",
  "clientSecret",
  "x-api-key",
  "access_token",
  "Authorization",
  "password2",
])("masks a field named %s", (name) => {
  expect(maskJson({ a: [{ [name]: 1234 }] })).toEqual({
    value: { a: [{ [name]: "[redacted:password]" }] },
    masked: true,
  });
});

test("leaves other fields, exact numbers and __proto__ as they are", () => {
  const text =
    '{"max_tokens":5,"page_token":"p2","secret_name":"db","bypass":"x","key":"k","password":"","id":9007199254740993,"__proto__":1}';
  const { value, masked } = maskJson(parseJson(text));
  expect([stringifyJson(value), masked]).toEqual([text, false]);
});

test("names that mask alike keep their own values", () => {
  const { value } = maskJson({ [`sk-${RANDOM}1`]: 1, [`sk-${RANDOM}2`]: 2, "[redacted:openai_key]": 3 });
  expect(Object.values(value)).toEqual([1, 2, 3]);
  expect(JSON.stringify(value)).not.toContain(RANDOM);
});
