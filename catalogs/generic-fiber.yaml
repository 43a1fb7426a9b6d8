# Fiber cords and splitters that plug straight into modules: type B, and unpinned because modules have the pins.
cables:
  GEN-{fiber}-B-MPO12APC:
    {kind: fiber, a: MPO-12 APC female, fiber: &multimode [OM3, OM4, OM5], fibers: 8, polarity: B, evidence: generic,
     lengths: &to-100 [1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100]}
  GEN-{fiber}-B-MPO12UPC:
    {kind: fiber, a: MPO-12 UPC female, fiber: *multimode, fibers: 8, polarity: B, lengths: *to-100, evidence: generic}
  GEN-{fiber}-B-MPO16APC:
    {kind: fiber, a: MPO-16 APC female, fiber: *multimode, polarity: B, lengths: *to-100, evidence: generic}

  GEN-OS2-B-MPO12APC:
    {kind: fiber, a: MPO-12 APC female, fiber: OS2, fibers: 8, polarity: B, evidence: generic,
     lengths: &to-500 [1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100, 125, 150, 175, 200, 225,
                       250, 275, 300, 350, 400, 450, 500]}
  GEN-OS2-B-MPO16APC: {kind: fiber, a: MPO-16 APC female, fiber: OS2, polarity: B, lengths: *to-500, evidence: generic}
  GEN-OS2-B-LCUPC:
    {kind: fiber, a: LC-duplex UPC, fiber: OS2, polarity: B, evidence: generic,
     lengths: [1, 2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100, 125, 150, 175, 200, 225, 250, 275,
               300, 350, 400, 450, 500, 600, 700, 800, 900, 1000, 1250, 1500, 1750, 2000, 2500, 3000, 4000, 5000, 6000,
               7000, 8000, 9000, 10000]}

  # Each map of `strands` is one leg: position on the head, then position on the leg.
  GEN-{fiber}-B-MPO12APC-2XMPO12APC:
    {kind: fiber, a: MPO-12 APC female, legs: 2, fiber: *multimode, polarity: B, lengths: *to-100, evidence: generic,
     strands: &12-to-2 [{1: 12, 2: 11, 11: 2, 12: 1}, {3: 12, 4: 11, 9: 2, 10: 1}]}
  GEN-OS2-B-MPO12APC-2XMPO12APC:
    {kind: fiber, a: MPO-12 APC female, legs: 2, fiber: OS2, polarity: B, lengths: *to-500, strands: *12-to-2,
     evidence: generic}
  GEN-{fiber}-B-MPO16APC-2X{z}:
    {kind: fiber, a: MPO-16 APC female, z: [MPO-12 APC female, MPO-12 UPC female], legs: 2, fiber: *multimode,
     polarity: B, lengths: *to-100, evidence: generic,
     strands: &16-to-2 [{1: 12, 2: 11, 3: 10, 4: 9, 13: 4, 14: 3, 15: 2, 16: 1},
                        {5: 12, 6: 11, 7: 10, 8: 9, 9: 4, 10: 3, 11: 2, 12: 1}]}
  GEN-OS2-B-MPO16APC-2X{z}:
    {kind: fiber, a: MPO-16 APC female, z: MPO-12 APC female, legs: 2, fiber: OS2, polarity: B, lengths: *to-500,
     strands: *16-to-2, evidence: generic}
  GEN-OS2-B-MPO12APC-4XLCUPC:
    {kind: fiber, a: MPO-12 APC female, z: LC-duplex UPC, legs: 4, fiber: OS2, polarity: B, lengths: *to-500,
     strands: [{1: 2, 12: 1}, {2: 2, 11: 1}, {3: 2, 10: 1}, {4: 2, 9: 1}], evidence: generic}
