# The shortest useful design: a first bill of materials and power budget, before there is a floor plan.
format: 1
name: budget
hosts:
  gpu: {model: DGX H100, count: 128}
fabrics:
  compute:
    protocol: infiniband
    speed: 400G
    attach: {gpu: compute}
    leaf: {model: QM9700}
    spine: {model: QM9700}
