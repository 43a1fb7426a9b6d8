// A link: its two ports, and each module, cable and fitting between them, with what else drops and the spares.

const portLink = (device, port) => findLink(`${device}:${port}`, "port", `${device} ${port}`);
const partLink = (name) => findLink(name, "part");
const mediumChip = (medium) => medium && [swatch(settings.mediumColors[medium]), settings.mediumNames[medium]];
const fabricChip = (fabric) => fabric && [swatch(settings.fabricColors[fabric]), fabric];
const gpuText = (port) => port.gpu !== undefined && `GPU\u00a0${port.gpu}`;
const lossText = (db) => `${db.toFixed(3)} dB`;
const routeOf = (cable) => tables.routes.one("route", cable.route);
const routeLines = (cables) => distinct(cables.map((id) => routeOf(cableNamed(id))?.points)).filter(Boolean);

/** At A, and at Z. */
function portsOf(link) {
  const ports = tables.ports.all("link", link.link);
  return ["a", "z"].map((side) => ports.find(({ device, port }) => device === link[`${side}_device`] && port === link[`${side}_port`]));
}

function linkCard(link) {
  const [ports, cables] = [portsOf(link), cablesOf(link.link)];
  const racks = ports.map((port) => deviceNamed(port.device).rack);
  const straight = cables.length ? [] : [racks.map((rack) => closeUp().centerOf(rack)).join(" ")];
  return card(
    "Link",
    link.link,
    chips(cables.length > 0 && html("b", {}, lengthText(link.length_m)), mediumChip(link.media), fabricChip(link.fabric)),
    !cables.length && html("p", { class: "error" }, "No part was found for this link."),
    html("div", { class: "ends" }, ports.map((port, side) => portBox("AZ"[side], port))),
    halves(
      stack(linkDetails(link), findingsAbout(link.link, ...cables)),
      stack(heading("Route"), closeUp().mark(racks, routeLines(cables), straight), strandsOf(link)),
    ),
  );
}

function portBox(side, port) {
  const device = deviceNamed(port.device);
  return endBox(side, false, `${placeText(device)}:${port.label}`, [
    html("p", {}, findLink(device.device, "device"), ` ${port.port}`),
    quiet(joined([rackText(device), gpuText(port), port.rdma_name])),
  ]);
}

function endBox(name, isChosen, place, lines) {
  return html("div", { class: isChosen ? "end chosen" : "end" }, html("b", {}, name), html("p", { class: "place" }, place), lines);
}

function linkDetails(link) {
  const [a, z] = portsOf(link);
  const portFact = (port, ip) => [portLink(port.device, port.port), [gpuText(port), ip].filter(isShown).map((text) => `, ${text}`)];
  const limit = link.loss_limit_db === undefined ? "an unknown budget" : `${numberText(link.loss_limit_db, 2)} dB allowed`;
  const events = [a, z].flatMap((port) => tables.site.all("device", port.device).filter(({ cage }) => cage === port.cage));
  const paths = pathsOf(link.link);
  return [
    heading(["Link ", findLink(link.link, "link")]),
    facts({
      Speed: joined([`${speedText(link.speed_gbps)} ${settings.protocolNames[link.protocol]}`, link.fec && `FEC ${link.fec}`]),
      A: portFact(a, link.a_ip),
      Z: portFact(z, link.z_ip),
      Length: paths.length > 0 && lengthText(link.length_m),
      Loss: link.loss_db !== undefined && `${numberText(link.loss_db, 2)} dB of ${limit}`,
      "On site": siteText(events),
    }),
    paths.length > 0 && [
      heading("Channel from A to Z"),
      html("ol", { class: "channel" }, moduleStep("A", a), paths.map((hops) => hops.map((hop) => hopSteps(hop, paths.length))), moduleStep("Z", z)),
    ],
  ];
}

function step(name, figures, ...notes) {
  return html("li", {}, html("p", {}, name), html("p", { class: "number" }, joined(figures)), notes.filter(isShown).map((note) => quiet(note)));
}

function dropsText(action, links, own) {
  const others = distinct(links).filter((link) => link && link !== own);
  return others.length ? html("b", { class: "drops" }, `${action} also drops `, nameList(others.sort(), "link", 6)) : `${action} drops no other link`;
}

/** The spare that fits is the same part. */
function spareText({ vendor, part }) {
  const { held } = tables.parts.all("name", part).find((record) => record.vendor === vendor);
  return held ? `The plan holds ${counted(held, "spare")}` : "The plan holds no spare";
}

function moduleStep(side, port) {
  const module = moduleAt(port);
  if (!module) return undefined;
  const inCage = tables.ports.all("device", port.device).filter(({ cage }) => cage === port.cage);
  const isBuiltIn = module.status === "built-in";
  return step(
    [isBuiltIn ? `Built-in optic at ${side} ` : `Module at ${side} `, partLink(module.part), module.adapter && [" in the adapter ", partLink(module.adapter)]],
    [],
    [dropsText(isBuiltIn ? "Losing this optic" : "Pulling this module", inCage.map(({ link }) => link), port.link), ". ", !isBuiltIn && `${spareText(module)}.`],
  );
}

/** A cable, and the fitting that it leads into. A span's loss is the measured one. */
function hopSteps(hop, paths) {
  const cable = cableNamed(hop.cable);
  const far = endsOf(hop.cable).find(({ end }) => end === hop.to_end);
  const loss = cable.loss_db ?? (cable.fiber ? (cable.length_m / 1000) * settings.lossPerKm[cable.fiber] : undefined);
  const fitting = tables.fittings.all("device", far.device).find(({ slot }) => slot === far.cage.replace(/\d+$/, ""));
  return [
    step(
      [paths > 1 && `Path ${hop.path}: `, findLink(`${cable.cable} ${hop.link}`, "cable", cable.cable), " ", partLink(cable.part)],
      [lengthText(cable.length_m), loss !== undefined && lossText(loss)],
      [dropsText("Pulling this cable", linksOf(cable.cable), hop.link), `. ${spareText(cable)}.`],
    ),
    fitting && step([portLink(far.device, far.cage), ` ${fitting.kind}`], [cable.fiber && fitting.loss_db !== undefined && lossText(fitting.loss_db)]),
  ];
}

function strandsOf(link) {
  const paths = pathsOf(link.link).filter((hops) => hops.every((hop) => hop.from_positions));
  return paths.length > 0 && [heading("Strands from A to Z"), paths.map(strandDrawing)];
}

const siteText = (events) => joined(events.map(({ subject, event, value }) => joined([subject, event, value], " ")), "; ");
