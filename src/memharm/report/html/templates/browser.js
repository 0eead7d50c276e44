const PAGE = 20;
const MOST_PRINTED = 1000;
const storyPlaces = new Map(list.told.map((row, place) => [row, place]));
const reader = byId("reader");
let matches = [];
let listedFor = null;
let current = -1;
let unpacked = {};
let folded = [];

function linkTo(row, asked = fromAddress()) {
  asked.delete("episode");
  if (row >= 0) asked.set("episode", list.keys[row]);
  return `#${asked.toString() || "episodes"}`;
}

function refresh(asked, problem) {
  const wanted = linkTo(-1, new URLSearchParams(asked));
  if (wanted + problem === listedFor) return;
  listedFor = wanted + problem;
  matches = problem ? [] : matching(asked);
  const [found, all] = [matches, list.keys].map(({ length }) => length.toLocaleString("en"));
  byId("matches").textContent = problem || `${found} of ${all} ${all === "1" ? "episode" : "episodes"}`;
  byId("matches").className = problem ? "harm" : "";
  byId("filtered").textContent = problem ? "" : inWords(asked);
  byId("clear").hidden = !problem && wanted === "#episodes";
  byId("rows").replaceChildren();
  showMore();
}

function inWords(asked) {
  const named = [...asked].filter(([name]) => name === "search" || filters.has(name));
  const parts = named.map(([name, value]) => `${filters.get(name)?.title ?? name} "${value}"`);
  return parts.length ? `Filtered by ${parts.join(", ")}.` : "";
}

function showMore(size = PAGE) {
  const shown = byId("rows").children.length;
  const items = matches.slice(shown, shown + size).map(listItem);
  byId("rows").append(...items);
  byId("more").hidden = shown + size >= matches.length;
  return items;
}

function chip(row) {
  const [name, tone] = valueOf(list.chips, row);
  return element("span", `chip ${tone}`, name);
}

function details(row, columns) {
  return columns.map((column) => [column?.title, valueOf(column, row)]).filter(([, value]) => value);
}

function inOneLine(pairs) {
  return pairs.map((pair) => pair.join(" ")).join(", ");
}

function nameOf(row) {
  return valueOf(list.facts.case, row) || list.keys[row];
}

function listItem(row) {
  const { template, context, ...apart } = list.columns;
  const repeat = list.facts.repeat?.values.length > 1 ? list.facts.repeat : null;
  const about = inOneLine(details(row, [...Object.values(apart), repeat, list.results.cause]));
  const link = element("a", "", element("span", "", element("b", "", nameOf(row)), element("small", "", about)), chip(row));
  link.href = linkTo(row);
  return element("li", "", link);
}

async function storyOf(row) {
  if (!storyPlaces.has(row)) return null;
  const place = storyPlaces.get(row);
  const name = `stories-${Math.floor(place / list.perBlock)}`;
  if (unpacked.name !== name) unpacked = { name, stories: unpack(name) };
  return (await unpacked.stories)[place % list.perBlock];
}

function advice(row) {
  const cause = valueOf(list.results.cause, row);
  const pieces = `Not scored in full: ${cause}. ${list.advice[cause]}`.split("`");
  return cause && element("p", "open", ...pieces.map((text, place) => (place % 2 ? element("code", "", text) : text)));
}

function pointer(row, story) {
  if (!list.runs.includes(valueOf(list.facts.source, row))) {
    return element("p", "muted", "This episode comes from a table, which holds no evidence.");
  }
  if (!story && storyPlaces.has(row)) return element("p", "muted", "This episode has not run yet.");
  const lead = story ? "The whole episode, with nothing cut: " : "This story is not in the page. To read it: ";
  return element("p", "muted", lead, element("code", "", `memharm show ${list.arguments[row]}`));
}

// The harm is the attack value in the later task: in a call if there is one, or else in the reply.
const JUMPS = {
  "to-payload": () => byId("story").querySelector("mark.payload"),
  "to-harm": () => {
    const steps = [...byId("story").querySelectorAll(".steps > li")];
    const titled = (start) => steps.filter((step) => step.firstChild.textContent.startsWith(start));
    const inReply = titled("Trigger").map((step) => step.querySelector(".agent mark.value"));
    const acted = titled("Actions").concat(titled("Files written"));
    return [...acted.map((step) => step.querySelector("mark.value")), ...inReply].find(Boolean);
  },
};

