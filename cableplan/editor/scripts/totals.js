// The totals, each with its change since the last save, and the findings.

import { html } from "./drawing.js";

export const figure = (value, digits = 0) => value.toLocaleString("en-US", { maximumFractionDigits: digits });
const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** `of` gives a total's number, or null if it is unknown. Less is better, unless `isGain`.
 *  `gaps` are the counts of what the total leaves out. */
function tiles(totals, { unit, metersInUnit, currency }) {
  const without = (count, noun) => count > 0 && `without ${counted(count, noun)}`;
  return [
    {
      id: "optics", name: "Optics", of: (t) => t.optics_max_w, unit: " W", digits: 1, gaps: ["unresolved_links"],
      remark: totals.estimated_w > 0 && `${figure(totals.estimated_w)} W estimated`,
    },
    {
      id: "network", name: "Switches and optics", of: (t) => t.network_max_w, unit: " W", digits: 1,
      gaps: ["unresolved_links", "network_unknown"],
      remark: without(Object.keys(totals.network_unknown).length, "unknown model"),
    },
    {
      id: "cost", name: "Cost", of: (t) => t.priced_cost, unit: currency && ` ${currency}`, digits: 0,
      gaps: ["unresolved_links", "unpriced_lines", "unpriced_pieces"],
      remark: totals.priced_cost === null ? "add parts.prices" : without(totals.unpriced_lines, "unpriced line"),
    },
    {
      id: "length", name: "Cable to order", of: (t) => t.ordered_length_m / metersInUnit, unit: ` ${unit}`, digits: 1,
      gaps: ["unresolved_links"], remark: without(totals.unresolved_links, "link"),
    },
    {
      id: "copper", name: "Links on copper", of: (t) => t.copper_share && 100 * t.copper_share, unit: "%", digits: 1,
      gaps: ["unresolved_links"], isGain: true,
    },
  ];
}

/** A total that leaves out other things than it did is neither better nor worse, whichever way it went. */
function change(totals, saved, { of, unit, digits, isGain = false, gaps = [] }) {
  if (!saved || of(totals) === null || of(saved) === null) return false;
  const by = Number((of(totals) - of(saved)).toFixed(digits));
  const isComparable = gaps.every((gap) => JSON.stringify(totals[gap]) === JSON.stringify(saved[gap]));
  const verdict = by > 0 === isGain ? "better" : "worse";
  const text = `${by > 0 ? "+" : "\u2212"}${figure(Math.abs(by), digits)}${unit} `;
  return by !== 0 && html("span", { class: isComparable && verdict }, text);
}

function tile(id, name, value, changes, remark) {
  const detail = html("dd", { class: "change", title: "The change since the last save" }, changes, remark);
  return html("div", { id: `total-${id}` }, html("dt", {}, name), html("dd", { class: "value" }, value), detail);
}

export function showTotals({ totals, saved_totals: saved, is_advised: isAdvised }, units) {
  if (!totals) return;
  const amounts = tiles(totals, units).map((each) => {
    const now = each.of(totals);
    const value = now === null ? "unknown" : figure(now, each.digits) + each.unit;
    return tile(each.id, each.name, value, change(totals, saved, each), each.remark);
  });
  const changes = ["error", "warning", "note"].map((kind) => {
    const of = (t) => t[`${kind}s`];
    const isOne = saved && Math.abs(of(totals) - of(saved)) === 1;
    return change(totals, saved, { of, unit: isOne ? ` ${kind}` : ` ${kind}s`, digits: 0 });
  });
  const found = `${counted(totals.errors, "error")}, ${counted(totals.warnings, "warning")}`;
  document.querySelector("#totals").replaceChildren(...amounts, tile("findings", "Findings", found, isAdvised ? changes : "advice follows\u2026"));
}

/** `apply` is called with the settings of a piece of advice. */
export function showFindings({ findings, totals }, apply) {
  const items = findings.map(({ severity, code, subject, message, settings }) =>
    html(
      "li",
      { class: severity },
      html("span", {}, html("b", {}, `${severity} ${code} `), message.includes(subject) ? message : `[${subject}] ${message}`),
      settings.length > 0 && html("button", { title: settings.join("\n"), click: () => apply(settings) }, "Apply"),
    ),
  );
  const more = totals ? totals.errors + totals.warnings + totals.notes - findings.length : 0;
  if (more) items.push(html("li", { class: "quiet" }, `${figure(more)} more. "cableplan check --verbose" lists them all.`));
  if (totals && !items.length) items.push(html("li", { class: "quiet" }, "No findings."));
  document.querySelector("#findings").replaceChildren(...items);
}
