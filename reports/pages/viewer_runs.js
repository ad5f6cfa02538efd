const TONES = { finished: "pass", incomplete: "medium", stopped: "fail", running: "unscored" };

SCREENS.replay = async (query) => {
  const scorers = (await api("scorers")).data.map((scorer) => scorer.name);
  const graders = { "": scorers.length ? `the scorers: ${scorers.join(", ")}` : "the reviewed answers", pairwise: "a pairwise judge", correctness: "a judge of correctness" };
  const form = make(
    "form",
    {},
    make(
      "div",
      "fields",
      field("A new system prompt", make("textarea", { name: "system", rows: 4, placeholder: "Leave it empty to keep each call's own" }), "wide"),
      field("Name", input("name", "replay")),
      field("Model", input("model", "", "the server's own")),
      field("The newest", input("limit", "200")),
      field("Graded by", select("graders", "", graders)),
      field("Margin, in points", input("margin_points", "", "none")),
      field("Spend at most, in $", input("max_cost", "1")),
    ),
    make("button", "main", "Replay"),
  );
  form.onsubmit = doing(async () => {
    const { name, limit, system, model, ...options } = Object.fromEntries(filled(form));
    form.lastChild.disabled = true;
    const started = api(`replays?${query}${limit ? `&limit=${encodeURIComponent(limit)}` : ""}`, "POST", { name, actor: { system, model }, options });
    go(`run/${(await started.finally(() => (form.lastChild.disabled = false))).id}`);
  });
  const which = query.size ? `The calls with ${[...query].map((pair) => pair.join(" = ")).join(", ")}` : "The calls";
  const about = `${which} are sent to the model again, and its answers are held to the captured ones. This is charged to your key.`;
  return [make("section", {}, heading("Replay"), make("p", "soft", about), form)];
};

SCREENS.runs = async () => {
  const names = { "": "(choose)" };
  function line(run) {
    names[run.id] = `${run.name}, ${when(run.created_at)}`;
    const figures = `${run.answered} of ${run.steps} answered${run.errors ? `, ${counted(run.errors, "error")}` : ""}, ${dollars(run.cost_micro_usd)}`;
    const cells = [make("span", "soft", when(run.created_at)), make("span", {}, run.name), make("span", "soft", figures)];
    return make("a", { className: "line", href: `#run/${run.id}` }, cells, make("span", {}, tag(TONES[run.status], run.status)));
  }
  const list = await paged("runs", [], line, "There are no runs. Replay some calls, or use evaldesk run --project.");
  const [, newest, older] = Object.keys(names);
  const [ours, theirs] = [select("run", newest, names), select("baseline", older, names)];
  const onsubmit = doing(() => ours.value && theirs.value && go(`run/${ours.value}?baseline=${theirs.value}`));
  const form = make("form", { className: "fields", onsubmit }, field("Candidate", ours), field("Baseline", theirs), make("button", {}, "Compare"));
  return [make("section", {}, heading("Runs"), older && form, list)];
};

SCREENS.run = async (query, id, current) => {
  const run = await api(`runs/${encodeURIComponent(id)}?${query}`);
  const title = heading(`${run.name} `, tag(TONES[run.status], run.status));
  if (run.status === "running") {
    setTimeout(() => current() && show(), 1000);
    const bar = make("progress", { max: run.steps, value: run.answered + run.errors, ariaLabel: "Answered" });
    return [make("section", {}, title, make("p", {}, bar, ` ${run.answered} of ${run.steps} answered, for ${dollars(run.cost_micro_usd)} so far.`))];
  }
  const { latency, baseline_run: against, common_errors: errors, model_calls: calls } = run.scoring.execution;
  const facts = [
    run.id,
    `${dollars(run.cost_micro_usd)} for ${counted(calls, "model call")}`,
    latency && `median ${Math.round(latency.p50_ms)} ms, p95 ${Math.round(latency.p95_ms)} ms`,
    against && `against ${against}`,
  ];
  const problems = [run.problem, ...Object.entries(errors).map(([error, count]) => `${counted(count, "error")}: ${error}`)].filter(Boolean);
  const again = run.status !== "finished" && button("Try what is missing again", () => api(`runs/${run.id}/resume`, "POST").then(show));
  return [
    make("section", {}, title, make("div", "facts soft", facts.filter(Boolean).map((fact) => make("span", {}, fact))), problems.map((each) => make("p", "alert", each)), again),
    framed(await api(`runs/${run.id}?format=html&${query}`)),
  ];
};
