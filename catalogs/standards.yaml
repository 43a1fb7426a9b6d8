# Optical classes. Reach is in meters. Two modules link when their light, lane rate and wavelengths agree.
standards:
  100GBASE-SR4:
    {light: multimode, lanes: 4, lane_gbps: 25, wavelengths: 850, reach: {OM3: 70, OM4: 100},
     budget_db: {OM3: 1.8, OM4: 1.9}, evidence: secondhand, unconfirmed: budget_db, source: IEEE 802.3 clause 95}
  100GBASE-DR:
    {light: single-mode, lanes: 1, lane_gbps: 100, wavelengths: 1310, reach: {OS2: 500},
     budget_db: {OS2: 3.0}, evidence: secondhand, unconfirmed: budget_db, source: IEEE 802.3cd clause 140}
  100GBASE-FR1:
    {light: single-mode, lanes: 1, lane_gbps: 100, wavelengths: 1310, reach: {OS2: 2000},
     budget_db: {OS2: 4.0}, evidence: secondhand, unconfirmed: budget_db, source: IEEE 802.3cu clause 140}
  100GBASE-LR1:
    {light: single-mode, lanes: 1, lane_gbps: 100, wavelengths: 1310, reach: {OS2: 10000},
     evidence: secondhand, source: figures of Cisco's QSFP-100G-LR-S}
  200GBASE-SR4:
    {light: multimode, lanes: 4, lane_gbps: 50, wavelengths: 850, reach: {OM3: 70, OM4: 100},
     budget_db: {OM3: 1.8, OM4: 1.9}, evidence: secondhand, unconfirmed: budget_db, source: IEEE 802.3cd clause 138}
  200G-FR4:
    {light: single-mode, lanes: 4, lane_gbps: 50, wavelengths: &cwdm [1271, 1291, 1311, 1331], reach: {OS2: 2000},
     evidence: secondhand, source: figures of NVIDIA's MMS1W50-HM}
  400GBASE-SR8:
    {light: multimode, lanes: 8, lane_gbps: 50, wavelengths: 850, reach: {OM3: 70, OM4: 100},
     budget_db: {OM3: 1.8, OM4: 1.9}, evidence: vendor, source: IEEE 802.3cm clause 138}
  400GBASE-VR4:
    {light: multimode, lanes: 4, lane_gbps: 100, wavelengths: 850, reach: {OM3: 30, OM4: 50},
     budget_db: {OM3: 1.6, OM4: 1.7}, evidence: secondhand, unconfirmed: budget_db, source: IEEE 802.3db clause 167}
  400G-SR4:
    {light: multimode, lanes: 4, lane_gbps: 100, wavelengths: 850, reach: {OM3: 30, OM4: 50},
     budget_db: {OM3: 1.6, OM4: 1.7}, evidence: secondhand, unconfirmed: budget_db, source: figures of 400GBASE-VR4,
     note: "What the market sells as SR4 has the reach and budget of VR4, not IEEE's 100 m."}
  400GBASE-DR4:
    {light: single-mode, lanes: 4, lane_gbps: 100, wavelengths: 1310, reach: {OS2: 500},
     budget_db: {OS2: 3.0}, evidence: secondhand, source: IEEE 802.3bs clause 124}
  400GBASE-FR4:
    {light: single-mode, lanes: 4, lane_gbps: 100, wavelengths: *cwdm, reach: {OS2: 2000},
     budget_db: {OS2: 4.0}, evidence: secondhand, unconfirmed: budget_db, source: IEEE 802.3cu clause 151}
  400G-LR4-10:
    {light: single-mode, lanes: 4, lane_gbps: 100, wavelengths: *cwdm, reach: {OS2: 10000},
     budget_db: {OS2: 6.3}, evidence: secondhand, unconfirmed: budget_db, source: 100G Lambda MSA}
  800G-SR8:
    {light: multimode, lanes: 8, lane_gbps: 100, wavelengths: 850, reach: {OM3: 30, OM4: 50},
     budget_db: {OM3: 1.6, OM4: 1.7}, evidence: secondhand, unconfirmed: budget_db, source: figures of 800GBASE-VR8,
     note: "What the market sells as SR8 has the reach and budget of VR8, not IEEE's 100 m."}
  800GBASE-DR8:
    {light: single-mode, lanes: 8, lane_gbps: 100, wavelengths: 1310, reach: {OS2: 500},
     budget_db: {OS2: 3.0}, evidence: secondhand, unconfirmed: budget_db, source: IEEE 802.3df clause 124}
  800GBASE-DR4:
    {light: single-mode, lanes: 4, lane_gbps: 200, wavelengths: 1310, reach: {OS2: 500},
     budget_db: {OS2: 3.0}, evidence: secondhand, unconfirmed: budget_db, source: IEEE 802.3dj clause 180}
