// The selected rack's elevation, in which devices are dragged, and how far copper reaches from a selected switch.

import { follow } from "./drag.js";
import { html } from "./drawing.js";
import { call } from "./server.js";

const ask = (job, name) => call(job, { name }).catch(() => undefined); // main.js reports a server that is gone
const isSwitch = (device) => !["host", "panel"].includes(device.role);

export class RackPanel {
  constructor(floor, edit) {
    Object.assign(this, { floor, edit, element: document.querySelector("#rack") });
  }

  /** Closes it, if no rack is named. An answer that comes after a later choice is dropped. */
  async show(name) {
    const asked = (this.asked = name && ask("rack", name));
    const rack = await asked;
    if (asked !== this.asked) return;
    this.rack = rack;
    this.element.hidden = !rack;
    if (rack) this.draw();
    // A rack of switches is opened for their reach, so the first one is selected at once.
    const devices = (rack?.devices ?? []).toSorted((one, other) => other.u - one.u);
    await this.select(devices.find((each) => each.device === this.selected?.device) ?? devices.find(isSwitch));
  }

  draw() {
    const { name, height_u: top, blocked_u: blocked, devices } = this.rack;
    const units = Array.from({ length: top }, (_, index) => index + 1).map((u) =>
      html("div", { class: blocked.includes(u) ? "unit blocked" : "unit", "data-u": u, style: this.rows(u, 1) }, `${u}`),
    );
    const byUnit = Map.groupBy(devices, (device) => device.u);
    const shelves = [...byUnit].filter(([u]) => u).map(([u, sharing]) =>
      html("div", { class: "shelf", style: this.rows(u, sharing[0].height_u) }, sharing.map((device) => this.button(device))),
    );
    this.landing = html("div", { class: "landing", hidden: "" });
    this.elevation = html("div", { class: "elevation", style: `--units: ${top}` }, units, shelves, this.landing);
    this.element.replaceChildren(
      html("header", {}, html("h2", {}, name), html("button", { "aria-label": "Close", click: () => this.floor.select() }, "\u00d7")),
      this.elevation,
      html("p", {}, (byUnit.get(0) ?? []).map((device) => this.button(device))),
    );
  }

  rows(u, height) {
    return `grid-row: ${this.rack.height_u - u - height + 2} / span ${height}`;
  }

  button(device) {
    const isPanel = device.role === "panel";
    const attributes = {
      "data-device": device.device,
      class: isPanel ? "panel-device" : isSwitch(device) && "switch",
      title: `${device.device}: ${device.model}`,
      click: () => this.select(device),
      pointerdown: (event) => !isPanel && event.button === 0 && this.drag(event, device),
    };
    return html("button", attributes, device.device);
  }

  async select(device) {
    this.selected = device;
    for (const each of this.element.querySelectorAll("[data-device]")) {
      each.classList.toggle("selected", each.dataset.device === device?.device);
    }
    this.floor.showReach();
    const list = document.querySelector("#reach");
    list.hidden = true;
    if (!device || !isSwitch(device)) return;
    const reaches = (await ask("reach", device.device)) ?? [];
    if (this.selected !== device) return;
    const choose = (chosen) => {
      const choices = reaches.map((reach) =>
        html("button", { "aria-pressed": `${reach === chosen}`, disabled: !reach.media && "", click: () => choose(reach) }, this.worded(reach)),
      );
      const key = (kind, text) => html("span", {}, html("i", { class: `swatch ${kind}` }), text);
      const keys = chosen && [key("whole", "reaches every U"), key("part", "reaches some")];
      list.replaceChildren(html("div", { class: "legend" }, html("b", {}, `Copper from ${device.device}`), keys), ...choices);
      list.hidden = false;
      this.floor.showReach(chosen);
    };
    choose(reaches.find((reach) => reach.media));
  }

  worded({ model, speed_gbps: speed, links, on_copper: onCopper, media, meters }) {
    const reach = media ? `${media} to ${this.floor.length(meters, 1)} (${onCopper} of ${links} on copper)` : "no copper fits";
    return `${model}, ${speed}G: ${reach}`;
  }

  /** To another U of this rack, or onto a rack of the floor. */
  drag(down, { device, u, height_u: height }) {
    let target;
    const unitAt = ({ clientX, clientY }) => {
      const { left, right, top, bottom } = this.elevation.getBoundingClientRect();
      if (clientX < left || clientX > right || !u) return undefined;
      const moved = Math.round(((down.clientY - clientY) / (bottom - top)) * this.rack.height_u);
      return Math.min(Math.max(u + moved, 1), this.rack.height_u - height + 1);
    };
    follow(down, {
      move: (event) => {
        const [rack, unit] = [this.floor.rackAt(event, this.rack.name), unitAt(event)];
        target = rack ? { rack } : unit && unit !== u && { rack: this.rack.name, u: unit };
        this.floor.outline(rack);
        this.floor.hint(target ? `Move ${device} to ${rack ?? `U${unit}`}` : `Drop ${device} on a U, or on a rack of the floor`);
        this.landing.hidden = !unit;
        if (unit) this.landing.style = this.rows(unit, height);
      },
      drop: () => target && this.edit({ do: "move-device", device, ...target }),
      end: () => {
        this.landing.hidden = true;
        this.floor.outline();
        this.floor.hint();
      },
    });
  }
}
