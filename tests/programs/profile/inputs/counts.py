"""Takes the profile of counts.asc."""

import sys

from launch import Launch, expect

# The table in section 2.2.3 of the vendor's quick start. There the store misses the cache; here
# it has the rate that msKPP publishes for a hit, 30.27 GiB/s at 1,850 MHz.
demo = Launch(sys.argv[1] + "/quick_start/0")
expect([list(row.values())[:5] for row in demo.instructions.values()],
       [["MOV-GM_TO_UB", "0.3081", "570", "6144", "-"],
        ["VADD", "0.0135", "25", "-", "1536"],
        ["MOV-UB_TO_GM", "0.0946", "175", "3072", "-"]])
assert int(demo.blocks[0]["aiv_total_cycles"]) > 570 + 25 + 175

# In the vendor's own sample, a GB is 2**30 bytes.
[ub] = demo.table("MemoryUB")
for column, size in ("read_bw_vector", 6144), ("write_bw_vector", 3072), ("read_bw_scalar", 0):
    rate = float(ub[f"aiv_ub_{column}(GB/s)"]) * 2**30
    expect(round(rate * float(ub["aiv_time(us)"]) / 1e6), size)
expect((ub["block_id"], ub["sub_block_id"], ub["aic_time(us)"]), ("0", "vector0", "NA"))

assorted = Launch(sys.argv[1] + "/assorted/0")
expect(assorted.counts(), {
    "MOV-GM_TO_UB": 4096 + 3 * 20, "MOV-UB_TO_GM": 4 * 2 * 32, "MOV-UB_TO_UB": 64,
    "VMUL": 3 * 4, "VEXP": 100, "VCADD": 2 * 50, "VCONV_F322F16": 70, "VECTOR_DUP": 24,
    "VGATHER": 24, "VTRANSPOSE": 16 * 16, "VBRCB": 2 * 64, "VCMPVS_LT": 128, "SoftMax": 4 * 64,
    "LOAD-UB": 40, "STORE-UB": 40, "LOAD-GM": 40})
assert "rough" in assorted.instructions["SoftMax"]["Note"]

# The compiler makes Gather wait for its offsets.
if "without -sanitizer" not in assorted.summary:
    [offsets], [gather] = assorted.slices("VECTOR_DUP"), assorted.slices("VGATHER")
    assert any(wait.start == offsets.end < wait.end == gather.start
               and "waits for VECTOR_DUP" in wait.args["Detail"]
               for wait in assorted.slices("AUTO_SYNC"))
