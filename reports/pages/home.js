const SAMPLE = `input,expected,output,baseline
I was charged twice,billing,billing,billing
The app crashes on login,technical,technical,account
Reset my password,account,account,account
The payment page will not load,technical,billing,technical
Send me last month's invoice,billing,billing,account
Change the email on my profile,account,account,account`;

// `chosen` has the options that were picked from lists. `scored` is the form that the report on show came from.
let chosen = {};
let scored, verdict, report;
let turn = 0;
const COST = byId("cost").textContent;

function formNow() {
  const body = new FormData();
  for (const name of ["run", "baseline"]) {
    const [file, text] = [byId(`${name}-file`).files[0], byId(`${name}-text`).value];
    if (file || text.trim()) body.append(name, file ?? new Blob([text]), name);
  }
  if (!body.has("run")) throw { detail: "Choose, drop or paste a run first." };
  for (const [name, value] of new FormData(byId("form"))) if (value.trim()) body.append(name, value);
  for (const [name, value] of Object.entries(chosen)) body.append(name, value);
  return body;
}

async function post(route, form, withVerdict, headers = {}) {
  const body = new FormData();
  for (const [name, value] of form) body.append(name, value);
  if (withVerdict && verdict) body.append("verdict", JSON.stringify(verdict));
  const response = await fetch(`v1/${route}`, { method: "POST", body, headers });
  if (!response.ok) throw await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  return response;
}

// Runs one step. An answer that comes after a later step has begun is dropped by `current`.
async function step(words, work) {
  const mine = ++turn;
  const current = (value) => (mine === turn ? value : Promise.reject({ late: true }));
  [byId("status").textContent, byId("problem").hidden] = [words, true];
  const focused = document.activeElement;
  byId("verdict").disabled = byId("judge").disabled = true;
  try {
    await work(current);
  } catch (problem) {
    if (mine === turn) showProblem(problem);
  }
  if (mine !== turn) return;
  byId("status").textContent = "";
  allowLanes();
  if (document.activeElement === document.body) focused.focus();
}

function allowLanes() {
  const ready = byId("key").value.trim() && !byId("status").textContent;
  [byId("verdict").disabled, byId("judge").disabled] = [!ready, !ready || !verdict];
}

function forgetReport() {
  scored = verdict = undefined;
  byId("cost").textContent = COST;
  for (const id of ["report", "design", "lanes", "save"]) byId(id).hidden = true;
}

const score = () =>
  step("Scoring…", async (current) => {
    forgetReport();
    const form = formNow();
    const { run } = await current(await (await post("score", form)).json());
    showColumns(run.available_columns, run.columns);
    await showReport(form, current);
  });

async function showReport(form, current) {
  byId("report").srcdoc = report = await current(await (await post("score?format=html", form, true)).text());
  scored = form;
  for (const id of ["report", "lanes", "save"]) byId(id).hidden = false;
}

function picker(title, option, values, value, none) {
  const select = make("select", {}, make("option", { value: "" }, none), values.map((each) => make("option", { value: each }, each.slice(0, 80))));
  select.value = chosen[option] ?? value ?? "";
  select.dataset.option = option;
  select.onchange = async () => {
    chosen[option] = select.value;
    await score();
    document.querySelector(`[data-option="${option}"]`)?.focus();
  };
  return make("label", {}, make("span", {}, title), select);
}

function showColumns(available, taken) {
  const pickers = data.roles.map((role) => {
    const value = [taken[role] ?? []].flat().join(",");
    return picker(role, `columns.${role}`, [...new Set([...available, value])].filter(Boolean), value, "(none)");
  });
  byId("columns").replaceChildren(...pickers);
  byId("guessed").textContent = Object.entries(taken).map(([role, name]) => `${role} = ${name}`).join(", ");
  byId("reading").hidden = false;
}

function showProblem(problem) {
  byId("problem").replaceChildren(problem.detail ?? "The server cannot be reached, or the file has changed since it was chosen. Try again.");
  byId("problem").hidden = false;
  if (problem.usage) showCost(problem.usage);
  if (problem.code === "ambiguous_arms") {
    const pickers = ["candidate", "baseline"].map((arm) => picker(`The ${arm}`, `${arm}_arm`, problem.arms, "", "(choose)"));
    byId("arms").replaceChildren(...pickers);
    byId("arms").hidden = false;
  } else if (problem.code === "ambiguous_column") {
    const values = problem.option === "run_type" ? ["classification", "judge"] : problem.candidates;
    byId("problem").append(make("div", "fields", picker(problem.option, problem.option, values, "", "(choose)")));
  } else if (problem.code === "no_usable_columns" && problem.columns) {
    showColumns(problem.columns, {});
    byId("reading").open = true;
  }
}

