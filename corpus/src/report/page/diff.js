// A diff, with the author of each hunk and the changed part of each line marked.

const MOST_OPEN_FILES = 25;
const NOTE_TONES = { cause: "failed", leftover: "failed", review: "warned", untested: "unjudged" };

const holds = ({ new_line: start, lines }, line) => line >= start && line < start + lines.filter((text) => text[0] !== "-").length;

function authorTag(author) {
  if (author.by === "agent") return element("span.tag.agent", null, `agent, turn ${author.turn}`);
  if (author.by === "shared") return element("span.tag.agent", null, `shared rule ${author.rule}`);
  if (author.by === "derived") return element("span.tag.derived", null, `derived from ${author.component}`);
  return author.by === "repair"
    ? element("span.tag.repairs", null, `repair ${author.rule}`)
    : element("span.tag.rules", null, author.pack);
}

// Marks the whole words between what `text` and `other` start and end with.
function marked(text, other) {
  const [ours, theirs] = [text, other].map((line) => line.match(/\w+|\s+|./gsu) ?? []);
  const shorter = Math.min(ours.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < shorter && ours[start] === theirs[start]) start += 1;
  while (start + end < shorter && ours.at(-1 - end) === theirs.at(-1 - end)) end += 1;
  const middle = ours.slice(start, ours.length - end).join("");
  if (!middle || middle.trim() === text.trim()) return text;
  return [ours.slice(0, start).join(""), element("mark", null, middle), ours.slice(ours.length - end).join("")];
}

// Where as many lines come as go, each is paired with the one in its place.
function partners(lines) {
  const found = new Map();
  for (const { index, 1: removed, 2: added } of lines.map((line) => line[0]).join("").matchAll(/(-+)(\++)/g)) {
    for (let at = index; removed.length === added.length && at < index + removed.length; at += 1) {
      found.set(at, lines[at + removed.length]).set(at + removed.length, lines[at]);
    }
  }
  return found;
}

// Many lines in a row may be untested, so that is a tag at the line's end. Any other note gets a row of its own.
function noteOn(row, { kind, text }) {
  const tag = element(`span.tag.${NOTE_TONES[kind]}`, { title: text }, kind);
  if (kind === "untested") return row.lastChild.append(tag);
  return element("tr.note", null, element("td", { colspan: 3 }), element("td", null, tag, ` ${text}`));
}

// `notes` holds what is said of the branch's lines, by "path:line".
function hunkView({ old_line, new_line, lines, authors, rules }, path, notes) {
  const paired = partners(lines);
  const rows = lines.map((line, at) => {
    const [sign, text] = [line[0], line.slice(1)];
    const place = sign !== "-" && `${path}:${new_line}`;
    const cells = [sign === "+" ? "" : old_line++, sign === "-" ? "" : new_line++, sign];
    cells.push(paired.has(at) ? marked(text, paired.get(at).slice(1)) : text);
    const row = element({ "+": "tr.added", "-": "tr.removed" }[sign] ?? "tr", null, cells.map((cell) => element("td", null, cell)));
    row.classList.toggle("aim", place === view.at);
    return [row, notes.get(place)?.map((note) => noteOn(row, note))];
  });
  const byline = authors.length > 0 && element("div.row", null, authors.map(authorTag), soft(code(rules.join(", "))));
  return element("div.hunk", null, byline, element("table", null, rows));
}

function fileView({ path, hunks }, place = 0, notes = new Map()) {
  const lines = (sign) => sum(hunks.map((hunk) => hunk.lines.filter((line) => line[0] === sign).length));
  const size = hunks.length === 0
    ? soft("no lines of text")
    : [element("span.plus", null, `+${lines("+")}`), " ", element("span.minus", null, `−${lines("-")}`)];
  const open = place < MOST_OPEN_FILES || view.at.startsWith(`${path}:`);
  const file = element("details.file", { open }, element("summary", null, code(path), " ", size));
  const addHunks = () => file.append(...hunks.map((hunk) => hunkView(hunk, path, notes)));
  if (open) addHunks();
  else file.addEventListener("toggle", addHunks, { once: true });
  return file;
}
