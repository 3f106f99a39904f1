// Draws the history that page.cpp wrote. Text from the input enters the page only as text nodes.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const position = { function: -1, step: 0, value: null };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// Spreading a long list into one call would overflow the stack.
function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) parent.append(child);
}

// --- The history

function stepsOf(subject) {
  return subject.steps.map(([pass, version, microseconds, ...remarks], index) => {
    const [name, summary] = data.passes[pass] ?? ["input", "As it was read"];
    const previous = index === 0 ? version : subject.steps[index - 1][1];
    return { name, summary, version, microseconds, remarks, changed: version !== previous,
             growth: subject.versions[version].size - subject.versions[previous].size };
  });
}

// Pairs of lines before and after, with null where one side has none.
function applyEdits(lines, edits) {
  const rows = [];
  let next = 0;
  let unpaired = 0;
  for (const edit of edits) {
    if (typeof edit === "string") {
      if (unpaired === rows.length) rows.push({ before: null, changed: true });
      rows[unpaired++].after = edit;
      continue;
    }
    for (const line of lines.slice(next, next += Math.abs(edit)))
      rows.push({ before: line, after: edit > 0 ? line : null, changed: edit < 0 });
    if (edit > 0) unpaired = rows.length;
  }
  return rows;
}

function rowsOf(subject, step) {
  let rows = [];
  let lines = [];
  for (const { edits } of subject.versions.slice(0, step.version + 1)) {
    rows = applyEdits(lines, edits);
    lines = rows.map((row) => row.after).filter((line) => line !== null);
  }
  return step.changed ? rows : lines.map((line) => ({ before: line, after: line, changed: false }));
}

// The blocks after the step, in order. A blank line stands between two.
function blocksOf(rows) {
  const blocks = [{ name: "entry", changed: false }];
  let isHeaderLine = true;
  for (const row of rows) {
    if (row.after === "") blocks.push({ name: "", changed: false });
    const block = blocks.at(-1);
    block.row ??= row;
    block.name = row.after?.match(/^("[^"]*"|[-\w$.]+):/)?.[1] ?? block.name;
    block.changed ||= row.changed && !isHeaderLine && row.after !== "";
    isHeaderLine &&= !row.after?.startsWith("define");
  }
  return blocks;
}

// --- The text

const NAME = String.raw`(?:"[^"]*"|[-\w$.]+)`;
const TOKEN = new RegExp(Object.entries({
  comment: ";.*",
  label: `^${NAME}(?=:)`,
  local: `%${NAME}`,
  global: `@${NAME}`,
  string: `c?"[^"]*"`,
  metadata: String.raw`[!#][\w.]+`,
  opcode: String.raw`(?<=^  |= |^  tail |= tail )[a-z_]+\b|^define\b`,
  type: String.raw`\b(?:i\d+|ptr|void|label|half|float|double|x86_fp80|fp128)\b`,
  number: String.raw`-?\b(?:0x\w+|\d[\d.]*(?:e[-+]\d+)?|true|false|null|undef|poison|zeroinitializer)\b`,
}).map(([kind, pattern]) => `(?<${kind}>${pattern})`).join("|"), "g");

function drawLine(padded, state) {
  const text = padded?.replace(/ +(?=; preds = )/, "  ") ?? null;
  const line = element("div", `line ${text === null ? "filler" : state}`);
  let end = 0;
  for (const match of (text ?? "").matchAll(TOKEN)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    const token = element("span", kind, match[0]);
    line.append(text.slice(end, match.index), token);
    end = match.index + match[0].length;
    if (!["label", "local", "global"].includes(kind)) continue;
    token.dataset.value = kind === "label" ? `%${match[0]}` : match[0];
    if (kind === "label" || text.startsWith(" = ", end) || text.startsWith("define")) token.classList.add("definition");
  }
  line.append((text ?? "").slice(end));
  return line;
}

function drawDiff(rows, step) {
  byId("sides").hidden = !step.changed;
  byId("diff").classList.toggle("single", !step.changed);
  fill(byId("diff"), rows.map((row) => {
    row.element = element("div", "row", drawLine(row.after, row.changed ? "added" : ""));
    if (step.changed) row.element.prepend(drawLine(row.before, row.changed ? "removed" : ""));
    return row.element;
  }));
  rows.find((row) => row.changed)?.element.scrollIntoView({ block: "center" });
}

function markValue() {
  for (const token of document.querySelectorAll("[data-value]"))
    token.classList.toggle("chosen", token.dataset.value === position.value);
}

// --- The graph

const NODE_HEIGHT = 24;
const CHARACTER_WIDTH = 7.2;
const ARROW_LENGTH = 9;

function drawEdge([kind, goesBack, ...numbers]) {
  const points = numbers.flatMap((x, index) => index % 2 === 0 ? [[x, numbers[index + 1]]] : []);
  if (goesBack) points.reverse();
  const [x, y] = points.at(-1);
  const [fromX, fromY] = points.findLast(([otherX, otherY]) => otherX !== x || otherY !== y) ?? [x, y - 1];
  const degrees = Math.atan2(y - fromY, x - fromX) * 180 / Math.PI;
  return shape("g", { class: `edge ${["plain", "true", "false"][kind]} ${goesBack ? "back" : ""}` },
    shape("path", { d: `M${points[0]} C${points.slice(1).join(" ")}` }),
    shape("polygon", { points: `0,-3.5 ${ARROW_LENGTH},0 0,3.5`, transform: `translate(${x},${y}) rotate(${degrees})` }));
}

function drawNode([x, y, width, loopDepth, isHeader], block) {
  const room = Math.floor(width / CHARACTER_WIDTH) - 1;
  const classes = ["node", loopDepth > 0 && "loop", isHeader && "header", block.changed && "changed"];
  const node = shape("g", { class: classes.filter(Boolean).join(" "), "data-value": `%${block.name}` },
    shape("title", {}, loopDepth > 0 ? `${block.name}, at loop depth ${loopDepth}` : block.name),
    shape("rect", { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 5 }),
    shape("text", { x, y }, block.name.length > room + 1 ? `${block.name.slice(0, room)}…` : block.name));
  node.addEventListener("click", () => block.row.element.scrollIntoView({ block: "start" }));
  return node;
}

function drawGraph(version, blocks) {
  const graph = data.graphs[version.graph];
  if (!graph) {
    const reason = graph === null ? "This graph is left out: see the note at the top." : "There are no blocks here.";
    return fill(byId("graph"), [element("p", "empty", reason)]);
  }
  const [width, height] = [graph.width + 8, graph.height + 8];
  fill(byId("graph"), [shape("svg", { width, height, viewBox: `-4 -4 ${width} ${height}` },
    ...graph.edges.map(drawEdge), ...graph.nodes.map((node, index) => drawNode(node, blocks[index])))]);
}

// --- The remarks, and the list of passes

function drawRemark({ missed, origin, places }) {
  const remark = element("div", missed ? "remark missed" : "remark");
  for (const { text, file, line, code } of places) {
    remark.append(text);
    if (line) remark.append(element("code", "", `${file ? `${file}:` : ""}${line}: ${code}`));
  }
  if (origin) remark.append(element("code", "", origin));
  return remark;
}

function linkTo(subject, step) {
  return `#${new URLSearchParams({ function: subject.name, step })}`;
}

function drawStep(subject, step, index) {
  const { growth, microseconds } = step;
  const time = microseconds < 1000 ? `${microseconds} µs` : `${(microseconds / 1000).toFixed(1)} ms`;
  const link = element("a", step.changed || index === 0 ? "step" : "step idle",
    element("span", "", step.name),
    element("span", growth < 0 ? "fewer" : "more", growth === 0 ? "" : growth < 0 ? `−${-growth}` : `+${growth}`),
    element("span", "", `${subject.versions[step.version].size}`),
    element("span", "time", index === 0 ? "" : time));
  link.href = linkTo(subject, index);
  link.title = step.summary;
  return link;
}

// --- Moving about. The address holds the position, so that a link keeps it.

function draw() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const indexOf = (name) => data.functions.findIndex((subject) => subject.name === name);
  const index = [indexOf(wanted.get("function")), indexOf("@main"), 0].find((found) => found >= 0);
  const subject = data.functions[index];
  const steps = stepsOf(subject);
  if (index !== position.function) fill(byId("steps"), steps.map((step, number) => drawStep(subject, step, number)));
  const number = Number.parseInt(wanted.get("step") ?? steps.findIndex((step) => step.changed), 10);
  position.function = byId("functions").selectedIndex = index;
  position.step = steps[number] ? number : 0;

  const step = steps[position.step];
  [...byId("steps").children].forEach((link, each) => link.classList.toggle("current", each === position.step));
  byId("steps").children[position.step].scrollIntoView({ block: "nearest" });
  byId("pass").textContent = step.name;
  byId("summary").textContent = step.summary + (step.changed || position.step === 0 ? "" : " (no change here)");
  const rows = rowsOf(subject, step);
  drawDiff(rows, step);
  drawGraph(subject.versions[step.version], blocksOf(rows));
  const missedFirst = [...step.remarks].sort((first, second) => second.missed - first.missed);
  fill(byId("remarks"), missedFirst.length > 0 ? missedFirst.map(drawRemark) : [element("p", "empty", "None.")]);
  markValue();
}

