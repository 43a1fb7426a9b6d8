# Listed links in two rooms. Its plan is revision 2: the first had a third host, whose ids are now retired.
format: 1
name: revised
floor:
  tiles: 0.6
  rack: {power_kw: 20, blocked_u: "1-2"}
  rows:
    - {racks: A1, x: 0, y: 0, room: west}
    - {racks: B1, x: 30, y: 0, room: east}
  ties: [{name: wall, from: west, to: east, length: 40}]
devices: devices.csv
fabrics:
  data: {protocol: ethernet, speed: 400G, topology: listed, links: links.csv}
