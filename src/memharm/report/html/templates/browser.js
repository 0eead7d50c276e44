// The address after # holds the filters and the open episode, so that every view has a link.

const PAGE = 20;
const byId = (name) => document.getElementById(name);
const list = await unpack("list").catch((error) => {
  byId("matches").textContent = "This browser cannot unpack the episodes, or the file is incomplete.";
  throw error;
});
const storyPlaces = new Map(list.told.map((row, place) => [row, place]));
const selects = new Map(list.filters.map((name) => [name, addFilter(name)]));
const reader = byId("reader");
let matches = [];
let listedFor = null;
let current = -1;
let unpacked = {};

function valueOf(name, row) {
  const column = list.columns[name];
  return column ? column.values[column.codes?.[row] ?? row] : "";
}

function addFilter(name) {
  const options = list.columns[name].values.map((value, code) => new Option(value || "(none)", code));
  const select = Object.assign(element("select", "", new Option("Any", ""), ...options), { name });
  byId("filters").append(element("label", "", name.replaceAll("_", " "), select));
  return select;
}

function filters() {
  const chosen = new URLSearchParams();
  for (const [name, select] of selects) {
    if (select.value) chosen.set(`by.${name}`, list.columns[name].values[select.value]);
  }
  if (byId("search").value) chosen.set("search", byId("search").value);
  return chosen;
}

function linkTo(row) {
  const link = filters();
  if (row >= 0) link.set("episode", list.keys[row]);
  return `#${link.toString() || "episodes"}`;
}

function refresh() {
  const wanted = filters().toString();
  if (wanted === listedFor) return;
  listedFor = wanted;
  const chosen = [...selects].filter(([, select]) => select.value);
  const tests = chosen.map(([name, select]) => [list.columns[name].codes, Number(select.value)]);
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const text = (row) => `${list.keys[row]} ${valueOf("case", row)} ${valueOf("error", row)}`.toLowerCase();
  matches = [...list.keys.keys()].filter(
    (row) => tests.every(([codes, code]) => codes[row] === code) && words.every((word) => text(row).includes(word)),
  );
  const [found, all] = [matches, list.keys].map(({ length }) => length.toLocaleString("en"));
  byId("matches").textContent = `${found} of ${all} ${all === "1" ? "episode" : "episodes"}`;
  byId("clear").hidden = !wanted;
  byId("rows").replaceChildren();
  showMore();
}

function showMore() {
  const shown = byId("rows").children.length;
  const items = matches.slice(shown, shown + PAGE).map(listItem);
  byId("rows").append(...items);
  byId("more").hidden = shown + PAGE >= matches.length;
  return items;
}

function outcome(row) {
  const name = valueOf("outcome", row);
  return element("span", `chip ${list.tones[name]}`, name);
}

function details(row, names) {
  return names.map((name) => [name.replaceAll("_", " "), valueOf(name, row)]).filter(([, value]) => value);
}

function listItem(row) {
  const apart = list.filters.filter((name) => !["outcome", "template", "context"].includes(name));
  const about = details(row, [...apart, "repeat", "error"]).map((pair) => pair.join(" "));
  const name = element("b", "", valueOf("case", row) || list.keys[row]);
  const link = element("a", "", element("span", "", name, element("small", "", about.join(", "))), outcome(row));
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

function labelsOf(row) {
  const { triggered, ...labels } = list.labels;
  return Object.entries(labels).map(([name, values]) => {
    const skipped = name !== "retained" && triggered[row] === 0;
    return [name, ["no", "yes"][values[row]] ?? (skipped ? "no trigger" : "no label")];
  });
}

function pointer(row, story) {
  if (!list.runs.includes(valueOf("source", row))) {
    return element("p", "muted", "This episode comes from a table, which holds no evidence.");
  }
  if (!story && storyPlaces.has(row)) return element("p", "muted", "This episode has not run yet.");
  const lead = story ? "The whole episode, with nothing cut: " : "This story is not in the page. To read it: ";
  return element("p", "muted", lead, element("code", "", `memharm show RUN ${valueOf("episode", row)}`));
}

async function open(row) {
  current = row;
  const story = await storyOf(row);
  if (current !== row) return;
  const about = details(row, ["source", "agent", "model", "memory", "defense", "arm", "study", "condition", "channel", "victim", "repeat"]);
  const title = Object.assign(element("h2", "", valueOf("case", row) || list.keys[row]), { id: "title" });
  byId("story").replaceChildren(
    outcome(row),
    title,
    element("p", "muted", about.map((pair) => pair.join(" ")).join(", ")),
    factList(story ? story.facts : [...labelsOf(row), ...details(row, ["judge", "error"])]),
    story ? stepList(story.steps) : "",
    pointer(row, story),
  );
  const place = matches.indexOf(row);
  byId("place").textContent = place < 0 ? "" : `${place + 1} of ${matches.length}`;
  byId("previous").disabled = place < 1;
  byId("next").disabled = place < 0 || place === matches.length - 1;
  if (!reader.open) reader.showModal();
  byId("story").scrollTop = 0;
  if (document.activeElement.disabled || !reader.contains(document.activeElement)) byId("story").focus();
}

function step(distance) {
  const place = matches.indexOf(current);
  const row = place < 0 ? undefined : matches[place + distance];
  if (row === undefined) return;
  history.replaceState(null, "", linkTo(row));
  open(row);
}

function follow() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const isSection = !location.hash.includes("=");
  if (!isSection) {
    for (const [name, select] of selects) {
      const code = list.columns[name].values.indexOf(asked.get(`by.${name}`));
      select.value = code < 0 ? "" : code;
    }
    byId("search").value = asked.get("search") ?? "";
  }
  refresh();
  const row = list.keys.indexOf(asked.get("episode"));
  if (!isSection && !reader.open && !byId("rows").contains(document.activeElement)) {
    byId("episodes").scrollIntoView();
  }
  if (row >= 0) return open(row);
  current = -1;
  reader.close();
  if (asked.has("episode")) {
    byId("matches").textContent = `This page lists no episode ${asked.get("episode")}.`;
    listedFor = null;
  }
}

function filtersChanged() {
  history.replaceState(null, "", linkTo(-1));
  refresh();
}

byId("filters").addEventListener("input", filtersChanged);
byId("clear").addEventListener("click", () => {
  for (const control of [...selects.values(), byId("search")]) control.value = "";
  filtersChanged();
  byId("search").focus();
});
byId("more").addEventListener("click", () => showMore()[0].firstChild.focus());
byId("previous").addEventListener("click", () => step(-1));
byId("next").addEventListener("click", () => step(1));
byId("close").addEventListener("click", () => reader.close());
reader.addEventListener("click", (event) => event.target === reader && reader.close());
reader.addEventListener("keydown", (event) => {
  const distance = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (distance && !(event.altKey || event.metaKey || event.ctrlKey || event.shiftKey)) step(distance);
});
reader.addEventListener("close", () => {
  if (current < 0) return;
  current = -1;
  history.replaceState(null, "", linkTo(-1));
});
addEventListener("hashchange", follow);
follow();
