# The tests give these sheets further columns and cells, with each of which release 0.1 wrote these same cables.
format: 1
name: sheets
floor: {racks: racks.csv}
devices: devices.csv
fabrics:
  data: {protocol: ethernet, speed: 100G, topology: listed, links: links.csv}
parts: {prices: prices.csv}
models:
  Tap:
    kind: server
    height_u: 1
    protocols: [ethernet]
    ports:
      data: {cages: 2, names: [f1, r1], form: QSFP28, lanes: 4, lane_gbps: [25], modes: [1x100G]}
