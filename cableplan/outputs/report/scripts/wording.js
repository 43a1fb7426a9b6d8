// The small parts of a card, and values in words.

const NAMES_AT_A_TIME = 200;

const settings = JSON.parse(document.getElementById("settings").textContent);
const byId = (id) => document.getElementById(id);

const addressOf = (query, kind) => `#find=${encodeURIComponent(query)}${kind ? `&as=${kind}` : ""}`;
const findLink = (query, kind, text = query) => html("a", { href: addressOf(query, kind) }, text);
const quiet = (...children) => html("p", { class: "quiet" }, children);
const swatch = (color) => html("i", { class: "swatch", style: `--color: ${color ?? "gray"}` });
const stack = (...children) => html("div", { class: "stack" }, children);
const heading = (text) => html("h3", {}, text);
const halves = (...columns) => html("div", { class: "halves" }, columns);

function chips(...items) {
  return html("ul", { class: "chips" }, items.filter(isShown).map((item) => html("li", {}, item)));
}

function facts(values) {
  const known = Object.entries(values).filter(([, value]) => isShown(value));
  return html("dl", { class: "facts" }, known.map(([name, value]) => [html("dt", {}, name), html("dd", {}, value)]));
}

function table(headers, bodies, style = "") {
  const head = html("thead", {}, html("tr", {}, headers.map((header) => html("th", {}, header))));
  return html("div", { class: `scroll ${style}` }, html("table", {}, head, bodies));
}

const tableRow = (cells) => html("tr", {}, cells.map((cell) => html("td", {}, cell)));
const grid = (headers, rows, style) => table(headers, html("tbody", {}, rows.map(tableRow)), style);

/** The first few as links, and a button that opens the others. */
function nameList(names, kind, first) {
  return [separated(names.slice(0, first).map((name) => findLink(name, kind))), names.length > first && moreNames(names.slice(first), kind)];
}

function moreNames(names, kind) {
  const click = () => {
    const rest = html("span", {}, ", ", nameList(names, kind, NAMES_AT_A_TIME));
    more.replaceWith(rest);
    rest.querySelector("a").focus();
  };
  const more = html("span", {}, " ", html("button", { type: "button", class: "more", click }, `and ${numberText(names.length)} more`));
  return more;
}

const joined = (parts, separator = ", ") => parts.filter(isShown).join(separator);
const separated = (items, separator = ", ") => items.map((item, index) => [index > 0 && separator, item]);
const listed = (text) => (text ? text.split(";") : []);
const distinct = (values) => [...new Set(values)];
const naturally = new Intl.Collator("en", { numeric: true }).compare;
const total = (values) => values.reduce((sum, value) => sum + (value ?? 0), 0);

/** Rounded as Python does it, so that the page agrees with the sheets: by its exact value, and a half to the even digit. */
function numberText(number, digits = 0, leastDigits = 0) {
  const options = { minimumFractionDigits: leastDigits, maximumFractionDigits: digits, roundingMode: "halfEven" };
  return new Intl.NumberFormat("en-US", options).format(number.toFixed(30));
}

const counted = (number, noun) => `${numberText(number)} ${noun}${number === 1 ? "" : "s"}`;
const speedText = (gbps) => (gbps >= 1000 ? `${gbps / 1000}T` : `${gbps}G`);
const unitText = (u) => String(u).padStart(2, "0");

function lengthText(meters) {
  if (meters === undefined) return "unknown";
  return `${numberText(meters / settings.metersInUnit, settings.unit === "m" ? 2 : 1)} ${settings.unit}`;
}

function wattsText(watts) {
  const fixed = (number, digits) => numberText(number, digits, digits);
  return watts >= 10000 ? `${fixed(watts / 1000, 1)} kW` : `${fixed(watts, Number(watts > 0 && watts < 10))} W`;
}

const isOverloaded = (rack) => rack.total_max_w > rack.limit_w;
const loadText = (rack) => joined([rack.unknown_devices > 0 && "at least", wattsText(rack.total_max_w), rack.limit_w && `of ${wattsText(rack.limit_w)}`], " ");

/** As on the labels: RACK-U, or the name of a device that has no unit to itself. */
const placeText = (device) => (device.u && device.side_by_side === 1 ? `${device.rack}-${unitText(device.u)}` : device.device);
const rackText = ({ rack, u }) => joined([tables.racks.one("rack", rack).room, joined([`rack ${rack}`, u > 0 && `U${unitText(u)}`], " ")]);

// The lists that the page was written with open in the same way.
for (const more of document.querySelectorAll("[data-names]")) {
  more.replaceWith(moreNames(JSON.parse(more.dataset.names), more.dataset.kind));
}
