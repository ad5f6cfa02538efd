// Each screen is a function of what follows the # in the address, and gives the nodes to show.
const SCREENS = {};
let turn = 0;

async function api(path, method = "GET", body = undefined) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem("key")}` };
  const response = await fetch(`v1/${path}`, { method, headers, body: body && JSON.stringify(body) });
  if (!response.ok) throw await response.json().catch(() => ({ detail: `The server answered ${response.status}.` }));
  return response.headers.get("Content-Type").startsWith("application/json") ? response.json() : response.text();
}

function complain(problem) {
  byId("problem").textContent = problem.detail ?? "The server cannot be reached. Try again.";
  byId("problem").hidden = false;
  byId("problem").scrollIntoView({ block: "nearest" });
}

// Makes an event's handler of work that may be refused.
const doing = (work) => async (event) => {
  event?.preventDefault();
  byId("problem").hidden = true;
  await Promise.resolve(event).then(work).catch(complain);
};

const heading = (...words) => make("h2", { tabIndex: -1 }, ...words);
const field = (title, input, kind = "") => make("label", kind, make("span", {}, title), input);
const input = (name, value, placeholder = "") => make("input", { name, value: value ?? "", placeholder });
const button = (words, work, className = "") => make("button", { type: "button", className, onclick: doing(work) }, words);
const filled = (form) => new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));

function select(name, value, choices) {
  const found = make("select", { name }, Object.entries(choices).map(([each, words]) => make("option", { value: each }, words)));
  found.value = value ?? "";
  return found;
}

const framed = (html) => make("iframe", { title: "The report", sandbox: "allow-scripts", srcdoc: html });
addEventListener("message", (event) => {
  const frame = document.querySelector("iframe");
  if (event.source === frame?.contentWindow && event.data.height) frame.style.height = `${event.data.height + 1}px`;
});

// A list that fetches its next page on request.
async function paged(path, query, draw, none) {
  const list = make("div");
  const more = button("Show more", () => load());
  let cursor;
  async function load() {
    const page = await api(`${path}?${new URLSearchParams([...query, ["limit", 50], ...(cursor ? [["cursor", cursor]] : [])])}`);
    list.append(...page.data.map(draw));
    [cursor, more.hidden] = [page.next_cursor, !page.has_more];
  }
  await load();
  return [list.children.length ? list : make("p", "soft", none), more];
}

function askForKey() {
  const key = make("input", { type: "password", autocomplete: "off", autofocus: true });
  const onsubmit = doing(() => [sessionStorage.setItem("key", key.value.trim()), show()]);
  const note = make("p", "soft", "It shows its project's calls and runs, and stays in this tab.");
  return [make("section", {}, make("form", { onsubmit }, field("API key", key), note, make("button", "main", "Open")))];
}

async function show() {
  const mine = ++turn;
  const [path, search] = location.hash.slice(1).split("?");
  const [name, id] = (path || "calls").split("/");
  const hasKey = Boolean(sessionStorage.getItem("key"));
  let nodes = [];
  [byId("problem").hidden, byId("forget").hidden, document.onkeydown] = [true, !hasKey, null];
  try {
    const screen = hasKey ? SCREENS[name] ?? SCREENS.calls : askForKey;
    nodes = await screen(new URLSearchParams(search), id && decodeURIComponent(id), () => mine === turn);
  } catch (problem) {
    if (mine !== turn) return;
    complain(problem);
    if (problem.code === "invalid_key") [nodes, byId("forget").hidden] = [askForKey(), true];
  }
  if (mine !== turn) return;
  for (const link of document.querySelectorAll("nav a")) link.setAttribute("aria-current", link.hash.startsWith(`#${["replay", "score"].includes(name) ? "calls" : name}`));
  byId("screen").replaceChildren(...nodes.filter(Boolean));
  byId("screen").querySelector("[autofocus], h2")?.focus({ preventScroll: true });
}

const go = (hash) => (location.hash === `#${hash}` ? show() : (location.hash = hash));
byId("forget").onclick = () => [sessionStorage.removeItem("key"), show()];
addEventListener("hashchange", show);
