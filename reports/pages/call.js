// A call is whatever JSON its sender gave, so these take any value, and give text.
const asText = (value) => (typeof value === "string" ? value : value === null || value === undefined ? "" : JSON.stringify(value, null, 1));
const when = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });
const dollars = (micro) => `$${(micro / 1e6).toFixed(micro % 10000 ? 4 : 2)}`;

function messagesOf(value, role) {
  const list = value?.messages ?? (value?.role ? [value] : value);
  const isChat = Array.isArray(list) && list.length && list.every((each) => each?.role);
  if (!isChat) return [{ role, text: asText(value) }];
  return list.map((message) => {
    const parts = [message.content ?? message.parts].flat().map((part) => asText(part?.text ?? part?.content ?? part));
    const calls = [message.tool_calls ?? []].flat().map((call) => (call?.function ? `${call.function.name}(${asText(call.function.arguments)})` : asText(call)));
    return { role: asText(message.role), text: [...parts, ...calls].filter(Boolean).join("\n") };
  });
}

const verdictOf = (passed) => (passed === null ? "unscored" : passed ? "pass" : "fail");

function drawFacts(call) {
  const tokens = call.input_tokens !== null && `${call.input_tokens} tokens in, ${call.output_tokens ?? "?"} out`;
  const facts = [when(call.time), call.model, tokens, call.latency_ms !== null && `${Math.round(call.latency_ms)} ms`, call.cost_micro_usd && dollars(call.cost_micro_usd)];
  const metadata = Object.entries(call.metadata).map(([key, value]) => `${key}: ${asText(value).slice(0, 200)}`);
  return make("div", "facts soft", [...facts, ...metadata].filter(Boolean).map((fact) => make("span", {}, fact)));
}

function drawExchange(call) {
  const draw = (kind) => (message) => make("div", `message ${kind}`, make("span", "soft", message.role), make("div", "text", message.text || "(empty)"));
  return [
    ...messagesOf(call.input, "input").map(draw("")),
    ...(call.output === null ? [] : messagesOf(call.output, "output").map(draw("said"))),
    call.error && make("p", "alert fail", call.error),
    labelled("Expected", asText(call.expected)),
  ];
}

function drawJudgements(call) {
  const grades = Object.entries(call.grades).map(([name, grade]) =>
    make("p", {}, tag(verdictOf(grade.passed), `${name}: ${verdictOf(grade.passed)}`), ` ${grade.reason}`),
  );
  const { verdict, note, corrected } = call.feedback ?? {};
  return [...grades, verdict && make("p", {}, tag(verdict, `people: ${verdict}`)), labelled("Corrected", corrected), labelled("Note", note)];
}
