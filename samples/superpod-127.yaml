# The compute fabric of NVIDIA's 127-node DGX H100 SuperPOD, all multimode. Its published bill of materials has
# 48 switches, 1,536 MMA4Z00-NS, 508 MMA4Z00-NS-FLT and 2,040 MFP7E10. NVIDIA publishes no floor; this one is ours.
format: 1
name: superpod-127

floor:
  rows:
    - {racks: "A[01-08],N[01-02],A[09-16]", x: 0, y: 0, front: -y}
    - {racks: "B[01-08],N[03-04],B[09-16]", x: 0, y: 2.4, front: +y}

hosts:
  gpu: {model: DGX H100, names: "dgx[001-128]", omit: dgx128, racks: "A[01-16],B[01-16]", per_rack: 4}

fabrics:
  compute:
    protocol: infiniband
    speed: 400G
    attach: {gpu: compute}
    leaf: {model: QM9700, racks: "N01,N03", per_rack: 16}
    spine: {model: QM9700, racks: "N02,N04", per_rack: 8}

parts:
  media: [multimode]
  vendors: [nvidia]
