# Label stock. Published templates differ by up to 0.8 mm, so print stays 1.6 mm inside each edge.
stocks:
  Avery 5160:
    {page: [8.5 in, 11 in], label: [2.625 in, 1 in], grid: [3, 10], origin: [0.1875 in, 0.5 in], pitch: [2.75 in, 1 in],
     source: gist armadsen/5084458}
  Avery 5161:
    {page: [8.5 in, 11 in], label: [4 in, 1 in], grid: [2, 10], origin: [0.15625 in, 0.5 in], pitch: [4.1875 in, 1 in],
     source: the templates of j-evins/glabels-qt}
  Avery L7160:
    {page: [210 mm, 297 mm], label: [63.5 mm, 38.1 mm], grid: [3, 7], origin: [7.21 mm, 15.15 mm],
     pitch: [66.04 mm, 38.1 mm], source: a public label generator and the templates of j-evins/glabels-qt}
