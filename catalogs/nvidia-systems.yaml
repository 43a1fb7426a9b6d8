# NVIDIA DGX systems. Lists of names run in cage and port order: OSFP1P1, OSFP1P2, OSFP2P1 ...
# A port's rail is the number of the GPU that it serves.
vendor: NVIDIA
models:
  DGX H100: &hopper
    kind: server
    height_u: 8
    gpus: 8
    protocols: [infiniband, ethernet]
    max_w: 10200
    ports:
      compute: &compute
        cages: 4
        form: OSFP
        top: flat
        lanes: 8
        lane_gbps: 100
        modes: 2x400G
        cage_name: OSFP{cage}
        label: OSFP{cage}P{port}
        name: OSFP{cage}P{port}
        names: {infiniband: [ibp220s0, ibp154s0, ibp206s0, ibp192s0, ibp79s0, ibp64s0, ibp94s0, ibp24s0]}
        rdma_names: [mlx5_11, mlx5_6, mlx5_10, mlx5_9, mlx5_4, mlx5_3, mlx5_5, mlx5_0]
        rails: [7, 4, 6, 5, 2, 1, 3, 0]
    evidence: vendor
    source: https://docs.nvidia.com/dgx/dgxh100-user-guide/introduction-to-dgxh100.html
  DGX H200: *hopper
  DGX B200:
    kind: server
    height_u: 10
    gpus: 8
    protocols: [infiniband, ethernet]
    max_w: 14300
    ports:
      compute:
        <<: *compute
        rdma_names: [mlx5_15, mlx5_10, mlx5_14, mlx5_13, mlx5_8, mlx5_7, mlx5_9, mlx5_4]
    evidence: secondhand
    source: https://docs.nvidia.com/dgx-basepod/reference-architecture-infrastructure-foundation-enterprise-ai/latest/core-components.html
  DGX B300:
    kind: server
    height_u: 10
    gpus: 8
    protocols: [infiniband, ethernet]
    max_w: 14500
    ports:
      compute:
        {cages: 8, form: OSFP, top: flat, lanes: 8, lane_gbps: [200, 100], side: front,
         modes: [{mode: 1x800G, lanes: 4, protocol: infiniband}, {mode: 2x400G, protocol: ethernet}],
         cage_name: "OSFP{cage}", label: "OSFP{cage}P{port}", name: "OSFP{cage}P{port}"}
    evidence: secondhand
    source: https://docs.nvidia.com/networking/display/800g200gpam4list
    note: NVIDIA's rack figures imply peaks of 19 kW a system.
