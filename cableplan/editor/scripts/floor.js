// The floor: the report's drawing, on which things are selected and dragged.

import { follow } from "./drag.js";
import { FloorMap, svg } from "./drawing.js";
import { Sketch } from "./sketch.js";
import { figure } from "./totals.js";

const HINTS = {
  move: "Drag a rack, or a row by its handle. Drop a rack on another to swap them. Click a rack for its devices.",
  tray: "Click at each corner. Double-click or press Enter to finish, and Escape to cancel.",
  "keep-out": "Drag from one corner to the opposite one.",
};
const GRIP_M = 0.4;
const WIDEST_RACK_M = 0.8;
const MARGIN_M = 0.4; // of the drawing, which may be out of view

export class Floor {
  /** `edit` sends an edit, and resolves once the result is drawn. `onSelect` is told the {kind, name}, or nothing. */
  constructor(edit, onSelect) {
    Object.assign(this, { edit, onSelect, element: document.querySelector("#drawing") });
    this.sketch = new Sketch(this);
    for (const button of document.querySelectorAll("[data-tool]")) button.onclick = () => this.use(button.dataset.tool);
    document.querySelector("#remove").onclick = () => this.remove();
    this.use("move");
  }

  show(floor) {
    if (!this.map) this.start(floor.html);
    else if (floor.html !== this.shown.html) this.map.redraw(floor.html);
    this.shown = floor;
    this.grips.replaceChildren(...floor.rows.map((row, index) => this.grip(row, index)));
    if (!this.map.frame.querySelector("select")) this.map.offerRooms();
    if (this.isOutOfView()) this.map.show(this.map.whole);
    this.select(this.selected && this.map.shapeOf(this.selected.kind, this.selected.name) ? this.selected : undefined);
  }

  start(markup) {
    this.element.innerHTML = markup; // the server has escaped every name in it
    const canPan = (event) => event.button !== 0 || (this.tool === "move" && !this.grabbed(event));
    this.map = new FloorMap(this.element.querySelector(".map"), { canPan });
    [this.grips, this.overlay] = ["grips", "overlay"].map((name) => this.map.drawing.appendChild(svg("g", { class: name })));
    this.map.drawing.addEventListener("pointerdown", (event) => {
      document.activeElement.blur(); // so that Delete and Enter are the floor's
      if (canPan(event)) return;
      if (this.tool === "move") this.drag(event);
      else this.sketch.press(event);
    });
    this.map.drawing.addEventListener("pointermove", (event) => this.tool === "tray" && this.sketch.hover(event));
    // The page does not scroll, so the wheel alone can zoom. The drawing itself handles it with Ctrl.
    this.map.drawing.addEventListener("wheel", (event) => {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.map.zoom(Math.exp(-Math.sign(event.deltaY) * 0.15), new DOMPoint(event.clientX, event.clientY));
    });
  }

  /** Whether the floor has outgrown a view that was showing all of it. */
  isOutOfView() {
    const within = ([x, y, width, height], [left, top, across, down]) =>
      Math.max(left - x, top - y, x + width - left - across, y + height - top - down) <= MARGIN_M;
    const wasWhole = this.whole && within(this.whole, this.map.view);
    this.whole = this.map.whole;
    return wasWhole && !within(this.whole, this.map.view);
  }

  get units() {
    const { unit, metersInUnit } = this.map.frame.dataset;
    return { unit, metersInUnit: Number(metersInUnit), currency: this.shown.currency };
  }

  length(meters, digits = 2) {
    return `${figure(meters / this.units.metersInUnit, digits)} ${this.units.unit}`;
  }

  /** To half a tile, 10 cm or half a foot. With Alt, to a hundredth of the design's unit. */
  snapped(point, event) {
    const { unit, metersInUnit } = this.units;
    const step = event.altKey ? metersInUnit / 100 : this.shown.tile_m / 2 || metersInUnit * (unit === "ft" ? 0.5 : 0.1);
    return point.map((meters) => Number((Math.round(meters / step) * step).toFixed(6)));
  }

