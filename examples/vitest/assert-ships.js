import { readFile } from "node:fs/promises";
import { assert } from "vitest";

const url = process.env.EVALDESK_URL || "http://127.0.0.1:8000";

/**
 * Fails with the gate's reasons unless the decision is ship, and returns the scoring.
 * `run` and `baseline` are each a file's path or URL, or an array of rows. The rest are the API's options.
 */
export async function assertShips(run, { baseline, ...options } = {}) {
  const body = new FormData();
  body.set("run", await asFile(run));
  if (baseline) body.set("baseline", await asFile(baseline));
  body.set("options", JSON.stringify(options));

  const response = await fetch(`${url}/v1/score`, { method: "POST", body });
  const answer = await response.json();
  if (!response.ok) throw new Error(`${answer.code}: ${answer.detail}`);

  const { decision, reasons } = answer.gate;
  assert(decision === "ship", [`Evaldesk: ${decision}`, ...reasons].join("\n- "));
  return answer;
}

async function asFile(source) {
  return new Blob([Array.isArray(source) ? JSON.stringify(source) : await readFile(source)]);
}
