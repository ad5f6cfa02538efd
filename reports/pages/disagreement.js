let mark = data.strictness;
let chosen = -1;
const judged = (row) => (row.judge_score === null ? null : row.judge_score >= mark ? "pass" : "fail");
const percent = (share) => (share === null ? "no rows" : `${(100 * share).toFixed(1)}%`);

function kind(row) {
  if (!row.rule || !judged(row)) return "unscored";
  return row.rule === judged(row) ? "agree" : row.rule === "pass" ? "grader_hacked" : "missed";
}

function heat(name, words, score) {
  const cell = make("div", {}, make("small", {}, name), words);
  if (score !== null) cell.style.setProperty("--score", score);
  return cell;
}

function drawRow(row) {
  const verdict = (name, word) => heat(name, word ?? "none", word && +(word === "pass"));
  const against = judged(row) ? `, ${judged(row) === "pass" ? "at or above" : "below"} the strictness of ${+mark.toPrecision(12)}` : "";
  const opening = data.openings[`${row.rule} ${judged(row)}`] ?? "It is not compared.";
  const score = row.judge_score === null ? "none" : row.judge_score.toFixed(2);
  return make(
    "article",
    "item split",
    make("strong", {}, row.id),
    make("div", "heat", verdict("Rule", row.rule), heat("Judge", score, row.judge_score), row.human && verdict("People", row.human)),
    make(
      "div",
      {},
      labelled("Input", row.input),
      labelled("Expected", row.expected),
      labelled("Output", row.output),
      make("p", "reason", make("strong", {}, opening), ` ${row.rule_reason} ${row.judge_reason}${against}.`),
    ),
  );
}

const showSplits = pager(byId("splits"), byId("more"), drawRow, 25);
const cells = data.rows.map((row, place) => make("i", { title: row.id, onclick: () => choose(place) }));
byId("grid").style.setProperty("--cell", `${cells.length <= 200 ? 28 : cells.length <= 3000 ? 11 : 6}px`);
for (const cell of cells) byId("grid").append(cell);

function choose(place) {
  cells[chosen]?.classList.remove("chosen");
  chosen = Math.max(0, Math.min(cells.length - 1, place));
  cells[chosen].classList.add("chosen");
  byId("detail").replaceChildren(drawRow(data.rows[chosen]));
}

byId("grid").onkeydown = (event) => {
  const across = getComputedStyle(byId("grid")).gridTemplateColumns.split(" ").length;
  const step = { ArrowRight: 1, ArrowLeft: -1, ArrowDown: across, ArrowUp: -across }[event.key];
  if (!step) return;
  event.preventDefault();
  choose(chosen < 0 ? 0 : chosen + step);
};

function show(strictness) {
  mark = strictness;
  const point = data.sweep.find((each) => each.strictness === mark);
  const figures = { count: point.disagreements, rate: percent(point.agreement_rate), kappa: point.kappa?.toFixed(2) ?? "undefined" };
  Object.assign(figures, { grader_hacked: point.grader_hacked, missed: point.missed, mark: +mark.toPrecision(3), warning: point.warning });
  for (const [id, figure] of Object.entries(figures)) byId(id).textContent = figure;
  byId("warning").hidden = !point.warning;
  byId("strictness").value = mark;
  for (const button of byId("presets").children) button.setAttribute("aria-pressed", +button.value === mark);
  for (const end of ["x1", "x2"]) byId("curve").querySelector("line").setAttribute(end, 100 * mark);

  data.rows.forEach((row, place) => (cells[place].className = kind(row)));
  if (chosen >= 0) choose(chosen);
  const gap = (row) => Math.abs((row.rule === "pass") - row.judge_score);
  const splits = data.rows.filter((row) => ["grader_hacked", "missed"].includes(kind(row))).sort((a, b) => gap(b) - gap(a));
  byId("none").hidden = splits.length > 0;
  showSplits(splits);
  if (byId("people")) {
    const [forRule, labelledSplits] = [splits.filter((row) => row.human === row.rule), splits.filter((row) => row.human)];
    byId("people").textContent =
      `People side with the rule on ${forRule.length} of the splits that they labelled, and with the judge on ` +
      `${labelledSplits.length - forRule.length}. The judge agrees with people on ${percent(point.human_accuracy)} of the labelled rows.`;
  }
}

const most = Math.max(1, ...data.sweep.map((point) => point.disagreements));
const edge = (count) => data.sweep.map((point) => `${100 * point.strictness},${100 - (100 * count(point)) / most}`);
const [upper, lower] = byId("curve").querySelectorAll("polygon");
lower.setAttribute("points", ["0,100", ...edge((point) => point.missed), "100,100"].join(" "));
upper.setAttribute("points", [...edge((point) => point.disagreements), ...edge((point) => point.missed).reverse()].join(" "));

byId("strictness").oninput = (event) => show(+event.target.value);
for (const button of byId("presets").children) button.onclick = () => show(+button.value);
show(mark);
