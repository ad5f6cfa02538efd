// From the repository's root: node examples/tutorial/tutorial.mjs
import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";

const url = process.env.EVALDESK_URL || "http://127.0.0.1:8000";
const key = process.env.EVALDESK_KEY ?? "";

class Problem extends Error {
  constructor({ code, detail }) {
    super(`${code}: ${detail}`);
    this.code = code;
  }
}

// Node's fetch waits five minutes for an answer. A lane that needs longer still stores its answer:
// send the request again with the same Idempotency-Key.
async function post(path, body, headers = {}) {
  const response = await fetch(url + path, {
    method: "POST",
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Problem(answer);
  return answer;
}

async function main() {
  const run = await readFile("examples/routing.csv", "utf8");

  // 1. Score the run. This is free, and needs no key.
  const { gate, primary, metrics } = await post("/v1/score", { run });
  const { value, low, high } = metrics[primary];
  console.log(`Decision: ${gate.decision}`);
  console.log(`${primary}: ${value.toFixed(3)} (95% interval ${low.toFixed(3)} to ${high.toFixed(3)})`);

  // 2. Ask for the verdict. A retry with the same Idempotency-Key is not charged again.
  const verdict = await post("/v1/verdict", { run }, { "Idempotency-Key": randomUUID() });
  console.log(`Verdict: ${verdict.reply.headline}`);

  // 3. Design a judge that covers the verdict's failure modes.
  const judge = await post("/v1/judge", { run, verdict: verdict.reply }, { "Idempotency-Key": randomUUID() });
  for (const { name, weight } of judge.reply.criteria) {
    console.log(`Criterion: ${name} (weight ${weight})`);
  }

  // 4. Handle an error by its code, which is stable. The option is misspelt on purpose.
  try {
    await post("/v1/score", { run, options: { ship_barr: 0.8 } });
  } catch (error) {
    if (error.code !== "unknown_option") throw error;
    console.log(`Refused: ${error.message}`);
  }
}

main().catch((error) => {
  console.error(error instanceof Problem ? error.message : error);
  process.exitCode = 1;
});
