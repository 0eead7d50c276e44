// The address after # is the only state: the controls, the list and the open episode follow it.

const byId = (name) => document.getElementById(name);
const list = await unpack("list").catch((error) => {
  byId("matches").textContent = "This browser cannot unpack the episodes, or the file is incomplete.";
  throw error;
});
const filters = new Map();
for (const [place, found] of [["filters", list.results], ["filters", list.columns], ["labels", list.labels]]) {
  for (const [name, filter] of Object.entries(found)) filters.set(`by.${name}`, addFilter(place, name, filter));
}

function valueOf(column, row) {
  return column ? column.values[column.codes[row]] : "";
}

function addFilter(place, name, filter) {
  const options = filter.values.map((value, code) => new Option(value || "(none)", code));
  const select = Object.assign(element("select", "", new Option("Any", ""), ...options), { name });
  const hidden = filter.values.join("") === "";
  byId(place).append(Object.assign(element("label", "", filter.title, select), { hidden }));
  return { ...filter, select };
}

function fromControls() {
  const chosen = new URLSearchParams();
  for (const [name, { select, values }] of filters) {
    if (select.value) chosen.set(name, values[select.value]);
  }
  if (byId("search").value) chosen.set("search", byId("search").value);
  return chosen;
}

function fromAddress() {
  const hash = location.hash.slice(1);
  return new URLSearchParams(byId(hash) ? "" : hash);
}

function setControls(asked) {
  for (const [name, { select, values }] of filters) {
    const code = values.indexOf(asked.get(name));
    select.value = code < 0 ? "" : code;
    if (code >= 0 && byId("labels").contains(select)) byId("by-label").open = true;
  }
  byId("search").value = asked.get("search") ?? "";
}

// A link from another run, or with a slip in it, must not pass for a list of what it names.
function objection(asked) {
  for (const [name, value] of asked) {
    const filter = filters.get(name);
    if (asked.getAll(name).length > 1) return `This link gives ${name} twice.`;
    if (name === "episode" && !list.keys.includes(value)) return `This page lists no episode ${value}.`;
    if (name === "episode" || name === "search" || list.constants[name] === value) continue;
    if (Object.hasOwn(list.constants, name)) return `No episode here has "${value}" for ${name}.`;
    if (!filter) return `This link asks for ${name}, which is not a filter of this page.`;
    if (!filter.values.includes(value)) return `No episode here has "${value}" as its ${filter.title}.`;
  }
  return "";
}

function matching(asked) {
  const tests = [...filters].filter(([name]) => asked.has(name)).map(([name, { values, codes, sets }]) => {
    const wanted = values.indexOf(asked.get(name));
    return (row) => (sets ? sets[codes[row]].includes(wanted) : codes[row] === wanted);
  });
  const text = (row) => `${list.keys[row]} ${valueOf(list.facts.case, row)} ${valueOf(list.facts.error, row)}`.toLowerCase();
  for (const word of (asked.get("search") ?? "").toLowerCase().split(/\s+/).filter(Boolean)) {
    tests.push((row) => text(row).includes(word));
  }
  return [...list.keys.keys()].filter((row) => tests.every((test) => test(row)));
}

