// The cards of bundles, trays and parts.

function bundleCard(name) {
  const cables = tables.cables.all("bundle", name);
  const route = routeOf(cables[0]);
  const row = (cable) => [findLink(cable.cable, "cable"), lengthText(cable.length_m), partLink(cable.part)];
  return card(
    "Bundle",
    name,
    chips(counted(cables.length, "cable"), wayText(route), cables[0].crew && `crew ${cables[0].crew}`),
    halves(
      stack(route && closeUp().mark([route.a_rack, route.z_rack], [route.points].filter(Boolean))),
      grid(["Cable", "Length", "Part"], cables.map(row)),
    ),
  );
}

function trayCard(name) {
  const segments = tables.segments.all("tray", name);
  const most = Math.max(...segments.map(({ fill }) => fill ?? 0));
  const fullest = segments.filter(({ fill }) => most > 0 && fill === most);
  const line = (one) => `${one.from_x_m},${-one.from_y_m} ${one.to_x_m},${-one.to_y_m}`;
  const point = (...meters) => `[${meters.map((along) => Number((along / settings.metersInUnit).toFixed(2))).join(", ")}]`;
  const stretch = (one) => `${point(one.from_x_m, one.from_y_m)} to ${point(one.to_x_m, one.to_y_m)} ${settings.unit}`;
  const ways = tables.routes.distinct("trays").filter((trays) => listed(trays).includes(name));
  const routes = ways.flatMap((trays) => tables.routes.pluck("route", "trays", trays));
  const longest = segments.reduce((one, other) => (other.length_m > one.length_m ? other : one));
  const between = (route) => [findLink(route.a_rack, "rack"), " and ", findLink(route.z_rack, "rack")];
  return card(
    "Tray",
    name,
    chips(
      html("b", {}, segments.every(({ fill }) => fill === undefined) ? "fill unknown" : `${Number((most * 100).toPrecision(3))}% full`),
      counted(total(routes.map((route) => tables.cables.pluck("cable", "route", route).length)), "cable"),
      `carries ${listed(longest.carries).join(" and ")}`,
    ),
    halves(
      stack(
        closeUp().mark([], fullest.map(line), segments.map(line)),
        facts({
          Fullest: joined(fullest.map(stretch), "; "),
          Length: lengthText(total(segments.map((one) => one.length_m))),
          Size: longest.width_m !== undefined && `${lengthText(longest.width_m)} wide, ${lengthText(longest.depth_m)} deep`,
          Height: `${lengthText(Math.abs(longest.from_height_m))} ${longest.from_height_m < 0 ? "under" : "above"} the floor`,
          "On site": siteText(tables.site.all("name", name)),
        }),
        findingsAbout(name),
      ),
      stack(bundlesTable(routes, "Between", between)),
    ),
  );
}

/** A family's name, or a number that two makers use, stands for several parts. */
function partCard(name) {
  const parts = tables.parts.rows().filter((part) => partNames(part).includes(name));
  return card(parts[0].category === "device" ? "Model" : "Part", name, parts.map(partDetails), findingsAbout(...distinct(parts.flatMap(partNames))));
}

function partDetails(part) {
  const own = (table, column) => table.all("part", part.name).filter(({ vendor }) => vendor === part.vendor).map((row) => row[column]);
  const holders = [...own(tables.modules, "device"), ...own(tables.fittings, "device"), ...tables.modules.pluck("device", "adapter", part.name)];
  const list = (names, kind) => names.length > 0 && nameList(distinct(names), kind, 12);
  const order = `${numberText(part.order_quantity ?? 0)}: ${numberText(part.quantity ?? 0)} to buy and install, and ${counted(part.spares ?? 0, "spare")}`;
  return stack(
    html("p", {}, html("b", {}, joined([part.vendor !== "generic" && part.vendor, part.name], " ")), `: ${part.description}`),
    facts({
      Order: part.order_quantity ? order : "none; the plan does not buy it",
      "Order number": part.order_number,
      Flag: part.flag && `${part.flag}: ${settings.flags[part.flag]}`,
      Confirm: part.confirm,
      Devices: list(tables.devices.pluck("device", "model", part.name), "device"),
      "Used in": list(holders, "device"),
      Cables: list(own(tables.cables, "cable"), "cable"),
    }),
  );
}
