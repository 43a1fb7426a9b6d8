# InfiniBand in feet, on an assumed floor, with prices and an energy cost.
format: 1
name: assumed
length_unit: ft
hosts:
  gpu: {model: DGX H100, count: 2}
fabrics:
  compute:
    protocol: infiniband
    speed: 400G
    attach: {gpu: compute}
    rails: 1
    leaf: {model: QM9700}
parts: {prices: prices.csv, spares: {module: 10%, min: 1}}
power: {pue: 1.3, tariff: 0.11}