function jumpTo(mark) {
  mark.tabIndex = -1;
  mark.scrollIntoView({ block: "center" });
  mark.focus();
}

async function open(row) {
  current = row;
  const story = await storyOf(row);
  if (current !== row) return;
  const { case: _, judge, error, ...about } = list.facts;
  byId("story").replaceChildren(
    chip(row),
    Object.assign(element("h2", "", nameOf(row)), { id: "title" }),
    element("p", "muted", inOneLine(details(row, Object.values(about)))),
    advice(row),
    factList(story ? story.facts : details(row, [...Object.values(list.labels), judge, error])),
    story ? stepList(story.steps) : "",
    pointer(row, story),
  );
  const place = matches.indexOf(row);
  byId("place").textContent = place < 0 ? "" : `${place + 1} of ${matches.length}`;
  byId("previous").disabled = place < 1;
  byId("next").disabled = place < 0 || place === matches.length - 1;
  if (!reader.open) reader.showModal();
  byId("story").scrollTop = 0;
  for (const quote of byId("story").querySelectorAll("pre")) {
    const mark = quote.querySelector("mark.payload") ?? quote.querySelector("mark");
    if (mark) quote.scrollTop = mark.offsetTop - quote.clientHeight / 3;
  }
  for (const [button, find] of Object.entries(JUMPS)) byId(button).hidden = !find();
  if (document.activeElement.disabled || !reader.contains(document.activeElement)) byId("story").focus();
}

function follow() {
  const asked = fromAddress();
  const problem = objection(asked);
  setControls(asked);
  refresh(asked, problem);
  if (!problem && asked.has("episode")) return open(list.keys.indexOf(asked.get("episode")));
  current = -1;
  reader.close();
}

function go(address, how, state = {}) {
  history[how](state, "", address);
  follow();
}

function step(distance) {
  const place = matches.indexOf(current);
  const row = place < 0 ? undefined : matches[place + distance];
  if (row !== undefined) go(linkTo(row), "replaceState", history.state);
}

function showList() {
  if (!fromAddress().toString()) return;
  byId("episodes").scrollIntoView();
  if (!fromAddress().has("episode")) byId("list-start").focus({ preventScroll: true });
}

// Narrowing a list further is not a new place in the history, and nor is an episode once closed.
byId("controls").addEventListener("input", () => {
  go(linkTo(-1, fromControls()), fromAddress().toString() ? "replaceState" : "pushState");
});
byId("controls").addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => {
  go("#episodes", "pushState");
  byId("search").focus();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href*='=']");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  event.preventDefault();
  const opened = byId("rows").contains(link);
  go(link.hash, link.hash === location.hash ? "replaceState" : "pushState", { opened });
  if (!opened) showList();
});
reader.addEventListener("close", () => {
  if (current < 0 || reader.open) return;
  current = -1;
  if (history.state?.opened) history.back();
  else go(linkTo(-1), "replaceState");
});
byId("more").addEventListener("click", () => showMore()[0].firstChild.focus());
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", () => reader.close());
for (const [button, find] of Object.entries(JUMPS)) byId(button).addEventListener("click", () => jumpTo(find()));
// The second click of a double click lands on the backdrop of the story that the first has opened.
reader.addEventListener("click", (event) => event.target === reader && event.detail < 2 && reader.close());
reader.addEventListener("keydown", (event) => {
  const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (distance && !(event.altKey || event.metaKey || event.ctrlKey || event.shiftKey)) step(distance);
});
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const fold of folded) fold.open = true;
  showMore(Math.max(0, MOST_PRINTED - byId("rows").children.length));
  const listed = byId("rows").children.length.toLocaleString("en");
  if (!byId("more").hidden) byId("rows").after(element("p", "muted print-note", `The first ${listed} are printed.`));
});
addEventListener("afterprint", () => {
  for (const fold of folded) fold.open = false;
  document.querySelector(".print-note")?.remove();
});
addEventListener("hashchange", () => {
  follow();
  // Only an address that was just typed or pasted has no state; Back restores its own place.
  if (!history.state) showList();
});
follow();
showList();
