# Modules by IEEE or MSA class, for planning and tendering without a vendor.
# Watts are the highest published for a module of the class; `unconfirmed: max_w` marks an assumption.
modules:
  GEN-1.6T-2DR4-{plug}:
    {plug: [OSFP finned 8x200G, OSFP flat 8x200G], standard: 800GBASE-DR4, connector: MPO-12 APC, connectors: 2,
     max_w: 33.5, evidence: generic}
  GEN-800G-DR4-{plug}:
    {plug: OSFP flat 4x200G, half_lanes: true, standard: 800GBASE-DR4, connector: MPO-12 APC, max_w: 17,
     unconfirmed: max_w, evidence: generic}

  GEN-800G-SR8-2MPO12-{plug}:
    {plug: &800G [OSFP finned 8x100G, OSFP flat 8x100G, QSFP-DD800 8x100G], standard: 800G-SR8,
     connector: MPO-12 APC, connectors: 2, max_w: 17, typical_w: 15, evidence: generic}
  GEN-800G-SR8-MPO16-{plug}:
    {plug: *800G, standard: 800G-SR8, connector: MPO-16 APC, max_w: 17, typical_w: 15, evidence: generic}
  GEN-800G-DR8-2MPO12-{plug}:
    {plug: *800G, standard: 800GBASE-DR8, connector: MPO-12 APC, connectors: 2, max_w: 17, typical_w: 16,
     evidence: generic}
  GEN-800G-DR8-MPO16-{plug}:
    {plug: *800G, standard: 800GBASE-DR8, connector: MPO-16 APC, max_w: 17, typical_w: 16, evidence: generic}
  GEN-800G-2FR4-{plug}:
    {plug: *800G, standard: 400GBASE-FR4, connector: LC-duplex UPC, connectors: 2, max_w: 17, evidence: generic}
  GEN-800G-2LR4-{plug}:
    {plug: *800G, standard: 400G-LR4-10, connector: LC-duplex UPC, connectors: 2, max_w: 16, evidence: generic}

  # 400G on four electrical lanes, as in network cards.
  GEN-400G-SR4-4X100-{plug}:
    {plug: &4x100G [OSFP flat 4x100G, QSFP112 4x100G], half_lanes: true, standard: 400G-SR4, connector: MPO-12 APC,
     max_w: 9, typical_w: 8, evidence: generic}
  GEN-400G-DR4-4X100-{plug}:
    {plug: *4x100G, half_lanes: true, standard: 400GBASE-DR4, connector: MPO-12 APC, max_w: 9, typical_w: 9,
     evidence: generic}
  GEN-400G-FR4-4X100-{plug}:
    {plug: *4x100G, standard: 400GBASE-FR4, connector: LC-duplex UPC, max_w: 9, evidence: generic}
  GEN-400G-LR4-4X100-{plug}:
    {plug: *4x100G, standard: 400G-LR4-10, connector: LC-duplex UPC, max_w: 12, unconfirmed: max_w, evidence: generic}

  # 400G on eight electrical lanes. All but SR8 have a gearbox, and so can face the modules above.
  GEN-400G-SR8-{plug}:
    {plug: &8x50G [OSFP finned 8x50G, QSFP-DD 8x50G], standard: 400GBASE-SR8, connector: MPO-16 APC, max_w: 12,
     evidence: generic}
  GEN-400G-SR4-8X50-{plug}: {plug: *8x50G, standard: 400G-SR4, connector: MPO-12 APC, max_w: 12, evidence: generic}
  GEN-400G-DR4-8X50-{plug}: {plug: *8x50G, standard: 400GBASE-DR4, connector: MPO-12 APC, max_w: 12, evidence: generic}
  GEN-400G-FR4-8X50-{plug}:
    {plug: *8x50G, standard: 400GBASE-FR4, connector: LC-duplex UPC, max_w: 12, evidence: generic}
  GEN-400G-LR4-8X50-{plug}:
    {plug: *8x50G, standard: 400G-LR4-10, connector: LC-duplex UPC, max_w: 12, evidence: generic}

  GEN-200G-SR4-QSFP56:
    {plug: QSFP56 4x50G, half_lanes: true, standard: 200GBASE-SR4, connector: MPO-12 UPC, max_w: 5,
     unconfirmed: max_w, evidence: generic}
  GEN-200G-FR4-QSFP56:
    {plug: QSFP56 4x50G, standard: 200G-FR4, connector: LC-duplex UPC, max_w: 7, unconfirmed: max_w, evidence: generic}

  GEN-100G-SR4-QSFP28: {plug: QSFP28 4x25G, standard: 100GBASE-SR4, connector: MPO-12 UPC, max_w: 3.5, evidence: generic}
  GEN-100G-DR-QSFP28: {plug: QSFP28 4x25G, standard: 100GBASE-DR, connector: LC-duplex UPC, max_w: 4.3, evidence: generic}
  GEN-100G-FR1-QSFP28:
    {plug: QSFP28 4x25G, standard: 100GBASE-FR1, connector: LC-duplex UPC, max_w: 4.3, evidence: generic}
  GEN-100G-LR1-QSFP28: {plug: QSFP28 4x25G, standard: 100GBASE-LR1, connector: LC-duplex UPC, max_w: 4, evidence: generic}
