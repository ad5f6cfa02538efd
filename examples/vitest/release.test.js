import { test } from "vitest";
import { assertShips } from "./assert-ships.js";

test("the new prompt can ship", async () => {
  await assertShips(new URL("../answers.jsonl", import.meta.url), { ship_bar: 0.8 });
}, 60_000);
