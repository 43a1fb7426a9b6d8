# A little of everything that a stored plan holds: a breakout, a trunk, twisted pair, reserved cages and phases.
format: 1
name: stored
floor:
  rows:
    - {racks: "010", x: 0, y: 0}
    - {racks: NA, x: 60, y: 0}
hosts:
  node: {model: Generic 400G server, names: "node[1-3]", racks: "010", u: "[41,39,37]"}
  switches: {roles: [leaf, spine]}
fabrics:
  data:
    protocol: ethernet
    speed: 400G
    attach: {node: data}
    leaf: {model: SN5600, racks: "010", uplinks: 2}
    spine: {model: SN5600, racks: NA, reserve: {border: "64"}}
    parts: {structured: {over: 15 m, reserve_u: 1}}
  oob:
    protocol: ethernet
    speed: 1G
    attach: {node: mgmt, switches: mgmt}
    leaf: {model: SN2201, racks: NA, down: access}
phases: {1: "node[1-2]", 2: node3}
parts: {vendors: [generic], spares: 5%}
