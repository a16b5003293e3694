"""Takes the profile of cores.asc."""

import sys

from launch import Launch, expect


def launch(kernel, number=0):
    return Launch(f"{sys.argv[1]}/{kernel}/{number}")


def only(of, name, core=""):
    [found] = of.slices(name, core)
    return found


PRODUCT = {"MOV-GM_TO_L1": 8192, "MOV-L1_TO_L0A": 8192, "MOV-L1_TO_L0B": 8192, "MMAD": 64**3,
           "MOV-L0C_TO_GM": 16384}

cube = launch("cube")
expect(cube.counts(), PRODUCT)
steps = [only(cube, name) for name in PRODUCT]
assert all(first.end <= second.start for first, second in zip(steps, steps[1:]))
[row] = cube.blocks
expect((row["sub_block_id"], row["aiv_time(us)"]), ("cube0", "NA"))
expect(round(float(row["aic_cube_time(us)"]), 4), float(cube.pipes["PIPE-M"]["Duration(us)"]))

interlocked = launch("unit_flag")
product, store = only(interlocked, "MMAD"), only(interlocked, "MOV-L0C_TO_GM")
assert product.start <= store.start < product.end <= store.end and interlocked.time < cube.time

mixed = launch("mixed")
expect(mixed.counts(), {**PRODUCT, "MOV-GM_TO_UB": 2 * 4096})
expect([row["sub_block_id"] for row in mixed.blocks], ["cube0", "vector0", "vector1"])
expect([mixed.pipes[name + "-PIPE-MTE2"]["Size(B)"] for name in ("aic", "aiv")], ["8192", "8192"])
for core in "core0.veccore0", "core0.veccore1":
    assert only(mixed, "MOV-GM_TO_UB", core).start > only(mixed, "MOV-L0C_TO_GM").end
    assert any((start, end) == (("core0.cubecore0", "PIPE-FIX"), (core, "PIPE-S"))
               for (start, _), (end, _) in mixed.arrows)
assert "for MOV-L0C_TO_GM on aic-PIPE-FIX" in mixed.summary

# Each barrier lets go soon after its own last core, and does not wait for the next one's.
barriers = launch("barriers")
late = [barriers.slices("VECTOR_DUP", core)[99:101]
        for core in ("core0.veccore1", "core1.veccore0")]
first, second = barriers.slices("MOV-GM_TO_UB", "core0.veccore0")
assert late[0][0].end < first.start < late[1][0].start and late[1][1].end < second.start

polling = launch("polling")
assert only(polling, "MOV-GM_TO_UB").start > only(polling, "MOV-UB_TO_GM").end
assert "POLL" in polling.summary

early = launch("early_wait")
copy = only(early, "MOV-GM_TO_UB")
assert early.slices("VECTOR_DUP")[-1].end < copy.start < only(early, "VEXP").end

# While the first block runs, the other 39 cores share the 99 short ones.
waves = launch("waves")
expect(waves.counts(), {"VECTOR_DUP": 1024 * (100 + 99 * 10)})
expect([row["block_id"] for row in waves.blocks], [str(block) for block in range(100)])
seats = [len(blocks) for (_, lane), blocks in waves.lanes.items() if lane == "blocks"]
expect(sorted(seats), [1] + [2] * 18 + [3] * 21)
expect(waves.time, float(waves.blocks[0]["aiv_time(us)"]))

# No 910B's memory gives more than 1.8 TB/s.
alone, together = launch("streaming", 0), launch("streaming", 1)
assert 40 * 131072 / alone.time > 1.8e6 > 40 * 131072 / together.time