  use(tool) {
    this.tool = tool;
    this.sketch.clear();
    this.element.classList.toggle("drawing", tool !== "move");
    for (const button of document.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === tool;
    this.hint();
  }

  hint(text = HINTS[this.tool]) {
    document.querySelector("#hint").textContent = text;
  }

  select(thing) {
    this.selected = thing;
    this.map?.drawing.querySelector(".selected")?.classList.remove("selected");
    if (thing) this.map.shapeOf(thing.kind, thing.name).classList.add("selected");
    const hidden = !thing || thing.kind === "rack";
    Object.assign(document.querySelector("#remove"), { hidden, textContent: `Delete ${thing?.name}` });
    this.onSelect(thing);
  }

  remove() {
    const thing = this.selected;
    if (thing && thing.kind !== "rack") this.edit({ do: "remove-shape", shape: thing.kind, name: thing.name });
  }

  /** Shades the racks that copper reaches, or none. */
  showReach(reach) {
    this.map?.frame.classList.toggle("reaching", Boolean(reach));
    const [whole, part] = [new Set(reach?.whole), new Set(reach?.part)];
    for (const shape of this.element.querySelectorAll("[data-rack]")) {
      const name = shape.dataset.rack;
      shape.classList.toggle("whole", whole.has(name));
      shape.classList.toggle("part", part.has(name));
    }
  }

  /** The rack under the pointer, even beneath a tray. */
  rackAt({ clientX, clientY }, except) {
    const names = document.elementsFromPoint(clientX, clientY).map((each) => each.closest("[data-rack]")?.dataset.rack);
    return names.find((name) => name && name !== except);
  }

  outline(rack) {
    this.overlay.replaceChildren(...(rack ? [svg("polygon", { points: this.map.outlineOf(rack) })] : []));
  }

  /** A row's handle stands at its left end, or at its top. */
  grip(row, index) {
    if (row.length < 2) return "";
    const ends = [row[0], row.at(-1)].map((rack) => this.map.centerOf(rack).split(",").map(Number));
    const [[x, y], [farX, farY]] = ends.sort(([x1, y1], [x2, y2]) => x1 - x2 || y1 - y2);
    const length = Math.hypot(farX - x, farY - y);
    const rackWidth = Math.min(length / (row.length - 1), WIDEST_RACK_M);
    const out = (rackWidth / 2 + GRIP_M * 0.6) / length; // from the first rack's center, as a share of the row
    const place = `translate(${x - (farX - x) * out},${y - (farY - y) * out})`;
    const square = svg("rect", { x: -GRIP_M / 2, y: -GRIP_M / 2, width: GRIP_M, height: GRIP_M, rx: 0.08 });
    const title = svg("title", {}, `Drag the row from ${row[0]} to ${row.at(-1)}`);
    return svg("g", { "data-row": index, transform: place }, title, square, svg("text", { transform: "scale(.01)" }, "\u2725"));
  }

  /** What a press takes hold of: {racks} or a tray or keep-out. With Shift, a rack stands for its row. */
  grabbed(event) {
    const row = this.shown.rows[event.target.closest("[data-row]")?.dataset.row];
    if (row) return { racks: row };
    const thing = this.map.thingAt(event.target);
    if (thing?.kind !== "rack") return thing && { thing };
    return { thing, racks: event.shiftKey ? this.shown.rows.find((each) => each.includes(thing.name)) : [thing.name] };
  }

  drag(down) {
    const { thing, racks } = this.grabbed(down);
    const [fromX, fromY] = this.map.floorPoint(down);
    const named = (rack) => this.map.drawing.querySelector(`[data-name-of="${CSS.escape(rack)}"]`);
    const shapes = racks?.flatMap((rack) => [this.map.shapeOf("rack", rack), named(rack)]) ?? [this.map.shapeOf(thing.kind, thing.name)];
    if (racks?.length > 1) shapes.push(this.grips.querySelector(`[data-row="${this.shown.rows.indexOf(racks)}"]`));
    let by, other;
    follow(down, {
      move: (event) => {
        const [x, y] = this.map.floorPoint(event);
        by = this.snapped([x - fromX, y - fromY], event);
        for (const shape of shapes) shape?.style.setProperty("translate", `${by[0]}px ${-by[1]}px`);
        other = racks?.length === 1 ? this.rackAt(event, racks[0]) : undefined;
        this.outline(other);
        this.hint(other ? `Swap ${racks[0]} with ${other}` : `Move by x ${this.length(by[0])}, y ${this.length(by[1])}`);
      },
      drop: () => {
        if (other) return this.edit({ do: "swap-racks", racks: [racks[0], other] });
        if (!by[0] && !by[1]) return undefined;
        return this.edit(racks ? { do: "move-racks", racks, by } : { do: "move-shape", shape: thing.kind, name: thing.name, by });
      },
      click: () => this.select(thing),
      end: () => {
        for (const shape of shapes) shape?.style.removeProperty("translate");
        this.outline();
        this.hint();
      },
    });
  }
}
