const FILTERS = {
  Regressions: (row) => row.change === "regression",
  Failing: (row) => row.result === "failed",
  Wins: (row) => row.change === "win",
  Unscored: (row) => row.result === "unscored",
  All: () => true,
};

function side(name, result, words, notes = []) {
  const text = words.length ? make("div", "text", words) : !notes.length && make("div", "soft", "No answer");
  return make("div", {}, make("span", "soft", `${name} `), result && tag(result), text, notes.map((note) => make("div", "soft", note)));
}

function drawRow(row) {
  const marked = row.baseline && row.output && row.change !== "tie";
  const [before, now] = marked ? markChanges(row.baseline, row.output) : [row.baseline, row.output].map((text) => (text ? [text] : []));
  const about = [row.source_id, row.slice, row.human && `people: ${row.human}`].filter(Boolean).join(" · ");
  return make(
    "article",
    "item",
    make("div", {}, make("strong", {}, `${row.id} `), row.change && row.change !== "tie" && tag(row.change), make("span", "soft", ` ${about}`)),
    labelled("Input", row.input),
    labelled("Expected", row.expected),
    make("div", "sides", row.before && side("Baseline", row.before, before, row.baseline_notes), side("Candidate", row.result, now, row.notes)),
    labelled("The model says", row.said),
  );
}

const showRows = pager(byId("rows"), byId("more"), drawRow, 25);
let chosen;

function choose(name, keep = FILTERS[name]) {
  chosen = { name, keep };
  for (const button of byId("filters").children) button.setAttribute("aria-pressed", button.value === name);
  const [wanted, slice] = [byId("search").value.trim().toLowerCase(), byId("slice").value];
  const searched = (row) => (row.searched ??= [row.id, row.source_id, row.input, row.expected, row.output, row.baseline].join("\n").toLowerCase());
  const found = data.rows.filter((row) => keep(row) && (!slice || row.slice === slice) && (!wanted || searched(row).includes(wanted)));
  const elsewhere = wanted && !found.length && name !== "All" && data.rows.some((row) => searched(row).includes(wanted));
  byId("shown").textContent = `${counted(found.length, "row")}${name in FILTERS ? "" : ` of ${name}`}${elsewhere ? ". All has a match." : ""}`;
  showRows(found);
}

for (const [name, keep] of Object.entries(FILTERS)) {
  const count = data.rows.filter(keep).length;
  if (count) byId("filters").append(make("button", { value: name, onclick: () => choose(name) }, `${name} (${count.toLocaleString("en")})`));
}
const slices = [...new Set(data.rows.map((row) => row.slice).filter(Boolean))].sort();
byId("slice").append(...slices.map((name) => make("option", { value: name }, name.slice(0, 60))));
byId("slice").hidden = !slices.length;
byId("search").oninput = byId("slice").onchange = () => choose(chosen.name, chosen.keep);

for (const link of document.querySelectorAll("button.link")) {
  link.onclick = () => {
    const { finding, rows, slice } = link.dataset;
    const ids = new Set(finding ? data.findings[finding] : rows?.split(" "));
    [byId("search").value, byId("slice").value] = ["", slice ?? ""];
    if (slice) choose("All");
    else choose(finding ?? "the failure mode", (row) => ids.has(row.id));
    byId("rows-title").focus();
    byId("rows-title").scrollIntoView();
  };
}
choose(byId("filters").firstChild.value);

// Inside the server's own page, the frame is told how tall to be.
if (parent !== window) new ResizeObserver(() => parent.postMessage({ height: document.body.offsetHeight }, "*")).observe(document.body);