function showCost(usage) {
  const tokens = counted(usage.input_tokens + usage.output_tokens, "token");
  byId("cost").textContent = `That cost $${(usage.cost_micro_usd / 1e6).toFixed(4)}, for ${tokens} of ${usage.model}.`;
}

async function lane(name, current) {
  const response = await post(name, scored, name === "judge", { Authorization: `Bearer ${byId("key").value.trim()}` });
  const answer = await response.json();
  showCost(answer.usage);
  return current(answer.reply);
}

function save(name, text, type) {
  make("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

const listOf = (title, lines) => [make("h3", {}, title), make("ul", {}, lines.map((line) => make("li", {}, line)))];

function showDesign(design) {
  const saveIt = () => save("judge.json", JSON.stringify(design, null, 2), "application/json");
  byId("design").replaceChildren(
    make("h2", { tabIndex: -1 }, "The judge"),
    make("p", {}, design.headline),
    ...design.criteria.map((each) =>
      make("div", "item", make("strong", {}, `${each.name} `), tag("", `weight ${each.weight}`), labelled("Passes", each.pass_test), labelled("Fails", each.fail_test)),
    ),
    make("pre", {}, design.prompt),
    ...listOf("Calibration", design.calibration.map((row) => `${row.row_id}, ${row.grade}: ${row.reason}`)),
    ...listOf("New cases", design.new_cases.map((each) => `${each.input} → ${each.expected} (${each.why})`)),
    ...listOf("Ship bars", design.ship_bars.map((bar) => `${bar.metric} ${bar.threshold}: ${bar.why}`)),
    make("div", "bar", make("button", { onclick: saveIt }, "Save judge.json"), make("code", {}, "evaldesk grade RUN --graders judge.json")),
  );
  byId("design").hidden = false;
  byId("design").firstChild.focus();
}

// What was picked for one file says nothing about the next.
function newFile(name, cleared) {
  byId(`${name}-${cleared}`).value = "";
  if (name === "run") {
    [chosen, byId("reading").hidden, byId("arms").hidden] = [{}, true, true];
    for (const field of byId("reading").querySelectorAll("[name]")) field.value = "";
  }
  outdate();
}

// A report that no longer goes with the form is taken away.
function outdate() {
  turn++;
  byId("status").textContent = "";
  forgetReport();
}

for (const zone of document.querySelectorAll(".drop")) {
  const { name } = zone.dataset;
  const chooseFile = () => [newFile(name, "text"), (name === "run" || byId("run-file").files[0] || byId("run-text").value) && score()];
  byId(`${name}-file`).onchange = chooseFile;
  byId(`${name}-text`).oninput = () => newFile(name, "file");
  zone.ondragover = zone.ondragleave = (event) => [event.preventDefault(), zone.classList.toggle("over", event.type === "dragover")];
  zone.ondrop = (event) => {
    zone.classList.remove("over");
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    byId(`${name}-file`).files = event.dataTransfer.files;
    chooseFile();
  };
}

byId("form").onsubmit = (event) => [event.preventDefault(), score()];
for (const field of byId("form").querySelectorAll("[name]")) {
  field.oninput = outdate;
  field.onchange = () => (byId("run-file").files[0] || byId("run-text").value) && score();
}
byId("sample").onclick = () => {
  [byId("run-text").value, byId("baseline-text").value, byId("baseline-file").value] = [SAMPLE, "", ""];
  newFile("run", "file");
  score();
};
byId("save").onclick = () => save("evaldesk-report.html", report, "text/html");
byId("key").oninput = allowLanes;
byId("verdict").onclick = () =>
  step("Asking the model…", async (current) => {
    verdict = await lane("verdict", current);
    await showReport(scored, current);
  });
byId("judge").onclick = () => step("Asking the model…", async (current) => showDesign(await lane("judge", current)));
addEventListener("message", (event) => {
  if (event.source === byId("report").contentWindow && event.data.height) byId("report").style.height = `${event.data.height + 1}px`;
});