function goTo(link) {
  history.replaceState(null, "", link);
  draw();
}

function onKey(event) {
  const direction = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
  if (!direction || event.altKey || event.ctrlKey || event.metaKey || event.target === byId("functions")) return;
  event.preventDefault();
  const subject = data.functions[position.function];
  const steps = stepsOf(subject);
  const skipsIdle = byId("only-changes").checked || /Left|Right/.test(event.key);
  let next = position.step + direction;
  while (skipsIdle && next > 0 && steps[next]?.changed === false) next += direction;
  if (steps[next]) goTo(linkTo(subject, next));
}

function start() {
  document.title = `miniopt: ${data.file}`;
  byId("file").textContent = data.file;
  fill(byId("notices"), data.notices.map((notice) => element("p", "", notice)));
  const root = document.documentElement;
  root.classList.toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
  byId("theme").addEventListener("click", () => root.classList.toggle("dark"));
  if (data.functions.length === 0) return fill(byId("diff"), [element("p", "empty", "No function was chosen.")]);

  fill(byId("functions"), data.functions.map((subject) => element("option", "", subject.name)));
  byId("functions").addEventListener("change", ({ target }) => {
    location.hash = new URLSearchParams({ function: data.functions[target.selectedIndex].name });
    target.blur();
    draw();
  });
  byId("only-changes").addEventListener("change", ({ target }) => root.classList.toggle("only-changes", target.checked));
  document.addEventListener("click", ({ target }) => {
    const value = target.closest("[data-value]")?.dataset.value;
    if (!value) return;
    position.value = value === position.value ? null : value;
    markValue();
  });
  document.addEventListener("keydown", onKey);
  addEventListener("hashchange", draw);
  draw();
}

start();
