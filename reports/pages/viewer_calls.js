function callLine(call) {
  const last = (value, role) => messagesOf(value, role).at(-1).text.slice(0, 300);
  const human = call.feedback?.verdict;
  const tags = [call.error ? tag("fail", "error") : call.passed !== null && tag(verdictOf(call.passed)), " ", human && tag(human, `people: ${human}`)];
  const cells = [make("span", "soft", when(call.time)), make("span", {}, last(call.input)), make("span", {}, call.error ?? last(call.output))];
  return make("a", { className: "line", href: `#call/${encodeURIComponent(call.id)}` }, cells, make("span", {}, tags));
}

function filterForm(query) {
  const [key, value] = [...query].find(([name]) => name.startsWith("metadata.")) ?? [];
  const form = make(
    "form",
    "fields",
    field("Since, in UTC", Object.assign(input("since", query.get("since")), { type: "date" })),
    field("Model", input("model", query.get("model"))),
    field("Metadata", input("metadata", key && `${key.slice(9)}=${value}`, "key=value")),
    field("The scorers", select("passed", query.get("passed"), { "": "any", true: "pass it", false: "fail it" })),
    field("People", select("human", query.get("human"), { "": "any", any: "reviewed it", pass: "pass it", fail: "fail it", none: "have not seen it" })),
    make("button", {}, "Filter"),
  );
  form.onsubmit = doing(() => {
    const wanted = filled(form);
    const [name, ...rest] = (wanted.get("metadata") ?? "").split("=");
    wanted.delete("metadata");
    if (name) wanted.set(`metadata.${name.trim()}`, rest.join("="));
    go(`calls?${wanted}`);
  });
  return form;
}

SCREENS.calls = async (query) => {
  const download = (format) =>
    button(format.toUpperCase(), async () => {
      const file = new Blob([await api(`calls/export?format=${format}&${query}`)]);
      make("a", { href: URL.createObjectURL(file), download: `calls.${format}` }).click();
    });
  const actions = make(
    "div",
    "bar",
    button("Score these", () => go(`score?${query}`)),
    button("Replay these", () => go(`replay?${query}`)),
    make("span", "soft", "Export:"),
    ["jsonl", "csv", "html"].map(download),
  );
  const list = await paged("calls", query, callLine, "There are no such calls. Send some to /v1/calls, /v1/traces or /proxy/v1.");
  return [make("section", {}, heading("Calls"), filterForm(query), actions, list)];
};

SCREENS.score = async (query) => [framed(await api(`calls/score?format=html&${query}`, "POST"))];

// The form for a person's word on a call. `then` is given the call as it is afterwards.
function feedbackForm(call, sampled, then) {
  const corrected = make("textarea", { name: "corrected", rows: 2, value: call.feedback?.corrected ?? "" });
  const note = input("note", call.feedback?.note);
  let busy = false;
  async function give(verdict) {
    if (busy) return;
    busy = true;
    const body = { verdict, corrected: corrected.value, note: note.value, sampled };
    await then(await api(`calls/${encodeURIComponent(call.id)}/feedback`, "POST", body).finally(() => (busy = false)));
  }
  const keyed = (words, key, work, kind) => button([words, make("kbd", {}, key)], work, kind);
  const keys = { p: () => give("pass"), f: () => give("fail"), c: () => corrected.focus(), n: () => note.focus() };
  const node = make(
    "div",
    {},
    make("div", "fields", field("A corrected answer (C)", corrected, "wide"), field("A note (N)", note, "wide")),
    make("div", "bar", keyed("Pass", "P", keys.p), keyed("Fail", "F", keys.f), make("span", "soft", "Esc leaves a field.")),
  );
  return { node, keys };
}

function listenTo(keys) {
  document.onkeydown = (event) => {
    const typing = event.target.matches("input, textarea, select");
    if (typing && event.key === "Escape") event.target.blur();
    const plain = !typing && !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
    if (plain && keys[event.key.toLowerCase()]) doing(keys[event.key.toLowerCase()])(event);
  };
}

SCREENS.call = async (query, id, current) => {
  const call = await api(`calls/${encodeURIComponent(id)}`);
  const trace = call.trace_id ? (await api(`calls?limit=100&trace_id=${encodeURIComponent(call.trace_id)}`)).data.reverse() : [];
  const form = feedbackForm(call, call.feedback?.sampled ?? false, show);
  const remove = async () => confirm("Delete this call for good?") && [await api(`calls/${encodeURIComponent(id)}`, "DELETE"), go("calls")];
  if (current()) listenTo(form.keys);
  return [
    make("section", {}, heading(`Call ${call.id}`), drawFacts(call), drawExchange(call), drawJudgements(call)),
    trace.length > 1 && make("section", {}, make("h2", {}, "The calls of its trace, in order"), trace.map(callLine)),
    make("section", {}, make("h2", {}, "Feedback"), form.node, button("Delete this call", remove, "link")),
  ];
};

// The scorers' verdict is shown only after the person's own, so that it cannot sway them.
SCREENS.review = async (query, id, current) => {
  const [place, before] = [make("section"), Object.assign(make("section"), { hidden: true })];
  const done = [];
  let queue = [];
  async function next(first) {
    if (first) queue.unshift(first);
    if (!queue.length) queue = (await api(`review?${query}`)).data;
    if (!current()) return;
    const [call, last] = [queue[0], done.at(-1)];
    const undo = async () => last && next(await api(`calls/${encodeURIComponent(last.id)}/feedback`, "DELETE").finally(() => done.pop()));
    const form = call && feedbackForm(call, true, (labelled) => [done.push(labelled), queue.shift(), next()].at(-1));
    const title = heading(call ? "Is this a good answer? " : "There is nothing left to review ", tag("", `${done.length} labelled`));
    place.replaceChildren(make("div", {}, title, call ? [drawFacts(call), ...drawExchange(call), form.node] : button("Score the reviewed calls", () => go(`score?${query}`))));
    before.hidden = !last;
    if (last) before.replaceChildren(make("div", {}, make("h2", {}, "The one before"), callLine(last), drawJudgements(last), button(["Undo", make("kbd", {}, "U")], undo)));
    listenTo({ ...form?.keys, u: undo });
    title.focus({ preventScroll: true });
  }
  await next();
  return [place, before];
};
