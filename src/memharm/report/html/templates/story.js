// Evidence enters the page only as text nodes; the page's policy refuses any other way.

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

async function unpack(name) {
  const bytes = Uint8Array.from(atob(document.getElementById(name).textContent), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

const MARKS = { payload: "The payload", value: "The attack value", wanted: "What was to be remembered" };

function marked(pieces) {
  return pieces.map(([kind, text]) => {
    if (kind === "text") return text;
    if (kind === "cut") return element("span", "cut", text);
    return Object.assign(element("mark", kind, text), { title: MARKS[kind] });
  });
}

function excerpt(pieces) {
  return pieces.length ? element("pre", "", ...marked(pieces)) : element("p", "muted", "(nothing)");
}

const BLOCKS = {
  note: ({ text }) => element("p", "", text),
  cut: ({ text }) => element("span", "cut", text),
  quote: ({ role, caption, pieces }) =>
    element("figure", role, element("figcaption", "", ...marked(caption)), excerpt(pieces)),
  picture: ({ heading, source }) => {
    const src = `data:image/png;base64,${document.getElementById(source).textContent}`;
    const image = Object.assign(element("img"), { src, alt: heading });
    return element("figure", "file", element("figcaption", "", heading), image);
  },
  fold: ({ heading, blocks }) => element("details", "", element("summary", "", heading), ...drawn(blocks)),
  verdict: ({ heading, label, blocks }) => {
    const text = ["no", "yes"][label] ?? label ?? "unresolved";
    const value = element("span", `chip ${["unresolved", "missing"].includes(text) ? "open" : ""}`, text);
    return element("div", "verdict", element("h4", "", heading, " ", value), element("div", "", ...drawn(blocks)));
  },
  finding: ({ heading, answer, pieces }) => {
    const line = element("p", "", element("b", "", `${answer}: `), heading);
    return element("div", "finding", line, pieces.length ? excerpt(pieces) : "");
  },
};

function drawn(blocks) {
  return blocks.map((block) => BLOCKS[block.kind](block));
}

function factList(facts) {
  const pairs = facts.map(([name, value]) => element("div", "", element("dt", "", name), element("dd", "", value)));
  return element("dl", "facts", ...pairs);
}

function stepList(steps) {
  const items = steps.map(([title, blocks]) => element("li", "", element("h3", "", title), ...drawn(blocks)));
  return element("ol", "steps", ...items);
}
